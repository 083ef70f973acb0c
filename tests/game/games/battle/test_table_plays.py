"""The table plays monsters, or a whole side."""

import random
from itertools import pairwise

import pytest

from brickref.game.games.battle import paths
from tests.game.games.battle.field import ANN, BOB, Field, duel, guy, watched

BANDS = ["castle", "pirates", "forest", "riders", "castle"]
WALL = ((14, 0), (16, 24))


def facing(temper, bob_at=(20, 5), **others):
    """Ann and a weak Al face Bob, whom the table plays and whose go it is."""
    field = Field().muster([guy("Ann", avoid=1), guy("Al", energy=5)], [guy("Bob", "sword", fight=4)], ending="judge")
    for name, at in ({"Ann": (10, 5), "Al": (10, 15), "Bob": bob_at} | others).items():
        field.send("place", guy=name, at=at)
    field.roll(6, 1)
    field.send("hand_over", side="Blue", temper=temper, rolls=False)
    return field


@pytest.mark.parametrize(("temper", "title"), [("nearest", "Bob goes for Ann!"), ("weakest", "Bob goes for Al!")])
def test_a_temper_picks_the_target(temper, title):
    field = facing(temper)
    field.send("end_turn")
    assert field.title == title
    assert field.snapshot.map.route[-1] == field.snapshot.map.flags[0].at


def test_once_it_is_there_it_attacks_and_the_players_may_throw_its_dice():
    field = facing("nearest")
    field.send("end_turn")
    field.hold()
    assert field.wanted == ("attack", 4, 4)


def test_a_guard_waits_until_someone_comes_near():
    field = facing("guard", (28, 5))
    field.send("end_turn")
    assert "Bob stands guard." in field.log
    field.roll(6, 1)
    field.send("move", guy="Ann", to=[21, 5])
    field.send("end_turn")
    assert field.title == "Bob goes for Ann!"


def test_a_coward_flees_once_hurt():
    field = facing("coward", (13, 5))
    field.send("adjust_piece", guy="Bob", energy=5)
    field.send("end_turn")
    assert field.title == "Bob runs away!"
    assert field.snapshot.map.route[-1][0] > 25


def test_the_camera_checks_the_move_and_roughly_is_good_enough():
    field = watched()
    field.send("hand_over", side="Blue", rolls=False)
    field.send("adjust_piece", guy="Bob", skills={"fight_in_melee": 2})
    field.send("end_turn")
    x, y = field.snapshot.map.route[-1]
    field.place(BOB, (15, 12))
    assert (field.detail, field.choices[1]) == ("Not quite! Put it on the flag.", "Bob may stay")
    field.place(BOB, (x + 1.5, y + 1.5))
    assert field.wanted == ("attack", 2, 4)
    assert field.table.plate.figure(ANN).at == field["Ann"].at


def test_a_side_can_be_taken_back():
    field = facing("nearest")
    field.send("end_turn")
    field.choose("More", "Let Brickref play", "Blue")
    assert field.send("move", guy="Bob", to=[25, 5])


@pytest.mark.parametrize("mapped", [True, False], ids=["on the map", "measured by hand"])
@pytest.mark.parametrize(("seed", "sides"), list(enumerate(pairwise(BANDS))))
def test_the_table_plays_a_whole_battle_by_the_rules(seed, sides, mapped):
    field = Field(seed)
    field.send("new_battle", sides=sides, turns=4)
    for side in sides:
        field.send("hand_over", side=side)
    field.send("begin", line_up=mapped)
    for _ in range(200):
        if field.battle.phase == "over":
            break
        field.send("pick", index=0)
    assert field.battle.phase == "over"
    assert any(piece.energy < piece.full_energy for piece in field.battle.pieces) or any(field.snapshot.scores.values())


def test_a_way_goes_round_a_wall_and_never_through_it():
    luck = random.Random(1)
    for _ in range(100):
        start, end = ((luck.uniform(*across), luck.uniform(0, 32)) for across in ((0, 13), (17, 32)))
        route = paths.shortest(start, end, (WALL,), (32, 32))
        assert (route[0], route[-1]) == (start, end)
        assert all(paths.is_free(part[-1], [((14.1, 0), (15.9, 23.9))], (32, 32)) for part in paths.steps(route))


def test_standing_in_a_river_is_no_way_across_it():
    river = (((14, 0), (18, 32)),)
    assert paths.shortest((5, 5), (15, 5), river, (32, 32))
    assert paths.shortest((15, 5), (25, 5), river, (32, 32)) is None


def test_a_rematch_remembers_who_throws_the_tables_dice():
    field = duel(guy("Ann"), guy("Bob"))
    field.send("hand_over", side="Blue", rolls=False)
    field.send("end_battle")
    field.send("battle_rematch")
    field.roll(6)
    assert field.wanted == ("initiative", 1, None)
    assert field.battle.turn == 1 and not any(throw.by_brickref for throw in field.battle.throws)


def test_by_the_book_a_seed_gives_the_table_s_attack_the_dice_that_old_recordings_have():
    field = Field(1).muster([guy("Ann", avoid=4)], [guy("Bob", fight=4)])
    field.send("place", guy="Ann", at=[0, 0])
    field.send("place", guy="Bob", at=[2, 0])
    field.roll(1, 6)
    field.send("hand_over", side="Blue")
    assert field.battle.throws[-2].dice == (5, 2, 4, 6)
