"""One figure as seen at one moment: where it stands and what it looks like."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Point
from brickref.vision.figures.feet import FIGURE, Feet, Window
from brickref.vision.figures.view import CHANGE, View

HEAD, SMALL_HEAD = 4.5, 1.6  # pips above the feet
SURE_BELIEF, SURE_SPREAD = 0.5, 0.45
ON_THE_PLATE = 0.1  # the likely error of the lift of feet that plainly stand on the plate, at most
IN_STEP = 0.35  # bare studs nearly always give 0.6 or more, and those on a wall 0.25 or less
TILE = 0.2  # the roughness of a floor without studs, at most
WALL = 0.9  # the chance of scenery; a deep shadow or a tree's edge gives less
MOUNT = 0.2  # the rise in that chance around the feet when a horse comes with its rider
BEARINGS = np.array([(math.cos(turn), math.sin(turn)) for turn in np.arange(16) * math.tau / 16])
LOOK_LEVELS = 32  # to a unit of logarithm, when colours are stored as bytes
LOOSE_SHARE = 0.12  # of figures are set down without being pressed onto studs


@dataclass(frozen=True, eq=False)
class Body:
    at: Point
    feet: Point  # where they appear, which is elsewhere if it rides or stands on something
    sure: bool
    belief: float
    spread: float
    places: Array  # those that it hides from the camera, nearest to its head first
    colours: Array  # at those places
    backdrop: Array  # the colours there before it came
    lying: bool = False
    lift: float = 0
    small: bool = False

    @classmethod
    def seen(cls, feet: Feet, window: Window, view: View, before: View) -> "Body":
        places = _column(
            view, feet.at, 0 if feet.lying else SMALL_HEAD if feet.small else HEAD, 0.6 if feet.small else 1
        )
        shares = window.share(FIGURE, places)
        places = places[shares >= min(0.5, float(np.median(shares)))]
        lift, at_scenery = _footing(feet, window, view, before)
        feet = replace(feet, lift=lift)
        spread = feet.spread + math.hypot(*view.lean(feet.at)) * feet.lift_spread
        x, y = feet.at if feet.lying else _onto_studs(feet, view, spread if lift > 0.5 else feet.spread)
        sure = feet.belief > SURE_BELIEF and spread < SURE_SPREAD and not feet.lying and not at_scenery
        # With no earlier view, the height of what it stands on is a guess.
        sure = sure and not (before is view and lift > 0.5) and not _on_higher_studs(feet, before)
        colours, backdrop = view.colours(places), before.colours(places)
        return cls(
            (float(x), float(y)),
            (float(feet.at[0]), float(feet.at[1])),
            sure,
            feet.belief,
            spread,
            places,
            colours,
            backdrop,
            feet.lying,
            lift,
            feet.small,
        )

    @classmethod
    def told(cls, at: Point, view: View) -> "Body":
        """A figure that a player has pointed out."""
        places = _column(view, np.array(at), HEAD, 0.7)
        colours = view.colours(places)
        return cls(at, at, True, 1, 0, places, colours, colours)

    def shifted(self, shift: Point) -> "Body":
        at, feet = ((x + shift[0], y + shift[1]) for x, y in (self.at, self.feet))
        return replace(self, at=at, feet=feet, places=self.places + shift)

    def placed_as(self, other: "Body") -> "Body":
        """With the place of a better sighting."""
        return replace(self, at=other.at, sure=other.sure, spread=other.spread)

    def gap(self, other: "Body") -> float:
        """How far apart two sightings are, even if only one of them saw that the figure stands on something."""
        return min(math.dist(self.at, other.at), math.dist(self.feet, other.feet))

    def within(self, view: View) -> "Body":
        """The part of it that is in the picture."""
        shown = view.plate.in_view(self.places)
        return replace(self, places=self.places[shown], colours=self.colours[shown], backdrop=self.backdrop[shown])

    def presence(self, view: View) -> float:
        """How well a view still shows it: near 1 if just as it was, in any light, and near 0 if it has gone."""
        return likeness(self.colours, view.colours(self.places))

    def novelty(self) -> float:
        """How new it is: near 0 if it was there before too."""
        return 1 - likeness(self.colours, self.backdrop)

    def unlikeness(self, other: "Body") -> float:
        """How different two figures' colours are, whichever way they face: about 0.1 for one and the same."""
        return _unlikeness(self.colours, other.colours)

    @cached_property
    def look(self) -> bytes:
        """Its colours, in a form that can be stored."""
        return (self.colours * LOOK_LEVELS).round().clip(-127, 127).astype(np.int8).tobytes()

    def unlikeness_to_look(self, look: bytes) -> float:
        """`unlikeness` to the body that had this `look`. Bytes that are no look are like nothing."""
        if not look or len(look) % 3:
            return math.inf
        return _unlikeness(self.colours, np.frombuffer(look, np.int8).reshape(-1, 3) / LOOK_LEVELS)


