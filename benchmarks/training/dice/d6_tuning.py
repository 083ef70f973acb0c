"""Fine-tunes the two networks for ordinary dice on photos from more cameras, and teaches the reader how a die leans."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from benchmarks.training.dice import albums, d6
from benchmarks.training.dice.cameras import Photographs
from benchmarks.training.dice.labels import DieLabel, Labelled
from benchmarks.training.dice.luck import chance
from benchmarks.training.dice.photos import FIRST_DAY, Label, with_dice
from benchmarks.training.dice.spotters import fit_spotter
from benchmarks.training.sampler import Sampler
from benchmarks.training.trainer import export
from brickref.vision.dice.d6.crops import CROP_PX, TopFace, cut
from brickref.vision.dice.d6.reader import FIRST_LOOK, D6Reading, look_at
from brickref.vision.dice.lego.faces import FACES
from brickref.vision.facts import Picture
from brickref.vision.networks import Network, load

SPOTTER_STEPS, READER_STEPS = 2500, 9000
LEGIBLE_PX = 12  # the edge of the smallest real die that is learnt from
BELIEVABLE = 0.01  # a label to which the first reader gives less is mostly a slip, or a face with a logo
CROWD = 8  # dice; in a photo with more, some are often not labelled
HARDLY_TOP = 42  # degrees of slant, beyond which nothing tells a cocked die's top from its side
DARK_CLOTH = 50  # grey level of a drawn scene
GUESSES = (
    (0.0, 1.0),
    (0.0, 1.5),
    (-0.15, 1.25),
)  # a top face in its box: the shift down, and the edges that fit across


def _aimed(reader: Network, photo: Picture, label: Label, *, upright: bool) -> DieLabel:
    """Some boxes hold the whole die and some its top. The reader aims from each, and the label picks the best aim."""
    value, (x0, y0, x1, y1) = label

    def twice(spot: TopFace) -> D6Reading:
        return look_at(reader, photo, look_at(reader, photo, spot, 0, FIRST_LOOK).spot, 0, FIRST_LOOK)

    middle, size = ((x0 + x1) / 2, (y0 + y1) / 2), math.sqrt((x1 - x0) * (y1 - y0))
    guesses = (TopFace(middle[0], middle[1] + down * size, size / edges) for down, edges in GUESSES)
    best = max(map(twice, guesses), key=lambda reading: reading.chances[value])
    spot, in_its_box = best.spot, math.dist(best.spot[:2], middle) < 0.35 * size and 0.45 < best.spot.edge / size < 1.4
    usable = in_its_box and spot.edge > LEGIBLE_PX and best.chances[value] > BELIEVABLE * best.chances[1:].sum()
    spot = spot if usable else TopFace(*middle, size)
    drop = np.array([0, spot.edge if upright else 0.01])
    return DieLabel(value, np.array(spot[:2]), np.eye(2) * spot.edge, drop, seen=float(usable))


def _labelled(reader: Network, photos: Iterable[tuple[Picture, list[Label]]], *, upright: bool) -> list[Labelled]:
    return [
        Labelled(photo, [_aimed(reader, photo, label, upright=upright) for label in labels], real=True)
        for photo, labels in photos
    ]


def _without_steep_dice(scene: Labelled) -> Labelled:
    dice = [replace(die, seen=0) if die.cocked > d6.ON_STUDS and die.slant > HARDLY_TOP else die for die in scene.d6]
    return replace(scene, d6=dice)


def _is_plainly_no_die(scene: Labelled, spot: TopFace) -> bool:
    """A cocked die's side may be any other die's top, and on dark cloth a dot tile is the picture of a white die."""
    if any(die.cocked > d6.ON_STUDS and math.dist(spot[:2], die.middle[:2]) < die.spot.edge for die in scene.d6):
        return False
    dotted = (die for die in scene.lego if die.face < len(FACES) and FACES[die.face].value)
    on_a_dot_tile = any(math.dist(spot[:2], die.top) < die.spot.edge / 3 for die in dotted)
    return not on_a_dot_tile or np.median(cut(scene.picture, *spot[:2], np.eye(2) * spot.edge / 4, 10)) > DARK_CLOTH


def _varied(photos: Photographs, scene: Labelled, thing: DieLabel | TopFace) -> d6.Example:
    """The photos show few dice, some of them in grey, so any crop may get other colours, more light or less focus."""
    crop, value, targets = d6.example(photos, scene, thing)
    if chance(0.1):
        crop = cv2.cvtColor(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    if chance(0.4 if scene.real else 0.1):
        gains = np.random.uniform(0.1, 1, 3) if chance(0.5) else np.random.uniform(0.7, 1, 3)
        crop = cv2.transform(crop, np.diag(gains / gains.max()))
    if scene.real and chance(0.25):
        crop = cv2.GaussianBlur(crop, (5, 5), random.uniform(0.4, 0.9))
    if scene.real and chance(0.15):
        crop = cv2.convertScaleAbs(crop, alpha=random.uniform(0.9, 1.2) * 255 / max(int(crop.max()), 60))
    return crop, value, targets


def _no_dice(places: Iterable[d6.Place]) -> Sampler[d6.Place]:
    return Sampler([place for place in places if _is_plainly_no_die(*place)], least=0.03)


def make(
    drawn: Sequence[Labelled], no_dice: list[Labelled], clones: Path, first: Path, out: Path, effort: float
) -> None:
    """`first` holds the networks of the first stage."""
    aimer = d6.aimer(load(first / "d6_reader.onnx"))
    cup, trays, tables = (
        _labelled(aimer, album.photos(clones), upright=album.upright)
        for album in (albums.CUP, albums.TRAYS, albums.TABLES)
    )
    byler = _labelled(aimer, with_dice(clones, FIRST_DAY), upright=False)
    drawn = [_without_steep_dice(scene) for scene in drawn]
    wholly_labelled = cup + trays + byler + [scene for scene in tables if len(scene.d6) <= CROWD]
    photos = Photographs(drawn + no_dice + cup + trays + tables + byler)

    spotting, steps = d6.spotter(), math.ceil(SPOTTER_STEPS * effort)
    fit_spotter(spotting, d6.TOPS, photos, drawn + wholly_labelled + 8 * no_dice, steps, first / "d6_spotter.onnx")
    export(spotting, out / "d6_spotter.onnx", (3, CROP_PX, CROP_PX), any_size=True)

    spotter, reading = load(out / "d6_spotter.onnx"), d6.reader(outputs=12)
    batch = {
        Sampler(d6.dice_in(drawn), least=0.6): 36,
        Sampler(d6.dice_in(cup), least=0.5): 6,
        Sampler(d6.dice_in(trays), least=0.8): 4,
        Sampler(d6.dice_in(tables), least=0.8): 6,
        Sampler(d6.dice_in(byler), least=0.3): 5,
        _no_dice(d6.look_alikes_in(drawn)): 8,
        _no_dice(d6.mistakes_in(spotter, photos, drawn)): 21,
        _no_dice(d6.mistakes_in(spotter, photos, wholly_labelled)): 4,
        _no_dice(d6.mistakes_in(spotter, photos, 3 * no_dice) + d6.look_alikes_in(5 * no_dice)): 6,
    }
    steps = math.ceil(READER_STEPS * effort)
    d6.fit_reader(reading, photos, batch, steps, show=_varied, begun=first / "d6_reader.onnx")
    export(reading, out / "d6_reader.onnx", (3, CROP_PX, CROP_PX))
