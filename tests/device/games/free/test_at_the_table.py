"""Free play by voice, over MQTT, and in a backup."""

from brickref.device.settings import model
from brickref.device.storage.backup import back_up
from brickref.device.storage.restore import restore
from brickref.game.model.status import SeenDie, Tile
from tests.device.app.test_announcer import Announced
from tests.device.rig import rig
from tests.game.family import Family
from tests.game.games.free.test_free_play import PLAYERS, TREASURE


class Listeners(Announced, Family):
    pass


def test_all_that_happens_is_called():
    family = Listeners()
    family.plug_in_camera()
    family.choose("Free play")
    assert family.said == "Throw the dice!"
    for _ in range(2):
        family.throw("red", "blue")
        assert family.said == "Red and Blue"
    family.throw(SeenDie(None, "unclear", (Tile("red"),)))
    assert family.said == "What does that die show? The camera is not sure."
    family.send("save_meanings", meanings=TREASURE)
    family.send("use_meanings", name=TREASURE["name"])
    family.send("keep_score", players=PLAYERS)
    family.throw("green")
    assert family.said == "Green Gold! 3 points for Ana! Your turn, Ben"
    family.send("correct_die", face="blue")
    assert family.said == "Corrected. Blue Off you go!"
    family.wait(20)
    assert family.said == "Time is up! Your turn, Ben"
    for id, at in [(8, (2, 2)), (9, (30, 30)), (7, (5, 2)), (7, (2, 12))]:
        family.place(id, at)
    assert family.said.startswith("10 pips to figure 1.")


def test_a_program_rolls_and_hears_of_it(tmp_path, broker):
    spy = broker.spy()
    with rig(tmp_path, mqtt=model.Mqtt(broker.address)) as table:
        table.until(lambda: spy.status == "online")
        for command in ({"type": "go", "to": "free"}, {"type": "roll", "dice": [6, 2]}, {"type": "button"}):
            spy.send(command)
        table.until(lambda: "clock_started" in [each["event"] for each in spy.all("event")])
        table.until(lambda: spy.state["timer"]["running"])
    assert [each["dice"] for each in spy.all("event") if each["event"] == "roll"] == [[6, 2]]
    assert spy.state["free"]["total"] == 8


def test_a_backup_holds_the_family_s_games_and_their_scores(tmp_path):
    with rig(tmp_path / "old") as table:
        table.send("save_meanings", meanings=TREASURE)
        table.send("use_meanings", name=TREASURE["name"])
        table.send("keep_score", players=PLAYERS)
        table.send("roll", face="green")
    back_up(tmp_path / "old", tmp_path / "backup.zip")
    restore(tmp_path / "backup.zip", tmp_path / "new")
    with rig(tmp_path / "new") as table:
        table.send("roll", face="green")
        assert table.snapshot.scores == {"Ana": 3, "Ben": 3, "Cleo": 0}
