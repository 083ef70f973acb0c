"""Setting a game up with nothing but the button."""

from brickref.game.games.creationary.events import KeepHouseRules
from tests.game.games.creationary.evening import FOUR, TEAMS, Evening, game


def planned(*steps, family=None):
    family = family or Evening()
    family.choose("Creationary", *steps)
    return family


def test_three_holds_start_a_game():
    family = Evening()
    for _ in range(3):
        family.hold()
    assert (family.title, family.snapshot.players) == ("Panda, roll the die!", ("Panda", "Koala", "Dino"))


def test_two_players_are_sent_to_play_against_the_clock():
    family = planned("2", "Start")
    assert (family.game.mode, family.timer.total_s) == (4, 600)


def test_regulars_come_back_with_their_levels():
    family = game()
    family.send("level", player="Ben", level="hard")
    family.send("end_game")
    family.choose(
        "New game", "Players", "Add a player", "Panda", "Way to play", "One guesses", "Cards", "Our words", "Start"
    )
    assert family.game.levels == {"Ana": "easy", "Ben": "hard", "Cleo": "easy", "Panda": "easy"}


def test_the_youngest_starts_and_the_seats_keep_their_order():
    family = planned("3", "Players", "Who is youngest?", "Dino", "Start")
    assert family.snapshot.players == ("Dino", "Panda", "Koala")


def test_a_phone_can_type_names_into_the_set_up():
    family = planned("3")
    family.send("rename", player="Panda", name="Ana")
    family.choose("Start")
    assert family.title == "Ana, roll the die!"


def test_teams_can_be_rearranged():
    family = planned("6", "Way to play", "Teams", "Players", "Teams", "3 teams")
    family.choose("Players", "Teams", "Swap two players", "Panda", "Koala")
    assert list(family.game.teams.values()) == [("Koala", "Lama"), ("Panda", "Kiwi"), ("Dino", "Dodo")]


def test_the_teams_of_the_last_game_are_kept_and_a_newcomer_joins_the_smallest():
    family = game(3, FOUR, teams=TEAMS)
    family.send("end_game")
    family.choose("New game", "Players", "Who is playing?", "Add a guest", "That's us!")
    assert family.game.teams == {"Owls": ("Ana", "Ben", "Panda"), "Bats": ("Cleo", "Dan")}


def test_a_command_may_leave_some_players_to_be_dealt():
    family = game(3, FOUR, teams={"Owls": ["Ana", "Ben"]})
    assert family.game.teams == {"Owls": ("Ana", "Ben"), "Team 1": ("Cleo", "Dan")}


def test_each_rule_is_as_few_presses_away_as_it_can_be():
    assert planned("3", "Rules").choices == [
        *("Minutes to build", "Length of the game", "Limit on guesses", "Points for a card"),
        *("Faces of the die", "Challenges", "Back"),
    ]
    assert [len(planned("3", "Rules", menu).choices) for menu in ("Minutes", "Limit", "Points")] == [8, 5, 3]
    assert planned("2", "Rules").choices[:2] == ["Minutes against the clock", "Limit on guesses"]
    assert planned("3", "Rules", "Points", "Cards are worth 1, 2 and 3").lines == ["Cards are worth 1, 2 and 3"]


def test_the_last_challenge_stays():
    family = planned("3", "Rules", "Challenges")
    family.choose(*family.choices[:4], "Back", "Back")
    assert family.lines == ["Challenges: Harder card"]


def test_any_number_of_minutes_against_the_clock():
    family = planned("2", "Rules", "Minutes", "5 minutes")
    family.choose("Rules", "Minutes", "+1", "+1", "Back", "Back", "Start")
    assert family.timer.total_s == 7 * 60


def test_house_rules_are_made_summed_up_and_saved_on_the_screen():
    family = planned("3")
    family.choose("Rules", "Length of the game", "First to 5 points")
    family.choose("Rules", "Faces of the die", "Orange", "Animals")
    assert family.lines == ["First to 5 points", "Orange means Animals"]
    (kept,) = (event for event in family.choose("Rules", "Save as house rules") if isinstance(event, KeepHouseRules))
    assert (kept.rules.name, kept.rules.target) == ("Panda 1", 5)
    family.choose("Start")
    family.throw("orange")
    assert family.title == "Animals"


def test_only_the_ways_to_play_that_suit_the_players_are_offered():
    assert planned("3", "Way to play").choices == ["One builds", "One guesses", "Against the clock", "Back"]
    assert planned("6", "Way to play").choices == ["One builds", "Teams", "Against the clock", "Back"]
    assert "Way to play" not in planned("2").choices
    assert planned("4", "Way to play", "Teams", "Way to play", "One builds", "Start").game.teams == {}
