"""Reads settings.toml.

A line with a mistake is ignored. If the mistake may be about access or encryption, that connection stays off.
"""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from brickref.device.errors import BadInput
from brickref.device.files.camera_source import check_source
from brickref.device.files.data_folder import SETTINGS as FILE
from brickref.device.files.text import Unreadable, excerpt, read_bytes
from brickref.device.files.toml_document import BadLine, Document, key_of
from brickref.device.settings.connections import BOTH, Connection, concerned, named
from brickref.device.settings.model import MQTTS_PORT, OFF, VERSION, BlockedMqtt, Mqtt, PhoneSettings, Settings
from brickref.device.settings.template import EXAMPLES, Key
from brickref.game.model.text import Text, text

__all__ = ["FILE", "is_newer", "open_settings", "parse_settings", "read_settings"]

MOST_MISTAKES = 20
MOST_BAD_LINES = 10
_MOST_REREAD = 100_000  # characters: each bad line costs another pass over the file
_DEEPEST = 4


@dataclass(frozen=True)
class _Mistake:
    problem: Text
    blocks: frozenset[Connection]

    def said(self) -> Text:
        return (
            text(f"settings_{'_'.join(sorted(self.blocks))}_off", problem=self.problem) if self.blocks else self.problem
        )


def read_settings(data: Path) -> tuple[Settings, tuple[Text, ...]]:
    """The settings and their problems, first those that keep a connection off. It never raises."""
    try:
        (data / FILE).lstat()
    except (FileNotFoundError, NotADirectoryError):
        return Settings(), ()
    except OSError:
        pass  # reading it will say why
    try:
        return parse_settings(read_bytes(data / FILE))
    except Unreadable as error:
        return _with(Settings(), [_Mistake(text("file_left_out", file=FILE, problem=error.problems[0]), BOTH)])


def is_newer(data: Path) -> bool:
    return read_settings(data)[0].version > VERSION


def open_settings(content: bytes) -> Document:
    """Opens the file, or raises `Unreadable`. Unlike the family's other files, this one may be empty."""
    # No guess between Windows and a Mac: the odd letters are a password's, which cannot be shown for checking.
    return Document(content if content.strip(b" \t\r\n\xef\xbb\xbf") else b"#", old_encodings=["cp1252"])


def parse_settings(content: bytes) -> tuple[Settings, tuple[Text, ...]]:
    """The settings in a file's content, and its mistakes. Raises `Unreadable` if none of it can be trusted."""
    return _Reader(open_settings(content)).read()


def _with(settings: Settings, mistakes: list[_Mistake]) -> tuple[Settings, tuple[Text, ...]]:
    blocked = {connection for mistake in mistakes for connection in mistake.blocks}
    if "mqtt" in blocked:
        settings = replace(settings, mqtt=BlockedMqtt(table=settings.mqtt.table))
    if "phones" in blocked:
        settings = replace(settings, phones=PhoneSettings(OFF))
    return settings, tuple(mistake.said() for mistake in sorted(mistakes, key=lambda mistake: not mistake.blocks))


