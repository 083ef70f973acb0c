"""The tuned numbers by which movement, hands and rest are told."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    """In seconds, so that any frame rate from 5 to 30 gives the same answers."""

    at_rest: float = 0.2  # a die may lie flat for an instant and roll on, or be snatched back after twice this
    beside_a_hand: float = 0.5  # the same for what a hand covers or touches, since a hand often pauses
    long_at_rest: float = 1.0  # nothing waits longer; and while hands are about, this much joins the backdrop
    still_hand: float = 2.0  # a hand that keeps still for this long is taken for part of the table
    refresh: float = 0.3  # between two updates of the backdrop
    history: float = 3.0  # how long movements are remembered
    blurred: float = 0.25  # a thing in flight may be too blurred to show as movement for this long
    in_flight: float = 0.45  # after this long without any movement, nothing can be in flight
    falling: float = 0.15  # a thing that is dropped is seen to fall for at least this long
    jitter: float = 0.02  # in a camera's timing


@dataclass(frozen=True)
class Extent:
    """In cells of a small frame."""

    margin: int = 2  # around a movement, what is not at rest either
    hand_fringe: int = 5  # around a hand, what may be more of it
    smallest_thing: int = 5  # the least width of a thing that touches a hand
    camera_shift: float = 1.0  # a smaller shift of the whole picture leaves the table at rest


@dataclass(frozen=True)
class Change:
    """How much must differ."""

    new_edge: int = 16  # grey levels: the edges that a thing brings with it
    bold_edge: int = 45  # grey levels: more than there is on a bare hand
    same_look: float = 0.8  # the correlation between two patches of the same thing
    kept_contrast: float = 0.9  # a place that was left keeps less than this share of its contrast
    most_hidden: float = 0.6  # the share of a place that a hand on it hides; of the picture, hands never hide more
    nearly_hidden: float = 0.8  # the share that a hand and a thing which is falling from it seem to hide


TIMING, EXTENT, CHANGE = Timing(), Extent(), Change()
