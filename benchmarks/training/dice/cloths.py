"""Random table tops, as 8-bit pictures. Many have dots, rings and squares, which must not pass for dice."""

import math
import random
import string
from collections.abc import Callable, Sequence
from random import randint, uniform

import cv2
import numpy as np

from benchmarks.training.dice.luck import GAMMA, any_angle, any_colour, chance, clouds, log_uniform
from brickref.vision.arrays import Array
from brickref.vision.facts import Picture

PX, PX_PER_MM = 384, 1.5
SUBPIXEL_BITS = 3
_ANGLES = np.linspace(0, math.tau, 60, endpoint=False)
_ALONG = np.arange(PX, dtype="f4")


def _ink() -> Array:
    return 255 * any_colour() ** (1 / GAMMA)


def _mixed(first: Array, second: Array, share: Array) -> Picture:
    ramp = np.linspace(first, second, 256).clip(0, 255).astype("u1")
    return cv2.applyColorMap(np.clip(share * 255, 0, 255).astype("u1"), ramp[:, None])


def _plain() -> Picture:
    ink = np.full(3, uniform(170, 250)) * np.random.uniform(0.94, 1, 3) if chance(0.2) else _ink()
    grain = clouds(PX, randint(20, 300)) * uniform(0, 0.2) * random.random() + clouds(PX, 5) * uniform(0, 0.06)
    return _mixed(ink * 0.6, ink * 1.4, 0.5 + grain)


def _wood() -> Picture:
    tone = np.array([uniform(0.3, 0.65), uniform(0.65, 0.85), 1]) * uniform(60, 230)
    grain = clouds(PX, 4, 20) + clouds(PX, 8, 160) + np.sin(_ALONG[:, None] / uniform(1, 5) + 5 * clouds(PX, 3, 6))
    wood = _mixed(tone * 0.6, tone * 1.4, 0.5 + grain * uniform(0.02, 0.12))
    for _ in range(random.choice([0, 0, 4])):  # knots
        axes = randint(3, 12), randint(2, 6)
        cv2.ellipse(wood, (_anywhere(), axes, 0), (tone * uniform(0.3, 0.7)).tolist(), cv2.FILLED, cv2.LINE_AA)
    return wood


def chequered(square_mm: float) -> Picture:
    """A games board, with the corner of four squares in its middle."""
    stripes = (_ALONG - (PX - 1) / 2) // (square_mm * PX_PER_MM) % 2
    return _mixed(_ink(), _ink(), np.abs(stripes - stripes[:, None]) * 0.9 + clouds(PX, 10, 100) * 0.04)


def _checks() -> Picture:
    period = log_uniform(12, 110)
    stripes = (_ALONG % period < period * uniform(0.2, 0.6)).astype("f4")
    cloth = _mixed(_ink(), _ink(), (stripes + stripes[:, None]) / 2)
    for _ in range(random.choice([0, 1, 2])):  # a tartan's threads
        threads = (_ALONG + uniform(0, period)) % period < uniform(1, 4)
        cloth[threads] = cloth[:, threads] = _ink()[None, None]
    return cloth


def _polka_dots() -> Picture:
    cloth, pitch, ink = _plain(), log_uniform(9, 60), _ink()
    radius, stagger, stray = uniform(0.08, 0.33), random.choice([0, 0.5]), random.choice([0, 0, 0.2])
    motley = chance(0.2)
    for row, column in np.ndindex(int(PX / pitch) + 2, int(PX / pitch) + 2):
        at = (column + row % 2 * stagger + uniform(-stray, stray), row + uniform(-stray, stray))
        x, y, reach = (round(length * pitch * 2**SUBPIXEL_BITS) for length in (*at, radius))
        cv2.circle(cloth, (x, y), reach, (_ink() if motley else ink).tolist(), cv2.FILLED, cv2.LINE_AA, SUBPIXEL_BITS)
    return cloth


def _blotches() -> Picture:
    pattern = clouds(PX, randint(4, 50)) + clouds(PX, 90) * uniform(0, 0.5)
    return _mixed(_ink(), _ink(), pattern * uniform(0.2, 4) - uniform(0, 3) * chance(0.5))


def _anywhere() -> tuple[int, int]:
    return randint(0, PX), randint(0, PX)


def _motif(cloth: Picture) -> None:
    """A flower, star, ring or disc, mostly with a heart of another colour."""
    centre, radius = np.array(_anywhere()), log_uniform(7, 32)
    petals = np.abs(np.cos(_ANGLES * random.choice([3, 5, 5, 6, 8, 12]) / 2)) ** log_uniform(0.4, 3)
    outline = 1 - random.choice([0, uniform(0.15, 0.6)]) * (1 - petals)
    ground = cloth[min(centre[1], PX - 1), min(centre[0], PX - 1)].copy()
    for share in (1, uniform(0.15, 0.5), uniform(0.08, 0.2))[: random.choice([1, 2, 2, 2, 3])]:
        angles = _ANGLES + any_angle()
        points = centre + (radius * share * outline)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
        ink = ground if share < 1 and chance(0.4) else _ink()
        cv2.fillPoly(cloth, [np.int32(points * 2**SUBPIXEL_BITS)], ink.tolist(), cv2.LINE_AA, SUBPIXEL_BITS)
        outline = outline if chance(0.3) else np.ones_like(outline)


def _patch(cloth: Picture) -> None:
    corners = cv2.boxPoints((_anywhere(), (log_uniform(10, 90), log_uniform(10, 90)), uniform(0, 90)))
    cv2.fillConvexPoly(cloth, np.int32(corners), _ink().tolist(), cv2.LINE_AA)


