"""The second step: a close look at each spot, which says whether it is a die and what it shows."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.dice.d6.crops import TopFace, crop_to_picture, out_of_the_shadow, reader_crop, reader_input
from brickref.vision.dice.d6.dots import counted
from brickref.vision.facts import Picture, Point
from brickref.vision.networks import Network, softmax

Lean = Callable[[TopFace], float]  # which way things lean at a spot: radians clockwise from the picture's top

FIRST_LOOK = ((0.0, 1.0, False),)  # extra turn, zoom, mirrored
SECOND_LOOKS = ((0.0, 1.0, True), (0.3, 0.93, False), (-0.3, 1.07, False))
WIDE_LOOKS = ((0.7, 1.0, False), (-0.7, 1.0, True), (0.0, 1.2, True), (0.0, 1.0, False))
TURNED_LOOKS = (*FIRST_LOOK, (math.pi / 2, 1.0, False), (-math.pi / 2, 1.0, False))
AROUND = ((0, 0, 1), (0, 0, 0.7), (0.25, 0, 0.85), (-0.25, 0, 0.85), (0, 0.25, 0.85), (0, -0.25, 0.85))  # shift, zoom
NO_DIE = 0.95  # after the first look, a spot this likely to be no die gets no second
CLEAR = 0.985  # short of this after the second looks, it gets the wide ones
APART = 0.62  # edges; the tops of two dice are never closer, even seen at a slant
BODY = 1.05  # edges; a die's sides reach this far from the middle of its top
SLIVER = 0.55  # edges; anything smaller within that reach is a row of dots on a side
LITTLE_DOUBT = 0.1  # anything else there must have less than this chance of being no die
DOT = 0.3  # edges; few dots are wider
USUAL_ODDS = 2.5  # the spotter's log-odds above this speak for a die, and below it against
LEAST_DOUBT = 0.001  # the reader alone is never surer than this that something is a die
SPOTTER_WEIGHT = 0.6  # beside the reader's own opinion
RARITY = -1.2  # log-odds: dice are rarer on a table than among the reader's examples
DOTS_AGREE = 2.0  # log-odds, if a drawing of the reader's value matches too


class D6Reading(NamedTuple):
    """`chances[0]` is that the spot is no die, and `chances[n]` that it shows n."""

    spot: TopFace
    chances: Array
    drop: Point  # from the middle of its top to the middle of its underside, in edges

    @property
    def die_chance(self) -> float:
        return float(1 - self.chances[0])

    def supported(self, log_odds: float) -> "D6Reading":
        """With so much more evidence that it is a die at all."""
        chances = np.append(self.chances[0], self.chances[1:] * math.exp(log_odds))
        return self._replace(chances=chances / chances.sum())


def read_spots(reader: Network, picture: Picture, spots: Mapping[TopFace, float], lean: Lean) -> list[D6Reading]:
    """One reading for each likely die, from spots and their log-odds. The first look aims, and the later ones vote."""
    readings: list[D6Reading] = []
    for spot, odds in spots.items():
        if any(chances[0] < LITTLE_DOUBT and _same_top(spot, other) for other, chances, _ in readings):
            continue
        support = SPOTTER_WEIGHT * (odds - USUAL_ODDS)
        glimpse = _weighed(look_at(reader, picture, spot, lean(spot), FIRST_LOOK), support)
        if glimpse.chances[0] < NO_DIE:
            readings.append(_checked(picture, _weighed(_studied(reader, picture, glimpse.spot, lean(spot)), support)))
    return _distinct(readings)


def read_near(
    reader: Network, picture: Picture, spot: TopFace, lean: float, hints: Sequence[TopFace] = ()
) -> D6Reading:
    """The reading of whatever is most like a top face around a rough spot, or at one of the `hints`."""
    x, y, edge = spot
    aims = [*(TopFace(x + right * edge, y + down * edge, edge * zoom) for right, down, zoom in AROUND), *hints]
    best = min((look_at(reader, picture, aim, lean, FIRST_LOOK) for aim in aims), key=lambda seen: seen.chances[0])
    if best.chances[0] >= NO_DIE:
        return best._replace(spot=spot)
    return _checked(picture, _studied(reader, picture, best.spot, lean))


def look_at(
    reader: Network, picture: Picture, spot: TopFace, lean: float, looks: Sequence[tuple[float, float, bool]]
) -> D6Reading:
    """The mean of several looks at a spot."""
    spots, chances, drops = [], [], []
    for turn, zoom, mirror in looks:
        frame = crop_to_picture(spot._replace(edge=spot.edge * zoom), lean + turn, mirror)
        # One crop a call: OpenCV sets a network up anew whenever the shape of its input changes.
        answer = reader(reader_input(out_of_the_shadow(reader_crop(picture, spot, frame))[None]))[0]
        scores, shift, size, drop = answer[:7], answer[7:9], answer[9], answer[10:]
        chances.append(softmax(scores))
        spots.append((*(frame @ shift + spot[:2]), spot.edge * zoom * math.exp(size)))
        drops.append(frame @ drop / (spot.edge * zoom))
    right, down = np.mean(drops, axis=0).tolist()
    return D6Reading(TopFace(*np.mean(spots, axis=0).tolist()), np.mean(chances, axis=0), (right, down))


def _studied(reader: Network, picture: Picture, spot: TopFace, lean: float) -> D6Reading:
    """Reads a spot, and looks again from more angles while in doubt. That changes a look-alike far more than a die."""
    near = look_at(reader, picture, spot, lean, SECOND_LOOKS)
    if near.chances.max() > CLEAR or near.die_chance < 1 / 2:
        return near
    wide = look_at(reader, picture, near.spot, lean, WIDE_LOOKS)
    return near._replace(chances=(near.chances + wide.chances) / 2)


def _checked(picture: Picture, reading: D6Reading) -> D6Reading:
    """A doubtful reading is likelier to be a die if its dots lie as a die's do. Many things have one dot."""
    value = int(reading.chances[1:].argmax()) + 1
    doubtful = value > 1 and reading.chances[value] < CLEAR
    return reading.supported(DOTS_AGREE) if doubtful and counted(picture, reading.spot) == value else reading


