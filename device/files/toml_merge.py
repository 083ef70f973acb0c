"""Makes changes to a TOML file, and leaves its comments, its order and all its other values as they are."""

from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Table

from brickref.device.files.text import Unreadable
from brickref.device.files.toml_document import key_of
from brickref.game.model.text import text

Values = Mapping[str, Any]

_EMPTIED = "brickref: remove this heading"


def merged(source: str, before: Values, after: Values) -> str:
    """The file with those values set, added or removed in which `after` differs from `before`.

    Both are shaped like the file, and may describe only a part of it. Keys are found however they are spelt there.
    Raises `Unreadable` if the result would not read back as exactly that.
    """
    for new_table in (dict, _inline):  # tomlkit misplaces a new heading among dotted keys
        with suppress(TOMLKitError, ValueError):
            document, wanted = tomlkit.parse(source), tomli.loads(source)
            _merge(document, before, after, new_table)
            _merge(wanted, before, after, deepcopy)
            lines = tomlkit.dumps(document).split("\n")
            result = "\n".join(line for line in lines if not line.rstrip().endswith(_EMPTIED))
            if _filled(tomli.loads(result)) == _filled(wanted):
                return result
    raise Unreadable(text("toml_not_changed"))


def _inline(values: Values) -> Values:
    table = tomlkit.inline_table()
    table.update(values)
    return table


def _filled(values: Values) -> Values:
    return {key: value for key, value in values.items() if value != {}}


def _merge(
    table: MutableMapping[str, Any], before: Values, after: Values, new_table: Callable[[Values], Values]
) -> None:
    for key in {**before, **after}:
        old, new = before.get(key), after.get(key)
        if old == new:
            continue
        spelling = next((typed for typed in table if key_of(typed) == key), key)
        if new is None:
            _remove(table, spelling)
        elif isinstance(new, dict) and isinstance(table.get(spelling), dict):
            _merge(table[spelling], old or {}, new, new_table)
        else:
            table[spelling] = new_table(new) if isinstance(new, dict) else new


def _remove(table: MutableMapping[str, Any], key: str) -> None:
    """Removes a value, or a heading with its values.

    tomlkit counts the comments above a heading to the table before it, so a table is emptied and not deleted.
    """
    value = table.get(key)
    if isinstance(value, Table) and not value.is_super_table():
        for inner in list(value):
            _remove(value, inner)
        value.comment(_EMPTIED)
    else:
        table.pop(key, None)
