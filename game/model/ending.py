"""What the last screen of any game shows: what was built or who fought, an award for everyone, and new records."""

from collections.abc import Iterable

from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Frozen


class Exhibit(Frozen, frozen=True):
    """Something that was built, or someone who fought. `photo` names a camera picture, or `picture` stands in."""

    label: Text
    note: Text | None = None
    picture: str | None = None
    photo: str | None = None
    colour: Colour | None = None
    prize: Text | None = None


class Award(Frozen, frozen=True):
    """`to` is who gets it, shown as their `name` if they have another. `fact` is what they did, in a few words."""

    to: str
    title: Text
    picture: str
    fact: Text | None = None
    colour: Colour | None = None
    photo: str | None = None
    name: Text | None = None


class Ending(Frozen, frozen=True):
    awards: tuple[Award, ...] = ()
    exhibits: tuple[Exhibit, ...] = ()
    records: tuple[Text, ...] = ()
    shows_scores: bool = True
    exhibition: bool = False  # the exhibits with a photo or a prize are shown large, one after another
    spotlight: int = 0  # the one that is shown large now. The table moves it on

    @property
    def photos(self) -> set[str]:
        named = [exhibit.photo for exhibit in self.exhibits] + [award.photo for award in self.awards]
        return set(filter(None, named))


def one_each(everyone: Iterable[str], earned: Iterable[Award]) -> tuple[Award, ...]:
    """Each one's finest award, out of all that they `earned`, finest first."""
    finest: dict[str, Award] = {}
    for award in earned:
        finest.setdefault(award.to, award)
    return tuple(finest[name] for name in everyone if name in finest)
