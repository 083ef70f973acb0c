"""A player is more than a name: seat and turn follow them."""

import pytest

from brickref.game.games.creationary.migrations import roster_of_version_1
from brickref.game.model.commands import Open
from brickref.game.model.rules import TABLE
from brickref.game.model.signals import Knock
from tests.game.games.creationary.evening import FOUR, THREE, Evening, game


def seats(family):
    return {seat.player: seat.id for seat in family.snapshot.seats}


def test_a_seat_is_the_name_until_a_rename_so_that_older_phones_keep_theirs():
    assert seats(game()) == {name: name for name in THREE}


def test_seat_word_and_score_follow_a_rename_and_its_undo():
    family = game(cards="ours", rounds=2)
    family.turns("Ben")
    family.roll()
    word = family.word("Ben")
    family.send("rename", player="Ben", name="Benny")
    assert (seats(family)["Benny"], family.word("Benny"), family.scores["Benny"]) == ("Ben", word, 1)
    assert family.word("Ben") is None
    family.send("undo")
    assert (seats(family)["Ben"], family.word("Ben")) == ("Ben", word)


def test_whoever_takes_the_old_name_gets_a_seat_of_their_own_also_in_later_games():
    family = game()
    family.send("rename", player="Ben", name="Benny")
    family.send("join", player="Ben")
    before = seats(family)
    assert len(set(before.values())) == 4
    family.start(players=["Ben", "Benny", "Cleo", "Ana"])
    assert seats(family) == before


def test_two_who_swap_names_keep_their_seats():
    family = game()
    for old, new in (("Ana", "X"), ("Ben", "Ana"), ("X", "Ben")):
        family.send("rename", player=old, name=new)
    assert seats(family) == {"Ben": "Ana", "Ana": "Ben", "Cleo": "Cleo"}


def test_an_absent_regular_whose_name_was_taken_has_their_own_seat_in_the_next_game():
    family = game(players=FOUR)
    family.start(players=THREE)
    family.send("rename", player="Ben", name="Dan")
    assert seats(family)["Dan"] == "Ben"
    family.start(players=FOUR)
    assert seats(family) == {name: name for name in FOUR}


@pytest.mark.parametrize("next_game", ["new_game", "rematch", "button"])
def test_a_mistyped_name_that_is_put_right_keeps_its_phone_in_the_games_that_follow(next_game):
    family = game(players=["Ana", "Ben", "Lena"])
    family.start(players=["Ana", "Ben", "Lna"])
    family.send("rename", player="Lna", name="Lena")
    for _ in range(2):
        family.send("end_game")
        if next_game == "button":
            family.choose("New game", "Start")
        else:
            family.send("rematch") if next_game == "rematch" else family.start(players=["Ana", "Ben", "Lena"])
        assert seats(family)["Lena"] == "Lna"


def test_so_it_does_if_it_is_put_right_in_the_set_up():
    family = game(players=["Ana", "Ben", "Cleo", "Lena"])
    family.send("end_game")
    family.send("party", players=THREE)
    family.send("join", player="Lna")
    family.send("rename", player="Lna", name="Lena")
    assert seats(family)["Lena"] == "Lna"


def test_a_regular_whose_name_was_taken_by_mistake_has_their_seat_once_it_is_given_up():
    family = game(players=FOUR)
    family.start(players=THREE)
    family.send("rename", player="Ben", name="Dan")
    family.send("rename", player="Dan", name="Ben")
    family.send("join", player="Dan")
    assert seats(family) == {name: name for name in FOUR}


def test_in_a_set_up_a_known_name_is_another_person_and_a_new_one_is_a_rename():
    family = game(players=FOUR)
    family.send("end_game")
    family.send("party", players=THREE)
    family.send("rename", player="Ana", name="Dan")
    family.send("rename", player="Ben", name="Benny")
    assert seats(family) == {"Dan": "Dan", "Benny": "Ben", "Cleo": "Cleo"}


def rollers(family, count):
    order = []
    while len(order) < count and not family.game.tied:
        order.append(family.snapshot.player)
        family.send("skip")
    return order


@pytest.mark.parametrize("mode", [1, 2, 3, 4])
@pytest.mark.parametrize("in_mid_turn", [False, True])
def test_leaving_and_joining_again_gives_no_second_turn(mode, in_mid_turn):
    family = Evening().start(mode, [*FOUR, "Eve"], rounds=2)
    family.roll()
    if not in_mid_turn:
        family.send("nobody")
    family.send("leave", player="Ana")
    family.send("join", player="ana")
    if mode == 3 and in_mid_turn:
        family.send("nobody")
    assert rollers(family, 9) == ["Ben", "Cleo", "Dan", "Eve"] * 2 + ["Ana"]


@pytest.mark.parametrize("player", ["Ana", "Cleo"])
def test_one_who_left_before_rolling_still_gets_their_turn(player):
    family = game(players=FOUR)
    family.send("leave", player=player)
    family.send("join", player=player)
    assert sorted(rollers(family, 9)) == FOUR


@pytest.mark.parametrize("interruption", [Open("options"), Knock("Ben", "ticket")])
def test_a_word_on_the_screen_is_covered_by_whatever_makes_the_others_look(interruption):
    family = game(cards="ours", peek=True)
    family.roll()
    family.tap()
    assert family.view(TABLE).secrets
    family.do(interruption)
    assert not family.view(TABLE).secrets
    family.hold() if family.snapshot.knock else family.send("back")
    assert (family.title, family.view(TABLE).secrets) == ("Look away!", ())


def test_the_seats_that_version_1_stored_after_renames_stay_with_their_players():
    """Ana had become Anna, and Ben had taken the name of Dan, who was away."""
    memory = {
        "regulars": {"Anna": "hard", "Dan": "easy", "Cleo": "medium"},
        "seats": {"Anna": "Ana", "Ana": " 0", "Dan": "Ben", "Ben": " 1"},
        "absent_seats": {"Dan": "Dan"},
        "former_names": {"Dan": "Ben"},
    }
    roster = roster_of_version_1({"memory": memory})
    assert [badge.seat for badge in roster.badges(["Anna", "Dan", "Cleo"])] == ["Ana", "Ben", "Cleo"]
    assert [badge.seat for badge in roster.badges(["Ben", "Dan", "Ana"])] == ["Ben", "Dan", " Ana 2"]
