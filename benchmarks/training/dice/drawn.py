"""Draws scenes: a patch of table with dice among clutter, from any angle and in any light."""

import math
import pickle
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import randint, uniform

import cv2
import numpy as np

from benchmarks.training.dice import cloths, clutter
from benchmarks.training.dice.d6_models import DiceSet
from benchmarks.training.dice.labels import HEADROOM, DieLabel, Labelled
from benchmarks.training.dice.luck import GAMMA, any_angle, any_colour, chance, clouds, log_uniform
from benchmarks.training.dice.tiles import Artwork, any_lego_die
from benchmarks.training.studio import Lighting, Model, Shot, View, bricks, ldraw, shapes, shoot
from benchmarks.training.trainer import seed_all
from brickref.device.simulator.dice import LEGO_DIE_MM
from brickref.device.simulator.lens import Lens, rotation
from brickref.device.simulator.things import BASEPLATE_MM, STUD_MM
from brickref.vision.arrays import Array
from brickref.vision.dice.d6.crops import TopFace
from brickref.vision.facts import Picture

PX, PX_PER_MM = 256, 1.6
STEEPEST = 57  # degrees from straight down
SCENES_A_FILE = 100
_LINEAR = (np.arange(256, dtype="f4") / 255) ** GAMMA
_TOP = np.mgrid[-2:3, -2:3].reshape(2, -1) * 0.16  # places on a top face, in edges


@dataclass(frozen=True, eq=False)
class Laid:
    """A die on the table. It has `artwork` if it is the LEGO die."""

    number: int
    centre: Array
    axes: Array  # its three edges as columns, the upright last
    cocked: float
    value: int = 0
    artwork: Artwork | None = None


def _any_view(px_per_mm: float, steep: bool) -> tuple[View, tuple[Array, Array]]:
    """A patch from anywhere in a camera's picture, with the pixels under the camera and on its axis."""
    while True:
        height, reach = log_uniform(220, 750), 0.2 if steep or chance(0.25) else 0.68
        tilt = uniform(22, 55) if steep else min(abs(random.gauss(0, 12)), 30)
        aim = uniform(-reach, reach) * height, uniform(-reach, reach) * 0.7 * height
        lens = Lens(height=height, aim=aim, tilt=tilt, tilt_from=uniform(0, 360), turn=uniform(0, 360))
        if math.degrees(math.atan2(math.hypot(*lens.position[:2]), height)) < STEEPEST:
            break
    view = View.through(lens).around((0, 0, 8), (PX, PX))
    view = view.around((0, 0, 8), (PX, PX), px_per_mm / view.px_per_mm * math.cos(math.radians(tilt)) ** 0.3)
    return view, (view.project(lens.position * (1, 1, 0)), view.project((*aim, 0)))


class Arrangement:
    """Things laid on the table, where the camera sees them. A `zoom` draws small parts as large as dice."""

    def __init__(self, rng: np.random.Generator, *, zoom: float = 1.0, steep: bool = False) -> None:
        self.rng, self.zoom = rng, zoom
        self.view, self.nadirs = _any_view(PX_PER_MM * zoom, steep)
        self.models: list[Model] = []
        self.dice: list[Laid] = []
        self.decoys: list[TopFace] = []
        self.taken: list[tuple[float, float, float]] = []
        self.floor = 0.0
        self.cloth: Picture | None = None
        self.overexposure = 1.0
        self._to_table = np.linalg.inv(self.view.from_table)

    def room_for(self, radius: float, touching: float = 0.25) -> tuple[float, float] | None:
        for _ in range(15):
            x, y, w = self._to_table @ (uniform(14, PX - 14), uniform(14, PX - 14), 1)
            x, y = x / w, y / w
            if self.taken and chance(touching):
                (x, y, other), angle = random.choice(self.taken), any_angle()
                x, y = x + (radius + other) * 1.02 * math.cos(angle), y + (radius + other) * 1.02 * math.sin(angle)
            if all(math.hypot(x - a, y - b) > radius + other for a, b, other in self.taken):
                self.taken.append((x, y, radius))
                return x, y
        return None

    def add(self, model: Model) -> None:
        low, high = model.bounds
        x, y = self.view.project((*(low + high)[:2] / 2, high[2]))
        if 0 < x < PX and 0 < y < PX:
            self.decoys.append(TopFace(x, y, float(np.clip((high - low)[:2].min(), 5, 30) * self.view.px_per_mm)))
        self.models.append(model)

    def scatter(self, make: Callable[[np.random.Generator], Model], count: int) -> None:
        for _ in range(count):
            model = make(self.rng)
            if place := self.room_for(0.22 * np.subtract(*model.bounds[::-1])[:2].sum()):
                self.add(model.at(*place, self.floor))

    def lay(self, die: Model, size: float, at: Sequence[float], turn: float, cocked: float, **face: object) -> None:
        turned = rotation("z", turn)
        if cocked:
            turned = turned @ rotation("x", cocked) @ rotation("z", uniform(0, 360))
        centre = np.array([*at, self.floor + STUD_MM * bool(self.floor) + size / 2 * np.abs(turned[2]).sum() ** 0.8])
        self.dice.append(Laid(len(self.models), centre, turned * size, cocked, **face))
        self.models.append(die.moved(centre - turned[:, 2] * size / 2, turned))

    def throw_d6(self, count: int) -> None:
        make, size = DiceSet.any(), uniform(15, 20) / self.zoom
        if count > 6 and chance(0.2):  # lined up, side by side
            turn, step = uniform(0, 360), size * uniform(1.01, 1.2)
            for cell in np.ndindex(randint(1, 2), randint(2, 4)):
                at, value = rotation("z", turn)[:2, :2] @ cell * step, randint(1, 6)
                self.taken.append((*at, 0.6 * size))
                self.lay(make.die(value, size), size, at, turn + random.gauss(0, 2), 0, value=value)
        for _ in range(count):
            make, own = DiceSet.any() if chance(0.65) else make, size * uniform(0.88, 1.12)
            if at := self.room_for(0.57 * own):
                value = random.choice([1, 1, 2, 3, 4, 5, 6, randint(2, 6), randint(2, 6)])
                cocked = uniform(3, 16) if chance(0.3 if self.floor else 0.03) else 0
                self.lay(make.die(value, own), own, at, uniform(0, 360), cocked, value=value)

    def throw_lego(self, count: int, cocked_share: float = 0.12, black_tops: float = 2.2) -> None:
        for _ in range(count):
            if at := self.room_for(0.62 * LEGO_DIE_MM, touching=0.1):
                die, artwork = any_lego_die(black_tops)
                cocked = uniform(8, 45) if chance(cocked_share) else abs(random.gauss(0, 1))
                self.lay(die, LEGO_DIE_MM, at, uniform(0, 360), cocked, artwork=artwork)

    def add_rim(self) -> None:
        """The wall of a tray or a box."""
        wall = shapes.cube([np.full((2, 2, 3), any_colour())] * 5, 2, 0.02, gloss=uniform(0.1, 0.8))
        away, turn = uniform(30, 60) / self.zoom, uniform(0, 360)
        self.models.append(wall.moved((0, away, 0), np.diag([150, uniform(1, 5), uniform(4, 12)])).at(0, 0, turn=turn))
        self.taken += [(*rotation("z", turn)[:2, :2] @ (x, away), 4.0) for x in range(-120, 120, 10)]


