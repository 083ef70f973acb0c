"""The second step: a close look at each spot, which says whether it is a die and what it shows."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from brickref.vision.dots.crops import Floats, Spot, crop_to_picture, reader_crop, reader_input
from brickref.vision.dots.networks import Network
from brickref.vision.facts import Picture

Lean = Callable[[Spot], float]  # which way things lean at a spot: radians clockwise from the picture's top

FIRST_LOOK = ((0.0, 1.0, False),)  # extra turn, zoom, mirrored
SECOND_LOOKS = ((0.0, 1.0, True), (0.3, 0.93, False), (-0.3, 1.07, False))
NO_DIE = 0.95  # after the first look, a spot this likely to be no die gets no second
APART = 0.62  # edges; the tops of two dice are never closer, even seen at a slant


class Reading(NamedTuple):
    """`chances[0]` is that the spot is no die, and `chances[n]` that it shows n."""

    spot: Spot
    chances: Floats


def read_spots(reader: Network, picture: Picture, spots: Sequence[Spot], lean: Lean) -> list[Reading]:
    """One reading for each likely die. The first look corrects the aim, and the later ones vote."""
    glimpses = (look_at(reader, picture, spot, lean(spot), FIRST_LOOK) for spot in spots)
    likely = _distinct([glimpse for glimpse in glimpses if glimpse.chances[0] < NO_DIE])
    return _distinct([look_at(reader, picture, spot, lean(spot), SECOND_LOOKS) for spot, _ in likely])


def look_at(
    reader: Network, picture: Picture, spot: Spot, lean: float, looks: Sequence[tuple[float, float, bool]]
) -> Reading:
    """The mean of several looks at a spot."""
    spots, chances = [], []
    for turn, zoom, mirror in looks:
        frame = crop_to_picture(spot._replace(edge=spot.edge * zoom), lean + turn, mirror)
        # One crop a call: OpenCV sets a network up anew whenever the shape of its input changes.
        answer = reader(reader_input(reader_crop(picture, spot, frame)[None]))[0]
        scores, shift, size = answer[:7], answer[7:9], answer[9]
        odds = np.exp(scores - scores.max())
        chances.append(odds / odds.sum())
        spots.append((*(frame @ shift + spot[:2]), spot.edge * zoom * math.exp(size)))
    return Reading(Spot(*np.mean(spots, axis=0).tolist()), np.mean(chances, axis=0))


def _distinct(readings: list[Reading]) -> list[Reading]:
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: -reading.chances[1:].max()):
        spot = reading.spot
        if all(math.dist(spot[:2], other[:2]) > APART * max(spot.edge, other.edge) for other, _ in kept):
            kept.append(reading)
    return kept
