"""The demo's table, through the real vision code."""

import math

import cv2
import numpy as np
import pytest

from brickref.device.camera import messages as m
from brickref.device.camera.sources.simulated import SimulatedTable
from brickref.device.camera.stepped import SteppedCamera
from brickref.device.simulator import FACES, Horse, Minifigure
from brickref.vision.facts import FiguresSeen, PlateSeen, Rolled, Taught, Tile


class Table:
    def __init__(self, source="simulator", orders=None, **options):
        self.reports = []
        self.camera = SteppedCamera(source, self.reports.append, orders or m.Orders(), **options)
        self.opening = self.do()

    def do(self, *requests, only=object):
        self.reports.clear()
        for request in requests:
            self.camera.ask(request)
        while self.camera.busy:
            self.camera.step()
        return [report for report in self.reports if isinstance(report, only)]

    def figures(self, *requests):
        return {figure.id: figure.at for figure in self.do(*requests, only=FiguresSeen)[-1].figures}


@pytest.fixture
def table():
    return Table()


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def test_it_opens_with_a_plate_and_sends_no_pictures_unasked(table):
    assert [report.state for report in table.opening if isinstance(report, m.CameraStatus)] == ["starting", "watching"]
    assert [report.studs for report in table.opening if isinstance(report, PlateSeen)] == [(32, 32)]
    assert not table.do(m.ThrowDice(), only=m.LivePicture | m.PlatePicture | m.AimAdvice)


def test_every_face_is_read_once(table):
    for name, face in FACES.items():
        (roll,) = table.do(m.ThrowDice((name,)), only=Rolled)
        (die,) = roll.dice
        assert (die.sure, Tile(die.colour, die.printed, die.value)) == (True, face.tile)
    assert not table.do(m.ClearDice(), only=Rolled)


@pytest.mark.parametrize("values", [(1,), (6, 6, 2), (1, 2, 3, 4, 5, 6)])
def test_a_handful_is_one_roll(table, values):
    (roll,) = table.do(m.ThrowDice(values=values), only=Rolled)
    assert sorted(die.value for die in roll.dice if die.sure) == sorted(values)


def test_a_taught_tile_survives_into_another_camera(table):
    lessons = table.do(m.Orders(teach="dragon"), *[m.ThrowDice(("purple",))] * 6, only=Taught)
    (face,) = (lesson.face for lesson in lessons if lesson.face)
    (roll,) = Table(orders=m.Orders(taught=(face,)), seed=1).do(m.ThrowDice(("purple",)), only=Rolled)
    assert roll.dice[0].colour == "dragon"


def test_eight_figures_are_placed_dragged_and_taken_away(table):
    places = [(4, 6.5), (10, 12.5), (13, 12.5), (25, 10.5), (29, 29.5), (18, 19.5), (9, 22.5), (20, 27.5)]
    placed = table.figures(*map(m.PlaceFigure, places))
    assert len(placed) == 8
    assert all(min(math.dist(at, place) for at in placed.values()) < 1 for place in places)
    mover, leaver = list(placed)[:2]
    dragged = table.figures(m.DragFigure(placed[mover], (27, 19.5)))
    assert dragged.keys() == placed.keys()
    assert math.dist(dragged[mover], (27, 19.5)) < 1
    assert table.figures(m.DragFigure(placed[leaver], (-10, 5))).keys() == placed.keys() - {leaver}


def test_a_figure_goes_where_the_preview_was_touched(table):
    (figure,) = table.do(m.PlaceFigure(m.InPreview(0.25, 0.5)), only=FiguresSeen)[-1].figures
    assert math.dist(figure.foot_px, (320, 480)) < 30


def test_the_rider_is_dragged_onto_the_plate_with_its_horse():
    source = SimulatedTable(seed=0)
    (rider,) = source.scene.figures
    source.simulate(m.DragFigure(source.scene.plate.position(*rider.at), (20, 20.5)), None)
    there = [type(thing) for thing in source.scene.things if thing.at == source.scene.plate.point(20, 20.5)]
    assert there == [Minifigure, Horse]
    assert not any(thing.at == rider.at for thing in source.scene.things)


def test_corrections_and_portraits(table):
    ((knight, _),) = table.figures(m.PlaceFigure((10, 10.5))).items()
    known, unknown = table.do(m.Portrait(knight, "knight"), m.Portrait(99, "nobody"), only=m.PhotoTaken)
    assert decoded(known.jpeg).size
    assert unknown == m.PhotoTaken("nobody", None)
    assert table.figures(m.MoveFigure(knight, (11, 11))) == {knight: (11, 11)}
    assert len(table.figures(m.AddFigure((20, 20)))) == 2
    assert list(table.figures(m.RemoveFigure(knight)).values()) == [(20, 20)]
    assert table.figures(m.AllScenery()) == {}


def test_previews_come_only_while_wanted(table):
    reports = table.do(m.Orders(live=True, plate=True, aim=True), m.ThrowDice())
    newest = {type(report): report for report in reports}
    assert decoded(newest[m.LivePicture].jpeg).shape == (480, 640, 3)
    assert newest[m.AimAdvice].advice == ()
    plate = decoded(newest[m.PlatePicture].jpeg)
    assert plate.shape[0] == plate.shape[1]
    assert all(plate[row, column].argmax() == 1 for row in (4, -5) for column in (4, -5))
    table.do(m.Orders())
    assert not table.do(m.ThrowDice(), only=m.LivePicture | m.PlatePicture | m.AimAdvice)


def test_a_missing_recording_is_reported(tmp_path):
    table = Table(str(tmp_path / "absent"))
    assert table.opening[-1].cause == "bad_recording"
    assert table.do(m.ThrowDice(), m.Photograph("build")) == []


def test_a_new_camera_knows_the_figures_of_the_last(table, tmp_path):
    table.do(m.PlaceFigure((27, 20.5)), m.PlaceFigure((20, 27.5)), m.PlaceFigure((26, 28.5)))
    known = table.do(m.RemoveFigure(1), m.AddFigure((27, 20.5)), only=FiguresSeen)[-1].figures
    (photo,) = table.do(m.Photograph("now"), only=m.PhotoTaken)
    for number in range(8):
        (tmp_path / f"{number}.jpg").write_bytes(photo.jpeg)
    opening = Table(str(tmp_path), m.Orders(last_figures=known), fov=62.2).opening
    found = [report for report in opening if isinstance(report, FiguresSeen)][-1].figures
    assert {figure.id: pytest.approx(figure.at, abs=1) for figure in found} == {
        figure.id: figure.at for figure in known
    }
