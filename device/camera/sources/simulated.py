"""The demo's table: it throws dice and moves figures on request, and is seen only through its frames."""

import math
import random
from collections import deque
from dataclasses import replace
from itertools import count

from brickref.device.camera.messages import (
    BuildBricks,
    BuildWall,
    ClearDice,
    ClearPlate,
    DragFigure,
    InPreview,
    Place,
    PlaceFigure,
    PutCard,
    PutModel,
    SimulatedBuilding,
    Simulation,
    TakeModels,
    ThrowDice,
)
from brickref.device.camera.sources.base import Source
from brickref.device.simulator import (
    D6,
    FACES,
    MODELS,
    Baseplate,
    Brick,
    Card,
    Face,
    Film,
    Horse,
    LegoDie,
    Lens,
    Minifigure,
    Model,
    Scene,
    TableTop,
    Thing,
    Tree,
    heap,
    render,
    rider,
)
from brickref.device.simulator.colours import COLOURS
from brickref.device.simulator.dice import Cube
from brickref.device.simulator.things import PIP_MM
from brickref.vision.facts import Picture, Point
from brickref.vision.plate import Plate

_BOX_FACES = ("nature", "buildings", "things", "vehicles", "choose", "double")
_CAST = (
    Minifigure(torso="red", legs="grey", hat="grey", weapon="sword"),
    Minifigure(torso="blue", legs="black", weapon="shield"),
    Minifigure(torso="white", legs="brown", hat="brown", weapon="spear"),
    Minifigure(torso="purple", legs="black", hat="black", cape="black"),
    Minifigure(torso="orange", legs="blue", weapon="sword"),
    Minifigure(torso="black", legs="red", hat="red", weapon="shield"),
    Minifigure(torso="tan", legs="dark grey", cape="red"),
    Minifigure(torso="turquoise", legs="white", hat="white", weapon="sword"),
)
_LANDING_SPOTS = [(x, y) for x in (86.0, 124.0, 162.0, 200.0) for y in (-35.0, 5.0, 45.0, 85.0, 125.0)]
_HEAP, _STABLE = (178.0, -122.0), (84.0, -112.0)
_STAGE = 143.0, 45.0  # where a model is shown
_RIDER = rider(Minifigure(at=_STABLE, torso="blue", legs="grey", hat="grey", weapon="sword"), coat="white")
_SCATTER_MM = 3.0
_REST_FRAMES = 8
_SHAKE_FRAMES = 4  # between picking the dice up and throwing them
_MOST_FRAMES_AHEAD = 600  # requests beyond a minute's worth are dropped
_GRASP_MM, _MODEL_ROOM_MM = 3.5 * PIP_MM, 8.5 * PIP_MM
_ELBOW_ROOM_MM, _SCENERY_ROOM_MM, _SPREAD_MM = 2.5 * PIP_MM, 3.5 * PIP_MM, 6 * PIP_MM


def _set_table() -> Scene:
    plate = Baseplate(at=(-80, 0), turn=2)
    scenery = (
        Tree(at=plate.point(4, 28)),
        Tree(at=plate.point(28, 4)),
        Brick(at=plate.point(16, 4), turn=plate.turn, colour="grey", high=2),
        *heap(_HEAP, bricks=24, radius=36, rounds=4),
        *_RIDER,
    )
    return Scene(Lens(height=400, noise=1.5), TableTop(turn=90), plates=(plate,), things=scenery)


