"""Handfuls, fixes, and the LEGO die."""

from brickref.game.games.battle.events import DieFixed
from brickref.game.model.status import SeenDie, Tile
from tests.game.games.battle.field import duel, guy


def attacking(**options):
    field = duel(guy("Ann", "sword", fight=3), **options)
    field.plug_in_camera()
    field.send("attack", guy="Ann", target="Bob")
    return field


def unsure(*values, doubt="unclear"):
    return SeenDie(None, doubt, tuple(Tile(value=value) for value in values))


def test_too_few_dice_ask_for_the_rest():
    field = attacking()
    field.throw(6, 2)
    assert (field.title, field.detail) == ("I see 2 of 3", "Roll the last die, or enter it.")
    field.throw(5)
    assert (field.battle.throws[0].dice, field.battle.throws[0].result) == ((6, 2, 5), 2)


def test_too_many_dice_ask_for_the_throw_again():
    field = attacking()
    field.throw(6, 6, 6, 6)
    assert field.detail == "That was 4 dice. Throw again with just 3 dice."
    assert field.refused("roll", dice=[1, 1, 1, 1]).code == "battle_too_many_dice"
    field.throw(1, 2, 6)
    assert field.battle.throws[0].dice == (1, 2, 6)


def test_dice_thrown_when_none_are_wanted_change_nothing():
    field = duel(guy("Ann"))
    before = field.snapshot
    field.throw(6)
    assert field.snapshot == before


def test_an_unclear_die_is_asked_about_with_the_likeliest_first():
    field = attacking()
    field.throw(6, unsure(5, 4), 1)
    assert (field.title, field.choices[:2]) == ("What does that die show?", ["5", "4"])
    field.choose("4")
    assert sorted(field.battle.throws[0].dice) == [1, 4, 6]


def test_a_cocked_die_is_rolled_again_and_the_others_count():
    field = attacking()
    field.throw(6, unsure(5, doubt="cocked"), 1)
    field.hold()
    assert field.title == "1 more die, 4 or more"


def test_several_unclear_dice_are_one_question():
    field = attacking()
    field.throw(6, unsure(5, 4), unsure(2))
    field.choose("5 and 2")
    assert field.battle.throws[0].dice == (6, 5, 2)


def test_the_creationary_faces_stand_for_1_to_6():
    faces = (Tile("green"), Tile("red"), Tile("blue"), Tile("yellow"), Tile("black", printed=True), Tile("orange"))
    field = duel(guy("Ann"))
    field.send("adjust_piece", guy="Ann", skills={"swim": 8})
    field.send("skill_check", guy="Ann", skill="swim")
    for face in (*faces, Tile("white", printed=True, value=3)):
        field.throw(face)
    field.send("roll", face="Things")
    assert field.battle.throws[0].dice == (1, 2, 3, 4, 5, 6, 3, 3)


def test_the_challenge_tile_is_asked_about_once():
    field = attacking()
    field.throw(Tile("black"))
    field.choose("x2")
    field.throw(Tile("black"))
    assert field.battle.throws[0].dice == (6, 6)


def test_successes_and_damage_can_be_entered_directly():
    field = attacking()
    assert "Enter 0 to 3" in field.why_not("result", value=4)
    field.choose("Enter by hand", "2 successes")
    field.send("result", value=1)
    field.send("result", value=5)
    assert field["Bob"].energy == 3


def test_brickref_rolls_the_rest_and_says_so():
    field = attacking()
    field.throw(6)
    field.choose("Roll for me")
    throw = field.battle.throws[0]
    assert (throw.dice[0], len(throw.dice), throw.by_brickref) == (6, 3, True)
    assert field.lines[0].startswith("Brickref rolled")


def test_a_die_is_fixed_in_one_step_even_after_it_ended_the_battle():
    field = attacking(bob=guy("Bob", energy=5, avoid=1), ending="side_down")
    field.roll([6, 1, 1], 1, 6)
    assert field.snapshot.winners == ("Red",)
    events = field.send("fix_die", throw=1, die=0, value=4)
    assert events == (DieFixed(1, 0, 4, field.battle.fixed),)
    assert not any(event.cue for event in events)
    assert (field.snapshot.winners, field["Bob"].energy, field.snapshot.scores["Red"]) == ((), 5, 0)
    assert field.log[-2:] == ["First to go: Red.", "Ann misses Bob (Sword)."]


def test_a_fix_that_turns_a_miss_into_a_hit_asks_for_the_dice_that_follow():
    field = attacking()
    field.roll([1, 2, 3])
    field.choose("Fix a die", "Another die", "2", "5")
    assert (field.wanted, field["Ann"].actions) == (("defence", 2, 4), 1)


def test_a_fix_reaches_back_over_the_end_of_a_turn_but_not_over_the_next_roll():
    field = duel(guy("Ann"), guy("Bob", "sword", fight=1))
    field.send("end_turn")
    field.send("spend_action", guy="Bob")
    field.send("attack", guy="Bob", target="Ann")
    field.roll(6, 1)
    field.send("fix_die", throw=1, die=0, value=4)
    assert (field["Ann"].energy, field.battle.turn, field.log.count("Turn 2 begins.")) == (4, 2, 1)
    field.roll(3)
    assert field.refused("fix_die", throw=1, die=0, value=4).code == "battle_no_such_die"


def test_a_fix_that_is_taken_back_keeps_the_dice_thrown_after_it():
    field = attacking()
    field.roll([6, 1, 1], [1, 2], 4)
    field.send("fix_die", throw=0, die=0, value=3)
    assert field["Bob"].energy == 10
    field.send("fix_die", throw=0, die=0, value=4)
    assert (field["Bob"].energy, [throw.dice for throw in field.battle.throws]) == (4, [(4, 1, 1), (1, 2), (4,)])


def test_a_stray_hold_of_the_button_takes_no_throw_away():
    field = attacking()
    assert not field.snapshot.prompt.awaits_press
    field.hold()
    assert field.wanted == ("attack", 3, 4)
    field.throw(6, 1, 1)
    assert field.wanted == ("defence", 2, 4)


def test_once_brickref_has_rolled_one_hold_is_enough_until_real_dice_are_thrown():
    field = duel(guy("Ann"))
    field.plug_in_camera()
    field.send("end_turn")
    field.send("end_turn")
    field.choose("Roll for me")
    assert field.choices[0] == "Roll for me"
    field.throw(field.battle.throws[0].dice[0])
    assert (field.detail, field.choices[:2]) == ("A tie! Again, Red.", ["Enter by hand", "Fix a die"])


def test_the_challenge_tile_may_have_been_moved_by_the_next_battle():
    field = attacking()
    field.throw(Tile("black"))
    field.choose("x2")
    field.muster([guy("Ann")], [guy("Bob")]).send("begin")
    field.throw(Tile("black"))
    assert field.title == "Which tile did the black one replace?"
