"""One whole picture: the bars, the scene between them, and whatever lies on top."""

import math
from typing import NamedTuple

from brickref.device.parts.area import Area
from brickref.device.screen import bars, exhibits, plate_map, scores, theme
from brickref.device.screen.canvas import Canvas
from brickref.device.screen.scene import Scenes
from brickref.device.screen.theme import Rgb
from brickref.game.model.commands import Button
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.status import OwnWifi

MARGIN, NARROW_MARGIN = (16, 12), (6, 4)
PROBLEMS_AT_ONCE = 2
PROBLEM_HEIGHT = 46  # at most: three lines of the smallest text. Under a map, which is narrower, twice that
LEAST_BESIDE_MAP = 320


class Extras(NamedTuple):
    """What a screen shows beside the snapshot."""

    toast: str | None = None
    offline: bool = False
    problem_page: int = 0
    own_wifi: OwnWifi | None = None  # its password is in no snapshot


def problem_pages(snapshot: Snapshot | None) -> int:
    """How many pages the problems fill. They are shown in turn, so that they cannot crowd out the game."""
    return max(1, math.ceil(len(snapshot.problems) / PROBLEMS_AT_ONCE)) if snapshot else 1


def draw_frame(canvas: Canvas, snapshot: Snapshot | None, extras: Extras, scenes: Scenes) -> None:
    words, canvas.own_wifi = canvas.words, extras.own_wifi
    if snapshot is None:
        canvas.backdrop(canvas.area, theme.BASEPLATE)
        bars.draw_logo(canvas, canvas.area.middle(640, 110))
    elif snapshot.asleep:
        canvas.panel(canvas.area, theme.BLACK, 0)
        canvas.clickable(canvas.area, Button())
        return
    elif snapshot.slides and canvas.has_photo(snapshot.slides[0].photo):
        exhibits.draw_slide(canvas, snapshot.slides[0])
    else:
        _draw_table(canvas, snapshot, extras.problem_page, scenes)
    if extras.offline:
        advice = words.gettext("Check that it is switched on. This screen will catch up by itself.")
        _notice(canvas, "🔌", words.gettext("The table is offline"), advice, theme.ORANGE)
    elif snapshot and snapshot.phone_asks:
        _knock(canvas, snapshot.knock)
        area = scene_and_bars(canvas, snapshot, scenes)
        bars.draw_header(canvas, snapshot, area, with_clock=True)
        canvas.targets.clear()
        bars.draw_footer(canvas, snapshot, area)
    if extras.toast:
        _toast(canvas, extras.toast)


def scene_and_bars(canvas: Canvas, snapshot: Snapshot, scenes: Scenes) -> Area:
    """Where the scene and its bars go: the whole screen, or what a large map leaves of it."""
    area, beside_map = canvas.area, scenes[snapshot.prompt.scene].beside_map
    if not (snapshot.map and beside_map and beside_map(snapshot)):
        return area
    across, down = snapshot.map.studs
    return area.cut_left(min(area.h * across / down, area.w - LEAST_BESIDE_MAP))[1]


def _draw_table(canvas: Canvas, snapshot: Snapshot, problem_page: int, scenes: Scenes) -> None:
    scene, area = scenes[snapshot.prompt.scene], scene_and_bars(canvas, snapshot, scenes)
    body = area.cut_top(bars.HEADER)[1].cut_bottom(bars.FOOTER)[1]
    column = None
    if snapshot.sides and scene.with_scores:
        column, body = body.cut_right(scores.width(canvas, snapshot))
    colour = snapshot.prompt.colour
    canvas.backdrop(body, theme.BRICKS[colour] if colour and scene.in_colour else theme.BASEPLATE)
    if snapshot.map and area != canvas.area:
        left, _ = canvas.area.cut_left(area.x)
        canvas.panel(left, theme.NIGHT, 0)
        plate_map.draw(canvas, snapshot.map, _problems(canvas, snapshot, left, problem_page))
        scene.draw(canvas, snapshot, body.inset(*NARROW_MARGIN))
    else:
        scene.draw(canvas, snapshot, _problems(canvas, snapshot, body, problem_page).inset(*MARGIN))
    if column:
        scores.draw(canvas, snapshot, column)
    bars.draw_header(canvas, snapshot, area, with_clock=not scene.has_clock)
    bars.draw_footer(canvas, snapshot, area)


def _problems(canvas: Canvas, snapshot: Snapshot, body: Area, page: int) -> Area:
    """Draws the present page of problems. Returns what is left of the body."""
    pages = problem_pages(snapshot)
    room = Area(0, 0, body.w - 50, PROBLEM_HEIGHT * (1 if body.w > 700 else 2))
    # Every page takes the height of the tallest, so that the game does not jump as they turn.
    heights = [max(20, canvas.measure(problem, 15, room, "Bold")[1]) + 4 for problem in snapshot.problems]
    starts = range(0, len(heights), PROBLEMS_AT_ONCE)
    if not heights:
        return body
    strip, rest = body.cut_bottom(max(sum(heights[start : start + PROBLEMS_AT_ONCE]) for start in starts))
    canvas.panel(strip, theme.lighter(theme.YELLOW, 0.6), 0)
    first = starts[page % pages]
    for problem, height in list(zip(snapshot.problems, heights, strict=True))[first : first + PROBLEMS_AT_ONCE]:
        row, strip = strip.cut_top(height)
        icon, sentence = row.inset(8, 2).cut_left(26, 6)
        canvas.emoji("⚠️", icon.middle(19, 19))
        canvas.text(problem, sentence, 15, theme.INK, align="left", weight="Bold")
    return rest


def _knock(canvas: Canvas, player: str | None) -> None:
    words = canvas.words
    if player:
        title = words.gettext("A phone wants to be {player}").format(player=player)
        _notice(canvas, "📱", title, words.gettext("Tap the button to let it in. Hold it to say no."), theme.YELLOW)
    else:
        advice = words.gettext("It could delete things and see the camera. Tap for yes, hold for no.")
        _notice(canvas, "🔑", words.gettext("Is this one of your family's phones?"), advice, theme.ORANGE)


def _notice(canvas: Canvas, picture: str, title: str, advice: str, colour: Rgb) -> None:
    canvas.dim()
    face = canvas.brick(canvas.area.middle(680, 250).moved(0, -10), colour)
    icon, rest = face.inset(24, 16).cut_left(150, 24)
    canvas.badge(picture, icon)
    heading, detail = rest.cut_top(rest.h * 0.62, 4)
    canvas.text(title, heading, 46, theme.ink_on(colour), align="left")
    canvas.text(advice, detail, 23, theme.ink_on(colour), align="left", weight="Bold")


def _toast(canvas: Canvas, sentence: str) -> None:
    width, height = canvas.measure(sentence, 23, Area(0, 0, 660, 90))
    height = max(height, 34)
    bottom = canvas.area.bottom - bars.FOOTER - 14
    area = Area(canvas.area.centre[0] - width / 2 - 42, bottom - height - 24, width + 84, height + 24)
    canvas.panel(area.inset(-4), theme.INK, 20)
    canvas.panel(area, theme.PAPER, 16)
    icon, label = area.inset(14, 12).cut_left(44, 10)
    canvas.emoji("✋", icon.middle(38, 38))
    canvas.text(sentence, label, 23, theme.INK, align="left")
