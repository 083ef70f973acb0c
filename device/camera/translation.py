"""Converts between the game's types and the vision code's, which share none."""

from functools import lru_cache

from brickref.device.camera import messages
from brickref.game.model import bricks, commands, plate, signals, status
from brickref.game.model.camera import CameraOrders
from brickref.game.model.requests import PutBack
from brickref.vision import facts


def seen_die(die: facts.Die, id: int | None = None) -> status.SeenDie:
    if die.sure:
        return status.SeenDie(status.Tile(die.colour if die.kind == "lego" else None, die.printed, die.value), id=id)
    likely = tuple(
        status.Tile(tile.colour if die.kind == "lego" else None, tile.printed, tile.value) for tile in die.likely
    )
    guess = (status.Tile(value=die.value),) if die.value else ()
    return status.SeenDie(None, die.doubt or "unclear", likely or guess, id)


def true_tile(tile: status.Tile | None) -> facts.Tile | None:
    """The vision code's tile for a face that players have named. To it, an ordinary die's faces are white tiles."""
    return facts.Tile(tile.colour or "white", tile.printed, tile.value) if tile else None


def awaited_dice(orders: CameraOrders) -> facts.Awaited | None:
    dice = orders.awaited
    return facts.Awaited(dice.kind, dice.count, dice.due, dice.may_be_placed) if dice else None


def awaited_figures(orders: CameraOrders) -> facts.AwaitedFigures | None:
    wanted = orders.figures
    if wanted is None:
        return None
    return facts.AwaitedFigures(wanted.in_play, orders.figures_seen + wanted.missing if wanted.missing else None)


def seen_figure(figure: facts.Figure) -> plate.Figure:
    return plate.Figure(
        int(figure.id), (round(float(figure.at[0]), 2), round(float(figure.at[1]), 2)), bool(figure.sure)
    )


def seen_in_test(seen: messages.SeenInTest) -> signals.SawInTest:
    studs = (int(seen.studs[0]), int(seen.studs[1])) if seen.studs else None
    return signals.SawInTest(seen.frame, tuple(map(seen_die, seen.dice)), studs, tuple(map(seen_figure, seen.figures)))


def seen_structure(structure: facts.Structure) -> bricks.Structure:
    return bricks.Structure(structure.footprint, structure.colour)


def remembered_figure(figure: plate.Figure) -> facts.Figure:
    return facts.Figure(figure.id, figure.at, foot_px=(0.0, 0.0), sure=figure.sure)


def correction(command: commands.Correction | PutBack) -> messages.FigureCorrection:
    match command:
        case commands.AddFigure(at):
            return messages.AddFigure(at)
        case commands.MoveFigure(figure, at):
            return messages.MoveFigure(figure, at)
        case commands.RemoveFigure(figure):
            return messages.RemoveFigure(figure)
        case PutBack(figures):
            return messages.PutBack(tuple(figure.id for figure in figures))
        case commands.AllScenery():
            return messages.AllScenery()


@lru_cache(1)  # it is asked at every change, and seldom differs
def expected_tiles(tiles: frozenset[status.Tile] | None) -> frozenset[facts.Tile] | None:
    if tiles is None:
        return None
    return frozenset(facts.Tile(tile.colour or "", tile.printed, tile.value) for tile in tiles)
