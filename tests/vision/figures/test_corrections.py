"""What players say of the figures, and what an earlier run knew."""

import math
from dataclasses import replace

import pytest

from brickref.device.simulator import (
    Hand,
    Minifigure,
)
from brickref.vision.facts import AwaitedFigures, FiguresSeen
from brickref.vision.figures import Battlefield, roster
from tests.vision.figures.armies import KNIGHT, SCOUT, WIZARD, spot


def test_corrections_give_one_sighting_each_and_last(table):
    field = table.field
    assert field.add((4, 21)) == [FiguresSeen(field.figures)]  # the grey wall is a monster now
    assert field.move(1, (4.5, 6)) == [FiguresSeen(field.figures)]
    assert field.remove(2) == [FiguresSeen(field.figures)]
    places = table.places()
    assert places.keys() == {1, 3, 4}
    assert (places[1], places[4]) == ((4.5, 6), (4, 21))
    for scene in (table.scene.adding(Hand(at=WIZARD.at, raised=50)), table.scene, table.scene.lit(direction=20)):
        table.see(scene)
        assert table.places() == places


def test_corrections_that_make_no_sense_change_nothing(table):
    field = table.field
    assert field.add((99, 3)) == field.add((math.nan, 3)) == field.move(7, (3, 3)) == field.remove(7) == []
    assert Battlefield().add((3, 3)) == []


def test_what_was_removed_stays_no_figure_wherever_it_is_put(table):
    table.field.remove(2)  # the wizard is a statue
    table.swap((WIZARD, moved := WIZARD.moved(spot(9, 17.5))))
    assert table.ids(KNIGHT, SCOUT) == [1, 3]
    table.see(table.scene.without(moved))
    table.see(table.scene.adding(WIZARD.moved(spot(14, 9.5))))
    assert table.ids(KNIGHT, SCOUT) == [1, 3]


def test_a_removal_can_be_taken_back_after_a_move(table):
    table.field.remove(2)
    table.swap((WIZARD, moved := WIZARD.moved(spot(9, 17.5))))
    assert table.field.take_back(2) == [FiguresSeen(table.field.figures)]
    assert table.ids(KNIGHT, moved, SCOUT) == [1, 2, 3]
    assert table.field.take_back(2) == table.field.take_back(99) == []


def test_a_removal_hides_neither_a_twin_nor_a_figure_that_takes_the_place(table):
    table.field.remove(2)
    table.see(table.scene.adding(twin := WIZARD.moved(spot(9, 17.5))))
    table.swap((WIZARD, new := Minifigure(at=WIZARD.at, torso="orange", legs="white")))
    assert table.ids(KNIGHT, SCOUT, twin, new) == [1, 3, 4, 5]


def test_restoring_figures_takes_back_their_removal_alone(table):
    knight, _, scout = table.field.figures
    table.field.all_scenery()
    table.field.restore([knight, scout])
    assert table.ids(KNIGHT, SCOUT) == [1, 3]


def test_after_all_scenery_only_newcomers_are_figures(table):
    assert table.field.all_scenery() == [FiguresSeen(())]
    table.see(table.scene.lit(direction=30).adding(new := Minifigure(at=spot(15, 12.5))))
    assert table.ids(new) == [4]


@pytest.mark.parametrize("early", [True, False], ids=["before the first frame", "after it"])
def test_a_restart_keeps_numbers_and_places(table, early):
    table.see(table.scene.slid((0, 0), turn=90))
    saved = [replace(figure, foot_px=(0, 0)) for figure in table.field.figures]  # a saved game has no pixels
    knight, wizard, scout = table.scene.figures
    table.field = Battlefield(table.scene.lens.fov)
    if early:
        table.field.restore(saved)
    table.see(table.scene.without(wizard))
    if not early:
        table.field.restore(saved)
    assert table.ids(knight, scout) == [1, 3]
    assert table.places() == {1: saved[0].at, 3: saved[2].at}


def restarted(table, scene):
    figures, ghosts = table.field.figures, table.field.ghosts
    table.field = Battlefield(scene.lens.fov)
    table.field.restore(figures, ghosts)
    table.see(scene)


def test_what_was_removed_stays_out_in_a_later_run_until_it_is_forgotten(table):
    table.field.remove(2)
    restarted(table, table.scene)
    assert table.ids(KNIGHT, SCOUT) == [1, 3]
    table.field.forget_ghosts()
    assert (table.ids(KNIGHT, WIZARD, SCOUT), table.field.ghosts) == ([1, 2, 3], ())


def test_a_figure_that_stands_where_a_ghost_was_in_an_earlier_run_is_a_figure(table):
    table.field.remove(2)
    restarted(table, table.scene.without(WIZARD).adding(new := Minifigure(at=WIZARD.at, torso="orange", legs="white")))
    assert table.ids(KNIGHT, SCOUT, new) == [1, 3, 4]


@pytest.mark.parametrize(("in_play", "number"), [({1, 2, 3}, 2), ({1, 3}, 4)], ids=["lifted", "knocked out"])
@pytest.mark.parametrize("at_once", [False, True])
def test_only_a_figure_that_is_still_in_the_game_gets_its_number_back(table, in_play, number, at_once):
    table.field.await_figures(AwaitedFigures(frozenset(in_play), total=4))
    if not at_once:
        table.see(table.scene.without(WIZARD))
    table.swap((WIZARD, twin := WIZARD.moved(spot(9, 17.5))))
    assert table.ids(KNIGHT, twin, SCOUT) == [1, number, 3]


@pytest.mark.parametrize("told_first", [True, False])
def test_a_doubtful_arrival_is_reported_as_not_sure_once_the_game_misses_a_figure(table, monkeypatch, told_first):
    monkeypatch.setattr(roster, "ARRIVED", 2)  # no belief is enough
    one_missing = AwaitedFigures(frozenset({1, 2, 3}), total=4)
    table.field.await_figures(one_missing if told_first else None)
    table.see(table.scene.adding(new := Minifigure(at=spot(9, 17.5))))
    assert len(table.field.figures) == 3 + told_first
    table.field.await_figures(one_missing)
    assert (table.find(new).id, table.find(new).sure) == (4, False)


def test_a_portrait_shows_the_figure(table):
    portrait = table.field.portrait(1).astype(int)
    assert portrait.shape == (128, 128, 3)
    assert (portrait[..., 2] > portrait[..., 1] + 50).mean() > 0.02  # the knight's red, which nothing else has
    assert table.field.portrait(9) is None
