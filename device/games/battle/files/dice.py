"""Reads dice as a file writes them: "2d6+1", the German "2W6+1", or a plain number."""

import re
from contextlib import suppress

import msgspec

from brickref.device.files.toml_section import Section
from brickref.game.games.battle.tables import MOST_DICE, Dice
from brickref.game.model.text import text

_DICE = re.compile(r"(?P<count>[0-9]{0,2})[dw]6(?P<plus>[+-][0-9]{1,3})?|(?P<fixed>[0-9]{1,3})")


def read_dice(section: Section, key: str) -> Dice | None:
    if found := _DICE.fullmatch(re.sub(r"\s", "", re.sub("[−–]", "-", section.written(key))).lower()):
        count = 0 if found["fixed"] else int(found["count"] or 1)
        with suppress(msgspec.ValidationError):
            return msgspec.convert({"count": count, "plus": int(found["fixed"] or found["plus"] or 0)}, Dice)
    section.complain(key, text("battle_file_dice", key=key, most=MOST_DICE))
    return None
