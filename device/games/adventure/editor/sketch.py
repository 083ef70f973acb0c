"""An adventure as the editor's page holds it: the things on the map, a goal and a line of story."""

from typing import Annotated

from msgspec import Meta

from brickref.device.games.adventure.files.fields import LEAST_STRENGTH, MOST_STRENGTH
from brickref.device.games.adventure.files.reader import MOST
from brickref.game.games.adventure.script import MOST_HEROES
from brickref.game.model.values import Colour, Frozen, Language

MOST_STUDS = 200

Pips = Annotated[float, Meta(ge=0, le=MOST_STUDS)]
Side = Annotated[int, Meta(ge=1, le=MOST_STUDS)]
Strength = Annotated[int, Meta(ge=LEAST_STRENGTH, le=MOST_STRENGTH)]


class Thing(Frozen, frozen=True):
    """Something on the map. A wall or a river reaches from `at` to the opposite corner, `to`.

    One that came from a file has its `key`, name and looks there. It is `needed` if a step names it that the
    editor did not write, and can then only be moved.
    """

    kind: str
    at: tuple[Pips, Pips]
    to: tuple[Pips, Pips] | None = None
    key: str | None = None
    name: str | None = None
    picture: str | None = None
    colour: Colour | None = None
    needed: bool = False


class Sketch(Frozen, frozen=True):
    """Its spots are in pips on a plate of so many `studs`, and its words are in one `language`.

    A file whose steps the editor did not write has no `goal`.
    """

    studs: tuple[Side, Side]
    language: Language
    things: Annotated[tuple[Thing, ...], Meta(max_length=MOST_HEROES + sum(MOST.values()))] = ()
    goal: str | None = None
    title: str = ""
    story: str = ""
    strength: Annotated[tuple[Strength, ...], Meta(max_length=MOST_HEROES)] = ()

    def keys(self, *kinds: str) -> list[str]:
        return [thing.key for thing in self.things if thing.key and thing.kind in kinds]
