"""Scores the finding of models of 10 to 60 bricks, and their photos: `python -m benchmarks.models`.

Each trial is a short film in which a hand leaves something on a new table. It needs the `train` extra, and LDRAWDIR.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import uniform

import cv2
import numpy as np
import skimage.data
from numpy.random import Generator

from benchmarks.training.builds import examples, scenes
from benchmarks.training.dice import cloths
from benchmarks.training.studio import Lighting, Model, View, bricks, shoot
from benchmarks.training.studio.model import GAMMA
from benchmarks.training.trainer import seed_all
from brickref.device.simulator import Lens
from brickref.vision.arrays import Array
from brickref.vision.facts import ModelSeen, Picture
from brickref.vision.models.photos import silhouette
from brickref.vision.watcher import Watcher

SIZE, PATCH_PX = (1280, 960), 560  # only the patch around the thing is rendered
MODELS = (
    "model",
    "model beside a card",
    "model on a card",
    "model put down on its card",
    "model put down touching its card",
)
OTHERS = ("card", "three cards", "loose bricks", "heap", "mug", "hand", "die, figure or the like")
FITS = 0.5  # the overlap of two boxes over their union
BOLD = 20  # grey levels: the standard deviation of a cloth
TILE_PX, TILES_ACROSS = 240, 8
_NOISE = np.random.default_rng(0).normal(0, 2.5, (SIZE[1] + 20, SIZE[0], 3)).round().astype(np.int8)
_LINEAR = (np.arange(256, dtype="f4") / 255) ** GAMMA


@dataclass(frozen=True, eq=False)
class Trial:
    before: Picture
    after: Picture
    truth: Picture  # its first plane marks the model, and its second what shows of the card
    at_px: Array

    def frames(self) -> Iterator[Picture]:
        """An arm comes from the bottom, and leaves the thing behind."""
        x, y = self.at_px.round().astype(int).tolist()
        arms = (
            cv2.line(table.copy(), (x, y + away), (x + 90, 2 * SIZE[1]), (120, 150, 200), 150)
            for table, away in ((self.before, 200), (self.before, 0), (self.after, 30), (self.after, 220))
        )
        for number, frame in enumerate((*[self.before] * 2, *arms, *[self.after] * 7)):
            yield cv2.add(frame, _NOISE[number : number + SIZE[1]], dtype=cv2.CV_8U)


def _things(case: str, rng: Generator) -> list[Model]:
    if case in MODELS:
        return [sum(bricks.creation(rng, random.randint(10, 60)), Model()).grounded().at(0, 0, turn=uniform(0, 360))]
    if case == "loose bricks":
        return [scenes.loose(rng).at(uniform(-50, 50), uniform(-50, 50)) for _ in range(random.randint(1, 4))]
    if case == "heap":
        return bricks.heap(rng, 40, 55)
    if "card" in case:
        return []
    makers = {"mug": scenes.mug, "hand": scenes.hand}
    return [makers[case]() if case in makers else scenes.other(rng, hands=False)]


def _with_card(table: Array, view: View, face: Picture, at_mm: tuple[float, float]) -> tuple[Array, Array]:
    """The table with a card whose corner is at this place, and the share of each pixel that the card covers."""
    face = cv2.copyMakeBorder(np.dstack([face, np.full_like(face[..., 0], 255)]), *[90] * 4, cv2.BORDER_CONSTANT)
    turned = cv2.getRotationMatrix2D((face.shape[1] / 2, face.shape[0] / 2), uniform(-25, 25), 1)
    face = cv2.copyMakeBorder(cv2.warpAffine(face, turned, face.shape[1::-1]), *[510] * 4, cv2.BORDER_CONSTANT)
    layers = (np.ascontiguousarray(face[..., planes]) for planes in ([0, 1, 2], [3] * 3))
    ink, cover = (cv2.LUT(view.table(each, 2, 0, np.subtract(at_mm, 300)), _LINEAR) for each in layers)
    return table * (1 - cover) + ink, cover


def trial(case: str, rng: Generator, photos: list[Picture]) -> Trial:
    lens = Lens(size=SIZE, height=uniform(420, 560), aim=(uniform(-90, 90), uniform(-40, 40)), tilt=uniform(0, 15))
    view, things = View.through(lens), _things(case, rng)
    bare = cv2.LUT(view.table(cloths.any_cloth(photos), cloths.PX_PER_MM, uniform(0, 360)), _LINEAR)
    table, card = bare, np.zeros_like(bare)
    for _ in range(3 if case == "three cards" else "card" in case):
        at = uniform(-50, -10), uniform(-60, -20)
        if "beside" in case or "touching" in case:
            at = things[0].bounds[1][0] + (10 if "beside" in case else -15), -44
        table, card = _with_card(table, view, examples.card(photos), at)
    at_px = view.project((0, 0, 0))
    left, top = np.clip(at_px - PATCH_PX / 2, 0, np.subtract(SIZE, PATCH_PX)).astype(int)
    patch = np.s_[top : top + PATCH_PX, left : left + PATCH_PX]
    shot = shoot(things, view.warped(np.array([[1, 0, -left], [0, 1, -top]]), (PATCH_PX,) * 2), Lighting.any(rng), 1)
    light, truth = np.percentile(shot.floor[::20, ::20], 70, axis=(0, 1)).astype("f4"), np.zeros(bare.shape, np.uint8)
    before, after = (table if case in MODELS[1:3] else bare) * light, table * light
    after[patch] = shot.over(table[patch])
    truth[patch][..., 0] = 255 * (shot.ids >= 0)
    truth[..., 1] = 255 * ((card[..., 0] > 0.5) & (truth[..., 0] == 0))
    gain = uniform(0.5, 1.1)
    pictures = (cv2.convertScaleAbs(cv2.pow(gain * each, 1 / GAMMA), alpha=255) for each in (before, after))
    return Trial(*(cv2.GaussianBlur(each, (3, 3), 0.7) for each in pictures), truth, at_px)


def _fits(model: ModelSeen, truth: Picture) -> bool:
    found, true = np.zeros((2, *truth.shape[:2]), bool)
    (left, top, right, bottom), (x, y, width, height) = model.box_px, cv2.boundingRect(truth[..., 0].copy())
    found[top:bottom, left:right] = true[y : y + height, x : x + width] = True
    return bool((found & true).sum() >= FITS * (found | true).sum())


def score(case: str, shown: Trial, counts: Counter[str]) -> Picture | None:
    """Adds one trial to the counts, and gives its photo."""
    watcher, frames = Watcher(), list(shown.frames())
    models = [seen for frame in frames for seen in watcher.feed(frame) if isinstance(seen, ModelSeen) and seen.sure]
    counts["trials"] += 1
    counts["reported"] += bool(models)
    if not models:
        return None
    model = watcher.models[models[-1].id]
    counts["in a box that fits"] += case in MODELS and _fits(models[-1], shown.truth)
    if (shape := silhouette(frames[-1], model)) is None:
        return None
    photo, kept = (shape.cut_from(picture, model.cell_px) for picture in (frames[-1], shown.truth))
    model_px, card_px = (kept[..., :2] > 127).sum(axis=(0, 1))
    px_per_mm = View.through(Lens(size=SIZE, height=490)).px_per_mm
    counts["photographed"] += 1
    counts["with 90% of the model"] += case in MODELS and model_px >= 0.9 * np.count_nonzero(shown.truth[..., 0])
    for cm2 in (1, 10):  # a card has 56
        counts[f"with over {cm2} cm² of card"] += card_px > 100 * cm2 * px_per_mm**2
    return photo


def _sheet(photos: list[Picture]) -> Picture:
    rows = -(-len(photos) // TILES_ACROSS)
    sheet = np.zeros((rows * TILE_PX, TILES_ACROSS * TILE_PX, 3), np.uint8)
    for number, photo in enumerate(photos):
        scale, (row, column) = TILE_PX / max(photo.shape), divmod(number, TILES_ACROSS)
        tile = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        sheet[row * TILE_PX :, column * TILE_PX :][: len(tile), : tile.shape[1]] = tile
    return sheet


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.models", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--trials", type=int, default=10, help="of each case; four times as many of a model alone")
    parser.add_argument("--photos", type=Path, metavar="FILE.png", help="where to save a sheet of all the photos")
    options = parser.parse_args()
    seed_all(options.seed)
    rng, photos = np.random.default_rng(options.seed), [skimage.data.coffee(), skimage.data.astronaut()]
    counts, taken = defaultdict[str, Counter[str]](Counter), []
    for case in (*MODELS, *OTHERS):
        for _ in range(options.trials * (4 if case == "model" else 1)):
            shown = trial(case, rng, photos)
            bold = case == "model" and shown.before[::8, ::8].std(axis=(0, 1)).max() > BOLD
            if (photo := score(case, shown, counts["model on a bold cloth" if bold else case])) is not None:
                taken.append(photo)
    for case, counted in counts.items():
        print(f"{case}: {', '.join(f'{count} {what}' for what, count in counted.items())}")
    if options.photos and taken:
        cv2.imwrite(str(options.photos), _sheet(taken))


if __name__ == "__main__":
    main()
