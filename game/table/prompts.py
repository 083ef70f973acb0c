"""Works out the one prompt that is in front, out of the menus, the camera's questions and the games."""

from msgspec.structs import replace

from brickref.game.games import FREE_PLAY, GAMES
from brickref.game.model.commands import Back, Command, Go, Open, Undo
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Game
from brickref.game.model.snapshot import GameView
from brickref.game.model.text import text, verbatim
from brickref.game.table import first_start, home, player_menus, range_finder, set_up, table_test
from brickref.game.table.home import PHONES, SETTINGS
from brickref.game.table.state import PendingThrow, Table

MORE = Choice(text("more"), Open("options"), "⚙️", "grey")
BACK = Choice(text("back"), Back(), "↩️", "grey")
TO_THE_DICE = Choice(text("to_the_dice"), Go(FREE_PLAY.name), "🎲")


def prompt(table: Table) -> Prompt:
    """The prompt that is in front, with the table's own choices added so that the button can always get out."""
    if table.menus and (opened := menu(table, table.menus[-1])):
        way_out = table_test.STOP if table.running_test else BACK
        return opened if table.menus[-1] == home.HOME else _with_way_out(opened, way_out)
    if table.welcome:
        return first_start.prompt(table)
    if game := table.game:
        asked = _question(table, game, table.question) if table.question else None
        own = game.rules.prompt(table.state(game), table.context(game))
        return _with_way_out(asked or (_ranges(table, own.tap, own.awaits_press) if table.measuring else own), MORE)
    if table.measuring:
        return _with_way_out(_ranges(table, range_finder.NEXT_FIGURE if table.plate.figures else None), MORE)
    return home.prompt(table)


def _ranges(table: Table, tap: Choice | None, awaits_press: bool = False) -> Prompt:
    """The range finder's prompt. The button does `tap`, unless there is a tool to put down."""
    rule, camera = table.preferences.distance, table.status.camera != "none"
    ranges = range_finder.prompt(table.finder, table.plate, table.figure_numbers, rule, camera=camera)
    return ranges if ranges.tap else replace(ranges, tap=tap, awaits_press=awaits_press)


def cursor(table: Table, shown: Prompt) -> int:
    wanted = shown.first if table.cursor is None else table.cursor
    return max(0, min(wanted, len(shown.choices) - 1))


def menu(table: Table, opened: Open) -> Prompt | None:
    if opened.menu == "options":
        return _options(table)
    if opened == home.HOME:
        return home.prompt(table)
    if own := set_up.menu(table, opened) or player_menus.menu(table, opened):
        return own
    game = table.game
    return game.rules.menu(table.state(game), opened, table.context(game)) if game else None


def _with_way_out(shown: Prompt, way_out: Choice) -> Prompt:
    if shown.choices:
        return replace(shown, choices=(*shown.choices, way_out))
    return shown if shown.hold else replace(shown, hold=way_out)


def games(table: Table) -> tuple[GameView, ...]:
    return tuple(
        GameView(
            game.name, text(f"game_{game.name}"), game.picture, game.colour, game.rules.under_way(table.state(game))
        )
        for game in GAMES.values()
    )


def _options(table: Table) -> Prompt:
    choices = [Choice(text("undo"), Undo(), "⏪", "orange")] if table.can_undo else []
    leave = Choice(text("go_home"), Go("home"), "🏁")
    if table.measuring:
        choices += [TO_THE_DICE] * table.in_free_play
        choices += (leave, *range_finder.options(table.finder, table.plate, table.figure_numbers))
    elif game := table.game:
        state = table.state(game)
        choices += game.rules.options(state, table.context(game))
        choices.sort(key=lambda choice: not isinstance(choice.command, Back))  # a game in a hurry offers the way back
        choices.append(replace(leave, note=text("game_keeps")) if game.rules.under_way(state) else leave)
    return Prompt(text("options"), choices=(*choices, PHONES, SETTINGS))


def _question(table: Table, game: Game, throw: PendingThrow) -> Prompt | None:
    state, context = table.state(game), table.context(game)
    if not game.rules.awaits_roll(state):
        return None
    reading = game.rules.reading(state, throw.dice, context)
    if not isinstance(reading, Command):
        return reading
    dots = tuple(verbatim(die.tile.value) for die in throw.dice if die.tile and die.tile.value)
    rolled = game.rules.as_choice(state, reading, context) or Choice(text("listed", items=dots), reading, "🎲")
    choices = (
        replace(rolled, label=text("use_roll"), note=rolled.label, command=reading),
        Choice(text("roll_again"), Back(), "🎲"),
    )
    return Prompt(text("use_this_roll"), detail=text("rolled_early"), choices=choices)
