"""Things done on the table in place of presses, the duel, and the ending."""

import pytest

from brickref.game.model.status import SeenDie, Tile
from tests.game.family import say
from tests.game.games.battle.field import AL, ANN, BOB, PHONE, Field, duel, flags, guy, watched

UNCLEAR = SeenDie(None, "unclear", (Tile(value=5),))


def in_melee():
    """Ann has three dice and one action left. Bob has two dice."""
    field = watched()
    field.place(ANN, (13, 2))
    return field


def dice(field):
    return [throw.dice for corner in field.battle.duel.corners for throw in corner.throws]


def test_a_move_offers_the_attack_and_the_throw_takes_it_in_one_step_of_undo():
    field = in_melee()
    assert (field["Ann"].actions_left, field.title) == (1, "Ann: 1 action")
    field.throw(6, 4, 1)
    assert (dice(field), field.battle.duel.chance, field["Ann"].actions) == ([(6, 4, 1), ()], 75, 0)
    assert say(field.snapshot.up.label) == "Your throw, Blue"
    field.send("undo")
    assert (field.battle.duel, field.title, field.detail) == (None, "Ann: 1 action", "Moved 11 of 12 pips")


def test_a_throw_takes_the_highlighted_attack():
    field = Field()
    field.plug_in_camera()
    field.muster([guy("Al", "bow", "quiver", shoot=2)], [guy("Bob"), guy("Cy")])
    for figure, at in enumerate(((2, 2), (9, 2), (9, 9)), 1):
        field.place(figure, at)
    field.red_first().tap()
    field.throw(6, 1)
    assert [corner.piece for corner in field.battle.duel.corners] == ["Al", "Cy"]


def test_a_comrade_with_a_foe_in_reach_need_not_be_picked_first():
    field = watched()
    assert (field.battle.selected, field.lines[0]) == ("Ann", "Al: Throw 2 dice to attack!")
    field.throw(6, 1)
    assert (field["Ann"].actions, field["Al"].actions) == (2, 1)


def test_a_stray_die_or_a_throw_behind_a_menu_takes_nothing():
    field = in_melee()
    field.throw(6)
    field.send("open", menu="options")
    field.throw(6, 6, 6)
    assert (field.battle.phase, field["Ann"].actions) == ("acting", 2)


@pytest.mark.parametrize(
    "defend",
    [
        lambda field: field.throw(6, 6),
        lambda field: field.choose("Enter by hand", "2 successes"),
        lambda field: field.choose("Roll for me"),
        lambda field: field.roll([6, 6]),
    ],
    ids=["camera", "by hand", "roll for me", "program"],
)
def test_everyone_is_asked_for_the_defence_even_if_it_cannot_stop_the_hit(defend):
    field = in_melee()
    field.throw(6, 5, 4)
    assert (field.detail, field.wanted) == ("Bob defends", ("defence", 2, 4))
    defend(field)
    assert (field.detail, field.wanted) == ("A hit! Ann rolls the damage", ("damage", 1, None))


def test_after_the_turns_last_attack_misses_no_keypad_takes_a_defence_for_initiative():
    field = duel(guy("Ann"), guy("Bob", "sword", fight=2))
    field.send("adjust_piece", guy="Ann", skills={"avoid_melee": 2})
    field.send("end_turn")
    field.send("spend_action", guy="Bob")
    field.send("attack", guy="Bob", target="Ann")
    field.roll([1, 2])
    assert (dice(field), field.battle.keypad, field.battle.asked.purpose) == ([(1, 2)], False, "initiative")
    field.wait(5)
    assert (field.battle.keypad, say(field.battle.asked.label)) == (True, "Red")


@pytest.mark.parametrize("more", [(), ((1, 1),), ((1, 1), (3,))], ids=["before defence", "before damage", "after both"])
def test_a_fix_says_what_it_changed_until_play_goes_on(more):
    field = in_melee()
    for throw in ((4, 4, 1), *more):
        field.throw(*throw)
    (event,) = field.send("fix_die", throw=0, die=0, value=3)
    assert say(event.line) == say(field.battle.fixed) == field.lines[0] == "Corrected. Attack: 3, not 4."
    field.send("adjust_battle", turns=9)
    assert field.battle.fixed is None


