import json
import os
import random
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest

from brickref.device.cli import main
from brickref.device.errors import BadInput
from brickref.device.settings import write_settings
from brickref.device.storage import database
from brickref.device.storage.archive import MANIFEST
from brickref.device.storage.backup import back_up
from brickref.device.storage.restore import restore
from tests.device.rig import rig

NEW_GAME = {"game": "creationary", "mode": 1, "players": ["Ana", "Ben", "Cleo"]}


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data"
    write_settings(folder, {"language": "de"})
    with rig(folder) as table:
        table.send("new_game", **NEW_GAME)
    (folder / "gallery").mkdir(exist_ok=True)
    (folder / "gallery/Bär.jpg").write_bytes(b"a photo")
    return folder


@pytest.fixture
def backup(data):
    back_up(data, data.parent / "backup.zip")
    return data.parent / "backup.zip"


@pytest.fixture
def brickref(capsys):
    def run(command, file, data):
        status = main([command, str(file), "--data", str(data)])
        said = "".join(capsys.readouterr())
        assert said.count("\n") == 1
        return status, said

    return run


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("table.db-"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def rewrite(backup, changes, **manifest):
    with zipfile.ZipFile(backup) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()} | changes
    entries[MANIFEST] = json.dumps(json.loads(entries[MANIFEST]) | manifest)
    with zipfile.ZipFile(backup, "w") as archive:
        for name, content in entries.items():
            if content is not None:
                archive.writestr(name, content)


def test_a_backup_comes_back_whole_and_what_it_replaces_is_kept(data, tmp_path, brickref):
    before = contents(data)
    assert brickref("backup", tmp_path, data)[0] == 0
    (file,) = tmp_path.glob("brickref-*.zip")
    assert file.stat().st_mode & 0o077 == 0
    for n in (1, 2):
        (data / "later.txt").write_text(str(n))
        status, said = brickref("restore", file, data)
        assert (status, contents(data), data.stat().st_mode & 0o777) == (0, before, 0o700)
        assert f"data.before-restore-{n}" in said
        assert (tmp_path / f"data.before-restore-{n}/later.txt").read_text() == str(n)
    assert restore(file, tmp_path / "new/pi") is None
    with rig(tmp_path / "new/pi") as table:
        assert table.snapshot.players == ("Ana", "Ben", "Cleo")


def test_a_backup_of_a_busy_table_has_every_command_acknowledged_before_it(data, tmp_path):
    done, acknowledged = threading.Event(), [0]
    with rig(data) as table:

        def play():
            while not done.is_set():
                acknowledged.append(
                    table.send("adjust", player="Ana", points=1 if len(acknowledged) % 2 else -1).revision
                )

        player = threading.Thread(target=play)
        player.start()
        try:
            for n in range(10):
                revision = acknowledged[-1]
                back_up(data, tmp_path / f"{n}.zip")
                restore(tmp_path / f"{n}.zip", tmp_path / str(n))
                assert database.read(tmp_path / str(n) / "table.db").table.revision >= revision
        finally:
            done.set()
            player.join()
    assert acknowledged[-1] > acknowledged[1]


def test_restoring_under_a_running_table_says_how_to_stop_it(data, backup, brickref):
    with rig(data):
        status, said = brickref("restore", backup, data)
    assert status == 2 and "the table is running; stop it" in said
    assert sorted(path.name for path in data.parent.iterdir()) == ["backup.zip", "data"]


def newer_games(folder):
    with closing(sqlite3.connect(folder / "newer.db")) as games:
        games.execute("PRAGMA user_version = 99")
    return (folder / "newer.db").read_bytes()


SPOILERS = {
    "newer backup": (lambda file: rewrite(file, {}, version=2, files="other"), "newer Brickref"),
    "newer games": (lambda file: rewrite(file, {"data/table.db": newer_games(file.parent)}), "newer Brickref"),
    "newer settings": (lambda file: rewrite(file, {"data/settings.toml": "version = 99"}), "newer Brickref"),
    "bad games": (
        lambda file: rewrite(file, {"data/table.db": "x" * 999, "data/table.spare.db": "x" * 999}),
        "damaged",
    ),
    "lost photo": (lambda file: rewrite(file, {"data/gallery/Bär.jpg": None}), "damaged"),
    "nothing in it": (lambda file: rewrite(file, {}, files=[]), "damaged"),
    "climbing name": (lambda file: rewrite(file, {"data/../../out": "x"}, files=["../../out"]), "outside"),
    "absolute name": (lambda file: rewrite(file, {}, files=[str(file.parent / "out")]), "outside"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:-30]), "damaged"),
    "another zip": (lambda file: zipfile.ZipFile(file, "w").close(), "no Brickref backup"),
    "missing": (lambda file: file.unlink(), "No such file"),
}


