"""A backup is one zip file: `brickref-backup.json` says what it is, and `data/` holds the files."""

import lzma
import shutil
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

import msgspec

from brickref.device.errors import BadInput
from brickref.device.files.data_folder import GAMES, SETTINGS, SPARE
from brickref.device.files.disk import write_safely
from brickref.device.storage import database

VERSION = 1
MANIFEST = "brickref-backup.json"
FOLDER = "data/"

IsNewer = Callable[[Path], bool]  # whether a data folder holds what only a later Brickref can use

_CHECKED = (GAMES, f"{GAMES}-wal", SPARE, SETTINGS)
# zipfile reports an encrypted or oddly packed entry with RuntimeError, and a missing one with KeyError.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, KeyError, ValueError, RuntimeError)


class _Versioned(msgspec.Struct):
    version: int


class Manifest(_Versioned):
    brickref: str
    files: list[str]


def holds_a_table(data: Path) -> bool:
    return any((data / name).exists() for name in (GAMES, SPARE, SETTINGS))


def unpack(backup: Path, folder: Path, is_newer: IsNewer | None = None, *, trial: bool = False) -> None:
    """Raises `Damaged`, `Newer`, `BadInput` or OSError. A `trial` reads it all, but writes only what it must open."""
    try:
        with zipfile.ZipFile(backup) as archive:
            if not trial and sum(entry.file_size for entry in archive.infolist()) > shutil.disk_usage(folder).free:
                raise BadInput(f"There is no room to unpack {backup}; free some space on the disk.")
            manifest = archive.read(MANIFEST)
            if msgspec.json.decode(manifest, type=_Versioned).version > VERSION:
                raise database.Newer
            for name in msgspec.json.decode(manifest, type=Manifest).files:
                if {"", ".", ".."} & {*name.split("/"), *Path(name).parts} or Path(name).anchor:
                    raise BadInput(f"{backup} would write outside the data folder, so do not trust it; use another.")
                content = archive.read(FOLDER + name)  # reading checks the checksum
                if not trial or name in _CHECKED:
                    write_safely(folder / name, content)
    except (*_DAMAGE, msgspec.DecodeError) as error:
        raise database.Damaged(error) from error
    if not holds_a_table(folder):
        raise database.Damaged("it is empty")
    if is_newer and is_newer(folder):
        raise database.Newer
    if database.find(folder).lost:  # with a good spare, the table mends itself as it starts
        raise database.Damaged("no copy of the games can be read")
