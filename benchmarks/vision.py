"""Times the camera code on simulated tables, beside OpenCV's stock tools: `python -m benchmarks.vision`.

Times are CPU time on one thread. The exit status is 1 if a target is missed.
"""

import argparse
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from statistics import mean, median
from typing import TypeVar

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy is imported

import cv2
import numpy as np

from benchmarks import stock_tools
from benchmarks.report import Report
from brickref.device import simulator
from brickref.vision import Watcher
from brickref.vision.facts import FiguresSeen, Picture, Rolled, Sighting, Stirred
from brickref.vision.plate import find_plate
from brickref.vision.process import tune_process

SIZE = (1640, 1232)  # the Pi camera's usual mode
FACES = ("nature", "3", "choose", "5", "double", "6", "challenge", "2")
FIGURES = 3
IDLE, MOVING, READING, UPDATE = "idle frame", "frame with motion", "die reading", "figure update"
BUSY = "frame while hands build"
PLATE, AVERAGE, DECODE = "finding the plate", "average frame", "one JPEG decode"
BLOBS, GRID = "SimpleBlobDetector", "findCirclesGrid"

T = TypeVar("T")


class Results:
    def __init__(self) -> None:
        self.ms: dict[str, list[float]] = defaultdict(list)
        self.right: dict[str, list[bool]] = defaultdict(list)

    def timed(self, name: str, job: Callable[..., T], *arguments: object) -> T:
        start = time.process_time()
        answer = job(*arguments)
        self.ms[name].append(1000 * (time.process_time() - start))
        return answer

    def typical(self, name: str) -> float:
        return (mean if name in (AVERAGE, BUSY, DECODE) else median)(self.ms[name] or [math.nan])


def game(seed: int, size: tuple[int, int]) -> simulator.Film:
    """Eight rolls and three figures, each followed by 1.2 s of rest."""
    rng, scene = random.Random(seed), simulator.random_scene(seed, size=SIZE, scenery=3).seen(size=size)
    film = simulator.Film(scene).rest()
    for face in FACES:
        at = simulator.dice_spots(scene, rng, 1)[0]
        film.throw(simulator.LegoDie(face, at=at, turn=rng.uniform(0, 90))).rest(11)
    for _ in range(FIGURES):
        film.place(simulator.random_figure(film.scene, rng)).rest(11)
    return film


def judge(results: Results, seen: list[Sighting], frame: Picture, scene: simulator.Scene, *, stock: bool) -> str | None:
    """Checks what a frame settled, and says which kind of frame it was."""
    for sighting in seen:
        if isinstance(sighting, Rolled):
            die, (thrown,) = sighting.dice[0], scene.dice
            assert isinstance(thrown, simulator.LegoDie)
            tile = thrown.tile
            read = (die.colour, die.printed, die.value) == (tile.colour, tile.printed, tile.value)
            results.right[READING].append(read and die.sure)
            if stock:
                spots = results.timed(BLOBS, stock_tools.blobs, frame)
                dots = stock_tools.dots_near(spots, scene.centre_px(thrown), die.size_px)
                results.right[BLOBS].append(dots == tile.value)
            return READING
        if isinstance(sighting, FiguresSeen) and scene.figures:
            pip = math.dist(scene.lens.to_px((0, 0)), scene.lens.to_px((8, 0)))
            foot = scene.foot_px(scene.figures[-1])
            results.right[UPDATE].append(any(math.dist(one.foot_px, foot) < pip for one in sighting.figures))
            return UPDATE
    return None


