"""Pauses, late-comers, mistakes, rematches and photos."""

from msgspec.structs import replace

from brickref.game.games.creationary.events import MakeRoom
from brickref.game.games.creationary.house import HouseRules
from brickref.game.model.signals import Report, Stock
from tests.game.games.creationary.evening import BOX, FOUR, TEAMS, Evening, game, photos_in


def building(**fields):
    family = game(**fields)
    family.roll()
    family.tap()
    family.wait(30)
    return family


def test_pause_and_resume():
    family = building()
    family.option("Pause")
    family.wait(600)
    assert (family.detail, family.timer.running) == ("Paused", False)
    family.tap()
    assert (family.timer.remaining_s, family.timer.running) == (150, True)


def test_after_a_restart_the_clock_waits_for_a_press():
    family = building(mode=4, minutes=5)
    family.restart()
    family.wait(100)
    family.tap()
    assert (family.scores, family.timer.remaining_s, family.timer.running) == ({"all": 0}, 270, True)


def test_a_minute_can_be_added_even_when_time_is_up():
    family = building()
    family.wait(150)
    assert family.refused("resume").code == "no_time_left"
    family.choose("Add a minute")
    assert (family.timer.remaining_s, family.timer.running) == (60, True)


def test_an_added_minute_makes_it_another_record():
    family = building(mode=4, minutes=5)
    family.tap()
    family.send("add_time")
    family.wait(330)
    assert [record.seconds for record in family.game.records] == [360]


def test_a_skipped_turn_scores_nothing_and_reveals_nothing():
    family = building(cards="ours")
    family.send("skip")
    assert (family.title, family.lines, sum(family.scores.values())) == ("Ben, roll the die!", [], 0)


def test_a_late_comer_gets_a_turn_in_this_round():
    family = game()
    family.turns("Ben")
    family.send("join", player="Dan")
    family.turns("Dan", None)
    assert family.title == "Dan, roll the die!"


def test_a_late_comer_joins_the_smallest_team():
    family = game(3, [], teams=TEAMS)
    family.send("join", player="Eve", team="Owls")
    family.send("join", player="Finn")
    assert family.game.teams["Bats"] == ("Cleo", "Dan", "Finn")


def test_a_builder_who_leaves_ends_their_turn_and_finds_their_score_on_return():
    family = game(players=FOUR)
    family.turns("Ben")
    family.roll()
    family.send("leave", player="Ben")
    assert (family.title, list(family.scores)) == ("Cleo, roll the die!", ["Ana", "Cleo", "Dan"])
    assert family.refused("leave", player="Ana").code == "too_few_left"
    family.send("join", player="ben")
    assert family.scores["Ben"] == 1


def test_a_team_mate_takes_over_from_a_builder_who_leaves():
    family = game(3, [], teams=TEAMS | {"Bats": ["Cleo", "Dan", "Eve"]}, cards="ours")
    family.roll()
    family.send("leave", player="Cleo")
    assert family.game.with_secret == ("Ana", "Dan")


def test_a_score_is_put_right_with_the_button_and_never_goes_below_nothing():
    family = game()
    family.option("Players and scores", "Change a score", "Ben", "One point more", "One point more", "One point less")
    family.send("adjust", player="Ana", points=-3)
    assert family.scores == {"Ana": 0, "Ben": 1, "Cleo": 0}


def test_a_score_put_right_afterwards_changes_the_winner():
    family = game()
    family.turns("Ben", None, "Ben")
    family.send("adjust", player="Ana", points=2)
    assert family.snapshot.winners == ("Ana",)


def test_undo_steps_back_through_a_turn():
    family = building()
    family.tap()
    family.guessed("Ben")
    titles = []
    for _ in range(4):
        family.send("undo")
        titles.append(family.title)
    assert titles == ["Who guessed it?", "Nature", "Nature", "Ana, roll the die!"]
    assert sum(family.scores.values()) == 0


def test_a_rematch_takes_one_press_and_keeps_the_rules():
    family = game(minutes=1, target=2)
    family.turns("Ben", "Cleo")
    family.hold()
    assert (family.title, sum(family.scores.values()), family.timer.total_s) == ("Ana, roll the die!", 0, 60)


def test_a_name_can_change_in_the_middle_of_a_turn():
    family = building(cards="ours")
    family.send("rename", player="Ana", name="Anna")
    assert family.word("Anna")
    family.guessed("Ben")
    assert (family.scores["Anna"], list(family.game.regulars)) == (1, ["Anna", "Ben", "Cleo"])


def test_after_a_turn_two_taps_take_a_photo():
    family = building(cards="ours")
    family.plug_in_camera()
    word = family.word("Ana")
    assert family.refused("open", menu="photo").code == "no_such_menu"
    family.guessed("Ben")
    family.tap()
    assert family.snapshot.prompt.shows == "live"
    assert photos_in(family.tap()) == [("Ana", word)]
    assert family.title == "Ben, roll the die!"


def test_the_next_roll_skips_the_photo_and_ends_the_live_picture():
    family = building()
    family.plug_in_camera()
    family.guessed("Ben")
    family.tap()
    family.throw("red")
    assert (family.title, family.snapshot.prompt.shows) == ("Buildings", None)


def test_a_full_gallery_asks_before_deleting():
    family = building()
    family.do(Report(camera="waiting"))
    family.do(Stock("creationary", replace(BOX, gallery_full=True)))
    family.guessed("Ben")
    family.tap()
    assert (family.title, family.choices[0]) == ("The gallery is full", "No photo")
    assert MakeRoom() in family.choose("Delete the oldest photo")
    family.do(Stock("creationary", BOX))
    assert family.snapshot.prompt.shows == "live"


def test_the_teams_build_on_when_the_roller_leaves():
    family = game(3, [], teams=TEAMS | {"Owls": ["Ana", "Ben", "Eve"]}, cards="ours")
    family.roll()
    word = family.word("Cleo")
    family.send("leave", player="Ana")
    assert (family.game.builders, family.word("Cleo")) == (("Ben", "Cleo"), word)
    family.guessed("Bats")
    assert (family.title, family.detail) == ("Cleo, roll the die!", "Bats  ·  Turn 2 of 5")


def test_a_rematch_plays_the_house_rules_as_they_are_now_but_keeps_what_was_set_for_the_game():
    family = Evening(replace(BOX, house_rules=(HouseRules("Sunday", minutes=1),)))
    family.start(house_rules="Sunday", guesses=2)
    family.do(Stock("creationary", replace(BOX, house_rules=(HouseRules("Sunday", minutes=5, guesses=1),))))
    family.send("rematch")
    assert family.lines == ["5 minutes for each turn", "Only 2 guesses each"]
    family.do(Stock("creationary", BOX))
    family.send("rematch")
    assert family.timer.total_s == 300
