"""Decides where and at what size to look for dice, and what their surroundings say for and against them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from brickref.vision.dice.d6.certainty import SURELY_DIE_UNSPOTTED, has_company, judged, worth_reporting
from brickref.vision.dice.d6.cocked import PLAINLY_FLAT, is_cocked
from brickref.vision.dice.d6.crops import SPOTTER_EDGES, TopFace
from brickref.vision.dice.d6.reader import TURNED_LOOKS, USUAL_ODDS, D6Reading, look_at, read_near, read_spots
from brickref.vision.dice.d6.spotter import spot_dice, spots_near
from brickref.vision.facts import Box, Die, Picture, Point
from brickref.vision.networks import MODELS, load

if TYPE_CHECKING:
    from brickref.vision.plate import Plate

SPOTTER, READER = MODELS / "d6_spotter.onnx", MODELS / "d6_reader.onnx"

EDGES_MM = (9.5, 21.0)  # dice are sold with edges of 10 to 20 mm
SMALLEST_EDGE_PX = 12.0  # below this the dots run together
# Of the picture's width: dice are sought down to the first, or the second where something says that they are larger.
SMALLEST_SHARE, USUAL_SMALLEST_SHARE = 0.01, 0.015
CAMERA_BELOW = 1.1  # without a plate, things lean away from a point this many picture heights from the top
# Added to the spotter's log-odds:
ON_THE_PLATE = -1.0  # up there, heads and trees with a glint are commoner than dice
ODD_SIZE = -1.0  # for a size in which dice are not sold
# Added to the log-odds of being a die:
IN_COMPANY = 2.0  # beside a plain die of its size, off the plate
ROLLED_IN = 4.0  # if it was seen to come with dice that look like it, as look-alikes seldom do
ALONE_BY_THE_LEGO_DIE = -2.0  # no game throws the two together


def find_d6(
    picture: Picture,
    *,
    box: Box | None = None,
    besides: Sequence[TopFace] = (),
    plate: Plate | None = None,
    px_per_mm: float | None = None,
    clear_only: bool = False,
    any_lens: bool = False,
) -> list[Die]:
    """The ordinary dice in an 8-bit BGR picture, from left to right.

    `box` (x0, y0, x1, y1) limits the search. `besides` are LEGO dice, on which none is sought. A `plate` hints at the
    dice's size and the way they lean, which makes the search cheaper and surer. With no plate, `px_per_mm` may
    hint at their size. `clear_only` passes over faint and tiny spots, which cost the most in a heap.
    `any_lens` is for a photo that may have been cropped or zoomed.
    """
    height, width = picture.shape[:2]
    x0, y0, x1, y1 = box or (0, 0, width, height)
    x0, y0, x1, y1 = max(x0, 0), max(y0, 0), min(x1, width), min(y1, height)
    if x1 <= x0 or y1 <= y0:
        return []
    if plate is not None:
        px_per_mm = plate.px_per_mm(((x0 + x1) / 2, (y0 + y1) / 2))
    spots = _spots_within(picture, (x0, y0, x1, y1), _smallest_edge(picture, math.inf if clear_only else px_per_mm))
    if clear_only:
        spots = {spot: odds for spot, odds in spots.items() if odds > USUAL_ODDS}
    for x, y, edge in besides:
        spots = {spot: odds for spot, odds in spots.items() if math.dist(spot[:2], (x, y)) > edge / 2}
    if plate is not None and box is None:  # with no sign that anything arrived, a faint spot up there is scenery
        spots = {spot: odds for spot, odds in spots.items() if odds > USUAL_ODDS or not _on_the_plate(spot, plate)}
    if plate is not None:
        spots = {spot: odds + _odds_by_plate(spot, plate) for spot, odds in spots.items()}
    if not spots:
        return []
    readings = read_spots(load(READER), picture, spots, partial(_lean, picture, plate))
    dice = list(_dice_among(readings, plate, alone=ALONE_BY_THE_LEGO_DIE if besides else 0))
    found = []
    for die in dice:
        others = [other for other in dice if other is not die]
        found.append(judged(picture, die, cocked=_is_cocked(picture, die, plate, others, any_lens=any_lens)))
    return sorted(found, key=lambda die: die.centre_px)


def read_d6_at(
    picture: Picture,
    centre_px: Point,
    size_px: float,
    plate: Plate | None = None,
    *,
    least: float = 0.0,
    besides: Sequence[Point] = (),
) -> Die | None:
    """The best guess at something that was thrown, given roughly its place and size.

    The place may be that of its shadow, which is all that shows of a die with the table's colour. `besides` are the
    dice that are known. None if no value has a chance of `least`.
    """
    spot = TopFace(*centre_px, size_px)
    hints = spots_near(load(SPOTTER), picture, spot, besides)
    reading = read_near(load(READER), picture, spot, _lean(picture, plate, spot), hints)
    return None if reading.chances[1:].max() < least else _judged_alone(picture, reading, plate)


def reread_d6(picture: Picture, die: Die, plate: Plate | None, *, in_company: bool) -> Die:
    """A doubtful die, aimed at afresh. It stays in doubt unless that plainly gives the same value."""
    if die.doubt == "cocked" and plate is None:  # only the other dice showed that
        return die
    spot = TopFace(*die.centre_px, die.size_px)
    reading = read_near(load(READER), picture, spot, _lean(picture, plate, spot))
    again = _judged_alone(picture, reading.supported(ROLLED_IN if in_company else 0), plate)
    return again if again.sure and again.value == die.value else die


def _dice_among(readings: Sequence[D6Reading], plate: Plate | None, *, alone: float) -> Iterator[D6Reading]:
    """Those worth reporting, weighed by their company. `alone` is added to the log-odds of one that has none."""
    for reading in readings:
        if not has_company(reading, readings):
            if worth_reporting(lone := reading.supported(alone), in_company=False):
                yield lone
        elif worth_reporting(reading, in_company=True):
            yield reading if plate and _on_the_plate(reading.spot, plate) else reading.supported(IN_COMPANY)


def _judged_alone(picture: Picture, reading: D6Reading, plate: Plate | None) -> Die:
    return judged(picture, reading, cocked=_is_cocked(picture, reading, plate), needed=SURELY_DIE_UNSPOTTED)


def _is_cocked(
    picture: Picture, die: D6Reading, plate: Plate | None, others: Sequence[D6Reading] = (), *, any_lens: bool = False
) -> bool:
    """Whether it seems cocked, and no further view finds it plainly flat. In one view a shadow may pass for a side."""
    seems_cocked = partial(is_cocked, picture, plate=plate, others=others, any_lens=any_lens)
    lean = _lean(picture, plate, die.spot)
    views = (look_at(load(READER), picture, die.spot, lean, [look]) for look in TURNED_LOOKS)
    return seems_cocked(die) and all(seems_cocked(die._replace(drop=view.drop), limit=PLAINLY_FLAT) for view in views)


def _spots_within(picture: Picture, box: Box, smallest: float) -> dict[TopFace, float]:
    x0, y0, x1, y1 = box
    largest = min(x1 - x0, y1 - y0)
    margin = round(smallest)  # the spotter needs some table around a die
    left, top = max(x0 - margin, 0), max(y0 - margin, 0)
    spots = spot_dice(load(SPOTTER), picture[top : y1 + margin, left : x1 + margin], smallest, largest)
    placed = {TopFace(x + left, y + top, edge): odds for (x, y, edge), odds in spots.items()}
    return {spot: odds for spot, odds in placed.items() if x0 <= spot.x < x1 and y0 <= spot.y < y1}


def _smallest_edge(picture: Picture, px_per_mm: float | None) -> float:
    """A known scale saves the costly search for the smallest dice. It may be a false one, so it saves only so much."""
    if px_per_mm is None:
        return max(SMALLEST_EDGE_PX, SMALLEST_SHARE * max(picture.shape[:2]))
    return max(SPOTTER_EDGES[0], min(EDGES_MM[0] * px_per_mm, USUAL_SMALLEST_SHARE * max(picture.shape[:2])))


def _odds_by_plate(spot: TopFace, plate: Plate) -> float:
    """What a spot's size and place add to its log-odds. A plain die outweighs both."""
    odd_size = not EDGES_MM[0] < spot.edge / plate.px_per_mm((spot.x, spot.y)) < EDGES_MM[1]
    return ODD_SIZE * odd_size + ON_THE_PLATE * _on_the_plate(spot, plate)


def _on_the_plate(spot: TopFace, plate: Plate) -> bool:
    return plate.holds(plate.to_studs((spot.x, spot.y)), margin=1)


def _lean(picture: Picture, plate: Plate | None, spot: TopFace) -> float:
    """Seen at a slant, a side can be as large as the top. The top is the face towards which the die leans."""
    if plate is None:
        height, width = picture.shape[:2]
        return math.atan2(spot.x - width / 2, height * CAMERA_BELOW - spot.y)
    x, y = plate.up_px((spot.x, spot.y), EDGES_MM[1])
    return math.atan2(x - spot.x, spot.y - y)