def _words(cloth: Picture) -> None:
    text = "".join(random.choices(string.ascii_letters + string.digits + "?.:%oO", k=randint(1, 9)))
    cv2.putText(cloth, text, _anywhere(), randint(0, 4), log_uniform(0.4, 2), _ink().tolist(), randint(1, 3), 16)


def _stroke(cloth: Picture) -> None:
    points = _anywhere() + np.random.randint(-35, 35, (randint(2, 5), 2))
    cv2.polylines(cloth, [np.int32(points)], False, _ink().tolist(), randint(1, 6), cv2.LINE_AA)


def _road(cloth: Picture) -> None:
    start, end = np.array([(0, randint(0, PX)), (PX, randint(0, PX))])[:, :: random.choice([1, -1])]
    cv2.line(cloth, start, end, _ink().tolist(), random.choice([2, 5, 12, 40, 70]), cv2.LINE_AA)
    ink, width = _ink().tolist(), randint(2, 5)
    for dash in np.int32(np.linspace(start, end, 2 * random.choice([0, randint(5, 20)]))).reshape(-1, 2, 2):
        cv2.line(cloth, *dash, ink, width, cv2.LINE_AA)


def _crumb(cloth: Picture) -> None:
    cv2.circle(cloth, _anywhere(), randint(1, 8), _ink().tolist(), cv2.FILLED, cv2.LINE_AA)


def _printed() -> Picture:
    """A play mat, a card or a patterned cloth."""
    cloth = _plain()
    for draw in random.choices([_motif, _patch, _words, _stroke, _road, _crumb], [9, 4, 4, 3, 1, 2], k=randint(20, 90)):
        draw(cloth)
    return cloth


def dark_felt() -> Picture:
    ink = np.full(3, uniform(15, 75)) * np.random.uniform(0.8, 1.2, 3) if chance(0.6) else _ink() * uniform(0.15, 0.45)
    folds = clouds(PX, randint(3, 14)) * uniform(0, 0.2)
    felt = _mixed(ink * 0.4, ink * 1.6, 0.5 + folds + clouds(PX, randint(60, 300)) * uniform(0, 0.2))
    for _ in range(random.choice([0, 0, 40])):  # dust
        cv2.circle(felt, _anywhere(), randint(0, 1), [uniform(80, 220)] * 3, cv2.FILLED, cv2.LINE_AA)
    return felt


def _marking(paint: list[float]) -> Picture:
    """An arrow, a crossing, a parking bay, a word or a dash, on black."""
    marking, width, kind = np.zeros((64, 64, 3), "u1"), randint(2, 6), randint(0, 5)
    if kind == 0:
        cv2.arrowedLine(marking, (32, 54), (32, randint(8, 30)), paint, width, tipLength=uniform(0.25, 0.6))
    elif kind == 1:
        for x in range(6, 58, 2 * width + randint(0, 3)):
            cv2.rectangle(marking, (x, 20), (x + width, 44), paint, cv2.FILLED)
    elif kind == 2:
        cv2.polylines(marking, [np.int32([(12, 56), (12, 12), (52, 12), (52, 56)])], chance(0.5), paint, width // 2)
    elif kind == 3:
        word = random.choice(["P", "H", "?", "X", "30", "50", "7", "BUS", "STOP"])
        cv2.putText(marking, word, (8, 42), cv2.FONT_HERSHEY_SIMPLEX, 1.2 / len(word) ** 0.5, paint, width // 2 + 1)
    else:
        cv2.line(marking, (32, 32), (randint(16, 48), randint(5, 22)), paint, width)
    return marking


def road_mat() -> Picture:
    """A town to play on: dark roads between lawns and houses, with white or yellow markings."""
    mat, tarmac = _printed(), (np.random.uniform(0.9, 1.1, 3) * uniform(18, 95)).tolist()
    paint = [uniform(190, 255)] * 3 if chance(0.8) else [40.0, 200.0, 240.0]
    roads = np.zeros((PX, PX), "u1")
    for _ in range(randint(3, 6)):
        start, end = np.array([(0, randint(0, PX)), (PX, randint(0, PX))])[:, :: random.choice([1, -1])]
        width = randint(30, 110)
        cv2.line(roads, start, end, 255, width)
        cv2.line(mat, start, end, paint, width + random.choice([0, 4, 8]), cv2.LINE_AA)
        cv2.line(mat, start, end, tarmac, width, cv2.LINE_AA)
        for dash in np.int32(np.linspace(start, end, 2 * random.choice([0, randint(5, 14)]))).reshape(-1, 2, 2):
            cv2.line(mat, *dash, paint, 3, cv2.LINE_AA)
    for x, y in (_anywhere() for _ in range(randint(10, 30))):
        placing = cv2.getRotationMatrix2D((32, 32), uniform(0, 360), log_uniform(0.4, 1.2))
        placing[:, 2] += x - 32, y - 32
        cv2.max(mat, cv2.warpAffine(_marking(paint), placing, (PX, PX)) & roads[..., None], mat)
    return mat


def _photo(photos: Sequence[Picture]) -> Picture:
    photo = random.choice(photos)
    side = int(min(photo.shape[:2]) * uniform(0.4, 1))
    y, x = (randint(0, length - side) for length in photo.shape[:2])
    return cv2.resize(photo[y : y + side, x : x + side], (PX, PX))


def any_cloth(photos: Sequence[Picture]) -> Picture:
    """`photos` must show no dice."""
    painters: list[Callable[[], Picture]] = [_plain, _wood, _checks, _polka_dots, _blotches, _printed]
    cloth = random.choices([*painters, lambda: _photo(photos)], [7, 3, 2, 2, 1, 4, 1.5])[0]()
    for draw in random.choices([_road, _crumb, _crumb], k=random.choice([0, 0, 2, 8])):
        draw(cloth)
    return cloth
