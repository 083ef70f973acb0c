"""Each Guy belongs to a player, and the table leads round them."""

import pytest
from msgspec.structs import replace

from brickref.game.model.players import Player, Roster
from tests.game.family import say
from tests.game.games.battle.field import Field, guy

RED = [guy("Ann", "sword", fight=3), guy("Al", "bow", "quiver", shoot=2), guy("Amy", fight=1)]
BLUE = [guy("Bob", energy=12, avoid=2)]
PLAYERS = {"Zoe": ["Al", "Ann"], "Kim": ["Amy"], "Max": ["Bob"]}


def gather(family, *names, **guys):
    """These are the evening's party. `guys` are those that a player had last."""
    players = tuple(Player(name, name, "🦊", "red", guys=guys.get(name, ())) for name in names)
    family.table = replace(family.table, roster=Roster(players, names), party_known=True)
    return family


def hands(family):
    found = {}
    for piece in family.battle.pieces:
        found.setdefault(piece.player, []).append(piece.key)
    return found


def under_the_camera():
    field = Field()
    field.plug_in_camera()
    field.muster(RED, BLUE, players=PLAYERS)
    for figure, at in enumerate([(2, 2), (2, 10), (2, 20), (24, 2)], 1):
        field.place(figure, at)
    return field.red_first()


def up(field):
    return field.battle.player, field.battle.selected


def test_the_table_leads_round_the_players_before_anyone_s_second_guy():
    field, called = under_the_camera(), []
    while field.snapshot.player == "Red":
        called.append((*up(field), say(field.snapshot.up.label)))
        field.send("spend_action", guy=field.battle.selected, actions=2)
    assert called == [("Zoe", "Al", "Your go, Zoe"), ("Kim", "Amy", "Your go, Kim"), ("Zoe", "Ann", "Your go, Zoe")]
    assert (up(field), field.title, field.detail) == (("Max", "Bob"), "Max: Bob", "Move your figure.")
    assert [side.players for side in field.snapshot.sides] == [("Zoe", "Kim"), ("Max",)]


def test_anyone_may_move_first_and_a_move_with_nothing_to_throw_for_calls_the_next():
    field = under_the_camera()
    field.place(3, (8, 20))
    assert up(field) == ("Zoe", "Al")
    field.place(1, (21, 2))
    assert up(field) == ("Zoe", "Al")


def test_a_move_into_reach_keeps_the_go_for_the_attack():
    field = under_the_camera()
    field.send("adjust_piece", guy="Ann", speed=20)
    field.place(1, (21, 2))
    assert (up(field), field.choices[0]) == (("Zoe", "Ann"), "Hit Bob")


def test_a_hold_passes_only_the_player_s_own_guy_until_nobody_else_is_waiting():
    field = under_the_camera()
    field.send("spend_action", guy="Al", actions=2)
    assert (up(field), field.choices[0]) == (("Kim", "Amy"), "I am done")
    field.hold()
    assert (up(field), field.choices[0]) == (("Zoe", "Ann"), "End our go")


@pytest.mark.parametrize(
    ("players", "why"),
    [
        ({"Zoe": ["Anne"]}, "Ann"),
        ({"Zoe": ["Ann"], "Kim": ["ann"]}, "Ann is given to a player twice."),
        ({"Zoe": ["Ann"], " zoe": ["Al"]}, "zoe is among the players twice."),
        ({"Zoe": ["Bob"]}, "Bob is not played by a player."),
    ],
)
def test_players_that_cannot_be_are_refused(players, why):
    sides = [{"name": "Red", "guys": RED}, {"name": "Blue", "guys": BLUE}]
    assert why in Field().why_not("new_battle", sides=sides, players=players, against_brickref=True)


@pytest.mark.parametrize("count", range(1, 9))
def test_the_menus_deal_every_guy_and_leave_no_player_without_one(count):
    names = [f"Child {number}" for number in range(count)]
    field = gather(Field(), *names)
    field.send("go", to="battle")
    for _ in range(4):
        field.hold()
    owners = field.table.states["battle"].fight.owners
    assert [owner.badge.name for owner in owners if owner.guys] == names
    assert None not in hands(field)
    on_sides = [len(side.players) for side in field.snapshot.sides]
    assert max(on_sides) - min(on_sides) <= 1 and sum(on_sides) == max(2, count)


def test_a_player_is_dealt_the_guy_they_had_last_and_keeps_it_in_a_rematch():
    field = gather(Field(), "Zoe", "Kim", "Max", Max=("archer",), Zoe=("gunner",))
    field.send("new_battle", players={"Zoe": [], "Kim": [], "Max": []})
    dealt = hands(field)
    assert "archer" in dealt["Max"] and dealt["Zoe"] == ["captain", "gunner", "deckhand"]
    field.send("end_battle")
    field.send("battle_rematch")
    assert hands(field) == dealt


def test_a_player_whose_guys_are_all_down_borrows_one_that_a_comrade_can_spare():
    field = under_the_camera()
    field.send("adjust_piece", guy="Amy", energy=0)
    assert (hands(field)["Zoe"], hands(field)["Kim"]) == (["Al"], ["Ann", "Amy"])
    field.send("adjust_piece", guy="Al", energy=0)
    assert hands(field)["Kim"] == ["Amy"]
