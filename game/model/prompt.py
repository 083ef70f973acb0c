"""What the table asks now, and what a tap and a hold will do. Every screen is drawn from one of these."""

from typing import Literal

from brickref.game.model.commands import Command
from brickref.game.model.ending import Exhibit
from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Frozen

CameraPicture = Literal["live", "plate"]


class Choice(Frozen, frozen=True):
    """One entry of a menu.

    `picture` is one emoji. With `stay`, the menu and its cursor stay put, so the choice can be taken again.
    """

    label: Text
    command: Command
    picture: str | None = None
    colour: Colour | None = None
    note: Text | None = None
    stay: bool = False
    photo: str | None = None  # a camera picture, for which `picture` stands in


class Prompt(Frozen, frozen=True):
    """One question of the table's.

    With `choices`, a tap means next and a hold confirms; the table adds "More" or "Back" as the last one.

    Without them the button does `tap` and `hold`, and a missing `hold` opens the options. `scene` names the drawing.
    Where the title alone does not say what to do, the voice says `spoken` in its place.
    """

    title: Text
    scene: str = "menu"
    detail: Text | None = None
    picture: str | None = None
    colour: Colour | None = None
    lines: tuple[Text, ...] = ()
    choices: tuple[Choice, ...] = ()
    first: int = 0
    tap: Choice | None = None
    hold: Choice | None = None
    awaits_press: bool = True  # lights the button's lamp
    shows: CameraPicture | None = None
    spoken: tuple[Text, ...] = ()
    exhibit: Exhibit | None = None  # a photo to show large
