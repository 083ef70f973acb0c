"""The tuned numbers by which dice are followed and gathered into throws. The readers have their own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Distance:
    """In die sizes, from the middle of a die's top."""

    body: float = 0.3  # this is surely the die itself
    same_die: float = 0.6  # a reading that is nearer than this is of the same die
    another_die: float = 0.8  # a guess that is further than this may be of another
    footprint: float = 1.3  # the die with its sides and the nearest of its shadow
    grip: float = 1.4  # fingers this near may be holding it
    nudge: float = 2.0  # a push moves it no further
    scatter: float = 3.5  # where other dice of its handful may lie
    struck: float = 4.0  # another die sends it no further


@dataclass(frozen=True)
class Travel:
    """In seconds, from when a die leaves one place until it rests in the next."""

    flick: float = 0.25  # a die that a finger has hit takes less,
    slide: float = 0.45  # and so does one that another die has hit
    roll: float = 1.1  # one that takes longer was picked up, even if no hand was seen
    carried: float = 5.0  # after this long it is forgotten


@dataclass(frozen=True)
class Wait:
    """In seconds: how long the answer waits, counted from the last die's landing."""

    unclear: float = 0.4  # for further frames to vote on a doubtful die
    hidden: float = 0.8  # for a die that a hand may hide, or that the game awaits
    question: float = 1.0  # for a real throw, before a die that was only moved is asked about
    spinning: float = 3.0  # for a die that still moves, or while a hand or cup is drawn away
    together: float = 0.7  # backwards: what came this long before the first thrown die may belong to its throw


@dataclass(frozen=True)
class Resemblance:
    """What something must be, compared with a die that is known, to be taken for another."""

    one_handful: float = 1.8  # the dice of a handful differ in size by less than this factor
    narrowest: float = 0.5  # how wide a die shows by itself, at the least,
    narrowest_between: float = 0.35  # and between others;
    widest: float = 2.3  # and at the most, with its shadow
    contrast: float = 0.5  # a place with less than this share of a die's contrast holds none
    detail: float = 0.2  # less than this share of a die's detail is a crease, or the edge of a shadow
    chance: float = 0.1  # the least chance of an ordinary die's likeliest value, where it may be a shadow or a finger
    in_one_patch: int = 4  # so many ordinary dice may tumble close together, and are no hand
    hand: float = 3.0  # in areas of a die: this much is a hand, or more of one
    withdrawn: float = 0.85  # a hand that hides less than this share of what it did is leaving, not trembling


@dataclass(frozen=True)
class Usual:
    """What a die is taken to be like, until one of its kind has been read."""

    d6_mm: float = 16.0
    view_mm: float = 320.0  # of table along the picture's shorter side, if there is no plate to measure by
    detail: float = 30.0  # as `SmallFrame.detail` gives it


DISTANCE, TRAVEL, WAIT, RESEMBLANCE, USUAL = Distance(), Travel(), Wait(), Resemblance(), Usual()
