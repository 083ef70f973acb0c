"""Rounds, targets and tie-breaks."""

import random

import pytest

from tests.game.games.creationary.evening import FOUR, TEAMS, game


def test_a_longer_game_has_more_rounds():
    family = game(rounds=2)
    family.turns("Ben", None, "Ben")
    assert (family.title, family.detail) == ("Ana, roll the die!", "Round 2 of 2")
    family.turns(None, None, None)
    assert family.snapshot.winners == ("Ben",)


def test_first_to_five_plays_on_past_the_round_and_stops_at_once():
    family = game(target=5)
    family.turns("Ben", "Ana", "Ana", "Cleo")
    assert family.snapshot.winners == ()
    family.turns("Ana")
    assert (family.scores["Ana"], family.snapshot.winners) == (5, ("Ana",))


def test_the_turn_is_finished_before_the_target_counts():
    family = game(2, target=1)
    family.roll()
    family.guessed("Ben")
    assert family.snapshot.winners == ()
    family.guessed("Cleo")
    assert family.snapshot.winners == ("Ana",)


def test_two_who_reach_the_target_level_play_a_tie_break():
    family = game(target=1)
    family.turns("Cleo")
    assert (family.snapshot.winners, family.detail) == ((), "Tie-break: Ana and Cleo")


def tied_game():
    family = game(players=FOUR)
    family.turns("Cleo", None, None, None)
    return family


def test_in_a_tie_break_everyone_guesses_but_only_the_tied_build_and_score():
    family = tied_game()
    family.turns("Ben")
    assert (family.scores, family.snapshot.player) == ({"Ana": 2, "Ben": 0, "Cleo": 1, "Dan": 0}, "Cleo")
    family.turns(None)
    assert family.snapshot.winners == ("Ana",)


def test_a_tie_break_repeats_until_the_table_shares_the_win():
    family = tied_game()
    family.turns("Cleo", "Ana")
    assert (family.snapshot.winners, family.snapshot.player) == ((), "Ana")
    family.option("Share the win")
    assert family.title == "Ana and Cleo win!"


def test_one_who_falls_behind_drops_out_of_the_next_tie_break():
    family = game()
    family.turns(None, None, None, "Ben", None, None)
    assert family.game.tied == ("Ana", "Ben")


def test_only_the_tied_teams_build_in_a_tie_break():
    family = game(3, [], teams=TEAMS | {"Cats": ["Eve", "Finn"]})
    family.turns("Owls", "Cats", None, None, None, None)
    family.roll()
    assert family.game.builders == ("Ana", "Eve")
    assert family.refused("guessed", player="Bats").code == "cannot_have_guessed"
    family.guessed("Cats")
    family.turns(None)
    assert family.snapshot.winners == ("Cats",)


def test_a_tie_that_was_a_miscount_needs_no_tie_break():
    family = tied_game()
    family.send("adjust", player="Cleo", points=1)
    assert family.snapshot.winners == ("Cleo",)


def test_a_score_put_right_brings_a_third_player_into_the_tie_break():
    family = tied_game()
    family.send("adjust", player="Dan", points=1)
    assert family.game.tied == ("Ana", "Cleo", "Dan")


def test_the_highest_score_wins_even_if_it_was_put_right_during_the_tie_break():
    family = tied_game()
    family.turns("Ben")
    family.send("adjust", player="Dan", points=3)
    assert family.snapshot.winners == ("Dan",)


@pytest.mark.parametrize("tie_break_turn", ["Ben", None])
@pytest.mark.parametrize(("player", "points", "winner"), [("Ana", 1, "Ana"), ("Cleo", 1, "Cleo"), ("Cleo", -1, "Ana")])
def test_a_miscount_that_is_found_after_a_tie_break_turn_ends_the_game_as_it_would_have(
    tie_break_turn, player, points, winner
):
    family = tied_game()
    true_scores = family.scores | {player: family.scores[player] + points}
    family.turns(tie_break_turn)
    family.send("adjust", player=player, points=points)
    assert (family.snapshot.winners, family.game.tied, family.scores) == ((winner,), (), true_scores)


