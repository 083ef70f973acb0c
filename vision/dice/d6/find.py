"""Decides where and at what size to look for dice, and how far to trust each reading."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from brickref.vision.dice.d6.crops import SPOTTER_EDGES, TopFace, cut
from brickref.vision.dice.d6.reader import USUAL_ODDS, D6Reading, read_near, read_spots
from brickref.vision.dice.d6.spotter import spot_dice
from brickref.vision.facts import Box, Die, Doubt, Picture, Point, Tile
from brickref.vision.networks import MODELS, load

if TYPE_CHECKING:
    from brickref.vision.plate import Plate

SPOTTER, READER = MODELS / "d6_spotter.onnx", MODELS / "d6_reader.onnx"

EDGES_MM = (9.5, 21.0)  # dice are sold with edges of 10 to 20 mm
SMALLEST_EDGE_PX = 12.0  # below this the dots run together
SMALLEST_SHARE, SMALLEST_SHARE_BY_PLATE = 0.01, 0.015  # of the picture's width: dice are sought down to this size
CAMERA_BELOW = 1.1  # without a plate, things lean away from a point this many picture heights from the top
IS_DIE = 0.65  # the chances needed to report a die,
SURE = 0.8  # and to be sure of its value;
SURE_IN_BATTLE = 0.85  # more beside a plate, where one wrong die spoils the handful
SURE_UNSPOTTED = 0.95  # and more still of one that the spotter passed over
POSSIBLE = 0.03  # the chance needed to offer a value as a correction
ON_THE_PLATE = -1.5  # added to the spotter's log-odds: up there, heads and trees with a glint are commoner than dice
ODD_SIZE = -1.5  # and for a size in which dice are not sold
ROLLED_IN = 10.0  # times the odds of a one that came with plain dice of its size: its look-alikes seldom roll
MAY_BE_DIE = 0.3  # enough to report it beside another die,
HANDFUL = 5.0  # that is, within this many edges of one
ALIKE = 1.25  # whose size differs by less than this factor
BLOWN_OUT = 245  # grey level


def find_d6(
    picture: Picture, *, box: Box | None = None, besides: Sequence[TopFace] = (), plate: Plate | None = None
) -> list[Die]:
    """The ordinary dice in an 8-bit BGR picture, from left to right.

    `box` (x0, y0, x1, y1) limits the search. `besides` are other dice, on which none is sought. A `plate` hints at the
    dice's size and the way they lean, which makes the search cheaper and surer.
    """
    height, width = picture.shape[:2]
    x0, y0, x1, y1 = box or (0, 0, width, height)
    x0, y0, x1, y1 = max(x0, 0), max(y0, 0), min(x1, width), min(y1, height)
    if x1 <= x0 or y1 <= y0:
        return []
    spots = _spots_within(picture, (x0, y0, x1, y1), plate)
    for x, y, edge in besides:
        spots = {spot: odds for spot, odds in spots.items() if math.dist(spot[:2], (x, y)) > edge / 2}
    if plate is not None and box is None:  # with no sign that anything arrived, a faint spot up there is scenery
        spots = {spot: odds for spot, odds in spots.items() if odds > USUAL_ODDS or not _on_the_plate(spot, plate)}
    if plate is not None:
        spots = {spot: odds + _odds_by_plate(spot, plate) for spot, odds in spots.items()}
    if not spots:
        return []
    readings = read_spots(load(READER), picture, spots, partial(_lean, picture, plate))
    needed = SURE if plate is None else SURE_IN_BATTLE
    dice = [_judged(reading, needed, picture) for reading in _dice_among(readings)]
    return sorted(dice, key=lambda die: die.centre_px)


def read_d6_at(
    picture: Picture, centre_px: Point, size_px: float, plate: Plate | None = None, *, least: float = 0.0
) -> Die | None:
    """The best guess at something that was thrown, given roughly its place and size.

    None if its chance of being a die is below `least`.
    """
    spot = TopFace(*centre_px, size_px)
    reading = read_near(load(READER), picture, spot, _lean(picture, plate, spot))
    return None if 1 - reading.chances[0] < least else _judged(reading, SURE_UNSPOTTED, picture)


def reread_d6(picture: Picture, die: Die, plate: Plate | None, *, in_company: bool) -> Die:
    """A doubtful die, aimed at afresh. It stays in doubt unless that plainly gives the same value."""
    spot = TopFace(*die.centre_px, die.size_px)
    reading = read_near(load(READER), picture, spot, _lean(picture, plate, spot))
    if in_company and die.value == 1:
        reading.chances[0] /= ROLLED_IN
    again = _judged(reading._replace(chances=reading.chances / reading.chances.sum()), SURE_UNSPOTTED, picture)
    return again if again.sure and again.value == die.value else die


def _spots_within(picture: Picture, box: Box, plate: Plate | None) -> dict[TopFace, float]:
    x0, y0, x1, y1 = box
    smallest, largest = _smallest_edge(picture, box, plate), min(x1 - x0, y1 - y0)
    margin = round(smallest)  # the spotter needs some table around a die
    left, top = max(x0 - margin, 0), max(y0 - margin, 0)
    spots = spot_dice(load(SPOTTER), picture[top : y1 + margin, left : x1 + margin], smallest, largest)
    placed = {TopFace(x + left, y + top, edge): odds for (x, y, edge), odds in spots.items()}
    return {spot: odds for spot, odds in placed.items() if x0 <= spot.x < x1 and y0 <= spot.y < y1}


def _smallest_edge(picture: Picture, box: Box, plate: Plate | None) -> float:
    """A plate saves the costly search for the smallest dice. It may be a false one, so it saves only so much."""
    if plate is None:
        return max(SMALLEST_EDGE_PX, SMALLEST_SHARE * max(picture.shape[:2]))
    by_plate = EDGES_MM[0] * plate.px_per_mm(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2))
    return max(SPOTTER_EDGES[0], min(by_plate, SMALLEST_SHARE_BY_PLATE * max(picture.shape[:2])))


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


def _closeup(picture: Picture, spot: TopFace, edges: float) -> Picture:
    px_per_edge = 16
    return cut(picture, spot.x, spot.y, np.eye(2) * spot.edge / px_per_edge, round(edges * px_per_edge))


def _dice_among(readings: list[D6Reading]) -> list[D6Reading]:
    """Leaving a die out would make its handful look complete, so a faint one beside its like is kept, as not sure."""
    plain = [spot for spot, chances, _ in readings if 1 - chances[0] >= IS_DIE]

    def in_company(spot: TopFace) -> bool:
        alike = (die for die in plain if 1 / ALIKE < spot.edge / die.edge < ALIKE)
        return any(math.dist(spot[:2], die[:2]) < HANDFUL * die.edge for die in alike)

    return [each for each in readings if 1 - each.chances[0] >= (MAY_BE_DIE if in_company(each.spot) else IS_DIE)]


def _judged(reading: D6Reading, needed: float, picture: Picture) -> Die:
    spot, chances, _ = reading
    best, *others = sorted(range(1, 7), key=lambda value: -chances[value])
    doubt = _doubt(spot, chances[best] >= needed, picture)
    values = [best, *(value for value in others if chances[value] >= POSSIBLE)]
    likely = tuple(Tile("white", value=value) for value in values) if doubt else ()
    return Die("d6", (spot.x, spot.y), spot.edge, sure=doubt is None, value=best, doubt=doubt, likely=likely)


def _doubt(spot: TopFace, clear: bool, picture: Picture) -> Doubt | None:
    height, width = picture.shape[:2]
    if min(spot.x, spot.y, width - 1 - spot.x, height - 1 - spot.y) < spot.edge * 0.55:
        return "cut_off"
    if clear:
        return None
    blown = _closeup(picture, spot, 0.75).min(axis=2) > BLOWN_OUT
    return "glare" if blown.mean() > 1 / 3 else "unclear"
