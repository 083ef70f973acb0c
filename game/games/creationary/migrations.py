"""Brings a state that an earlier Brickref stored up to date."""

from brickref.game.model.migration import Json


def from_version_1(state: Json) -> Json:
    """House rules are now shaped like their file."""
    for setup in (state.get("plan"), (state.get("game") or {}).get("setup"), state["memory"].get("last_setup")):
        if setup:
            rules = setup["rules"]
            easy, medium, hard = rules["points"]
            rules["points"] = {"easy": easy, "medium": medium, "hard": hard, "double": rules.pop("double")}
            rules["categories"] = rules.pop("new_categories")
    return state
