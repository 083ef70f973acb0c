"""Masks of cells, with 1 for yes and 0 for no. A patch is a connected part of one."""

from functools import cache

import cv2
import numpy as np

from brickref.vision.arrays import Array

LEAST_CELLS = 3  # fewer than this together are noise


@cache
def square(side: int) -> Array:
    return np.ones((side, side), np.uint8)


def has_any(mask: Array) -> bool:
    """Several times as fast as numpy's `any`, which converts each cell first."""
    return cv2.countNonZero(mask) > 0


def without_specks(mask: Array) -> Array:
    left, top, width, height = cv2.boundingRect(mask)
    if not width:
        return mask
    kept = mask.copy()
    part = kept[top : top + height, left : left + width]
    part &= (cv2.boxFilter(part, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT) >= LEAST_CELLS).view(
        np.uint8
    )
    return kept


def grown(mask: Array, cells: int) -> Array:
    return cv2.dilate(mask, square(2 * cells + 1))


def joined(mask: Array, gap: int) -> Array:
    """With the gaps of less than so many cells filled."""
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, square(gap))


def at_least(mask: Array, wide: int) -> Array:
    """Without the parts that are narrower than so many cells."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, square(wide))


def outlines(mask: Array) -> list[Array]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def filled(outline: Array, like: Array) -> Array:
    return cv2.drawContours(np.zeros_like(like), [outline], 0, (1,), cv2.FILLED)


def touching(mask: Array, cells: Array) -> Array:
    """The patches of a mask that have any of these cells."""
    marked, seeds = mask.copy(), cv2.bitwise_and(mask, cells)
    while (seed := cv2.minMaxLoc(seeds))[1]:
        cv2.floodFill(marked, None, seed[3], (2,), flags=8)
        seeds = cv2.bitwise_and(seeds, marked)
    return marked >> 1


def at_the_edge(mask: Array) -> Array:
    """The patches that reach the picture's edge."""
    rim = np.ones_like(mask)
    rim[1:-1, 1:-1] = 0
    return touching(mask, rim)
