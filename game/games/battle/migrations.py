"""Brings a battle that an earlier Brickref stored up to today's format."""

from brickref.game.model.migration import Json


def from_version_1(battle: Json) -> Json:
    """Version 1 could skip a defence that had too few dice to stop the hit. Such a one now counts as no successes."""
    for fight in filter(None, (battle.get("fight"), battle.get("rewind"))):
        for throw in (fight.get("task") or {}).get("throws", ()):
            if throw.pop("waived", False) and throw.get("entered") is None:
                throw.update(entered=0, dice=[])
    # It kept one rewind, whose task had written the fresh lines of the log.
    battle["rewinds"] = [rewind] if (rewind := battle.pop("rewind", None)) else []
    battle["lines"] = battle.get("fresh", 0)
    # It listed only the names that saved Guys had given up, and knew their new names for one battle.
    battle["renamed"] = {name: battle.get("new_names", {}).get(name, name) for name in battle.get("renamed", ())}
    return battle
