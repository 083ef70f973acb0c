"""Scenes in a row: throws, moves, rests, and all that happens at a table and is no throw."""

import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from brickref.device.simulator.dice import Cube
from brickref.device.simulator.figures import Hand
from brickref.device.simulator.hardships import Hardships
from brickref.device.simulator.render import render
from brickref.device.simulator.scene import Scene
from brickref.device.simulator.things import Thing
from brickref.vision.facts import Picture, Point

_STEP_SECONDS = 0.1  # between the steps of each movement below
# A throw: millimetres still to go, height, tilt and spin.
_TUMBLE = ((135, 45, 280, 180), (95, 30, 205, 130), (58, 8, 140, 85), (30, 4, 65, 45), (11, 0, 28, 15), (0, 0, 0, 0))
_FAR_MM, _REACH_MM = 320, (190, 80)  # how far the hand still has to go
_RELEASE_MM = 110.0  # from the fingers that throw to where the dice rest
_CARRY_MM, _GRIP_MM = 14.0, 12.0
_REST_SECONDS = 1.2
_RUMMAGE_MM, _RUMMAGE_SECONDS = 45.0, 0.3  # how far the fingers reach, and how often they shift something


@dataclass(frozen=True)
class Landing:
    """The dice of one throw, and the first frame in which they lie still."""

    frame: int
    dice: tuple[Cube, ...]


