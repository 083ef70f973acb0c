import math
from types import SimpleNamespace

import pytest

from brickref.device.camera.messages import Orders
from brickref.device.camera.observer import Observer
from brickref.device.camera.pace import Pace
from brickref.device.camera.sources import Source
from brickref.device.simulator import Film, LegoDie, Minifigure, Scene
from brickref.vision.facts import FiguresSeen, Rolled


def run(pace, seconds, cost, start=0.0, size=(2304, 1296)):
    """`cost` is the seconds that a full frame takes. Returns the time at the end."""
    now = start
    while now < start + seconds:
        work = cost * (pace.size_for(*size)[0] / size[0]) ** 2
        pace.note(now, now + work, reading=False)
        now += max(work, 1 / pace.fps)
    return now


@pytest.mark.parametrize(
    ("cost", "fps", "width"), [(0.03, 10, 2304), (0.11, 7, 2304), (0.15, 5, 2304), (0.25, 5, 1728), (0.5, 5, 1152)]
)
def test_frames_go_first_and_then_pixels_until_it_keeps_up(cost, fps, width):
    pace = Pace(10, adapts=True)
    run(pace, 100, cost)
    assert (round(pace.speed.fps), pace.speed.size[0], pace.speed.lowered) == (fps, width, fps < 10)


def test_a_small_picture_is_not_made_smaller_and_a_recording_is_left_alone():
    live, recording = Pace(10, adapts=True), Pace(10, adapts=False)
    for pace in (live, recording):
        run(pace, 100, 0.5, size=(1000, 700))
    assert (live.fps, live.speed.size, recording.fps) == (5, (1000, 700), 10)


@pytest.mark.parametrize(("cost", "camera_fps", "fps", "width"), [(0.19, 15, 5, 1728), (0.03, 3, 10, 2304)])
def test_time_lost_to_decoding_counts_but_a_camera_that_is_slow_itself_lowers_nothing(cost, camera_fps, fps, width):
    pace, now, decoding_s = Pace(10, adapts=True), 0.0, 0.04
    while now < 100:
        began = math.ceil(now * camera_fps) / camera_fps + decoding_s
        ended = began + cost * (pace.size_for(2304, 1296)[0] / 2304) ** 2
        pace.note(began, ended, reading=False)
        now = max(ended, now + 1 / pace.fps)
    assert (pace.fps, pace.speed.size[0]) == (fps, width)


def test_a_reading_is_timed_whole_and_is_no_part_of_the_rate():
    pace = Pace(10, adapts=True)
    pace.note(0, 2, reading=True)
    pace.note(2, 2.5, reading=True)
    now = run(pace, 1.5, 0.01, 2.5)
    assert (pace.speed.fps, pace.speed.reading_s) == pytest.approx((10, 2.5))
    pace.note(now, now + 0.2, reading=True)
    assert pace.speed.reading_s == pytest.approx(0.2)


def test_the_slowest_pi_is_given_a_speed_too():
    pace = Pace(10, adapts=False)
    run(pace, 4, 2)
    assert pace.speed.fps == 0.5


def test_one_slow_throw_changes_nothing_and_the_rate_comes_back_after_a_busy_spell():
    pace = Pace(10, adapts=True)
    now = run(pace, 4, 0.4, run(pace, 20, 0.01))
    assert pace.fps == 10
    now = run(pace, 20, 0.11, now)
    assert pace.fps == 7
    run(pace, 150, 0.01, now)
    assert pace.fps == 10


def test_the_picture_never_shrinks_so_far_that_the_plate_is_lost():
    pace = Pace(10, adapts=True)
    pace.size_for(2304, 1296)
    pace.note_plate(SimpleNamespace(px_per_pip=20), too_far=False)
    run(pace, 200, 0.5)
    assert pace.size_for(2304, 1296) == (1728, 972)
    pace.note_plate(None, too_far=True)
    assert pace.size_for(2304, 1296) == (2304, 1296)


def test_figures_keep_their_numbers_and_dice_are_read_when_the_picture_shrinks(monkeypatch):
    scene = Scene()
    film = Film(scene).rest().place(Minifigure(at=scene.plate.point(8, 8.5))).rest()
    before = len(list(film))
    frames = list(film.rest().rest().throw(LegoDie("nature", at=(150, 0))).rest())

    class Frames(Source):
        name, read = "film", iter(frames).__next__

    reports = []
    observer = Observer(Frames(), reports.append, scene.lens.fov, Orders())
    for number in range(len(frames)):
        if number == before:
            monkeypatch.setattr(observer.pace, "size_for", lambda width, height: (width * 3 // 4, height * 3 // 4))
        observer.step()
    seen = [report.figures for report in reports if isinstance(report, FiguresSeen) and report.figures]
    assert [figure.id for figure in [report for report in reports if isinstance(report, FiguresSeen)][-1].figures] == [
        1
    ]
    assert seen[-1][0].at == pytest.approx(seen[0][0].at, abs=0.5)
    assert [[die.colour for die in report.dice] for report in reports if isinstance(report, Rolled)] == [["green"]]