class _Reader:
    def __init__(self, document: Document) -> None:
        self._document, self._typed = document, list(document.lines)
        self._found: list[tuple[Text, Key, str]] = []  # each mistake, with the key and the value that it is about

    def read(self) -> tuple[Settings, tuple[Text, ...]]:
        good: dict[str, Any] = {}
        seen = set()
        for key, value in _entries(self._values()):
            line = self._document.line_of(key, again=key in seen)
            if key in seen:
                self._note(text("settings_twice", line=line), key)
            elif key not in EXAMPLES:
                unknown = text("settings_unknown", line=line, key=excerpt(".".join(key)), near=_nearest(key))
                self._note(unknown, key, str(value))
            elif tried := _taking(good, key, value):
                good = tried
            else:
                self._note(_wrong_value(key, line), key)
            seen.add(key)
        settings = msgspec.convert(good, Settings, strict=False)
        mistakes = [_Mistake(problem, concerned(key, value, settings)) for problem, key, value in self._found]
        if not any("mqtt" in mistake.blocks for mistake in mistakes):
            mistakes += self._lacks_encryption(settings.mqtt)
        if settings.version > VERSION:  # what it added is no mistake, but may still be about access
            mistakes = [*(each for each in mistakes if each.blocks), _Mistake(text("settings_newer"), frozenset())]
        return _with(settings, mistakes)

    def _values(self) -> dict[str, Any]:
        """Parses the file, leaving out the lines that cannot be read."""
        for _ in range(1 + min(MOST_BAD_LINES, _MOST_REREAD // len(self._document.source))):
            try:
                return self._document.values()
            except BadLine as bad:
                self._note_bad_line(bad)
                self._document.lines[bad.number - 1] = ""
        raise Unreadable(self._found[0][0])

    def _note_bad_line(self, bad: BadLine) -> None:
        """Notes a line that cannot be read. The line itself is never quoted: it may hold a password."""
        headings = (line for line in reversed(self._typed[: bad.number]) if line.lstrip().startswith("["))
        name, equals, value = self._typed[bad.number - 1].partition("#")[0].partition("=")
        parts = (next(headings, "").partition("#")[0], *name.split("."))
        key = tuple(filter(None, map(key_of, parts)))
        if bad.twice:
            self._note(text("settings_twice", line=bad.number), key)
        elif key in EXAMPLES:
            self._note(_wrong_value(key, bad.number), key)
        else:
            self._note(text("settings_syntax", line=bad.number), key, value if equals else name)

    def _lacks_encryption(self, mqtt: Mqtt) -> list[_Mistake]:
        """The mistake, if TLS is off although a certificate or the port for TLS shows that the family expects it."""
        if mqtt.broker and not mqtt.tls and (mqtt.ca_file or mqtt.address[1] == MQTTS_PORT):
            line = self._document.line_of(("mqtt", "ca_file" if mqtt.ca_file else "broker"))
            return [_Mistake(text("settings_needs_tls", line=line), frozenset(("mqtt",)))]
        return []

    def _note(self, problem: Text, key: Key, value: str = "") -> None:
        if len(self._found) >= MOST_MISTAKES:
            raise Unreadable(self._found[0][0])
        self._found.append((problem, key, value))


def _entries(table: dict[str, Any], above: Key = ()) -> Iterator[tuple[Key, Any]]:
    for name, value in table.items():
        key = (*above, key_of(name))
        if isinstance(value, dict) and value and len(key) < _DEEPEST:
            yield from _entries(value, key)
        elif value != {} or above:  # an empty section says nothing
            yield key, value


def _taking(good: dict[str, Any], key: Key, value: object) -> dict[str, Any] | None:
    """`good` with this value too, unless it is wrong. A keyword such as "DE" is forgiven as a key is."""
    if len(key) > 1:
        tries = [good.get(key[0], {}) | {key[1]: value}]
    else:
        tries = [value, key_of(value)] if isinstance(value, str) else [value]
    return next(filter(_valid, (good | {key[0]: each} for each in tries)), None)


def _valid(values: dict[str, Any]) -> bool:
    try:
        settings = msgspec.convert(values, Settings, strict=False)
        check_source(settings.camera.source)
    except (msgspec.ValidationError, BadInput):
        return False
    return bool(settings.phones.listen.strip())  # blank could mean nowhere as well as everywhere


def _wrong_value(key: Key, line: int) -> Text:
    return text("settings_value", line=line, key=key[-1], example=EXAMPLES[key])


def _nearest(key: Key) -> str:
    """The setting that was most likely meant."""
    likely = [known for known in EXAMPLES if known[-1] == key[-1]] or named(key[-1]) or EXAMPLES
    names = [".".join(known) for known in likely]
    return difflib.get_close_matches(excerpt(".".join(key)), names, n=1, cutoff=0)[0]
