"""What each release stored must open whole in every later one. Add samples, and never change those that are here."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from brickref.device.games.creationary.files.gallery import Gallery
from brickref.device.i18n import Words
from brickref.device.settings import read_settings
from brickref.device.storage import database
from brickref.device.storage.backup import back_up
from brickref.device.storage.restore import restore
from brickref.device.web.credentials import Credentials
from brickref.game import view
from brickref.game.model.rules import Viewer
from brickref.game.model.signals import Report
from tests.device.release_sample import shown_at_each_undo
from tests.device.rig import rig

SAMPLES = Path(__file__).parent / "samples"
PLAYED_IN_VERSION_1 = [*sorted(SAMPLES.glob("played/c1666b2-*.zip")), *sorted(SAMPLES.glob("played/1d36120-*.zip"))]


@pytest.fixture(params=["folder", "backup"])
def data(request, tmp_path):
    if request.param == "folder":
        shutil.copytree(SAMPLES / "v1", tmp_path / "data")
    else:
        restore(SAMPLES / "v1.zip", tmp_path / "data")
    return tmp_path / "data"


def test_version_1_settings_seats_and_photos(data):
    settings, problems = read_settings(data)
    assert (settings.language, settings.quiet, settings.pins.button, settings.mqtt.table) == ("de", True, 5, "attic")
    credentials = Credentials(data / "phones.json")
    assert credentials.code in (SAMPLES / "v1/phones.json").read_text()
    assert (credentials.is_taken("Ben"), credentials.problems, problems) == (True, (), ())
    (photo,) = Gallery(data).photos()
    assert (photo.builder, photo.word, Gallery(data).read(photo.id)[:2]) == ("Zoë", "Tree", b"\xff\xd8")


def test_a_laptop_that_is_upgraded_has_no_first_start(data):
    with rig(data, welcome=True) as table:
        table.referee.inbox.put(Report(laptop=True, camera_chosen=False))
        table.wait(1)
        assert table.referee.loop.update.table.welcome is None


def test_version_1_decks_house_rules_tables_and_taught_tiles(data):
    with rig(data) as table:
        assert table.send("new_game", players=["A", "B", "C"], cards="family", deck="Holiday", house_rules="Sunday").ok
        table.send("roll", face="nature")
        (secret,) = view(table.referee.loop.update.table, Viewer("phone", "A")).secrets
        assert (secret.word.params["words"], table.snapshot.timer.total_s) == ("Seagull", 120)
        assert table.send("new_battle", sides=["dwarves", "castle"]).ok
        assert table.referee.loop.update.table.status.taught == ("tile 1",)
        assert table.problems == []


def test_version_1_creationary_with_its_undo_replies_and_memory(data):
    with rig(data) as table:
        assert table.send("guessed", player="Ben", id="sample").ok
        assert (table.snapshot.scores, table.snapshot.category) == ({"Zoë": 1, "Ben": 1, "Cleo": 0}, "things")
        assert table.snapshot.timer.remaining_s == pytest.approx(100, abs=1)
        for _ in range(3):
            table.send("undo")
        assert (table.snapshot.scores["Ben"], table.snapshot.category) == (0, "nature")
        assert table.snapshot.creationary.regulars["Ben"] == "hard"
        table.send("new_game", mode=4, players=["Zoë", "Ben"], minutes=5)
        assert table.snapshot.prompt.detail.params == {"count": 1}, "the record to beat"


def test_version_1_regulars_are_players_with_their_levels_seats_and_records(data):
    for _ in ("as it was stored", "as it is saved now"):
        with rig(data) as table:
            roster = {player.name: player for player in table.snapshot.roster}
            assert list(roster) == ["Zoë", "Ben", "Cleo"]
            assert (roster["Ben"].level, len({(each.animal, each.colour) for each in roster.values()})) == ("hard", 3)
            assert {seat.player: seat.id for seat in table.snapshot.seats} == {name: name for name in roster}
            (record,) = table.referee.loop.update.player_page("Zoë").records
            assert Words().say(record.label) == "1 card in 5 minutes"


@pytest.mark.parametrize("backup", PLAYED_IN_VERSION_1, ids=lambda path: path.stem)
def test_the_regulars_of_version_1_are_players(backup, tmp_path):
    restore(backup, data := tmp_path / "data")
    with closing(sqlite3.connect(data / "table.db")) as db:
        (state,) = db.execute("SELECT state FROM present").fetchone()
    memory = json.loads(state)["games"]["creationary"]["memory"]
    roster = database.read(data / "table.db").table.roster
    assert memory["regulars"]
    assert {name: roster.called(name).level for name in memory["regulars"]} == memory["regulars"]
    assert [roster.called(name).id for name in memory["regulars"]] == [
        memory.get("seats", {}).get(name, name) for name in memory["regulars"]
    ]
    assert [player.name for player in roster.last_party] == memory["last_setup"]["players"]


def test_version_1_battle_with_its_guys_figures_and_portraits(data):
    with rig(data) as table:
        table.send("go", to="battle")
        assert table.send("roll", dice=[1, 1]).ok, "the damage was awaited"
        ann, gunner = table.snapshot.battle.pieces
        assert (ann.energy, ann.actions) == (11, 1)
        assert gunner.energy < gunner.full_energy
        assert [round(figure.at[0]) for figure in table.snapshot.map.figures] == [10, 13]
        assert table.referee.pictures.get(ann.portrait).startswith(b"\xff\xd8")
        assert table.send("new_battle", sides=[{"name": "Us", "guys": ["Ann"]}, "castle"]).ok


@pytest.mark.parametrize("stored", ["folder", "backup"])
def test_version_1_campaigns_and_the_adventure_under_way(stored, tmp_path):
    restore(SAMPLES / "adventures-v1.zip", data := tmp_path / "data")
    if stored == "backup":
        back_up(data, tmp_path / "again.zip")
        restore(tmp_path / "again.zip", data := tmp_path / "again")
    with rig(data) as table:
        assert (table.snapshot.adventure.quest.name, table.snapshot.adventure.quest.step) == ("bridge", "calm")
        assert table.send("end_turn").ok and table.send("undo").ok and table.send("leave_adventure").ok
        ours, sundays = table.snapshot.adventure.campaigns
        assert (ours.won, sundays.difficulty) == (("cake",), "hard")
        assert {hero.key: hero.points for hero in ours.heroes} == {"Ann": 0, "wizard": 1}
        assert "spoon" in [item.key for hero in ours.heroes for item in hero.items]
        assert table.send("new_adventure", adventure="Teddy", campaign=ours.number).ok
        assert table.snapshot.adventure.pieces[0].base_skills["jump"] == 1
        assert table.problems == []


@pytest.mark.parametrize("backup", sorted(SAMPLES.glob("played/*.zip")), ids=lambda path: path.stem)
def test_each_game_shows_what_it_did_in_the_release_and_after_each_undo(backup, tmp_path):
    restore(backup, data := tmp_path / "data")
    stored = database.read(data / "table.db")
    with rig(data) as table:
        boxes = table.referee.loop.update.table.boxes
    upgraded = database.read(data / "table.db")
    assert (upgraded.whole, len(upgraded.table.past), upgraded.replies) == (
        True,
        len(stored.table.past),
        stored.replies,
    )
    for step in upgraded.table.past:  # a code that has lost its sentence raises
        earlier = replace(upgraded.table, boxes=boxes, front=step.game)
        Words().spell(view(replace(earlier, states=earlier.states | {step.game: step.state})))
    with rig(data) as table:
        for game, facts in json.loads(backup.with_suffix(".json").read_text(encoding="utf-8")).items():
            assert shown_at_each_undo(table, game) == facts
        assert table.problems == []


@pytest.mark.parametrize(
    "sample", ["c1666b2-mid-defence", "1d36120-mid-defence", "c1666b2-sure-hit", "1d36120-sure-hit"]
)
def test_an_attack_that_was_half_thrown_is_finished_with_the_dice_that_it_had(sample, tmp_path):
    restore(SAMPLES / f"played/{sample}.zip", data := tmp_path / "data")
    with rig(data) as table:
        table.send("go", to="battle")
        before = table.snapshot.battle
        assert before.throws[0].dice[0] == 6
        while table.snapshot.battle.phase == "rolling":
            assert table.send("roll", dice=[1]).ok
        assert table.snapshot.battle.pieces[-1].energy < before.pieces[-1].energy


def test_a_version_1_photo_is_on_its_builders_page(data):
    with rig(data) as table:
        table.send("open", menu="player", about=["Zoë"])
        (model,) = table.snapshot.player_page.models
        assert model.photo == f"photo-{Gallery(data).photos()[0].key}"


def test_version_2_photos_settings_meanings_and_adventures(tmp_path):
    restore(SAMPLES / "played/0.2.0.zip", data := tmp_path / "data")
    kept = [(photo.builder, photo.word, photo.origin is not None) for photo in Gallery(data).photos()]
    assert kept == [("Zoë", "Seagull", True), ("Zoë", "Tree", False)]
    settings, problems = read_settings(data)
    assert (settings.language, settings.mqtt.table, problems) == ("de", "attic", ())
    with rig(data) as table:
        table.send("go", to="free")
        table.send("roll", face="green")
        assert (table.snapshot.free.using, table.snapshot.scores) == ("Treasure", {"Zoë": 6, "Ben": 3})
        assert table.send("new_adventure", adventure="river", party=["knight"]).ok
        assert table.problems == []