class SimulatedTable(Source):
    """Requests queue up as a film. `scene` is the table as it will be once that has played."""

    name = "Simulated table"

    def __init__(self, seed: int | None) -> None:
        self.scene = _set_table()
        self.fov = self.scene.lens.fov
        self._chance = random.Random(seed)
        self._coming = deque([self.scene] * _REST_FRAMES)
        self._frame_numbers = count()
        self._figures_placed = 0

    @property
    def busy(self) -> bool:
        return bool(self._coming)

    def read(self) -> Picture:
        return render(self._coming.popleft() if self._coming else self.scene, next(self._frame_numbers))

    def simulate(self, request: Simulation, plate: Plate | None) -> None:
        if len(self._coming) > _MOST_FRAMES_AHEAD:
            return
        film = Film(self.scene)
        match request:
            case ThrowDice():
                if self.scene.dice:
                    film.take(*self.scene.dice).rest(_SHAKE_FRAMES)
                film.throw(*self._dice(request))
            case ClearDice():
                film.take(*self.scene.dice)
            case PlaceFigure(at):
                self._place(film, None if at is None else self._on_table(at, plate))
            case DragFigure(start, to):
                self._drag(film, self._on_table(start, plate), self._on_table(to, plate))
            case _:
                self._building(film, request, plate)
        if film.scenes:
            self._coming += film.rest(_REST_FRAMES).scenes
            self.scene = film.scene

    def _building(self, film: Film, request: SimulatedBuilding, plate: Plate | None) -> None:
        match request:
            case BuildWall(start, end):
                self._build(film, self._on_table(start, plate), self._on_table(end, plate))
            case BuildBricks():
                film.place(self._bricks(request, plate))
            case PutModel(name, at):
                name = name if name in MODELS else self._chance.choice(list(MODELS))
                film.place(Model(name=name, at=self._on_table(at, plate) if at else _STAGE, turn=self.scene.plate.turn))
            case PutCard(at):
                film.place(Card(at=self._on_table(at, plate) if at else _STAGE, turn=8))
            case TakeModels():
                film.take(*(thing for thing in self.scene.things if isinstance(thing, Model | Card)))
            case ClearPlate():
                if things := [thing for thing in self.scene.things if self.scene.plate.covers(thing.at)]:
                    film.take(*things)

    def _dice(self, throw: ThrowDice) -> list[Cube]:
        chance, models = self._chance, [thing for thing in self.scene.things if isinstance(thing, Model)]
        faces = throw.faces if throw.faces or throw.values else ("any",)
        dice: list[Cube] = [LegoDie(self._face(name)) for name in faces]
        dice += [D6(value if 1 <= value <= 6 else chance.randint(1, 6)) for value in throw.values]

        def landed(die: Cube, spot: Point) -> Cube:
            x, y = (mm + chance.uniform(-_SCATTER_MM, _SCATTER_MM) for mm in spot)
            return replace(die, at=(x, y), turn=chance.uniform(0, 360))

        def just_used(spot: Point) -> bool:
            return any(math.dist(spot, old.at) < 2 * _SCATTER_MM for old in self.scene.dice)

        # With so few spots, dice would often land just where the last ones lay, and look as if they were put back.
        spots = sorted(chance.sample(_LANDING_SPOTS, len(_LANDING_SPOTS)), key=just_used)
        spots.sort(key=lambda spot: any(math.dist(spot, model.at) < _MODEL_ROOM_MM for model in models))
        return list(map(landed, dice, spots))

    def _face(self, name: str) -> Face:
        if name in COLOURS:
            return Face(name, "ring")
        return FACES[name if name in FACES else self._chance.choice(_BOX_FACES)]

    def _on_table(self, place: Place, plate: Plate | None) -> Point:
        lens = self.scene.lens
        if isinstance(place, InPreview):
            return lens.to_table((place.across * lens.size[0], place.down * lens.size[1]))
        return lens.to_table(plate.to_px(place)) if plate else self.scene.plate.point(*place)

    def _place(self, film: Film, near: Point | None) -> None:
        spots = self._free_spots()
        if not spots:
            return
        if near is None:
            roomy = [at for at in spots if all(math.dist(at, thing.at) > _SPREAD_MM for thing in self.scene.things)]
            near = self._chance.choice(roomy or spots)
        figure = _CAST[self._figures_placed % len(_CAST)]
        self._figures_placed += 1
        film.place(replace(figure, at=_nearest(spots, near), turn=self.scene.plate.turn))

    def _build(self, film: Film, start: Point, end: Point) -> None:
        (x, y), (to_x, to_y) = start, end
        studs, turn = round(math.dist(start, end) / PIP_MM), math.degrees(math.atan2(to_y - y, to_x - x))
        film.place(Brick(at=((x + to_x) / 2, (y + to_y) / 2), turn=turn, studs=(studs, 2), colour="brown", high=2))

    def _bricks(self, request: BuildBricks, plate: Plate | None) -> Brick:
        base = self.scene.plate
        ends = [base.position(*self._on_table(corner, plate)) for corner in request.corners]
        (left, right), (top, bottom) = (sorted(map(round, side)) for side in zip(*ends, strict=True))
        across, down = max(right - left, 1), max(bottom - top, 1)
        x, y = left + across / 2, top + down / 2

        def is_under(brick: Brick) -> bool:
            brick_x, brick_y = base.position(*brick.at)
            wide, deep = brick.studs[:: -1 if round((brick.turn - base.turn) / 90) % 2 else 1]
            return bool(abs(brick_x - x) < (wide + across - 1) / 2 and abs(brick_y - y) < (deep + down - 1) / 2)

        under = [each.raised + each.height for each in self.scene.things if isinstance(each, Brick) and is_under(each)]
        brick = Brick(studs=(across, down), colour=request.colour, high=request.high, raised=max(under, default=0))
        return replace(brick, at=base.point(x, y), turn=base.turn)

    def _drag(self, film: Film, start: Point, to: Point) -> None:
        figure = min(self.scene.figures, key=lambda figure: math.dist(figure.at, start), default=None)
        if figure is None or math.dist(figure.at, start) > _GRASP_MM:
            return
        horses = [thing for thing in self.scene.things if isinstance(thing, Horse) and thing.at == figure.at]
        if self.scene.plate.covers(to, margin_mm=PIP_MM):
            moved = replace(figure, at=_nearest(self._free_spots(figure), to), turn=self.scene.plate.turn)
            film.move(figure, moved, along=horses)
        else:
            film.take(figure, *horses)

    def _free_spots(self, lifted: Thing | None = None) -> list[Point]:
        """Each is between two studs, as a figure's feet are."""
        plate, figures = self.scene.plate, self.scene.figures
        taken = [
            (thing.at, _ELBOW_ROOM_MM if thing in figures else _SCENERY_ROOM_MM)
            for thing in self.scene.things
            if not (lifted and thing.at == lifted.at)
        ]
        spots = (plate.point(x, y + 0.5) for x in range(1, plate.studs[0]) for y in range(plate.studs[1]))
        return [at for at in spots if all(math.dist(at, other) >= room for other, room in taken)]


def _nearest(spots: list[Point], to: Point) -> Point:
    return min(spots, key=lambda at: math.dist(at, to))
