"""Making a Guy."""

import pytest

from brickref.game.model.signals import Stock
from tests.game.family import say
from tests.game.games.battle.field import PHONE, Field, box, duel, guy


def saved(field):
    return {each.sheet.name: each for each in field.view(PHONE).battle.catalogue.saved}


def test_the_tables_agree_with_what_survives_of_the_text():
    tables = box().tables
    assert list(tables.types) == ["great_hero", "hero", "normal", "dope"]
    assert (tables.types["hero"].skill_max, tables.types["dope"].skill_max) == (4, 1)
    energy = [kind.energy.typical for kind in tables.types.values()]
    assert energy == sorted(energy, reverse=True)
    assert len(tables.skills) == 18
    assert {spell.skill for spell in tables.spells.values()} == {"wizard_spell", "cleric_spell"}
    assert {each.temper for each in tables.creatures.values() if each.speeds} == {"friendly", "unfriendly", "hostile"}


def test_a_level_costs_a_point_and_so_do_ten_manna_and_spells_have_their_price():
    field = Field()
    field.send("save_guy", sheet=guy("Ann", "helmet", "shield", shoot=3, ride=1, manna=20, spells=["fireball"]))
    ann = saved(field)["Ann"]
    assert ann.points_spent == 3 + 1 + 2 + 2
    assert ann.full_energy == 12
    assert ann.skills == {"shoot_thing": 3, "ride_horse": 1, "avoid_melee": 1}


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (guy("A", fight=5), "Fight in melee can be at most 4 (Hero)."),
        (guy("A", type="dope", energy=4, climb=2), "Climb can be at most 1 (Dope)."),
        (guy("A", fight=4, avoid=4, shoot=4, dodge=4), "That takes 16 skill points, and the limit is 15"),
        (guy("A", manna=150, spells=["zap"]), "That takes 16 skill points"),
        (guy("A", manna=15), "Manna comes in lots of 10."),
        (guy("A", energy=16), "Energy Points must be 5 to 15"),
        (guy("A", "sword", "shield", "dagger"), "No hand is free for: Dagger."),
        (guy("A", "breastplate", "leather_coat"), "no room on the body"),
        (guy("A", "helmet", "hat"), "no room on the head"),
        (guy("A", "cape", "quiver", "powder"), "no room round the neck"),
        (guy("A", "swrod"), "There is no “swrod” here. Try: sword."),
        (guy("A", rides="horse"), "needs the riding skill"),
        (guy("A", rides="crocodile", ride=2), "a friendly animal"),
    ],
)
def test_a_sheet_that_breaks_a_rule_is_refused_with_the_rule(sheet, reason):
    field = Field()
    assert reason in field.why_not("save_guy", sheet=sheet)
    assert not saved(field)


def test_a_guy_can_be_loaded_to_the_limit():
    assert len(duel(guy("Ann", "sword", "shield", "breastplate", "helmet", "cape", "quiver")).items("Ann")) == 6


def test_energy_points_are_rolled_for_the_type_and_the_log_says_so():
    rolls = set()
    for seed in range(60):
        field = Field(seed).muster([guy("Ann", type="dope", energy=None)], ["knight"])
        rolls.add(field["Ann"].energy)
    assert rolls == {2, 3, 4, 5, 6, 7}
    assert field.log[0] == f"Brickref rolled {field['Ann'].energy} Energy Points for Ann."


def test_saved_guys_are_a_warband_at_the_table_and_start_each_adventure_fresh():
    field = Field()
    field.send("save_guy", sheet=guy("Ann", wizard=2, manna=20, spells=["zap"]) | {"warband": "Us"})
    field.send("save_guy", sheet=guy("Bob") | {"warband": "us"})
    field.send("go", to="battle")
    field.choose("Us", "Pirates", "When one side", "Quick play")
    field.send("adjust_piece", guy="Ann", manna=0, energy=1)
    field.send("new_battle", sides=["Us", "castle"])
    assert [piece.key for piece in field.battle.pieces if piece.side == "Us"] == ["Ann", "Bob"]
    assert (field["Ann"].manna, field["Ann"].energy) == (20, 10)


def test_renaming_and_deleting():
    field = Field()
    field.send("save_guy", sheet=guy("Ann"))
    field.send("save_guy", sheet=guy("Bob"))
    assert field.refused("save_guy", sheet=guy("bob"), replaces="Ann").code == "battle_name_taken"
    field.send("save_guy", sheet=guy("Anna"), replaces="Ann")
    field.send("delete_guy", name="bob")
    assert list(saved(field)) == ["Anna"]


def test_undo_brings_back_a_deleted_guy_and_never_loses_a_new_one():
    field = duel(guy("Ann"))
    field.send("save_guy", sheet=guy("Cy"))
    field.send("delete_guy", name="Cy")
    field.send("undo")
    field.send("undo")
    field.send("undo")
    assert list(saved(field)) == ["Cy"]


def test_an_edit_of_the_tables_does_not_reach_a_battle_under_way():
    field = duel(guy("Ann", "sword", fight=1), guy("Bob"))
    field.send("save_guy", sheet=guy("Cy", "sword"))
    field.do(Stock("battle", box('leave_out = ["sword"]')))
    field.send("attack", guy="Ann", target="Bob")
    field.roll(6, 3)
    assert field["Bob"].energy == 5
    assert "no longer have this: Sword." in say(saved(field)["Cy"].problem)


def test_a_guy_who_no_longer_fits_the_tables_keeps_every_number_that_still_counts():
    field = Field(toml='[items.old_sock]\nslot = "neck"\nenergy = 5')
    field.send("save_guy", sheet=guy("Cy", "great_hammer", "helmet", "old_sock", fight=3))
    field.do(Stock("battle", box('leave_out = ["great_hammer"]')))
    cy = saved(field)["Cy"]
    assert (cy.full_energy, cy.skills, cy.points_spent) == (12, {"fight_in_melee": 3}, 3)
    assert "no longer have this: Great hammer and Old sock." in say(cy.problem)


def test_only_phones_get_the_catalogue():
    assert duel(guy("Ann")).battle.catalogue is None
