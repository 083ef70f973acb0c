"""A family's own tables."""

from pathlib import Path

import pytest

from brickref.device.files.keeper import FileKeeper
from brickref.device.files.text import Unreadable
from brickref.device.games.battle.files import EXAMPLE_FILE, FAMILY_FILE, BattleFiles, TablesStore, load_box
from brickref.device.games.battle.files.loader import bundled, bundled_file, read_tables
from brickref.device.i18n import PHRASES
from brickref.device.parts import Inbox
from brickref.game.games.battle.tables import Dice
from tests.game.family import say
from tests.game.games.battle.field import Field, duel, guy

SPELL = '[spells.x]\nschool = "wizard"\npoints = 1\nmanna = 1\ndifficulty = 4\nrange = "long"\n'


def mistakes(toml):
    with pytest.raises(Unreadable) as caught:
        read_tables(toml.encode())
    return [say(problem) for problem in caught.value.problems]


def test_every_bundled_name_can_be_translated_and_every_ready_made_guy_is_legal():
    tables = bundled()
    sections = (
        tables.types,
        tables.skills,
        tables.items,
        tables.spells,
        tables.creatures,
        tables.guys,
        tables.warbands,
    )
    assert all(entry.name.code in PHRASES for section in sections for entry in section.values())
    assert (len(tables.guys), len(tables.warbands)) == (12, 4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_unchanged_copy_changes_nothing_however_it_is_saved(encoding):
    assert read_tables(bundled_file().decode().replace("\n", "\r\n").encode(encoding)) == bundled()


def test_a_new_entry_plays_under_its_own_name():
    toml = '[items."Laser Schwert"]\nmelee = { damage = "2 W6 + 1" }'
    field = duel(guy("Ann", "laser schwert", fight=1), guy("Bob"), toml=toml)
    field.hold()
    field.roll(6, [1, 1])
    assert field.log[-1] == "Ann hits Bob for 3 Energy Points (Laser Schwert)."


def test_a_changed_entry_keeps_its_translated_name_unless_it_gives_one():
    tables = read_tables(b'[items.sword]\nmelee = { damage = 4 }\n[items.hat]\nname = "Crown"\nslot = "head"')
    assert (tables.items["sword"].name, tables.items["sword"].uses["melee"].damage) == (
        bundled().items["sword"].name,
        Dice(0, 4),
    )
    assert say(tables.items["hat"].name) == "Crown"


def test_what_is_left_out_is_gone_from_the_ready_made_guys_too():
    tables = read_tables(b'leave_out = ["powder", "zap", "horse", "forest"]')
    assert not {"pistol", "powder"} & {*tables.items, *tables.guys["deckhand"].sheet.items}
    assert (tables.guys["wizard"].sheet.spells, tables.guys["rider"].sheet.rides) == (("freeze",), None)
    assert list(tables.warbands) == ["castle", "pirates", "riders"]


@pytest.mark.parametrize(
    ("toml", "line", "words"),
    [
        ('\n[items.club]\nmelee = { damage = "1d8" }', 3, 'Write it like "2d6+1".'),
        ("[items.club]\nenrgy = 2", 2, "Did you mean “energy”?"),
        ('[items.sling]\nshot = { damage = "1d6", range = "shrot" }', 2, "Did you mean “short”?"),
        ('[items.sling]\nshot = { damage = "1d6" }', 2, "This entry has no “range”."),
        ('[items.sling]\n\nshot = { damage = 1, range = "long", needs = "quivver" }', 3, "Did you mean “quiver”?"),
        ('[items.club]\nnotes = ["two handed", "heavy"]', 2, "“heavy” is not known here."),
        ('[items.club]\nslot = "head"\nnotes = "two_handed"', 2, "Only something that is held"),
        ('[items.club]\npicture = "club"', 2, "one emoji"),
        ("[item.club]\nenergy = 1", 1, "Did you mean “items”?"),
        ("[items.club]\nenergy = -1", 2, "whole number from 0"),
        ("[items.club]\nslot = head", 2, "quotation marks"),
        ("[items.fists]\nenergy = 1", 1, "wrong section"),
        pytest.param("fists = 0x" + "f" * 9000, 1, "six-sided dice", id="a number too long to print"),
        ("items = 3", 1, "must be a section"),
        ('[guys.bo]\ntype = "dope"\nskills = { climb = 2 }', 1, "bo: Climb can be at most 1"),
        ('[guys.bo]\ntype = "hero"\nskills = { clim = 2 }', 3, "Did you mean “climb”?"),
        ('[warbands.us]\nguys = ["nite"]', 2, "“nite” is not known here."),
        ("[warbands.us]\nguys = []", 2, "must be a list"),
        ('[guys.bo]\ntype = "hero"\nmanna = "unlimited"', 3, "whole number from 0"),
        (f'{SPELL}effect = "boost"\namount = 1\nturns = 1', 1, "no “skills”"),
        (f'{SPELL}effect = "tame"\namount = 1', 8, "no setting “amount”"),
        (f'{SPELL}effect = "freeze"\namount = "1d6"', 8, "whole number from 1"),
        ('[animals.pig]\ntemper = "friendly"\nenergy = 3\nslow = 9\nnormal = 5\nfast = 9', 4, "must rise"),
        ("version = 2", 1, "newer Brickref"),
    ],
)
def test_a_mistake_gets_its_line_its_cause_and_a_suggestion(toml, line, words):
    first = mistakes(toml)[0]
    assert first.startswith(f"Line {line}: ")
    assert words in first


def test_a_file_with_a_mistake_is_left_out_and_the_bundled_tables_play(tmp_path):
    (tmp_path / FAMILY_FILE).write_text("[items.club]\nenrgy = 2")
    box, (problem,) = load_box(tmp_path)
    assert box.tables == bundled()
    assert say(problem).startswith("battle-tables.toml is left out. Line 2:")


def test_the_keeper_leaves_an_example_and_follows_edits(tmp_path):
    inbox = Inbox()
    keeper = FileKeeper(BattleFiles(tmp_path), inbox, every_s=0.01)
    try:
        assert (inbox.take(0).command.box.tables, inbox.take(0).command.problems) == (bundled(), ())
        (tmp_path / "draft").write_text((tmp_path / EXAMPLE_FILE).read_text("utf-8").replace('"1d6-2"', "2"), "utf-8")
        (tmp_path / "draft").rename(tmp_path / FAMILY_FILE)
        assert inbox.take(30).command.box.tables.fists == Dice(0, 2)
    finally:
        keeper.close()


def test_a_file_from_a_phone_is_checked_before_it_replaces_the_last(tmp_path):
    store = TablesStore(tmp_path)
    assert (store.names(), store.read(FAMILY_FILE), store.read(EXAMPLE_FILE)) == ((), None, bundled_file())
    store.add("ours.toml", b"fists = 2")
    with pytest.raises(Unreadable):
        store.add("ours.toml", b"fist = 3")
    assert (store.read(FAMILY_FILE), load_box(tmp_path)[0].tables.fists) == (b"fists = 2", Dice(0, 2))
    assert (store.remove("other"), store.remove(FAMILY_FILE), store.names()) == (False, True, ())


def test_the_manuals_example_plays():
    manual = (Path(__file__).parents[5] / "docs/families/battle-tables.md").read_text("utf-8")
    field = Field(toml=manual.split("```toml")[1].split("```")[0])
    field.send("new_battle", sides=["dwarves", "pirates"])
    assert [say(piece.name) for piece in field.battle.pieces[:3]] == ["dwarf", "dwarf 2", "Smith Sue"]
