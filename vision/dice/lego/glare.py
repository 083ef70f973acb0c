"""Weighs a tile against its frame and its print, since one that mirrors the lamp seems to have another colour.

Black turns grey or white, blue turns grey, and under a warm lamp red turns orange.
"""

from typing import NamedTuple

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Picture, Tile

BLACK, PRINTED_BLACK, WHITE = Tile("black"), Tile("black", printed=True), Tile("white")
BLUE, RED, ORANGE = Tile("blue"), Tile("red"), Tile("orange")
Chances = dict[Tile, float]

_LIGHT = (np.arange(256) / 255) ** 2.2  # of each grey level, from 0 to 1
TILE, FRAME = slice(8, 24), 3  # pixels of the straightened face
DARKEST_FRAME = 0.008  # cameras crush darker tones, so they tell nothing
# A plain tile's light over that of the matt frame. White plastic gives 15 to 60, and mirrored lamps seldom over 25.
GREY, BRIGHT = 11, 28
BURNT_OUT, PALE = 0.95, 0.3  # a face that reaches the first, on a tile with the second of each colour, has lost its hue
# Glare gives a black tile the hue of its white print, so a bluer one is that many times likelier to be blue.
BLUISH, BLUE_ODDS = 0.1, 12
PRINT_ODDS = 300  # Buildings has a white print and Double a black one, which tells red from orange
LEAST_INK = 0.04  # the light by which a print differs from its tile
# A tile's light over that of its white print. Beyond the first too little of blue is left, and then of any hue.
FADED, FADED_OUT = 0.5, 0.7
DOUBT = 0.4  # the share of a chance that is taken away, so that its tile is not sure


class Lights(NamedTuple):
    """Of the parts of a face, each as blue, green and red."""

    frame: Array
    rim: Array  # of the tile, where no print reaches
    darkest: Array
    darker: Array  # at the lower quartile of the tile
    brightest: Array

    @classmethod
    def of(cls, face: Picture) -> "Lights":
        light = _LIGHT[face]
        tile = light[TILE, TILE].reshape(-1, 3)
        tile, few = tile[tile[:, 1].argsort()], len(tile) // 16
        parts = tile[:few], tile[3 * few : 5 * few], tile[-few:]
        return cls(_ring(light, FRAME), _ring(light, TILE.start), *(part.mean(axis=0) for part in parts))

    @property
    def ink(self) -> float:
        """How much lighter the print is than its tile; negative for a dark one."""
        return float((self.brightest - self.rim)[1] - (self.rim - self.darkest)[1])


def weigh_glare(face: Picture, chances: Chances, *, printed: bool) -> tuple[Chances, bool]:
    """The chances, cut back where glare puts them in doubt, and whether it does so for the likeliest face."""
    chances, best = dict(chances), max(chances, key=chances.__getitem__)
    if best.value:  # dots are counted, whatever their tile's colour
        return chances, False
    lights = Lights.of(face)
    washed_out = _weigh_black(chances, lights)
    white_print = printed and lights.ink > LEAST_INK
    if white_print:
        _favour(chances, RED, ORANGE, PRINT_ODDS)
        _move(chances, ORANGE, RED, DOUBT)
    elif printed and lights.ink < -LEAST_INK:
        _favour(chances, ORANGE, RED, PRINT_ODDS)
    burnt_out = lights.brightest.max() > BURNT_OUT and lights.rim.min() > PALE
    if burnt_out or (white_print and (lights.rim > FADED_OUT * lights.brightest).all()):
        return {tile: chance * (1 - DOUBT) for tile, chance in chances.items()}, True
    return chances, washed_out


def _weigh_black(chances: Chances, lights: Lights) -> bool:
    """Moves chance from the black tiles to white and blue. True if a likely black one is washed out."""
    frame, tile = max(lights.frame[1], DARKEST_FRAME), lights.darker[1]
    washed_out = chances[BLACK] > 0.5 and tile > GREY * frame
    if tile > GREY * frame:
        _move(chances, BLACK, WHITE, 0.8 if tile > BRIGHT * frame else 0.3)
    blue, _, red = (lights.darker + DARKEST_FRAME) / (lights.brightest + DARKEST_FRAME)
    if blue - red > BLUISH:
        _favour(chances, BLUE, PRINTED_BLACK, BLUE_ODDS)
    if tile > FADED * lights.brightest[1]:
        washed_out |= chances[PRINTED_BLACK] > 0.5
        _move(chances, PRINTED_BLACK, BLUE, DOUBT)
    return bool(washed_out)


def _ring(light: Array, inset: int) -> Array:
    sides = light[inset, TILE], light[-1 - inset, TILE], light[TILE, inset], light[TILE, -1 - inset]
    ring = np.sort(np.concatenate(sides), axis=0)
    return np.asarray(ring[len(ring) // 2])


def _favour(chances: Chances, tile: Tile, rival: Tile, odds: float) -> None:
    """Multiplies the odds of a tile against its rival, and leaves every other chance as it is."""
    both, favoured = chances[tile] + chances[rival], odds * chances[tile]
    chances[tile] = both * favoured / (favoured + chances[rival] + 1e-12)
    chances[rival] = both - chances[tile]


def _move(chances: Chances, source: Tile, target: Tile, share: float) -> None:
    chances[target] += share * chances[source]
    chances[source] *= 1 - share
