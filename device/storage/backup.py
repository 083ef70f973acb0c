"""Packs the whole data folder into one file, and proves that it can be restored."""

import os
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec

from brickref.device.errors import BadInput
from brickref.device.files.data_folder import GAMES
from brickref.device.files.disk import flush_folder
from brickref.device.storage import database
from brickref.device.storage.archive import FOLDER, MANIFEST, VERSION, IsNewer, Manifest, holds_a_table, unpack

_LOG = f"{GAMES}-wal"
# SQLite's own files are in the copy of the database. Recordings are large, and can show a secret card.
# mqtt.json says what this very machine left on its broker. Voices are large, and are fetched again.
_LEFT_OUT = (_LOG, f"{GAMES}-shm", "recordings", "mqtt.json", "voices")


def back_up(data: Path, target: Path, is_newer: IsNewer | None = None) -> Manifest:
    """Safe while the table runs: SQLite gives the games as of one moment, and other files are only replaced whole."""
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if not holds_a_table(data):
            raise BadInput(f"No table has stored anything in {data}; name its folder with --data.")
        if target.exists():
            raise BadInput(f"{target} is already there; name a new file.")
        if target.resolve().is_relative_to(data.resolve()):
            raise BadInput(f"A backup inside {data} would be lost with it; name a file elsewhere.")
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(descriptor, "wb") as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                    manifest = _pack(data, archive)
                file.flush()
                os.fsync(file.fileno())
            # Beside the backup, since the table's own disk may be full.
            with tempfile.TemporaryDirectory(prefix=f"{draft.name}-", dir=target.parent) as scratch:
                unpack(draft, Path(scratch), is_newer, trial=True)
            draft.rename(target)
        finally:
            draft.unlink(missing_ok=True)
        with suppress(OSError):  # not every memory stick's file system can
            flush_folder(target.parent)
    except OSError as error:
        place = target if error.filename in (None, str(draft)) else error.filename
        raise BadInput(f"No backup was made ({place}: {error.strerror}); check that place and its free room.") from None
    except database.Newer:
        raise BadInput(f"No backup was made, since {data} is from a newer Brickref; upgrade this one first.") from None
    except database.Damaged:
        raise BadInput(
            f"No backup was made, since the saved games in {data} are damaged and it could not be restored; "
            "restart the table, which sets them aside, and try again."
        ) from None
    return manifest


def _pack(data: Path, archive: zipfile.ZipFile) -> Manifest:
    manifest = Manifest(VERSION, version("brickref"), [])
    for path, content in _contents(data, data):
        # A name from a memory stick need not be UTF-8, which is all that a zip file can hold.
        name = os.fsencode(path.relative_to(data).as_posix()).decode(errors="replace")
        archive.writestr(FOLDER + name, content)
        manifest.files.append(name)
    archive.writestr(MANIFEST, msgspec.json.encode(manifest))
    return manifest


def _contents(folder: Path, data: Path) -> Iterator[tuple[Path, bytes]]:
    """Not drafts, which are hidden, and not links: under sudo one could lead anywhere."""
    for path in sorted(folder.iterdir()):
        if path.is_symlink() or path.name.startswith(".") or (folder == data and path.name in _LEFT_OUT):
            continue
        with suppress(FileNotFoundError):  # deleted just now
            if path.is_dir():
                yield from _contents(path, data)
            elif path.is_file():
                yield from _games(path) if path == data / GAMES else [(path, path.read_bytes())]


def _games(path: Path) -> list[tuple[Path, bytes]]:
    try:
        return [(path, database.copy_of(path))]
    except sqlite3.Error:  # it is damaged, so keep all that it is made of
        parts = (path, path.with_name(_LOG))
        return [(part, part.read_bytes()) for part in parts if part.is_file() and not part.is_symlink()]
