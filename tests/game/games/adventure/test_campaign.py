"""From one adventure to the next."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from brickref.device.games.adventure.files.reader import read_script
from brickref.device.storage import database
from brickref.device.storage.restore import restore
from brickref.game.games.adventure.party import belongings
from brickref.game.model.rules import Viewer
from brickref.game.model.signals import Stock
from tests.device.release_sample import SAMPLES
from tests.game.family import say
from tests.game.games.adventure.heroes import BOX, START, Heroes
from tests.game.games.battle.field import guy

FIND = """
skill_point = true
[things.ring]
energy = 2
[things.parcel]
[steps.find]
give = ["ring", "parcel", "great_hammer"]
[steps.end]
turn = 2
win = true
"""


def started(*party, toml=FIND):
    heroes = Heroes(toml=toml)
    heroes.send("new_campaign", party=party)
    return heroes


def win(heroes, adventure="own"):
    heroes.set_off(adventure, party=(), campaign=1).send("end_battle", winners=["heroes"])


def test_five_holds_lead_from_the_game_to_the_first_story():
    heroes = Heroes()
    heroes.send("go", to="adventure")
    for _ in range(5):
        heroes.hold()
    assert (heroes.title, [piece.key for piece in heroes.battle.pieces]) == ("The Missing Cake", ["knight", "wizard"])


def test_the_family_s_own_guys_are_offered_first():
    heroes = Heroes()
    heroes.send("save_guy", sheet=guy("Ann", "sword", fight=3))
    heroes.send("go", to="adventure")
    heroes.choose("Ann", "Off we go!", "The Missing Cake", "Quick play")
    assert heroes.items("Ann") == ["sword"]


def test_treasures_are_kept_and_manna_and_lost_things_come_back():
    heroes = started("wizard")
    heroes.set_off(party=(), campaign=1)
    heroes.send("adjust_piece", guy="wizard", manna=0, energy=1)
    heroes.send("drop", guy="wizard", item="wand")
    heroes.send("end_turn")
    assert heroes.lines[1:] == ["You keep: Ring and Great hammer.", "Each hero earns a skill point (a house rule)."]
    heroes.set_off("cake", party=(), campaign=1)
    wizard = heroes["wizard"]
    assert (wizard.manna, wizard.energy, sorted(heroes.items("wizard"))) == (20, 11, ["cape", "hat", "ring", "wand"])


def test_a_find_that_nobody_had_room_for_can_be_swapped_in():
    heroes = started("knight")
    win(heroes)
    heroes.choose("To the map", "Our heroes", "Knight Kim", "Sword", "Shield", "Great hammer")
    assert "great_hammer" in [item.key for item in heroes.battle.campaigns[0].heroes[0].items]


def test_a_skill_point_comes_once_and_keeps_to_the_limit():
    heroes = started("knight")
    win(heroes)
    win(heroes)
    assert "more than 4" in heroes.why_not("train", guy="knight", skill="fight_in_melee")
    heroes.choose("To the map", "Knight Kim", "Avoid melee")
    assert heroes.why_not("train", guy="knight", skill="jump") == "Knight Kim has no skill point to spend."
    assert heroes.set_off(party=(), campaign=1)["knight"].base_skills["avoid_melee"] == 4


def test_a_defeat_costs_only_that_try():
    heroes = started("knight", toml=FIND + '[figures.ghost]\nlike = "ghost"\nat = [30, 3]\ntemper = "guard"')
    before = heroes.battle.campaigns
    heroes.set_off(party=(), campaign=1).send("adjust_piece", guy="knight", energy=0)
    assert heroes.title == "Everyone is beaten up!"
    heroes.choose("Try again, but easier")
    assert heroes.quest.difficulty == "easy"
    heroes.send("leave_adventure")
    assert heroes.battle.campaigns == before


def test_chapters_open_one_by_one():
    heroes = started()
    assert heroes.refused("new_adventure", adventure="bridge", campaign=1).code == "adventure_locked"
    win(heroes, "cake")
    heroes.hold()
    assert [each.state for each in heroes.battle.adventures] == ["won", "open", *["locked"] * 4, "open"]


def test_a_hero_who_stays_at_home_keeps_everything():
    heroes = started("knight")
    win(heroes)
    heroes.send("open_campaign", campaign=1, party=["archer"])
    heroes.send("open_campaign", campaign=1, party=["archer", "knight"])
    assert {hero.key: hero.points for hero in heroes.battle.campaigns[0].heroes} == {"knight": 1, "archer": 0}


def test_several_campaigns_are_kept_and_a_deleted_one_comes_back_with_undo():
    heroes = started("knight")
    heroes.send("new_campaign", party=["cleric"], name="Sundays")
    heroes.choose("Campaigns", "Delete this campaign", "Delete this campaign")
    assert [say(each.name) for each in heroes.battle.campaigns] == ["Knight Kim"]
    heroes.send("undo")
    assert [say(each.name) for each in heroes.battle.campaigns] == ["Sundays", "Knight Kim"]


def test_a_monster_is_no_hero():
    assert Heroes().why_not("new_campaign", party=["dragon"]) == "Dragon cannot be a hero. Pick a Guy or a Gal."


@pytest.mark.parametrize("party", [["knight"] * 2, ["knight", "tables:knight"], ["knight 2", "Knight"]])
def test_a_hero_who_is_named_twice_is_the_same_two_heroes_each_time(party):
    heroes = Heroes()
    heroes.send("new_campaign", party=["knight", "knight"])
    heroes.send("new_adventure", adventure="cake", campaign=1, party=party)
    assert [piece.key for piece in heroes.battle.pieces if piece.side == "heroes"] == ["knight", "knight 2"]


def hurt_on_the_way(heroes):
    heroes.set_off("cake", party=(), campaign=1).send("adjust_piece", guy="knight", energy=3)


@pytest.mark.parametrize(
    "meanwhile",
    [
        {"type": "new_campaign"},
        {"type": "new_adventure", "adventure": "own"},
        {"type": "open_campaign", "campaign": 1, "name": "Sundays"},
        {"type": "open_campaign", "campaign": 1, "difficulty": "hard"},
        {"type": "open_campaign", "campaign": 1, "party": ["archer"]},
    ],
    ids=str,
)
def test_each_campaign_keeps_its_own_adventure(meanwhile):
    hurt_on_the_way(heroes := started("knight"))
    heroes.send(meanwhile["type"], **{name: value for name, value in meanwhile.items() if name != "type"})
    heroes.send("open_campaign", campaign=1)
    assert (heroes.quest.name, heroes["knight"].energy) == ("cake", 3)
    heroes.send("end_battle", winners=["heroes"])
    heroes.hold()
    assert (heroes.battle.campaigns[0].won, heroes.battle.campaigns[0].paused) == (("cake",), None)
    assert [hero.key for hero in heroes.battle.campaigns[0].heroes] == meanwhile.get("party", ["knight"])


def test_stopping_loses_nothing_and_starting_another_asks_first():
    hurt_on_the_way(heroes := started("knight"))
    heroes.choose("More", "Stop this adventure", "Stop for now")
    assert heroes.choices[0] == "Go on with The Missing Cake"
    heroes.hold()
    assert heroes["knight"].energy == 3
    heroes.choose("More", "Stop this adventure", "Stop for now", "All adventures", "Test")
    assert (heroes.title, heroes.quest) == ("Give up this try at The Missing Cake?", None)
    heroes.choose("Give up", "Quick play")
    assert (heroes.quest.name, heroes.view(Viewer("phone")).adventure.campaigns[0].paused) == ("own", None)


def owned(heroes):
    return sorted(belongings(heroes.table.states["adventure"].campaigns[0].party))


def upload(heroes, name, toml):
    script = read_script((START + toml).encode(), BOX.tables)
    heroes.do(Stock("adventure", replace(BOX, scripts=BOX.scripts | {name: script})))


@pytest.mark.parametrize("name", ["own", "copy"])
def test_a_treasure_is_earned_once_and_stays_as_it_was_earned(name):
    win(heroes := started("wizard"))
    before, energy = owned(heroes), heroes.set_off("cake", party=(), campaign=1)["wizard"].full_energy
    upload(heroes, name, FIND.replace("energy = 2", "energy = 9").replace(', "great_hammer"', ""))
    win(heroes, name)
    assert (owned(heroes), heroes.set_off("cake", party=(), campaign=1)["wizard"].full_energy) == (before, energy)


def test_a_replay_adds_no_second_find_but_another_treasure_may_share_a_key():
    win(heroes := started("wizard"))
    before = owned(heroes)
    win(heroes)
    assert owned(heroes) == before
    upload(
        heroes, "sequel", FIND.replace("energy = 2", 'energy = 1\nname = "Iron ring"').replace(', "great_hammer"', "")
    )
    win(heroes, "sequel")
    assert owned(heroes) == sorted([*before, "ring 2"])


def test_a_treasure_that_wins_the_adventure_must_be_fetched_again():
    fetch = '[things.ring]\nenergy = 1\n[steps.find]\nturn = 2\ngive = ["ring"]\n'
    heroes = started("wizard", toml=fetch + '[steps.get]\ngoal = "Get it"\ncarrying = "ring"\nwin = true')
    for _ in range(2):  # the second time, the wizard has no room for it
        assert heroes.set_off(party=(), campaign=1).quest.won is None
        heroes.send("end_turn")
        assert (heroes.quest.won, owned(heroes).count("ring")) == (True, 1)


def test_trying_again_plays_the_file_as_it_has_been_mended():
    heroes = started("knight")
    heroes.set_off(party=(), campaign=1).send("end_battle", winners=["monsters"])
    upload(heroes, "own", '[steps.mended]\ngoal = "Wait"\nturn = 3\nwin = true')
    heroes.choose("Try again")
    assert heroes.quest.step == "mended"


@pytest.mark.parametrize("name", ["Ann", "Anna"])
def test_a_changed_guy_reaches_their_campaign_and_keeps_what_they_earned(name):
    heroes = Heroes(toml=FIND)
    heroes.send("save_guy", sheet=guy("Ann", "sword", fight=2))
    heroes.send("new_campaign", party=["Ann"])
    win(heroes)
    heroes.send("train", guy="Ann", skill="fight_in_melee")
    heroes.send("save_guy", sheet=guy(name, "shield", fight=1, avoid=2), replaces="Ann")
    heroes.send("new_battle")
    heroes.send("go", to="adventure")
    (hero,) = heroes.battle.campaigns[0].heroes
    assert (hero.key, sorted(item.key for item in hero.items)) == (name, ["ring", "shield"])
    skills = heroes.set_off("cake", party=(), campaign=1)[name].base_skills
    assert (skills["fight_in_melee"], skills["avoid_melee"]) == (2, 2)
    assert owned(heroes) == ["great_hammer", "ring", "shield"]


def test_a_hero_of_version_1_follows_their_guy_too_and_loses_nothing(tmp_path):
    restore(SAMPLES / "adventures-v1.zip", tmp_path / "data")
    heroes = Heroes()
    heroes.table = replace(heroes.table, states=database.read(tmp_path / "data/table.db").table.states)
    stored = heroes.table.states["adventure"].campaigns[0].party.heroes[0].piece
    (sheet,) = heroes.table.states["battle"].saved
    heroes.send("go", to="adventure")
    heroes.send("leave_adventure")
    heroes.send("save_guy", sheet=to_builtins(sheet) | {"energy": sheet.energy - 1}, overwrite=True)
    heroes.send("open_campaign", campaign=heroes.battle.campaigns[0].number)
    now = heroes.table.states["adventure"].campaigns[0].party.heroes[0].piece
    assert (now.base_energy, now.skills, now.items) == (sheet.energy - 1, stored.skills, stored.items)


def test_the_button_changes_how_hard_a_campaign_is():
    heroes = Heroes()
    heroes.send("new_campaign")
    heroes.choose("Normal")
    assert heroes.choices[:3] == ["Easy", "Normal", "Hard"]
    heroes.choose("Hard")
    assert heroes.battle.campaigns[0].difficulty == "hard"


def test_an_adventure_that_version_1_left_under_way_is_won_by_its_old_script_and_the_next_by_building(tmp_path):
    restore(SAMPLES / "adventures-v1.zip", tmp_path / "data")
    heroes = Heroes()
    heroes.table = replace(heroes.table, states=database.read(tmp_path / "data/table.db").table.states)
    heroes.send("go", to="adventure")
    built = []
    for name in ("bridge", "goblin"):
        assert heroes.quest.name == name
        for _ in range(3000):
            if heroes.quest.won:
                break
            built += [heroes.quest.building] if heroes.quest.building else []
            heroes.hold()
        assert heroes.quest.won
        heroes.send("new_adventure", adventure="goblin", campaign=heroes.quest.campaign, difficulty="easy")
    assert set(built) == {"wagon"}
