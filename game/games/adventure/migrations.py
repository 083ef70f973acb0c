"""Brings the adventures that an earlier Brickref stored up to today's format."""

from brickref.game.games.battle import migrations as of_battle
from brickref.game.model.migration import Json

_OWN_GUYS_PICTURE = "🧑"


def from_version_1(adventures: Json) -> Json:
    """Version 1 kept the story's progress in the quest, with a `rewind` of its own. Now each fight holds it.

    It did not note which heroes are the family's saved Guys, but their picture tells.
    """
    for campaign in adventures.get("campaigns", ()):
        for hero in campaign["party"].get("heroes", ()):
            hero["is_saved_guy"] = hero["piece"]["picture"] == _OWN_GUYS_PICTURE
    battle, quest = of_battle.from_version_1(adventures.get("battle", {})), adventures.get("quest") or {}
    progress, at_rewind = quest.pop("progress", {}), quest.pop("rewind", None)
    if battle.get("fight"):
        battle["fight"]["progress"] = progress
    for rewind in battle["rewinds"]:
        rewind["progress"] = progress if at_rewind is None else at_rewind
    return adventures
