"""What a guest may do: play, but not delete for good, reach outside the table or film.

A command is judged by what it would do, so the answer is the same whether it is sent, picked from a menu or reached
with the on-screen button. A new kind of request, or a new setting, is closed to guests until it is opened to them.
"""

from msgspec.structs import asdict

from brickref.game.games import GAMES
from brickref.game.model.events import Event, Request
from brickref.game.table.state import Table

_GUESTS_SETTINGS = {"language", "quiet", "distance", "buzzer", "voice", "volume"}
# These show the broker's password, replace a taught tile, and switch on every camera in the room.
_CLOSED_MENUS = {"network", "lesson", "cameras"}


def needs_approval(before: Table, after: Table, events: tuple[Event, ...]) -> bool:
    was, now = asdict(before.preferences), asdict(after.preferences)
    return (
        any(isinstance(event, Request) and not event.for_guests for event in events)
        or any(was[name] != now[name] for name in was.keys() - _GUESTS_SETTINGS)
        or any(opened.menu in _CLOSED_MENUS and opened not in before.menus for opened in after.menus)
        or (after.running_test is not None and before.running_test is None)
        or any(game.rules.deletes(before.state(game), after.state(game)) for game in GAMES.values())
    )
