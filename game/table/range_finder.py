"""The range finder: distances on the plate. It is shown by itself, or in free play."""

import itertools
import math
from typing import Literal

from msgspec.structs import replace

from brickref.game.model.commands import AddFigure, AllScenery, Command, Correction, MoveFigure, RemoveFigure
from brickref.game.model.plate import REACH, Figure, Flag, Map, Marker, Plate, Range, Ring, range_between
from brickref.game.model.preferences import Distance
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Refused, Text, text, verbatim
from brickref.game.model.values import PLAYER_COLOURS, Frozen, Spot

Tool = Literal["measure", "add", "move", "remove"]
ALL_PAIRS_UP_TO = 4  # with more figures than this, a line for every pair is a tangle
MOST_FIGURES = 60


class RangeFinder(Frozen, frozen=True):
    selected: int | None = None
    ruler: tuple[Spot, ...] = ()
    tool: Tool = "measure"  # what the next tap on the map does


class NextFigure(Command, frozen=True):
    pass


class TakeTool(Command, frozen=True):
    tool: Tool


NEXT_FIGURE = Choice(text("next_figure"), NextFigure(), "⏭️")


def numbered(plate: Plate, known: dict[int, int]) -> dict[int, int]:
    """Each figure's number, by its id. One that is `known` keeps its number, and a new one gets the lowest free.

    The camera's own ids never start again, so they may be in the hundreds.
    """
    kept = {figure.id: known[figure.id] for figure in plate.figures if figure.id in known}
    free = (number for number in itertools.count(1) if number not in kept.values())
    return kept | dict(zip(sorted(figure.id for figure in plate.figures if figure.id not in kept), free, strict=False))


def next_figure(finder: RangeFinder, numbers: dict[int, int]) -> RangeFinder:
    order = [None, *sorted(numbers, key=numbers.__getitem__)]
    place = order.index(finder.selected) if finder.selected in order else 0
    return RangeFinder(selected=order[(place + 1) % len(order)])


def point(finder: RangeFinder, plate: Plate, spot: Spot) -> RangeFinder | Correction:
    """What a tap on the map means."""
    figure = plate.figure_near(spot)
    if finder.tool == "measure":
        end = figure.at if figure else spot
        if len(finder.ruler) == 1:
            return RangeFinder(ruler=(finder.ruler[0], end))
        return RangeFinder(selected=figure.id if figure else None, ruler=(end,))
    if finder.tool == "add":
        return AddFigure(spot)
    if finder.tool == "move" and finder.selected is not None:
        return MoveFigure(finder.selected, spot)
    if figure is None:
        raise Refused("no_figure_there")
    return RemoveFigure(figure.id) if finder.tool == "remove" else replace(finder, selected=figure.id)


def corrected(plate: Plate, correction: Correction) -> Plate:
    if isinstance(correction, AllScenery):
        return replace(plate, figures=())
    if isinstance(correction, AddFigure):
        if len(plate.figures) >= MOST_FIGURES:
            raise Refused("too_many_figures", most=MOST_FIGURES)
        newest = max((figure.id for figure in plate.figures), default=0)
        return replace(plate, figures=(*plate.figures, Figure(newest + 1, correction.at)))
    if plate.figure(correction.figure) is None:
        raise Refused("no_such_figure", figure=correction.figure)
    others = tuple(figure for figure in plate.figures if figure.id != correction.figure)
    if isinstance(correction, RemoveFigure):
        return replace(plate, figures=others)
    moved = Figure(correction.figure, correction.at)
    return replace(plate, figures=tuple(sorted((*others, moved), key=lambda figure: figure.id)))


def ruler_marks(finder: RangeFinder, rule: Distance) -> tuple[tuple[Range, ...], tuple[Flag, ...]]:
    ranges = (range_between(finder.ruler[0], finder.ruler[1], rule),) if len(finder.ruler) == 2 else ()
    return ranges, tuple(Flag(spot) for spot in finder.ruler)


def _pairs(figures: tuple[Figure, ...], selected: Figure | None) -> list[tuple[Figure, Figure]]:
    if selected:
        return [(selected, other) for other in figures if other != selected]
    pairs = list(itertools.combinations(figures, 2))
    if len(figures) <= ALL_PAIRS_UP_TO:
        return pairs
    pairs.sort(key=lambda pair: math.dist(pair[0].at, pair[1].at))
    return list(dict.fromkeys(next(pair for pair in pairs if figure in pair) for figure in figures))


def draw(finder: RangeFinder, plate: Plate, numbers: dict[int, int], rule: Distance) -> Map:
    selected = plate.figure(finder.selected)
    ranges, flags = ruler_marks(finder, rule)
    if not ranges:
        ranges = tuple(range_between(one.at, other.at, rule) for one, other in _pairs(plate.figures, selected))
    markers = tuple(
        Marker(
            figure.id,
            figure.at,
            verbatim(numbers[figure.id]),
            PLAYER_COLOURS[(numbers[figure.id] - 1) % len(PLAYER_COLOURS)],
            sure=figure.sure,
            selected=figure == selected,
        )
        for figure in plate.figures
    )
    rings = tuple(Ring(selected.at, reach, band) for band, reach in REACH.items()) if selected else ()
    return Map(plate.studs, markers, ranges, rings, () if selected else flags, rule)


def _headline(
    finder: RangeFinder, plate: Plate, numbers: dict[int, int], rule: Distance, camera: bool
) -> tuple[Text, Text]:
    title = text("range_finder")
    if finder.tool != "measure":
        placing = finder.tool == "move" and finder.selected is not None
        return title, text("tool_move_to" if placing else f"tool_{finder.tool}")
    if len(finder.ruler) == 2:
        ruler = range_between(finder.ruler[0], finder.ruler[1], rule)
        band = text(f"range_{ruler.band}")
        return text("range_pips", count=ruler.pips), text("range_close_call", band=band) if ruler.close else band
    if selected := plate.figure(finder.selected):
        return text("range_from", figure=numbers[selected.id]), text("range_hint_move")
    if finder.ruler:
        return title, text("range_hint_other_end")
    if plate.figures:
        return title, text("range_hint_move")
    if not camera:
        return title, text("range_hint_no_camera")
    return title, text("range_hint_figures" if plate.seen else "range_hint_plate")


def prompt(finder: RangeFinder, plate: Plate, numbers: dict[int, int], rule: Distance, *, camera: bool) -> Prompt:
    title, detail = _headline(finder, plate, numbers, rule, camera)
    tap = None if finder.tool == "measure" else Choice(text("cancel"), TakeTool("measure"))
    return Prompt(title, "range", detail, "📏", tap=tap, awaits_press=False, shows="plate")


def options(finder: RangeFinder, plate: Plate, numbers: dict[int, int]) -> tuple[Choice, ...]:
    choices = [Choice(text("all_scenery"), AllScenery(), "🌲")]
    if selected := plate.figure(finder.selected):
        choices.insert(0, Choice(text("not_a_figure", figure=numbers[selected.id]), RemoveFigure(selected.id), "🚫"))
    if plate.figures:
        choices.insert(0, NEXT_FIGURE)
    return (
        *choices,
        Choice(text("add_figure"), TakeTool("add"), "➕"),
        Choice(text("move_figure"), TakeTool("move"), "👣"),
        Choice(text("remove_figure"), TakeTool("remove"), "➖"),
    )
