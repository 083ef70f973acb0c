"""Seeded films of play as it really goes. The seed picks the table, light, camera, dice and order of events."""

import itertools
import random
from dataclasses import dataclass, replace

from benchmarks.accuracy.rooms import any_film, any_mat, any_scene, any_tray
from brickref.device.simulator import (
    D6,
    FACES,
    Barrel,
    Brick,
    Film,
    Hardships,
    Horse,
    LegoDie,
    NoRoom,
    Pawn,
    RoundBrick,
    Scene,
    TableTop,
    Tray,
    dice_spots,
    heap,
    plate_spot,
    random_figure,
    random_scene,
    rider,
)
from brickref.device.simulator.dice import Cube
from brickref.vision.facts import Point

_FELTS = ((30, 105, 60), (140, 30, 36), (36, 60, 120))
_TILES = [name for name, face in FACES.items() if not face.dots]
_HEAP = (-130.0, 0.0)
_CLEAR_OF_HEAP_X = 10.0  # dice land beyond this, where the rummaging arm does not hide them
_STYLES = ("plain", "linger", "rummage", "snatch")
_DISTRACTIONS = ("nudge", "shadow", "lift", "switch", "rummage", "drop")


@dataclass(frozen=True)
class Play:
    """`looks` are the frames by which the figures should be known."""

    name: str
    film: Film
    looks: tuple[int, ...] = ()


def evening(seed: int, throws: int = 12, fps: float = 10, hardships: Hardships | None = None) -> Play:
    """Creationary beside a heap of bricks. After each throw comes something that is no throw."""
    chance = random.Random(seed)
    scene = any_scene(chance, plate=False)
    (ground,) = chance.choices(("tray", "mat", "table"), (3, 3, 4))
    tray = [any_tray(chance)] if ground == "tray" else []
    if ground == "mat":
        scene = replace(scene, table=replace(scene.table, mat=any_mat(chance)))
    scene = scene.adding(*tray, *heap(_HEAP, radius=50, rounds=6, seed=seed), Pawn(at=(-40, -90)))
    film = any_film(chance, scene, fps, hardships).rest()
    styles, distractions = _in_turn(chance, _STYLES, throws), _in_turn(chance, _DISTRACTIONS, throws)
    for style in styles:
        film.take(*film.scene.dice).wait(0.5)
        _throw(
            film,
            style,
            chance,
            LegoDie(chance.choice(_TILES), at=_beside_heap(film.scene, chance), turn=chance.uniform(0, 360)),
        )
        if film.scene.dice:
            _distract(film, distractions.pop(), chance)
    return Play(f"evening {seed}", film)


def close_up(seed: int, throws: int = 6, fps: float = 30) -> Play:
    """Handfuls on felt, with each die 7% to 12% of the picture's width."""
    chance = random.Random(seed)
    scene = replace(
        random_scene(seed, size=(960, 720), studs=None), table=TableTop("felt", chance.choice(_FELTS), seed=seed)
    )
    scene = scene.seen(fov=60, height=chance.uniform(130, 210))
    film = any_film(chance, scene, fps, Hardships(automatic=True)).rest()
    for style in _in_turn(chance, ("plain", "snatch"), throws):
        film.take(*film.scene.dice).wait(0.5)
        _throw(film, style, chance, *_handful(scene, chance, chance.randint(2, 5)))
    return Play(f"close-up {seed}", film)


def battle(seed: int, figures: int = 6, fps: float = 10, hardships: Hardships | None = None) -> Play:
    """Figures and a rider come among scenery, and are moved between handfuls of dice."""
    chance = random.Random(seed)
    scene = any_scene(chance, plate=True, scenery=2)
    for thing in (Barrel(), RoundBrick(), RoundBrick(colour="grey", across=2, high=2), Horse(colour="black")):
        scene = scene.adding(thing.moved(plate_spot(scene, chance, apart=40, edge=4)))
    film, looks = any_film(chance, scene, fps, hardships).rest(), []
    for number in range(figures):
        mounted = number == 1
        at = plate_spot(film.scene, chance, apart=45, edge=4) if mounted else plate_spot(film.scene, chance, apart=36)
        figure = random_figure(film.scene, chance, at)
        film.place(*(rider(figure, chance.choice(["white", "brown"])) if mounted else [figure]))
        looks.append(len(film.rest()) - 1)
        if number % 2:
            film.take(*film.scene.dice).wait(0.5)
            _throw(film, chance.choice(["plain", "linger"]), chance, *_handful(scene, chance, chance.randint(1, 5)))
            walker = chance.choice([figure for figure in film.scene.figures if not figure.raised])
            film.move(walker, plate_spot(film.scene, chance, apart=36))
            looks.append(len(film.rest()) - 1)
    return Play(f"battle {seed}", film, tuple(looks))


def _in_turn(chance: random.Random, options: tuple[str, ...], count: int) -> list[str]:
    """Each comes once before any comes again."""
    order = chance.sample(options, len(options))
    return [order[turn % len(order)] for turn in range(count)]


def _beside_heap(scene: Scene, chance: random.Random) -> Point:
    for tries in itertools.count():
        (at,) = dice_spots(scene, chance, apart=max(45 - tries / 10, 0))  # a tray fills up with dropped parts
        clear = all(_is_well_inside(tray, at) for tray in scene.things if isinstance(tray, Tray))
        if clear and at[0] > _CLEAR_OF_HEAP_X and scene.lens.sees(at, 25, margin_mm=55):  # with room to be nudged
            break
    return at


def _is_well_inside(tray: Tray, at: Point) -> bool:
    """Nothing collides in the simulator, so a die must stay clear of the walls even when it is nudged."""
    return all(abs(mm - middle) < side / 2 - 45 for mm, middle, side in zip(at, tray.at, tray.size, strict=True))


def _handful(scene: Scene, chance: random.Random, most: int) -> list[D6]:
    try:
        spots = dice_spots(scene, chance, most, apart=26)
    except NoRoom:
        return _handful(scene, chance, most - 1)
    colour = chance.choice(["white", "white", "ivory", "red", "black"])
    return [D6(chance.randint(1, 6), colour, at=at, turn=chance.uniform(0, 360)) for at in spots]


def _throw(film: Film, style: str, chance: random.Random, *dice: Cube) -> None:
    match style:
        case "plain":
            film.throw(*dice, linger=0).rest()
        case "linger":
            film.throw(*dice, linger=chance.uniform(1.2, 2.5)).wait(0.5)
        case "snatch":
            film.throw(*dice).snatch(chance.uniform(0.4, 0.8)).rest()
        case "rummage":
            with film.rummaging(_HEAP):
                film.wait(0.5).throw(*dice).rest()


def _distract(film: Film, distraction: str, chance: random.Random) -> None:
    (die,) = film.scene.dice
    match distraction:
        case "nudge":
            film.nudge(die, (chance.uniform(-6, 6), chance.uniform(-14, -4)), chance.uniform(-25, 25))
        case "lift":
            film.lift(die, (chance.uniform(-18, 18), chance.uniform(-18, 18)), chance.uniform(-45, 45))
        case "shadow":
            film.shadow()
        case "switch":
            film.switch(level=0.45 if film.scene.light.level > 0.7 else 1.0, direction=chance.uniform(0, 360))
        case "rummage":
            film.rummage(_HEAP)
        case "drop":
            part = chance.choice([RoundBrick(colour="white"), Brick(studs=(2, 2), colour="black"), Brick(studs=(1, 1))])
            film.cut(film.scene.adding(part.moved(_beside_heap(film.scene, chance))))
    film.rest()