def test_a_defence_thrown_after_a_clean_miss_is_not_taken_for_the_next_attack():
    field = in_melee()
    field.throw(1, 2, 3)
    field.throw(6, 6)
    assert (say(field.battle.duel.outcome), field["Al"].actions) == ("Missed!", 2)
    field.wait(6)
    field.throw(6, 6)
    assert field["Al"].actions == 1


def test_the_defender_may_throw_while_the_table_asks_about_the_attack():
    field = in_melee()
    field.throw(6, 1, UNCLEAR)
    field.throw(4, 1)
    field.choose("5", "Use it")
    assert dice(field) == [(6, 1, 5), (), (4, 1)]


def test_or_while_a_die_of_the_attack_is_missing():
    field = in_melee()
    field.throw(6, 1)
    field.throw(4, 1)
    field.throw(5)
    assert dice(field) == [(6, 1, 5), (), (4, 1)]


def test_two_throws_that_land_together_are_told_apart_with_one_question():
    field = in_melee()
    field.throw(6, 5, 1, 2, 4)
    assert (field.title, field.choices[:2]) == ("Which dice did Ann throw?", ["6, 5 and 1", "1, 2 and 4"])
    field.hold()
    assert dice(field) == [(6, 5, 1), (), (2, 4)]


def test_a_result_moves_on_by_itself_with_no_new_revision_and_can_still_be_fixed():
    field = in_melee()
    field.throw(1, 2, 3)
    revision = field.snapshot.revision
    assert field.wait(6) == ()
    assert (field.battle.duel, field.snapshot.revision) == (None, revision)
    field.choose("Fix a die", "1 success")
    assert field.detail == "Bob defends"


def test_a_move_brings_the_map_back_at_once():
    field = in_melee()
    field.throw(1, 2, 3)
    field.place(AL, (2, 15))
    assert field.battle.duel is None


def test_when_moves_use_up_a_go_the_next_move_or_die_goes_on():
    field = watched()
    field.place(ANN, (2, 20))
    field.place(AL, (2, 30))
    assert field.lines == ["Blue may move now."]
    field.place(BOB, (30, 2))
    assert (field.title, field.lines, field.log[-1]) == (
        "Bob: 0 actions",
        ["Roll a die to start the next turn."],
        "Al moves 20 pips.",
    )
    field.throw(4)
    assert (field.battle.turn, dice(field)) == (2, [(4,), ()])


def test_the_whole_story_can_be_read():
    field = duel(guy("Ann"))
    for _ in range(40):
        field.next_turn()
    story = [say(line) for line in (*field.view(PHONE).battle.earlier, *field.battle.log)]
    assert (len(story), story[0]) == (83, "Red and Blue meet in battle!")
    field.choose("More", "The story so far", "From the start")
    read = field.lines
    while "Later" in field.choices:
        field.hold()
        read += field.lines
    assert read == story
    field.choose("Go on")
    assert field.title == "Ann: 2 actions"


def win(field, damage):
    field.place(ANN, (13, 2))
    field.throw(6, 5, 4)
    field.throw(1, 1)
    field.throw(damage)
    field.send("end_battle", winners=["Red"])
    return field.snapshot.ending


def test_everyone_gets_an_award_for_what_they_did():
    awards = win(watched(), 3).awards
    assert [(say(award.name), say(award.title), award.fact and say(award.fact)) for award in awards] == [
        ("Ann", "Biggest blow", "5 Energy Points"),
        ("Al", "True friend", None),
        ("Bob", "Tough as a brick", "Took 5 points"),
    ]


def test_a_rematch_starts_from_the_same_places_and_can_break_a_record():
    field = watched()
    assert win(field, 3).records == ()
    field.hold()
    assert (field.title, flags(field)) == ("Put everyone back", {"Ann": (2, 2)})
    field.place(ANN, (2, 2))
    field.throw(6)
    field.throw(1)
    assert (field["Bob"].energy, field["Ann"].portrait) == (10, "portrait-1")
    assert [say(record) for record in win(field, 6).records] == ["Biggest blow ever: 8"]
    for _ in range(2):
        field.send("undo")
    field.throw(1)
    field.send("end_battle")
    assert field.snapshot.ending.records == ()
