import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from brickref.device import games, i18n
from brickref.device.app.mirror import Mirror
from brickref.device.app.screen_link import ScreenLink
from brickref.device.cli import main
from brickref.device.screen.canvas import Canvas
from brickref.device.settings import model
from brickref.game.games import GAMES
from brickref.game.model.commands import Command
from brickref.game.table.decode import check_names
from tests.device.rig import rig, settings_for, until
from tests.device.web.browser import chromium, new_phone  # noqa: F401
from tests.device.web.served import served
from tests.game.family import Family, say
from tests.third_game.rules import RACE, RaceBox, RaceRules


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    """The line in each list of games. Only because the folder is outside device/ must i18n be told of it."""
    monkeypatch.setitem(GAMES, "race", RACE)
    monkeypatch.setattr(games, "FOLDERS", [*games.FOLDERS, games.GameFolder("race", "tests.third_game.folder")])
    monkeypatch.setattr(i18n, "PHRASES", dict(i18n.PHRASES))
    monkeypatch.setattr(i18n, "_folders", list(i18n._folders))
    i18n.include(Path(__file__).parent / "folder")


def test_it_is_played_by_button_saved_resumed_and_undone(tmp_path):
    with rig(tmp_path) as table:
        table.choose("game_race", "race_start", 2, 0)
    with rig(tmp_path) as table:
        assert (table.snapshot.scores, table.snapshot.race.goal) == ({"Hare": 3, "Tortoise": 1}, 10)
        table.choose("more", "undo")
        assert table.snapshot.scores == {"Hare": 3, "Tortoise": 0}
        table.choose(*[0, 2] * 3)
        assert table.snapshot.winners == ("Hare",)


def test_the_screen_draws_its_scene(tmp_path, monkeypatch):
    drawn, write = [], Canvas.text
    monkeypatch.setattr(Canvas, "text", lambda *given, **more: drawn.append(given[1]) or write(*given, **more))
    with rig(tmp_path) as table:
        screen = ScreenLink(table.referee, print, offscreen=True).screen
        table.send("new_game", game="race")
        screen.pump(0)
    assert "First to 10" in drawn


def test_it_is_played_over_mqtt_and_followed_by_a_mirror(tmp_path, broker):
    spy, mqtt = broker.spy(), model.Mqtt(broker.address)
    with rig(tmp_path, mqtt=mqtt) as table, closing(Mirror(settings_for(mqtt=mqtt), offscreen=True)) as mirror:
        table.until(lambda: spy.status == "online")
        spy.send({"type": "new_game", "game": "race"})
        spy.send({"type": "move", "steps": 2})
        table.until(lambda: spy.state.get("scores") == {"Hare": 2, "Tortoise": 0})
        assert (spy.state["race"], spy.state["battle"]) == ({"goal": 10}, None)
        until(lambda: mirror.snapshot == table.snapshot, mirror.turn)


def test_it_is_played_on_a_phone(tmp_path, new_phone):  # noqa: F811
    with served(tmp_path) as table:
        phone = new_phone(table.url)
        phone.press("Race to ten")
        for label, places in (("Ready, steady, go!", (0, 0)), ("2 steps", (2, 0)), ("Sprint", (2, 3))):
            phone.press(label)
            until(lambda places=places: tuple(table.snapshot.scores.values()) == places)
            phone.catch_up(table.snapshot.revision)
        assert phone.scores == {"Hare": 2, "Tortoise": 3}
        assert table.ask("GET", "/private/race/motto").body == b"Slow and steady"


def test_a_setting_is_one_declaration_and_one_sentence():
    """Beside the rule that uses it, nothing else names the setting that the next three tests set."""
    sources = [path for path in Path(__file__).parent.rglob("*.py") if path != Path(__file__)]
    lines = [line for path in sources for line in path.read_text().splitlines() if "head_start" in line]
    assert sorted(next(use for use in ("About(", "phrase(", "Race(") if use in line) for line in lines) == [
        "About(",
        "Race(",
        "phrase(",
    ]


def test_the_setting_is_in_its_file_and_its_command(tmp_path):
    (tmp_path / "race.toml").write_text("goal = 5\nHead-Start = 2")
    with rig(tmp_path) as table:
        table.send("new_game", game="race")
        assert (table.snapshot.scores["Tortoise"], table.snapshot.race.goal) == (2, 5)
    (tmp_path / "race.toml").write_text("goal = 5\nhead_start = 3")
    with rig(tmp_path) as table:
        assert "Line 2: “head_start” must be a whole number from 0 to 2." in map(say, table.snapshot.problems)
    assert "<= 2" in Family().refused("new_game", game="race", terms={"head_start": 3}).reason.params["cause"]


def test_the_setting_is_on_the_button(tmp_path):
    with rig(tmp_path) as table:
        table.choose("game_race", "race_head_start", 0, 0, 0, "back")  # +1 three times, and the limit is 2
        table.choose("race_start")
        assert table.snapshot.scores == {"Hare": 0, "Tortoise": 2}


def test_the_setting_is_on_the_phone_and_outlasts_a_reload(tmp_path, new_phone):  # noqa: F811
    with served(tmp_path) as table:
        page = new_phone(table.url).page
        page.evaluate("location.hash = '#/new'")
        page.get_by_label("Race to ten").check()
        more = page.get_by_label("Head start for the tortoise: more")
        more.click(click_count=2)
        page.reload()
        page.get_by_label("Race to ten").check()
        assert more.is_disabled()
        page.get_by_role("button", name="Start", exact=True).click()
        until(lambda: table.snapshot.scores == {"Hare": 0, "Tortoise": 2})


def test_it_is_on_the_command_line(tmp_path, capsys):
    (tmp_path / "race").write_text('{"type": "new_game", "game": "race"}\n{"type": "move", "steps": 3}')
    assert main(["replay", str(tmp_path / "race"), "--json"]) == main(["motto"]) == 0
    snapshot, motto = capsys.readouterr().out.splitlines()
    assert (json.loads(snapshot)["scores"]["Hare"], motto) == (3, "Slow and steady")


def test_a_shared_name_means_what_the_game_in_front_takes_it_to():
    family = Family(race=RaceBox())
    assert family.refused("move", steps=1).code == "no_game"
    family.send("new_game", game="race")
    assert "<= 3" in family.refused("move", steps=4).reason.params["cause"]
    assert family.refused("move", guy="Knight").code == "bad_field"
    family.send("new_game", players=["Ana", "Ben", "Cleo"])
    assert family.snapshot.game == "creationary"
    assert family.refused("move", steps=1).reason.params["game"].code == "game_race"
    assert family.refused("move", guy="Knight").reason.params["game"].code == "game_battle"
    family.send("go", to="battle")
    assert "`steps`" in family.refused("move", steps=1).reason.params["cause"]


def test_a_clash_with_the_table_itself_is_caught():
    class TakeBack(Command, frozen=True, tag="undo"):
        pass

    class Clashing(RaceRules):
        commands = (TakeBack,)

    for game in (replace(RACE, rules=Clashing()), replace(RACE, name="scores"), replace(RACE, name="home")):
        with pytest.raises(TypeError, match="table"):
            check_names([game])
