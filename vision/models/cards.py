"""Tells cards by their shape and their lack of studs. The sorter can take a flat model for one."""

import math
from dataclasses import replace

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture
from brickref.vision.figures.view import logs
from brickref.vision.models.sorter import Kind, Sorted
from brickref.vision.models.surface import Surface
from brickref.vision.models.window import Candidate, Window
from brickref.vision.motion.compare import Planes
from brickref.vision.motion.masks import at_least, filled, grown, has_any, joined, outlines, touching

# In cells:
REACH, BAND = 30, 12  # from a model to where no card under it reaches, and the width of table that is sampled there
NARROWEST = 11
MAT = 2500  # in all: larger than a few cards. A card on a mat or a plate is sought against that

SAMPLES, LEAST_ALIKE = 300, 3
SAME_COLOUR = 0.15  # a difference of logarithms
EDGE = 10  # grey levels above the table's own edges: white paper on a pale table has only its outline
# The share of a rectangle that a card fills: one that has just come, and one that is told by its colours alone.
CARD_FILL, RECTANGULAR = 0.92, 0.8
PLAIN = 0.4  # the share of a card that is blank
SHAPE = 1.1, 1.8  # a card's length over its width
SOME_STUDS = 0.03  # the least that a `Surface` must show before its studs are sought


def corrected_for_studs(seen: Sorted, frame: Picture, cell_px: float, window: Window, changed: Array) -> Sorted:
    """With whatever clearly has studs among the `changed` cells counted as a model, and not as a card."""
    thing = window.cut(changed) & (seen.kinds[Kind.TABLE] < 0.5)
    surface = Surface(frame, cell_px, window, thing)
    if not has_any(thing) or surface.studs() < SOME_STUDS:
        return seen
    kinds, moved = seen.kinds.copy(), seen.kinds[Kind.CARD] * (surface.studded() & thing)
    kinds[Kind.CARD] -= moved
    kinds[Kind.MODEL] += moved
    return replace(seen, kinds=kinds)


def is_card_shaped(cells: Array) -> bool:
    """Whether a mask spans a rectangle with a card's proportions."""
    hull = cv2.convexHull(cv2.findNonZero(cells))
    shorter, longer = sorted(cv2.minAreaRect(hull)[1])
    fills = cv2.contourArea(hull) > CARD_FILL * shorter * longer
    return fills and shorter > NARROWEST and SHAPE[0] * shorter < longer < SHAPE[1] * shorter


def had_card_under(candidate: Candidate, before: Picture) -> bool:
    """Whether something like a card lay where the model now stands."""
    cells = candidate.cells(before.shape[:2])
    near = grown(cells, REACH)
    things = _things_under(cells, before, near, grown(near, BAND) > near)
    for mat in [filled(each, cells) for each in things if cv2.contourArea(each) > MAT]:
        inside = 1 - grown(1 - mat, 3)
        things += _things_under(cells, before, inside, inside > grown(cells, BAND))
    return any(cv2.contourArea(each) <= MAT and _is_like_paper(each, before) for each in things)


def _things_under(cells: Array, picture: Picture, within: Array, table: Array) -> list[Array]:
    """The outlines of what lies at these cells and is unlike the `table`. All three are masks."""
    if not (table.any() and within.any()):
        return []
    contrast = Planes(picture).contrast
    foreign = within & (contrast > np.percentile(contrast[table], 90) + EDGE)
    foreign[within > 0] |= _are_unlike(picture[within > 0], picture[table])
    foreign = cv2.drawContours(foreign, outlines(joined(foreign, 3)), -1, (1,), cv2.FILLED)
    return outlines(touching(at_least(foreign, NARROWEST), cells))


def _are_unlike(colours: Array, table: Array) -> Array:
    """For each in a list of colours, whether the table lacks it. Near colours are compared only once."""
    _, first, index = np.unique(colours // 8 @ np.array([1, 32, 1024]), return_index=True, return_inverse=True)
    samples = table[:: math.ceil(len(table) / SAMPLES)]
    apart = np.abs(logs(colours[first])[:, None] - logs(samples)).max(axis=2)
    return np.asarray(((apart < SAME_COLOUR).sum(axis=1) < LEAST_ALIKE)[index])


def _is_like_paper(outline: Array, picture: Picture) -> bool:
    """One card is a rectangle, and several are mostly of one colour. A pile of bricks is neither."""
    colours = logs(picture[filled(outline, picture[..., 0].copy()) > 0])
    plain = (np.abs(colours - np.median(colours, axis=0)).max(axis=-1) < SAME_COLOUR).mean()
    return bool(plain > PLAIN or cv2.contourArea(outline) > RECTANGULAR * np.prod(cv2.minAreaRect(outline)[1]))
