"""The demo's side panel in an adventure."""

from brickref.device.camera.messages import ClearPlate
from brickref.device.demo.panel_actions import PanelActions
from tests.device.rig import rig
from tests.game.games.adventure.heroes import START
from tests.game.games.adventure.test_building import BRIDGE


def test_its_build_button_builds_the_river_the_place_and_then_the_bridge(tmp_path):
    (tmp_path / "adventures").mkdir()
    (tmp_path / "adventures/own.toml").write_text(START + BRIDGE)
    with rig(tmp_path, "simulator") as table:
        panel, asked = PanelActions(table.referee), []
        table.watch(ClearPlate())
        table.send("new_adventure", adventure="own", party=["knight"])
        table.send("read_on")
        for _ in range(3):
            if table.snapshot.prompt.title.code == "adventure_to_flag":
                table.send("begin")
            asked.append(table.snapshot.prompt.title.params["what"].params["words"])
            panel.build()
            table.watch()
        assert (asked, table.snapshot.prompt.title.code) == (["River", "Chest", "Bridge"], "adventure_well_built")
