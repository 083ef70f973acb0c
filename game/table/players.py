"""What the family does with its players: says who is playing, changes one, and deletes one."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from brickref.game.games import GAMES
from brickref.game.model.commands import Command
from brickref.game.model.events import Event
from brickref.game.model.form import About, Option, optional_fields
from brickref.game.model.players import (
    ANIMALS,
    LEVEL,
    MASCOTS,
    MOST_GUYS,
    MOST_IN_PARTY,
    MOST_PLAYERS,
    Badge,
    Level,
    Player,
    Roster,
)
from brickref.game.model.requests import PLAYERS_PORTRAIT, DropPortrait, ForgetPlayer, TakePortrait
from brickref.game.model.rules import Game, Outcome
from brickref.game.model.text import Refused, text, verbatim
from brickref.game.model.values import PLAYER_COLOURS, Colour, Frozen, Name
from brickref.game.table import casts, dispatch
from brickref.game.table.state import Table

_ANIMALS = (
    *(Option(picture, text(f"animal_{name}"), picture) for name, picture in ANIMALS.items()),
    *(Option(picture, verbatim(name), picture) for name, picture in MASCOTS.items()),
)
_COLOURS = tuple(Option(colour, text(f"player_{colour}"), colour=colour) for colour in PLAYER_COLOURS)


class Details(Frozen, frozen=True):
    """What the family can set of a player."""

    name: Annotated[Name, About("player_name")]
    animal: Annotated[str, About("player_animal", options=_ANIMALS)]
    colour: Annotated[Colour, About("player_colour", "🎨", options=_COLOURS)]
    level: Annotated[Level, LEVEL]
    guys: Annotated[tuple[Annotated[Name, About(among="guys")], ...], Meta(max_length=MOST_GUYS), About("player_guys")]


class SetParty(Command, frozen=True, tag="party"):
    """Who is playing this evening, in their order. A name that the table does not know becomes a new player."""

    players: Annotated[tuple[Name, ...], Meta(max_length=MOST_IN_PARTY)]


class ChangePlayer(optional_fields(Details, Command), frozen=True, kw_only=True, tag="change_player"):  # type: ignore[misc, call-arg]
    """New values for any of a player's `Details`."""

    player: Name


class DeletePlayer(Command, frozen=True, tag="delete_player"):
    player: Name


PUBLIC = (SetParty, ChangePlayer, DeletePlayer)

# The rest are reached only through the choices of a prompt.


class Mark(Command, frozen=True):
    """These are ticked under "Who is playing?"."""

    names: tuple[str, ...]


class Portray(Command, frozen=True):
    """This figure on the plate is the player's own. With None, their animal stands for them again."""

    player: str
    figure: int | None


def carry_out(table: Table, command: SetParty | ChangePlayer | DeletePlayer | Mark | Portray) -> Outcome[Table]:
    match command:
        case SetParty(names):
            return set_party(table, names), ()
        case Mark(names):
            return replace(table, marked=names), ()
        case DeletePlayer(name):
            return _delete(table, _called(table.roster, name))
        case Portray(name, figure):
            return _portray(table, _called(table.roster, name), figure)
    return _change(table, _called(table.roster, command.player), command), ()


def _called(roster: Roster, name: str) -> Player:
    if player := roster.called(name):
        return player
    raise Refused("no_such_player", name=name)


def set_party(table: Table, names: tuple[str, ...]) -> Table:
    roster = table.roster.including(names)
    if len(roster.players) > MOST_PLAYERS:
        raise Refused("too_many_players", most=MOST_PLAYERS)
    table = replace(table, roster=roster.with_party(names), party_known=True)
    return dispatch.choose(table, table.game) if table.game else table


def _change(table: Table, player: Player, command: ChangePlayer) -> Table:
    changes = {field: value for field, value in asdict(command).items() if value is not None and field != "player"}
    for field, options in (("animal", _ANIMALS), ("colour", _COLOURS)):
        allowed = [option.value for option in options]
        if field in changes and changes[field] not in allowed:
            raise Refused("bad_field", cause=f"`{field}` is one of {' '.join(allowed)}")
    name = changes["name"] = changes.get("name", player.name).strip()
    if table.roster.called(name) not in (None, player):
        raise Refused("player_exists", name=name)
    table = replace(table, roster=table.roster.keeping(replace(player, **changes)))
    if name != player.name:
        for game in GAMES.values():
            table = _renamed_in(table, game, player, name)
    return casts.with_present_looks(table)


def _renamed_in(table: Table, game: Game, player: Player, name: str) -> Table:
    """Renames the player in a game. Undo can take that back only in the game in front."""
    before = table.state(game)
    worn = game.rules.cast(before).badge_of(player.name)
    badge = worn or Badge(player.name, player.id, player.animal, player.colour, player.portrait)
    table = table.with_state(game, game.rules.with_player(before, badge.name, replace(badge, name=name)))
    return dispatch.remember(table, game, before) if worn and game is table.game else _without_undo(table, game, player)


def _without_undo(table: Table, game: Game, player: Player, *, anyway: bool = False) -> Table:
    """Drops the game's steps of undo if the player is in any of them."""
    steps = (step for step in table.past if step.game == game.name)
    if anyway or any(game.rules.cast(step.state).badge_of(player.name) for step in steps):
        return replace(table, past=tuple(step for step in table.past if step.game != game.name))
    return table


def _portray(table: Table, player: Player, figure: int | None) -> Outcome[Table]:
    key = f"{PLAYERS_PORTRAIT}{table.revision}"
    portrayed = replace(player, portrait=None if figure is None else f"portrait-{key}")
    taken = () if figure is None else (TakePortrait(figure, key),)
    table = casts.with_present_looks(replace(table, roster=table.roster.keeping(portrayed)))
    return table, (*_portrait_dropped(player), *taken)


def _portrait_dropped(player: Player) -> tuple[Event, ...]:
    return (DropPortrait(player.portrait.removeprefix("portrait-")),) if player.portrait else ()


def _delete(table: Table, player: Player) -> Outcome[Table]:
    """Deletes a player. The games are told to drop only the Guys and the seats that nobody else has."""
    others = tuple(each for each in table.roster.players if each is not player)
    shared = {guy.casefold() for other in others for guy in other.guys}
    theirs = replace(player, guys=tuple(guy for guy in player.guys if guy.casefold() not in shared))
    for game in GAMES.values():
        before = table.state(game)
        after = game.rules.without_player(before, theirs)
        table = _without_undo(table.with_state(game, after), game, player, anyway=after != before)
    seats = {player.id, player.borrowed_seat or player.id} - {
        seat for other in others for seat in (other.id, other.borrowed_seat)
    }
    party = tuple(id for id in table.roster.party if id != player.id)
    forget = ForgetPlayer(player.id, table.roster.names_of(player), tuple(sorted(seats)))
    table = replace(table, roster=replace(table.roster, players=others, party=party), marked=None)
    return table, (forget, *_portrait_dropped(player))
