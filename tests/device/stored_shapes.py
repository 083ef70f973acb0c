"""The shape of each stored format, and the record of it that is kept for each version.

`python -m tests.device.stored_shapes` rewrites the records of the versions that are not released yet.
"""

from pathlib import Path

import msgspec
from msgspec import inspect

from brickref.device.camera import corrections, recorder, taught
from brickref.device.files import table_test
from brickref.device.games.adventure.files import reader
from brickref.device.games.battle.files import entries, loader
from brickref.device.games.creationary.files import gallery, house_rules, stores
from brickref.device.mqtt import table_name
from brickref.device.parts import Reply
from brickref.device.service import own_login
from brickref.device.settings import model
from brickref.device.storage import archive, rows, states
from brickref.device.web import credentials
from brickref.game.games import GAMES
from brickref.game.games.adventure.script import Script
from brickref.game.games.creationary.house import HouseRules

UNRELEASED = Path(__file__).parent / "shapes"
RELEASED = Path(__file__).parent / "samples/shapes"


def shapes():
    """The lines of each record, by its file's name, which has the version."""
    formats = {
        "table": (states.VERSION, {"present": rows.Present, "past": rows.UndoStep, "replies": Reply}),
        **{game.name: (states.VERSION, {game.name: type(game.idle)}) for game in GAMES.values()},
        "backup": (archive.VERSION, {"manifest": archive.Manifest}),
        "phones": (credentials.VERSION, {"phones": credentials._Stored}),
        "taught": (taught.VERSION, {"taught": taught._Stored}),
        "corrections": (corrections.VERSION, {"corrections": corrections._Stored}),
        "photo": (gallery.VERSION, {"label": gallery._Label}),
        "own-broker": (own_login.VERSION, {"login": own_login._Stored}),
        "settings": (model.VERSION, {"settings": model.Settings}),
        "mqtt": (table_name.VERSION, {"mqtt": table_name._Stored}),
        "recording": (recorder.VERSION, {"label": recorder._Label}),
        "table-test": (table_test.VERSION, {"manifest": table_test.Manifest}),
        "deck-categories": (stores.VERSION, {"used": stores._Used}),
        "house-rules-file": (house_rules.VERSION, {"rules": HouseRules}),
        "tables-file": (loader.VERSION, {"tables": entries.TablesFile}),
        "adventure-file": (reader.VERSION, {"script": Script, "scenery": reader._Scenery, "place": reader._Place}),
    }
    found = {f"{name}-v{version}.txt": shape(**kinds) for name, (version, kinds) in formats.items()}
    found[f"table-v{states.VERSION}.txt"] += [f"TABLE {name} ({columns})" for name, columns in rows.TABLES.items()]
    return found


def shape(**kinds):
    """A line for each field, with its type, limits and default. The names of classes are no part of a shape."""
    lines, first_met = [], {}

    def describe(value, path):
        if isinstance(value, inspect.Metadata):
            return describe(value.type, path)
        if isinstance(value, inspect.StructType | inspect.DataclassType):
            if value.cls not in first_met:
                first_met[value.cls] = path
                for field in sorted(value.fields, key=lambda field: field.encode_name):
                    place = f"{path}.{field.encode_name}"
                    lines.append(f"{place}: {describe(field.type, place)}{_default(field)}")
            tag = getattr(value, "tag", None)
            return f"<{first_met[value.cls]}{f' tagged {tag}' if tag else ''}>"
        if isinstance(value, inspect.Type):
            given = {name: part for name, part in msgspec.structs.asdict(value).items() if part is not None}
            parts = [("" if "type" in name else f"{name}=") + describe(part, path) for name, part in given.items()]
            return type(value).__name__.removesuffix("Type") + (f"({', '.join(parts)})" if parts else "")
        if isinstance(value, tuple):
            return ", ".join(describe(part, path) for part in value)
        return repr(value)

    for name, kind in kinds.items():
        describe(inspect.type_info(kind), name)
    return sorted(lines)


def _default(field):
    if field.required:
        return ""
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return " = " + msgspec.json.encode(default, order="sorted").decode()


def record(folder):
    """A version that is released keeps the record that it has."""
    for path in UNRELEASED.glob("*.txt"):
        path.unlink()
    for name, lines in shapes().items():
        if not (RELEASED / name).exists():
            folder.mkdir(exist_ok=True)
            (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(UNRELEASED)
