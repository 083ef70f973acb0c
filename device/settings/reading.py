"""Reads settings.toml. A mistake costs that one line, never the whole file."""

import difflib
import re
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec

from brickref.device.files import decode_text
from brickref.device.settings.model import VERSION, Settings
from brickref.game.text import Text, text

FILE = "settings.toml"
TEMPLATE = (files(__package__) / "template.toml").read_text("utf-8")
MOST_BYTES = 100_000
MOST_MISTAKES = 20

Key = tuple[str, ...]


def _entries(table: dict[str, Any], above: Key = ()) -> Iterator[tuple[Key, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _entries(value, (*above, name))
        else:
            yield (*above, name), value


_KNOWN = [key for key, _ in _entries(tomllib.loads(TEMPLATE))]


def read_settings(data: Path) -> tuple[Settings, tuple[Text, ...]]:
    """Never raises: what cannot be read keeps its default, and is listed."""
    try:
        with (data / FILE).open("rb") as file:
            return parse_settings(decode_text(file.read(MOST_BYTES)))
    except FileNotFoundError:
        return Settings(), ()
    except OSError as error:
        return Settings(), (text("settings_unreadable", cause=error.strerror or str(error)),)


def parse_settings(source: str) -> tuple[Settings, tuple[Text, ...]]:
    lines = source.split("\n")
    written, problems = _parse_around_mistakes(lines)
    good: dict[str, Any] = {}
    for key, value in _entries(written):
        line = _line_of(key, lines)
        if key not in _KNOWN:
            problems.append(text("settings_unknown", line=line, key=".".join(key), near=_nearest(key)))
            continue
        tried = good | {key[0]: good.get(key[0], {}) | {key[1]: value} if len(key) > 1 else value}
        try:
            msgspec.convert(tried, Settings, strict=False)
            good = tried
        except msgspec.ValidationError:
            example = TEMPLATE.split("\n")[_line_of(key, TEMPLATE.split("\n")) - 1]
            problems.append(text("settings_value", line=line, key=key[-1], example=example))
    settings = msgspec.convert(good, Settings, strict=False)
    # What a newer version added is no mistake.
    return settings, (text("settings_newer"),) if settings.version > VERSION else tuple(problems)


def _parse_around_mistakes(lines: list[str]) -> tuple[dict[str, Any], list[Text]]:
    lines, problems = list(lines), list[Text]()
    for _ in range(MOST_MISTAKES):
        try:
            return tomllib.loads("\n".join(lines) + "\n"), problems
        except RecursionError:
            break
        except tomllib.TOMLDecodeError as error:
            line = _line_at_fault(lines, error)
            repeated = "overwrite" in str(error) or "twice" in str(error)
            problems.append(text("settings_twice" if repeated else "settings_syntax", line=line))
            lines[line - 1] = ""
    return {}, problems[:1] or [text("settings_syntax", line=1)]


def _line_at_fault(lines: list[str], error: tomllib.TOMLDecodeError) -> int:
    """An open quote or bracket is reported where the parser gave up, so look for the first line that fails alone."""
    for number, line in enumerate(lines, 1):
        try:
            tomllib.loads(line)
        except tomllib.TOMLDecodeError:
            return number
    place = re.search(r"line (\d+)", str(error))
    return min(int(place[1]), len(lines)) if place else len(lines)


def _line_of(key: Key, lines: list[str]) -> int:
    section: Key = ()
    for number, line in enumerate(lines, 1):
        start = re.match(r"\s*(\[*)([^\]=#]*)", line)
        assert start is not None
        path = tuple(part.strip(" \t\"'") for part in start[2].split("."))
        if start[1]:
            section = path
        elif key[: len(section) + len(path)] == section + path:
            return number
    return 1


def _nearest(key: Key) -> str:
    misplaced = [known for known in _KNOWN if known[-1] == key[-1].lower()]
    names = [".".join(known) for known in misplaced or _KNOWN]
    return difflib.get_close_matches(".".join(key).lower(), names, n=1, cutoff=0)[0]
