"""The look, measure and watch commands."""

import json
import math
import subprocess
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from brickref.device.cli import main
from brickref.device.files import pictures
from brickref.device.simulator import LegoDie, Minifigure, render
from tests.vision.dice_films import BARE, REST, WITH_PLATE, film

DIE = LegoDie("things", at=(140, -40), turn=25)
SCENE = WITH_PLATE.adding(DIE)
START, END = ("{:.1f},{:.1f}".format(*SCENE.lens.to_px(SCENE.plate.point(*at))) for at in ((4, 4), (10, 12)))


@pytest.fixture
def run(capfd):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        return status, [json.loads(line) for line in out.splitlines()] if "--json" in arguments else out, err

    return run


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(str(tmp_path / "table.jpg"), render(SCENE))
    return tmp_path / "table.jpg"


@pytest.fixture
def empty_table(tmp_path):
    cv2.imwrite(str(tmp_path / "bare.jpg"), render(BARE))
    return tmp_path / "bare.jpg"


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recording")
    frames = film(WITH_PLATE).throw(DIE).rest(REST).place(Minifigure(at=SCENE.plate.point(10, 10.5))).rest(REST)
    for number, frame in enumerate(frames):
        cv2.imwrite(str(folder / f"{number:03}.jpg"), frame)
    return folder


def one_line(text):
    return text.startswith("brickref: ") and text.count("\n") == 1


def test_look_as_json(run, photo):
    status, (seen,), err = run("look", photo, "--json")
    assert (status, err, seen["file"], seen["plate"]["studs"]) == (0, "", str(photo), [32, 32])
    (die,) = seen["dice"]
    assert math.dist(die.pop("centre_px"), SCENE.centre_px(DIE)) < 5
    assert die == {"kind": "lego", "colour": "blue", "printed": True, "value": None, "sure": True}


def test_places_are_in_the_file_s_pixels_though_a_large_picture_is_read_at_half_its_width(run, photo, monkeypatch):
    cv2.imwrite(str(photo), cv2.resize(render(SCENE), None, fx=2, fy=2))
    monkeypatch.setattr(pictures, "HALVED_ABOVE_PIXELS", 0)
    (die,) = run("look", photo, "--json")[1][0]["dice"]
    assert math.dist(die["centre_px"], 2 * np.array(SCENE.centre_px(DIE))) < 10
    ends = (",".join(str(2 * float(number)) for number in end.split(",")) for end in (START, END))
    assert run("measure", photo, *ends)[1].startswith("10 pips")


def test_look_for_people(run, photo):
    _, out, _ = run("look", photo)
    assert "printed blue" in out
    assert "plate of 32 x 32 studs" in out


def test_look_says_why_it_is_not_sure(run, photo):
    cv2.imwrite(str(photo), render(WITH_PLATE.adding(LegoDie("things", at=(120, 0), tilt=30))))
    assert "not sure, perhaps" in (out := run("look", photo)[1])
    assert "throw again" in out
    (die,) = run("look", photo, "--json")[1][0]["dice"]
    assert (die["sure"], die["doubt"], die["likely"][0]["colour"]) == (False, "cocked", "blue")


def test_an_empty_table_gets_a_hint_and_status_1(run, empty_table):
    status, out, _ = run("look", empty_table)
    assert status == 1
    assert "no die: photograph it from above" in out
    assert "no plate: " in out


@pytest.mark.parametrize("fault", ["missing", "empty", "cut off", "text", "huge", "folder"])
def test_a_bad_file_gets_one_line_and_the_others_are_still_read(run, photo, fault):
    bad = photo.with_name("bad.png")
    if fault == "huge":
        Image.new("1", (10100, 10000)).save(bad)
    elif fault == "folder":
        bad.mkdir()
    elif fault != "missing":
        bad.write_bytes({"empty": b"", "cut off": photo.read_bytes()[:9000], "text": b"hello"}[fault])
    status, (first, second), err = run("look", bad, photo, "--json")
    assert status == 2
    assert one_line(err)
    assert "bad.png" in err
    assert (first["dice"], "error" in first, second["dice"][0]["colour"]) == ([], True, "blue")
    status, out, err = run("measure", bad, START, END)
    assert (status, out, one_line(err)) == (2, "", True)


@pytest.mark.parametrize("form", ["turned", "alpha", "16-bit"])
def test_phone_photos_work_as_they_come(run, tmp_path, form):
    picture, path = render(SCENE), tmp_path / f"Léa's dé 1.{'jpg' if form == 'turned' else 'png'}"
    if form == "turned":
        exif = Image.Exif()
        exif[0x0112] = 6
        Image.fromarray(np.rot90(picture[..., ::-1])).save(path, exif=exif, quality=92)
    else:
        deep = cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA) if form == "alpha" else picture.astype(np.uint16) * 257
        path.write_bytes(cv2.imencode(".png", deep)[1])
    (die,) = run("look", path, "--json")[1][0]["dice"]
    assert die["colour"] == "blue"
    assert math.dist(die["centre_px"], SCENE.centre_px(DIE)) < 5