def _handful(rng: np.random.Generator) -> Arrangement:
    layout = Arrangement(rng, steep=chance(0.35))
    if chance(0.2):
        layout.add_rim()
    layout.throw_d6(randint(10, 20))
    layout.scatter(clutter.loose, randint(0, 4))
    return layout


def _lego_dice(rng: np.random.Generator) -> Arrangement:
    layout = Arrangement(rng)
    if chance(0.25):
        layout.add_rim()
    layout.throw_lego(randint(7, 11))
    layout.throw_d6(randint(0, 3))
    layout.scatter(clutter.loose, randint(0, 6))
    if chance(0.1):
        layout.models.append(clutter.hand().at(uniform(-60, 60), uniform(-60, 60)))
    return layout


def _black_tops(rng: np.random.Generator) -> Arrangement:
    layout = Arrangement(rng)
    layout.throw_lego(randint(7, 11), cocked_share=0.2, black_tops=20)
    layout.scatter(clutter.loose, randint(0, 3))
    return layout


def _loose_parts(rng: np.random.Generator) -> Arrangement:
    layout = Arrangement(rng, zoom=log_uniform(0.9, 2), steep=chance(0.35))
    layout.throw_d6(randint(1, 4))
    layout.scatter(clutter.loose, round(30 / layout.zoom))
    return layout


def _heap(rng: np.random.Generator) -> Arrangement:
    layout = Arrangement(rng, zoom=1 if chance(0.6) else uniform(1, 1.8), steep=chance(0.1))
    x, y, radius = uniform(-30, 30), uniform(-30, 30), uniform(35, 65) / layout.zoom
    for model in bricks.heap(rng, round(radius**2 / uniform(45, 90)), radius):
        layout.add(model.at(x, y))
    layout.taken.append((x, y, radius * 0.85))
    layout.throw_lego(4 * (layout.zoom == 1), cocked_share=0.4)
    layout.throw_d6(3)
    layout.scatter(clutter.loose, 5)
    return layout


def _battle(rng: np.random.Generator) -> Arrangement:
    layout = Arrangement(rng, zoom=1 if chance(0.6) else uniform(1, 1.8), steep=chance(0.1))
    colour = ldraw.colour(random.choice(bricks.PLATE_COLOURS)) * 0.85 if chance(0.85) else bricks.plastic(rng)
    layout.models.append(bricks.baseplate(colour, (24, 24), uniform(0.4, 0.9)).at(*np.random.uniform(-25, 25, 2)))
    layout.floor = BASEPLATE_MM
    layout.throw_lego(randint(0, 3) * (layout.zoom == 1))
    layout.throw_d6(randint(4, 9))
    layout.scatter(lambda rng: clutter.standing(rng).at(0, 0, turn=90 * randint(0, 3)), randint(7, 13))
    return layout


