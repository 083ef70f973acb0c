"""From a struct's declarations to its fields, and on to the button's menus."""

from typing import Annotated, Literal

import pytest
from msgspec import Meta, ValidationError

from brickref.game.model import form_menu
from brickref.game.model.commands import Command, Open
from brickref.game.model.form import About, Field, Form, Option, changed, fields, form_of
from brickref.game.model.text import verbatim
from brickref.game.model.values import Frozen, Name

Skill = Annotated[str, About(among="skills")]
LISTS = {"skills": [Option("swim", verbatim("Swim")), Option("climb", verbatim("Climb"))]}
AT = Open("hero", ("Ann",))


class Hero(Frozen, frozen=True):
    name: Annotated[Name, About("name")]
    mood: Annotated[Literal["merry", "glum"], About("mood", cycles=True)] = "merry"
    rides: Annotated[bool, About("rides")] = False
    speed: Annotated[int, Meta(ge=1, le=20), About("speed", when={"rides": (True,)})] = 18
    levels: Annotated[dict[Skill, Annotated[int, Meta(ge=0, le=3)]], About("levels")] = {}
    knows: Annotated[tuple[Skill, ...], Meta(min_length=1), About("knows")] = ("swim",)
    seed: int | None = None


class Become(Command, frozen=True):
    hero: Hero


def offered(hero, *keys):
    """The choices of a field's menu, or with no keys, of the form's."""
    given = form_of(hero, lists=LISTS), lambda changes: Become(changed(hero, changes)), AT
    return form_menu.menu(*given, Open("hero", ("Ann", *keys))).choices if keys else form_menu.choices(*given)


def test_a_field_has_the_kind_limits_and_default_of_its_declaration():
    assert [(each.key, each.kind, each.least, each.most, each.default) for each in fields(Hero, lists=LISTS)] == [
        ("name", "words", 1, 60, None),
        ("mood", "one_of", None, None, "merry"),
        ("rides", "switch", None, None, False),
        ("speed", "number", 1, 20, 18),
        ("levels", "group", None, None, {}),
        ("knows", "some_of", 1, None, ["swim"]),
        ("seed", "number", None, None, None),
    ]


def test_a_change_past_a_limit_is_refused():
    with pytest.raises(ValidationError):
        changed(Hero("Ann"), {"speed": 21})


def test_the_button_is_offered_what_it_can_set_and_what_counts():
    mood, rides, *others = offered(Hero("Ann"))
    assert (mood.command.hero.mood, mood.stay, mood.note.code) == ("glum", True, "mood_merry")
    assert [each.label.code for each in others] == ["levels", "knows"]
    assert offered(rides.command.hero)[2].command == Open("hero", ("Ann", "speed"))


def test_a_number_steps_as_far_as_its_limits():
    assert [each.command.hero.speed for each in offered(Hero("Ann", rides=True), "speed")] == [19, 17, 20, 13]
    more, less = offered(Hero("Ann", levels={"swim": 2}), "levels", "climb")
    assert (more.command.hero.levels, less.command.hero.levels) == ({"swim": 2, "climb": 1}, {"swim": 2, "climb": 0})


def test_the_last_option_of_a_list_that_needs_one_stays():
    assert [each.command.hero.knows for each in offered(Hero("Ann"), "knows")] == [("swim",), ("swim", "climb")]


@pytest.mark.parametrize("about", [("Bob", "mood"), ("Ann",), ("Ann", "speed"), ("Ann", "mood", "x"), ("Ann", "name")])
def test_a_menu_that_was_never_offered_is_none(about):
    assert form_menu.menu(form_of(Hero("Ann")), Become, AT, Open("hero", about)) is None


@pytest.mark.parametrize(("count", "first"), [(6, 3), (7, 0)])
def test_a_short_menu_opens_at_the_present_value_and_a_long_one_at_its_top(count, first):
    field = Field("face", "one_of", verbatim("Face"), options=tuple(Option(n, verbatim(n)) for n in range(count)))
    assert form_menu.menu(Form((field,), {"face": 3}), Become, AT, Open("hero", ("Ann", "face"))).first == first
