"""What stands on the plate."""

import pytest

from brickref.device.simulator import D6, Baseplate, Brick, Film, LegoDie, Minifigure, Scene
from brickref.vision.facts import StructuresSeen
from brickref.vision.watcher import Watcher
from tests.vision.dice_films import LENS, sightings

PLATE = Baseplate((24, 24), at=(-40, 0))
EMPTY = Scene(lens=LENS, plates=(PLATE,))
REST = 8


def bricks(left, top, across, down, colour, **shape):
    return Brick(at=PLATE.point(left + across / 2, top + down / 2), studs=(across, down), colour=colour, **shape)


def studs(left, top, across, down):
    return {(left + x + 0.5, top + y + 0.5) for x in range(across) for y in range(down)}


def seen(film):
    watcher = Watcher(fov=LENS.fov)
    watcher.finds_structures = True
    return [each for _, each in sightings(film.rest(REST), watcher, StructuresSeen)]


def overlap(found, truth):
    return len(set(found) & truth) / len(set(found) | truth)


def test_each_thing_is_told_with_its_studs_and_its_colour():
    things = bricks(4, 4, 8, 2, "red", high=2), bricks(16, 8, 2, 2, "yellow"), bricks(6, 14, 8, 4, "blue", high=1 / 3)
    (first,) = seen(Film(EMPTY.adding(*things)))
    assert [each.colour for each in first.structures] == ["red", "yellow", "blue"]
    truths = studs(4, 4, 8, 2), studs(16, 8, 2, 2), studs(6, 14, 8, 4)
    assert all(overlap(each.footprint, truth) >= 0.6 for each, truth in zip(first.structures, truths, strict=True))
    assert first.added == first.cleared == ()


@pytest.mark.parametrize("colour", ["grey", "brown"])
def test_a_wall_is_added_when_it_is_built_and_cleared_when_it_is_taken(colour):
    wall = bricks(8, 12, 8, 2, colour, high=2)
    empty, built, taken = seen(Film(EMPTY).rest(REST).place(wall).rest(REST).take(wall))
    assert empty.structures == taken.structures == ()
    assert overlap(built.added, studs(8, 12, 8, 2)) >= 0.6
    assert taken.cleared == built.added


def test_a_bridge_is_added_where_it_lies_on_a_river_of_bricks():
    river, bridge = bricks(10, 2, 4, 20, "blue"), bricks(8, 10, 8, 3, "brown", raised=9.6)
    _, built = seen(Film(EMPTY.adding(river)).rest(REST).place(bridge))
    assert overlap(built.added, studs(8, 10, 8, 3)) >= 0.6


def test_figures_dice_and_a_lamp_build_nothing():
    film = Film(EMPTY).rest(REST).place(Minifigure(at=PLATE.point(3, 4.5), weapon="spear")).rest(REST)
    film.throw(LegoDie("nature", at=PLATE.point(15, 8)), D6(4, at=PLATE.point(9, 17))).rest(REST)
    assert [each.structures for each in seen(film.switch(direction=30, level=0.6))] == [()]


def test_a_hand_that_rests_on_the_plate_builds_nothing():
    film = Film(EMPTY).rest(REST).hover(PLATE.point(12, 10), frames=35, tremble=0)
    assert [each.structures for each in seen(film)] == [()]
