"""Test my table under the simulated camera, through to the phone and `brickref watch`."""

import json
import shutil
import zipfile
from collections import namedtuple

import pytest
from playwright.sync_api import expect

from brickref.device.camera.messages import DragFigure, PlaceFigure, ThrowDice
from brickref.device.cli import main
from brickref.device.files.table_test import MANIFEST, NAME, folder_in
from brickref.device.i18n import Words
from brickref.game.model.commands import Open, Pick
from brickref.game.model.signals import Report, SawInTest
from brickref.game.model.status import SeenDie, Tile
from tests.device.rig import rig, until
from tests.device.web.browser import chromium, new_phone  # noqa: F401
from tests.device.web.served import served

SCORE = {
    "rolls": 3,
    "right": 1,
    "wrong": 1,
    "unsure": 0,
    "missed": 1,
    "false_rolls": 0,
    "thrown_again": 0,
    "distances": 2,
    "distances_right": 2,
}


def begin(table):
    table.frame()
    table.choose("settings", "test_my_table", "test_lego_die")
    table.watch()


def files(data):
    return sorted(path.name for path in folder_in(data).iterdir())


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The file of a test that is shortened to three rolls and two distances."""
    data = tmp_path_factory.mktemp("data")
    with pytest.MonkeyPatch.context() as patch, rig(data, "simulator") as table:
        patch.setattr("brickref.game.table.table_test.ROLLS", 3)
        table.say_who_plays("Wilhelmina", "Ben")
        begin(table)
        for face, answer in (("nature", "test_right"), ("things", "test_face_red")):
            table.watch(ThrowDice((face,)))
            table.choose(answer)
        table.choose("test_face_yellow")
        table.watch(PlaceFigure((10, 10.5)), PlaceFigure((10, 13.5)))
        table.choose("test_they_stand")
        table.watch(DragFigure((10, 13.5), (10, 16.5)))
        table.choose("test_they_stand", "test_skip_distances")
        prompt = table.snapshot.prompt
        said = [Words().say(each) for each in (prompt.title, *prompt.lines[:3])]
        assert said == ["Rolls: 1 of 3 right", "Distances: 2 of 2 right", "Misread: 1", "Not noticed: 1"]
        assert table.referee.loop.update.table.plate.figures == ()
        table.frame()
        until(lambda: files(data) == [NAME])
        table.tap()
        table.watch()
        table.watch(ThrowDice(("vehicles",)))
        assert table.snapshot.game == "free"  # the camera is back with the games
    return folder_in(data) / NAME


@pytest.fixture
def table(finished, tmp_path):
    folder_in(tmp_path).mkdir(parents=True)
    shutil.copy(finished, folder_in(tmp_path))
    with served(tmp_path) as table:
        yield table


def test_watch_gives_the_score_that_the_table_gave(finished, capfd):
    assert main(["watch", str(finished), "--json"]) == 0
    *events, last = map(json.loads, capfd.readouterr().out.splitlines())
    assert last == {"event": "score", "score": SCORE, "at_the_table": SCORE}
    assert [each["dice"][0]["colour"] for each in events if each["event"] == "roll"] == ["green", "blue"]
    assert {each["event"] for each in events} == {"plate", "roll", "figures"}


def test_the_file_holds_only_frames_and_answers(finished):
    with zipfile.ZipFile(finished) as archive:
        manifest = json.loads(archive.read(MANIFEST))
        assert archive.namelist() == [*(f"{number:05}.jpg" for number in range(len(manifest["times"]))), MANIFEST]
        assert {member.date_time[0] for member in archive.infolist()} == {1980}
    assert set(manifest) == {"format", "version", "brickref", "fov", "times", "answers"}
    assert set(manifest["answers"]) == {"die", "throws", "spans"}
    assert b"Wilhelmina" not in finished.read_bytes()


@pytest.mark.parametrize(
    ("changes", "frame", "cause"),
    [
        ({"version": 2}, None, "from a newer Brickref"),
        ({"format": "something else"}, None, "is no test of a table"),
        ({"times": []}, None, "is damaged"),
        ({"answers": 7}, None, "is damaged"),
        ({}, None, "is damaged"),
        ({}, b"", "is damaged"),
        ({}, b"no picture", "is damaged"),
    ],
)
def test_a_damaged_or_foreign_file_gets_one_sentence(finished, tmp_path, capfd, changes, frame, cause):
    with zipfile.ZipFile(finished) as good, zipfile.ZipFile(tmp_path / NAME, "w") as bad:
        bad.writestr(MANIFEST, json.dumps(json.loads(good.read(MANIFEST)) | changes))
        if frame is not None:
            bad.writestr("00000.jpg", frame)
    assert main(["watch", str(tmp_path / NAME)]) == 2
    [sentence] = capfd.readouterr().err.splitlines()
    assert cause in sentence


def test_a_download_that_was_cut_off_gets_one_sentence(finished, tmp_path, capfd):
    (tmp_path / NAME).write_bytes(finished.read_bytes()[:100_000])
    assert main(["watch", str(tmp_path / NAME)]) == 2
    [sentence] = capfd.readouterr().err.splitlines()
    assert "is cut off" in sentence


def test_pauses_are_not_filmed_and_a_test_that_is_stopped_or_cut_off_leaves_nothing(tmp_path):
    folder_in(tmp_path).mkdir(parents=True)
    (folder_in(tmp_path) / ".draft-of-a-power-cut").write_bytes(b"frames")
    with rig(tmp_path, "simulator") as table:
        assert files(tmp_path) == []
        begin(table)
        table.watch()
        table.watch()
        [draft] = folder_in(tmp_path).iterdir()
        size = draft.stat().st_size
        table.watch()
        assert draft.stat().st_size == size > 0
        table.choose("test_stop")
        table.frame()
        assert files(tmp_path) == []


def test_a_battle_has_the_same_figures_after_a_test_with_an_ordinary_die(tmp_path):
    with rig(tmp_path, "simulator") as table:
        table.send("new_battle")
        table.watch(PlaceFigure((20, 20.5)), PlaceFigure((10, 10.5)))
        table.send("begin", line_up=True)
        table.send("go", to="home")
        before = table.referee.loop.update.table
        table.send("open", menu="test")
        table.choose("test_dots_die")
        table.watch()
        table.watch(ThrowDice(values=(4,)))
        assert Words().say(table.snapshot.prompt.title) == "I see: 4"
        table.choose("test_stop", "game_battle")
        table.watch()
        after = table.referee.loop.update.table
        assert (after.states, after.plate, len(after.plate.figures) >= 2) == (before.states, before.plate, True)


def test_on_a_full_disk_the_test_goes_on_without_a_film(tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: namedtuple("Usage", "free")(0))
    with rig(tmp_path, "simulator") as table:
        begin(table)
        table.watch(ThrowDice(("nature",)))
        assert table.offered[0] == "test_right"
        assert (files(tmp_path), "make room on the disk" in table.problems[0]) == ([], True)


def test_a_test_that_outlasts_its_film_is_kept_and_scored_as_far_as_it_was_filmed(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr("brickref.game.table.table_test.ROLLS", 2)
    with rig(tmp_path, "simulator") as table:
        begin(table)
        table.watch(ThrowDice(("nature",)))
        table.choose("test_right")
        monkeypatch.setattr("brickref.device.camera.table_test.MOST_BYTES", 0)
        table.watch(ThrowDice(("things",)))
        table.choose("test_right", "test_skip_distances")
        table.frame()
        until(lambda: files(tmp_path) == [NAME])
        assert table.problems == []
    assert main(["watch", str(folder_in(tmp_path) / NAME)]) == 0
    *_, note, _, now = capfd.readouterr().out.splitlines()
    assert (note.startswith("The film ends before"), now) == (True, "Now: Rolls: 1 of 1 right")


def test_a_guest_gets_nothing_and_nobody_gets_a_test_that_has_been_replaced(table):
    table.approve()
    id = table.ask("GET", "/private/test").json["id"]
    routes = [("GET", "/frame"), ("GET", "/file"), ("DELETE", "/file")]
    for method, path in routes:
        assert table.ask(method, f"/private/test{path}?id=1&number=0").refusal == (404, "test_is_gone")
    assert table.ask("GET", f"/private/test/frame?number=99999&id={id}").status == 404
    table.approval = ""
    for method, path in [("GET", ""), *routes]:
        assert table.ask(method, f"/private/test{path}?id={id}").refusal == (403, "needs_approval")


def test_a_phone_saves_the_file_once_it_has_shown_the_recordings(table, finished, new_phone):  # noqa: F811
    phone = new_phone(table.url, width=320)
    table.approve(phone)
    phone.open("More", "Test my table")
    phone.sees("Rolls: 1 of 3 right")
    expect(phone.page.get_by_alt_text("What the camera saw")).to_be_visible()
    expect(phone.button("Save the file")).to_be_disabled()
    assert phone.flaws == []
    with phone.page.expect_response("**/test/frame*"):
        phone.page.get_by_role("slider").press("End")
    with phone.page.expect_response("**/test/frame?number=0&*"):
        phone.page.get_by_role("slider").press("Home")
    expect(phone.button("Save the file")).to_be_disabled()
    phone.press("Watch the recordings")
    with phone.page.expect_download() as download:
        phone.press("Save the file")
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == (NAME, finished.read_bytes())
    phone.press("Delete")
    phone.sees("will be here")
    assert files(table.data) == []


def test_no_face_moves_on_a_phone_when_the_die_is_read_and_the_result_leads_to_the_film(table, new_phone):  # noqa: F811
    phone = new_phone(table.url, width=390, height=664)
    for command in (Report(camera="waiting"), Open("test"), Pick(0)):
        table.put(command)
    phone.sees("Throw the die")
    place = phone.button("Orange").bounding_box()
    table.put(SawInTest(1, (SeenDie(Tile("green")),), None, ()))
    phone.sees("I see: Green")
    assert phone.button("Orange").bounding_box() == place
    for _ in range(12):
        table.put(Pick(1))
    phone.open("Watch the recordings")
    phone.sees("Start a test")
