"""Makes the README's animation: the first roll, point, knockout and win of the demo that plays itself."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import pygame
from PIL import Image

from brickref.device import games
from brickref.device.demo.autoplay import PLAYERS
from brickref.device.parts import Update
from brickref.device.screen import Screen
from tests.device.rig import Rig, rig

PATH = Path(__file__).parent.parent / "docs/images/moments.webp"
GAMES = ("creationary", "battle")
KINDS = ("roll", "point", "knockout", "win")
DRAWN, SAVED = (800, 480), (640, 384)
FRAME_MS, BEFORE_MS, AFTER_MS = 60, 700, 900

Frame = tuple[Image.Image, int]  # and for how many milliseconds


class Clips:
    """A part of the table, which draws the first change that brings each kind of moment."""

    def __init__(self, table: Rig) -> None:
        self.frames: dict[str, list[Frame]] = {}
        self._pictures, self._before = table.referee.pictures, table.snapshot

    def follow(self, update: Update) -> None:
        for moment in update.announcement.moments if update.announcement else ():
            if moment.kind in KINDS and moment.kind not in self.frames:
                self.frames[moment.kind] = list(self._clip(update))
        self._before = update.public

    def close(self) -> None:
        pass

    def _clip(self, update: Update) -> Iterator[Frame]:
        screen = Screen(print, self._pictures, on_space=print, scenes=games.scenes(), size=DRAWN, offscreen=True)
        screen.show(self._before)
        yield _picture(screen, 0), BEFORE_MS
        screen.show(update.public)
        screen.hear(update.announcement)
        now = 0.0
        while screen.moments.playing:
            yield _picture(screen, now), FRAME_MS
            now += FRAME_MS / 1000
        yield _picture(screen, now), AFTER_MS


def _picture(screen: Screen, now: float) -> Image.Image:
    screen.pump(now)
    return Image.frombytes("RGB", DRAWN, pygame.image.tostring(screen.canvas.surface, "RGB")).resize(SAVED)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, rig(Path(data), "simulator") as table:
        clips = table.referee.add(Clips(table))
        table.say_who_plays(*PLAYERS)
        table.watch()
        for game in GAMES:
            games.offers("demo", "play")[game](table, lambda name: None)
    (first, *rest), durations = zip(*(frame for kind in KINDS for frame in clips.frames[kind]), strict=True)
    first.save(PATH, save_all=True, append_images=rest, duration=durations, quality=50, method=3, kmax=0)
    print(f"{PATH}: {sum(durations) / 1000:.0f} s, {PATH.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
