"""What the camera learns from corrections, and the recordings that it keeps of them."""

import json
import time
import zipfile
from types import SimpleNamespace

import numpy as np
import pytest

from brickref.device.camera import messages, recorder
from brickref.device.camera.corrections import FILE, Corrections
from brickref.device.camera.observer import Observer
from brickref.device.camera.sources import Source
from brickref.device.cli import main
from brickref.device.i18n import Words
from brickref.game.model.requests import TakePhoto
from brickref.vision.watcher import Watcher
from tests.device.rig import rig, until


def restart_camera(table):
    """As the supervisor does, on the same pretend table."""
    camera = table.referee.camera.handle
    camera._observer = type(camera._observer)(camera._source, camera._report, None, camera._orders)
    table.watch()
    table.watch()


def figures(table):
    return [figure.id for figure in table.snapshot.map.figures]


def test_a_ghost_stays_away_after_a_restart_of_the_camera_until_its_removal_is_undone(tmp_path):
    with rig(tmp_path, "simulator") as table:
        table.send("go", to="range")
        table.watch()
        for spot in ((8.0, 9.5), (22.0, 8.5)):
            table.watch(messages.PlaceFigure(spot))
        ghost, real = figures(table)
        table.send("remove_figure", figure=ghost)
        table.watch()
        restart_camera(table)
        table.watch(messages.DragFigure((8.0, 9.5), (8.0, 20.5)))
        assert figures(table) == [real]
        table.send("undo")
        table.watch()
        assert sorted(figures(table)) == [ghost, real]
        assert table.snapshot.map.figures[figures(table).index(ghost)].at == pytest.approx((8, 20.5), abs=1)
        assert not (tmp_path / "recordings").exists()


def test_a_photo_that_a_failed_camera_owes_comes_back_empty(tmp_path):
    with rig(tmp_path, "simulator") as table:
        link = table.referee.camera
        table.watch()
        kept = []
        link._keep_photo = lambda request, jpeg: kept.append(jpeg)
        link.follow(SimpleNamespace(camera=table.referee.loop.update.camera, events=(TakePhoto(),)))
        link._hear(messages.CameraStatus("restarting", "hung"))
        link.follow(SimpleNamespace(camera=table.referee.loop.update.camera, events=(TakePhoto(),)))
        until(lambda: kept == [None, None])


def test_a_recording_skips_pauses_keeps_time_and_stays_within_its_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_RECORDINGS", 2)
    folder, failures, frame = tmp_path / "recordings", [], np.zeros((8, 8, 3), np.uint8)
    kept = recorder.Recorder(folder, failures.append)

    def saved(number):
        kept.save("why")
        until((folder / f"correction-{number:06}.zip").exists)
        with zipfile.ZipFile(folder / f"correction-{number:06}.zip") as archive:
            assert json.loads(archive.read("recording.json")) == {"version": 1, "fps": 10, "correction": "why"}
            return len(archive.namelist()) - 1

    for step in range(500):
        kept.add(frame, step / 5, moving=step < 3)
    assert saved(1) == 5 + recorder.REST_FRAMES
    for _ in range(500):
        kept.add(frame, None, moving=True)
    assert saved(2) == recorder.MOST_FRAMES
    monkeypatch.setattr(recorder, "MOST_BYTES", 5000)
    kept.add(frame, None, moving=True)
    assert 0 < saved(3) < 10
    until(lambda: len(list(folder.iterdir())) == 2)

    monkeypatch.setattr(recorder, "LEAST_FREE_BYTES", 10**18)
    kept.save("why")
    assert until(lambda: failures) == ["No space left on device"]


def face_read(table, face):
    table.watch(messages.ThrowDice((face,)))
    return table.snapshot.creationary.face


def test_a_corrected_die_teaches_the_camera_across_a_restart_until_it_is_undone(tmp_path):
    with rig(tmp_path, "simulator") as table:
        camera = table.referee.camera.handle

        def learnt():
            table.watch()
            return [lesson.really.colour for lesson in camera._observer._watcher.corrections]

        table.send("new_game", players=["Ana", "Ben", "Cleo"])
        table.watch()
        assert face_read(table, "nature") == "nature"
        table.send("correct", face="things")
        assert learnt() == ["blue"]
        table.send("correct", face="buildings")
        assert learnt() == ["red"]
        restart_camera(table)
        table.send("nobody")
        assert face_read(table, "nature") == "buildings"
        for _ in ("roll", "nobody", "second correction"):
            table.send("undo")
        assert learnt() == ["blue"]
        table.send("undo")
        table.send("nobody")
        assert face_read(table, "nature") == "nature"


