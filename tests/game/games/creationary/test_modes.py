"""The booklet's four ways to play."""

import pytest

from brickref.game.games.creationary.events import RecordBroken
from brickref.game.model.events import ClockStarted, ClockStopped, Rolled, Scored, TimeUp, Won
from tests.game.games.creationary.evening import FOUR, TEAMS, THREE, Evening, game


def test_one_builds_and_the_first_to_guess_scores_with_them():
    family = game()
    assert family.title == "Ana, roll the die!"
    assert family.roll("vehicles") == (Rolled("vehicles"),)
    assert (family.title, family.snapshot.prompt.colour, family.lines[1:]) == (
        "Vehicles",
        "yellow",
        ["Ana: take an Easy card"],
    )
    assert family.tap() == (ClockStarted(),)
    family.wait(40)
    assert family.tap() == (ClockStopped(),)
    assert (family.timer.running, family.timer.remaining_s) == (False, 140)
    assert family.choose("Cleo") == (Scored({"Ana": 1, "Cleo": 1}),)
    assert family.scores == {"Ana": 1, "Ben": 0, "Cleo": 1}
    assert (family.title, family.timer.remaining_s) == ("Ben, roll the die!", 180)


def test_the_game_ends_when_everyone_has_built():
    family = game()
    family.turns("Ben", None)
    assert family.snapshot.winners == ()
    family.turns("Ben")
    assert (family.title, family.events[-1]) == ("Ben wins!", Won(("Ben",)))
    assert family.refused("roll", face="nature").code == "creationary_over"


def test_a_wrong_guess_lets_the_clock_go_on_from_where_it_stopped():
    family = game()
    family.roll()
    family.tap()
    family.wait(30)
    family.tap()
    family.wait(100)
    family.choose("Wrong guess, carry on")
    assert (family.timer.running, family.timer.remaining_s) == (True, 150)


def test_a_guess_on_the_buzzer_still_counts():
    family = game(minutes=1)
    family.roll()
    family.tap()
    assert TimeUp() in family.wait(60)
    assert (family.title, family.choices[0]) == ("Time is up!", "Nobody")
    family.guessed("Ben")
    assert family.scores["Ben"] == 1


def test_the_clock_can_be_off():
    family = game(minutes=0)
    family.roll()
    family.tap()
    assert family.wait(9999) == ()
    family.tap()
    assert family.title == "Who guessed it?"


def test_a_guess_needs_a_category_and_a_guesser_who_is_not_the_builder():
    family = game()
    assert family.refused("guessed", player="Ben").code == "roll_first"
    family.roll("choose")
    assert family.refused("nobody").code == "choose_first"
    family.send("choose", category="things")
    assert family.refused("guessed", player="Ana").code == "cannot_have_guessed"
    assert family.refused("guessed", player="Zoe").code == "unknown_player"
    assert family.refused("guessed").code == "guessed_needs_player"


def test_a_limit_on_guesses_is_only_a_reminder():
    family = game(guesses=1)
    family.roll()
    assert "Only 1 guess each" in family.lines


