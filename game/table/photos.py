"""Has models photographed without being asked, and never while something secret may lie on the table."""

from msgspec.structs import replace

from brickref.game.model.events import Event, Undone
from brickref.game.model.requests import AllowRetake, Blip, KeepPhoto, TakePhoto
from brickref.game.model.rules import Outcome
from brickref.game.table import home, idle
from brickref.game.table.sightings import CAMERA_MENUS
from brickref.game.table.state import Table

MOST_REMEMBERED = 16
LOOK_S = 1.0  # a new photo changes what a tap does, so one that was already on its way is ignored


def saw_model(table: Table, model: str) -> Outcome[Table]:
    if model in table.photographed:
        return table, ()
    if table.secret_in_play:
        return _noted_for_later(table, model), ()
    if table.idle_s >= idle.ASLEEP_AFTER_S or idle.gallery_due(table):
        return table, ()  # by then, what is put down is more likely supper
    return table, _wanted(table, (model,), built_in_view=False)


def _noted_for_later(table: Table, model: str) -> Table:
    """A model that comes before anyone can have built for this secret belongs to the turn before."""
    late = tuple(photo for photo in table.shown_late if photo.model != model)
    if (game := table.game) and game.rules.too_soon_for_a_model(table.state(game)):
        return replace(table, shown_late=(*late, *_wanted(table, (model,), built_in_view=False))[-MOST_REMEMBERED:])
    if late != table.shown_late:
        return replace(table, shown_late=late)  # it has been nudged or is being built on, so it may be anybody's
    others = (each for each in table.built_in_view if each != model)
    return replace(table, built_in_view=(*others, model)[-MOST_REMEMBERED:])


def after_secret(table: Table, events: tuple[Event, ...]) -> Outcome[Table]:
    """Takes the photos that had to wait, as soon as the secret is out. An undo lets no secret out."""
    if not (table.built_in_view or table.shown_late) or table.secret_in_play:
        return table, ()
    wanted = (*table.shown_late, *_wanted(table, table.built_in_view, built_in_view=True))
    return replace(table, built_in_view=(), shown_late=()), () if Undone() in events else wanted


def after_removal(table: Table, events: tuple[Event, ...]) -> Table:
    """Forgets which model was photographed last, if a game has removed that photo."""
    return replace(table, photographed=table.photographed[:-1]) if AllowRetake() in events else table


def _wanted(table: Table, models: tuple[str, ...], *, built_in_view: bool) -> tuple[TakePhoto, ...]:
    if (game := table.game) is None or table.menu in CAMERA_MENUS or home.HOME in table.menus:
        return ()
    return game.rules.photos_wanted(table.state(game), models, table.context(game), built_in_view=built_in_view)


def taken(table: Table, photo: KeepPhoto) -> Outcome[Table]:
    """Passes the camera's answer on to the game's files. The photo of a model is heard, and is shown at once."""
    if photo.jpeg is None:
        return table, (photo,)
    photographed = (*table.photographed, photo.asked.model)[-MOST_REMEMBERED:]
    if photo.asked.model is None:
        return replace(table, photographed=photographed), (photo,)
    deaf_until = table.deaf_until if table.clock.running else max(table.deaf_until, (table.now or 0.0) + LOOK_S)
    return replace(table, photographed=photographed, idle_s=0.0, deaf_until=deaf_until), (photo, Blip())
