"""Rewrites the family's files from Brickref 0.1 that would now be refused, or whose letters would be guessed anew.

It runs while the saved games are still of version 1, and a second run changes nothing. A file is copied to `ORIGINALS`
before it is rewritten.
"""

import logging
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from brickref.device.files.disk import write_safely
from brickref.device.files.readings import as_unicode, readings
from brickref.device.files.store import FileStore
from brickref.device.files.text import OLD_ENCODINGS, Unreadable, as_text, plain, read_bytes
from brickref.device.files.toml_document import Document, key_of
from brickref.device.files.toml_section import NO_LIMIT
from brickref.device.files.workbook import is_workbook
from brickref.game.model.text import Text, text

ORIGINALS = "before-upgrade"

_SETTING = re.compile(r"""(?P<key>[\w-]+|"[^"]*"|'[^']*')\s*=\s*(?P<value>"[^"]*"|'[^']*')""")
_NEEDS_A_NUMBER = ("toml_needs_whole", "toml_needs_number")

log = logging.getLogger(__name__)


def upgrade(data: Path, store: FileStore[Any], mend: Callable[[bytes], bytes], *, sample: int) -> list[Text]:
    """Puts each file through `mend`, which may raise `Unreadable`. Returns what the family should be told.

    `sample` is the number of characters by which 0.1 judged the encoding of this kind of file.
    """
    remarks = []
    for path in store.paths():
        try:
            stored = read_bytes(path)
            content, guessed = _as_it_was_read(stored, sample)
            if (mended := mend(content)) != stored:
                write_safely(data / ORIGINALS / path.relative_to(data), stored)
                write_safely(path, mended)
                if is_workbook(stored):
                    path = _renamed_as_text(path)
                remarks += [text("file_remark", file=path.name, remark=each) for each in guessed]
                remarks.append(text("file_upgraded", file=path.name, folder=ORIGINALS))
        except Unreadable:  # it had a mistake then too, which the table names
            continue
        except OSError as error:
            log.warning("%s could not be upgraded: %s", path, error)
    return remarks


def _as_it_was_read(stored: bytes, sample: int) -> tuple[bytes, tuple[Text, ...]]:
    """Text in an old encoding comes back as UTF-8, with the letters that 0.1 guessed and a remark that shows them."""
    if not (choices := readings(stored)):
        return stored, ()
    from charset_normalizer import from_bytes

    fit = from_bytes(stored, 1, sample, math.inf, cp_isolation=list(OLD_ENCODINGS), language_threshold=2).best()
    used = next((each for each in choices if stored.decode(each.encoding) == str(fit)), choices[0])
    return as_unicode(stored, used.encoding), (text("file_guessed", words=", ".join(used.words)),)


def _renamed_as_text(path: Path) -> Path:
    free = path.with_suffix(".txt")
    return path.rename(path.with_name(f"{path.name}.txt") if free.exists() else free)


def upgrade_toml(data: Path, store: FileStore[Any]) -> list[Text]:
    return upgrade(data, store, lambda content: _with_zeros(content, store), sample=16)


def _with_zeros(content: bytes, store: FileStore[Any]) -> bytes:
    """0.1 read "unlimited" as 0 for any number. Raises `Unreadable` if the file has another mistake."""
    while True:
        try:
            store.parse(content, "")
        except Unreadable as error:
            typed, lines = as_text(content).split("\n"), Document(content).lines
            refused = {key_of(str(each.params["key"])) for each in _causes(error) if each.code in _NEEDS_A_NUMBER}
            zeroed = {n: new for n, line in enumerate(lines) if (new := _zeroed(line, refused)) != line}
            if not zeroed:
                raise
            content = "\n".join(zeroed.get(n, line) for n, line in enumerate(typed)).encode()
        else:
            return content


def _causes(error: Unreadable) -> list[Text]:
    return [cause for each in error.problems if isinstance(cause := each.params.get("problem"), Text)]


def _zeroed(line: str, keys: set[str]) -> str:
    def zero(setting: re.Match[str]) -> str:
        meant_zero = key_of(setting["key"]) in keys and plain(setting["value"]) in NO_LIMIT
        return f"{setting['key']} = 0" if meant_zero else setting[0]

    return _SETTING.sub(zero, line)
