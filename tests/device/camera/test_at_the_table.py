"""The whole table, with a real camera process that fails."""

from functools import partial

from brickref.device.app.referee import Referee, RunOptions
from brickref.device.camera.supervisor import Camera, Patience
from brickref.game import decode
from brickref.game.model.signals import Press
from tests.device.rig import settings_for, until


def test_play_goes_on_while_the_camera_hangs_and_the_screen_says_so_until_it_is_back(hardware, tmp_path):
    now = 0.0
    camera = partial(Camera, patience=Patience(silence=2))
    with Referee(RunOptions(tmp_path / "data", settings_for("pi"), clock=lambda: now, camera=camera)) as table:

        def shows(holds):
            until(lambda: holds(table.loop.update.public), table.loop.turn)

        shows(lambda screen: screen.camera == "waiting")
        hardware(fault="hangs")
        shows(lambda screen: [problem.code for problem in screen.problems] == ["camera_hung"])

        game = '{"type": "new_game", "game": "creationary", "mode": 1, "players": ["Ana", "Ben", "Cleo"], "minutes": 1}'
        for command in (decode(game).command, decode('{"type": "roll", "face": "nature"}').command, Press()):
            table.inbox.put(command)
        shows(lambda screen: screen.timer.running)
        now += 20
        shows(lambda screen: screen.timer.remaining_s == 40)

        hardware()
        shows(lambda screen: screen.camera == "waiting" and not screen.problems)
        hardware(fault="hangs", close="hangs")  # leaving the block must still end
