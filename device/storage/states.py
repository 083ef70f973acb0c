"""A game's state as it is stored, and its way back from any earlier version of the format."""

import msgspec

from brickref.game import games
from brickref.game.model.values import Frozen

VERSION = 2  # of all that is in table.db


class StoredState(Frozen, frozen=True):
    """The state of a game that this Brickref does not know stays in this form, and is saved again as it came."""

    game: str
    version: int
    state: msgspec.Raw


def pack(game: str, state: Frozen) -> StoredState:
    if isinstance(state, StoredState):
        return state
    return StoredState(game, VERSION, msgspec.Raw(msgspec.json.encode(state)))


def unpack(stored: StoredState) -> Frozen:
    """Runs the game's migrations, oldest first. Raises msgspec's errors, or whatever a step raises."""
    if (game := games.GAMES.get(stored.game)) is None:
        return stored
    state = bytes(stored.state)
    for version in range(stored.version, VERSION):
        if step := game.rules.migrations.get(version):
            state = msgspec.json.encode(step(msgspec.json.decode(state)))
    return msgspec.json.decode(state, type=type(game.idle))