@pytest.mark.parametrize("fault", SPOILERS)
def test_a_bad_backup_is_refused_and_nothing_changes(data, backup, brickref, fault):
    spoil, cause = SPOILERS[fault]
    spoil(backup)
    before = contents(data.parent)
    status, said = brickref("restore", backup, data)
    assert status == 2 and cause in said
    assert contents(data.parent) == before


def test_a_flipped_byte_is_refused_or_does_not_matter(data, backup, tmp_path):
    good, before, dice, refused = backup.read_bytes(), contents(data), random.Random(1), 0
    for n in range(60):
        at = dice.randrange(len(good)) if n % 2 else len(good) - dice.randrange(1, 500)
        backup.write_bytes(good[:at] + bytes([good[at] ^ 0x55]) + good[at + 1 :])
        try:
            restore(backup, tmp_path / str(n))
            assert contents(tmp_path / str(n)) == before
        except BadInput:
            refused += 1
    assert refused > 30


def test_damaged_games_do_not_keep_the_rest_from_being_saved(data, tmp_path):
    (data / "table.db").write_bytes(b"scribble" * 100)
    back_up(data, tmp_path / "backup.zip")
    restore(tmp_path / "backup.zip", tmp_path / "new")
    with rig(tmp_path / "new") as table:
        assert table.snapshot.players == ("Ana", "Ben", "Cleo")


@pytest.mark.parametrize("spare", [b"scribble" * 100, None])
def test_a_backup_that_could_not_be_restored_is_not_made_until_the_table_has_set_the_damage_aside(
    data, brickref, spare
):
    (data / "table.db").write_bytes(b"scribble" * 100)
    (data / "table.spare.db").write_bytes(spare) if spare else (data / "table.spare.db").unlink()
    status, said = brickref("backup", data.parent / "backup.zip", data)
    assert (status, "damaged" in said, list(data.parent.iterdir())) == (2, True, [data])
    with rig(data):
        pass
    assert brickref("backup", data.parent / "backup.zip", data)[0] == 0
    assert brickref("restore", data.parent / "backup.zip", data)[0] == 0


def test_what_is_still_in_the_log_is_backed_up_where_sqlite_cannot_make_its_index(data, tmp_path):
    (cut := tmp_path / "cut").mkdir()
    with rig(data) as table:
        revision = table.send("adjust", player="Ana", points=1).revision
        for name in ("table.db", "table.db-wal"):
            shutil.copy(data / name, cut)
    (cut / "table.db-shm").symlink_to(tmp_path / "no/where")
    back_up(cut, tmp_path / "backup.zip")
    restore(tmp_path / "backup.zip", tmp_path / "new")
    assert database.read(tmp_path / "new/table.db").table.revision == revision


def test_recordings_are_left_out(data, tmp_path):
    (data / "recordings").mkdir()
    (data / "recordings/1.zip").touch()
    assert "recordings/1.zip" not in back_up(data, tmp_path / "backup.zip").files


def test_mistaken_places_are_refused(data, backup, tmp_path, brickref):
    before = contents(tmp_path)
    assert "already there" in brickref("backup", backup, data)[1]
    assert "name a file elsewhere" in brickref("backup", data / "in.zip", data)[1]
    assert "No such file" in brickref("backup", tmp_path / "no/where.zip", data)[1]
    assert "No table has stored" in brickref("backup", tmp_path / "new.zip", tmp_path / "none")[1]
    assert "holds other things" in brickref("restore", backup, tmp_path)[1]
    assert "Nothing was restored" in brickref("restore", backup, backup)[1]
    assert contents(tmp_path) == before


def test_links_are_not_followed(data, tmp_path):
    (tmp_path / "private").write_text("not the table's")
    (data / "link").symlink_to(tmp_path / "private")
    assert "link" not in back_up(data, tmp_path / "backup.zip").files


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_under_sudo_the_backup_is_the_user_s_and_the_restored_data_the_service_s(data, tmp_path, brickref, monkeypatch):
    monkeypatch.setenv("SUDO_UID", "1000")
    monkeypatch.setenv("SUDO_GID", "1000")
    for path in (data, *data.rglob("*")):
        os.chown(path, 990, 991)
    brickref("backup", tmp_path / "backup.zip", data)
    assert {path.stat().st_uid for path in data.rglob("*")} == {990}
    brickref("restore", tmp_path / "backup.zip", data)
    assert (tmp_path / "backup.zip").stat().st_uid == 1000
    assert {(path.stat().st_uid, path.stat().st_gid) for path in (data, *data.rglob("*"))} == {(990, 991)}