def watch(results: Results, film: simulator.Film, *, stock: bool, folder: Path | None = None) -> None:
    watcher, moving = Watcher(fov=film.scene.lens.fov), False
    for number, (scene, picture) in enumerate(zip(film.scenes, film, strict=True)):
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
        if folder:
            (folder / f"{number:05}.jpg").write_bytes(jpeg.tobytes())
        frame = results.timed(DECODE, cv2.imdecode, jpeg, cv2.IMREAD_COLOR)
        seen = results.timed(AVERAGE, watcher.feed, frame)
        spent = results.ms[AVERAGE][-1]
        moving = next((sighting.moving for sighting in seen if isinstance(sighting, Stirred)), moving)
        kind = judge(results, seen, frame, scene, stock=stock) or (MOVING if moving else IDLE)
        results.ms[kind].append(spent)
    for name, wanted in ((READING, len(FACES)), (UPDATE, FIGURES)):  # what was never reported is wrong
        results.right[name] += [False] * (-len(results.right[name]) % wanted)


def build(results: Results, scene: simulator.Scene) -> None:
    """A hand never rests, so that the Watcher has to search around it."""
    watcher, scene = Watcher(fov=scene.lens.fov), replace(scene, plates=(), things=simulator.heap((-80, 60)))
    watcher.feed(simulator.render(scene))
    for number in range(40):
        hand = simulator.Hand(at=(-80 + 60 * math.sin(number / 4), 70 + 30 * math.cos(number / 3)))
        results.timed(BUSY, watcher.feed, simulator.render(scene.adding(hand), number))


def plate(results: Results, scene: simulator.Scene, *, stock: bool) -> None:
    frame = simulator.render(scene)
    found = results.timed(PLATE, find_plate, frame, scene.lens.fov)
    corners = np.array(scene.corners_px())
    pip = math.dist(*corners[:2]) / scene.plate.studs[0]
    miss = np.linalg.norm(corners[:, None] - found.corners_px, axis=2).min(axis=1).max() if found else math.inf
    results.right[PLATE].append(bool(miss < pip / 2))
    if stock:
        seconds, right = stock_tools.circles_grid(frame, scene)
        results.ms[GRID].append(1000 * seconds)
        results.right[GRID].append(right)


def peak_memory(folder: Path) -> float:
    """In MB, of a whole `brickref watch`. Only Linux tells a process's peak apart from that of its parent."""
    status = Path("/proc/self/status")
    if not status.exists():
        return math.nan
    code = f"from brickref.device.cli import main; main(['watch', {str(folder)!r}]); print(open('{status}').read())"
    lines = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    return int(lines.split("VmHWM:")[1].split()[0]) / 1024


def show(usual: Results, first: Results, large: Results, memory: float) -> None:
    """`large` is the `first` room again, with four times the pixels."""
    report = Report()
    print(f"{SIZE[0]}x{SIZE[1]}, OpenCV {cv2.__version__}")
    for name in (IDLE, MOVING, BUSY, READING, UPDATE, PLATE, AVERAGE, DECODE, BLOBS, GRID):
        right = f" ({sum(usual.right[name])} of {len(usual.right[name])} right)" if usual.right[name] else ""
        report.figure(name + right, usual.typical(name), "ms")
    report.figure("peak memory of `brickref watch`", memory, "MB")
    report.figure(f"{READING} / {BLOBS}", usual.typical(READING) / usual.typical(BLOBS), "x", 1 / 3)
    report.figure(f"{AVERAGE} / {DECODE}", usual.typical(AVERAGE) / usual.typical(DECODE), "x", 0.5)
    for name in (READING, UPDATE, PLATE, AVERAGE):
        report.figure(f"{name}, with 4 times the pixels", large.typical(name) / first.typical(name), "x", 4)
    report.finish()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, choices=range(1, 21), default=3, metavar="N", help="how many tables")
    rooms = parser.parse_args().rooms
    tune_process()
    usual, large = Results(), Results()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(rooms):
            film = game(seed, SIZE)
            watch(usual, film, stock=True, folder=None if seed else Path(folder))
            plate(usual, film.scenes[0], stock=True)
            build(usual, film.scene)
            if seed == 0:
                first = deepcopy(usual)
        memory = peak_memory(Path(folder))
    film = game(0, (2 * SIZE[0], 2 * SIZE[1]))
    watch(large, film, stock=False)
    plate(large, film.scenes[0], stock=False)
    show(usual, first, large, memory)


if __name__ == "__main__":
    main()
