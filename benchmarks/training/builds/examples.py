"""Lays a cloth and cards under a rendered scene, and photographs it as the camera would."""

import random
import string
from collections.abc import Sequence
from random import gauss, randint, uniform

import cv2
import numpy as np

from benchmarks.training.builds.scenes import Rendered
from benchmarks.training.dice import cloths
from benchmarks.training.dice.luck import GAMMA, any_colour, chance, clouds, log_uniform
from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.models.sorter import Kind, planes

CARD_PX, CARD_PX_PER_MM = (128, 176), 2
_LINEAR = (np.arange(256, dtype="f4") / 255) ** GAMMA
_NOISE = np.random.default_rng(0).standard_normal((256, 256, 3), "f4")


def _ink() -> list[float]:
    return (255 * any_colour() ** (1 / GAMMA)).tolist()


def card(photos: Sequence[Picture], scenes: Sequence[Rendered] = ()) -> Picture:
    """Pictures and words on paper, mostly white. A picture may be of bricks, if there are `scenes`."""
    paper = np.full(3, uniform(205, 250)) * np.random.uniform(0.93, 1, 3) if chance(0.7) else _ink()
    face, grid = np.full((*CARD_PX[::-1], 3), paper, np.uint8), chance(0.5)
    if chance(0.15):  # printed all over, as many backs are
        face = cv2.resize(cloths.any_cloth(photos)[: randint(150, 380), :270], CARD_PX, interpolation=cv2.INTER_AREA)
    for number in range(4 if grid else randint(0, 7)):
        side = randint(36, 58) if grid else randint(20, 110)
        x, y = (
            (4 + number % 2 * 62, 10 + number // 2 * 84) if grid else (randint(0, 128 - side), randint(0, 176 - side))
        )
        tile, kind = face[y : y + side, x : x + side], random.random()
        if kind < 0.15 and scenes:
            layers = random.choice(scenes).after.astype("f4")
            light = layers[..., :3] + layers[..., 3:] * _LINEAR[face[0, 0]]
            tile[:] = cv2.resize(255 * light.clip(0, 1) ** (1 / GAMMA), (side, side), interpolation=cv2.INTER_AREA)
        elif kind < 0.4:
            tile[:] = cv2.resize(cloths.any_cloth(photos)[: randint(60, 380), :200], (side, side))
        else:
            for _ in range(randint(1, 4)):
                if chance(0.5):
                    cv2.fillPoly(tile, [np.random.randint(0, side, (randint(3, 7), 2))], _ink())
                else:
                    middle = np.random.randint(0, side, 2)
                    cv2.circle(tile, middle, randint(4, side // 2), _ink(), random.choice([-1, 2]))
    for _ in range(randint(0, 5)):
        word, at = "".join(random.choices(string.ascii_letters, k=randint(3, 9))), (randint(0, 70), randint(10, 170))
        cv2.putText(face, word, at, randint(0, 4), log_uniform(0.35, 1), _ink() if chance(0.4) else (30, 30, 30), 2)
    if chance(0.3):
        cv2.rectangle(face, (0, 0), (127, 175), _ink(), randint(4, 16))
    return face


def _lay(face: Picture, table: Array, px_per_mm: float, middle: Array) -> Array:
    """Draws a card on the table, and gives its mask."""
    scale = px_per_mm / CARD_PX_PER_MM * uniform(0.75, 1.4)
    face = cv2.resize(face, None, fx=scale * uniform(0.9, 1.35), fy=scale, interpolation=cv2.INTER_AREA)
    centre = np.divide(face.shape[1::-1], 2)
    matrix = cv2.getRotationMatrix2D(centre.tolist(), uniform(0, 360), 1)
    matrix[:, 2] += middle - centre
    cover = cv2.warpAffine(np.ones(face.shape, "f4"), matrix, table.shape[:2])
    if chance(0.3):  # a card that has curled casts a thin shadow
        table *= 1 - np.roll(cover, (randint(-2, 2), randint(-2, 2)), (0, 1)) * np.float32(uniform(0.1, 0.5))
    table *= 1 - cover
    table += cv2.warpAffine(cv2.LUT(face, _LINEAR), matrix, table.shape[:2])
    return cover[..., 0] > 0.5


def _developed(light: Array, gains: Array, gamma: float, noise: float) -> Picture:
    side = len(light)
    x, y = randint(0, side), randint(0, side)
    tones = cv2.pow(cv2.transform(light, np.diag(gains)) + 0.003, gamma) + noise * _NOISE[y : y + side, x : x + side]
    return cv2.convertScaleAbs(cv2.max(tones, 0), alpha=255)


def _shifted(layers: Array) -> Array:
    """Another scene's layers, smaller and somewhere near the middle."""
    side = len(layers)
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), uniform(0, 360), uniform(0.6, 1.1))
    matrix[:, 2] += np.random.normal(0, side * random.choice([0.03, 0.2]), 2)
    layers = layers.astype("f4")
    things = cv2.warpAffine(layers[..., :3], matrix, (side, side))
    return np.dstack([things, cv2.warpAffine(layers[..., 3:], matrix, (side, side), borderValue=(1, 1, 1))])


def example(
    scene: Rendered, cloth: Picture, cards: Sequence[Picture], gone: Rendered, under: float
) -> tuple[Array, Array, Array]:
    """The network's input, each pixel's kind, and whether it is new.

    What is in `gone` may have lain there before. `under` is the chance that the subject came on a card.
    """
    side = len(scene.kinds)
    px_per_mm, kinds, new = side / scene.width_mm, scene.kinds.copy(), scene.new.copy()
    matrix = cv2.getRotationMatrix2D((0, 0), uniform(0, 360), max(0.45, px_per_mm / cloths.PX_PER_MM * uniform(0.7, 2)))
    table = cv2.LUT(cv2.warpAffine(cloth, matrix, (side, side), borderMode=cv2.BORDER_REFLECT), _LINEAR)
    earlier, bare, on_plate = table.copy(), scene.kinds == Kind.TABLE, scene.after[..., 3] == 0
    empty = bare[side // 3 : -side // 3, side // 3 : -side // 3].mean() > 0.9
    laid = [
        (side / 2 + np.random.normal(0, side * random.choice([0.1, 0.5]), 2), random.random())
        for _ in range(random.choice([1, 1, 2]) * chance(0.8 if empty else 0.35))
    ]
    if len(subject := np.argwhere(new)) and chance(under):
        laid = [(subject.mean(axis=0)[::-1] + np.random.normal(0, 12 * px_per_mm, 2), 0.5)]
    for middle, story in laid:  # by its story a card has gone, has come, or has lain there
        cover = _lay(random.choice(cards), earlier if story < 0.08 else table, px_per_mm, middle)
        if story >= 0.08:
            kinds[cover & bare & ~on_plate], new[cover & bare & ~on_plate] = Kind.CARD, story < 0.65
        if story >= 0.65:
            earlier[cover] = table[cover]
    after, before = scene.after.astype("f4"), cv2.resize(scene.before.astype("f4"), (side, side))
    shade = np.exp(clouds(side, 3) * uniform(0, 0.2))[..., None]
    passing = np.exp(clouds(side, 3) * uniform(0, 0.3) * chance(0.3) + gauss(0, 0.06))[..., None]
    order = np.random.permutation(3) if chance(0.3) and not (kinds == Kind.OTHER).any() else np.arange(3)
    after = (after[..., order] + after[..., 3:] * table) * shade
    before = (before[..., order] + before[..., 3:] * earlier) * shade * passing.astype("f4")
    if chance(0.15 if new.mean() > 0.03 else 0.6) and gone.new.any() and (gone.after[..., 3] == 0).mean() < 0.3:
        layers = _shifted(gone.after)
        before = layers[..., :3] + layers[..., 3:] * before
    warmth = gauss(0.1, 0.3)
    gains = np.exp(np.array([-0.55 * warmth, gauss(0, 0.04), 0.45 * warmth]) + np.clip(gauss(-0.25, 0.55), -2.2, 0.7))
    gamma, noise = np.exp(gauss(0, 0.12)) / GAMMA, log_uniform(0.002, 0.02)
    close, before = (_developed(light, gains, gamma, noise) for light in (after, before))
    cells = (int(np.clip(scene.width_mm / uniform(1.8, 3.2), 16, 64)),) * 2
    shift = np.array([[1, 0, gauss(0, 0.5)], [0, 1, gauss(0, 0.5)]])
    before = cv2.warpAffine(before, shift, (side, side), borderMode=cv2.BORDER_REPLICATE) if chance(0.3) else before
    now, before = (cv2.resize(cv2.resize(cv2.blur(p, (3, 3)), cells), (side, side)) for p in (close, before))
    close = cv2.GaussianBlur(close, (5, 5), 0.2 + random.random() ** 3)
    turns, step = randint(0, 3), random.choice([1, -1])
    answer = planes(close, now, before), kinds, new
    return tuple(np.ascontiguousarray(np.rot90(each, turns, (-2, -1))[..., ::step]) for each in answer)
