"""Several frames decide what a die shows."""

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


def test_one_frame_that_finds_the_die_cocked_outweighs_the_rest():
    cocked = doubted(reading(4, True), "cocked")
    assert voted([cocked, reading(4, True), reading(4, True)]).die.doubt == "cocked"
