"""What is wrong with an adventure's file, and how to put it right."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "adventure_file_saved": phrase("{name} is saved. You will find it under Adventures."),
    "adventure_file_ours": phrase("One of Brickref's own adventures is called {name}. Give your file another name."),
    "adventure_file_words": phrase(
        "“{key}” must be a text of up to {most} characters, in quotation marks, or one such text for each language."
    ),
    "adventure_file_spot": phrase("“{key}” must be a place such as [4, 16]: pips across and down, from 0 to {most}."),
    "adventure_file_strength": phrase(
        "“strength” must be four numbers from {least} to {most}, such as [60, 100, 140, 180]."
    ),
    "adventure_file_taken": phrase("The name “{key}” is used for something else already. Choose another one."),
    "adventure_file_needs": phrase("“{key}” works only together with “{other}”. Add that."),
    "adventure_file_circle": phrase("The step “{key}” can never happen, since it comes after itself. Check “after”."),
    "adventure_file_no_win": phrase("Nobody can win this adventure. Give a step win = true, or write hold_out = true."),
    "adventure_file_never_there": phrase("Nobody ever has “{key}”. Put it in a figure's “items”, or “give” it."),
    "adventure_file_too_late": phrase(
        "The step “{key}” cannot happen before turn {turn}, but the last turn is {last}, so nobody can win. "
        "Make it earlier, or raise “turns”."
    ),
    "adventure_file_walled_off": phrase(
        "The step “{key}” can never happen, since scenery blocks every way there. Leave a gap, or “remove” a wall."
    ),
    "adventure_file_needed": phrase(
        "The story needs “{key}”, but a party of fewer than {heroes} never meets that figure. Remove this line."
    ),
    "adventure_file_not_across": phrase("A bridge must lie on what it crosses. Give “at” a place on “{key}”."),
    "adventure_file_not_built_yet": phrase(
        "Nobody can reach “{key}” before it is built. Build it in one step, and reach it in the next."
    ),
    "adventure_file_in_scenery": phrase("This place is inside “{key}”, where nobody can stand. Move one of them."),
}
