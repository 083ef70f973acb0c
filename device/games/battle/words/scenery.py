"""What is said of a battle's scenery."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "battle_scenery": phrase("Walls"),
    "battle_scenery_built": phrase("Our buildings are walls"),
    "battle_scenery_note": phrase("Nobody can walk or hit through them"),
    "battle_scenery_wall": phrase("A wall in the middle"),
    "battle_scenery_gate": phrase("A wall with a gate"),
    "battle_scenery_none": phrase("No walls"),
    "battle_scenery_stands": phrase("The walls on the map now block the way."),
    "battle_scenery_gone": phrase("The walls are gone."),
    "battle_nothing_built": phrase("I see nothing built on the plate. Build something, or draw a wall on a phone."),
    "battle_bad_wall": phrase("A wall must be on the plate, and at least {least} pip thick. Check its corners."),
}
