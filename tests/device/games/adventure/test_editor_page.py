"""Building an adventure with a finger, in real Chromium."""

import math
import subprocess

import msgspec
import pytest

from brickref.device.camera.messages import BuildBricks, ClearPlate, PlaceFigure
from brickref.device.games.adventure.editor import trial_process
from tests.device.games.adventure.test_editor_files import BY_HAND, script, sketch
from tests.device.games.adventure.test_pages import play_to_the_win
from tests.device.rig import PATIENCE_S, rig

MOST_TAPS = 19
SMALL_PHONE = {"width": 390, "height": 664}
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"


@pytest.fixture(autouse=True)
def quick_trials(monkeypatch):
    monkeypatch.setattr(trial_process, "MOST_GAMES", trial_process.FEWEST_GAMES)
    monkeypatch.setattr(trial_process, "NICENESS", 0)  # or it would wait for the other tests


def put(phone, kind, across, down):
    phone.tap_map(across, down)
    phone.press(kind)


def marks(phone):
    phone.page.locator(".map").wait_for()
    return sorted(phone.page.locator(".marker").evaluate_all("(all) => all.map((each) => each.ariaLabel)"))


def files(table):
    return {path.stem: path.read_text("utf-8") for path in (table.data / "adventures").glob("*.toml")}


def test_an_adventure_is_made_on_an_empty_map_in_under_twenty_taps_and_won(table, new_phone):
    phone = new_phone(table.url, **SMALL_PHONE)
    phone.page.evaluate(COUNT_TAPS)
    phone.open("More", "Build an adventure")
    put(phone, "Hero", 4, 16)
    put(phone, "Wall", 16, 9)
    phone.tap_map(17, 23)
    put(phone, "Skeleton", 24, 10)
    put(phone, "Treasure", 27, 18)
    put(phone, "Our home", 5, 5)
    phone.press("Next", "Bring the treasure home", "Somebody has pinched")
    phone.sees("The heroes nearly always win.")
    assert phone.flaws == []
    phone.press("Play!")
    phone.sees("Somebody has pinched our treasure.")
    phone.press("Go on")
    phone.settle()
    assert table.snapshot.adventure.turn == 1, "with nothing to set up"
    assert phone.page.evaluate("taps") <= MOST_TAPS
    assert list(files(table)) == ["The Treasure Hunt"]
    play_to_the_win(table, phone)
    phone.sees("You did it!")


def test_a_scene_under_the_camera_is_named_and_played_where_it_stands(tmp_path, new_phone):
    stands = {"Hero": (5.0, 20.0), "Ghost": (26.0, 12.0)}
    with rig(tmp_path, "simulator") as table:
        table.watch(ClearPlate())
        with table.running():
            phone = new_phone(table.referee.phones.join_url, **SMALL_PHONE)
            phone.page.evaluate(COUNT_TAPS)
            phone.open("More", "Build an adventure")
            phone.press("With bricks on the plate")
            phone.page.locator(".map").wait_for()
        table.watch(BuildBricks(((15, 8), (17, 24)), "red"))
        table.watch(BuildBricks(((25, 25), (29, 29)), "yellow"))
        for spot in stands.values():
            table.watch(PlaceFigure(spot))
        with table.running():
            phone.page.wait_for_function("() => document.querySelectorAll('.marker').length === 4")
            for kind, spot in (stands | {"Wall": (16, 22), "Treasure": (27, 27)}).items():
                put(phone, kind, *spot)
            assert marks(phone) == ["Ghost", "Hero", "Treasure", "Wall"]
            phone.press("Next", "Open the treasure chest", "Something is rattling", "Play!")
            phone.sees("Something is rattling")
            phone.press("Go on")
            phone.settle()
        snapshot = table.snapshot
        assert snapshot.adventure.turn == 1 and phone.page.evaluate("taps") <= MOST_TAPS
        assert [marker.id > 0 for marker in snapshot.map.figures] == [True, True], "the camera follows both"
        wall = snapshot.map.patches[0].corners
        assert math.dist(wall[0], (15, 8)) < 2 and math.dist(wall[1], (17, 24)) < 2