def _board_game(rng: np.random.Generator) -> Arrangement:
    """A round piece in the middle of a square is the very picture of a one."""
    layout, square = Arrangement(rng, steep=chance(0.2)), uniform(16, 32)
    layout.cloth, colours = cloths.chequered(square), [any_colour(), any_colour()]
    for cell in np.ndindex(6, 6):
        if chance(0.5):
            x, y = (np.array(cell) - 2.5 + np.random.normal(0, 0.05, 2)) * square
            piece = clutter.pawn(random.choice(colours)).moved((x, y, 0), np.eye(3) * square / uniform(25, 40))
            layout.add(piece)
            layout.taken.append((x, y, square * 0.35))
    layout.throw_d6(4)
    return layout


def _truth(laid: Laid, view: View, shot: Shot, light: Array) -> DieLabel:
    across, down, up = laid.axes.T / 2
    top, under, *ends = view.project(laid.centre + np.array([up, -up, up + across, up - across, up + down, up - down]))
    edges = np.column_stack([ends[0] - ends[1], ends[2] - ends[3]])
    xs, ys = np.int32(top[:, None] + edges @ _TOP + 0.5)
    inside = (np.minimum(xs, ys) >= 0) & (np.maximum(xs, ys) < PX)
    seen = float((shot.ids[ys[inside], xs[inside]] == laid.number).sum() / len(xs))
    if laid.artwork is None:
        return DieLabel(laid.value, top, edges, under - top, seen, laid.cocked)
    face, printed, texture = laid.artwork
    xs, ys = np.int32(top[:, None] + edges @ _TOP * 0.85 + 0.5).clip(0, PX - 1)
    glare = 0 if texture is None else (np.median(light[ys, xs], axis=0) - np.median(texture, axis=(0, 1))).min()
    return DieLabel(face, top, edges, under - top, seen, laid.cocked, printed, max(float(glare), 0))


Layouts = Mapping[Callable[[np.random.Generator], Arrangement], float]
ANY_TABLE: Layouts = {_handful: 30, _lego_dice: 25, _loose_parts: 20, _heap: 10, _battle: 13, _board_game: 2}
BLACK_TOPS: Layouts = {_black_tops: 1}  # with one up, the die is most like a dark brick


def draw_scene(rng: np.random.Generator, photos: Sequence[Picture], layouts: Layouts) -> Labelled:
    """`photos` serve as table tops, and must show no dice."""
    layout = random.choices(list(layouts), list(layouts.values()))[0](rng)
    cloth = cloths.any_cloth(photos) if layout.cloth is None else layout.cloth
    scale = cloths.PX_PER_MM * layout.zoom
    table = cv2.LUT(layout.view.table(cloth, scale, at=[(1 - cloths.PX) / 2 / scale] * 2), _LINEAR)
    lighting = Lighting.any(rng, np.array(cv2.mean(table)[:3]))
    if chance(0.2):  # an overcast day, with hardly a shadow
        lamps = tuple(type(lamp)(lamp.towards, lamp.colour * 0.2, 0.4) for lamp in lighting.lamps)
        lighting = Lighting(lamps, 0.8 + 0.2 * lighting.room, lighting.table)
    shot = shoot(layout.models, layout.view, lighting)
    light = shot.over(table + log_uniform(0.002, 0.03))
    cubes = [(laid.artwork, _truth(laid, layout.view, shot, light)) for laid in layout.dice]
    if layout.overexposure > 1:  # what is bright also glows, which eats into a white die's dots
        glow = cv2.GaussianBlur(light, (0, 0), uniform(1, 4)) - light
        light = layout.overexposure * (light + uniform(0, 0.2) * glow)
    shade = np.exp(clouds(PX, 3) * uniform(0, 0.15))
    if chance(0.15):  # someone's shadow
        shade *= 1 - uniform(0.2, 0.7) * np.clip(clouds(PX, 4) * log_uniform(1, 10), 0, 1)
    picture = cv2.convertScaleAbs(cv2.pow(np.maximum(light, 0) * shade[..., None] / HEADROOM, 1 / GAMMA), alpha=255)
    d6, lego = ([cube for artwork, cube in cubes if (artwork is None) == plain] for plain in (True, False))
    return Labelled(picture, d6, lego, layout.decoys, layout.nadirs)


def drawn_scenes(folder: Path, count: int, seed: int, photos: Sequence[Picture], layouts: Layouts) -> list[Labelled]:
    """Those that the folder lacks are drawn first, and kept there."""
    folder.mkdir(parents=True, exist_ok=True)
    scenes = []
    for number in range(math.ceil(count / SCENES_A_FILE)):
        file = folder / f"{seed}-{number:03}.pickle"
        if not file.exists():
            seed_all(1000 * seed + number)
            rng, unfinished = np.random.default_rng([seed, number]), file.with_suffix(".part")
            unfinished.write_bytes(pickle.dumps([draw_scene(rng, photos, layouts) for _ in range(SCENES_A_FILE)]))
            unfinished.replace(file)
            print(f"drew {(number + 1) * SCENES_A_FILE} scenes", flush=True)
        scenes += pickle.loads(file.read_bytes())
    return scenes
