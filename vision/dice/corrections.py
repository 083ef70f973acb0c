"""Remembers how the dice that players corrected looked, so as not to make the same mistake again."""

import math
from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.dice.d6.crops import cut
from brickref.vision.dice.lego.faces import face_of
from brickref.vision.facts import Correction, Die, Picture, Tile

RINGS, SPOKES = 8, 48  # a look is the top face in polar form, in which a turn is a shift
REACH = 0.5  # die sizes
SAME, SIMILAR = 0.12, 0.2  # differences between looks
EXPOSURES = (0.6, 1.7)
REMEMBERED = 60  # dice that can still be corrected
_SIDE = 4 * RINGS
_WEIGHTS = np.sqrt(np.arange(RINGS) + 1.0)[:, None]  # an outer ring is more of the face
_DARK = 0.15  # keeps the noise of a black face from counting as a pattern


def face(die: Die) -> Tile:
    return face_of(Tile(die.colour or "", die.printed, die.value))


def look_of(frame: Picture, die: Die) -> bytes:
    top = cut(frame, *die.centre_px, np.eye(2) * 2 * REACH * die.size_px / _SIDE, _SIDE)
    middle = (_SIDE - 1) / 2
    blurred = cv2.GaussianBlur(top, (0, 0), 1.5)
    return cv2.warpPolar(blurred, (RINGS, SPOKES), (middle, middle), middle, cv2.INTER_LINEAR).tobytes()


def difference(look: bytes, other: bytes) -> float:
    """As a share of their brightness, at the turn and the exposure that make them most alike.

    Stored bytes that are no look are like nothing.
    """
    if len(other) != len(look):
        return math.inf
    seen, known = _as_array(look).ravel(), _as_array(other)
    turned = np.array([np.roll(known, spokes, axis=0).ravel() for spokes in range(SPOKES)])
    gains = np.clip(turned @ seen / ((known**2).sum() + 1e-9), *EXPOSURES)
    errors = np.sqrt(((turned * gains[:, None] - seen) ** 2).mean(axis=1))
    return float(errors.min() / np.hypot(np.sqrt((seen**2).mean()), _DARK))


def _as_array(look: bytes) -> Array:
    return np.asarray(np.frombuffer(look, np.uint8).reshape(SPOKES, RINGS, 3) * _WEIGHTS / _WEIGHTS.mean() / 255)


class Corrections:
    def __init__(self) -> None:
        self.made: tuple[Correction, ...] = ()
        self._reported: deque[tuple[Die, Correction]] = deque(maxlen=REMEMBERED)

    def note(self, die: Die, read: Die, look: bytes) -> None:
        """`die` is being reported, for what the networks `read`."""
        self._reported.append((die, Correction(read.kind, face(read), None, look)))

    def make(self, die: Die, really: Tile | None) -> Correction | None:
        """Nothing is learnt from a face that could not be seen, since the next one like it may be any other."""
        for reported, blank in reversed(self._reported):
            if math.dist(reported.centre_px, die.centre_px) < 1:
                if really and reported.doubt in ("cocked", "cut_off", "glare"):
                    return None
                correction = replace(blank, really=really)
                self.made = (*self.made, correction)
                return correction
        return None

    def applied(self, die: Die, look: bytes) -> Die | None:
        """The die as the players would read it, or None if they would say that it is none. Their last word counts."""
        alike = [one for one in reversed(self.made) if (one.kind, one.read) == (die.kind, face(die))]
        gaps = [(difference(look, one.look), one.really) for one in alike]
        same = [really for gap, really in gaps if gap < SAME]
        similar = [really for gap, really in gaps if gap < SIMILAR]
        if same and same[0] is None:
            return None
        if not similar or die.doubt in ("cocked", "cut_off", "glare"):
            return die
        if same and (tile := same[0]):
            die = replace(die, sure=True, doubt=None, likely=(), value=tile.value)
            return replace(die, colour=tile.colour, printed=tile.printed) if die.kind == "lego" else die
        read = die.likely or (Tile(die.colour or "white", die.printed, die.value),)
        likely = tuple({face_of(tile): tile for tile in (*similar, *read) if tile}.values())
        agreed = all(tile and face_of(tile) == face(die) for tile in similar)
        return die if agreed else replace(die, sure=False, doubt="unclear", likely=likely)
