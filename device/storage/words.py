"""The words for what can go wrong with the disk and the saved games."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "disk_full": phrase("The disk is full, so the game is not being saved; delete some photos."),
    "disk_failing": phrase("The game is not being saved ({cause}); check the disk or SD card."),
    "games_damaged": phrase(
        "The saved games were damaged, so the last good copy is in use; the file is kept as {file}."
    ),
    "games_undo_damaged": phrase(
        "The games are safe, but a step of undo may be lost; the damaged file is kept as {file}."
    ),
    "games_missing": phrase("The saved games had gone missing, so the last good copy is in use."),
    "games_lost": phrase("The saved games were damaged and could not be read; the file is kept as {file}."),
    "games_newer": phrase("The saved games are from a newer Brickref, so nothing is being saved; upgrade this one."),
}
