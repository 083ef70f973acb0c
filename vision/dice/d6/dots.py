"""A second opinion that was not learnt: compares a top face with drawings of each value's dots."""

import math
from functools import cache

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.dice.d6.crops import TopFace, cut
from brickref.vision.facts import Picture

ALIKE = 0.8  # a correlation that four dice in five reach, and one in fifty of the look-alikes with several dots
EDGE_PX = 20  # the face is compared at this size,
SHIFT_PX = 2  # up to this far from its spot,
TURNS = 24  # and at so many turns in half a circle
# In edges:
INSIDE = 0.45  # this near to its middle, a face shows no table at any turn
SPREADS = (0.2, 0.235, 0.27)  # from the middle to a row of dots
RADII = (0.075, 0.11)

# Points are complex numbers, so that multiplying turns them.
_TWO, _FOUR = (-1 - 1j, 1 + 1j), (-1 - 1j, 1 + 1j, 1 - 1j, -1 + 1j)
_SIX, _NARROW_SIX = (*_FOUR, -1j, 1j), tuple(across + 0.8j * down for across in (-1, 0, 1) for down in (-1, 1))
_LAYOUTS = {(0,): 1, _TWO: 2, (*_TWO, 0): 3, _FOUR: 4, (*_FOUR, 0): 5, _SIX: 6, _NARROW_SIX: 6}
_ACROSS = (np.arange(EDGE_PX) + 0.5) / EDGE_PX - 0.5
_PIXELS = _ACROSS + 1j * _ACROSS[:, None]
_FACE = np.abs(_PIXELS) < INSIDE


def counted(picture: Picture, spot: TopFace) -> int | None:
    """The value whose dots, dark or light, the face matches best. None unless it matches them closely."""
    crop = cut(picture, spot.x, spot.y, np.eye(2) * spot.edge / EDGE_PX, EDGE_PX + 2 * SHIFT_PX).astype(np.float32)
    faces = np.lib.stride_tricks.sliding_window_view(crop, _FACE.shape, axis=(0, 1))[..., _FACE]
    faces = faces.reshape(-1, *faces.shape[2:])  # by shift, colour and pixel
    faces -= faces.mean(axis=2, keepdims=True)
    matches = np.square(np.tensordot(faces, _drawings(), (2, 3))).sum(axis=1)
    explained = (matches.max(axis=(2, 3)) / (np.square(faces).sum(axis=(1, 2))[:, None] + 1)).max(axis=0)
    return list(_LAYOUTS.values())[explained.argmax()] if explained.max() > ALIKE**2 else None


@cache
def _drawings() -> Array:
    """By layout, radius, spread with turn, and pixel. Each has a mean of 0 and a length of 1."""
    steps = np.outer(SPREADS, np.exp(1j * math.pi * np.arange(TURNS) / TURNS)).reshape(-1, 1)
    to_a_dot = np.array([np.min([np.abs(_PIXELS[_FACE] - dot * steps) for dot in dots], axis=0) for dots in _LAYOUTS])
    drawings = np.stack([np.clip((radius - to_a_dot) * EDGE_PX / 2 + 0.5, 0, 1) for radius in RADII], axis=1)
    drawings -= drawings.mean(axis=3, keepdims=True)
    return np.asarray(drawings / np.linalg.norm(drawings, axis=3, keepdims=True), np.float32)