def _unlikeness(colours: Array, others: Array) -> float:
    mine, theirs = _palette(colours), _palette(others)
    gaps = np.linalg.norm(mine[:, None] - theirs, axis=2)
    heads = np.linalg.norm(np.median(mine[:12], axis=0) - np.median(theirs[:12], axis=0))
    return float((gaps.min(axis=0).mean() + gaps.min(axis=1).mean() + heads) / 3)


def likeness(a: Array, b: Array) -> float:
    """The correlation of two lists of colours. A flat patch is like another if it has the same colour."""
    drift = np.linalg.norm(a.mean(axis=0) - b.mean(axis=0))
    a, b = a - a.mean(axis=0), b - b.mean(axis=0)
    floor = a.size * 0.04**2
    return float(((a * b).sum() + floor * (drift < 0.15)) / (np.linalg.norm(a) * np.linalg.norm(b) + floor))


def _palette(colours: Array) -> Array:
    """Some of the colours, with lightness counting for little: it depends on the side that is lit."""
    few = colours[::2]
    return np.asarray(few - 0.65 * few.mean(axis=1, keepdims=True))


def _column(view: View, feet: Array, height: float, radius: float) -> Array:
    """The places hidden by an upright cylinder, nearest to its top first."""
    rise = view.lean(feet) * height
    reach = np.arange(-6, 6, 0.17)
    offsets = np.dstack(np.meshgrid(reach, reach)).reshape(-1, 2)
    along = np.clip(offsets @ rise / (rise @ rise + 1e-9), 0, 1)
    offsets = offsets[np.linalg.norm(offsets - along[:, None] * rise, axis=1) < radius]
    return np.asarray(feet + offsets[np.linalg.norm(offsets - rise, axis=1).argsort()])


def _footing(feet: Feet, window: Window, view: View, before: View) -> tuple[float, bool]:
    """The lift, checked against what was there before, and whether the feet are on scenery or hidden behind it."""
    if before is view or feet.lying or feet.lift_spread < ON_THE_PLATE:
        return feet.lift, False
    earlier, under = Window(before, before, feet.at), feet.at + 0.3 * BEARINGS
    scenery, height = earlier.scenery(under).mean(), float(earlier.heights(under).mean())
    hides = np.abs(view.colours(under) - before.colours(under)).max(axis=1).mean() > CHANGE
    if scenery > WALL and hides:  # a wall is easier to size up with nobody on it
        return max(feet.lift, height), True
    around = feet.at + 2 * BEARINGS
    brought = np.sort(window.scenery(around) - earlier.scenery(around))[-4:].mean()
    held_up = height > feet.lift / 2 or brought > MOUNT
    return feet.lift if held_up else 0, bool(scenery > 0.5)


def _on_higher_studs(feet: Feet, before: View) -> bool:
    """Whether it stands on a wall of the plate's own colour, which the network takes for floor.

    Such a wall's studs are nearer the camera, so they are out of step with the plate's.
    """
    under = feet.at + np.array([(0, 0), (0.7, 0), (0, 0.7), (-0.7, 0), (0, -0.7)])
    if before.in_step(feet.at) > IN_STEP or before.roughness(under) < TILE:
        return False
    return bool(Window(before, before, feet.at).share(FIGURE, under).max() < 0.3)  # a figure hides the studs too


def _onto_studs(feet: Feet, view: View, spread: float) -> Array:
    """The likeliest place, given that a minifigure mostly stands on two studs and a microfigure on one."""
    across = float(np.clip((1 + feet.shoulders_across) / 2, 0.03, 0.97))
    stances = [((0.5, 0.5), 1.0)] if feet.small else [((0.0, 0.5), across), ((0.5, 0.0), 1 - across)]
    below, lean = feet.below(view), view.lean(feet.at)
    # The network is about twice as far out along the lean, where the body hides the feet, as across it.
    along = lean / max(math.hypot(*lean), 1e-6)
    covariance = ((spread / 2) ** 2 + 0.05**2) * np.eye(2) + 0.75 * spread**2 * np.outer(along, along)
    inverse, area = np.linalg.inv(covariance), math.tau * math.sqrt(np.linalg.det(covariance))
    places, chances = [below], [LOOSE_SHARE]
    for offset, prior in stances:
        for corner in np.ndindex(2, 2):
            places.append(np.floor(below - offset) + corner + offset)
            miss = places[-1] - below
            chances.append((1 - LOOSE_SHARE) * prior * np.exp(-miss @ inverse @ miss / 2) / area)
    shares = np.array(chances) / sum(chances)
    return np.asarray(places[shares.argmax()] if shares.max() > 0.7 else shares @ np.array(places))
