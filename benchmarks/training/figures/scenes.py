"""Made-up pairs of pictures of one patch of plate, before and after a turn, with the truth about both."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from benchmarks.training.figures import pieces
from benchmarks.training.figures.solids import Solid, X, Y, Z
from benchmarks.training.figures.stage import COLOURS, PIP, SIDE, Piece, Stage, linear, tint

MOST_FIGURES = 8
CELLS = SIDE // 8  # the network's answers along a side
BOTH, BEFORE, AFTER = (True, True), (True, False), (False, True)
FACTS = ("x", "y", "heading", "lift", "lying", "small", "visible")  # of each figure; lengths are in pips
LEGO, SKINS = linear(COLOURS), linear("fac80a fac80a fac80a fac80a f2cd37 f2cd37 f6d7b3 d09168 f4f4f4 a0bcac 7c503a")
METALS, WOODS = linear("969696 646464 646464 898788 1b2a34 aa7f2e"), linear("5f3109 582a12 582a12 1b2a34 646464")
LEAVES, HANDS = linear("00852b 237841 237841 00451a 58ab41"), linear("e0ac90 c68863 8d5a3c f0c8b0 4a5a80")


@dataclass(frozen=True)
class Placed:
    piece: Piece
    when: tuple[bool, bool]
    at: np.ndarray
    room: float  # the radius that it keeps clear, in mm
    facts: tuple[float, ...] | None = None


class Director:
    """Makes scenes from a box of pieces, which it slowly exchanges for new ones."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.box: dict[Callable[..., Solid], list[Solid]] = {}

    def scene(self) -> tuple[np.ndarray, ...]:
        """For before and after: the picture, the figures' facts, and each cell's share of floor and of figure.

        Last come the lean of upright things in the middle, and the height of the camera in pips.
        """
        rng, stage = self.rng, Stage(self.rng)
        cast: list[Placed] = []
        for _ in range(rng.choice([0, 1, 1, 2, 2, 3])):
            self._add_scenery(stage, cast)
        for _ in range(rng.choice([1, 2, 2, 3, 3, 4])):
            self._add_figure(stage, cast)
        lights, facts, shares = [], np.zeros((2, MOST_FIGURES, len(FACTS)), np.float32), []
        for moment in range(2):
            present = [placed for placed in cast if placed.when[moment]]
            if moment and rng.random() < 0.06:
                stage.relight()
            light, owner = stage.draw([placed.piece for placed in present])
            figures = [n for n, placed in enumerate(present) if placed.facts]
            for row, n in enumerate(figures[:MOST_FIGURES]):
                facts[moment, row] = (*present[n].facts, max((owner == n).sum(), 1))
            masks = np.dstack([owner < 0, np.isin(owner, figures)]).astype(np.uint8) * 255
            lights.append(light)
            shares.append(cv2.resize(masks, (CELLS, CELLS), interpolation=cv2.INTER_AREA))
        return self._photograph(lights), facts, np.array(shares), np.float32([stage.lean, stage.height / PIP])

    def _take(self, make: Callable[..., Solid]) -> Solid:
        spares = self.box.setdefault(make, [])
        if len(spares) < 8 or self.rng.random() < 0.08:
            spares[:] = [*spares[-150:], make(self.rng)]
        return spares[self.rng.integers(len(spares))]

    def _palette(self, stage: Stage) -> np.ndarray:
        rng = self.rng
        palette = rng.choice(LEGO, 11)
        palette[rng.random(11) < rng.choice([0.03, 0.03, 0.4])] = stage.plate  # camouflage
        for slot, usual in ((pieces.SKIN, SKINS), (pieces.METAL, METALS), (pieces.WOOD, WOODS)):
            palette[slot] = rng.choice(usual if rng.random() < 0.92 else LEGO)
        for slot, twin in ((pieces.ARMS, pieces.TORSO), (pieces.HIPS, pieces.LEGS)):
            if rng.random() < 0.7:
                palette[slot] = palette[twin]
        if rng.random() < 0.15:  # so that green alone does not make a tree
            palette[pieces.HAT] = rng.choice(LEAVES)
        palette[pieces.INK] = palette[pieces.MAIN] * rng.uniform(0.03, 0.4)
        return palette * np.exp(rng.normal(0, 0.1, (11, 1))).astype(np.float32) + 0.004

    def _spot(
        self, stage: Stage, cast: list[Placed], when: tuple[bool, bool], room: float, reach: float
    ) -> np.ndarray | None:
        """A free corner between studs."""
        for _ in range(10):
            wish = self.rng.uniform(-reach, reach, 2) + np.array([0, stage.lean * 18])
            at = np.minimum(np.round((wish - stage.phase) @ stage.axes.T / PIP) * PIP, stage.edges - PIP)
            at = at @ stage.axes + stage.phase
            rivals = [other for other in cast if np.logical_and(other.when, when).any()]
            if all(np.linalg.norm(at - other.at) >= room + other.room for other in rivals):
                return at
        return None

    def _add_scenery(self, stage: Stage, cast: list[Placed]) -> None:
        rng, palette = self.rng, self._palette(stage)
        kinds = [_wall, pieces.tree, pieces.model, pieces.oddment, pieces.die, pieces.horse, pieces.hand, _roof]
        make = kinds[rng.choice(len(kinds), p=[0.27, 0.22, 0.1, 0.12, 0.14, 0.08, 0.03, 0.04])]
        solid = self._take(make)
        when = [BOTH, BEFORE, AFTER][rng.choice(3, p=[0, 0.5, 0.5] if make is pieces.hand else [0.7, 0.15, 0.15])]
        if make in (pieces.tree, pieces.hand) and rng.random() < 0.85:
            palette[pieces.MAIN] = rng.choice(LEAVES if make is pieces.tree else HANDS)
            palette[pieces.INK] = palette[pieces.MAIN] * rng.uniform(0.03, 0.5)
        size = solid.points[::7].max(axis=0)
        room = 0 if make in (pieces.hand, _roof) else float(size[:2].mean())
        if (at := self._spot(stage, cast, when, room, 42)) is None:
            return
        heading = np.degrees(stage.angle) + (90 * rng.integers(4) if make in (_wall, _roof) else rng.uniform(0, 360))
        if make is _wall:
            at = at + np.round(size[:2] * 2) / 2 % PIP @ cv2.getRotationMatrix2D((0, 0), heading, 1)[:, :2]
        cast.append(Placed(Piece(solid.turned(Z, heading).moved(*at), palette), when, at, room))
        if when == BOTH and rng.random() < {_wall: 0.35, pieces.horse: 0.8}.get(make, 0):
            self._stand(
                stage, cast, self._when(), at, heading, pieces.SADDLE if make is pieces.horse else size[2] - 1.7
            )

    def _when(self) -> tuple[bool, bool]:
        return [BOTH, BEFORE, AFTER][self.rng.choice(3, p=[0.3, 0.35, 0.35])]

    def _add_figure(self, stage: Stage, cast: list[Placed]) -> None:
        rng, when = self.rng, self._when()
        if (at := self._spot(stage, cast, when, 7.5, 34)) is None:
            return
        heading = np.degrees(stage.angle) + 90 * rng.integers(4)
        at = at + np.array([-np.sin(np.radians(heading)), np.cos(np.radians(heading))]) * PIP / 2
        if rng.random() < 0.25:  # set down loosely, not pressed onto studs
            at, heading = at + rng.uniform(-3, 3, 2), rng.uniform(0, 360)
        self._stand(stage, cast, when, at, heading, 0)
        if when == BEFORE and rng.random() < 0.15 and not cast[-1].facts[4]:  # the same figure, a step further on
            last, step = cast[-1], rng.integers(-2, 3, 2) * PIP @ stage.axes
            if all(np.linalg.norm(at + step - other.at) > 7.5 + other.room for other in cast if other.when[1]):
                moved = Piece(last.piece.solid.moved(*step), last.piece.palette)
                cast.append(Placed(moved, AFTER, at + step, last.room, (*(at + step) / PIP, *last.facts[2:])))

    def _stand(
        self, stage: Stage, cast: list[Placed], when: tuple[bool, bool], at: np.ndarray, heading: float, lift: float
    ) -> None:
        rng = self.rng
        small = rng.random() < 0.09
        lying = not small and not lift and rng.random() < 0.07
        solid = self._take(pieces.microfigure if small else pieces.minifigure)
        if lying:
            solid = solid.moved(z=-20).turned(X, 90).turned(Y, rng.choice([0, 0, 180, 70])).moved(z=7)
            heading = rng.uniform(0, 360)
        feet = stage.covered(np.append(at, lift)) / PIP
        piece = Piece(solid.turned(Z, heading).moved(*at, lift), self._palette(stage))
        cast.append(
            Placed(piece, when, at, 14 if lying else 7.5, (*feet, np.radians(heading), lift / PIP, lying, small))
        )

    def _photograph(self, lights: list[np.ndarray]) -> np.ndarray:
        rng = self.rng
        gain = np.exp(rng.uniform(np.log(0.04), np.log(0.5))) / (lights[0].mean() + 0.03) * tint(rng)
        softness, colour_blur, gamma = rng.uniform(0.3, 1.2), rng.uniform(0.3, 1.1), rng.uniform(1.9, 2.5)
        shoulder = rng.choice([0, rng.uniform(0, 0.7)])
        pictures = []
        for light in lights:
            exposed = light * gain.astype(np.float32)
            picture = cv2.pow(np.clip(exposed / (1 + np.float32(shoulder) * exposed), 0, 1), 1 / gamma)
            jolt = np.column_stack([np.eye(2), rng.normal(0, rng.choice([0.02, 0.02, 0.3]), 2)])
            picture = cv2.warpAffine(picture, jolt, (SIDE, SIDE), borderMode=cv2.BORDER_REFLECT)
            picture = cv2.resize(
                cv2.GaussianBlur(picture, (5, 5), softness), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
            )
            grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)[..., None]
            picture = grey + cv2.GaussianBlur(picture - grey, (5, 5), colour_blur)  # as JPEG smears colours
            pictures.append(np.clip(picture * 255 + 0.5, 0, 255).astype(np.uint8))
        return np.array(pictures)


def _wall(rng: np.random.Generator) -> Solid:
    height = rng.choice([3.2, 9.6, 9.6, 9.6, 19.2, 19.2, 28.8, 38.4])
    return pieces.brick(rng.choice([1, 2, 2, 3]), rng.choice([1, 2, 2, 3, 4, 4, 6, 8]), height, rng.random() < 0.88)


def _roof(rng: np.random.Generator) -> Solid:
    return pieces.brick(rng.integers(4, 7), rng.integers(4, 9), 3.2, rng.random() < 0.8).moved(z=48)