def test_a_greyscale_photo_gives_the_plate_and_dots_but_no_colour(run, photo):
    scene = SCENE.adding(LegoDie("4", at=(140, 60)), LegoDie("challenge", at=(140, 120)))
    cv2.imwrite(str(photo), cv2.cvtColor(render(scene), cv2.COLOR_BGR2GRAY))
    (seen,) = run("look", photo, "--json")[1]
    assert seen["plate"]["studs"] == [32, 32]
    assert [die["value"] for die in seen["dice"] if die["sure"]] == [4]
    assert len(seen["dice"]) == 3


def test_look_saves_what_it_found(run, photo):
    assert run("look", photo, "--save", photo.with_name("seen.png"))[0] == 0
    drawn = cv2.absdiff(cv2.imread(str(photo.with_name("seen.png"))), cv2.imread(str(photo))).any(axis=2)
    x, y = map(round, SCENE.centre_px(DIE))
    assert drawn[y, x : x + 60].any()
    assert not drawn[y, x]


def test_pictures_of_one_name_are_saved_side_by_side(run, photo, tmp_path):
    run("look", photo, photo, "--save", tmp_path / "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["table-seen-2.jpg", "table-seen.jpg"]


@pytest.mark.parametrize("name", ["table.jpg", "seen.pdf", "table.jpg/seen.png"])
def test_a_bad_place_to_save_is_refused_and_the_photo_is_kept(run, photo, name):
    before = photo.read_bytes()
    status, _, err = run("look", photo, "--save", photo.parent / name)
    assert (status, one_line(err), photo.read_bytes()) == (2, True, before)


def test_measure(run, photo):
    assert run("measure", photo, START, END, "--json")[1][0]["pips"] == pytest.approx(10, abs=0.15)
    status, out, _ = run("measure", photo, START, END, "--save", photo.with_name("line.jpg"))
    assert (status, out.startswith("10 pips"), photo.with_name("line.jpg").exists()) == (0, True, True)


@pytest.mark.parametrize("point", ["12", "a,b", "1,2,3", "nan,4", "5000,10", "10,-3"])
def test_measure_refuses_what_is_no_point_of_the_picture(run, photo, point):
    status, _, err = run("measure", photo, START, point)
    assert (status, one_line(err)) == (2, True)


def test_measure_without_a_plate(run, empty_table):
    status, out, err = run("measure", empty_table, START, END, "--json")
    assert (status, out, one_line(err)) == (1, [{"pips": None}], True)


def test_watch_as_json(run, recording):
    status, events, err = run("watch", recording, "--fps", 10, "--fov", 62.2, "--json")
    plate, roll, figures = (event for event in events if event.get("figures") != [])
    assert (status, err) == (0, "")
    assert (plate["event"], plate["frame"], plate["studs"]) == ("plate", 3, [32, 32])
    assert (roll["event"], roll["frame"], roll["dice"][0]["colour"]) == ("roll", 11, "blue")
    assert (figures["event"], len(figures["figures"])) == ("figures", 1)


def test_watch_for_people(run, recording):
    assert "1.1 s  frame 11    LEGO die at " in run("watch", recording)[1]


@pytest.mark.parametrize(("option", "fps"), [((), 25), (("--fps", 5), 5)])
def test_watch_takes_a_videos_own_frame_rate_unless_told_another(run, tmp_path, option, fps):
    picture = render(WITH_PLATE.seen(size=(800, 600)))
    video = cv2.VideoWriter(str(tmp_path / "plate.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 25, (800, 600))
    for _ in range(25):
        video.write(picture)
    video.release()
    seconds, _, _, frame, *_ = run("watch", tmp_path / "plate.avi", *option)[1].split()
    assert seconds == f"{int(frame) / fps:.1f}" != "0.0"


@pytest.mark.parametrize("option", [("--fps", "0"), ("--fps", "fast"), ("--fov", "400"), ("--fov", "nan")])
def test_watch_refuses_impossible_numbers(run, recording, option):
    status, _, err = run("watch", recording, *option)
    assert (status, one_line(err)) == (2, True)


def test_watch_without_frames_or_without_anything_in_them(run, tmp_path):
    assert run("watch", tmp_path / "nowhere")[0] == run("watch", tmp_path)[0] == 2
    cv2.imwrite(str(tmp_path / "0.jpg"), render(BARE))
    status, _, err = run("watch", tmp_path)
    assert (status, one_line(err)) == (1, True)


def test_watch_goes_on_past_a_damaged_frame_and_keeps_count(run, recording, tmp_path):
    for frame in recording.iterdir():
        (tmp_path / frame.name).write_bytes(frame.read_bytes()[: 500 if frame.stem == "006" else None])
    status, events, err = run("watch", tmp_path, "--json")
    assert (status, one_line(err)) == (2, True)
    assert [event["frame"] for event in events if event["event"] == "roll"] == [11]


def test_facts_can_be_read_without_loading_opencv():
    check = "import sys, brickref.vision.facts; sys.exit('cv2' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_watching_a_recording_does_not_wait_for_the_games_to_be_imported():
    check = "import sys, brickref.device.cli.watch; sys.exit('brickref.game.table' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
