"""Reads a section of a TOML file into a struct, by the declarations of its fields (see `game/model/form.py`)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from brickref.device.files.text import LONGEST_NAME, excerpt, is_name, plain, unknown
from brickref.device.files.toml_document import key_of
from brickref.device.files.toml_section import MOST_ENTRIES, Section
from brickref.game.model.form import Declared, Field, Lists, Option, Values, changed, fields
from brickref.game.model.text import text, verbatim

Reader = Callable[[Section, str], Any]  # gives the value of a key, and complains to the section if it is wrong

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NO_LIMIT = 1e9


def read_form(content: bytes, usual: Declared, version: int = 1) -> Declared:
    """A whole file, which is of this `version` at most, laid over `usual`. Raises `Unreadable`."""
    top = Section.read(content, version)
    filled = fill(top, usual, also=("version",))
    top.finish()
    return filled


def options(**keys: Iterable[str]) -> Lists:
    """The `lists` for fields that refer to other entries of a file by their keys."""
    return {name: [Option(key, verbatim(key)) for key in dict.fromkeys(each)] for name, each in keys.items()}


def fill(
    section: Section,
    usual: Declared,
    *keys: str,
    needed: Sequence[str] | None = None,
    also: Sequence[str] = (),
    belong_above: Sequence[str] = (),
    called: Mapping[str, str] | None = None,
    lists: Lists | None = None,
    readers: Mapping[str, Reader] | None = None,
) -> Declared:
    """`usual` with what the section says of these `keys`, or else of all its fields.

    Whatever is wrong is noted in the section, with its line, and keeps its usual value. So is an unknown key, and a
    missing one that is `needed`: by default, each that has no default. The caller reads the keys in `also` itself,
    and `readers` read the kinds of field that are a game's own. A key that would `belong_above` the file's first
    section is called misplaced. `called` gives the file's key for a field that has another name in the struct.
    """
    declared = [field for field in fields(type(usual), *keys, lists=lists) if field.key not in also]
    if needed is None:
        needed = [str(field.key) for field in declared if field.required]
    return changed(usual, _Reader(readers or {}, belong_above, called or {}).group(section, declared, needed, also))


@dataclass(frozen=True)
class _Reader:
    own: Mapping[str, Reader]
    belong_above: Sequence[str]
    called: Mapping[str, str]

    def group(
        self, section: Section, declared: Sequence[Field], needed: Sequence[str], also: Sequence[str] = ()
    ) -> Values:
        """The values that are there and right."""
        by_key = {key_of(self.called.get(str(field.key), str(field.key))): field for field in declared}
        section.allow((*by_key, *also), belong_above=self.belong_above)
        for key in needed:
            if key not in section.spellings:
                section.complain(key, text("toml_missing", key=key))
        values = {}
        for key in filter(by_key.__contains__, section):
            problems = len(section.problems)
            value = self._value(section, key, by_key[key])
            if len(section.problems) == problems:
                values[str(by_key[key].key)] = value
        return values

    def _value(self, section: Section, key: str, field: Field) -> Any:
        if field.kind in self.own:
            return self.own[field.kind](section, key)
        match field.kind:
            case "switch":
                return _switch(section, key)
            case "number":
                least, most = -_NO_LIMIT if field.least is None else field.least, field.most or _NO_LIMIT
                number = section.number(key, least, least, most, whole=field.whole, zero_is_off=bool(field.zero))
                return int(number) if field.whole else number
            case "one_of":
                return _option(section, key, section.written(key), field)
            case "some_of" | "list":
                return _several(section, key, field)
            case "group":
                needed = [str(each.key) for each in field.fields if each.required]
                given = self.group(section.section(key), field.fields, needed)
                return (field.default or {}) | given
            case "named":
                return self._named(section.section(key), field)
            case "emoji":
                return section.emoji(key, "⭐")
        return section.name(key, int(field.most or LONGEST_NAME))

    def _named(self, section: Section, field: Field) -> Values:
        assert field.item
        values: Values = {}
        for key, name in section.spellings.items():
            if len(values) == field.most:
                section.complain(key, text("toml_too_many", most=len(values)))
                break
            if key and is_name(name):
                values[name] = self._value(section, key, field.item)
            else:
                section.complain(key, text("toml_bad_name", found=excerpt(name), most=LONGEST_NAME))
        return values


def _switch(section: Section, key: str) -> bool | None:
    typed = section.value(key)
    meant = typed if isinstance(typed, bool) else _TRUTH.get(plain(section.written(key)))
    if meant is None:
        section.complain(key, text("toml_needs_switch", key=key))
    return meant


def _option(section: Section, key: str, typed: str, field: Field) -> Any:
    known = {key_of(str(option.value)): option.value for option in field.options}
    for spelling in (key_of(typed), key_of(typed).replace("gray", "grey")):
        if spelling in known:
            return known[spelling]
    if not typed:
        section.complain(key, text("toml_needs_words", key=key, most=LONGEST_NAME))
    elif known:
        section.complain(key, unknown("toml_unknown_value", typed, list(known)))
    else:
        section.complain(key, text("toml_none_such", found=excerpt(typed)))
    return None


def _several(section: Section, key: str, field: Field) -> list[Any]:
    """A list of names, or of options. One on its own needs no brackets."""
    names = [] if section.value(key) == [] and not field.least else section.names(key)
    most = int(field.most or MOST_ENTRIES)
    if len(names) > most:
        section.complain(key, text("toml_too_many", most=most))
    elif 0 < len(names) < (field.least or 0):
        section.complain(key, text("toml_too_few", least=int(field.least or 0)))
    return [_option(section, key, name, field) for name in names] if field.kind == "some_of" else names
