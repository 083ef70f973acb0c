"""Makes the README's animation: parts of the demo that plays itself, with the pretend table beside the screen."""

import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from PIL import Image

from brickref.device import games
from brickref.device.demo.autoplay import PLAYERS
from brickref.device.demo.panel_actions import PanelActions
from brickref.device.demo.player import STEP_S
from brickref.device.parts import Update
from brickref.device.screen import Screen
from brickref.game.model.rules import TABLE
from tests.device.rig import Rig, rig

PATH = Path(__file__).parent.parent / "docs/images/moments.webp"
# For each game, the shots of its demo script at which a clip begins and ends.
CLIPS = {
    "creationary": (("roll", "word"), ("who-guessed", "model"), ("last-vote", "favourite")),
    "adventure": (("no-bridge", "bridge"),),
}
DRAWN, SAVED = (1250, 500), (900, 360)
BEFORE_S, AFTER_S = 0.8, 1.8


class Finished(Exception):
    """The last clip has been filmed, so the rest of the script is not needed."""


class Recorder:
    """A part of the table, which draws the demo's window at each step of a clip."""

    def __init__(self, table: Rig) -> None:
        self.frames: list[tuple[Image.Image, float]] = []  # each with its seconds
        self._filming, self._now = False, 0.0
        pictures, panel = table.referee.pictures, PanelActions(table.referee)
        self._screen = Screen(
            print, pictures, on_space=print, scenes=games.scenes(), size=DRAWN, offscreen=True, demo=panel
        )

    def follow(self, update: Update) -> None:
        self._screen.show(update.snapshot(TABLE))
        if self._filming and update.announcement:
            self._screen.hear(update.announcement)

    def close(self) -> None:
        pass

    def step(self) -> None:
        if self._filming:
            self._film(STEP_S)
            while self._screen.moments.playing:  # the game waits, as it does when someone watches the demo
                self._film(STEP_S * 0.6)

    def shot(self, game: str, name: str) -> None:
        for first, last in CLIPS[game]:
            if name in (first, last):
                self._filming = name == first
                self._film(BEFORE_S if self._filming else AFTER_S)
        if (game, name) == (list(CLIPS)[-1], CLIPS[game][-1][1]):
            raise Finished

    def _film(self, seconds: float) -> None:
        self._screen.pump(self._now)
        self._now += seconds
        window = self._screen.canvas.surface.get_abs_parent()
        picture = Image.frombytes("RGB", DRAWN, pygame.image.tostring(window, "RGB")).resize(SAVED)
        self.frames.append((picture, seconds))


def main() -> None:
    with tempfile.TemporaryDirectory() as data, rig(Path(data), "simulator") as table, suppress(Finished):
        recorder = table.referee.add(Recorder(table))
        table.after_step = recorder.step
        table.say_who_plays(*PLAYERS)
        table.watch()
        for game in CLIPS:
            games.offers("demo", "play")[game](table, partial(recorder.shot, game))
    (first, *rest), seconds = zip(*recorder.frames, strict=True)
    durations = [round(each * 1000) for each in seconds]
    first.save(PATH, save_all=True, append_images=rest, duration=durations, quality=50, method=3, kmax=0)
    print(f"{PATH}: {sum(seconds):.0f} s, {PATH.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
