"""One kind of file that a family brings, such as decks: listed, fetched, added and removed by name."""

import hashlib
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import ClassVar, Generic, TypeVar

from brickref.device.files.disk import write_safely
from brickref.device.files.readings import as_unicode, guessed
from brickref.device.files.text import LONGEST_NAME, Unreadable, read_bytes, tidy
from brickref.game.model.text import Text, text

Content = TypeVar("Content")

MOST_FILES = 30  # of each kind
LONGEST_FILE_NAME = 200  # bytes, with room for a suffix
SHOWN = ".shown"  # a folder with an empty file for each content whose remarks have been shown
_HIDDEN = ".~"  # how the files begin that a Mac or a spreadsheet leaves lying about


class NameTaken(Unreadable):
    def __init__(self, name: str) -> None:
        super().__init__(text("file_name_taken", name=name))
        self.name = name


class NotSaved(Unreadable):
    def __init__(self, error: OSError) -> None:
        super().__init__(text("file_not_saved", cause=error.strerror or str(error)))


def name_from(filename: str, suffix: str = ".toml") -> str:
    """The name that menus show for a file. Editors and phones often add a second ending after its own `suffix`."""
    endings = rf"(?:{re.escape(suffix)})*\.\w{{1,4}}$"
    return _safe(re.sub(endings, "", re.split(r"[/\\]", filename)[-1], flags=re.IGNORECASE))


def has_suffix(filename: str, suffixes: tuple[str, ...]) -> bool:
    """Whether the file has this suffix, perhaps followed by the ".txt" that Notepad and phones add."""
    return filename.lower().endswith(suffixes) or filename.lower().removesuffix(".txt").endswith(suffixes)


def _safe(name: str) -> str:
    from pathvalidate import sanitize_filename  # not needed until the family has a file

    printable = name[:LONGEST_FILE_NAME].encode(errors="replace").decode()
    cleaned = sanitize_filename(printable, " ", max_len=LONGEST_FILE_NAME, reserved_name_handler=lambda _: printable)
    return tidy(cleaned)[:LONGEST_NAME].lstrip(f"{_HIDDEN} ").rstrip(". ") or "1"


def _called(name: str, names: Iterable[str]) -> str | None:
    return next((known for known in names if known.casefold() == name.strip().casefold()), None)


def _left_out(files: Mapping[str, tuple[Path, object]]) -> dict[str, Text]:
    return {
        name: text("file_left_out", file=_safe(path.name), problem=content.problems[0])
        for name, (path, content) in files.items()
        if isinstance(content, Unreadable)
    }


