"""Scenes in a row, at ten frames a second: throws, moves and rests."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from brickref.device.simulator.dice import Cube
from brickref.device.simulator.figures import Hand
from brickref.device.simulator.render import render
from brickref.device.simulator.scene import Scene
from brickref.device.simulator.things import Thing
from brickref.vision.facts import Picture, Point

# The last frames of a throw: millimetres still to go, height, tilt and spin.
_TUMBLE = ((95, 30, 205, 130), (58, 8, 140, 85), (30, 4, 65, 45), (11, 0, 28, 15))
_REACH_MM = (190, 80)  # how far the hand still has to go, frame by frame
_CARRY_MM = 14.0


class Film:
    """Each method appends frames and returns the film. `scene` is the table as the last frame leaves it."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.scenes: list[Scene] = []

    def __len__(self) -> int:
        return len(self.scenes)

    def __iter__(self) -> Iterator[Picture]:
        return (render(scene, seed) for seed, scene in enumerate(self.scenes))

    def rest(self, frames: int = 12) -> Self:
        self.scenes += [self.scene] * frames
        return self

    def cut(self, scene: Scene) -> Self:
        """A sudden change, such as a switched light or a knock."""
        self.scene = scene
        return self.rest(1)

    def throw(self, *dice: Cube, keep: bool = False) -> Self:
        """Picks up the old dice, unless told to `keep` them, and throws these. They rest in the last frame."""
        if not keep:
            self.take(*self.scene.dice)
        for away, raised, tilt, spin in _TUMBLE:
            tumbling = (
                replace(
                    die, at=(die.at[0] + 0.3 * away, die.at[1] + away), raised=raised, tilt=tilt, turn=die.turn + spin
                )
                for die in dice
            )
            self.scenes.append(self.scene.adding(*tumbling))
        return self.cut(self.scene.adding(*dice))

    def place(self, *things: Thing) -> Self:
        """A hand brings them in."""
        self._reach(things[0].at, _REACH_MM)
        self.scene = self.scene.adding(*things)
        return self._reach(things[0].at, (0, *_REACH_MM[::-1])).rest(1)

    def take(self, *things: Thing) -> Self:
        """A hand takes them away."""
        if not things:
            return self
        self._reach(things[0].at, (*_REACH_MM, 0))
        self.scene = self.scene.without(*things)
        return self._reach(things[0].at, _REACH_MM[::-1]).rest(1)

    def move(self, thing: Thing, to: Point | Thing) -> Self:
        """A hand carries it to a place, or swaps it for a changed copy of itself."""
        moved = to if isinstance(to, Thing) else thing.moved(to)
        self._reach(thing.at, (*_REACH_MM, 0))
        self.scene = self.scene.without(thing)
        midway = (thing.at[0] + moved.at[0]) / 2, (thing.at[1] + moved.at[1]) / 2
        carried = replace(thing, at=midway, raised=thing.raised + _CARRY_MM)
        self.scenes.append(self.scene.adding(carried, Hand(at=midway, raised=Hand.raised + _CARRY_MM)))
        self.scene = self.scene.adding(moved)
        return self._reach(moved.at, (0, *_REACH_MM[::-1])).rest(1)

    def hover(self, at: Point, frames: int = 8, *, tremble: float = 1.0) -> Self:
        """A hand comes, waits over a place, and leaves with nothing."""
        self._reach(at, _REACH_MM)
        self._reach(at, tuple(tremble * math.sin(2 * frame) for frame in range(frames)))
        return self._reach(at, _REACH_MM[::-1]).rest(1)

    def _reach(self, at: Point, distances: tuple[float, ...]) -> Self:
        self.scenes += [self.scene.adding(Hand(at=(at[0], at[1] + away))) for away in distances]
        return self
