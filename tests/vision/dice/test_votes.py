"""Several frames decide what a die shows."""

from dataclasses import replace

import pytest

from brickref.vision.dice.search import Detection
from brickref.vision.dice.votes import doubted, voted
from brickref.vision.facts import Die, Tile


def reading(value, sure):
    likely = () if sure else (Tile("white", value=value),)
    die = Die("d6", (0, 0), 20, sure, value=value, doubt=None if sure else "unclear", likely=likely)
    return Detection(die, None, 0.0, None, die, b"", 0)


@pytest.mark.parametrize(
    ("readings", "sure", "likely"),
    [
        ([(4, True)], True, []),
        ([(4, False), (4, True)], True, []),
        ([(4, False), (4, False), (4, True)], False, [4]),
        ([(5, True), (4, True), (4, True)], False, [4, 5]),
        ([(4, False), (4, False), (6, False)], False, [4, 6]),
    ],
)
def test_a_die_is_sure_if_all_frames_agree_and_half_are_sure(readings, sure, likely):
    die = voted([reading(*each) for each in readings]).die
    assert (die.value, die.sure, [tile.value for tile in die.likely]) == (4, sure, likely)


@pytest.mark.parametrize(
    ("kind", "frames", "doubt"),
    [
        ("lego", "cff", "cocked"),
        ("d6", "cf", "cocked"),
        ("d6", "ffc", "cocked"),
        ("d6", "ccfff", "cocked"),
        ("d6", "fcf", None),
    ],
)
def test_a_die_found_cocked_stays_so_unless_an_ordinary_one_is_flat_in_all_other_frames(kind, frames, doubt):
    flat = reading(4, True)
    flat = replace(flat, die=replace(flat.die, kind=kind))
    assert voted([doubted(flat, "cocked") if each == "c" else flat for each in frames]).die.doubt == doubt
