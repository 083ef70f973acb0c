"""Turns a message from outside into a typed command, or says what is wrong with it."""

import difflib
import re
from collections.abc import Iterable
from typing import Annotated, Any

import msgspec

from brickref.game.games import GAMES
from brickref.game.model import commands as do
from brickref.game.model.commands import Command
from brickref.game.model.rules import Game
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.text import Refused
from brickref.game.model.values import Frozen
from brickref.game.table import players
from brickref.game.table.dispatch import ByGame

MOST_BYTES = 64 * 1024
DEEPEST = 12
QUOTED_CHARACTERS = 160  # of a bad message, in its refusal


def _by_name(kinds: Iterable[type[Command]]) -> dict[str, type[Command]]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}


_TABLE_COMMANDS = _by_name(
    (
        *(do.Button, do.Pick, do.Open, do.Back, do.Go, do.Undo, do.Roll, do.Set),
        *(do.Point, do.Measure, do.AddFigure, do.MoveFigure, do.RemoveFigure, do.AllScenery, do.ShowRanges),
        *players.PUBLIC,
    )
)


def _commands_of(game: Game) -> dict[str, type[Command]]:
    return _by_name(game.rules.commands)


def public_commands() -> list[type[Command]]:
    own = (kind for game in GAMES.values() for kind in game.rules.commands)
    return list(dict.fromkeys((*_TABLE_COMMANDS.values(), *own)))


def check_names(games: Iterable[Game]) -> None:
    """Games may share a command's name with each other, but not with the table, which would never pass it on."""
    for game in games:
        if game.name in ("home", "range", *dir(Snapshot)):
            raise TypeError(f"A game cannot be called '{game.name}': the table uses that name.")
        for name, kind in _commands_of(game).items():
            if name == "wait" or _TABLE_COMMANDS.get(name, kind) is not kind:
                raise TypeError(f"The command '{name}' of {game.name} is the table's own: give it another tag.")


check_names(GAMES.values())

_Whole = Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]
CommandId = Annotated[str, msgspec.Meta(max_length=200)] | _Whole


class _Label(Frozen, frozen=True):
    id: CommandId | None = None


class _Header(_Label, frozen=True, kw_only=True):
    type: str
    revision: _Whole | None = None


class Envelope(Frozen, frozen=True):
    command: Command
    id: str | int | None = None
    revision: int | None = None


def decode(message: bytes | str) -> Envelope:
    """Parses one message. Raises `Refused` for anything that is not one well-formed command."""
    fields = _object(message)
    try:
        header = msgspec.convert(fields, _Header)
        rest = {name: value for name, value in fields.items() if name not in ("id", "revision")}
        return Envelope(_command(header.type, rest), header.id, header.revision)
    except msgspec.ValidationError as error:
        raise Refused("bad_field", cause=_cause(error)) from None


def _command(name: str, fields: dict[str, Any]) -> Command:
    if name in _TABLE_COMMANDS:
        command = msgspec.convert(fields, _TABLE_COMMANDS[name])
        if isinstance(command, do.Go) and command.to not in ("home", "range", *GAMES):
            raise msgspec.ValidationError(f"Invalid enum value {command.to!r} - at `$.to`")
        return command
    kinds = {game.name: own[name] for game in GAMES.values() if name in (own := _commands_of(game))}
    if not kinds:
        raise _unknown(name)
    if isinstance(named := fields.get("game"), str) and named in kinds:
        kinds = {named: kinds[named]}
    if len(distinct := set(kinds.values())) == 1:
        return msgspec.convert(fields, *distinct)
    return ByGame({game: _reading(fields, kind) for game, kind in kinds.items()})


def _reading(fields: dict[str, Any], kind: type[Command]) -> Command | str:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        return _cause(error)


def id_of(message: bytes) -> str | int | None:
    """The id of a message that may be refused, so that its sender can tell which reply is theirs."""
    try:
        return msgspec.convert(_object(message), _Label).id
    except (Refused, msgspec.ValidationError):
        return None


def _object(message: bytes | str) -> dict[str, Any]:
    if len(message) > MOST_BYTES:
        raise Refused("too_big", most=MOST_BYTES // 1024)
    data = message.encode(errors="replace") if isinstance(message, str) else message
    try:
        value = msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"))
    except RecursionError:
        raise Refused("too_deep", most=DEEPEST) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refused("bad_json", cause=_cause(error)) from None
    if _deeper_than(DEEPEST, value):
        raise Refused("too_deep", most=DEEPEST)
    if not isinstance(value, dict):
        raise Refused("not_an_object")
    return value


def _deeper_than(levels: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_deeper_than(levels - 1, item) for item in inside)


def _unknown(name: str) -> Refused:
    name = name[:40]
    known = _by_name(public_commands())
    for near in difflib.get_close_matches(name.lower(), known, n=1):
        return Refused("unknown_command", name=name, known=near)
    return Refused("unknown_command", name=name, known=", ".join(known))


def _cause(error: Exception) -> str:
    cause = str(error).removeprefix("JSON is malformed: ").replace("`$.", "`")
    cause = re.sub(r"`str` matching regex '.*'", "a name that is not blank and has no control characters", cause)
    return cause[:QUOTED_CHARACTERS]
