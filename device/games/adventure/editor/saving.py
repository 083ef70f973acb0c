"""Stores what the editor has made, and never in place of a file that the editor has not opened."""

from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from brickref.device.files.text import Unreadable, tidy
from brickref.device.files.toml_document import Document, key_of
from brickref.device.games.adventure.editor.file import AdventureFile
from brickref.device.games.adventure.editor.sketch import Sketch
from brickref.device.games.adventure.files import AdventureStore, bundled
from brickref.game.games.adventure.script import LONGEST_NAME


def source_of(store: AdventureStore, name: str) -> str | None:
    """A file's text, with its typing slips mended. Raises `Unreadable`."""
    content = store.read(name)
    return None if content is None else Document(content).source


def can_replace(store: AdventureStore, name: str, source: str) -> bool:
    """Whether this is a file of the family's that nobody has changed since it was opened with this text."""
    with suppress(Unreadable):
        return name in store.names() and source_of(store, name) == source
    return False


def save_over(store: AdventureStore, name: str, file: AdventureFile, sketch: Sketch) -> str:
    store.add(f"{name}.toml", file.written(sketch), was=name)
    return name


def save_new(store: AdventureStore, file: AdventureFile, sketch: Sketch) -> str:
    """Saves it under its title, with a number if that is taken. Returns the file's name. Raises `Unreadable`."""
    titles = (title for script in (bundled() | store.load()[0]).values() for title in script.title.values())
    taken = {each.casefold() for each in (*store.names(), *titles)}
    for number in count(1):
        title = tidy(sketch.title) if number == 1 else f"{tidy(sketch.title)[: LONGEST_NAME - 3]} {number}"
        name, content = store.name_of(f"{title.replace('/', ' ')}.toml"), file.written(replace(sketch, title=title))
        is_free = key_of(name) not in bundled() and taken.isdisjoint((name.casefold(), title.casefold()))
        # The same content is the same adventure, sent again because the answer was lost.
        if is_free or (name in store.names() and store.read(name) == content):
            break
    store.add(f"{name}.toml", content)
    return name
