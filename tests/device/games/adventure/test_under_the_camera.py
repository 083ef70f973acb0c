"""An adventure on mock pins and the simulated camera, followed on a phone in real Chromium."""

import io
import math

import numpy as np
from PIL import Image

from brickref.device.camera.messages import BuildBricks, BuildWall, ClearPlate, DragFigure, PlaceFigure
from brickref.device.i18n import Words
from tests.device.rig import rig

MOUSE_BEHIND_A_WALL = """
title = "The Mouse"
story = "Squeak is behind the wall."
start = [5, 16]
[scenery.wall]
from = [15, 15]
to = [17, 31]
[figures.squeak]
like = "skeleton"
at = [27, 22]
speed = 12
[steps.end]
beaten = "squeak"
win = true
"""
ELSEWHERE = 26.0, 13.5
OVER_THE_RIVER = """
title = "The River"
story = "Home is on the other side."
start = [8, 22]
[scenery.river]
from = [14, 0]
to = [18, 32]
[places.bridge]
at = [16, 6]
across = "river"
[places.home]
at = [26, 22]
[steps.build]
built = "bridge"
seconds = 120
[steps.home]
after = "build"
reach = "home"
win = true
"""


def test_the_camera_ticks_off_the_set_up_and_notices_a_monster_that_is_put_elsewhere(tmp_path, new_phone):
    def asks(title):
        assert Words().say(table.snapshot.prompt.title) == title
        phone.sees(title)

    (tmp_path / "adventures").mkdir()
    (tmp_path / "adventures/mouse.toml").write_text(MOUSE_BEHIND_A_WALL)
    with rig(tmp_path, "simulator") as table:
        table.watch(ClearPlate())
        table.send("new_adventure", adventure="mouse", party=["knight"])
        table.choose("go_on")
        with table.running():
            phone = new_phone(table.referee.phones.join_url)
        asks("Build this: Wall")
        table.watch(BuildWall((16.0, 15.0), (16.0, 31.0)))
        for name in ("Knight Kim", "Squeak"):
            asks(f"Put {name} on the flag")
            table.watch(PlaceFigure(table.snapshot.map.flags[0].at))
        assert table.snapshot.adventure.turn == 1, "with no press of the button"

        table.send("hand_over", rolls=False)
        while table.snapshot.adventure.phase == "rolling":
            table.send("roll", dice=[1 if table.snapshot.adventure.asked.label.code == "adventure_heroes" else 6])
        table.wait(3)
        asks("Squeak goes for Knight Kim!")
        table.watch(DragFigure((27.0, 22.0), ELSEWHERE))
        phone.sees("Not quite!")
        with table.running():
            phone.press("Squeak may stay")
            phone.sees("Knight Kim: 2 actions")
        assert math.dist(table.snapshot.adventure.pieces[-1].at, ELSEWHERE) < 1.5
        assert table.problems == []


def test_a_bridge_is_built_under_the_camera_crossed_where_it_lies_and_kept_as_a_photo(tmp_path, new_phone):
    def asks():
        return Words().say(table.snapshot.prompt.title)

    (tmp_path / "adventures").mkdir()
    (tmp_path / "adventures/river.toml").write_text(OVER_THE_RIVER)
    with rig(tmp_path, "simulator") as table:
        table.watch(ClearPlate())
        table.send("new_campaign", party=["knight"])
        table.send("new_adventure", adventure="river", campaign=1, quick=True)
        table.choose("go_on")
        table.watch(BuildBricks(((14, 0), (18, 32)), "blue"))
        assert asks() == "Build this: Home"
        table.watch(BuildBricks(((26, 21), (28, 25)), "yellow"))
        table.watch(PlaceFigure(table.snapshot.map.flags[0].at))
        assert (asks(), table.snapshot.timer.running) == ("Build this: Bridge", True)
        with table.running():
            phone = new_phone(table.referee.phones.join_url)
            phone.sees("from bank to bank")
            assert phone.flaws == []

        table.watch(BuildBricks(((12, 20), (15, 24)), "red"))
        assert asks() == "Build this: Bridge", "it does not reach yet"
        table.watch(BuildBricks(((15, 20), (20, 24)), "red"))
        assert asks() == "Well built!", "with no press of the button"
        name = table.snapshot.prompt.exhibit.photo
        table.until(lambda: table.referee.pictures.get(name))
        red, green, _ = np.asarray(Image.open(io.BytesIO(table.referee.pictures.get(name))), int).transpose(2, 0, 1)
        assert np.mean(red > green + 50) > 0.15, "the bridge fills much of its photo"
        with table.running():
            phone.page.locator("img.photo").wait_for()
            phone.press("Go on")
            phone.sees("Knight Kim")

        table.watch(DragFigure(table.snapshot.adventure.pieces[0].at, (23.5, 22.5)))
        assert table.snapshot.adventure.quest.won, "by the bridge on the map, that would have been too far"
        assert table.problems == []
    with rig(tmp_path) as table:
        table.until(lambda: name in table.snapshot.photos and table.referee.pictures.get(name))
