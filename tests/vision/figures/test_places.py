"""The figures on the plate: where they stand and who is who."""

import math
import random
from dataclasses import replace

import pytest

from benchmarks.accuracy.films import battle
from brickref.device.simulator import (
    D6,
    SADDLE_MM,
    Barrel,
    Brick,
    Hand,
    Hardships,
    Horse,
    LegoDie,
    Microfigure,
    Pawn,
    Roof,
    RoundBrick,
    Tree,
    heap,
    random_figure,
    random_scene,
    render,
    rider,
)
from brickref.vision.facts import AwaitedFigures, Die
from brickref.vision.figures import Battlefield
from tests.vision.figures.armies import ARMY, EMPTY, KNIGHT, PLATE, SCOUT, WIZARD, Table, spot


@pytest.mark.parametrize("seed", range(4))
def test_figures_are_placed_moved_and_taken_in_any_room(seed):
    table, chance = Table(scene=random_scene(seed, studs=(24, 24), scenery=2)), random.Random(seed)
    for _ in range(3):
        table.see(table.scene.adding(random_figure(table.scene, chance)))
    first, second, third = table.scene.figures
    assert table.ids(first, second, third) == [1, 2, 3]
    moved = first.moved(random_figure(table.scene, chance).at)
    table.swap((first, moved))
    table.see(table.scene.without(second))
    assert table.ids(moved, third) == [1, 3]


def test_a_figure_far_from_the_camera_is_measured_at_its_feet():
    corner = KNIGHT.moved(spot(1, 0.5))
    table = Table(corner, scene=EMPTY.seen(tilt=15, tilt_from=45))
    figure = table.find(corner, within=0.3)
    head = table.field.plate.to_studs(table.scene.lens.to_px(corner.at, 40))
    assert figure.sure
    assert math.dist(figure.at, head) > 2


@pytest.mark.parametrize("direction", [0, 130, 250])
def test_a_shadow_does_not_move_a_figure(direction):
    table = Table(KNIGHT, scene=EMPTY.lit(direction=direction, elevation=30, shadow=0.8))
    assert table.places() == {1: pytest.approx((4, 5.5), abs=0.2)}


@pytest.mark.parametrize("gear", [{"weapon": "spear"}, {"weapon": "shield"}, {"cape": "red", "weapon": None}])
def test_weapons_and_capes_do_not_move_a_figure(gear):
    assert Table(replace(KNIGHT, **gear)).places() == {1: pytest.approx((4, 5.5), abs=0.2)}


def test_figures_in_melee_are_told_apart():
    foe, friend = SCOUT.moved(spot(4, 7.5)), WIZARD.moved(spot(7, 5.5))
    table = Table(KNIGHT, foe, friend)
    assert table.ids(KNIGHT, foe, friend) == [1, 2, 3]
    table.see(table.scene.without(foe))
    assert table.ids(KNIGHT, friend) == [1, 3]


def test_a_step_of_one_pip_is_seen(table):
    table.swap((WIZARD, stepped := WIZARD.moved(spot(13, 12.5))))
    assert table.ids(KNIGHT, stepped, SCOUT) == [1, 2, 3]


def test_two_figures_moved_at_once_keep_their_numbers(table):
    knight, scout = KNIGHT.moved(spot(18, 13.5)), replace(SCOUT, at=spot(8, 3.5), turn=0)
    table.swap((KNIGHT, knight), (SCOUT, scout))
    assert table.ids(knight, WIZARD, scout) == [1, 2, 3]


def test_two_figures_that_change_places_keep_their_numbers(table):
    knight, scout = KNIGHT.moved(SCOUT.at), SCOUT.moved(KNIGHT.at)
    table.swap((KNIGHT, knight), (SCOUT, scout))
    assert table.ids(knight, WIZARD, scout) == [1, 2, 3]


def test_of_two_twins_the_one_that_moved_has_moved():
    twin = KNIGHT.moved(spot(16, 15.5))
    table = Table(KNIGHT, twin)
    table.swap((KNIGHT, moved := KNIGHT.moved(spot(19, 15.5))))
    assert table.ids(moved, twin) == [1, 2]


def test_a_figure_held_for_a_while_gets_its_number_back(table):
    table.see(table.scene.without(KNIGHT))
    assert table.ids(WIZARD, SCOUT) == [2, 3]
    table.see(table.scene.adding(back := KNIGHT.moved(spot(9, 17.5))))
    assert table.ids(back, WIZARD, SCOUT) == [1, 2, 3]