def test_corrections_outlast_switching_off_and_a_backup_until_they_are_forgotten(tmp_path):
    data, restored = tmp_path / "data", tmp_path / "restored"
    with rig(data, "simulator") as table:
        table.send("new_game", players=["Ana", "Ben", "Cleo"])
        table.watch()
        face_read(table, "nature")
        table.send("correct", face="things")
        table.watch()
        table.send("nobody")
    assert json.loads((data / "corrections.json").read_text())["version"] == 1
    assert main(["backup", str(tmp_path / "all.zip"), "--data", str(data)]) == 0
    assert main(["restore", str(tmp_path / "all.zip"), "--data", str(restored)]) == 0
    with rig(restored, "simulator") as table:
        table.send("new_game", players=["Ana", "Ben", "Cleo"])
        table.watch()
        assert face_read(table, "nature") == "things"
        table.send("nobody")
        table.send("open", menu="settings")
        for label in ("For grown-ups", "Forget corrections", "Yes, forget them"):
            labels = [Words().say(choice.label) for choice in table.snapshot.prompt.choices]
            table.send("pick", index=labels.index(label))
        table.send("back")
        assert face_read(table, "nature") == "nature"
    assert json.loads((restored / "corrections.json").read_text())["dice"] == []


@pytest.mark.parametrize(("stored", "kept_as"), [("{", "corrections.damaged-1.json"), ('{"version": 2}', FILE)])
def test_corrections_that_cannot_be_read_are_not_written_over(tmp_path, stored, kept_as):
    (tmp_path / FILE).write_text(stored)
    corrections = Corrections(tmp_path)
    assert "corrections" in Words().say(corrections.problem)
    corrections.save()
    assert (tmp_path / kept_as).read_text() == stored


def test_a_stray_ordinary_die_is_no_roll_and_the_recording_of_a_correction_replays(tmp_path, capsys):
    with rig(tmp_path, "simulator") as table:
        table.send("set", keep_recordings=True)
        table.send("new_game", players=["Ana", "Ben", "Cleo"])
        table.watch()
        revision = table.snapshot.revision
        table.watch(messages.ThrowDice(values=(5,)))
        assert table.snapshot.revision == revision
        table.watch(messages.ThrowDice(("nature",), (3,)))
        assert table.snapshot.category == "nature"
        for _ in range(5):
            table.watch()
        table.send("correct", face="things")
        table.watch()
        (recording,) = until(lambda: list(tmp_path.glob("recordings/*.zip")))
    assert main(["watch", str(recording)]) == 0
    assert "green" in capsys.readouterr().out


def test_a_short_handful_is_asked_about(tmp_path):
    with rig(tmp_path, "simulator") as table:
        table.watch()
        table.send("new_battle", sides=[{"name": name, "guys": ["gunner"]} for name in ("Us", "Them")])
        table.send("begin")
        while table.snapshot.battle.phase == "rolling":
            table.send("roll_for_me")
        attacker, target = (piece.key for piece in table.snapshot.battle.pieces)
        assert table.send("attack", guy=attacker, target=target, pips=2, judge=True).ok
        wanted = table.referee.loop.update.camera.awaited.count
        table.watch(messages.ThrowDice(values=(5,) * (wanted - 1)))
        table.watch()
        assert Words().say(table.snapshot.prompt.title) == f"I see {wanted - 1} of {wanted}"


def test_a_live_camera_gives_each_frame_its_time(monkeypatch):
    class Live(Source):
        name, live = "live", True

        def read(self):
            return np.zeros((48, 64, 3), np.uint8)

    times = []
    monkeypatch.setattr(Watcher, "feed", lambda self, frame, at: times.append(at) or [])
    before = time.monotonic()
    Observer(Live(), lambda report: None, None, messages.Orders()).step()
    assert before <= times[0] <= time.monotonic()
