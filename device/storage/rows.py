"""The rows of table.db, and how each version of the format is read."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

import msgspec

from brickref.device.parts import Reply
from brickref.device.storage.states import StoredState
from brickref.game import games
from brickref.game.model.plate import Plate
from brickref.game.model.players import Roster
from brickref.game.model.values import Frozen
from brickref.game.table.state import WelcomeStep

Value = TypeVar("Value")

# Each row holds JSON and its checksum, since SQLite does not notice a flipped bit in a cell.
TABLES = {
    "present": "id INTEGER PRIMARY KEY CHECK (id = 1), json BLOB NOT NULL, checksum INTEGER NOT NULL",
    "past": "revision INTEGER PRIMARY KEY, json BLOB NOT NULL, checksum INTEGER NOT NULL",
    "replies": "serial INTEGER PRIMARY KEY, json BLOB NOT NULL, checksum INTEGER NOT NULL",
}


class Present(Frozen, frozen=True):
    seed: int
    revision: int
    front: str
    plate: Plate
    welcome: WelcomeStep | None
    games: tuple[StoredState, ...]
    roster: Roster = Roster()


class UndoStep(Frozen, frozen=True):
    revision: int
    before: StoredState


def encode(value: Present | UndoStep | Reply) -> tuple[bytes, int]:
    json = msgspec.json.encode(value)
    return json, zlib.crc32(json)


def _decode(kind: type[Value], json: bytes, checksum: int) -> Value:
    if zlib.crc32(json) != checksum:
        raise ValueError("wrong checksum")
    return msgspec.json.decode(json, type=kind)


@dataclass(frozen=True)
class Query(Generic[Value]):
    """Reads one kind of row. `decode` takes the cells of one, and raises ValueError or msgspec's errors."""

    sql: str
    decode: Callable[..., Value]


@dataclass(frozen=True)
class Layout:
    """Where one version of the format keeps things. The newest rows come first."""

    present: Query[Present]
    past: Query[UndoStep]
    replies: Query[Reply]


def _present_of_version_1(json: bytes) -> Present:
    fields: dict[str, Any] = msgspec.json.decode(json)
    for game in games.GAMES.values():
        if game.name in fields["games"] and (roster := game.rules.roster_of_version_1(fields["games"][game.name])):
            fields["roster"] = roster
    fields["games"] = [{"game": game, "version": 1, "state": state} for game, state in fields["games"].items()]
    return msgspec.json.decode(msgspec.json.encode(fields), type=Present)


def _step_of_version_1(revision: int, game: bytes, json: bytes) -> UndoStep:
    state = msgspec.json.decode(json, type=msgspec.Raw)
    return UndoStep(revision, StoredState(game.decode(), 1, state))


LAYOUTS = {
    1: Layout(
        Query("SELECT state FROM present", _present_of_version_1),
        Query("SELECT revision, game, state FROM past ORDER BY revision DESC", _step_of_version_1),
        Query("SELECT reply FROM replies ORDER BY serial DESC", partial(msgspec.json.decode, type=Reply)),
    ),
    2: Layout(
        Query("SELECT json, checksum FROM present", partial(_decode, Present)),
        Query("SELECT json, checksum FROM past ORDER BY revision DESC", partial(_decode, UndoStep)),
        Query("SELECT json, checksum FROM replies ORDER BY serial DESC", partial(_decode, Reply)),
    ),
}
