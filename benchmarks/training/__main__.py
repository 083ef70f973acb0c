"""Makes the camera's networks from nothing: `python -m benchmarks.training [MODEL...]`.

docs/maintainers/models.md describes them.
"""

import argparse
import math
import os
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.training.builds import recipe as builds
from benchmarks.training.dice import albums, d6, d6_tuning, lego
from benchmarks.training.dice.awkward import AWKWARD
from benchmarks.training.dice.drawn import ANY_TABLE, BLACK_TOPS, drawn_scenes
from benchmarks.training.dice.labels import Labelled
from benchmarks.training.dice.photos import without_dice
from benchmarks.training.figures import recipe as figures
from benchmarks.training.sources import LDRAW
from benchmarks.training.studs import recipe as studs
from benchmarks.training.trainer import seed_all
from brickref.vision.facts import Picture
from brickref.vision.networks import MODELS

SCENES = {"dice": (4500, ANY_TABLE), "black-tops": (700, BLACK_TOPS), "awkward": (600, AWKWARD)}
TUNING_SCENES = {"dice": 1500, "black-tops": 200}  # fine-tuning is short, and sees only the first of them


@dataclass(frozen=True)
class TrainingRun:
    work: Path
    clones: Path
    out: Path
    seed: int
    effort: float

    @cached_property
    def no_dice(self) -> list[Labelled]:
        return [Labelled(photo, real=True) for photo in without_dice(self.clones)]

    @cached_property
    def more_no_dice(self) -> list[Labelled]:
        return self.no_dice + [Labelled(photo, real=True) for photo in albums.chess_games(self.clones)]

    @property
    def tops(self) -> list[Picture]:
        """Photos to draw table tops from."""
        return [scene.picture for scene in self.no_dice]

    @property
    def first(self) -> Path:
        """Where the networks are kept as they were before fine-tuning."""
        return self.work / "first"

    def scenes(self, name: str = "dice", *, tuning: bool = False) -> list[Labelled]:
        """Also seeds what follows, so that a model is the same whichever others are made with it."""
        count, layouts = SCENES[name]
        count = TUNING_SCENES[name] if tuning else count
        scenes = drawn_scenes(self.work / name, math.ceil(count * self.effort), self.seed, self.tops, layouts)
        seed_all(self.seed)
        return scenes


def make_d6(run: TrainingRun) -> None:
    if not (run.first / "d6_reader.onnx").exists():
        d6.make(run.scenes(), run.no_dice, run.clones, run.first, run.effort)
    drawn = run.scenes(tuning=True) + run.scenes("awkward")
    d6_tuning.make(drawn, run.more_no_dice, run.clones, run.first, run.out, run.effort)


def make_lego_finders(run: TrainingRun) -> None:
    if not (run.first / "lego_poser.onnx").exists():
        lego.make_finders(run.scenes() + run.scenes("black-tops"), run.no_dice, run.first, run.effort)
    drawn = run.scenes(tuning=True) + run.scenes("black-tops", tuning=True)
    photos = [
        Labelled(photo, real=True) for album in (albums.CUP, albums.TRAYS) for photo, _ in album.photos(run.clones)
    ]
    lego.tune_poser(drawn, run.scenes("awkward"), run.more_no_dice + photos, run.first, run.out, run.effort)
    shutil.copy(run.first / "lego_spotter.onnx", run.out)


RECIPES: dict[str, Callable[[TrainingRun], None]] = {
    "d6": make_d6,
    "lego_poser": make_lego_finders,
    "lego_reader": lambda run: lego.make_reader(run.scenes(), run.out, run.effort),
    "feet": lambda run: figures.make(run.work / "figures", run.out, run.seed, run.effort),
    "sorter": lambda run: builds.make_sorter(run.work / "sorter", run.out, run.seed, run.tops, run.effort),
    "masker": lambda run: builds.make_masker(run.work / "masker", run.out, run.seed, run.tops, run.effort),
    "studs": lambda run: studs.make(run.work / "studs", run.out, run.seed, run.effort),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.training", description=__doc__)
    parser.add_argument("models", nargs="*", metavar="MODEL", help=f"any of {', '.join(RECIPES)}; all by default")
    parser.add_argument("--work", type=Path, default=Path("build"), help="where parts and drawn scenes are kept")
    parser.add_argument(
        "--clones", type=Path, help="a folder of clones, each as owner+name/repo; WORK/clones by default"
    )
    parser.add_argument("--out", type=Path, default=MODELS, help="where the networks go; over the project's by default")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--effort", type=float, default=1.0, help="multiplies scenes and steps; 0.01 tries things out")
    options = parser.parse_args()
    if unknown := [name for name in options.models if name not in RECIPES]:
        parser.error(f"there is no model called {unknown[0]}: choose from {', '.join(RECIPES)}")
    if options.effort <= 0 or options.seed < 0:
        parser.error("--effort must be above 0, and --seed at least 0")

    run = TrainingRun(
        options.work, options.clones or options.work / "clones", options.out, options.seed, options.effort
    )
    if "LDRAWDIR" not in os.environ:
        LDRAW.unpack(run.clones, "complete/ldraw", run.work / "ldraw")
        os.environ["LDRAWDIR"] = str(run.work / "ldraw")
    for name in options.models or RECIPES:
        start = time.process_time()
        RECIPES[name](run)
        print(f"made {name} in {(time.process_time() - start) / 60:.1f} minutes of CPU time", flush=True)


if __name__ == "__main__":
    main()
