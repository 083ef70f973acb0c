"""The photos of what was built in adventures, on the disk."""

import os

from brickref.device.games.adventure.files.photos import FOLDER, MOST_SPARE, SceneryPhotos
from brickref.device.storage.backup import back_up
from brickref.device.storage.restore import restore
from tests.device.rig import rig


def test_only_old_photos_that_nothing_shows_make_room(tmp_path):
    photos = SceneryPhotos(tmp_path)
    for number in range(MOST_SPARE + 4):
        photos.add(f"p{number}", b"jpeg", in_use={"p0"})
        os.utime(tmp_path / FOLDER / f"p{number}.jpg", (number, number))
    assert [name for name in ("p0", "p1", "p2", "p3") if photos.read(name)] == ["p0", "p3"]


def test_they_are_in_a_backup(tmp_path):
    with rig(data := tmp_path / "data") as table:
        table.send("new_campaign")
    SceneryPhotos(data).add("bridge", b"jpeg", ())
    back_up(data, tmp_path / "backup.zip")
    restore(tmp_path / "backup.zip", tmp_path / "again")
    assert SceneryPhotos(tmp_path / "again").read("bridge") == b"jpeg"
