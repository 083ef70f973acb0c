"""What is wrong with a file that a family brought, and how to put it right."""

from brickref.device.i18n.marks import Phrase, phrase, plural

PHRASES: dict[str, Phrase] = {
    "file_line": phrase("Line {line}: {problem}"),
    "file_left_out": phrase("{file} is left out. {problem}"),
    "file_more_problems": plural("There is {count} more mistake.", "There are {count} more mistakes."),
    "file_remark": phrase("About {file}: {remark}"),
    "file_guessed": phrase(
        "The file is not saved as UTF-8, so these letters are a guess: {words}. "
        "If they are wrong, upload it from a phone, or save it again as UTF-8."
    ),
    "file_upgraded": phrase("{file} was rewritten so that it plays as before. The old file is kept in {folder}."),
    "file_did_you_mean": phrase("Did you mean “{near}”?"),
    "file_use_one_of": phrase("Use one of these: {known}."),
    "file_cannot_open": phrase("The file cannot be opened ({cause}). Check its name."),
    "file_too_big": phrase("The file is over {most} MB. Make it smaller."),
    "file_not_text": phrase("This is not a text file. Save it again as plain text, or a deck as CSV, .xlsx or .ods."),
    "file_empty": phrase("The file is empty. Save it again with something in it."),
    "file_not_saved": phrase("The file could not be saved ({cause}). Check that the disk has room."),
    "file_name_taken": phrase("The name {name} is taken. Choose another one."),
    "file_too_many": phrase("There are {most} such files already. Remove one first."),
    "file_newer": phrase("This file was made for a newer Brickref. Update Brickref to use it."),
    "toml_needs_emoji": phrase("The picture must be one emoji. Pick one from the keyboard, or leave the line out."),
    "workbook_unreadable": phrase(
        "This is no spreadsheet, or it is damaged or has a password. Save it again as .xlsx, .ods or CSV."
    ),
    "workbook_too_big": phrase("The spreadsheet reaches over more than {most} cells. Copy the words into a new one."),
    "toml_syntax": phrase(
        "“{found}” cannot be read. Write key = value, with words in quotation marks and # before a note."
    ),
    "toml_too_big": phrase("The file is over {most} kB. Check that it is the right one."),
    "toml_long_key": phrase("More than {most} names are joined by dots. Use fewer."),
    "toml_too_many": phrase("There may be up to {most} of these. Remove some."),
    "toml_not_changed": phrase(
        "This file cannot be changed here without harming it. Download it, and change it by hand."
    ),
    "toml_too_long": phrase("The file has over {most} lines. Check that it is the right one."),
    "toml_unknown_key": phrase("There is no setting “{found}”. {fix}"),
    "toml_unknown_value": phrase("“{found}” is not known here. {fix}"),
    "toml_none_such": phrase("There is no “{found}” in this file. Add it, or check the spelling."),
    "toml_missing": phrase("This entry has no “{key}”. Add it, as in the example file."),
    "toml_bad_name": phrase("“{found}” cannot be a name here. Choose one of 1 to {most} letters."),
    "toml_too_few": phrase("There must be at least {least} of these. Add some."),
    "toml_needs_switch": phrase("“{key}” must be true or false."),
    "toml_key_twice": phrase("“{key}” is there twice. Remove one."),
    "toml_move_up": phrase("“{key}” is in the wrong section. Move it above the first line in square brackets."),
    "toml_needs_table": phrase(
        "“{key}” must be a section. Write [{key}] on a line of its own, with its settings below."
    ),
    "toml_needs_number": phrase("“{key}” must be a number from {least} to {most}."),
    "toml_needs_whole": phrase("“{key}” must be a whole number from {least} to {most}."),
    "toml_needs_words": phrase("“{key}” must be a text of up to {most} characters, in quotation marks."),
    "toml_needs_list": phrase("“{key}” must be a list of short texts in quotation marks, between square brackets."),
}
