"""A player's corrections of the plate, and how each is taken back."""

import math
from contextlib import suppress

from msgspec.structs import replace

from brickref.game.model.commands import AddFigure, AllScenery, Correction, MoveFigure, RemoveFigure
from brickref.game.model.events import Event
from brickref.game.model.plate import Plate
from brickref.game.model.requests import CorrectCamera, PutBack
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused
from brickref.game.table import dispatch, range_finder, sightings
from brickref.game.table.range_finder import RangeFinder
from brickref.game.table.state import PlateStep, Table


def correct(table: Table, correction: Correction) -> Outcome[Table]:
    game = table.game
    meant = game.rules.correction(table.state(game), correction, table.context(game)) if game else None
    events: tuple[Event, ...] = ()
    if meant:
        table, events = dispatch.play(table, meant)
        if isinstance(correction, MoveFigure | RemoveFigure) and table.plate.figure(correction.figure) is None:
            return table, events  # a game's map may show more than the plate has
    # In a game, a figure that is added or moved on the map is play, which that game's own steps take back.
    if table.has_range_finder or meant or (game and isinstance(correction, RemoveFigure | AllScenery)):
        step = PlateStep(table.revision + 1, table.front, correction, table.plate.figures)
        table = replace(table, plate_steps=(*table.plate_steps, step)[-dispatch.UNDO_STEPS :])
    table, more = _change_plate(table, correction)
    return table, (*events, *more)


def take_back(table: Table, step: PlateStep) -> Outcome[Table]:
    """Only what the step touched changes back: the other figures may have moved on."""
    with suppress(Refused):  # its figure has left the plate since
        if opposite := _opposite(step, table.plate):
            return _change_plate(table, opposite)
    return table, ()


def _opposite(step: PlateStep, now: Plate) -> Correction | PutBack | None:
    before = {figure.id: figure for figure in step.before}
    match step.correction:
        case AddFigure(at):
            new = [figure for figure in now.figures if figure.id not in before]
            return RemoveFigure(min(new, key=lambda figure: math.dist(figure.at, at)).id) if new else None
        case MoveFigure(figure):
            return MoveFigure(figure, before[figure].at)
        case RemoveFigure(figure):
            return PutBack((before[figure],))
        case AllScenery():
            return PutBack(step.before)


def _change_plate(table: Table, change: Correction | PutBack) -> Outcome[Table]:
    if isinstance(change, PutBack):
        by_id = {figure.id: figure for figure in (*change.figures, *table.plate.figures)}
        figures = tuple(by_id[id] for id in sorted(by_id))
    else:
        figures = range_finder.corrected(table.plate, change).figures
    table = replace(table.cleared(), finder=RangeFinder(), plate_in_view=True)
    if table.plate.seen:
        # The camera has to know, or its next look would undo this. Its answer changes the plate.
        return table, (CorrectCamera(change),)
    table, events = sightings.saw_figures(table, figures)
    # The camera may have seen the plate when it was told of the removal.
    return table, (*events, CorrectCamera(change)) if isinstance(change, PutBack) else events
