"""What the table calls and shows in a battle."""

import re

import pytest

from tests.device.app.test_announcer import Announced
from tests.game.games.battle.field import Field, guy


class Called(Announced, Field):
    @property
    def moments(self):
        return [(moment.kind, moment.colour) for moment in self.announcement.moments]


def facing(ann):
    field = Called()
    field.plug_in_camera()
    field.muster([ann], [guy("Bob", energy=5, avoid=1)], ending="judge")
    field.place(1, (2, 2))
    field.place(2, (5, 2))
    field.throw(6)
    field.throw(1)
    return field


def test_a_blow_is_called_from_the_offer_to_the_knockout():
    field = facing(guy("Ann", "sword", fight=2))
    assert field.said == "Your go, Red Ann: Throw 2 dice to attack!"
    field.throw(6, 6)
    field.throw(1)
    assert field.said == "1 die for the damage."
    field.throw(4)
    assert field.said.startswith("A hit! Bob loses 6 points. Bob falls down!")
    assert field.moments == [("roll", "red"), ("hit", "red"), ("knockout", "red")]


def test_a_miss_is_the_defenders_moment_and_a_fix_calls_the_new_result():
    field = facing(guy("Ann", "sword", fight=2))
    field.throw(6, 1)
    assert field.said == "Bob defends with 1 die."
    field.throw(5)
    assert field.moments == [("roll", "blue"), ("miss", "blue")]
    field.choose("Fix a die", "0 successes")
    assert (field.announcement.hush, field.said) == (True, "Corrected. Defence: 3, not 5. 1 die for the damage.")


def test_a_spell_that_hurts_has_its_own_moment_before_the_hit():
    field = facing(guy("Ann", wizard=2, manna=10, spells=["zap"]))
    field.throw(6, 6)
    field.throw(*[1] * field.battle.throws[-1].missing)
    assert field.moments[1:3] == [("spell", "red"), ("hit", "red")]


def against_brickref(seed):
    """In quick play, Ann has had her go and missed twice, and Bob has struck back."""
    field = Called(seed)
    ann, bob = guy("Ann", "sword", type="great_hero", energy=19, fight=1, avoid=1), guy("Bob", "dagger", fight=2)
    field.muster([ann], [bob], ending="judge", against_brickref=True, quick=True)
    field.send("place", guy="Ann", at=[2, 2])
    field.send("place", guy="Bob", at=[5, 2])
    field.send("adjust_piece", guy="Ann", base_energy=60, energy=60)
    for _ in range(4):
        field.send("attack", guy="Ann", target="Bob")
        field.roll(1)
        if len(field.battle.results) > 2:
            break
    return field


@pytest.mark.parametrize("seed", range(6))
def test_the_table_s_attack_is_announced_once_and_the_voice_is_on_the_players_side(seed):
    field = against_brickref(seed)
    calls = [line.text for line in field.announcement.lines if line.news]
    assert calls[1] == "Bob attacks Ann!"
    assert calls.count("Bob attacks Ann!") == 1
    (told,) = (call for call in calls[2:] if "Red" not in call)  # both blows
    assert re.match("Ouch|Ow|Phew, Ann|Ha, missed|Not a scratch on Ann", told)
    if lost := 60 - field["Ann"].energy:
        assert f" {lost} point" in told


def test_each_blow_s_moment_waits_for_its_dice_to_be_shown():
    field, due, now = against_brickref(0), [], 0
    waits = [moment.not_before_s for moment in field.announcement.moments if moment.kind in ("hit", "miss")]
    for result in field.battle.results:
        due += [now] * (field.battle.duel.using is not None)
        now += result.seconds
        field.wait(result.seconds)
    assert waits == due


def test_in_quick_play_an_attack_is_an_offer_and_one_line():
    field = Called()
    field.plug_in_camera()
    field.muster([guy("Ann", "sword", fight=2)], [guy("Bob", energy=5), guy("Ben")], ending="judge", quick=True)
    for figure, at in enumerate([(2, 2), (5, 2), (20, 20)], 1):
        field.place(figure, at)
    field.send("adjust_piece", guy="Bob", energy=1)
    while field.battle.order[0] != "Red":
        field.send("end_turn")
    field.throw(6, 6)
    assert [line.text for line in field.announcement.lines if line.news] == ["Bob falls down!"]


def test_a_check_is_called_without_its_figures():
    field = facing(guy("Ann", lift_thing=1))
    field.send("skill_check", guy="Ann", skill="lift_thing")
    field.throw(6)
    assert field.said.startswith("Ann manages it!")


def test_two_spells_that_fizzle_are_not_told_in_the_same_words():
    field, told = facing(guy("Ann", wizard=2, manna=20, spells=["zap"])), []
    for _ in range(2):
        field.throw(1, 1)
        told.append(field.announcement.lines[0].text)
    assert told == ["The spell fizzles out.", "Nothing but sparks, Ann!"]


def test_a_player_with_several_guys_hears_one_award():
    field = Called()
    field.send("new_battle", players={"Zoe": [], "Kim": []})
    field.send("end_battle")
    assert (field.said.count("Zoe:"), field.said.count("Kim:")) == (1, 1)