def test_figures_already_standing_are_found():
    assert sorted(Table(scene=EMPTY.adding(*ARMY)).ids(*ARMY)) == [1, 2, 3]


def test_microfigures_are_followed():
    small = Microfigure(at=spot(7.5, 9.5), colour="red")
    table = Table(small, other := Microfigure(at=spot(15.5, 20.5), colour="white"))
    table.swap((small, moved := small.moved(spot(10.5, 4.5))))
    assert table.ids(moved, other) == [1, 2]


def test_a_lone_microfigure_that_was_there_from_the_start_is_scenery_until_the_game_misses_one():
    small, other = Microfigure(at=spot(11.5, 11.5), colour="blue"), Microfigure(at=spot(7.5, 10.5), colour="white")
    assert sorted(Table(scene=EMPTY.adding(small, other)).ids(small, other)) == [1, 2]
    table = Table(scene=EMPTY.adding(small))
    assert table.field.figures == ()
    table.field.await_figures(AwaitedFigures(frozenset(), total=1))
    assert not table.find(small).sure


def test_a_horse_that_overhangs_the_plate_from_the_start_is_no_figure():
    film = battle(924576, figures=0, hardships=Hardships(flicker=0.12)).film
    field = Battlefield(film.scene.lens.fov)
    field.settle(list(film)[3])
    assert field.plate
    assert field.figures == ()


def test_a_figure_lying_down_keeps_its_number_but_is_unsure(table):
    table.swap((SCOUT, fallen := replace(SCOUT, lying=True)))
    figure = table.find(fallen, within=3.5)  # it is marked at its middle
    assert (figure.id, figure.sure, len(table.field.figures)) == (3, False, 3)


@pytest.mark.parametrize("seed", [103, 105])
def test_a_fallen_figure_keeps_its_number_whatever_colours_it_shows(seed):
    table, chance = Table(scene=random_scene(seed, scenery=3)), random.Random(seed)
    for _ in range(3):
        table.see(table.scene.adding(random_figure(table.scene, chance)))
    first = table.scene.figures[0]
    table.swap((first, replace(first, lying=True, turn=chance.uniform(0, 360))))
    assert table.places().keys() == {1, 2, 3}


@pytest.mark.parametrize("seed", [0, 2, 3, 4])
def test_a_few_loose_bricks_are_no_fallen_figure(seed):
    assert Table().see(EMPTY.adding(*heap(spot(12, 12), bricks=8, radius=25, seed=seed))) == []


@pytest.mark.parametrize(
    ("mount", "height"),
    [(Brick(at=spot(5, 10), colour="tan", high=3), 28.8), (Horse(at=spot(5, 10.5)), SADDLE_MM)],
    ids=["wall", "horse"],
)
def test_a_raised_figure_is_right_or_unsure(mount, height):
    knight = replace(KNIGHT, at=spot(5, 10.5), raised=height)
    table = Table(knight, scene=EMPTY.adding(mount))
    (figure,) = table.field.figures
    assert table.miss(knight, figure) < (0.5 if figure.sure else 2)
    table.see(table.scene.without(knight))
    assert table.field.figures == ()


@pytest.mark.parametrize(("studs", "high"), [((4, 2), 3), ((6, 6), 3), ((4, 4), 4), ((6, 1), 3)])
def test_a_figure_on_a_wall_of_the_plates_own_colour_is_right_or_unsure(studs, high):
    knight = replace(KNIGHT, at=spot(4, 10.5), raised=9.6 * high)
    table = Table(Brick(at=knight.at, studs=studs, colour=PLATE.colour, high=high), knight)
    figure = table.find(knight, within=3)
    assert not figure.sure or table.miss(knight, figure) < 0.5


def test_a_rider_who_comes_with_the_horse_is_right_or_unsure():
    table, knight = Table(), replace(KNIGHT, at=spot(4, 10.5), raised=SADDLE_MM)
    table.see(table.scene.adding(Horse(at=knight.at), knight))
    figure = table.find(knight, within=2)
    assert table.miss(knight, figure) < (0.5 if figure.sure else 2)


