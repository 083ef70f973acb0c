"""The campaign's map: a road from chapter to chapter, with the heroes on it."""

import math
from itertools import pairwise

from brickref.device.parts.area import Area, Xy
from brickref.device.screen import choices, prompt_parts, theme
from brickref.device.screen.canvas import Canvas
from brickref.game.games.adventure.commands import OpenCampaign
from brickref.game.games.adventure.views import AdventureView, CampaignView, ChapterView
from brickref.game.model.commands import Command, Open
from brickref.game.model.snapshot import Snapshot

MEADOW, ROAD = (150, 205, 120), (238, 214, 160)
CHOICES, HEADING, NAME = 118, 34, 36  # heights
BENDS = 60
TREES = ("🌲", "🌳", "🍄", "🌲", "🌷", "⛰️")


def draw(canvas: Canvas, snapshot: Snapshot, area: Area) -> None:
    prompt, view = snapshot.prompt, snapshot.part(AdventureView)
    chapters = [each for each in view.adventures if each.chapter] if view else []
    if not (view and view.campaigns and chapters):
        prompt_parts.draw(canvas, prompt, area)
        return
    strip, land = area.inset(0, -6).cut_bottom(max(CHOICES, area.h * 0.3), 10)
    choices.draw(canvas, prompt, strip, at_once=len(prompt.choices))
    canvas.panel(land, MEADOW, 16)
    heading, land = land.inset(10, 4).cut_top(HEADING)
    canvas.text(prompt.title, heading.cut_left(heading.w * 0.55)[0], 28, theme.INK, align="left")
    canvas.text(prompt.detail, heading.cut_right(heading.w * 0.43)[0], 18, theme.INK, align="right", weight="Bold")
    _road(canvas, chapters, view.campaigns[0], land)


def _road(canvas: Canvas, chapters: list[ChapterView], campaign: CampaignView, land: Area) -> None:
    width = land.w / len(chapters)
    radius = min(width * 0.34, land.h * 0.22)
    swing = (land.h - NAME - 2 * radius - 16) / 2

    def along(chapter: float) -> Xy:
        return land.x + (chapter + 0.5) * width, land.y + 8 + radius + swing * (1 + math.cos(math.pi * chapter))

    bends = [along(bend / BENDS * (len(chapters) - 1)) for bend in range(BENDS + 1)]
    for start, end in pairwise(bends):
        canvas.disc(end, 7, ROAD)
        canvas.line(start, end, ROAD, 14)
    for number, chapter in enumerate(chapters):
        centre = along(number)
        tree = (centre[0], land.bottom - 20 if number % 2 else land.y + 22)
        canvas.emoji(TREES[number % len(TREES)], Area.around(tree, 32, 32))
        _chapter(canvas, chapter, campaign, Area.around(centre, 2 * radius, 2 * radius), width)


def _chapter(canvas: Canvas, chapter: ChapterView, campaign: CampaignView, disc: Area, width: float) -> None:
    """Draws one chapter. A won one shows what was built in it, and a locked one does not show what it is about."""
    canvas.disc(disc.centre, disc.w / 2 + 5, theme.YELLOW if chapter.state == "open" else ROAD)
    if chapter.state == "locked":
        canvas.badge("❓", disc, ROAD)
        return
    if chapter.photo and canvas.has_photo(chapter.photo):
        frame = disc.inset(-width * 0.11, -4)
        canvas.panel(frame.inset(-4), theme.WHITE, 6)
        canvas.photo(chapter.photo, frame)
    else:
        canvas.badge(chapter.picture, disc)
    canvas.clickable(disc, _to_play(chapter.name, campaign))
    canvas.text(chapter.title, Area.around((disc.centre[0], disc.bottom + 5 + NAME / 2), width, NAME), 16, theme.INK)
    side = disc.w * 0.44
    if chapter.state == "won":
        canvas.emoji("⭐", Area.around((disc.right - 4, disc.y + 6), side, side))
        return
    for place, hero in enumerate(campaign.heroes):
        corner = (disc.right if place % 2 else disc.x, disc.y + disc.h * (0.7 if place > 1 else 0.15))
        canvas.badge(hero.picture, Area.around(corner, side, side), theme.lighter(theme.BLUE, 0.7))


def _to_play(adventure: str, campaign: CampaignView) -> Command:
    """The command for a tap on a chapter. A paused adventure goes on, and the table asks before another replaces it."""
    if campaign.paused is None:
        return Open("quest_pace", (adventure,))
    return OpenCampaign(campaign.number) if campaign.paused == adventure else Open("instead", (adventure,))
