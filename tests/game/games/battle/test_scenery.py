"""Walls in an ordinary battle."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickref.game.games.battle import paths
from brickref.game.games.battle.scenery import MOST_PARTS, walls_of
from brickref.game.games.battle.terrain import Body, Terrain
from brickref.game.model.bricks import Structure
from brickref.game.model.commands import Open
from brickref.game.model.plate import Figure
from brickref.game.model.signals import SawStructures
from tests.game.games.battle.field import ANN, Field, duel, guy, watched

BETWEEN = [[[1, 0], [2, 12]]]


def studs(*boxes):
    return {(x + 0.5, y + 0.5) for a, b, c, d in boxes for x, y in product(range(a, c), range(b, d))}


def structure(*boxes):
    return Structure(tuple(sorted(studs(*boxes))), "red")


def see(field, *structures):
    field.do(SawStructures(structures, (), ()))


def walls(field):
    return [patch.corners for patch in field.snapshot.map.patches]


def test_what_is_built_becomes_walls_with_one_choice_of_the_button_and_a_move_goes_round():
    field = watched()
    see(field, structure((5, 0, 7, 20)))
    field.do(Open("options"))
    field.choose("Our buildings are walls")
    assert walls(field) == [((5, 0), (7, 20))]
    field.place(ANN, (10, 2))
    assert "too far" in field.title.lower()


def test_no_wall_covers_a_figure_that_stands_in_a_corner_of_the_bricks():
    corner = structure((0, 0, 3, 8), (3, 0, 6, 4))
    assert walls_of(corner) == [((0, 0), (6, 8))]
    assert not any(paths.holds(wall, (4.5, 6)) for wall in walls_of(corner, [Figure(1, (4.5, 6))]))


def test_a_wall_stops_a_blow_but_no_shot_until_it_is_undone():
    field = duel(guy("Ann", "sword", fight=3))
    field.send("scenery", walls=BETWEEN)
    assert "other side" in field.why_not("attack", guy="Ann", target="Bob")
    field.send("undo")
    field.send("attack", guy="Ann", target="Bob")
    field = duel(guy("Ann", "bow", "quiver", shoot=3))
    field.send("scenery", walls=BETWEEN)
    field.send("attack", guy="Ann", target="Bob")
    assert field.wanted[0] == "attack"


def test_with_no_camera_the_button_offers_walls_and_they_stay_for_a_rematch():
    field = Field().muster([guy("Ann")], [guy("Bob")])
    field.do(Open("options"))
    field.choose("Walls", "A wall with a gate")
    field.send("begin", line_up=True)
    field.send("end_battle")
    field.send("battle_rematch")
    assert walls(field) == [((15, 0), (17, 10)), ((15, 22), (17, 32))]
    field.do(Open("scenery"))
    field.choose("No walls")
    assert walls(field) == []


def test_the_model_of_a_dragon_is_no_wall():
    field = watched()
    field.send("add_piece", name="dragon", at=[25, 25])
    see(field, structure((22, 23, 28, 27)), structure((10, 20, 12, 30)))
    field.send("scenery")
    assert walls(field) == [((10, 20), (12, 30))]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "nothing built"),
        ({"walls": [[[3, 3], [3, 9]]]}, "thick"),
        ({"walls": [[[30, 3], [40, 9]]]}, "on the plate"),
    ],
)
def test_walls_that_cannot_be_are_refused(fields, said):
    assert said in watched().why_not("scenery", **fields)


def test_a_ragged_house_keeps_its_door_and_its_floor():
    house = (4, 4, 20, 6), (4, 4, 6, 20), (18, 4, 20, 20), (4, 18, 10, 20), (14, 18, 20, 20)
    found = walls_of(structure(*house, (8, 3, 10, 4), (20, 9, 21, 10), (3, 12, 4, 15), (12, 6, 13, 7)))
    route = Terrain((32, 32), tuple(found)).route(Body((12, 12)), (12, 28))
    assert route == ((12, 12), (12, 28))
    assert Terrain((32, 32), tuple(found)).walk(Body((12, 12)), (12, 1)) > 25


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 6)), min_size=1, max_size=12))
def test_every_stud_of_any_structure_is_under_one_of_a_few_walls(turns):
    x, y, footprint = 0.5, 0.5, set()
    for way, length in turns:
        for _ in range(length):
            x, y = x + (1, 0, -1, 0)[way], y + (0, 1, 0, -1)[way]
            footprint.add((x, y))
    found = walls_of(Structure(tuple(footprint), "red"))
    assert len(found) <= MOST_PARTS
    assert all(any(paths.holds(wall, stud) for wall in found) for stud in footprint)
