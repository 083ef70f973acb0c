"""The demo that plays itself, and saves what the screen showed."""

import time
from functools import partial
from pathlib import Path

from brickref.device import games
from brickref.device.app.appliance import add_voice
from brickref.device.app.loop import FRAME_S
from brickref.device.app.referee import Referee
from brickref.device.app.screen_link import ScreenLink
from brickref.device.app.stop_signal import StopSignal
from brickref.device.demo.player import STEP_S, FakeClock, ScriptedPlayer
from brickref.device.i18n import Words
from brickref.device.screen import has_display
from brickref.game.games import FREE_PLAY

PLAYERS = ("Zoe", "Max", "Ida")
LINGER_S = 1.5  # on each picture, when someone is watching


class Autoplay:
    def __init__(self, referee: Referee, clock: FakeClock, stop: StopSignal, screenshots: Path) -> None:
        self._stop, self._folder, self._clock = stop, screenshots, clock
        self._watched = has_display()
        self._screen = ScreenLink(referee, stop.ask, offscreen=not self._watched).screen
        self._voice = add_voice(referee) if self._watched else None
        self._player = ScriptedPlayer(referee, clock)
        self._player.after_step = self._pace
        self._shots = 0

    def run(self) -> None:
        self._player.say_who_plays(*PLAYERS)
        self._player.watch()
        self._shot("table", "home")
        scripts = games.offers("demo", "play")
        for game, script in ({FREE_PLAY.name: scripts.pop(FREE_PLAY.name)} | scripts).items():  # it needs no set-up
            script(self._player, partial(self._shot, game))

    def _pace(self) -> None:
        if self._stop.asked:
            raise KeyboardInterrupt
        if self._watched:
            time.sleep(STEP_S / 2)
            now = self._clock()
            # The game's clock stands still meanwhile, or the next press would cut them short.
            while self._screen.moments.in_motion(now) or (self._voice and self._voice.speaking):
                time.sleep(FRAME_S)
                now += FRAME_S
                if self._stop.asked or not self._screen.pump(now):
                    raise KeyboardInterrupt

    def _shot(self, game: str, moment: str) -> None:
        name = f"{game}-{moment}"
        self._shots += 1
        self._screen.save(self._folder / f"{self._shots:02}-{name}.png")
        print(f"{name}: {Words().say(self._player.snapshot.prompt.title)}", flush=True)
        if self._watched:
            time.sleep(LINGER_S)
