"""The file of a table's test: a zip of numbered JPEG frames and `test.json`. See docs/programmers/vision.md."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from brickref.device.errors import BadInput
from brickref.game.model.table_test import Answers

FORMAT = "brickref-table-test"
VERSION = 1
MANIFEST = "test.json"
NAME = "brickref-table-test.zip"
DRAFT_PREFIX = ".draft-"
LARGEST_MEMBER = 16 * 2**20  # bytes

_TROUBLES = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, KeyError, ValueError, msgspec.MsgspecError)


class Label(msgspec.Struct, frozen=True):
    """What every version begins with."""

    format: str
    version: int


class Manifest(Label, frozen=True):
    brickref: Annotated[str, Meta(pattern=r"\A[\w.+]{1,40}\Z")]  # the release that made it
    fov: Annotated[float, Meta(gt=0, lt=180)] | None
    times: Annotated[tuple[Annotated[float, Meta(ge=0, le=86400)], ...], Meta(min_length=1)]  # of each frame, in s
    answers: Answers


def folder_in(data: Path) -> Path:
    """It is among the recordings, so backups leave it out."""
    return data / "recordings" / "test"


def frame_name(number: int) -> str:
    return f"{number:05}.jpg"


def delete_drafts(folder: Path) -> None:
    """Deletes the frames of tests that were cut off by a crash or a power cut."""
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError):
            draft.unlink()


def is_table_test(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (OSError, *_TROUBLES):
        return False


class SavedTest:
    """An open file. Whatever is wrong with it raises `BadInput`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._reading():
            self._archive = zipfile.ZipFile(path)
            try:
                self.manifest = self._manifest()
            except BaseException:
                self.close()
                raise

    def frame(self, number: int) -> bytes:
        with self._reading():
            return self._member(frame_name(number))

    def damaged(self) -> BadInput:
        return BadInput(f"{self._path} is damaged or is no test of a table; save it from the phone again.")

    def close(self) -> None:
        self._archive.close()

    def _manifest(self) -> Manifest:
        json = self._member(MANIFEST)
        label = msgspec.json.decode(json, type=Label)
        if label.format != FORMAT:
            raise self.damaged()
        if label.version > VERSION:
            raise BadInput(f"{self._path} is from a newer Brickref; upgrade this one.")
        return msgspec.json.decode(json, type=Manifest)

    def _member(self, name: str) -> bytes:
        if self._archive.getinfo(name).file_size > LARGEST_MEMBER:
            raise self.damaged()
        return self._archive.read(name)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, *_TROUBLES):
            raise self.damaged() from None