class FileStore(ABC, Generic[Content]):
    """The files of one kind, in one folder.

    It keeps nothing in memory, so several may share one folder. Letter case does not matter in a name.
    """

    suffixes: ClassVar[tuple[str, ...]]  # the first is for a file that comes with none of them

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @abstractmethod
    def parse(self, raw: bytes, name: str) -> Content:
        """Reads a file's content, or raises `Unreadable`. `name` comes from the file's name."""

    @abstractmethod
    def confirmation(self, name: str, content: Content, *, replaced: bool) -> Text:
        """What to say once a file is added."""

    def check_new(self, raw: bytes, name: str) -> Content:
        """Parses a file that is being added. A subclass may refuse here what `parse` allows in a stored file."""
        return self.parse(raw, name)

    def remarks(self, raw: bytes) -> tuple[Text, ...]:
        """What the family should know about a file that is good enough to use."""
        return guessed(raw)

    def name_of(self, filename: str) -> str:
        return name_from(filename, self._suffix_for(filename))

    def name_inside(self, content: Content) -> str | None:
        """The name that is written inside the file, if this kind of file has one. It replaces the file's name."""
        return None

    def paths(self) -> list[Path]:
        found = (path for path in self.folder.glob("*") if has_suffix(path.name, self.suffixes))
        return sorted(path for path in found if path.name[0] not in _HIDDEN and os.path.isfile(path))  # noqa: PTH113 - never raises

    def load(self) -> tuple[dict[str, Content], tuple[Text, ...]]:
        """The good files by name, and why each of the others is left out."""
        files = self._files()
        good = {name: content for name, (_, content) in files.items() if not isinstance(content, Unreadable)}
        return good, tuple(_left_out(files).values())

    def left_out(self) -> dict[str, Text]:
        """Why each file with a mistake is not used, by its name."""
        return _left_out(self._files())

    def new_remarks(self) -> Iterator[Text]:
        """The `remarks` on each good file, the first time that it is seen."""
        for path, content in self._files().values():
            with suppress(Unreadable):
                raw = read_bytes(path)
                mark = self.folder / SHOWN / hashlib.sha256(raw).hexdigest()
                if not isinstance(content, Unreadable) and not mark.exists() and (remarks := self.remarks(raw)):
                    yield from (text("file_remark", file=_safe(path.name), remark=each) for each in remarks)
                    with suppress(OSError):
                        write_safely(mark, b"")

    def names(self) -> tuple[str, ...]:
        """The names of all the files.

        One with a mistake is listed too, so that it can be fetched, mended or removed.
        """
        return tuple(self._files())

    def file_name(self, name: str) -> str:
        path = self._path(name)
        return _safe(path.stem) + path.suffix if path else _safe(name)

    def read(self, name: str) -> bytes | None:
        with suppress(Unreadable):
            return read_bytes(path) if (path := self._path(name)) else None
        return None

    def remove(self, name: str) -> bool:
        """Deletes the file of this name. Raises OSError."""
        if path := self._path(name):
            path.unlink(missing_ok=True)
        return path is not None

    def add(
        self, filename: str, raw: bytes, *, overwrite: bool = False, was: str | None = None, encoding: str | None = None
    ) -> Text:
        """Checks a file and stores it.

        Raises `Unreadable`, and then nothing has changed.

        Text that is not Unicode raises `WhichReading` until its `encoding` is given, and is then kept as UTF-8. `was`
        names the file that this is an edit of, which it replaces even under a new name. Another file of the same name
        is replaced only with `overwrite`; else it raises `NameTaken`.
        """
        raw = as_unicode(raw, encoding)
        content = self.check_new(raw, self.name_of(filename))
        name = self.name_inside(content) or self.name_of(filename)
        paths = {known: path for known, (path, _) in self._files().items()}
        taken, edited = _called(name, paths), _called(was or "", paths)
        if taken and taken != edited and not overwrite and self.read(taken) != raw:
            raise NameTaken(taken)
        replaced = {paths[known] for known in (taken, edited) if known}
        if not replaced and len(paths) >= MOST_FILES:
            raise Unreadable(text("file_too_many", most=MOST_FILES))
        try:
            path = self._place(paths[taken].stem if taken else _safe(name), self._suffix_for(filename), replaced)
            write_safely(path, raw)
            for old in replaced - {path}:
                old.unlink(missing_ok=True)
        except OSError as error:
            raise NotSaved(error) from error
        return self.confirmation(name, content, replaced=bool(replaced))

    def _suffix_for(self, filename: str) -> str:
        suffix = Path(filename).suffix.lower()
        return suffix if suffix in self.suffixes else self.suffixes[0]

    def _place(self, stem: str, suffix: str, replaced: set[Path]) -> Path:
        """The path for a new file. Two names can come to the same file name, and then the second is numbered."""
        stem = stem.removesuffix(suffix)
        places = (self.folder / (f"{stem} {n}{suffix}" if n > 1 else stem + suffix) for n in count(1))
        return next(path for path in places if path in replaced or not path.exists())

    def _path(self, name: str) -> Path | None:
        files = self._files()
        return files[known][0] if (known := _called(name, files)) else None

    def _files(self) -> dict[str, tuple[Path, Content | Unreadable]]:
        """Each file by name, with its content or its mistake. If two share a name, one that can be read gets it."""
        files: dict[str, tuple[Path, Content | Unreadable]] = {}
        broken = []

        def enter(name: str, path: Path, content: Content | Unreadable) -> None:
            files[_safe(path.name) if _called(name, files) else name] = path, content

        for path in self.paths():
            name = self.name_of(path.name)
            try:
                content = self.parse(read_bytes(path), name)
                if (inside := self.name_inside(content)) and (taken := _called(inside, files)):
                    raise NameTaken(taken)
                enter(inside or name, path, content)
            except Unreadable as error:
                broken.append((name, path, error))
        for each in broken:
            enter(*each)
        return files
