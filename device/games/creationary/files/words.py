"""What is wrong with a deck or a house-rule file, and how to put it right."""

from brickref.device.i18n.marks import Phrase, phrase, plural

PHRASES: dict[str, Phrase] = {
    # Decks
    "deck_added": plural("Added the deck {name}, with {count} word.", "Added the deck {name}, with {count} words."),
    "deck_replaced": plural(
        "Replaced the deck {name}. It now has {count} word.", "Replaced the deck {name}. It now has {count} words."
    ),
    "deck_no_header": phrase(
        "There is no header. Put the line category,level,word above the words, or a heading such as Nature."
    ),
    "deck_column_missing": phrase("The header has no column called “{column}”. It needs category, level and word."),
    "deck_column_twice": phrase("Two columns could be “{column}”. Rename or remove one."),
    "deck_sheet": phrase("Sheet “{sheet}”: {problem}"),
    "deck_sheet_skipped": phrase("The sheet “{sheet}” is left out. {problem}"),
    "deck_like_notes": phrase("It looks like notes. If it holds words, put the line category,level,word above them."),
    "deck_misspelt_heading": phrase(
        "“{found}” is very like a heading. Did you mean “{near}”? If it is a word, put a dash before it."
    ),
    "deck_unknown_heading": phrase(
        "“{found}” stands like a heading, but is no category of the box or your house rules. {fix}"
    ),
    "deck_several_words": phrase(
        "This looks like several words. Give each its own line, or put quotation marks round it."
    ),
    "deck_list_too_long": phrase("A list may have up to {most} lines. Split it into several decks."),
    "deck_no_words": phrase("There are no words below the header. Add some."),
    "deck_stray_quote": phrase("A quotation mark is not closed, or stands inside a cell. Remove it."),
    "deck_extra_cells": phrase(
        "There are more cells than columns. Put quotation marks round a word with “{delimiter}” in it."
    ),
    "deck_cell_empty": phrase("The cell for “{column}” is empty. Fill it in, or remove the row."),
    "deck_unknown_category": phrase("The category “{found}” is not in the box or your house rules. {fix}"),
    "deck_unknown_level": phrase("There is no level “{found}”. {fix}"),
    "deck_two_levels": phrase("“{word}” has another level on line {other}. Keep one of the two."),
    "deck_garbled": phrase("Some letters of “{word}” are lost. Type it again, and save the file as CSV UTF-8."),
    "deck_word_too_long": phrase("A word may have up to {most} ordinary characters. Shorten it."),
    # House rules
    "house_added": phrase("Added the house rules {name}."),
    "house_replaced": phrase("Replaced the house rules {name}."),
    "house_never_ends": phrase("With no rounds and no target the game would never end. Set one of them."),
    "house_never_scores": phrase("No card is worth a point. Give at least one level some points."),
    "house_unknown_handicap": phrase("There is no challenge “{found}”. {fix}"),
    "house_unknown_face": phrase("“{found}” is not a face of the die, or listed under [categories]. {fix}"),
    "house_category_name": phrase(
        "“{name}” cannot be the name of a new category. Choose a short name that the box does not use."
    ),
    # The same, as the phone's form has it
    "form_file_has_mistake": phrase("That file has a mistake. Download it, mend it and upload it again."),
    "form_challenge_is_listed": phrase(
        "“{found}” is very like a challenge in the list. Tick that one, or use other words."
    ),
}