def test_a_figure_a_wall_and_a_treasure_that_touch_are_named_one_by_one(tmp_path, new_phone):
    with rig(tmp_path, "simulator") as table:
        table.watch(ClearPlate())
        with table.running():
            phone = new_phone(table.referee.phones.join_url, **SMALL_PHONE)
            phone.open("More", "Build an adventure")
            phone.press("With bricks on the plate")
            phone.page.locator(".map").wait_for()
        table.watch(BuildBricks(((15, 8), (17, 24)), "red"))
        table.watch(BuildBricks(((17, 19), (21, 23)), "yellow"))
        table.watch(PlaceFigure((14.2, 12.0)))
        assert table.snapshot.prompt.title.code == "scene"
        with table.running():
            phone.page.wait_for_function("() => document.querySelectorAll('.marker').length === 2")
            put(phone, "Treasure", 19, 21)
            put(phone, "Wall", 16, 16)
            put(phone, "Hero", 13, 11)
            assert marks(phone) == ["Hero", "Treasure", "Wall"]
            put(phone, "Our home", 16, 9)
            assert marks(phone) == ["Hero", "Our home", "Treasure", "Wall"]
            phone.press("Next", "Bring the treasure home", "Somebody has pinched")
            phone.sees("The heroes nearly always win.")
            phone.press("Save")
            phone.sees("The Treasure Hunt is saved.")
            phone.settle()
        assert table.snapshot.prompt.scene == "home"


def test_a_river_takes_one_tap_and_the_adventure_begins_with_building_its_bridge(table, new_phone):
    phone = new_phone(table.url, **SMALL_PHONE)
    phone.open("More", "Build an adventure")
    put(phone, "Hero", 4, 16)
    phone.press("Next", "Build a bridge, and get home")
    phone.tap_map(16, 12)
    phone.tap_map(28, 16)
    phone.press("The rain has washed", "Play!", "Go on")
    phone.sees("Build a bridge!")
    assert table.snapshot.timer.running and table.snapshot.map.patches[0].corners == ((14, 0), (18, 32))
    play_to_the_win(table, phone)
    phone.sees("You did it!")


def test_a_draft_outlasts_a_reload_and_the_editor_asks_for_what_is_missing_or_in_the_way(table, new_phone):
    phone = new_phone(table.url, **SMALL_PHONE)
    phone.open("More", "Build an adventure")
    put(phone, "Wall", 16, 1)
    phone.tap_map(16, 31)
    put(phone, "Dragon", 26, 26)
    phone.page.reload()
    assert marks(phone) == ["Dragon", "Wall"]
    phone.press("Undo", "Next")
    phone.sees("Tap a place for: Hero")
    phone.tap_map(4, 16)
    phone.press("Get everyone home")
    phone.sees("Tap a place for: Our home")
    phone.tap_map(28, 16)
    phone.field("Or write your own").fill('We "run" <b>home</b>')
    phone.press("Next")
    phone.sees("Walls block every way to the goal.")
    phone.press("Change the map")
    put(phone, "Take away", 16, 6)
    phone.press("Next", "Next", "Next")
    phone.sees("The heroes nearly always win.")
    (table.data / "adventures").mkdir(exist_ok=True)
    (table.data / "adventures/the long way home.toml").write_text(BY_HAND, "utf-8")
    phone.press("Save")
    phone.sees("The Long Way Home 2 is saved.")
    assert files(table)["the long way home"] == BY_HAND
    assert 'story = "We \\"run\\" <b>home</b>"' in files(table)["The Long Way Home 2"]


