"""One player's page: who they are, their games and records, their awards, and their models and Guys."""

from collections.abc import Sequence

from msgspec.structs import replace

from brickref.device.parts.area import Area
from brickref.device.screen import choices, exhibits, prompt_parts, theme
from brickref.device.screen.canvas import Canvas
from brickref.game.model.ending import Exhibit
from brickref.game.model.snapshot import PlayerPage, PlayerView, Snapshot

GAP = 7
CHOICES, HEADING, LINE = 50, 24, 46
FACE_WIDTH = 190
ON_THE_SHELF = 5


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt, page = snapshot.prompt, snapshot.player_page
    if page is None:
        prompt_parts.draw(canvas, prompt, area)
        return
    strip, area = area.inset(0, -4).cut_bottom(CHOICES, GAP + 6)
    choices.lay(canvas, prompt, strip.inset(6, 0).columns(len(prompt.choices), choices.GAP))
    left, area = area.cut_left(FACE_WIDTH, GAP)
    if page.games:
        games, left = left.cut_bottom(len(page.games) * LINE + 6, GAP)
        canvas.panel(games, theme.PAPER, 8)
        _lines(canvas, page.games, games.inset(4, 3))
    _face(canvas, page.player, left)
    _album(canvas, page, area)


def _face(canvas: Canvas, player: PlayerView, area: Area) -> None:
    colour = theme.BRICKS[player.colour]
    name, picture = canvas.brick(area.middle(area.w, 230), colour).inset(8, 4).cut_bottom(44, 2)
    canvas.portrait(player.portrait, player.animal, picture)
    canvas.text(player.name, name, 38, theme.ink_on(colour))


def _album(canvas: Canvas, page: PlayerPage, area: Area) -> None:
    gettext = canvas.words.gettext
    guys = page.guys[: max(2, ON_THE_SHELF - len(page.models))]
    if shown := (*page.models[: ON_THE_SHELF - len(guys)], *guys):
        shelf, area = area.cut_bottom(area.h * 0.37, GAP)
        for exhibit, cell in zip(shown, shelf.columns(ON_THE_SHELF, GAP), strict=False):
            _exhibit(canvas, exhibit, cell, page.player)
    awards = [Exhibit(award.title, picture=award.picture) for award in page.awards]
    lists = [each for each in ((gettext("Awards"), awards), (gettext("Records"), page.records)) if each[1]]
    if not lists:
        canvas.panel(area, theme.PAPER, 8)
        canvas.text(gettext("Play a game, and your awards will be here."), area.inset(24, 8), 30, theme.INK)
    for (title, entries), column in zip(lists, area.columns(len(lists), GAP), strict=True):
        canvas.panel(column, theme.PAPER, 8)
        heading, body = column.inset(6, 3).cut_top(HEADING)
        canvas.text(title, heading, 19, theme.SOFT_INK, align="left")
        _lines(canvas, entries[: max(1, int(body.h // (LINE - 8)))], body)


def _lines(canvas: Canvas, entries: Sequence[Exhibit], area: Area) -> None:
    for entry, row in zip(entries, area.rows(len(entries), 0, LINE), strict=True):
        icon, words = row.cut_left(32, 6)
        canvas.emoji(entry.picture, icon)
        label, note = words.cut_top(words.h * 0.52) if entry.note else (words, words)
        canvas.text(entry.label, label, 20, theme.INK, align="left")
        canvas.text(entry.note, note, 17, theme.SOFT_INK, align="left", weight="Bold")


def _exhibit(canvas: Canvas, exhibit: Exhibit, cell: Area, player: PlayerView) -> None:
    canvas.panel(cell, theme.PAPER, 6)
    label, frame = cell.inset(4).cut_bottom(34, 1)
    exhibits.picture(canvas, replace(exhibit, colour=player.colour), frame)
    canvas.text(exhibit.label, label, 18, theme.INK)
