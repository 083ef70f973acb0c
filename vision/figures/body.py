"""One figure as seen at one moment: where it stands and what it looks like."""

from dataclasses import dataclass, replace

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import Point
from brickref.vision.figures.feet import FIGURE, FLOOR, Feet, Window
from brickref.vision.figures.view import View

HEAD, SMALL_HEAD = 4.5, 1.6  # pips above the feet
LIFTED = 0.6  # pips: half a brick
SURE_BELIEF, SURE_SPREAD = 0.5, 0.45
ASTRIDE = 0.14  # the chance of scenery on both sides; most of a horse is taken for its rider
IN_STEP = 0.35  # bare studs nearly always give 0.6 or more, and those on a wall 0.25 or less
TILE = 0.2  # the roughness of a floor without studs, at most
LOOSE_SHARE = 0.12  # of figures are set down without being pressed onto studs


@dataclass(frozen=True, eq=False)
class Body:
    at: Point
    sure: bool
    belief: float
    spread: float
    places: Array  # those that it hides from the camera, nearest to its head first
    colours: Array  # at those places
    backdrop: Array  # the colours there before it came
    lying: bool = False

    @classmethod
    def seen(cls, feet: Feet, window: Window, view: View, before: View) -> "Body":
        places = _column(
            view, feet.at, 0 if feet.lying else SMALL_HEAD if feet.small else HEAD, 0.6 if feet.small else 1
        )
        shares = window.share(FIGURE, places)
        places = places[shares >= min(0.5, float(np.median(shares)))]
        lifted = feet.lift > LIFTED
        x, y = feet.at - view.lean(feet.at) * feet.lift if lifted else feet.at if feet.lying else _onto_studs(feet)
        sure = feet.belief > SURE_BELIEF and feet.spread < SURE_SPREAD and not lifted and not feet.lying
        sure = sure and not _astride(feet, window) and not _on_scenery(feet, window, before)
        sure = sure and not _on_higher_studs(feet, before)
        colours, backdrop = view.colours(places), before.colours(places)
        return cls((float(x), float(y)), sure, feet.belief, feet.spread, places, colours, backdrop, feet.lying)

    @classmethod
    def told(cls, at: Point, view: View) -> "Body":
        """A figure that a player has pointed out."""
        places = _column(view, np.array(at), HEAD, 0.7)
        colours = view.colours(places)
        return cls(at, True, 1, 0, places, colours, colours)

    def shifted(self, shift: Point) -> "Body":
        return replace(self, at=(self.at[0] + shift[0], self.at[1] + shift[1]), places=self.places + shift)

    def within(self, view: View) -> "Body":
        """The part of it that is in the picture."""
        shown = view.plate.in_view(self.places)
        return replace(self, places=self.places[shown], colours=self.colours[shown], backdrop=self.backdrop[shown])

    def presence(self, view: View) -> float:
        """Near 1 if a view shows it just as it was, even in a shadow or another light. Near 0 if it has gone."""
        return likeness(self.colours, view.colours(self.places))

    def novelty(self) -> float:
        """Near 0 if it was there before too."""
        return 1 - likeness(self.colours, self.backdrop)

    def unlikeness(self, other: "Body") -> float:
        """How different two figures' colours are, whichever way they face: about 0.1 for one and the same."""
        mine, theirs = _palette(self.colours), _palette(other.colours)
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


def _scenery(window: Window, at: Array, radius: float) -> Array:
    """The chance of scenery at each of 24 bearings from a place."""
    bearings = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    ring = at + radius * np.column_stack([np.cos(bearings), np.sin(bearings)])
    return np.asarray(1 - window.share(FLOOR, ring) - window.share(FIGURE, ring))


def _astride(feet: Feet, window: Window) -> bool:
    """Whether something sticks out on opposite sides of the feet, as does a horse that came with its rider."""
    around = np.max([_scenery(window, feet.at, radius) for radius in (1.5, 2, 2.5)], axis=0)
    opposite = np.max([np.roll(around, len(around) // 2 + skew) for skew in (-1, 0, 1)], axis=0)
    return bool(np.minimum(around, opposite).max() > ASTRIDE)


def _on_scenery(feet: Feet, window: Window, before: View) -> bool:
    """Whether scenery shows beside the feet, and was where they are. One camera cannot tell on it from behind it."""
    if _scenery(window, feet.at, 1.3).mean() < 0.06:
        return False
    earlier = Window(before, before, feet.at)
    return bool(_scenery(earlier, feet.at, 0.4).mean() > 0.5 or _scenery(earlier, feet.at, 1.3).mean() > 0.45)


def _on_higher_studs(feet: Feet, before: View) -> bool:
    """To the network, a wall of the plate's own colour is floor. Its studs are nearer the camera, so out of step."""
    under = feet.at + np.array([(0, 0), (0.7, 0), (0, 0.7), (-0.7, 0), (0, -0.7)])
    if before.in_step(feet.at) > IN_STEP or before.roughness(under) < TILE:
        return False
    return bool(Window(before, before, feet.at).share(FIGURE, under).max() < 0.3)  # a figure hides the studs too


def _onto_studs(feet: Feet) -> Array:
    """The likeliest place, given that a minifigure mostly stands on two studs and a microfigure on one."""
    across = float(np.clip((1 + feet.shoulders_across) / 2, 0.03, 0.97))
    stances = [((0.5, 0.5), 1.0)] if feet.small else [((0.0, 0.5), across), ((0.5, 0.0), 1 - across)]
    variance = (0.8 * feet.spread) ** 2 + 0.05**2
    places, chances = [feet.at], [LOOSE_SHARE]
    for offset, prior in stances:
        for corner in np.ndindex(2, 2):
            places.append(np.floor(feet.at - offset) + corner + offset)
            miss = ((places[-1] - feet.at) ** 2).sum()
            chances.append((1 - LOOSE_SHARE) * prior * np.exp(-miss / (2 * variance)) / (2 * np.pi * variance))
    shares = np.array(chances) / sum(chances)
    return np.asarray(places[shares.argmax()] if shares.max() > 0.7 else shares @ np.array(places))
