"""The commands that belong to the table itself. Each game has its own beside these."""

from typing import Annotated

from msgspec import Meta, field

from brickref.game.model.form import optional_fields
from brickref.game.model.preferences import Preferences
from brickref.game.model.values import Frozen, Name, Spot

MOST_DICE = 40  # in one roll


class Command(Frozen, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """Anything that can change the table. Only those listed in `table.decode` can be sent from outside."""


class Button(Command, frozen=True, tag="button"):
    hold: bool = False


class Pick(Command, frozen=True, tag="pick"):
    """Take one of the choices on the screen, counting from 0."""

    index: Annotated[int, Meta(ge=0)]


class Highlight(Command, frozen=True):
    """Move the cursor to a choice without taking it."""

    index: int


class Wake(Command, frozen=True):
    """Someone has touched an idle table, which goes back from the gallery to what it was showing."""


class Open(Command, frozen=True, tag="open"):
    """Open a menu. `about` carries what was picked in the menus before it."""

    menu: Name
    about: Annotated[tuple[Name, ...], Meta(max_length=8)] = ()


class Back(Command, frozen=True, tag="back"):
    """Close the menu, or else wave away the camera's question."""


class Go(Command, frozen=True, tag="go"):
    """Bring something else to the front. An unfinished game keeps."""

    to: str  # "home", "range" or the name of a game


class Undo(Command, frozen=True, tag="undo"):
    pass


class Roll(Command, frozen=True, tag="roll"):
    """A `face` of the LEGO die, or the numbers on a handful of `dice`."""

    face: Name | None = None
    dice: Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Meta(max_length=MOST_DICE)] = ()


class Set(optional_fields(Preferences, Command), frozen=True, tag="set"):  # type: ignore[misc, call-arg]
    """New values for any of the `Preferences`."""


class ShowRanges(Command, frozen=True, tag="show_ranges"):
    """Open free play with its map in view."""


class Point(Command, frozen=True, tag="point"):
    """A tap on the map of the plate."""

    at: Spot


class Measure(Command, frozen=True, tag="measure"):
    start: Spot = field(name="from")
    end: Spot = field(name="to")


class AddFigure(Command, frozen=True, tag="add_figure"):
    at: Spot


class MoveFigure(Command, frozen=True, tag="move_figure"):
    figure: int
    at: Spot


class RemoveFigure(Command, frozen=True, tag="remove_figure"):
    figure: int


class AllScenery(Command, frozen=True, tag="all_scenery"):
    """Nothing that is on the plate now is a figure."""


Correction = AddFigure | MoveFigure | RemoveFigure | AllScenery
