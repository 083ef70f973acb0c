"""The forms lose nothing, replace nothing unasked, and speak to players."""

import pytest
from playwright.sync_api import expect

from brickref.device.games.creationary.files import CreationaryFiles


def kept(table):
    return CreationaryFiles(table.data).house_rules.load()[0]


def test_points_to_win_end_the_game_and_what_is_typed_is_kept(table, new_phone):
    phone = new_phone(table.url)
    phone.open("More", "House rules")
    phone.press("Make house rules")
    phone.field("Name").fill("Long")
    phone.field("By points").tap()
    phone.field("A challenge of our own").fill("On one leg")
    phone.field("A category of our own").fill("Space")
    phone.press("Points to win: more", "Save")
    phone.sees("Added the house rules")
    rules = kept(table)["Long"]
    assert (rules.rounds, rules.target, rules.handicaps[-1], [*rules.new_categories]) == (0, 6, "On one leg", ["Space"])


def test_house_rules_are_renamed_without_a_copy_and_replace_others_only_after_asking(table, new_phone):
    for name, minutes in (("Monday", 1), ("Sunday", 9)):
        table.ask("POST", "/private/rules-form", {"name": name, "minutes": minutes})
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More", "House rules")
    phone.press("Change")
    phone.field("Name").fill("Friday")
    phone.press("Save")
    phone.sees("Make house rules")
    assert sorted(kept(table)) == ["Friday", "Sunday"]
    phone.press("Make house rules")
    phone.field("Name").fill("Sunday")
    phone.agrees = False
    with phone.page.expect_event("dialog"):
        phone.press("Save")
    phone.settle()
    assert (phone.asked, kept(table)["Sunday"].minutes) == (["You already have Sunday. Replace it?"], 9)
    phone.agrees = True
    phone.press("Save")
    phone.sees("Replaced")
    assert kept(table)["Sunday"].minutes == 3


def test_a_form_left_open_keeps_what_has_changed_at_the_table_since(table, new_phone):
    table.start()
    phone = new_phone(table.url)
    phone.open("New game")
    for player in ("Ben", "Cleo"):
        phone.field(f"Cards for {player}").select_option(label="Medium")
    for player in ("Ana", "Ben"):
        table.send("level", player=player, level="hard")
    phone.catch_up(table.send("join", player="Dan")["revision"])
    phone.press("Start")
    phone.settle()
    assert table.snapshot.creationary.levels == {"Ana": "hard", "Ben": "hard", "Cleo": "medium", "Dan": "easy"}


def test_a_blank_or_odd_name_brings_no_message_for_programmers(table, new_phone):
    table.start()
    phone = new_phone(table.url)
    phone.open("Players")
    phone.field("Name of Ben").fill("  ")
    phone.field("Name of Ben").press("Enter")
    expect(phone.field("Name of Ben")).to_have_value("Ben")
    phone.field("Someone joins").fill("Dan\tDare")
    phone.press("Add")
    expect(phone.field("Name of Dan Dare")).to_be_visible()
    expect(phone.field("Someone joins")).to_have_attribute("maxlength", "60")
    phone.field("Someone joins").evaluate("(field) => field.removeAttribute('maxlength')")
    phone.field("Someone joins").fill("x" * 100)
    phone.press("Add")
    expect(phone.page.locator(".notice")).to_have_text("Check the names and the numbers, and try again.")


@pytest.mark.parametrize("form", [{"name": " "}, {"rounds": None}, {"target": 5000}, {"die": {"red": "nothing"}}])
def test_the_house_rules_form_names_no_key_or_type(table, form):
    answer = table.ask("POST", "/private/rules-form", form).json
    (message,) = answer.get("problems", [answer.get("reason")])
    assert message.endswith("Check the names and the numbers, and try again.")


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"handicaps": ["One hands"]}, "“One hands” is very like a challenge in the list."),
        ({"categories": {"Natur": {}}}, "“Natur” cannot be the name of a new category."),
    ],
)
def test_the_house_rules_form_says_what_is_wrong_in_its_own_words(table, form, message):
    (problem,) = table.ask("POST", "/private/rules-form", {"name": "Sunday", **form}).json["problems"]
    assert problem.startswith(message)


def test_new_game_keeps_the_teams_and_deals_only_a_newcomer(table, new_phone):
    teams = {"Owls": ("Ana", "Ben", "Cleo"), "Bats": ("Dan", "Eve")}
    table.send("new_game", mode=3, teams=teams, cards="ours", minutes=2)
    table.send("end_game")
    phone = new_phone(table.url)
    phone.open("New game")
    phone.field("Name").fill("Finn")
    phone.press("Start")
    phone.settle()
    game = table.snapshot.creationary
    assert {team: set(members) for team, members in game.teams.items()} == {
        "Owls": {"Ana", "Ben", "Cleo"},
        "Bats": {"Dan", "Eve", "Finn"},
    }
    assert (game.under_way, game.cards, table.snapshot.timer.total_s) == (True, "ours", 120)


def test_half_made_house_rules_and_a_half_made_game_outlast_a_reload(table, new_phone):
    phone = new_phone(table.url)
    phone.open("New game")
    phone.field("Name").fill("Ana")
    phone.press("Add")
    phone.open("More", "House rules")
    phone.press("Make house rules")
    phone.field("Name").fill("Half")
    phone.press("Hard: more")
    phone.field("A category of our own").fill("Space")
    phone.page.reload()
    phone.press("Save")
    phone.sees("Added the house rules")
    assert (kept(table)["Half"].points.hard, [*kept(table)["Half"].new_categories]) == (2, ["Space"])
    phone.press("Make house rules")
    expect(phone.field("Name")).to_have_value("")
    phone.open("New game")
    expect(phone.field("Cards for Ana")).to_be_visible()


def test_new_game_shows_each_player_in_their_own_colour_wherever_they_sit(table, new_phone):
    table.start(["Ana", "Ben", "Cleo"])
    table.start(["Cleo", "Ana", "Ben"])
    phone = new_phone(table.url)
    phone.open("New game")
    expect(phone.page.locator("li.side")).to_have_class([f"side {side.colour}" for side in table.snapshot.sides])
    assert [side.colour for side in table.snapshot.sides] == ["green", "red", "blue"]


def test_teams_stay_as_they_were_when_the_party_has_changed_in_another_game(table):
    teams = {"Owls": ["Ana", "Dan"], "Bats": ["Ben", "Cleo"]}
    table.send("new_game", mode=3, teams=teams)
    table.send("new_battle", players={name: [] for name in ("Ana", "Ben", "Cleo", "Dan", "Eve")})
    values = table.watch()["snapshot"]["forms"]["creationary"]["values"]
    assert (sorted(values["players"]), values["teams"]) == (["Ana", "Ben", "Cleo", "Dan", "Eve"], teams)
