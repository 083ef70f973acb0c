"""The plate and the figures on it, from one rest of the table to the next."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import (
    AwaitedFigures,
    Die,
    Figure,
    FiguresSeen,
    Ghost,
    Picture,
    PlateGone,
    PlateSeen,
    Point,
    Sighting,
)
from brickref.vision.figures import follow
from brickref.vision.figures.body import Body
from brickref.vision.figures.roster import STANDING, Roster
from brickref.vision.figures.search import on_and_around_plate, search
from brickref.vision.figures.view import SCALE, View, ViewMaker, to_view
from brickref.vision.plate import Plate, find_plate
from brickref.vision.plate.find import MIN_PX_PER_PIP, find_again

DIE_MM = 16
NO_DIE, NO_ONE = 0.85, 0.65  # the belief in a figure that outweighs a die; a helmet with a glint often reads as a one
SMALLEST_FIELD = 120  # studs; a smaller plate is a loose part
FARTHEST_PX_PER_PIP = 8  # a plate this far off is of no use, but the players can be told so
SAME_PITCH = 0.12  # the share by which two sightings of one grid may differ in scale
STEADY_PX = 1.5  # a plate whose corners are found within this of where they were has not moved
PORTRAIT_PIPS, PORTRAIT_PX = 6, 128


class Battlefield:
    """Follows the plate and its figures.

    Give `settle` a frame each time the table has come to rest. Every method returns what there is to tell.
    """

    def __init__(self, fov: float | None = None) -> None:
        self.too_far = False  # whether there is a plate in view, but too far off to be used
        self._fov = fov
        self._false_plate: Plate | None = None
        self._roster = Roster()
        self._restored: tuple[Figure, ...] = ()  # until there is a plate to put them on
        self._view: View | None = None  # the last one of the plate, kept while the plate is away
        self._viewer: ViewMaker | None = None  # while the plate is in sight
        self._searched: Array | None = None  # a glance at the table without its plate
        self._told: tuple[Figure, ...] = ()

    @property
    def plate(self) -> Plate | None:
        return self._viewer.plate if self._viewer else None

    @property
    def figures(self) -> tuple[Figure, ...]:
        if self._view is None:
            return self._restored
        plate = self._view.plate
        return tuple(Figure(id, body.at, plate.to_px(body.at), body.sure) for id, body in self._roster.figures.items())

    @property
    def told(self) -> tuple[Figure, ...]:
        """The figures as last reported. Unlike `figures`, this takes no work."""
        return self._told

    @property
    def ghosts(self) -> tuple[Ghost, ...]:
        """What players have said is no figure, for `restore` in a later run."""
        return self._roster.all_ghosts

    @property
    def view(self) -> View | None:
        """The plate as it was last seen at rest."""
        return self._view

    def settle(self, frame: Picture, dice: Sequence[Die] = ()) -> list[Sighting]:
        """Follows the plate and the figures to a new still frame. `dice` are those in view: they are no figures."""
        before, viewer, glance = self._view, self._viewer, follow.glance(frame)
        if follow.is_dark(glance):
            return []
        if not viewer:
            within = follow.worth_a_search(glance, self._searched)
            return self._take_up(self._find(frame, within), frame, dice) if within.any() else []
        if not before or viewer.plate.lens.size != frame.shape[1::-1]:
            return self._take_up(self._find(frame), frame, dice)
        if (view := viewer.view(frame)) is None:
            return []
        changes, slipped = view.changes(before), follow.has_slipped(view, viewer.studs)
        if slipped or follow.edge_has_changed(changes):
            found = (slipped and find_again(viewer.plate, frame)) or self._find(frame)
            if not follow.is_covered(found, view, before):
                return self._take_up(found, frame, dice)
        self._update(view, before, changes, dice)
        return self._news()

    def drop_plate(self) -> list[Sighting]:
        """Drops a plate that the dice have shown to be false. No grid of its scale is accepted again."""
        if self.plate is None:
            return []
        self._false_plate, self._viewer, self._view, self._searched = self.plate, None, None, None
        self._roster.keep_on(None)
        return [PlateGone(), *self._news()]

    def await_figures(self, awaited: AwaitedFigures | None) -> list[Sighting]:
        """Takes in what the game knows of its figures. None is for a table without a game."""
        self._roster.awaited = awaited
        if self._viewer is None:
            return []
        self._roster.find_missing()
        return self._news()

    def add(self, at: Point) -> list[Sighting]:
        """A player says that a figure stands here."""
        if self._view and self._view.plate.holds(at, margin=1):
            self._roster.add(Body.told(at, self._view))
        return self._news()

    def move(self, id: int, at: Point) -> list[Sighting]:
        """A player says where a figure really stands."""
        if self._view and id in self._roster.figures and self._view.plate.holds(at, margin=1):
            old = self._roster.present[id]
            nudged = math.dist(old.at, at) < 2  # then the camera has the right thing, and can go on watching it
            self._roster.present[id] = replace(old, at=at, sure=True, spread=0) if nudged else Body.told(at, self._view)
        return self._news()

    def remove(self, id: int) -> list[Sighting]:
        """A player says that this is no figure. It is not taken for one again, wherever it is put."""
        self._restored = tuple(figure for figure in self._restored if figure.id != id)
        if id in self._roster.figures:
            self._roster.dismiss(id)
        return self._news()

    def take_back(self, id: int) -> list[Sighting]:
        """Undoes a removal. If the thing is still on the plate, it has its old number, where it now stands."""
        self._roster.take_back(id)
        return self._news()

    def forget_ghosts(self) -> list[Sighting]:
        """Undoes every removal, those of earlier runs too."""
        self._roster.forget_ghosts()
        return self._news()

    def all_scenery(self) -> list[Sighting]:
        """A player says that nothing now on the plate is a figure."""
        self._restored = ()
        for id in self._roster.figures:
            self._roster.dismiss(id)
        return self._news()

    def restore(self, figures: Sequence[Figure], ghosts: Sequence[Ghost] = ()) -> list[Sighting]:
        """Takes back the figures and ghosts of an earlier run. They keep their numbers, if still on the plate."""
        self._restored = tuple(figures)
        self._roster.earlier_ghosts += ghosts
        if self._view is None or not figures:
            return []
        old = self._view.plate
        view = self._first_look(self._view, ())
        if self._viewer is None or view.plate is old:
            return self._news()
        self._viewer = ViewMaker(view)
        return [PlateSeen(view.plate.studs, view.plate.corners_px), *self._news()]

    def portrait(self, id: int) -> Picture | None:
        """A small square picture of a figure."""
        body = self._roster.figures.get(id)
        if self._view is None or body is None:
            return None
        x, y = to_view(body.places.mean(axis=0))
        cut = cv2.getRectSubPix(self._view.picture, (PORTRAIT_PIPS * SCALE,) * 2, (float(x), float(y)))
        return cv2.resize(cut, (PORTRAIT_PX, PORTRAIT_PX), interpolation=cv2.INTER_CUBIC)

    def _find(self, frame: Picture, within: Array | None = None) -> Plate | None:
        """The plate in a frame, unless it is too far off or the dice have shown it to be none."""
        found, false = find_plate(frame, self._fov, within=within, smallest=FARTHEST_PX_PER_PIP), self._false_plate
        if found and false and _same_grid(found, false):
            return None
        if found or within is None or within.all():
            self.too_far = bool(
                found and found.px_per_pip < MIN_PX_PER_PIP and math.prod(found.studs) >= SMALLEST_FIELD
            )
        return found if found and found.px_per_pip >= MIN_PX_PER_PIP else None

    def _take_up(self, found: Plate | None, frame: Picture, dice: Sequence[Die]) -> list[Sighting]:
        """Goes on with a newly found plate, keeping the places of the one before."""
        before, old = self._view, self.plate
        if found is None or math.prod(found.studs) < SMALLEST_FIELD:
            self._viewer, self._searched = None, follow.glance(frame)
            return [PlateGone()] if old else []
        if before is None:
            view = self._first_look(View.of(frame, found), dice)
        else:
            plate, shift = follow.align(found, frame, before, was_away=old is None)
            if (
                old
                and old.studs == plate.studs
                and np.abs(np.subtract(old.corners_px, plate.corners_px)).max() < STEADY_PX
            ):
                plate = old
            view, before = View.of(frame, plate), before.shifted(plate, shift)
            self._roster.shift(shift)
            if old is None:
                self._roster.keep_on(plate)
            self._update(view, before, view.changes(before), dice, slid=bool(old) and plate is not old)
        self._viewer = ViewMaker(view)
        moved = [] if view.plate is old else [PlateSeen(view.plate.studs, view.plate.corners_px)]
        return [*moved, *self._news(again=old is None)]

    def _first_look(self, view: View, dice: Sequence[Die]) -> View:
        ghosts = [Figure(ghost.id, ghost.at, (0, 0)) for ghost in self._roster.earlier_ghosts]
        if self._restored or ghosts:
            view = _as_it_was(view, (*self._restored, *ghosts))
        if self._restored:
            self._roster.restore({f.id: replace(Body.told(f.at, view), sure=f.sure) for f in self._restored})
            self._restored = ()
        self._roster.update(view, None, view.occupied(), _dice_places(view.plate, dice))
        self._view = view
        return view

    def _update(self, view: View, before: View, changes: Array, dice: Sequence[Die], *, slid: bool = False) -> None:
        changes = on_and_around_plate(changes)
        if changes.any():
            self._roster.update(view, before, changes, _dice_places(view.plate, dice), slid=slid)
        self._view = view

    def _news(self, again: bool = False) -> list[Sighting]:
        figures, told = self.figures, self._told
        self._told = figures
        return [FiguresSeen(figures)] if figures != told or (again and figures) else []


def _same_grid(plate: Plate, other: Plate) -> bool:
    middle = plate.to_px((plate.studs[0] / 2, plate.studs[1] / 2))
    return abs(plate.px_per_mm(middle) / other.px_per_mm(middle) - 1) < SAME_PITCH


def _as_it_was(view: View, figures: Sequence[Figure]) -> View:
    """The view, counted from the corner at which most of an earlier run's figures are found in their places."""
    found = [view.plate.to_px(body.at) for body in search(view, view, view.occupied()) if body.belief > STANDING]

    def fit(turned: View) -> tuple[int, int, int]:
        plate = turned.plate
        return (
            sum(any(math.dist(figure.at, plate.to_studs(px)) < 1 for px in found) for figure in figures),
            sum(math.dist(figure.at, plate.to_studs(figure.foot_px)) < 1 for figure in figures),
            sum(plate.holds(figure.at) for figure in figures),
        )

    return max((view.turned(quarters) for quarters in range(4)), key=fit)


def _dice_places(plate: Plate, dice: Sequence[Die]) -> dict[Point, float]:
    """Where dice lie, each with the belief that a figure needs there. A doubtful die may be a figure's hat."""
    sure = (die for die in dice if die.sure)
    return {plate.to_studs(die.centre_px, DIE_MM): NO_ONE if die.value == 1 else NO_DIE for die in sure}