def test_monsters_that_are_too_strong_are_saved_weaker_for_the_party(table, new_phone):
    phone = new_phone(table.url, **SMALL_PHONE)
    phone.open("More", "Build an adventure")
    for kind, across, down in (("Hero", 4, 16), ("Dragon", 26, 8), ("Dragon", 26, 24)):
        put(phone, kind, across, down)
    phone.press("Next", "Beat all the monsters", "pancakes", "Heroes: less")
    phone.sees("How strong are the monsters?")
    assert phone.page.get_by_label("Weaker").is_checked() and phone.flaws == []
    phone.press("Save")
    phone.sees("Monster Trouble is saved.")
    assert script(files(table)["Monster Trouble"]).strength[0] < 60


def test_a_file_is_changed_in_place_only_by_an_approved_phone_and_only_as_it_was_opened(table, new_phone):
    def move_the_bat(across, down):
        phone.open("More", "Our own adventures")
        phone.tap(phone.page.locator(".panel", has=phone.page.get_by_text("Papa", exact=True)).get_by_text("Change"))
        phone.tap(phone.page.get_by_label("Big Bat"))
        phone.sees("it can only be moved")
        phone.press("Move")
        phone.tap_map(across, down)
        phone.press("Next", "Next")

    papas = table.data / "adventures/Papa.toml"
    papas.parent.mkdir(exist_ok=True)
    papas.write_text(BY_HAND, "utf-8")
    phone = new_phone(table.url, **SMALL_PHONE)
    move_the_bat(28, 5)
    phone.press("Save")
    phone.sees("Boo 2 is saved.")
    assert files(table)["Papa"] == BY_HAND and "AT = [28, 5]  # by the window" in files(table)["Boo 2"]

    table.approve(phone)
    move_the_bat(28, 10)
    phone.press("Save")
    phone.sees("Papa is saved.")
    assert "AT = [28, 10]  # by the window" in files(table)["Papa"]

    move_the_bat(28, 28)
    papas.write_text(BY_HAND, "utf-8")
    phone.press("Save")
    phone.sees("yours is saved as Boo 3.")
    assert files(table)["Papa"] == BY_HAND


def test_every_step_fits_a_narrow_phone_in_every_language(table, new_phone):
    def look():
        for language in ("de", "fr", "it", "en"):
            table.send("set", language=language)
            phone.page.locator(f"html[lang={language}] .question[lang={language}]").wait_for()
            flaws.update(phone.flaws)

    flaws, phone = set(), new_phone(table.url, width=320)
    phone.open("More", "Build an adventure")
    put(phone, "Hero", 4, 16)
    put(phone, "Dragon", 26, 16)
    look()
    phone.tap_map(26, 16)
    look()
    for taps in (("Back", "Next"), ("Beat all the monsters",), ("pancakes",)):
        phone.press(*taps)
        phone.does_not_see("Trying it out")
        look()
    assert not flaws


def test_a_trial_that_takes_too_long_is_ended_and_the_page_is_told(table, monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *args, **kw: started.append(start(*args, **kw)) or started[-1])
    monkeypatch.setattr(trial_process, "MOST_WAIT_S", 0)
    answer = table.ask("POST", "/private/editor/trial", msgspec.json.encode({"sketch": sketch()}))
    assert answer.refusal == (503, "editor_not_tried")
    assert [child.wait(PATIENCE_S) != 0 for child in started] == [True]


def test_a_battle_s_wall_is_drawn_and_taken_away_on_a_phone(table, new_phone):
    table.send("new_battle")
    phone = new_phone(table.url, **SMALL_PHONE)
    phone.open("Battle")
    phone.tap(phone.page.get_by_text("Walls", exact=True))
    phone.tap_map(16, 8)
    phone.tap_map(17, 24)
    phone.settle()
    assert [patch.corners for patch in table.snapshot.map.patches] == [((15, 7), (17, 25))]
    phone.tap_map(16, 12)
    phone.settle()
    assert table.snapshot.map.patches == ()
