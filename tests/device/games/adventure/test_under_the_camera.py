"""An adventure on mock pins and the simulated camera, followed on a phone in real Chromium."""

import math

from brickref.device.camera.messages import BuildWall, ClearPlate, DragFigure, PlaceFigure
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
