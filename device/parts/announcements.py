"""What the table says, shows and sounds when something happens. docs/maintainers/announcer.md explains it.

A game's folder offers `Reactions`. At each change the parts get what came of them, as one `Announcement`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from brickref.game.model.events import Event
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Frozen, Language

Level = Literal["call", "instruction"]
Sound = Literal["roll", "point", "gong", "hit", "miss", "spell", "fall", "record", "win", "question"]


class Call(Frozen, frozen=True):
    """Something to say. If there are phrases `CODE_2`, `CODE_3`... they take turns with `CODE`."""

    words: Text
    level: Level = "call"


class Moment(Frozen, frozen=True):
    """A second or two of motion."""

    kind: Literal["roll", "point", "time_up", "hit", "miss", "spell", "knockout", "record", "win"]
    colour: Colour | None = None  # of whoever earned it
    side: str | None = None  # their name in `Snapshot.sides`
    amount: int | None = None
    picture: str | None = None
    label: Text | None = None
    target: str | None = None  # the game's own key for whom it happened to
    not_before_s: float = 0  # after the announcement, for something that the screen shows later


class Effect(Frozen, frozen=True):
    sound: Sound


class Hush(Frozen, frozen=True):
    """What was announced before is no longer true, so it stops at once."""


Reaction = Call | Moment | Effect | Hush


@dataclass(frozen=True)
class Change:
    """The table before and after a change. The snapshots are the public ones, so no call can give away a secret."""

    before: Snapshot
    after: Snapshot
    events: tuple[Event, ...]

    def colour(self, side: str | None) -> Colour | None:
        return next((each.colour for each in self.after.sides if each.name == side), None)

    def labels(self, sides: Iterable[str]) -> tuple[Text, ...]:
        known = {each.name: each.label for each in self.after.sides}
        return tuple(known[side] for side in sides if side in known)

    def has(self, *kinds: type[Event]) -> bool:
        return any(isinstance(event, kinds) for event in self.events)


@dataclass(frozen=True)
class Reactions:
    """What one game says, shows and sounds.

    `on` gives news: what each kind of event leads to.

    `now` gives the calls that are true at present, such as who is up. Each is said when it becomes true, and again
    after a roll or a `Hush`. It is withdrawn, even in mid-sentence, when it is true no longer.

    No question goes unspoken: if `now` has no words for it, the announcer says the prompt's own. `waits` is false at
    the times when a game wants nothing of the family yet, such as while it shows a result.
    """

    on: Mapping[type[Event], Callable[[Any, Change], Iterable[Reaction]]]
    now: Callable[[Snapshot], Iterable[Call]] = lambda snapshot: ()
    waits: Callable[[Snapshot], bool] = lambda snapshot: True


class Line(Frozen, frozen=True):
    """A call, in words. One that is `news` is dropped if it cannot be said soon. Any other holds until withdrawn."""

    id: int
    text: str
    level: Level = "call"
    news: bool = False


class Announcement(Frozen, frozen=True):
    """All that one change announces.

    First obey `hush`, and drop the lines in `withdrawn`; then play the rest in order.
    """

    language: Language = "en"
    hush: bool = False
    withdrawn: tuple[int, ...] = ()
    lines: tuple[Line, ...] = ()
    moments: tuple[Moment, ...] = ()
    sounds: tuple[Sound, ...] = ()
