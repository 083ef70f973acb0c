"""Brings the adventures that an earlier Brickref stored up to today's format."""

from brickref.game.games.battle import migrations as of_battle
from brickref.game.model.migration import Json


def from_version_1(adventures: Json) -> Json:
    """Version 1 kept the story's progress in the quest, with a `rewind` of its own. Now each fight holds it."""
    battle, quest = of_battle.from_version_1(adventures.get("battle", {})), adventures.get("quest") or {}
    progress, at_rewind = quest.pop("progress", {}), quest.pop("rewind", None)
    if battle.get("fight"):
        battle["fight"]["progress"] = progress
    if battle.get("rewind"):
        battle["rewind"]["progress"] = progress if at_rewind is None else at_rewind
    return adventures
