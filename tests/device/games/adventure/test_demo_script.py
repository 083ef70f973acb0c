"""The first adventure as the demo plays it, under the simulated camera."""

from brickref.device.demo.autoplay import PLAYERS
from brickref.device.games.adventure import demo
from tests.device.rig import rig


def test_it_is_won_and_the_bridge_s_photo_is_in_the_story_and_on_the_map(tmp_path):
    def shot(name):
        photos[name] = [each for each in table.snapshot.photos if table.referee.pictures.get(each)]

    photos = {}
    with rig(tmp_path, "simulator") as table:
        table.say_who_plays(*PLAYERS)
        table.watch()
        demo.play(table, shot)
        assert table.problems == []
    assert len(photos["bridge"]) == 1 and photos["map-after"] == photos["bridge"]
