"""The commented settings.toml that a new table starts with, made from the model."""

import json
from collections.abc import Iterator

from msgspec import inspect

from brickref.device.settings.model import Settings

Key = tuple[str, ...]


def _noted(kind: inspect.Type, name: str) -> str:
    return str((kind.extra_json_schema or {}).get(name, "")) if isinstance(kind, inspect.Metadata) else ""


def _comment(kind: inspect.Type, default: object) -> str:
    if isinstance(kind, inspect.Metadata):
        return "; ".join(filter(None, (_noted(kind, "title"), _noted(kind, "description"))))
    values = (False, True) if isinstance(kind, inspect.BoolType) else getattr(kind, "values", ())
    others = ", ".join(json.dumps(value) for value in values if value != default)
    return others and f"or {others}"


def _settings(kind: inspect.Type, above: Key = ()) -> Iterator[tuple[Key, inspect.Field]]:
    assert isinstance(kind, inspect.StructType)
    for field in kind.fields:
        if isinstance(field.type, inspect.StructType):
            yield from _settings(field.type, (field.name,))
        else:
            yield (*above, field.name), field


def _line(field: inspect.Field) -> str:
    line, comment = f"{field.name} = {json.dumps(field.default)}", _comment(field.type, field.default)
    return f"{line}  # {comment}" if comment else line


_SETTINGS = dict(_settings(inspect.type_info(Settings)))
EXAMPLES = {key: _line(field) for key, field in _SETTINGS.items()}  # every setting that there is, with its line
TITLES = {key: title for key, field in _SETTINGS.items() if (title := _noted(field.type, "title"))}


def _section(name: Key) -> str:
    heading = f"[{name[0]}]" if name else "# Brickref's settings. Restart the table after changing this file."
    return "\n".join([heading, *(line for key, line in EXAMPLES.items() if key[:-1] == name)]) + "\n"


TEMPLATE = "\n".join(map(_section, dict.fromkeys([(), *(key[:-1] for key in EXAMPLES)])))
