"""House rules as a file."""

import re
from pathlib import Path

import pytest

from brickref.device.cli import main
from brickref.device.files.text import Unreadable
from brickref.device.games.creationary.files.house_rules import read_house_rules, write_house_rules
from brickref.device.i18n import Words
from brickref.game.games.creationary.house import BOX_DIE, Appearance, HouseRules, Points

TYPED = """version = 1
name = "Grün"
minutes = 1.5
target = 7
handicaps = ["one_hand", "Stand on one leg"]

[points]
hard = 3

[die]
orange = "Outer space"
"tile 1" = "challenge"

[categories."Outer space"]
colour = "teal"
"""
RULES = HouseRules(
    "Grün",
    minutes=1.5,
    rounds=0,
    target=7,
    points=Points(hard=3),
    handicaps=("one_hand", "Stand on one leg"),
    die=BOX_DIE | {"orange": "Outer space", "tile 1": "challenge"},
    new_categories={"Outer space": Appearance(colour="teal")},
)


@pytest.mark.parametrize(
    "content",
    [
        *(TYPED.replace("\n", "\r\n").encode(encoding) for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16")),
        TYPED.replace("minutes", "Minutes").replace("[die]", "[DIE]").replace("one_hand", "One hand").encode(),
        TYPED.replace('"Grün"', "„Grün“").replace("1.5", '"1,5"').replace("colour", "color").encode(),
        TYPED.replace("orange", "double").replace("version = 1\n", "").encode(),
        write_house_rules(RULES),
    ],
)
def test_however_it_is_saved_it_gives_the_same_rules(content):
    assert read_house_rules(content, "file") == RULES


def test_unlimited_lifts_a_limit_and_grey_may_be_gray():
    rules = read_house_rules(b'minutes = "unlimited"\nguesses = "any"\n[categories.Fog]\ncolor = "Gray"', "file")
    assert (rules.minutes, rules.guesses, rules.new_categories["Fog"].colour) == (0, 0, "grey")


def test_the_example_is_the_box():
    assert read_house_rules(write_house_rules(HouseRules()), "file") == HouseRules("Our rules")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("minutes", "minuets", "Line 3: There is no setting “minuets”. Did you mean “minutes”?"),
        ("hard", "hrad", "Line 8: There is no setting “hrad”. Did you mean “hard”?"),
        ("[die]", "[dice]", "Line 10: There is no setting “dice”. Did you mean “die”?"),
        ("orange", "ornage", "Line 11: There is no setting “ornage”. Did you mean “orange”?"),
        ('"challenge"', '"chalenge"', "Line 12: “chalenge” is not a face"),
        ("one_hand", "one_hnad", "Line 5: There is no challenge “one_hnad”. Did you mean “one_hand”?"),
        ("teal", "tael", "Line 15: “tael” is not known here. Did you mean “teal”?"),
        ('colour = "teal"', 'picture = "rocket"', "Line 15: The picture must be one emoji."),
        ("1.5", "-1", "Line 3: “minutes” must be a number from 0 to 600."),
        ("1.5", "nan", "Line 3: “minutes” must be a number"),
        ("1.5", "true", "Line 3: “minutes” must be a number"),
        ("1.5", "1,5", "Line 3: “minutes = 1,5” cannot be read."),
        ("hard = 3", 'hard = "unlimited"', "Line 8: “hard” must be a whole number from 0 to 100."),
        ("minutes = 1.5", 'clock_minutes = "unlimited"', "Line 3: “clock_minutes” must be a number from 0.1 to 600."),
        ('colour = "teal"', "guesses = 2", "Line 15: “guesses” is in the wrong section."),
        ("7", "7.5", "Line 4: “target” must be a whole number"),
        ("target = 7", "rounds = 0", "Line 4: With no rounds and no target"),
        ("target = 7", "target = 7\nTarget = 8", "Line 5: “Target” is there twice."),
        ("target = 7", "target = 7\ntarget = 8", "Line 5: “target” is there twice."),
        ("hard = 3", "rounds = 3", "Line 8: “rounds” is in the wrong section."),
        ("version = 1", "version = 2\nnovelty = 1", "Line 1: This file was made for a newer Brickref."),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, message):
    with pytest.raises(Unreadable) as caught:
        read_house_rules(TYPED.replace(old, new).encode(), "file")
    assert Words().say(caught.value.problems[0]).startswith(message)


def test_the_manuals_examples_are_read():
    page = (Path(__file__).parents[5] / "docs/families/house-rules.md").read_text("utf-8")
    names = [read_house_rules(block.encode(), "").name for block in re.findall(r"```toml\n(.*?)```", page, re.S)]
    assert names == ["Sunday", "Ordinary die"]


def test_deck_check_sums_up_house_rules(tmp_path, capsys):
    (tmp_path / "a.toml").write_text(TYPED, "utf-8")
    assert main(["deck", "check", str(tmp_path / "a.toml")]) == 0
    assert capsys.readouterr().out.startswith("Grün\n  90 seconds for each turn\n  First to 7 points\n")