@pytest.mark.parametrize(("turn", "coat"), [(0, "brown"), (90, "white"), (180, "black"), (270, "brown")])
def test_a_horse_and_its_rider_are_one_figure_straight_below_the_saddle(turn, coat):
    table = Table(scene=EMPTY.seen(tilt=10, tilt_from=0))
    horse, knight = rider(replace(KNIGHT, at=spot(5, 10.5), turn=turn), coat)
    table.see(table.scene.adding(horse, knight))
    assert table.find(knight, within=0.7).id == 1
    there = spot(16, 15.5)
    table.swap((horse, horse.moved(there)), (knight, moved := knight.moved(there)))
    assert table.find(moved, within=0.7).id == 1
    assert table.places().keys() == {1}


@pytest.mark.parametrize("high", [2, 3])
def test_a_figure_on_a_wall_stands_straight_below_its_feet(high):
    knight = replace(KNIGHT, at=spot(3, 10.5), raised=9.6 * high)
    table = Table(knight, scene=EMPTY.adding(Brick(at=spot(3, 11), studs=(2, 8), colour="grey", high=high)))
    appears = table.field.plate.to_studs(table.scene.lens.to_px(knight.at, knight.raised))
    assert math.dist(table.find(knight, within=0.6).at, appears) > 0.4


@pytest.mark.parametrize("from_the_start", [True, False], ids=["set up", "put down"])
@pytest.mark.parametrize(
    "things",
    [
        pytest.param([Horse(at=spot(6, 9)), Horse(at=spot(16, 15), colour="white", turn=90)], id="horses"),
        pytest.param([Barrel(at=spot(3, 4)), Barrel(at=spot(18, 13))], id="barrels"),
        pytest.param([RoundBrick(at=spot(5.5, 6.5)), RoundBrick(at=spot(17, 14), across=2)], id="round bricks"),
        pytest.param([D6(n, "red", at=spot(3 * n, 5 + 2 * n), turn=25 * n) for n in (1, 3, 6)], id="dice"),
        pytest.param([Pawn(at=spot(8, 12))], id="pawn"),
        pytest.param([Hand(at=spot(12, 14), raised=10)], id="hand"),
    ],
)
def test_what_looks_a_little_like_a_figure_is_none(things, from_the_start):
    table = Table(scene=EMPTY.adding(*things)) if from_the_start else Table(*things)
    assert table.field.plate
    assert table.field.figures == ()


@pytest.mark.parametrize(
    "cover",
    [Roof(at=WIZARD.at), Roof(at=WIZARD.at, colour="green"), Hand(at=WIZARD.at, raised=50)],
    ids=["roof", "roof of the plate's colour", "hand"],
)
def test_a_hidden_figure_keeps_its_place(table, cover):
    places = table.places()
    table.see(table.scene.adding(cover))
    assert table.places() == places
    table.see(table.scene.without(cover))
    assert table.places() == places


def test_a_hand_over_a_tan_plate_takes_no_figure_away():
    table, chance = Table(scene=random_scene(406, scenery=3)), random.Random(406)
    for _ in range(4):
        table.scene = table.scene.adding(random_figure(table.scene, chance))
    table.see(scene := table.scene)
    places = table.places()
    for figure in scene.figures[:2]:
        table.see(scene.adding(Hand(at=figure.at, raised=50, turn=chance.uniform(0, 360))))
        assert table.places() == places


def test_a_figure_taken_under_cover_of_a_hand_is_gone(table):
    table.see(table.scene.adding(hand := Hand(at=WIZARD.at, raised=50)))
    table.see(table.scene.without(hand, WIZARD))
    assert table.ids(KNIGHT, SCOUT) == [1, 3]


def test_a_helmet_that_is_read_as_a_die_is_still_a_figure():
    table, scene = Table(), EMPTY.adding(KNIGHT)
    table.field.settle(render(scene), [Die("d6", scene.lens.to_px(KNIGHT.at, 25), 35, sure=True, value=1)])
    assert table.ids(KNIGHT) == [1]


def test_new_scenery_and_dice_are_no_figures(table):
    bricks = Brick(at=spot(10, 20), studs=(2, 2), colour="yellow", high=3), Tree(at=spot(12, 4))
    dice = LegoDie("nature", at=spot(5, 13), turn=25), D6(5, "red", at=spot(20, 11), turn=10)
    assert table.see(table.scene.adding(*bricks, *dice)) == []
    assert table.see(table.scene.without(*bricks, *dice)) == []
