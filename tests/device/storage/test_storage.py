import errno
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import msgspec
import pytest

from brickref.device.app.referee import Referee, RunOptions
from brickref.device.storage import database, saver, states
from brickref.game import apply, view
from brickref.game.games import GAMES
from brickref.game.model.commands import Button, Roll
from brickref.game.model.preferences import Preferences
from brickref.game.model.signals import Report, Started
from brickref.game.table.dispatch import UNDO_STEPS
from tests.device.rig import BRICKREF, Played, rig, settings_for, until

NEW_GAME = {"type": "new_game", "game": "creationary", "mode": 1, "players": ["Ana", "Ben", "Cleo"], "minutes": 1}
POINT = {"type": "adjust", "player": "Ana", "points": 1}


@pytest.fixture
def data(tmp_path):
    """A game in which Ana has a point."""
    with rig(tmp_path) as table:
        table.send(**NEW_GAME)
        table.send(**POINT, id="first")
    return tmp_path


def test_a_restart_resumes_the_game_with_its_undo_and_its_ids(data):
    with rig(data) as table:
        assert table.send(**POINT, id="first").ok
        assert (table.snapshot.scores["Ana"], table.snapshot.revision) == (1, 2)
        table.send("undo")
        assert table.snapshot.scores["Ana"] == 0


def test_a_running_clock_is_saved_every_five_seconds_and_comes_back_paused(data):
    with rig(data) as table:
        table.send("roll", face="nature")
        table.send("button")
        table.wait(12)
        until(lambda: view(database.read(data / "table.db").table).timer.remaining_s < 51)
    with rig(data) as table:
        table.wait(5)
        assert (table.snapshot.timer.running, table.snapshot.timer.remaining_s) == (False, 48)
        table.tap()
        assert table.snapshot.timer.running


def test_history_on_disk_is_bounded(data, monkeypatch):
    monkeypatch.setattr(database, "MOST_REPLIES", 20)
    with rig(data) as table:
        for n in range(UNDO_STEPS + 10):
            table.send(**POINT, id=n)
    saved = database.read(data / "table.db")
    assert (len(saved.table.past), len(saved.replies)) == (UNDO_STEPS, 20)


def spoil_a_state(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE present SET json = '{\"seed\": '")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(b"not a database" * 999),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\xff")),
        spoil_a_state,
    ],
    ids=["emptied", "overwritten", "cut short", "torn", "bad state"],
)
def test_a_damaged_database_is_kept_and_play_goes_on_from_the_last_good_state(data, damage):
    damage(data / "table.db")
    damaged = (data / "table.db").read_bytes()
    with rig(data) as table:
        assert table.snapshot.scores["Ana"] == 1
        assert "kept as table.damaged-1.db" in table.problems[0]
        assert table.send(**POINT).saved
    assert (data / "table.damaged-1.db").read_bytes() == damaged
    with rig(data) as table:
        assert (table.snapshot.scores["Ana"], table.problems) == (2, [])


def change_undo_row(path, old, new):
    with closing(sqlite3.connect(path)) as db, db:
        (state,) = db.execute("SELECT json FROM past WHERE revision = 3").fetchone()
        assert old in state
        db.execute("UPDATE past SET json = ? WHERE revision = 3", (state.replace(old, new),))


@pytest.mark.parametrize("flipped", [b'"Ana";1', b'"Ana":3'], ids=["unreadable", "plausible"])
def test_a_flipped_bit_in_an_undo_step_costs_that_step_and_never_reaches_the_spare(data, flipped):
    with rig(data) as table:
        table.send(**POINT)
        change_undo_row(data / "table.db", b'"Ana":1', flipped)
        table.send(**POINT, id="last")
    assert database.read(data / "table.spare.db").whole
    (data / "table.spare.db").unlink()
    with rig(data) as table:
        assert "a step of undo may be lost" in table.problems[0]
    with rig(data) as table:
        table.send(**POINT, id="last")
        assert (table.snapshot.scores["Ana"], table.problems) == (3, [])
        for points in (2, 0):
            table.send("undo")
            assert table.snapshot.scores["Ana"] == points


