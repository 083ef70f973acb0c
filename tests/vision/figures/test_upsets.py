"""The plate is slid, swapped, covered or lit anew, and its figures are kept."""

import random
from dataclasses import replace

import pytest

from brickref.device.simulator import (
    Baseplate,
    Hand,
    LegoDie,
    Scene,
    heap,
    random_figure,
    random_scene,
)
from brickref.vision.facts import FiguresSeen, PlateGone, PlateSeen
from brickref.vision.figures import battlefield
from tests.vision.figures.armies import ARMY, EMPTY, PLATE, Table, spot


@pytest.mark.parametrize(
    "upset",
    [
        pytest.param(lambda scene: scene.lit(level=0.35, warmth=0.8), id="light dimmed"),
        pytest.param(lambda scene: scene.lit(direction=40, elevation=35, shadow=0.75), id="another lamp"),
        pytest.param(lambda scene: scene.seen(aim=(9, -6), turn=2, tilt=2), id="camera knocked"),
        pytest.param(lambda scene: scene.slid((16, 0)), id="slid by whole pips"),
        pytest.param(lambda scene: scene.slid((45, -20), turn=12), id="slid"),
        pytest.param(lambda scene: scene.slid((0, 0), turn=100), id="turned round"),
        pytest.param(lambda scene: scene.slid((-125, 0)), id="slid partly out of view"),
        pytest.param(lambda scene: scene.seen(size=(1024, 768)), id="another camera mode"),
    ],
)
def test_places_and_numbers_outlast_an_upset(table, upset):
    places = table.places()
    table.see(upset(table.scene))
    assert table.places() == {id: pytest.approx(at, abs=0.3) for id, at in places.items()}
    knight, wizard, scout = table.scene.figures
    table.swap((wizard, moved := wizard.moved(table.scene.plate.point(15, 8.5))))
    assert table.ids(knight, moved, scout) == [1, 2, 3]


@pytest.mark.parametrize("seed", [100, 108])
def test_a_long_slide_out_of_view_keeps_the_size_and_the_places(seed):
    table, chance = Table(scene=random_scene(seed, scenery=3)), random.Random(seed)
    for _ in range(4):
        table.scene = table.scene.adding(random_figure(table.scene, chance))
    table.see(table.scene)
    places = table.places()
    table.see(table.scene.slid((chance.uniform(-130, 0), chance.uniform(-130, 130)), chance.uniform(-20, 20)))
    assert (table.field.plate.studs, table.places()) == ((32, 32), places)


def test_a_figure_at_the_rim_of_the_picture_can_be_moved_away(table):
    scene = table.scene
    while scene.lens.sees(scene.figures[0].at, 30, margin_mm=0):
        scene = scene.slid((-2, 0))
    table.see(scene)
    knight, wizard, scout = scene.figures
    table.swap((knight, moved := knight.moved(scene.plate.point(16, 8.5))))
    assert table.ids(moved, wizard, scout) == [1, 2, 3]


@pytest.mark.parametrize("at", [(-90, -40), (-10, 40)])
def test_a_smaller_plate_has_its_own_size_and_none_of_the_old_figures(table, at):
    table.see(Scene(plates=()))
    table.see(Scene(plates=(Baseplate((16, 16), "blue", at),)))
    assert (table.field.plate.studs, table.field.figures) == ((16, 16), ())


def test_a_second_plate_widens_the_battlefield(table):
    second = Baseplate((8, 24), "tan", at=spot(-4, 12))
    table.see(replace(table.scene, plates=(PLATE, second)))
    assert table.field.plate.studs == (32, 24)
    assert table.ids(*ARMY) == [1, 2, 3]


def test_an_arm_across_the_plate_changes_nothing(table):
    scene, places = table.scene, table.places()
    for seen in (scene.adding(Hand(at=spot(12, 2), raised=50), Hand(at=spot(22, 10), raised=50)), scene):
        table.see(seen)
        assert (table.field.plate.studs, table.places()) == ((24, 24), places)


def test_nothing_changes_while_the_light_is_off(table):
    scene = table.scene
    assert table.see(scene.lit(level=0.001)) == table.see(scene) == []


def test_a_plate_that_comes_back_has_its_figures(table):
    scene = table.scene
    assert table.see(Scene(plates=())) == [PlateGone()]
    assert table.field.plate is None
    assert [type(sighting) for sighting in table.see(scene)] == [PlateSeen, FiguresSeen]
    assert table.ids(*ARMY) == [1, 2, 3]


@pytest.mark.parametrize("scene", [EMPTY, Scene(plates=())], ids=["plate", "no plate"])
def test_a_roll_beside_the_plate_starts_no_search(scene, monkeypatch):
    table = Table(scene=scene)
    monkeypatch.setattr(battlefield, "find_plate", None)
    assert table.see(scene.adding(LegoDie("nature", at=(150, 20)))) == []


def test_a_plate_that_the_dice_refute_is_not_believed_again_but_another_is(table):
    assert table.field.drop_plate() == [PlateGone(), FiguresSeen(())]
    assert table.see(table.scene.slid((20, 0))) == []
    table.see(EMPTY.seen(height=330))
    assert table.field.plate.studs == (24, 24)


def test_a_plate_is_found_where_it_is_laid_on_a_table_that_had_none():
    table = Table(scene=Scene(plates=(), things=heap((130, 60))))
    table.see(replace(table.scene, plates=(Baseplate((16, 16), at=(-90, -40)),)))
    assert table.field.plate.studs == (16, 16)
