"""A player's own portrait, from the simulated camera to the disk."""

from brickref.device.camera import portraits
from brickref.device.camera.messages import ClearPlate, PlaceFigure
from brickref.device.parts import Pictures
from tests.device.rig import rig, until


def test_a_portrait_is_taken_outlasts_a_restart_and_goes_with_its_player(tmp_path):
    with rig(tmp_path, "simulator") as table:
        table.watch(ClearPlate())
        table.send("go", to="home")
        table.send("party", players=["Zoe"])
        table.choose("the_players", 0, "portrait")
        table.watch(PlaceFigure((10.0, 10.0)))
        table.choose("portrait_of")
        name = table.snapshot.player_page.player.portrait
        until(lambda: table.referee.pictures.get(name), table.frame)
    with rig(tmp_path) as table:
        assert table.referee.pictures.get(table.snapshot.roster[0].portrait).startswith(b"\xff\xd8")
        assert table.send("delete_player", player="Zoe").ok
        until(lambda: not list(tmp_path.glob("portraits-v1/*.jpg")), table.frame)


def test_the_figures_of_many_battles_do_not_push_it_out(tmp_path, monkeypatch):
    monkeypatch.setattr(portraits, "MOST", 2)
    kept = portraits.Portraits(tmp_path, pictures := Pictures())
    for key in ("player-7", "1", "2", "3", "4"):
        kept.keep(key, b"jpeg")
    assert (pictures.get("portrait-player-7"), len(list(tmp_path.glob("*/*.jpg")))) == (b"jpeg", 3)
