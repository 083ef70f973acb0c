"""Hands commands and time to the games, and keeps what undo needs."""

from msgspec.structs import replace

from brickref.game.games import GAMES
from brickref.game.model.commands import Command, Roll
from brickref.game.model.events import Event, Request, Ticked
from brickref.game.model.requests import Misread
from brickref.game.model.rules import Game, Outcome
from brickref.game.model.text import Refused, text
from brickref.game.model.values import Frozen
from brickref.game.table.range_finder import RangeFinder
from brickref.game.table.state import MisreadStep, Past, Table

UNDO_STEPS = 100  # for each game
MOST_MISREADS = 100
EARLY_S = 10  # a roll made this long before it was asked for is still offered


class ByGame(Command, frozen=True):
    """A message whose `type` several games have: what it means to each, or why it means nothing."""

    readings: dict[str, Command | str]


def go(table: Table, to: str) -> Table:
    """Brings something to the front. Free play opens with its map if that has ranges to show."""
    plate_in_view = to != table.front and len(table.plate.figures) > 1
    if to != table.front:
        table = replace(table, numbers={})
        if game := table.game:
            table = table.with_state(game, game.rules.set_aside(table.state(game)))
    return replace(
        table.cleared(), front=to, welcome=None, early_throw=None, finder=RangeFinder(), plate_in_view=plate_in_view
    )


def choose(table: Table, game: Game) -> Table:
    """Tells a game that the family has come to it, or has changed its party, unless it is under way."""
    before = table.state(game)
    if game.rules.under_way(before):
        return table
    after = game.rules.chosen(before, table.context(game))
    return table if after == before else remember(table.with_state(game, after), game, before)


def interrupt(table: Table) -> Table:
    game = table.game
    return table.with_state(game, game.rules.interrupted(table.state(game))) if game else table


def _meant(table: Table, readings: dict[str, Command | str]) -> Command:
    """Which game a shared command is for: the one in front, unless the message only makes sense as another's start."""
    valid = {game: command for game, command in readings.items() if isinstance(command, Command)}
    if table.front in valid:
        return valid[table.front]
    for game, command in valid.items():
        if _taken_in_background(GAMES[game], command):
            return command
    reading = readings.get(table.front) or next(iter((valid or readings).values()))
    if isinstance(reading, str):
        raise Refused("bad_field", cause=reading)
    return reading


def _taken_in_background(game: Game, command: Command) -> bool:
    return isinstance(command, (*game.rules.starters, *game.rules.anytime))


def _game_for(table: Table, command: Command) -> Game:
    for game in GAMES.values():
        if _taken_in_background(game, command):
            return game
    owners = [game for game in GAMES.values() if isinstance(command, game.rules.commands)]
    if table.game and (table.game in owners or not owners or isinstance(command, Roll)):
        return table.game
    if table.game and not table.in_free_play:
        raise Refused("other_game", game=text(f"game_{owners[0].name}"))
    raise Refused("no_game")


def play(table: Table, command: Command) -> Outcome[Table]:
    if isinstance(command, ByGame):
        command = _meant(table, command.readings)
    game = _game_for(table, command)
    before = table.state(game)
    after, events = game.rules.apply(before, command, table.context(game))
    if isinstance(command, game.rules.starters):
        table = go(table, game.name)
    if after != before:
        table = table.with_state(game, after)
        if game.rules.is_undo_step(command):
            table = remember(table, game, before)
    if misreads := [MisreadStep(table.revision + 1, event) for event in events if isinstance(event, Misread)]:
        table = replace(table, misreads=(*table.misreads, *misreads)[-MOST_MISREADS:])
    # What a phone does on the side must not take a menu, or the camera's question, from those at the table.
    on_the_side = isinstance(command, game.rules.anytime) and game.rules.under_way(before) == game.rules.under_way(
        after
    )
    if game is table.game and not on_the_side:
        table = _offer_early_roll(replace(table.cleared(), finder=RangeFinder(), plate_in_view=False), game)
    return table, events


def remember(table: Table, game: Game, before: Frozen) -> Table:
    """Stores the state that this game had `before` the present command, so that undo can bring it back."""
    step = Past(table.revision + 1, game.name, before)
    if table.past and table.past[-1].revision == step.revision:
        return table  # a throw that takes a choice is one step
    same_game = [earlier for earlier in table.past if earlier.game == step.game]
    oldest = same_game[0] if len(same_game) >= UNDO_STEPS else None
    return replace(table, past=(*(earlier for earlier in table.past if earlier is not oldest), step))


def _offer_early_roll(table: Table, game: Game) -> Table:
    throw, state = table.early_throw, table.state(game)
    if throw is None or not game.rules.awaits_roll(state):
        return table
    fresh = (table.now or 0) - throw.at <= EARLY_S
    offered = fresh and isinstance(game.rules.reading(state, throw.dice, table.context(game)), Command)
    return replace(table, early_throw=None, question=throw if offered else None)


def elapse(table: Table, seconds: float) -> Outcome[Table]:
    game = table.game
    if game is None:
        return table, ()
    before = table.state(game)
    after, events = game.rules.elapse(before, seconds)
    if after == before:
        return table, events
    table = table.with_state(game, after)
    return table.cleared() if _more_than_ticks(events) else table, events


def time_counted(before: Table, after: Table, events: tuple[Event, ...]) -> bool:
    """Whether the time that passed did more than move the clock."""
    game = after.game
    if game is None or before.states is after.states:
        return False
    was, now = (game.rules.prompt(table.state(game), after.context(game)) for table in (before, after))
    same_question = (was.scene, was.choices, was.tap, was.hold) == (now.scene, now.choices, now.tap, now.hold)
    return _more_than_ticks(events) or not same_question


def _more_than_ticks(events: tuple[Event, ...]) -> bool:
    return any(not isinstance(event, Ticked | Request) for event in events)
