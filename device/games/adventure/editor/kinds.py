"""What a thing on the editor's map can be, and what each is in a file."""

from typing import Any, Literal

from brickref.device.games.adventure.files.reader import LONGEST_KEY, MOST
from brickref.game.games.adventure.script import MOST_HEROES
from brickref.game.games.battle.tables import Tables
from brickref.game.model.text import Text, text
from brickref.game.model.values import Colour, Frozen

Heading = Literal["start", "scenery", "places", "figures"]

MONSTER = "monster"  # the group of all monsters
MOST_MONSTERS = 10  # with four heroes, a friend and a castle, a battle has room for them


class Kind(Frozen, frozen=True):
    """A map has at `most` so many of one `group`. `entry` is what stands under its `heading` in a file."""

    label: Text
    picture: str
    colour: Colour
    heading: Heading
    group: str
    most: int
    entry: dict[str, Any] = {}


def _monster(label: Text, picture: str, like: str = "skeleton", **numbers: Any) -> Kind:
    entry = {"like": like, **numbers, "leaves": True}
    return Kind(label, picture, "purple", "figures", MONSTER, MOST_MONSTERS, entry)


_FRIEND, _CASTLE = {"like": "squire", "friend": True}, {"like": "wall", "friend": True, "energy": 30}
_BASIC = {
    "hero": Kind(text("editor_hero"), "🦸", "blue", "start", "hero", MOST_HEROES),
    "wall": Kind(text("editor_wall"), "🧱", "grey", "scenery", "wall", MOST["scenery"] - 1),
    "river": Kind(text("editor_river"), "🌊", "blue", "scenery", "river", 1, {"colour": "blue"}),
    "treasure": Kind(text("editor_treasure"), "💎", "yellow", "places", "treasure", 3, {"colour": "yellow"}),
    "home": Kind(text("editor_home"), "🏡", "orange", "places", "home", 1, {"colour": "orange"}),
    "friend": Kind(text("editor_friend"), "🧑", "teal", "figures", "friend", 1, _FRIEND),
    "castle": Kind(text("editor_castle"), "🏰", "teal", "figures", "castle", 1, _CASTLE),
}
_FROM_OUR_ADVENTURES = {
    "goblin": _monster(text("editor_goblin"), "👺", energy=8, temper="coward"),
    "mouse": _monster(text("editor_mouse"), "🐭", energy=4, speed=14, damage="1d6-1", temper="weakest"),
    "troll": _monster(text("editor_troll"), "👹", energy=18, speed=7, damage="1d6+2", temper="guard"),
}
# The kinds of whatever else a file has. They are not on offer.
OTHER: dict[Heading, str] = {"scenery": "wall", "places": "other place", "figures": "other figure"}


def stem(key: str) -> str:
    """A key without its number. The editor calls each entry after its kind: "ghost", "ghost2" and so on."""
    return key.rstrip("0123456789")


def on_offer(tables: Tables) -> dict[str, Kind]:
    """The kinds by their keys, with every monster of the family's tables, and none that those leave out."""
    monsters = {
        stem(key[: LONGEST_KEY - 2]): _monster(each.name, each.picture, key)
        for key, each in tables.creatures.items()
        if each.kind == "monster"
    }
    models = (None, *tables.creatures, *tables.guys)
    kinds = _BASIC | _FROM_OUR_ADVENTURES | monsters | _BASIC
    return {key: kind for key, kind in kinds.items() if key and kind.entry.get("like") in models}