class Film:
    """Builds a series of scenes, one for each frame.

    Each method appends frames and returns the film. `scene` is the table as the last frame leaves it.

    `hand` gives the skin and sleeve of every hand. With a `haste` of 2, hands and dice move twice as fast.
    """

    def __init__(
        self,
        scene: Scene,
        fps: float = 10,
        hardships: Hardships | None = None,
        *,
        hand: Hand | None = None,
        haste: float = 1,
    ) -> None:
        self.hand = hand or Hand()
        self._step_seconds = _STEP_SECONDS / haste
        self.scene = scene
        self.fps = fps
        self.hardships = hardships or Hardships()
        self.scenes: list[Scene] = []
        self.landings: list[Landing] = []

    def __len__(self) -> int:
        return len(self.scenes)

    def __iter__(self) -> Iterator[Picture]:
        return self.hardships.suffered((render(scene, seed) for seed, scene in enumerate(self.scenes)), self.fps)

    def rest(self, frames: int | None = None) -> Self:
        """Nothing moves for 1.2 seconds, or for so many `frames`."""
        self.scenes += [self.scene] * (self._frames(_REST_SECONDS) if frames is None else frames)
        return self

    def wait(self, seconds: float) -> Self:
        return self.rest(self._frames(seconds))

    def cut(self, scene: Scene) -> Self:
        """A sudden change, such as a knock."""
        self.scene = scene
        return self.rest(1)

    def switch(self, **light: Any) -> Self:
        """A lamp is switched: give it a `direction` too, and the shadows jump."""
        return self.cut(self.scene.lit(**light))

    def shadow(self, seconds: float = 1.5) -> Self:
        """Someone walks between the lamp and the table."""
        for across in np.linspace(-0.3, 1.3, self._frames(seconds)).tolist():
            self.scenes.append(self.scene.lit(passer_by=across))
        return self.rest(1)

    def throw(self, *dice: Cube, keep: bool = False, linger: float | None = None) -> Self:
        """Picks up the old dice, unless told to `keep` them, and throws these. They rest in the last frame.

        With `linger`, the throwing hand is in view, and stays near for that many seconds more.
        """
        if not keep:
            self.take(*self.scene.dice)
        near = dice[0].at[0] + 0.3 * _RELEASE_MM, max(die.at[1] for die in dice) + _RELEASE_MM
        if linger is not None:
            self._come(near)
        hand = () if linger is None else (replace(self.hand, at=near),)
        for away, raised, tilt, spin in self._steps(_TUMBLE)[:-1]:
            tumbling = (
                replace(die.shifted((0.3 * away, away)), raised=raised, tilt=tilt, turn=die.turn + spin) for die in dice
            )
            self.scenes.append(self.scene.adding(*tumbling, *hand))
        self.scene = self.scene.adding(*dice)
        self.landings.append(Landing(len(self), dice))
        if linger is not None:
            self._tremble(near, self._frames(linger), 2.0)
            return self._go(near)
        return self.rest(1)

    def snatch(self, after: float = 0.4) -> Self:
        """The dice are grabbed when they have lain for this many seconds."""
        return self.wait(after - self._step_seconds * len(_REACH_MM)).take(*self.scene.dice)

    def place(self, *things: Thing) -> Self:
        """A hand brings them in."""
        self._reach(things[0].at, (_FAR_MM, *_REACH_MM))
        self.scene = self.scene.adding(*things)
        return self._reach(things[0].at, (_REACH_MM[-1], 0))._go(things[0].at)

    def take(self, *things: Thing) -> Self:
        """A hand takes them away."""
        if not things:
            return self
        self._come(things[0].at)
        self.scene = self.scene.without(*things)
        return self._go(things[0].at)

    def move(self, thing: Thing, to: Point | Thing, along: Sequence[Thing] = ()) -> Self:
        """A hand carries it to a place, or swaps it for a changed copy of itself. A horse can go `along`."""
        moved = to if isinstance(to, Thing) else thing.moved(to)
        self._come(thing.at)
        self.scene = self.scene.without(thing, *along)
        midway = (thing.at[0] + moved.at[0]) / 2, (thing.at[1] + moved.at[1]) / 2
        for x, y, lifted in self._steps([(*thing.at, 0), (*midway, _CARRY_MM), (*moved.at, 0)])[:-1]:
            carried = (replace(each, at=(x, y), raised=each.raised + lifted) for each in (thing, *along))
            self.scenes.append(
                self.scene.adding(*carried, replace(self.hand, at=(x, y), raised=self.hand.raised + lifted))
            )
        self.scene = self.scene.adding(moved, *(replace(each, at=moved.at, turn=moved.turn) for each in along))
        return self._reach(moved.at, (0, 0))._go(moved.at)

    def nudge(self, thing: Thing, by: Point = (4.0, -12.0), turn: float = 15.0) -> Self:
        """Fingertips push it a little way along the table."""
        return self._handle(thing, by, turn, (0, 0, 0, 0), replace(self.hand, at=(0, 2 * _GRIP_MM), raised=0))

    def lift(self, thing: Thing, by: Point = (25.0, -10.0), turn: float = 30.0) -> Self:
        """It is picked up, held a moment and set down the same way up."""
        return self._handle(
            thing, by, turn, (0, 15, 35, 45, 45, 45, 35, 15, 4, 0), replace(self.hand, at=(0, _GRIP_MM), raised=14)
        )

    def hover(self, at: Point, frames: int = 8, *, tremble: float = 1.0) -> Self:
        """A hand comes, waits over a place, and leaves with nothing."""
        self._reach(at, (_FAR_MM, *_REACH_MM))
        self._tremble(at, frames, tremble)
        return self._go(at)

    def rummage(self, at: Point, seconds: float = 2.0) -> Self:
        """A hand stirs the loose parts around a place."""
        with self.rummaging(at):
            self.wait(seconds)
        return self

    @contextmanager
    def rummaging(self, at: Point) -> Iterator[None]:
        """Someone rummages all through the frames that the `with` block adds."""
        self._come(at)
        start, chance = len(self), random.Random(len(self))
        loose = {
            thing: thing
            for thing in self.scene.things
            if math.dist(thing.at, at) < _RUMMAGE_MM and not isinstance(thing, Cube)
        }

        def stirred(scene: Scene) -> Scene:
            return replace(scene, things=tuple(loose.get(thing, thing) for thing in scene.things))

        yield
        for frame in range(start, len(self)):
            if loose and frame % self._frames(_RUMMAGE_SECONDS) == 0:
                thing = chance.choice(list(loose))
                pushed = thing.shifted((chance.uniform(-15, 15), chance.uniform(-15, 15)))
                loose[thing] = replace(pushed, turn=chance.uniform(0, 360))
            seconds = (frame - start) / self.fps
            hand = replace(self.hand, at=at, raised=20).shifted(
                (22 * math.sin(5 * seconds), 14 * math.sin(7 * seconds))
            )
            self.scenes[frame] = stirred(self.scenes[frame]).adding(hand)
        self.scene = stirred(self.scene)
        self._go(at)

    def _handle(self, thing: Thing, by: Point, turn: float, heights: Sequence[float], grip: Hand) -> Self:
        self._come(grip.shifted(thing.at).at)
        table, hand = self.scene.without(thing), grip
        for done, lifted in self._steps([(step / (len(heights) - 1), mm) for step, mm in enumerate(heights)]):
            held = thing.shifted((done * by[0], done * by[1]))
            self.scene = table.adding(replace(held, turn=thing.turn + done * turn, raised=thing.raised + lifted))
            hand = replace(grip.shifted(held.at), raised=grip.raised + lifted)
            self.scenes.append(self.scene.adding(hand))
        return self._go(hand.at)

    def _frames(self, seconds: float) -> int:
        return max(round(seconds * self.fps), 1)

    def _steps(self, steps: Sequence[Sequence[float]]) -> list[tuple[float, ...]]:
        """A movement at this film's frame rate, from just after its first step to its last."""
        last = len(steps) - 1
        moments = np.linspace(0, last, self._frames(last * self._step_seconds) + 1)[1:]
        columns = (np.interp(moments, range(last + 1), column).tolist() for column in zip(*steps, strict=True))
        return list(zip(*columns, strict=True))

    def _reach(self, at: Point, distances: Sequence[float]) -> Self:
        for (away,) in self._steps([(mm,) for mm in distances]):
            self.scenes.append(self.scene.adding(replace(self.hand, at=(at[0], at[1] + away))))
        return self

    def _come(self, at: Point) -> Self:
        return self._reach(at, (_FAR_MM, *_REACH_MM, 0))

    def _go(self, at: Point) -> Self:
        return self._reach(at, (0, *_REACH_MM[::-1])).rest(1)

    def _tremble(self, at: Point, frames: int, mm: float) -> None:
        for frame in range(frames):
            self.scenes.append(
                self.scene.adding(replace(self.hand, at=(at[0], at[1] + mm * math.sin(20 * frame / self.fps))))
            )
