"""The limits that hold for every TOML file."""

import pytest
import tomli
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from brickref.device.files.text import Unreadable
from brickref.device.files.toml_document import Document
from brickref.device.files.toml_section import MOST_MISTAKES, Section
from brickref.device.files.toml_typing import as_meant
from brickref.device.i18n import Words


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("#" * 200_001, "The file is over 200 kB."),
        ("#\n" * 2001, "The file has over 2000 lines."),
        ("\n" + "a." * 50_000 + "a = 1", "Line 2: More than 16 names are joined by dots."),
        ("[" + '"\\"" . ' * 5000 + "a]", "Line 1: More than 16 names"),
        ("x = {" + "“a”." * 5000 + "a = 1}", "Line 1: More than 16 names"),
        ("".join(f"key{n} = 1\n" for n in range(301)), "Line 1: There may be up to 300 of these."),
        ("a = " + "[" * 9000, "Line 1: “a = [[["),
        ("a = " + "9" * 9000, "Line 1: “a = 999"),
        ('a = ["one"\n\n[next]\nb = 1', 'Line 1: “a = ["one"” cannot be read.'),
        ("a = “one”, “two”", "Line 1: “a = “one”, “two”” cannot be read."),
        ('a = "one" b = "two"', "Line 1: “a = "),
        ("a = " + " “a" * 30_000, "Line 1: “a = “a “a"),
        ("a = 1\nb = 2\na = 3", "Line 3: “a” is there twice."),
        ("[a]\n[b]\n[a]", "Line 3: “[a]” is there twice."),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_past_a_limit_or_beyond_reading_is_refused(typed, message):
    with pytest.raises(Unreadable) as caught:
        Section.read(typed.encode(), 1)
    assert Words().say(caught.value.problems[0]).startswith(message)


def test_the_search_for_mistakes_ends_early():
    top = Section.read("".join(f"key{n} = 1\n" for n in range(300)).encode(), 1)
    with pytest.raises(Unreadable):
        top.allow(["name"])
    assert len(top.problems) == MOST_MISTAKES


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('a = “Gran”\nb = "the “best”"', {"a": "Gran", "b": "the “best”"}),
        ("a = “The owl says “Who?”, and blinks.” # a “note”", {"a": "The owl says “Who?”, and blinks."}),
        ("a = ““Who?”, “Me!””", {"a": "“Who?”, “Me!”"}),
        ('a = "The owl says "Who?" twice"', {"a": 'The owl says "Who?" twice'}),
        ("a = „Sie ruft „Halt!“ und geht’s an“", {"a": "Sie ruft „Halt!“ und geht’s an"}),
        ("a = «\u00a0Il dit « Stop » et rit\u00a0»", {"a": "Il dit « Stop » et rit"}),
        ("a = ‘Gran’s rules’\nb = 'Tom's'", {"a": "Gran’s rules", "b": "Tom's"}),
        ("a = {en = “Say “hi””, de = “Hallo”}", {"a": {"en": "Say “hi”", "de": "Hallo"}}),
        ('a = [\n“one”, "two”,\n“three”\n]', {"a": ["one", "two", "three"]}),
        ('a = """\nSay “hi”\nTrue"""\nb = “c”', {"a": "Say “hi”\nTrue", "b": "c"}),
        ("a = “““\nSay “hi”\n”””", {"a": "Say “hi”\n"}),
        ("[places.höhle]\ngröße\u00a0= 1", {"places": {"höhle": {"größe": 1}}}),
        ("[places.dark cave]\na = {épée = 1}", {"places": {"dark cave": {"a": {"épée": 1}}}}),
        ("a = True\nb = {c = FALSE}\nd = 'True'", {"a": True, "b": {"c": False}, "d": "True"}),
    ],
)
def test_toml_is_read_as_it_was_meant(typed, meant):
    assert Document(typed.encode()).values() == meant


TEXTS = st.text("aT “”„«»‘’\"'\\#=.,[]\nö\u00a0", max_size=12)


@given(st.dictionaries(TEXTS, st.one_of(TEXTS, st.lists(TEXTS, max_size=2), st.floats(), st.booleans()), max_size=3))
def test_sound_toml_is_left_as_it_is(values):
    sound = tomlkit.dumps({"table": values})
    tomli.loads(sound)
    assert as_meant(sound) == sound


def test_a_key_is_found_in_its_own_section():
    document = Document(b"[steps.a]\nwin = true\n[steps.win]\n\n[steps.c]\nsay = {en = ''}")
    paths = [("steps", "win"), ("steps", "win", "say"), ("steps", "c", "say", "en"), ("title",)]
    assert [document.line_of(path) for path in paths] == [3, 3, 6, 1]
