"""The players throw once for each attack, spell or check, and the table rolls the rest."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from brickref.game.games.battle.odds import hit_chance
from brickref.game.model.events import Rolled
from tests.game.family import say
from tests.game.games.adventure.heroes import Heroes
from tests.game.games.battle.field import PHONE, Field, guy

ANN = guy("Ann", "sword", fight=3, avoid=2)
BOB = guy("Bob", "sword", fight=3, avoid=2)


def face_to_face(seed=1, ann=ANN, **options):
    field = Field(seed).muster([ann], [BOB], ending="judge", **options)
    for key in ("Ann", "Bob"):
        field.send("adjust_piece", guy=key, base_energy=60)
    field.send("place", guy="Ann", at=[0, 0])
    field.send("place", guy="Bob", at=[3, 0])
    return field


def anns_go(seed=1, ann=ANN, **options):
    field = face_to_face(seed, ann, quick=True, **options)
    while field.battle.order[0] != "Red":
        field.send("end_turn")
    return field


def attack(field, dice):
    key, target = ("Ann", "Bob") if field.battle.order[0] == "Red" else ("Bob", "Ann")
    field.send("attack", guy=key, target=target)
    return field.roll(dice)


def test_an_attack_is_one_throw_and_the_table_s_dice_are_in_view():
    field = anns_go()
    attack(field, [6, 6, 6])
    assert [(throw.purpose, throw.by_brickref, len(throw.dice)) for throw in field.battle.throws] == [
        ("attack", False, 3),
        ("defence", True, 2),
        ("damage", True, 1),
    ]
    assert (field.battle.phase, field["Bob"].energy) == ("acting", 58 - field.battle.throws[2].result)


def test_the_players_throw_for_a_spell_and_a_check_but_not_for_what_they_do():
    field = anns_go(ann=guy("Ann", wizard=2, climb=1, manna=20, spells=["zap"]))
    field.send("cast", guy="Ann", spell="zap", target="Bob")
    field.roll([6, 6])
    assert field["Bob"].energy < 60
    field.send("skill_check", guy="Ann", skill="climb")
    assert field.wanted == ("check", 1, 4)


def test_without_it_the_players_throw_everything():
    assert face_to_face().wanted == ("initiative", 1, None)


@pytest.mark.parametrize("seed", range(4))
def test_the_same_dice_give_the_same_battle_by_the_book(seed):
    quick, book, luck = face_to_face(seed, quick=True), face_to_face(), random.Random(seed)
    for _ in range(12):
        attack(quick, [luck.randint(1, 6) for _ in range(3)])
    for rolled in (event for event in quick.events if isinstance(event, Rolled)):
        if book.battle.phase == "acting":
            attack(book, list(rolled.dice))
        else:
            book.roll(list(rolled.dice))
    assert (book.log, book.battle.pieces) == (quick.log, quick.battle.pieces)


def test_the_table_s_dice_are_fair():
    field, luck, hits, faces, tries = anns_go(), random.Random(1), 0, Counter(), 300
    start = field.table
    for seed in range(tries):
        field.table = replace(start, seed=seed)
        attack(field, [luck.randint(1, 6) for _ in range(3)])
        battle = field.battle
        hits += battle.pieces[1].energy < 60
        faces.update(die for throw in battle.throws if throw.by_brickref for die in throw.dice)
    assert hits / tries == pytest.approx(hit_chance(3, 2, 4), abs=0.08)
    assert all(faces[face] / faces.total() == pytest.approx(1 / 6, abs=0.05) for face in range(1, 7))


def test_a_second_attack_is_never_taken_for_a_late_defence():
    field = anns_go(ann=guy("Ann", "sword", fight=2))
    field.plug_in_camera()
    field.throw(1, 1)
    field.throw(2, 1)
    assert sum("misses" in line for line in field.log) == 2


def struck_back():
    """Ann's last attack, and then everything that the table did: Bob's two blows, and an initiative."""
    field = anns_go(against_brickref=True)
    for _ in range(2):
        attack(field, [1, 1, 1])
        attack(field, [6, 6, 6])
        if len(field.battle.results) > 2:
            break
    return field


def test_every_result_since_the_players_last_threw_is_shown_in_turn():
    field, shown = struck_back(), []
    told = [result.lines for result in field.battle.results]
    assert sum("Bob" in say(lines[0]).split()[0] for lines in told) >= 2
    while duel := field.battle.duel:
        shown += [duel] * (duel not in shown)
        field.wait(1)
    assert [duel.lines for duel in shown] == told


def test_any_of_those_dice_can_be_fixed_and_the_others_stay_as_they_were():
    field = struck_back()
    start, before, log = field.table, field.battle.throws, field.log
    for throw in (throw for throw in before if throw.purpose != "initiative"):
        field.table, value = start, throw.dice[0]
        for other in (7 - value, value):
            field.send("fix_die", throw=throw.index, die=0, value=other)
            assert field.battle.throws[throw.index].dice[0] == other
        initiative = [each.dice for each in field.battle.throws if each.purpose == "initiative"]
        assert initiative == [each.dice for each in before if each.purpose == "initiative"]
        assert len(field.log) == len(log)


def test_the_menus_offer_quick_play_first_and_remember_the_choice():
    field = Field()
    field.send("go", to="battle")
    field.choose("Castle Guards", "Pirates", "When one side")
    assert (field.choices[:2], field.snapshot.prompt.cursor) == (["Quick play", "By the book"], 0)
    assert field.view(PHONE).forms["battle"].values["quick"] is True
    field.choose("By the book")
    field.send("end_battle")
    field.choose("New battle", "Castle Guards", "Pirates", "When one side")
    assert (field.snapshot.prompt.cursor, field.view(PHONE).forms["battle"].values["quick"]) == (1, False)


def test_a_rematch_is_as_quick():
    field = anns_go()
    field.send("end_battle")
    field.send("battle_rematch")
    assert (field.battle.quick, field.battle.phase) == (True, "acting")


@pytest.mark.parametrize("seed", range(2))
def test_an_adventure_awaits_only_the_heroes_attacks_and_checks(seed):
    heroes, awaited = Heroes(seed), set()
    heroes.send("new_adventure", adventure="cake", quick=True)
    while heroes.quest.won is None:
        awaited |= {throw.purpose for throw in heroes.battle.throws if throw.missing}
        heroes.hold()
    assert "attack" in awaited
    assert awaited <= {"attack", "check"}
