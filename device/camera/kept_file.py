"""A JSON file with a version, in which the camera keeps what it has learnt."""

import itertools
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from brickref.device.files.disk import write_safely
from brickref.game.model.text import Text, text


class Versioned(msgspec.Struct):
    version: int


Content = TypeVar("Content", bound=Versioned)


class KeptFile(Generic[Content]):
    """Loads and saves one such file.

    A damaged file is set aside, and a newer one is never written over.

    `problem` says what went wrong, with a code made of the file's name: `taught.json` has `taught_damaged`,
    `taught_newer` and `taught_unsaved`.
    """

    def __init__(self, path: Path, empty: Content) -> None:
        self.content = empty
        self.problem: Text | None = None
        self._path, self._newer = path, False
        self._keep_as: Path | None = None
        try:
            stored = path.read_bytes()
            self._newer = msgspec.json.decode(stored, type=Versioned).version > empty.version
            if self._newer:
                self.problem = text(f"{path.stem}_newer")
            else:
                self.content = msgspec.json.decode(stored, type=type(empty))
        except FileNotFoundError:
            pass
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            names = (path.with_stem(f"{path.stem}.damaged-{n}") for n in itertools.count(1))
            self._keep_as = next(name for name in names if not name.exists())
            self.problem = text(f"{path.stem}_damaged", file=self._keep_as.name)
            self.save()

    @property
    def was_damaged(self) -> bool:
        return self.problem is not None and self.problem.code == f"{self._path.stem}_damaged"

    def save(self) -> None:
        if self._newer:
            return
        try:
            if self._keep_as:
                self._path.rename(self._keep_as)
            else:
                self.problem = None
            self._keep_as = None
            write_safely(self._path, msgspec.json.encode(self.content))
        except OSError as error:
            self.problem = text(f"{self._path.stem}_unsaved", cause=error.strerror or str(error))
