"""Turns the game's codes into sentences, through gettext catalogues.

Each part and each game keeps its own English: the `PHRASES` of a `words.py`, or of the files in a `words/` folder.
A game's translations are in its own `locale/` folder, and all others in this package's.
"""

import gettext
import io
from functools import cache, lru_cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import msgspec
import polib
from msgspec.structs import asdict, astuple

from brickref.device.i18n.marks import Phrase
from brickref.game.model.form import Field
from brickref.game.model.text import Param, Text

PHRASES: dict[str, Phrase] = {}

_PLAIN = frozenset({str, int, float, bool, type(None)})
_LISTS = (tuple, list, frozenset)
_folders: list[Path] = []


def include(folder: Path) -> None:
    """Takes in the phrases and the translations that lie anywhere under `folder`."""
    if any(folder.is_relative_to(known) for known in _folders):
        return
    _folders.append(folder)
    _catalogue.cache_clear()
    page_phrases.cache_clear()
    for path in sorted([*folder.rglob("words.py"), *folder.rglob("words/[!_]*.py")]):
        phrases = _phrases_in(path)
        if taken := phrases.keys() & PHRASES.keys():
            raise ValueError(f"{path} gives a second meaning to {sorted(taken)}")
        PHRASES.update(phrases)


def _phrases_in(path: Path) -> dict[str, Phrase]:
    # By path, since importing a part's package would load pygame, OpenCV or aiohttp for the sake of a sentence.
    spec = spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return dict(module.PHRASES)


def _sources(language: str) -> list[polib.POFile]:
    return [polib.pofile(str(path)) for folder in _folders for path in sorted(folder.rglob(f"locale/{language}.po"))]


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    # Compiled here, so that a checkout needs no build step and no .mo file can go stale.
    catalogue = gettext.NullTranslations()
    for source in _sources(language):
        catalogue.add_fallback(gettext.GNUTranslations(io.BytesIO(source.to_binary())))
    return catalogue


@cache
def page_phrases(language: str) -> dict[str, str | list[str]]:
    """The translations that the phone's scripts use, by their English. A plural has forms for none, one and many."""
    ngettext = _catalogue(language).ngettext
    return {
        entry.msgid: [ngettext(entry.msgid, entry.msgid_plural, count) for count in (0, 1, 2)]
        if entry.msgid_plural
        else entry.msgstr
        for source in _sources(language)
        for entry in source.translated_entries()
        if any(file.endswith(".js") for file, _ in entry.occurrences)
    }


include(Path(__file__).parents[1])


class Words:
    def __init__(self, language: str = "en") -> None:
        self.language = language
        self._catalogue = _catalogue(language)

    def gettext(self, english: str) -> str:
        return self._catalogue.gettext(english)

    def ngettext(self, one: str, many: str, count: int) -> str:
        return self._catalogue.ngettext(one, many, count)

    def say(self, text: Text) -> str:
        english = PHRASES[text.code]
        if isinstance(english, str):
            pattern = self.gettext(english)
        else:
            count = text.params["count"]
            pattern = self.ngettext(*english, count if isinstance(count, int) else 2)
        return pattern.format_map({name: self._param(value) for name, value in text.params.items()})

    def _param(self, value: Param) -> str:
        if isinstance(value, Text):
            return self.say(value)
        if isinstance(value, tuple):
            *others, last = [self._param(item) for item in value] or [""]
            return self.gettext("{others} and {last}").format(others=", ".join(others), last=last) if others else last
        return f"{value:g}" if isinstance(value, float) else str(value)

    def spell(self, value: object) -> object:
        """`value` as plain JSON data, in which every `Text` also has its sentence, as `text`."""
        if type(value) in _PLAIN:  # most of a snapshot is, and this runs at every command
            return value
        if isinstance(value, Text):
            return {"code": value.code, "params": msgspec.to_builtins(value.params), "text": self.say(value)}
        if isinstance(value, Field):
            return _spelt_field(self.language, msgspec.json.encode(value))
        if isinstance(value, msgspec.Struct):
            return dict(zip(value.__struct_encode_fields__, map(self.spell, astuple(value)), strict=True))
        if isinstance(value, dict):
            return {key: self.spell(item) for key, item in value.items()}
        if isinstance(value, _LISTS):
            return list(map(self.spell, value))
        return value


@lru_cache(maxsize=512)
def _spelt_field(language: str, encoded: bytes) -> dict[str, object]:
    """A phone gets hundreds of fields at every change, so each is spelt once, and without what is None or False."""
    field, spell = msgspec.json.decode(encoded, type=Field), Words(language).spell
    given = {name: item for name, item in asdict(field).items() if item is not None and item is not False}
    return {name: spell(item) for name, item in (given | {"default": field.default}).items()}