def test_no_flipped_bit_anywhere_in_the_database_changes_the_games(data):
    good, luck = (data / "table.db").read_bytes(), random.Random(1)
    states = database.read(data / "table.db").table.states
    # A flip in the version number makes it a newer Brickref's, which is left untouched.
    for at in luck.sample([at for at, byte in enumerate(good) if byte and not 60 <= at < 64], 300):
        (data / "table.db").write_bytes(good[:at] + bytes([good[at] ^ 1 << luck.randrange(8)]) + good[at + 1 :])
        assert database.find(data).saved.table.states == states


def test_a_state_that_would_not_open_does_not_become_the_spare(data):
    table = database.read(data / "table.db").table
    with pytest.raises(database.Damaged):
        database.spare_of(msgspec.structs.replace(table, welcome="no such step"), ())


@pytest.mark.parametrize("spare", [b"", b"torn" * 999])
@pytest.mark.parametrize("games", [None, b"scribble" * 99])
def test_a_damaged_spare_is_kept_too_and_the_screen_says_so(data, games, spare):
    (data / "table.db").write_bytes(games) if games else (data / "table.db").unlink()
    (data / "table.spare.db").write_bytes(spare)
    with rig(data) as table:
        assert "could not be read; the file is kept as table.damaged-1.db" in table.problems[0]
        assert table.send(**NEW_GAME).saved
    assert {path.read_bytes() for path in data.glob("table.damaged-?.db")} == {games, spare} - {None}


def test_a_database_that_has_gone_is_replaced_by_the_spare_and_the_notice_passes(data):
    (data / "table.db").unlink()
    with rig(data) as table:
        assert table.snapshot.scores["Ana"] == 1
        assert "gone missing" in table.problems[0]
        table.skip(60)
        assert table.send(**POINT).saved
        assert table.problems == []


def test_a_start_on_a_full_disk_after_a_power_cut_has_the_latest_commands(data, tmp_path_factory):
    cut = tmp_path_factory.mktemp("cut")
    with rig(data) as table:
        table.send(**POINT)
        for name in ("table.db", "table.db-wal"):
            shutil.copy(data / name, cut)
    log = (cut / "table.db-wal").read_bytes()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        saved = database.read(cut / "table.db")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert view(saved.table).scores["Ana"] == 2
    assert (cut / "table.db-wal").read_bytes() == log


def test_commands_are_still_answered_after_a_fault_in_saving(data, monkeypatch):
    with rig(data) as table:
        with monkeypatch.context() as broken:
            broken.setattr(database.Database, "write", lambda *_: 1 / 0)
            assert table.send(**POINT).saved is False
        assert table.send(**POINT).saved


def test_data_from_a_newer_version_is_left_untouched(data):
    with closing(sqlite3.connect(data / "table.db")) as db:
        db.execute("PRAGMA user_version = 99")
    for name in ("taught.json", "phones.json"):
        (data / name).write_text('{"version": 99}')
    before = {name: (data / name).read_bytes() for name in ("table.db", "table.spare.db", "taught.json", "phones.json")}
    with rig(data) as table:
        reply = table.send(**NEW_GAME)
        assert (reply.ok, reply.saved) == (True, False)
        assert ["newer Brickref" in problem for problem in table.problems] == [True] * 3
    assert before == {name: (data / name).read_bytes() for name in before}


def test_a_game_that_this_version_does_not_know_is_carried_along_with_its_undo(data):
    with patch.dict(GAMES):  # unlike monkeypatch, it puts the games back in their order
        del GAMES["creationary"]
        saved = database.read(data / "table.db")
        assert (saved.whole, saved.table.front) == (True, "home")
        started, _ = apply(saved.table, Started(Preferences()), 0.0)
        with closing(database.Database(data / "table.db")) as file:
            file.write(started)
        (data / "table.db").write_bytes(database.spare_of(database.read(data / "table.db").table, ()))
    with rig(data) as table:
        table.send("go", to="creationary")
        assert (table.snapshot.scores["Ana"], table.problems) == (1, [])
        table.send("undo")
        assert table.snapshot.scores["Ana"] == 0


def test_a_game_s_migrations_run_in_order_from_the_version_that_it_was_stored_in(monkeypatch):
    class Count(msgspec.Struct):
        steps: list[int]

    steps = {n: lambda state, n=n: {"steps": [*state["steps"], n]} for n in (1, 2, 4)}
    monkeypatch.setitem(GAMES, "count", SimpleNamespace(idle=Count([]), rules=SimpleNamespace(migrations=steps)))
    monkeypatch.setattr(states, "VERSION", 5)
    assert states.unpack(states.StoredState("count", 2, msgspec.Raw(b'{"steps": []}'))) == Count([2, 4])