@pytest.mark.parametrize(
    ("mode", "count", "code"),
    [
        *((1, 2, "two_players_tie"), (1, 9, "player_count"), (1, 0, "player_count")),
        *((2, 2, "two_players_tie"), (2, 6, "player_count"), (3, 3, "team_sizes"), (4, 1, "player_count")),
    ],
)
def test_each_mode_has_its_number_of_players(mode, count, code):
    assert Evening().refused("new_game", mode=mode, players=list("ABCDEFGHI"[:count])).code == code


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"players": ["Ana", "Ben", " ana"]}, "name_taken"),
        ({"players": FOUR, "teams": TEAMS}, "teams_need_mode_3"),
        ({"mode": 3, "teams": {"A": FOUR}}, "team_sizes"),
        ({"mode": 3, "teams": {name: [f"{name}1", f"{name}2"] for name in "ABCDE"}}, "team_sizes"),
        ({"mode": 3, "teams": {"A": ["Ana", "Ben"], "B": ["Ben", "Dan"]}}, "name_taken"),
        ({"mode": 3, "teams": TEAMS, "players": THREE}, "teams_differ"),
        ({"mode": 4, "players": THREE, "minutes": 0}, "needs_time_limit"),
        ({"players": THREE, "house_rules": "Nope"}, "unknown_house_rules"),
        ({"players": THREE, "deck": "Nope"}, "no_such_cards"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(fields, code):
    assert Evening().refused("new_game", **fields).code == code


def test_one_guesses_each_model_while_the_clock_runs_on():
    family = game(2, FOUR)
    family.roll()
    assert family.game.builders == ("Ben", "Cleo", "Dan")
    family.tap()
    family.tap()
    assert family.timer.running
    family.choose("Cleo")
    assert family.timer.running
    assert family.refused("guessed", player="Cleo").code == "cannot_have_guessed"
    assert family.refused("guessed", player="Ana").code == "cannot_have_guessed"
    family.guessed("Dan")
    family.send("nobody")
    assert family.scores == {"Ana": 2, "Ben": 0, "Cleo": 1, "Dan": 1}
    assert family.snapshot.player == "Ben"


def test_the_guessers_turn_ends_with_the_last_model():
    family = game(2)
    family.roll("double")
    family.send("choose", category="nature")
    family.guessed("Ben")
    family.guessed("Cleo")
    assert (family.scores, family.title) == ({"Ana": 4, "Ben": 2, "Cleo": 2}, "Ben, roll the die!")


def test_the_first_team_to_guess_scores_and_builders_rotate():
    family = game(3, [], teams=TEAMS)
    family.roll()
    assert family.game.builders == ("Ana", "Cleo")
    family.guessed("Dan")
    family.roll("double")
    family.send("choose", category="things")
    assert family.game.builders == ("Ben", "Dan")
    family.guessed("Owls")
    assert family.scores == {"Owls": 2, "Bats": 1}
    family.turns(None, None)
    assert family.snapshot.winners == ("Owls",)


def test_players_with_no_teams_are_dealt_into_two():
    assert game(3, FOUR).game.teams == {"Team 1": ("Ana", "Cleo"), "Team 2": ("Ben", "Dan")}


def test_against_the_clock_a_tap_scores_and_a_hold_passes():
    family = game(4, ["Ana", "Ben"], minutes=5)
    family.roll()
    family.wait(20)
    family.tap()
    family.wait(30)
    family.tap()
    family.wait(5)
    family.roll()
    family.hold()
    family.roll("double")
    family.send("choose", category="nature")
    family.tap()
    assert (family.scores, family.timer.running, family.timer.remaining_s) == ({"all": 2}, True, 265)


def test_a_guess_after_time_is_up_does_not_count():
    family = game(4, minutes=5)
    family.roll()
    family.tap()
    family.wait(300)
    assert family.refused("guessed", player="Ben").code == "creationary_over"
    family.tap()
    assert (family.scores, family.snapshot.winners) == ({"all": 0}, ("all",))


def race(family, minutes, cards):
    family.start(4, minutes=minutes).roll()
    family.tap()
    for _ in range(cards):
        family.tap()
        family.roll()
    return family.wait(minutes * 60)


def test_records_are_kept_for_each_time_limit():
    family = Evening()
    assert RecordBroken(2, 300) in race(family, 5, 2)
    assert family.title == "New house record!"
    race(family, 5, 2)
    assert (family.title, family.detail) == ("2 cards guessed", "The record is still 2 cards")
    race(family, 10, 1)
    race(family, 5, 3)
    assert [(record.seconds, record.cards) for record in family.game.records] == [(300, 3), (600, 1)]


def test_a_record_that_was_miscounted_gives_way_to_the_old_one():
    family = Evening()
    race(family, 5, 2)
    race(family, 5, 3)
    family.send("adjust", player="all", points=-2)
    assert (family.game.new_record, family.game.records[0].cards) == (False, 2)


def test_undo_wins_no_time_against_the_clock():
    family = game(4, minutes=5)
    family.roll()
    family.tap()
    family.tap()
    family.wait(100)
    family.send("undo")
    assert (family.scores, family.timer.remaining_s, family.timer.running) == ({"all": 0}, 200, True)


def test_teams_may_name_their_players_in_any_letter_case():
    teams = {"Owls": ["ana", "BEN"], "Bats": ["Cleo", "dan "]}
    assert game(3, FOUR, teams=teams).game.teams == {"Owls": ("Ana", "Ben"), "Bats": ("Cleo", "Dan")}
