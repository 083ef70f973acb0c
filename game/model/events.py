"""What happened when a command was applied. Each game adds events of its own."""

from typing import ClassVar, Literal

from brickref.game.model.values import Frozen, Spot

Cue = Literal["blip", "roll", "start", "stop", "tick", "time_up", "score", "miss", "fanfare"]


class Event(Frozen, frozen=True, tag_field="event"):
    """Published to every device, so it never holds a secret. `cue` is the sound that it makes."""

    cue: ClassVar[Cue | None] = None


class Request(Event, frozen=True):
    """Something that the game needs the device to do. It is not published."""

    for_guests: ClassVar[bool] = False  # whether a phone that is not approved may cause it


class Rolled(Event, frozen=True, tag="roll"):
    cue = "roll"
    face: str | None = None
    dice: tuple[int, ...] = ()


class Moved(Event, frozen=True, tag="move"):
    figure: int
    at: Spot
    pips: int


class ClockStarted(Event, frozen=True, tag="clock_started"):
    cue = "start"


class ClockStopped(Event, frozen=True, tag="clock_stopped"):
    cue = "stop"


class Ticked(Event, frozen=True, tag="tick"):
    cue = "tick"
    remaining_s: int


class TimeUp(Event, frozen=True, tag="time_up"):
    cue = "time_up"


class Scored(Event, frozen=True, tag="score"):
    cue = "score"
    points: dict[str, int]


class Won(Event, frozen=True, tag="won"):
    cue = "fanfare"
    winners: tuple[str, ...]


class Undone(Event, frozen=True, tag="undo"):
    cue = "blip"