def test_an_upgrade_that_is_cut_short_leaves_the_old_database_whole(tmp_path):
    def power_cut():
        raise OSError
        yield

    path = Path(shutil.copy(Path(__file__).parents[1] / "samples/v1/table.db", tmp_path))
    before = database.read(path)
    with closing(database.Database(path)) as upgrading, pytest.raises(OSError):
        upgrading.write(before.table, power_cut())
    assert database.read(path) == before


def test_a_newer_version_s_spare_is_left_untouched_too(data):
    (data / "table.db").write_bytes(b"torn")
    with closing(sqlite3.connect(data / "table.spare.db")) as db:
        db.execute("PRAGMA user_version = 99")
    before = (data / "table.spare.db").read_bytes()
    with rig(data) as table:
        assert table.send(**NEW_GAME).saved is False
    assert (data / "table.spare.db").read_bytes() == before


def test_when_no_file_can_grow_play_goes_on_and_saving_catches_up_by_itself(data):
    with Played(data) as table:
        limits = resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        reply = table.send(**POINT, id="unsaved")
        assert (reply["ok"], reply["saved"], table.state["scores"]["Ana"]) == (True, False, 2)
        assert "not being saved" in until(lambda: table.state["problems"])[0]["text"]
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, limits)
        until(lambda: not table.state["problems"])
    with rig(data) as table:
        table.send(**POINT, id="unsaved")
        assert table.snapshot.scores["Ana"] == 2


@pytest.mark.parametrize(
    ("fault", "says"), [(errno.ENOSPC, "The disk is full"), (errno.EROFS, "Read-only file system")]
)
def test_a_full_or_read_only_disk_at_the_start_keeps_the_game_and_says_so(data, monkeypatch, fault, says):
    def refuse(path):
        raise OSError(fault, os.strerror(fault))

    monkeypatch.setattr(saver, "Database", refuse)
    with rig(data) as table:
        assert table.send(**POINT).saved is False
        assert table.snapshot.scores["Ana"] == 2
        assert says in table.until(lambda: table.problems)[0]


def test_a_second_copy_on_the_same_data_is_turned_away(data):
    flags = ["--headless", "--camera", "none", "--listen", "127.0.0.1:0", "--data", data]
    with rig(data) as table:
        second = subprocess.run([*BRICKREF, "play", *flags], capture_output=True, text=True)
        assert table.send(**POINT).saved
    assert second.returncode == 2
    assert second.stderr.startswith("brickref: Another Brickref is using")


def test_being_told_to_stop_ends_cleanly_with_nothing_lost(data):
    with Played(data) as table:
        table.send(**POINT)
        table.process.send_signal(signal.SIGTERM)
        assert table.process.wait(30) == 0
        assert table.process.stderr.read() == ""
    assert view(database.read(data / "table.spare.db").table).scores["Ana"] == 2


@pytest.mark.parametrize("jump", [86_400, -86_400])
def test_the_wall_clock_jumping_leaves_the_time_remaining(data, monkeypatch, jump):
    with Referee(RunOptions(data, settings_for())) as referee:
        for command in (Roll("nature"), Button()):
            referee.inbox.put(command)
        referee.loop.turn()
        real = time.time
        monkeypatch.setattr(time, "time", lambda: real() + jump)
        referee.inbox.put(Report(camera="moving"))
        referee.loop.turn()
        assert referee.loop.update.public.timer.running
        assert 30 < referee.loop.update.public.timer.remaining_s <= 60


def test_200_kills_at_random_moments_lose_no_acknowledged_command(tmp_path):
    cuts = [sys.executable, "-m", "tests.device.storage.power_cuts", tmp_path, "200"]
    done = subprocess.run(cuts, capture_output=True, text=True, cwd=Path(__file__).parents[3])
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) >= 150
    assert not list(tmp_path.glob("*damaged*"))


def test_a_deleted_player_is_in_neither_the_spare_nor_a_later_backup(tmp_path):
    with rig(tmp_path) as table:
        table.send(**NEW_GAME | {"players": ["Ana", "Ben", "Zebedee"]})
        for _ in range(5):
            table.send(**POINT)
        table.send("end_game")
        table.send("delete_player", player="Zebedee")
    for name in ("table.db", "table.spare.db"):
        assert b"Zebedee" not in database.copy_of(tmp_path / name)
