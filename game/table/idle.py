"""What a table does while nobody plays: it shows one photo after another, and in the end it blanks."""

from msgspec.structs import replace

from brickref.game.games import GAMES
from brickref.game.model.ending import Ending, Exhibit
from brickref.game.table import home
from brickref.game.table.state import Table

GALLERY_AFTER_S = 180
ASLEEP_AFTER_S = 600
SLIDE_S = 6
NEWEST_SLIDES = 12  # always shown. Older photos follow from a place that differs each time


def _idle_for(table: Table, seconds: float) -> bool:
    game = table.game
    return table.idle_s >= seconds and not (game and (game.rules.under_way(table.state(game)) or table.clock.running))


def asleep(table: Table) -> bool:
    return _idle_for(table, ASLEEP_AFTER_S)


def gallery_due(table: Table) -> bool:
    """Whether it is time for the gallery. It never covers what people read at leisure, such as a menu or free play."""
    in_use = (table.has_range_finder and not table.menus) or table.welcome or table.menus not in ((), (home.HOME,))
    return _idle_for(table, GALLERY_AFTER_S) and not asleep(table) and not in_use


def slide_number(table: Table) -> int:
    return int(table.idle_s // SLIDE_S)


def slides(table: Table) -> tuple[Exhibit, ...]:
    """The photo that an idle table shows now, and the next one, so that it can be loaded in time."""
    if not gallery_due(table):
        return ()
    photos = [each for game in GAMES.values() for each in game.rules.gallery(table.state(game), table.context(game))]
    if older := photos[NEWEST_SLIDES:]:
        start = table.revision % len(older)
        photos[NEWEST_SLIDES:] = older[start:] + older[:start]
    now = slide_number(table) - GALLERY_AFTER_S // SLIDE_S
    return tuple(photos[place % len(photos)] for place in (now, now + 1)) if photos else ()


def with_spotlight(table: Table, ending: Ending | None) -> Ending | None:
    """The ending with its first exhibit in the spotlight, and as time goes by, each other photo and prize winner."""
    if ending is None or not ending.exhibition or asleep(table):
        return ending
    places = [place for place, each in enumerate(ending.exhibits) if place == 0 or each.photo or each.prize]
    return replace(ending, spotlight=places[slide_number(table) % len(places)])
