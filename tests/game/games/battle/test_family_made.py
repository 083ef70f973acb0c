"""What a family made is never replaced or dropped unasked, and hides nothing."""

import pytest
from msgspec.structs import replace

from brickref.game.games.battle import BattleBox
from brickref.game.model.signals import Stock
from tests.game.family import say
from tests.game.games.battle.field import PHONE, Field, box, duel, guy


def catalogue(field):
    return field.view(PHONE).battle.catalogue


def saved(field):
    return [each.sheet.name for each in catalogue(field).saved]


def test_saving_or_renaming_a_guy_is_no_step_of_undo():
    field = Field()
    field.send("save_guy", sheet=guy("Zed"))
    field.muster([guy("Ann")], [guy("Bob")]).send("begin")
    field.red_first().send("spend_action", guy="Ann")
    field.send("save_guy", sheet=guy("Zoe"), replaces="Zed")
    field.send("undo")
    assert (field["Ann"].actions, saved(field)) == (2, ["Zoe"])


def test_a_guy_is_overwritten_only_with_leave():
    field = Field()
    field.send("save_guy", sheet=guy("Zed", fight=1))
    assert field.refused("save_guy", sheet=guy("zed")).code == "battle_name_taken"
    field.send("save_guy", sheet=guy("Zed", fight=2), replaces="Zed")
    field.send("save_guy", sheet=guy("zed"), overwrite=True)
    assert saved(field) == ["zed"]


def test_the_screen_asks_before_a_new_battle_and_a_stray_hold_says_no():
    field = duel(guy("Ann"))
    field.choose("More", "New battle")
    assert (field.title, say(field.snapshot.prompt.hold)) == ("Give up this battle?", "Back")
    field.choose("New battle")
    assert field.title == "Who fights?"


def test_a_familys_warband_can_fight_the_ready_made_one_of_the_same_name():
    field = Field()
    field.send("save_guy", sheet=guy("Gunner") | {"warband": "Pirates"})
    keys = [band.key for band in catalogue(field).warbands if say(band.name) == "Pirates"]
    field.send("new_battle", sides=keys)
    assert keys == ["Pirates", "tables:pirates"]
    assert [say(piece.name) for piece in field.battle.pieces][:3] == ["Gunner", "Captain Coco", "Gunner Gus 2"]


def test_a_guy_called_dragon_does_not_hide_the_dragon():
    field = duel(guy("Ann"))
    field.send("save_guy", sheet=guy("Dragon"))
    field.choose("More", "The judge", "Add a monster", "Dragon")
    assert field.battle.pieces[-1].kind == "monster"
    assert "tables:dragon" in [each.key for each in catalogue(field).creatures]


def test_the_judges_own_creature_takes_nothing_from_the_tables():
    field = duel(guy("Ann"))
    field.send("add_piece", name="Knight", kind="building")
    field.send("add_piece", name="Dragon", own=True)
    field.send("add_piece", name="dragon", kind="monster")
    knight, own, ready = field.battle.pieces[2:]
    assert (knight.kind, knight.items, own.picture, ready.picture) == ("building", (), "👹", "🐉")


def test_whoever_is_left_out_of_a_warband_is_named_with_the_reason():
    field = Field()
    for sheet in (guy("Zed", fight=4) | {"warband": "Us"}, guy("Zoe") | {"warband": "Us"}, guy("Solo", fight=4)):
        field.send("save_guy", sheet=sheet)
    tables = box().tables
    types = tables.types | {"hero": replace(tables.types["hero"], skill_max=3)}
    field.do(Stock("battle", BattleBox(replace(tables, types=types))))
    reason = "is left out. Fight in melee can be at most 3 (Hero). Lower it."
    field.send("go", to="battle")
    field.choose("Us")
    assert field.lines == [say(line) for line in catalogue(field).warbands[0].problems] == [f"Zed {reason}"]
    assert field.why_not("new_battle", sides=["Solo", "Us"]) == f"Solo {reason}"
    field.send("new_battle", sides=["Us", "Us"])
    assert field.log[0] == f"Zed {reason}"


def test_so_is_a_ninth_guy():
    field = Field()
    for number in range(9):
        field.send("save_guy", sheet=guy(f"Guy {number}") | {"warband": "Us"})
    field.send("new_battle", sides=["Us", "castle"])
    assert "Guy 8 is left out. A warband has room for 8 Guys." in field.log


@pytest.mark.parametrize(
    "sides", [["Zed", "Bob"], [{"name": "Red", "guys": ["Zed"]}, {"name": "Blue", "guys": ["Bob"]}]]
)
def test_a_rematch_finds_a_guy_who_was_renamed_meanwhile(sides):
    field = Field()
    for name in ("Zed", "Bob"):
        field.send("save_guy", sheet=guy(name))
    field.send("new_battle", sides=sides)
    field.send("place", guy="Zed", at=[2, 2])
    field.send("place", guy="Bob", at=[9, 2])
    field.red_first().send("spend_action", guy="Zed")
    for old, new in (("Zed", "Zoe"), ("Zoe", "Zora")):
        field.send("save_guy", sheet=guy(new), replaces=old)
    field.send("undo")
    field.send("end_battle")
    field.choose("Rematch")
    assert {piece.key: piece.at for piece in field.battle.pieces} == {"Zora": (2, 2), "Bob": (9, 2)}