def _weighed(reading: D6Reading, support: float) -> D6Reading:
    """The reading with `support` added to the log-odds of its being a die at all."""
    chances = np.append(max(reading.chances[0], LEAST_DOUBT), reading.chances[1:])
    return reading._replace(chances=chances).supported(support + RARITY)


def _same_top(spot: TopFace, other: TopFace) -> bool:
    near = math.dist(spot[:2], other[:2]) < APART * min(spot.edge, other.edge)
    return near and DOT * other.edge < spot.edge < other.edge / SLIVER


def _is_a_tray(spot: TopFace, readings: list[D6Reading]) -> bool:
    """Whether its dots are really dice in a tray. A dot may pass for a one, but not for a die with more."""
    dice = (die for die, chances, _ in readings if chances[2:].max() > 1 / 2 and die.edge < DOT * spot.edge)
    return any(math.dist(spot[:2], die[:2]) < spot.edge / 2 for die in dice)


def _part_of(reading: D6Reading, die: TopFace) -> bool:
    spot, chances, _ = reading
    gap = math.dist(spot[:2], die[:2])
    like_a_side = spot.edge < SLIVER * die.edge or chances[0] > LITTLE_DOUBT
    return gap < APART * max(spot.edge, die.edge) or (gap < BODY * die.edge and like_a_side)


def _distinct(readings: list[D6Reading]) -> list[D6Reading]:
    kept: list[D6Reading] = []
    for reading in sorted(readings, key=lambda reading: -reading.chances[1:].max()):
        if not _is_a_tray(reading.spot, readings) and not any(_part_of(reading, die) for die, *_ in kept):
            kept.append(reading)
    return kept
