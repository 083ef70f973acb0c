"""The ending says only what really happened, also after undo and corrections."""

import pytest

from tests.game.family import say
from tests.game.games.creationary.evening import FOUR, TEAMS, game
from tests.game.games.creationary.test_properties import evenings


def turn(family, guesser, seconds, face="nature"):
    family.roll(face)
    if family.game.phase == "choose":
        family.send("choose", category="things")
    family.tap()
    family.wait(seconds)
    family.guessed(guesser) if guesser else family.send("nobody")


def awards(family):
    return {award.to: f"{say(award.title)}: {say(award.fact)}" for award in family.snapshot.ending.awards}


def records(family):
    return [say(record) for record in family.snapshot.ending.records]


def test_everyone_gets_an_award_and_every_model_is_shown():
    family, words = game(players=FOUR, cards="ours"), []
    for guesser, seconds, face in (("Ben", 50, "nature"), ("Cleo", 20, "things"), ("Ben", 70, "vehicles")):
        turn(family, guesser, seconds, face)
        words.append(family.game.revealed[0].word)
        assert family.snapshot.ending is None
    turn(family, None, 100)
    assert awards(family) == {
        "Ana": "Clever hands: 1 model guessed",
        "Ben": "Sharpest eyes: 2 right guesses",
        "Cleo": "Quickest guess: In 20 seconds",
        "Dan": "Mystery maker: Kept us guessing",
    }
    shown = [(say(each.label), say(each.note)) for each in family.snapshot.ending.exhibits]
    assert shown[::-1] == list(zip([*words, family.game.revealed[0].word], FOUR, strict=True))
    assert records(family) == ["Record: guessed in 20 seconds"]


def test_undo_takes_back_the_award_and_the_record():
    family = game()
    turn(family, "Ben", 10)
    family.send("undo")
    family.wait(30)
    family.guessed("Cleo")
    family.send("end_game")
    assert (awards(family)["Cleo"], awards(family)["Ben"]) == (
        "Quickest guess: In 40 seconds",
        "Team spirit: Joined in",
    )
    assert family.game.quickest_s == 40


def test_a_guess_follows_its_points_to_the_right_player_and_a_new_name():
    family = game()
    turn(family, "Ben", 10, "double")
    for player, points in (("Ben", -1), ("Ben", -1), ("Cleo", 1), ("Cleo", 1)):
        family.send("adjust", player=player, points=points)
    family.send("end_game")
    family.send("rename", player="Cleo", name="Zoë")
    assert awards(family) == {
        "Ana": "Speedy builder: In 10 seconds",
        "Ben": "Team spirit: Joined in",
        "Zoë": "Quickest guess: In 10 seconds",
    }


def test_a_guess_that_never_was_sets_no_record():
    family = game(3, [], teams=TEAMS)
    turn(family, "Owls", 10)
    family.send("adjust", player="Owls", points=-1)
    family.send("end_game")
    assert (records(family), family.game.quickest_s) == ([], None)
    assert awards(family)["Ana"] == "Mystery maker: Kept us guessing"


@pytest.mark.parametrize(("seconds", "broken"), [(29, True), (30, False), (2, False)])
def test_the_quickest_guess_must_be_beaten_and_believable(seconds, broken):
    family = game()
    turn(family, "Ben", 30)
    assert not family.game.last_guess.record
    family.send("rematch")
    turn(family, "Cleo", seconds)
    assert family.game.last_guess.record == broken
    family.send("end_game")
    assert (bool(records(family)), family.game.quickest_s) == (broken, seconds if broken else 30)


def test_against_the_clock_each_card_is_timed_from_its_roll_and_a_passed_word_stays_secret():
    family = game(4, ["Ana", "Ben"], cards="ours", minutes=2)
    turn(family, "all", 40)
    family.roll()
    passed = family.word("Ben")
    family.hold()
    family.wait(15)
    family.roll()
    family.wait(12)
    family.tap()
    family.wait(60)
    assert awards(family)["Ana"] == "Speedy builder: In 12 seconds"
    assert passed not in [say(each.label) for each in family.snapshot.ending.exhibits]
    assert records(family) == ["Record for 2 minutes: 2 cards", "Record: guessed in 12 seconds"]


def test_however_a_game_ends_each_player_has_one_award():
    ended = 0
    for family, _, _ in (step for seed in range(3) for step in evenings(seed)):
        snapshot = family.snapshot
        assert bool(snapshot.ending) == bool(snapshot.winners)
        if snapshot.ending:
            assert tuple(award.to for award in snapshot.ending.awards) == snapshot.players
            ended += 1
    assert ended > 20
