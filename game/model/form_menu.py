"""Makes the button's menus from a form: a choice for each field, and behind it a menu that sets the field."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from brickref.game.model.commands import Command, Open
from brickref.game.model.form import Field, Form, Values
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import text, verbatim

BIG_STEP = 5  # so many steps at once, for a number with no usual values
FEW_STEPS = 12  # a number with no more than these needs no big step
FEW_OPTIONS = 6  # the menu of more opens at its top, since a tap only goes down and the way round would be long

Change = Callable[[Values], Command]  # the command that gives one of the form's fields a new value


def choices(form: Form, change: Change, at: Open) -> tuple[Choice, ...]:
    """A choice for each field that a button can set. A field's own menu is `at`, with its key added to `about`."""
    return tuple(each.choice(at) for each in _settings(form, change))


def menu(form: Form, change: Change, at: Open, opened: Open) -> Prompt | None:
    """The menu of the field that one of the `choices` has `opened`, or None if the form has no such field."""
    depth = len(at.about)
    if opened.menu != at.menu or opened.about[:depth] != at.about:
        return None
    found, settings = None, _settings(form, change)
    for key in opened.about[depth:]:
        found = next((each for each in settings if str(each.field.key) == key), None)
        settings = found.parts() if found else iter(())
    return found.prompt(opened) if found else None


def _settings(form: Form, change: Change) -> Iterator["_Setting"]:
    return _Setting(Field("", "group", verbatim(""), fields=form.fields), form.values, change, wants_all=False).parts()


@dataclass(frozen=True)
class _Setting:
    """A field with its value. `to` gives the command that changes it."""

    field: Field
    value: Any
    to: Callable[[Any], Command]
    wants_all: bool = True  # `to` takes the values of all its parts, and not only of the one that changes

    def parts(self) -> Iterator["_Setting"]:
        if not self.field.fields:
            return iter(())
        values: dict[Any, Any] = dict(enumerate(self.value)) if isinstance(self.value, list) else self.value or {}

        def part(field: Field) -> _Setting:
            def to(new: Any) -> Command:
                after = (values if self.wants_all else {}) | {field.key: new}
                return self.to(list(after.values()) if isinstance(self.value, list) else after)

            return _Setting(field, values.get(field.key, field.default), to)

        settable = (each for each in self.field.fields if each.options or each.kind in ("switch", "number", "group"))
        return (part(each) for each in settable if each.counts(values))

    def choice(self, at: Open) -> Choice:
        field = self.field
        chosen = next((each for each in field.options if each.value == self.value), None)
        picture, note = field.picture or (chosen.picture if chosen else None), field.said(self.value)
        if field.cycles:
            return Choice(field.label, self.to(self._following()), picture, field.colour, note, stay=True)
        return Choice(field.label, Open(at.menu, (*at.about, str(field.key))), picture, field.colour, note)

    def _following(self) -> Any:
        values = [each.value for each in self.field.options if not each.barred] or [False, True]
        if self.value in values:
            return values[(values.index(self.value) + 1) % len(values)]
        return next((each for each in values if self.field.kind == "number" and each > self.value), values[0])

    def prompt(self, opened: Open) -> Prompt:
        field = self.field
        if field.kind == "some_of":
            return Prompt(field.label, detail=field.note, picture=field.picture, choices=tuple(self._ticks()))
        options = [each for each in field.options if not each.barred]
        picks = [Choice(each.label, self.to(each.value), each.picture, each.colour, each.note) for each in options]
        rest = self._steps() if field.kind == "number" else (each.choice(opened) for each in self.parts())
        present = next((index for index, each in enumerate(options) if each.value == self.value), 0)
        return Prompt(
            field.label,
            detail=field.said(self.value) if field.kind == "number" else field.note,
            picture=field.picture,
            choices=(*picks, *rest),
            first=present if len(options) <= FEW_OPTIONS else 0,
        )

    def _ticks(self) -> Iterator[Choice]:
        """A choice for each option that ticks or unticks it, as far as the limits allow."""
        field, now = self.field, list(self.value or ())
        for option in field.options:
            has = option.value in now
            after = [each for each in now if each != option.value] if has else [*now, option.value]
            allowed = (field.least or 0) <= len(after) if has else len(after) <= (field.most or len(after))
            if has or not option.barred:
                picture, note = option.picture or ("✅" if has else "❌"), text("ticked" if has else "not_ticked")
                command = self.to(after if allowed else now)
                yield Choice(option.label, command, picture, "green" if has else None, note, stay=True)

    def _steps(self) -> Iterator[Choice]:
        field = self.field
        least, most = math.ceil(field.least or 0), field.most
        many = not field.options and (most is None or most - least > FEW_STEPS * field.step)
        for steps in (1, -1, BIG_STEP, -BIG_STEP) if many else (1, -1):
            new = max(least, (self.value or 0) + steps * field.step)
            yield Choice(
                verbatim(f"{steps * field.step:+}"), self.to(min(new, new if most is None else most)), stay=True
            )
