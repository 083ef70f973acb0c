"""What the Watcher learns when players correct a die."""

import pickle
from dataclasses import replace

import pytest

from brickref.device.simulator import D6, Film, LegoDie
from brickref.vision import Watcher
from brickref.vision.dice.corrections import RINGS, SPOKES, Corrections, face
from brickref.vision.facts import Correction, Die, Rolled, Tile
from tests.vision.dice_films import BARE, LENS, REST, WITH_PLATE, rolls, sightings

RED, ORANGE = LegoDie("buildings", at=(110, -20), turn=15), Tile("orange", printed=True)
FOUR = D6(4, "red", at=(100, -60), turn=10)


def thrown(*dice, scene=BARE):
    """Throws each die in turn, and clears the table."""
    frames = Film(scene).rest(REST)
    for die in dice:
        frames.throw(die).rest(REST)
    return frames.take(*frames.scene.dice).rest(REST)


def corrected(die, really, scene=BARE):
    watcher = Watcher(fov=LENS.fov)
    ((_, roll),) = sightings(thrown(die, scene=scene), watcher, Rolled)
    return watcher, watcher.correct(roll.dice[0], really)


def elsewhere(die):
    return replace(die, at=(-40, -70), turn=die.turn + 143)


def test_a_corrected_tile_is_read_so_from_then_on_and_others_are_not():
    watcher, _ = corrected(RED, ORANGE)
    blue = replace(RED, face="things")
    assert rolls(thrown(elsewhere(RED), blue), watcher) == [[ORANGE], [blue.tile]]


def test_an_ordinary_die_is_corrected_but_not_one_that_looks_different():
    watcher, _ = corrected(FOUR, Tile("white", value=5))
    assert rolls(thrown(elsewhere(FOUR), replace(FOUR, colour="white")), watcher) == [[5], [4]]


def test_what_was_no_die_is_passed_over():
    watcher, _ = corrected(FOUR, None)
    assert rolls(thrown(elsewhere(FOUR), replace(FOUR, value=2)), watcher) == [[2]]


def test_a_correction_can_be_taken_back_or_carried_to_another_watcher():
    watcher, correction = corrected(RED, ORANGE)
    restarted = Watcher(fov=LENS.fov)
    restarted.corrections = pickle.loads(pickle.dumps(watcher.corrections))
    watcher.corrections = [one for one in watcher.corrections if one != correction]
    frames = list(thrown(elsewhere(RED)))
    assert (rolls(frames, watcher), rolls(frames, restarted)) == ([[RED.tile]], [[ORANGE]])


def test_correcting_it_back_is_the_last_word():
    watcher, _ = corrected(RED, ORANGE)
    ((_, roll),) = sightings(thrown(elsewhere(RED)), watcher, Rolled)
    watcher.correct(roll.dice[0], RED.tile)
    assert rolls(thrown(RED), watcher) == [[RED.tile]]


@pytest.mark.parametrize("really", [ORANGE, None])
def test_nothing_is_learnt_from_a_die_that_was_never_reported(really):
    assert Watcher().correct(Die("lego", (5, 5), 40, sure=True, colour="red"), really) is None


def test_nothing_is_learnt_from_a_cocked_die():
    watcher, correction = corrected(replace(RED, tilt=28), ORANGE, WITH_PLATE)
    assert (correction, watcher.corrections) == (None, ())


def test_a_stored_correction_with_a_damaged_look_is_passed_over():
    corrections, four = Corrections(), Die("d6", (50, 50), 20, sure=True, value=4)
    corrections.made = (Correction("d6", face(four), None, b"cut short"),)
    assert corrections.applied(four, bytes(SPOKES * RINGS * 3)) == four
