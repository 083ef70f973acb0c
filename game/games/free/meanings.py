"""Keeps the family's own meanings under their names."""

from msgspec.structs import replace

from brickref.game.games.free import faces, throws
from brickref.game.games.free.state import MOST_SAVED, Free, FreeContext, Meaning, Meanings
from brickref.game.model.text import Refused


def _found(state: Free, name: str) -> Meanings:
    if found := state.called(name):
        return found
    raise Refused("free_no_such_meanings", name=name)


def use(state: Free, name: str | None) -> Free:
    return replace(state, using=_found(state, name).name if name else None)


def save(state: Free, new: Meanings, replaces: str | None, context: FreeContext) -> Free:
    old = _found(state, replaces) if replaces else None
    if state.called(new.name) not in (None, old):
        raise Refused("free_name_taken", name=new.name.strip())
    if old is None and len(state.saved) >= MOST_SAVED:
        raise Refused("free_too_many", most=MOST_SAVED)
    tiles: dict[str, Meaning] = {}
    for name, meaning in new.tiles.items():
        # A taught tile that the camera has forgotten since keeps its meaning.
        tile = name if old and name in old.tiles else faces.look(throws.named(name, context)).tile
        if tile in tiles:
            raise Refused("free_tile_twice", name=name, tile=tile)
        tiles[tile] = replace(meaning, line=meaning.line.strip())
    new = Meanings(new.name.strip(), {tile: meaning for tile, meaning in tiles.items() if meaning != Meaning()})
    saved = tuple(new if each is old else each for each in state.saved) if old else (*state.saved, new)
    return replace(state, saved=saved, using=new.name if old and state.using == old.name else state.using)


def delete(state: Free, name: str) -> Free:
    old = _found(state, name)
    saved = tuple(each for each in state.saved if each is not old)
    return replace(state, saved=saved, using=None if state.using == old.name else state.using)
