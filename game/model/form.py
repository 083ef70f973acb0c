"""Declares what a family can set, once for commands, files, the button and the phone.

A form is a struct. Each field's type and `Meta` give its limits, and `About` says how it is shown:

    class Terms(Frozen, frozen=True):
        goal: Annotated[int, Meta(ge=3, le=30), About("race_goal", "🏁")] = 10

msgspec checks commands against that. `fields` turns it into plain data, from which `form_menu` makes the button's
menu, `device/files/toml_form.py` reads a file, and the page's `fields.js` draws a form.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import FieldInfo, replace

from brickref.game.model.text import Text, text, verbatim
from brickref.game.model.values import Colour, Frozen

Declared = TypeVar("Declared", bound=Struct)
Values = dict[str, Any]  # by key, as in JSON


class Option(Frozen, frozen=True):
    """A value that can be picked. One that is `barred` is shown, but cannot be picked now."""

    value: Any
    label: Text
    picture: str | None = None
    note: Text | None = None
    colour: Colour | None = None
    barred: bool = False


Lists = Mapping[str, Sequence[Option]]  # options that are only known at the table, by the name in `About.among`


@dataclass(frozen=True, eq=False)
class About:
    """How a field is shown. `label`, `note`, `zero` and `unit` are the codes of sentences."""

    label: str | None = None
    picture: str | None = None
    note: str | None = None
    options: tuple[Option, ...] = ()  # without these, the values of a `Literal` are called `<label>_<value>`
    prefix: str | None = None  # in place of `<label>` there
    among: str | None = None  # the options are the list of this name
    usual: tuple[float, ...] = ()  # numbers that the button offers outright
    zero: str | None = None  # what 0 means, if it switches a limit off. Only then may a file say "unlimited"
    unit: str | None = None  # says a number, given as `count`
    least: float | None = None  # a limit for forms and files that is tighter than what may have been stored
    most: float | None = None
    step: int = 1
    typed: bool = False  # a phone types this number, and does not step to it
    cycles: bool = False  # the button takes the next option at once, and opens no menu
    when: Mapping[str, tuple[Any, ...]] | None = None  # it only counts while these other fields have such values
    kind: str | None = None  # for a value with a reader or a control of its own


class Field(Frozen, frozen=True):
    """One thing that can be set, as plain data. Its `kind` is one of these, or a game's own:

    - `switch`: on or off.
    - `number`: from `least` to `most`.
    - `words`: a text of `least` to `most` characters.
    - `one_of`: one of the `options`.
    - `some_of`: a list of `least` to `most` of the `options`.
    - `list`: `least` to `most` values, each like `item`.
    - `named`: up to `most` values, each like `item`, under names that the family gives.
    - `group`: a value for each of its `fields`. If their keys are numbers, the values are a list.
    """

    key: str | int
    kind: str
    label: Text
    default: Any = None
    required: bool = False  # it has no default
    optional: bool = False  # it may be null
    sent: bool = True  # if not, it only decides which other fields count
    picture: str | None = None
    colour: Colour | None = None
    note: Text | None = None
    least: float | None = None
    most: float | None = None
    whole: bool = True
    step: int = 1
    zero: Text | None = None
    unit: str | None = None
    typed: bool = False
    cycles: bool = False
    options: tuple[Option, ...] = ()
    when: dict[str, tuple[Any, ...]] = {}
    item: "Field | None" = None
    item_colours: tuple[Colour, ...] = ()  # by their place in a list
    fields: "tuple[Field, ...]" = ()

    def counts(self, values: Values) -> bool:
        """Whether it matters, given the `values` of the fields beside it."""
        return all(values.get(key) in wanted for key, wanted in self.when.items())

    def said(self, value: Any) -> Text | None:
        """The value in words, unless it is made of several."""
        if option := next((each for each in self.options if each.value == value), None):
            return option.label
        if self.kind == "switch":
            return text("on" if value else "off")
        if self.kind == "number" and value is not None:
            number = int(value) if value == int(value) else value
            return self.zero if self.zero and not value else text(self.unit or "number", count=number)
        return verbatim(value) if isinstance(value, str) else None


class Form(Frozen, frozen=True):
    """Fields with their present `values`. A phone sends `command` with the values added to it."""

    fields: tuple[Field, ...]
    values: Values = {}
    command: Values = {}


def fields(kind: type[Struct], *keys: str, lists: Lists | None = None) -> tuple[Field, ...]:
    """The fields with these `keys`, in that order, or else all."""
    declared = _declarations(kind)
    return tuple(_of_struct(declared[key], lists or {}) for key in keys or declared)


def field_of(kind: type[Struct], key: str, lists: Lists | None = None, **changes: Any) -> Field:
    """One field, with any `changes` that hold for this form alone."""
    return replace(fields(kind, key, lists=lists)[0], **changes)


def form_of(value: Struct, *keys: str, lists: Lists | None = None, command: Values | None = None) -> Form:
    """The form that edits these `keys` of `value`, or else all that have a label."""
    declared = _declarations(type(value))
    keys = keys or tuple(key for key, each in declared.items() if _unwrapped(each.type)[1].label)
    values = {key: as_json(getattr(value, declared[key].name)) for key in keys}
    return Form(fields(type(value), *keys, lists=lists), values, command or {})


def changed(value: Declared, changes: Values) -> Declared:
    """`value` with new values for some of its fields. Raises `msgspec.ValidationError` for one past its limits."""
    declared = _declarations(type(value))
    typed = {declared[key].name: msgspec.convert(new, declared[key].type) for key, new in changes.items()}
    return replace(value, **typed)


def optional_fields(kind: type[Struct], base: type[Struct]) -> Any:
    """A subclass of `base` with each field of `kind`, which is None unless it is given."""
    each = [(declared.name, declared.type | None, None) for declared in _declarations(kind).values()]
    return msgspec.defstruct(f"Some{kind.__name__}", each, bases=(base,), frozen=True)


def as_json(value: object) -> Any:
    """The value as JSON would give it back, so with lists for tuples."""
    return msgspec.json.decode(msgspec.json.encode(value))


@cache
def _declarations(kind: type[Struct]) -> dict[str, FieldInfo]:
    return {each.encode_name: each for each in msgspec.structs.fields(kind)}


def _of_struct(declared: FieldInfo, lists: Lists) -> Field:
    field = _described(declared.encode_name, declared.type, lists)
    if declared.required:
        return replace(field, required=True)
    default = declared.default_factory() if declared.default is msgspec.NODEFAULT else declared.default
    return replace(field, default=as_json(default))


@cache
def _unwrapped(annotation: Any) -> tuple[Any, About, dict[str, float], bool]:
    """The bare type, all that its `About`s and `Meta`s say, and whether it may be None."""
    notes: list[Any] = []
    optional = False
    while get_origin(annotation) in (Annotated, Union, UnionType):
        if get_origin(annotation) is Annotated:
            annotation, *inner = get_args(annotation)
            notes = [*inner, *notes]
        else:  # of several types, a form uses the last
            optional |= NoneType in get_args(annotation)
            annotation = [each for each in get_args(annotation) if each is not NoneType][-1]
    said = {name: value for each in notes if isinstance(each, About) for name, value in _given(each).items()}
    limits = {
        end: limit
        for each in notes
        if isinstance(each, Meta)
        for end, name in (("least", "ge"), ("least", "min_length"), ("most", "le"), ("most", "max_length"))
        if (limit := getattr(each, name)) is not None
    }
    return annotation, About(**said), limits, optional


def _given(about: About) -> dict[str, Any]:
    return {name: value for name, value in vars(about).items() if value != getattr(About, name)}


def _described(key: str | int, annotation: Any, lists: Lists) -> Field:
    bare, about, limits, optional = _unwrapped(annotation)
    field = Field(
        key,
        "words",
        text(about.label) if about.label else verbatim(key),
        optional=optional,
        picture=about.picture,
        note=text(about.note) if about.note else None,
        least=limits.get("least") if about.least is None else about.least,
        most=limits.get("most") if about.most is None else about.most,
        step=about.step,
        zero=text(about.zero) if about.zero else None,
        unit=about.unit,
        typed=about.typed,
        cycles=about.cycles,
        when=dict(about.when or {}),
    )
    field = _shaped(field, bare, about, lists)
    return replace(field, kind=about.kind) if about.kind else field


def _shaped(field: Field, bare: Any, about: About, lists: Lists) -> Field:
    """The field with the kind that suits its type, and the options or the inner fields of that kind."""
    origin, inner = get_origin(bare), get_args(bare)
    if about.among or about.options:
        return replace(field, kind="one_of", options=about.options or tuple(lists.get(about.among or "", ())))
    if origin is Literal:
        prefix = about.prefix or about.label
        options = (Option(each, text(f"{prefix}_{each}") if prefix else verbatim(each)) for each in inner)
        return replace(field, kind="one_of", options=tuple(options))
    if bare is bool:
        return replace(field, kind="switch", cycles=True)
    if bare in (int, float):
        field = replace(field, kind="number", whole=bare is int, default=field.least or 0)
        return replace(field, options=tuple(Option(each, field.said(each) or verbatim("")) for each in about.usual))
    if origin is tuple and inner[-1] is ...:
        item = _described(0, inner[0], lists)
        if item.kind == "one_of":
            return replace(field, kind="some_of", options=item.options)
        return replace(field, kind="list", item=item)
    if origin is tuple:
        return replace(field, kind="group", fields=tuple(_described(*each, lists) for each in enumerate(inner)))
    if origin is dict:
        name, item = (_described(0, each, lists) for each in inner)
        if name.kind != "one_of":
            return replace(field, kind="named", item=item)
        parts = (replace(item, key=o.value, label=o.label, picture=o.picture, colour=o.colour) for o in name.options)
        return replace(field, kind="group", fields=tuple(parts))
    if isinstance(bare, type) and issubclass(bare, Struct) and not about.kind and bare is not Text:
        return replace(field, kind="group", fields=fields(bare, lists=lists))
    return field
