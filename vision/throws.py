"""Remembers the dice on the table, and decides which of those found at a rest have just been thrown."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from brickref.vision.facts import Die
from brickref.vision.replay import IN_PLACE, NUDGE, Replay, apart, face

STRUCK = 4.0  # die sizes: how far another die may knock one that is lying there
FLICK_FRAMES, STRUCK_FRAMES = 1, 3  # how long a die may slide after a finger, or another die, has hit it
MOST_GONE = 12


@dataclass(frozen=True, eq=False)
class _Known:
    die: Die
    seen: int  # the last frame in which it was seen lying there, or was first missed


class _Came(Enum):
    THROWN = auto()
    PERHAPS = auto()  # part of a throw only if others were thrown with it
    NOT_AT_ALL = auto()


class Throws:
    def __init__(self, lying: Sequence[Die], memory: int) -> None:
        self._lying = [_Known(die, 0) for die in lying]
        self._gone: deque[_Known] = deque(maxlen=MOST_GONE)
        self._memory = memory  # frames for which a die that was picked up may be put down again

    @property
    def lying(self) -> tuple[Die, ...]:
        return tuple(known.die for known in self._lying)

    def update(self, found: Sequence[Die], searched: Callable[[Die], bool], replay: Replay) -> list[Die]:
        """The dice of this throw. `found` are all the dice in the part of the table that was `searched`."""
        now = replay.now.number
        free = [die for die in found if not replay.touched(die) or self._let_go(die, replay)]
        twins = self._twins(free, searched, now)
        missing = [known for known in self._lying if searched(known.die) and known not in twins.values()]
        came = {die: self._came(die, twins.get(die), missing, replay) for die in free}

        covered = [known for known in missing if replay.touched(known.die)]
        self._gone = deque((known for known in self._gone if known not in twins.values()), MOST_GONE)
        self._gone.extend(_Known(known.die, now) for known in missing if known not in covered)
        stay = [known for known in self._lying if known not in missing and known not in twins.values()]
        self._lying = [*stay, *covered, *(_Known(die, now) for die in free)]

        if _Came.THROWN not in came.values():
            return []
        self._gone.clear()
        return [die for die in free if came[die] is not _Came.NOT_AT_ALL]

    def _let_go(self, die: Die, replay: Replay) -> bool:
        """A die beside a hand is being held, unless it lay there already or got there by itself."""
        return any(apart(die, known.die) < IN_PLACE for known in self._lying) or replay.landed_alone(die)

    def _twins(self, dice: Sequence[Die], searched: Callable[[Die], bool], now: int) -> dict[Die, _Known]:
        """Pairs each die with a known one that it could be without having rolled, nearest pairs first."""
        pairs = []
        for die in dice:
            for known in (*self._lying, *self._gone):
                distance, alike = apart(die, known.die), face(die) == face(known.die)
                unclear = not (die.sure and known.die.sure)
                if known in self._lying:
                    moved = searched(known.die) and (alike or (unclear and distance < NUDGE))
                    possible = moved or distance < IN_PLACE
                else:
                    possible = alike and (distance < IN_PLACE or now - known.seen < self._memory)
                if possible and die.kind == known.die.kind:
                    pairs.append((distance, die, known))
        twins: dict[Die, _Known] = {}
        for _, die, known in sorted(pairs, key=lambda pair: pair[0]):
            if die not in twins and known not in twins.values():
                twins[die] = known
        return twins

    def _came(self, die: Die, twin: _Known | None, missing: Sequence[_Known], replay: Replay) -> _Came:
        if twin is None:
            return self._newcomer(die, missing, replay)
        was, since, distance = twin.die, twin.seen, apart(die, twin.die)
        if face(die) != face(was) and die.sure and was.sure:  # in the very same place: perhaps only the light differs
            thrown = replay.handled(was, since) or self._rolled(die, was, since, replay)
            return _Came.THROWN if thrown and not replay.upset else _Came.NOT_AT_ALL
        if self._rolled(die, was, since, replay) and (die.kind == "lego" or self._travelled(die, twin, replay)):
            return _Came.THROWN
        return _Came.PERHAPS if distance > IN_PLACE and self._lifted(twin, replay) else _Came.NOT_AT_ALL

    @staticmethod
    def _newcomer(die: Die, missing: Sequence[_Known], replay: Replay) -> _Came:
        if not (replay.is_new(die) or replay.left_a_trace(die)):
            return _Came.NOT_AT_ALL
        # A new light or a knock may show a die that was there all along, and what a hand puts down may resemble one.
        replaces = die.kind == "lego" and any(known.die.kind == "lego" for known in missing)
        plain_to_see = replay.is_new(die) and (replaces or not replay.upset) and (die.sure or die.kind == "lego")
        if plain_to_see or replay.landed_alone(die):
            return _Came.THROWN
        return _Came.NOT_AT_ALL if replay.upset else _Came.PERHAPS

    def _travelled(self, die: Die, twin: _Known, replay: Replay) -> bool:
        """An ordinary die is too small to follow, but a slide is short and soon over."""
        distance, lifted = apart(die, twin.die), self._lifted(twin, replay)
        if distance < IN_PLACE and not lifted:
            return False
        if distance > (IN_PLACE if twin in self._gone else NUDGE if lifted else STRUCK):
            return True
        return replay.absence(die, twin.die, twin.seen) > (FLICK_FRAMES if lifted else STRUCK_FRAMES)

    def _lifted(self, known: _Known, replay: Replay) -> bool:
        return known in self._gone or replay.handled(known.die, known.seen)

    @staticmethod
    def _rolled(die: Die, was: Die, since: int, replay: Replay) -> bool:
        return replay.landed_alone(die, since) and (die.kind == "d6" or replay.tumbled(die, was, since))
