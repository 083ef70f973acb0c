"""What the table makes of the things that the camera sees."""

import math

from msgspec.structs import replace

from brickref.game.games import FREE_PLAY
from brickref.game.model.commands import Command
from brickref.game.model.events import Event, Moved
from brickref.game.model.plate import Figure, range_between
from brickref.game.model.prompt import Prompt
from brickref.game.model.requests import Blip
from brickref.game.model.rules import Game, Outcome
from brickref.game.model.signals import SawStructures
from brickref.game.model.status import SeenDie
from brickref.game.model.values import Frozen
from brickref.game.table import dispatch, home, prompts
from brickref.game.table.range_finder import RangeFinder
from brickref.game.table.state import PendingThrow, Table

JITTER_PIPS = 0.5  # a smaller shift is noise in the camera's reading, not a move
CAMERA_MENUS = ("aim", "teach", "lesson", "test")  # a die thrown here is not meant for the game


def saw_dice(table: Table, dice: tuple[SeenDie, ...]) -> Outcome[Table]:
    if table.welcome and table.aiming:
        return replace(table, first_throw=dice), (Blip(),)
    if _no_game_in_view(table) and any(die.doubt != "not_thrown" for die in dice):
        table = dispatch.go(table, FREE_PLAY.name)
    game, throw = table.game, PendingThrow(dice, table.now or 0)
    if (
        game is None
        or not dice
        or _no_game_in_view(table)
        or any(opened.menu in CAMERA_MENUS for opened in table.menus)
    ):
        return table, ()
    state, context, asked = table.state(game), table.context(game), table.question
    early = replace(table, early_throw=replace(throw, early=True))
    if not game.rules.awaits_roll(state):
        if (accepted := game.rules.accepted(state, _offered(table), dice, context)) is None:
            return early, ()
        table, events = dispatch.play(replace(table, early_throw=None), accepted)
        table, more = saw_dice(table, dice) if game.rules.awaits_roll(table.state(game)) else (table, ())
        return table, (*events, *more)
    if asked and not asked.early and game.rules.is_next_throw(state, asked.dice, dice, context):
        return early, ()
    reading = game.rules.reading(state, dice, context)
    if reading is None:
        return table, ()
    if isinstance(reading, Prompt):
        return replace(table.cleared(), question=throw), ()
    return dispatch.play(replace(table, early_throw=None), reading)


def _no_game_in_view(table: Table) -> bool:
    """Whether the table shows its first screen, or the range finder by itself."""
    return table.menus == (home.HOME,) or (table.game is None and not table.menus and not table.welcome)


def _offered(table: Table) -> tuple[Command, ...]:
    """The highlighted choice, and then all of them."""
    prompt = prompts.prompt(table)
    commands = tuple(choice.command for choice in prompt.choices)
    return (commands[prompts.cursor(table, prompt)], *commands) if commands else ()


def saw_figures(table: Table, figures: tuple[Figure, ...]) -> Outcome[Table]:
    """Takes in the figures that the camera sees, but only for the range finder and for games that use figures.

    In other games people build on the plate.
    """
    if figures == table.plate.figures:
        return table, ()
    before, numbers = table.plate, table.figure_numbers
    table = replace(table, plate=replace(before, figures=figures), numbers=numbers)
    moves = tuple(
        Moved(figure.id, figure.at, range_between(was.at, figure.at, table.preferences.distance).pips)
        for figure in figures
        if (was := before.figure(figure.id)) and math.dist(was.at, figure.at) >= JITTER_PIPS
    )
    events: tuple[Event, ...] = ()
    if table.has_range_finder:
        placed = [figure.id for figure in figures if before.figure(figure.id) is None]
        if touched := placed + [move.figure for move in moves]:
            table = replace(table, finder=RangeFinder(selected=touched[-1]), plate_in_view=True)
    elif game := table.game:
        state, events = game.rules.figures_changed(table.state(game), before, table.context(game))
        if state == table.state(game) and not events:
            return table, ()
        table = replace(table.with_state(game, state), cursor=table.cursor if table.menus else None)
    else:
        return table, ()
    return table, (*moves, *events)


def saw_structures(table: Table, seen: SawStructures) -> Outcome[Table]:
    table = replace(table, status=replace(table.status, structures=seen.structures))
    if (game := table.game) is None:
        return table, ()
    outcome = game.rules.bricks_changed(table.state(game), seen.added, seen.cleared, table.context(game))
    return _followed(table, game, outcome)


def _followed(table: Table, game: Game, outcome: Outcome[Frozen]) -> Outcome[Table]:
    """The table with what the game has made of a sighting. That is no step of undo."""
    state, events = outcome
    if state == table.state(game):
        return table, events
    return replace(table.with_state(game, state), cursor=table.cursor if table.menus else None), events
