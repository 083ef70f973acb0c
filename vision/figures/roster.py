"""Who is who: carries each figure's number from one rest of the table to the next."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.facts import AwaitedFigures, Ghost, Point
from brickref.vision.figures.body import Body, likeness
from brickref.vision.figures.feet import FLOOR, Window
from brickref.vision.figures.pairs import paired
from brickref.vision.figures.search import PLAIN_BELIEF, search
from brickref.vision.figures.view import View
from brickref.vision.plate import Plate

UNCHANGED = 0.75  # the presence of a figure that nobody has touched
IN_VIEW = 0.25  # the share of a figure by which it can be judged, at the rim of the picture
SAME_SPOT, FALL = 0.8, 3.8  # pips; a figure that falls over lands this near
# The belief that a figure needs: if one is missing, if it has just appeared, and if it was there from the start.
EXPECTED, ARRIVED, STANDING = 0.15, 0.5, 0.6
RODE_IN = 0.35  # if it has appeared on something, which loose bricks seldom seem to do
LAID_DOWN = 0.8  # if it is first seen lying down, since a few loose bricks look much the same
SMALL_ARRIVED, SMALL_STANDING = 0.7, 0.8  # and if it is a microfigure, since a round brick does
WANTED, SMALL_WANTED = 0.25, 0.45  # and if it has appeared and the game misses one. It is then not sure
# The most that two sightings of one figure may differ: if it has just left its place, and if it is hidden or was away.
ALIKE, VERY_ALIKE = 0.75, 0.25
SAME_GHOST = 0.45  # less than for a figure: hiding a newcomer is worse than showing a ghost again
FALLEN = 0.6  # the most that counts for one that fell or got up on the spot: it shows quite other colours
MOVE_COST = 0.15  # of unlikeness: a figure also looks different when a neighbour comes or goes
DISTANCE_COST = 0.002  # of unlikeness for each pip, to choose between twins
REMEMBERED = 8  # figures that have left, and that get their numbers back if they return
MOST_GHOSTS = 20  # that are handed on to a later run
PLAIN = 0.25  # the most that a colour's channels may differ, as logarithms, from those of the floor
SMOOTH = 0.45  # the roughness of a roof or a hand, at most
TILED = 0.04  # the spread of colours on a floor without studs
DIE_RADIUS = 1.5  # pips


class Roster:
    """The figures and their numbers.

    What players have said is no figure is followed like one but not reported, so it can be moved or taken away.
    """

    def __init__(self) -> None:
        self.present: dict[int, Body] = {}
        self.away: dict[int, Body] = {}
        self.ghosts: dict[int, int] = {}  # for each number that is not reported, the one that the players removed
        self.earlier_ghosts: list[Ghost] = []  # of earlier runs, until they are seen again
        self.awaited: AwaitedFigures | None = None
        self.last_id = 0
        self._doubtful: list[Body] = []  # what has arrived and may be a figure, likeliest first

    @property
    def figures(self) -> dict[int, Body]:
        return {id: body for id, body in sorted(self.present.items()) if id not in self.ghosts}

    @property
    def all_ghosts(self) -> tuple[Ghost, ...]:
        known = self.present | self.away
        now = (Ghost(id, known[id].at, known[id].look) for id in self.ghosts)
        return (*self.earlier_ghosts, *now)[-MOST_GHOSTS:]

    @property
    def _missing(self) -> int:
        """How many figures the game knows of that are not seen."""
        return max(self.awaited.total - len(self.figures), 0) if self.awaited and self.awaited.total else 0

    def add(self, body: Body) -> None:
        self.last_id += 1
        self.present[self.last_id] = body

    def find_missing(self) -> None:
        """Takes doubtful arrivals for the figures that the game misses."""
        while self._missing and self._doubtful:
            body = self._doubtful.pop(0)
            if all(body.gap(other) > SAME_SPOT for other in self.present.values()):
                self._admit(replace(body, sure=False))

    def dismiss(self, id: int) -> None:
        self.ghosts[id] = id

    def take_back(self, id: int) -> None:
        """Undoes `dismiss`, also for the things that were passed over for looking like it."""
        lesson = self.ghosts.get(id)
        self.ghosts = {ghost: removed for ghost, removed in self.ghosts.items() if removed != lesson}
        self.earlier_ghosts = [ghost for ghost in self.earlier_ghosts if ghost.id != id]

    def forget_ghosts(self) -> None:
        self.ghosts, self.earlier_ghosts = {}, []

    def restore(self, bodies: dict[int, Body]) -> None:
        for id in bodies:
            if id in self.ghosts:
                self.take_back(id)
            self.away.pop(id, None)
        self.present = {id: body for id, body in self.present.items() if id in self.ghosts} | bodies
        self.last_id = max(self.last_id, *bodies)

    def keep_on(self, plate: Plate | None) -> None:
        """Drops the figures that stood where there is no plate now."""
        for id in [id for id, body in self.present.items() if not (plate and plate.holds(body.at))]:
            self.away[id] = self.present.pop(id)

    def shift(self, shift: Point) -> None:
        self.present = {id: body.shifted(shift) for id, body in self.present.items()}
        self._doubtful = [body.shifted(shift) for body in self._doubtful]

    def update(
        self, view: View, before: View | None, changes: Array, dice: Mapping[Point, float], *, slid: bool = False
    ) -> None:
        """Takes in a new view. With none before it, nothing is taken for granted.

        `dice` has the belief that a figure needs at each place where a die was read.
        """
        shown = {id: body.within(view) for id, body in self.present.items()}
        loose = {
            id: body
            for id, body in self.present.items()
            if len(shown[id].places) > IN_VIEW * len(body.places)
            and (not before or shown[id].presence(view) < UNCHANGED)
        }
        taken = [at for id, body in self.present.items() if id not in loose for at in (body.at, body.feet)]
        found = [
            body
            for body in search(view, before or view, changes, [body.feet for body in loose.values()], taken)
            if all(body.belief > needed or math.dist(body.at, at) > DIE_RADIUS for at, needed in dice.items())
        ]
        self._keep_by_place(loose, found, view, slid)
        self._keep_those_that_stayed(loose, found, view, trust_looks=before is not None)
        if before:
            found = [body for body in found if body.novelty() > 1 - UNCHANGED or self._stands_for(body, loose)]
        gone = {id for id in loose if _has_left(shown[id], view)}
        self._follow(loose, gone, found, trust_looks=before is not None)
        for id in gone & loose.keys():
            self.away[id] = self.present.pop(id)
        for id in [id for id in self.away if id not in self.ghosts][:-REMEMBERED]:
            del self.away[id]
        self._welcome(found, view, arrived=before is not None)

    def _welcome(self, found: list[Body], view: View, *, arrived: bool) -> None:
        """Gives numbers to the newcomers, and keeps the doubtful ones in case the game misses a figure."""
        if not arrived:
            found = [body for body in found if not self._is_earlier_ghost(body)]
        doubtful = [body for body in self._doubtful if body.presence(view) > UNCHANGED]
        small = [body for body in (*found, *self.present.values()) if body.small and body.belief > SMALL_WANTED]
        for body in found:
            # Microfigures come in numbers, so a lone one is likely a round brick. Scenery may overhang, but not feet.
            if not arrived and (small == [body] or (body.belief < PLAIN_BELIEF and not view.plate.holds(body.at))):
                doubtful.append(body)
            elif body.belief > _belief_needed(body, arrived=arrived):
                self._admit(body)
            elif arrived and not body.lying and body.belief > (SMALL_WANTED if body.small else WANTED):
                doubtful.append(body)
        self._doubtful = sorted(doubtful, key=lambda body: -body.belief)
        self.find_missing()

    def _is_earlier_ghost(self, body: Body) -> bool:
        """Whether a ghost of an earlier run still stands here. It is then followed again, under its number if free."""
        for ghost in self.earlier_ghosts:
            if math.dist(ghost.at, body.at) < 2 * SAME_SPOT and body.unlikeness_to_look(ghost.look) < SAME_GHOST:
                id = self.last_id + 1 if ghost.id in self.present | self.away else ghost.id
                self.present[id], self.ghosts[id], self.last_id = body, id, max(id, self.last_id)
                self.earlier_ghosts.remove(ghost)
                return True
        return False

    def _admit(self, body: Body) -> None:
        """Numbers a newcomer.

        A doubtful one that looks like a ghost is a ghost too; a clear one is not, as figures repeat.
        """
        known = self.present | self.away
        alike = [lesson for id, lesson in self.ghosts.items() if known[id].unlikeness(body) < VERY_ALIKE]
        earlier = [ghost for ghost in self.earlier_ghosts if body.unlikeness_to_look(ghost.look) < VERY_ALIKE]
        self.add(body)
        if (alike or earlier) and body.belief < PLAIN_BELIEF:
            self.ghosts[self.last_id] = alike[0] if alike else self.last_id
            self.earlier_ghosts = [ghost for ghost in self.earlier_ghosts if ghost not in earlier]

    def _may_have_become(self, id: int, distance: float) -> bool:
        """A figure that is out of the game does not come back, and is not the newcomer that the game waits for."""
        if self.awaited is None or id in self.awaited.in_play or id in self.ghosts:
            return True
        return id in self.present and (distance < FALL or self.awaited.total is None)

    @staticmethod
    def _stands_for(body: Body, loose: dict[int, Body]) -> bool:
        return any(body.gap(old) < SAME_SPOT for old in loose.values())

    def _keep_by_place(self, loose: dict[int, Body], found: list[Body], view: View, slid: bool) -> None:
        """Takes out the figures whose looks say little: cut off by the rim, or seen from a new side after a slide."""
        for id, old in list(loose.items()):
            new = min(found, key=old.gap, default=None)
            cut_off = not view.plate.in_view(old.places).all()
            reach = 2 * SAME_SPOT if cut_off else SAME_SPOT if slid else 0
            if new and new.lying == old.lying and new.gap(old) < reach:
                self.present[id] = old if cut_off else new.placed_as(old)
                found.remove(new)
                del loose[id]
            elif cut_off and slid:
                del loose[id]

    def _keep_those_that_stayed(self, loose: dict[int, Body], found: list[Body], view: View, trust_looks: bool) -> None:
        """Takes out of `loose` and `found` the figures that only look different: shaded, or partly covered."""
        for id, old in list(loose.items()):
            new = min(found, key=old.gap, default=None)
            if new is None or new.gap(old) > SAME_SPOT:
                continue
            if not trust_looks or (old.presence(view) > UNCHANGED / 2 and old.unlikeness(new) < VERY_ALIKE):
                # The first sighting had the empty plate to compare with, so it is the better one.
                better = new if new.spread < old.spread / 2 and math.dist(new.at, old.at) < SAME_SPOT else old
                self.present[id] = replace(better, colours=view.colours(better.places))
                found.remove(new)
                del loose[id]

    def _follow(self, loose: dict[int, Body], gone: set[int], found: list[Body], trust_looks: bool) -> None:
        """Pairs figures that are not where they were with newly found ones, likest first, and takes out the pairs."""
        costs: dict[tuple[int, Body], float] = {}
        for id, old in (self.away | loose).items():
            for new in found:
                distance = old.gap(new)
                expected = id in gone or (
                    id in loose and distance < (FALL if new.lying or old.lying else 2 * SAME_SPOT)
                )
                unlike = old.unlikeness(new) if trust_looks or id in self.ghosts else VERY_ALIKE
                if (id in self.ghosts and unlike > SAME_GHOST) or not self._may_have_become(id, distance):
                    continue
                if expected and old.lying != new.lying and distance < FALL:
                    unlike = min(unlike, FALLEN)
                if unlike < (ALIKE if expected else VERY_ALIKE) and new.belief > (EXPECTED if id in gone else ARRIVED):
                    doubt = 0.5 * max(0.7 - new.belief, 0) + (0 if expected else 0.1)
                    moving = DISTANCE_COST * distance + MOVE_COST * (distance > SAME_SPOT)
                    costs[id, new] = unlike + moving + doubt
        missing = self._missing
        for id, new in paired(costs, stayed=loose.keys() - gone).items():
            found.remove(new)
            # If the game misses several, one that returns may be the twin of another.
            sure = new.sure and (id in loose or id in self.ghosts or missing < 2)
            old = (loose if id in loose else self.away).pop(id)
            half_hidden = id in self.present and max(math.dist(old.at, new.at), old.spread) < new.spread
            self.present[id] = new.placed_as(old) if half_hidden and old.lying == new.lying else replace(new, sure=sure)


def _belief_needed(newcomer: Body, *, arrived: bool) -> float:
    if newcomer.lying:
        return LAID_DOWN
    if newcomer.small:
        return SMALL_ARRIVED if arrived else SMALL_STANDING
    return (RODE_IN if newcomer.lift > 1 else ARRIVED) if arrived else STANDING


def _has_left(body: Body, view: View) -> bool:
    """Whether a figure's place is seen to be empty, and not just hidden by a hand, a roof or a neighbour."""
    colours = view.colours(body.places)
    flatter = colours.std(axis=0).mean() < SMOOTH * body.backdrop.std(axis=0).mean()
    if body.novelty() > 1 - UNCHANGED and likeness(body.backdrop, colours) > UNCHANGED and not flatter:
        return True
    # To the network a smooth roof may pass for the table, so some of the plate's own colour must show.
    # If it has that colour too, the studs must show where there were any.
    places = body.places[((body.places > 0) & (body.places < view.plate.studs)).all(axis=1)]
    if len(places) and body.backdrop.std(axis=0).mean() > TILED and view.roughness(places) < SMOOTH:
        return False
    plain = (np.ptp(colours, axis=1) < PLAIN) | (np.ptp(colours - body.backdrop, axis=1) < PLAIN)
    return bool(plain.mean() > 0.25 and Window(view, view, np.array(body.at)).share(FLOOR, body.places).mean() > 0.5)
