"""The keyboard: shortcuts for what the button can do."""

import pygame

from brickref.device.i18n import Words
from brickref.device.screen.canvas import Target
from brickref.game.model.commands import Back, Button, Command, Highlight, Pick, Undo, Wake
from brickref.game.model.signals import Press
from brickref.game.model.snapshot import Snapshot

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)
ESCAPE = (pygame.K_ESCAPE, pygame.K_BACKSPACE)
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


def command_for(key: int, letter: str, snapshot: Snapshot, targets: list[Target]) -> Command | None:
    prompt = snapshot.prompt
    count = len(prompt.choices)
    if snapshot.asleep:
        return Button()
    if snapshot.slides:
        return Wake()
    if snapshot.phone_asks:
        return Press(hold=key in ESCAPE) if key in ENTER + ESCAPE else None
    if key in ENTER:
        return Pick(prompt.cursor) if count else Button()
    if key in ESCAPE:
        return Back() if prompt.can_go_back else None
    if key == pygame.K_u:
        return Undo()
    if key in ARROWS and count:
        across, down = ARROWS[key]
        columns = _columns(targets)
        step = across + down * (columns if columns < count else 1)
        return Highlight((prompt.cursor + step) % count)
    return _numbered(int(letter), snapshot) if letter.isdecimal() else None


def _columns(targets: list[Target]) -> int:
    """How many choices stand side by side on the screen."""
    tops = [target.area.y for target in targets if isinstance(target.action, Pick)]
    return tops.count(tops[0]) if tops else 1


def _numbered(digit: int, snapshot: Snapshot) -> Pick | None:
    """The choice that a digit key picks: in a menu of numbers that number, and elsewhere the choice in that place."""
    words = Words(snapshot.language)
    starts = [words.say(choice.label).partition(" ")[0] for choice in snapshot.prompt.choices]
    if any(start.isdecimal() for start in starts):
        return Pick(starts.index(str(digit))) if str(digit) in starts else None
    return Pick(digit - 1) if 1 <= digit <= len(starts) else None
