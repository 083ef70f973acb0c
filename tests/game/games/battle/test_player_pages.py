"""The table's players in battles and adventures: their pages, the first screen, and deleting one."""

import pytest

from brickref.game.games.adventure.commands import PauseAdventure
from brickref.game.model.preferences import Preferences
from brickref.game.model.signals import Started
from brickref.game.table import player_pages
from tests.game.family import say
from tests.game.games.adventure.heroes import Heroes
from tests.game.games.battle.field import Field, guy


def page(family, name):
    return player_pages.page(family.table, name)


def played_out(family):
    """By taking whatever the table suggests."""
    for _ in range(2000):
        if family.snapshot.ending:
            return family
        family.hold()
    raise AssertionError(f"stalled at {family.title!r}")


def test_a_battle_goes_on_the_players_pages_and_is_offered_again_the_next_day():
    field = Field()
    field.send("party", players=["Zoe", "Kim"])
    field.choose("Fantasy Battle", "Castle Guards", "Pirates", "After 3 turns", "Quick play")
    field.send("begin", line_up=True)
    played_out(field)
    pages = [page(field, name) for name in ("Zoe", "Kim")]
    for each in pages:
        assert [(say(game.label), say(game.note)) for game in each.games] == [("Fantasy Battle", "1 game")]
        assert (len(each.guys), bool(each.awards)) == (3, True)
    assert any(say(record.label).startswith("Biggest blow") for each in pages for record in each.records)
    field.do(Started(Preferences()))
    assert field.title == "Hello, Zoe and Kim!"
    field.choose("Play it again", "That's us!")
    fight = field.table.states["battle"].fight
    assert ([side.name for side in fight.sides], fight.turn_limit, fight.quick) == (["castle", "pirates"], 3, True)
    assert [page(field, name).guys for name in ("Zoe", "Kim")] == [each.guys for each in pages]
    assert [seat.player for seat in field.snapshot.seats] == ["Zoe", "Kim"]


def test_deleting_a_player_takes_the_guys_that_nobody_else_has_and_the_battle_goes_on():
    field = Field()
    for name in ("Ann", "Bob", "Cy"):
        field.send("save_guy", sheet=guy(name))
    sides = [{"name": "Red", "guys": ["Ann", "Cy"]}, {"name": "Blue", "guys": ["Bob"]}]
    field.send("new_battle", sides=sides, players={"Zebedee": ["Ann", "Cy"], "Kim": ["Bob"]})
    field.send("change_player", player="Kim", guys=["Bob", "Cy"])
    field.send("delete_player", player="Zebedee")
    assert [sheet.name for sheet in field.table.states["battle"].saved] == ["Bob", "Cy"]
    assert "Zebedee" not in repr(field.table)
    assert [piece.key for piece in field.battle.pieces] == ["Ann", "Cy", "Bob"]
    field.send("begin", line_up=True)


def test_the_first_screen_goes_on_with_the_story_under_a_players_new_name():
    heroes = Heroes()
    heroes.send("party", players=["Zebedee", "Kim"])
    heroes.send("new_campaign", party=["knight", "wizard"])
    heroes.send("new_adventure", adventure="cake", campaign=1, players={"Zebedee": ["knight"], "Kim": ["wizard"]})
    heroes.send("begin")
    heroes.do(PauseAdventure())
    heroes.do(Started(Preferences()))
    heroes.send("change_player", player="Zebedee", name="Zoe")
    assert heroes.choices[0] == "Go on with the story"
    heroes.choose("Go on with the story", "That's us!")
    assert (heroes.quest.name, [seat.player for seat in heroes.snapshot.seats]) == ("cake", ["Zoe", "Kim"])
    heroes.send("end_battle", winners=["heroes"])
    assert [say(game.label) for game in page(heroes, "Zoe").games] == ["Adventures"]
    assert len(page(heroes, "Zoe").awards) == 1
    heroes.send("delete_player", player="Kim")
    assert "Kim" not in repr(heroes.table.states)
    assert len(heroes.table.states["adventure"].campaigns[0].party.heroes) == 2


@pytest.mark.parametrize("name", ["Annie", "ANN"])
def test_a_renamed_guy_stays_with_their_player(name):
    field = Field()
    field.send("save_guy", sheet=guy("Ann"))
    field.send("party", players=["Zoe"])
    field.send("change_player", player="Zoe", guys=["Ann"])
    field.send("save_guy", sheet=guy(name), replaces="Ann")
    assert [say(each.label) for each in page(field, "Zoe").guys] == [name]
    field.send("delete_player", player="Zoe")
    assert field.table.states["battle"].saved == ()