@pytest.mark.parametrize(("player", "points", "winner"), [("Cleo", 1, "Cleo"), ("Ana", 1, "Ana"), ("Cleo", -1, "Ana")])
def test_so_does_one_that_is_found_after_the_tie_break_was_won(player, points, winner):
    family = tied_game()
    true_scores = family.scores | {player: family.scores[player] + points}
    family.turns("Ben", None)
    assert family.snapshot.winners == ("Ana",)
    family.send("adjust", player=player, points=points)
    assert (family.snapshot.winners, family.game.tied, family.scores) == ((winner,), (), true_scores)


def test_taking_back_the_point_that_won_a_tie_break_starts_another():
    family = tied_game()
    family.turns("Ben", None)
    family.send("adjust", player="Ana", points=-1)
    assert (family.snapshot.winners, family.game.tied) == ((), ("Ana", "Cleo"))


def test_a_point_that_was_wrongly_won_in_the_tie_break_is_taken_back_and_it_goes_on():
    family = tied_game()
    family.turns("Ben")
    family.send("adjust", player="Ana", points=-1)
    assert (family.game.tied, family.snapshot.player) == (("Ana", "Cleo"), "Cleo")


def test_a_correction_that_makes_a_tie_after_the_end_starts_a_tie_break():
    family = game()
    family.turns("Ben", None, "Ben")
    family.send("adjust", player="Ana", points=1)
    assert (family.snapshot.winners, family.detail) == ((), "Tie-break: Ana and Ben")
    family.turns("Cleo", None)
    assert family.snapshot.winners == ("Ana",)


@pytest.mark.parametrize(("turns", "next_up"), [(("Ben", "Cleo"), "Cleo"), (("Ben", None, "Ben"), "Ana")])
def test_a_target_that_was_not_reached_after_all_plays_on_with_the_next_roller(turns, next_up):
    family = game(target=2)
    family.turns(*turns)
    family.send("adjust", player="Ben", points=-1)
    assert (family.snapshot.winners, family.title) == ((), f"{next_up}, roll the die!")


def test_a_game_that_the_players_ended_shares_a_corrected_win():
    family = game()
    family.turns("Ben")
    family.send("end_game")
    family.send("adjust", player="Cleo", points=1)
    assert family.snapshot.winners == ("Ana", "Ben", "Cleo")


def test_one_who_was_level_all_along_joins_a_tie_break_and_the_turn_goes_on():
    family = tied_game()
    family.turns("Ben")
    family.roll()
    family.send("adjust", player="Dan", points=1)
    assert (family.game.tied, family.game.builders) == (("Ana", "Cleo", "Dan"), ("Cleo",))
    family.send("nobody")
    assert family.snapshot.player == "Dan"


def random_turn(family, luck):
    family.roll()
    if luck.random() < 0.3:
        return family.send("nobody")
    mode, snapshot = family.game.mode, family.snapshot
    others = [player for player in snapshot.players if player != snapshot.player]
    family.guessed(luck.choice(others if mode == 1 else family.game.builders))
    return family.send("nobody") if mode == 2 else None


@pytest.mark.parametrize("ending", [{"rounds": 1}, {"target": 3}, {"rounds": 2, "target": 4}])
@pytest.mark.parametrize("mode", [1, 2, 3, 4])
def test_winners_and_tie_breaks_always_follow_from_the_scores(mode, ending):
    luck, corrected_endings = random.Random(mode), 0
    for _ in range(8):
        family, turns = game(mode, FOUR, **ending), 0
        for step in range(30):
            was_decided = family.snapshot.winners or family.game.tied
            if mode == 4 and step == 20:
                family.roll()
                family.tap()
                family.wait(600)
            elif family.snapshot.winners or luck.random() < 0.4:
                family.send("adjust", player=luck.choice(FOUR), points=luck.choice([-2, -1, -1, 1, 1]))
                corrected_endings += bool(was_decided)
            else:
                turns += not family.game.tied
                random_turn(family, luck)
            scores, winners, tied = family.scores, family.snapshot.winners, family.game.tied
            best = max(scores.values())
            leaders = tuple(side for side in scores if scores[side] == best)
            if mode == 4:
                assert (winners, family.game.new_record) == ((("all",), best > 0) if step >= 20 else ((), False))
                continue
            run_its_course = turns >= 4 * ending.get("rounds", 99) or best >= ending.get("target", 99)
            assert bool(winners or tied) == run_its_course
            assert not winners or (winners == leaders and len(winners) == 1)
            assert not tied or (len(tied) > 1 and set(leaders) <= set(tied))
    assert corrected_endings > 20
