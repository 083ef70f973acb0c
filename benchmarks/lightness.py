"""Memory, idle CPU and the button's delay, with a 1640x1232 camera, a 1080p screen, a broker and the web server."""

import gc
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from gpiozero.pins.mock import MockFactory

from benchmarks.report import Report
from brickref.device.app.loop import FRAME_S
from brickref.device.app.referee import Referee, RunOptions
from brickref.device.gpio.button import DEAF_S
from brickref.device.settings import model
from brickref.game import decode
from brickref.game.model.commands import Button, Go, Roll
from tests.device.mosquitto import Mosquitto

MEASURED_S = 15
NEW_GAME = '{"type": "new_game", "game": "creationary", "players": ["Ana", "Ben", "Cleo"], "rounds": 3}'

# In a process of its own, because the table's process never loads OpenCV.
FILM = """
import sys, cv2
from brickref.device.simulator import D6, Film, Lens, Minifigure, Scene
film = Film(Scene(lens=Lens(size=(1640, 1232)))).rest(10)
for n in range(12):
    film.throw(D6(1 + n % 6, at=(150, 20 * n - 120)), D6(6 - n % 6, at=(190, 100 - 20 * n))).rest(6)
    film.place(Minifigure(at=film.scene.plate.point(4 + 4 * (n % 6), 4 + 2 * n))).rest(6)
for n, frame in enumerate(film.rest(10)):
    cv2.imwrite(f"{sys.argv[1]}/{n:04}.jpg", frame)
"""


def family(pid: int) -> list[int]:
    return [int(child) for tasks in Path(f"/proc/{pid}/task").glob("*/children") for child in tasks.read_text().split()]


def megabytes(pid: int | str = "self", field: str = "VmRSS") -> float:
    return next(int(line.split()[1]) for line in Path(f"/proc/{pid}/status").open() if line.startswith(field)) / 1000


def cpu_seconds(pids: list[int]) -> float:
    stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def run_while(referee: Referee, going: Callable[[], bool]) -> None:
    while going():
        referee.loop.turn(FRAME_S)


def share_of_a_core(referee: Referee, pids: list[int]) -> float:
    before, end = cpu_seconds(pids), time.monotonic() + MEASURED_S
    run_while(referee, lambda: time.monotonic() < end)
    return 100 * (cpu_seconds(pids) - before) / MEASURED_S


class Stopwatch:
    """Stands in for a buzzer, and notes when the screen is next drawn."""

    def __init__(self, referee: Referee, screen) -> None:
        self.buzzer, self.screen = [], []
        self._screen, self._pin = screen, referee.options.pin_factory.pin(17)
        self._put = referee.inbox.put
        self._sound_since = self._picture_since = self._canvas = None
        referee.controls.sounders.append(self)
        referee.loop.pollers.append(self.look)

    def play_a_game(self) -> None:
        """Two presses in five open a new scene, and the first of each kind has never been shown."""
        self._put(decode(NEW_GAME).command)
        for face in ("nature", "buildings", "things", "vehicles") * 2:
            self._put(Roll(face))
            for pause_s in (0.3, DEAF_S + 0.1, DEAF_S + 0.1, 0.15, 0.15):
                time.sleep(pause_s)
                self._tap()
            time.sleep(0.15)
            self._put(decode('{"type": "nobody"}').command)
        self._put(Go("home"))

    def _tap(self) -> None:
        self._pin.drive_low()
        time.sleep(0.06)
        self._canvas = self._screen.canvas
        self._sound_since = self._picture_since = time.perf_counter()
        self._pin.drive_high()

    def play(self, hz: float) -> None:
        if self._sound_since:
            self.buzzer.append(time.perf_counter() - self._sound_since)
        self._sound_since = None

    def stop(self) -> None:
        pass

    def look(self, now: float) -> None:
        if self._picture_since and self._screen.canvas is not self._canvas:
            self.screen.append(time.perf_counter() - self._picture_since)
            self._picture_since = None


def main() -> None:
    from brickref.device.app.screen_link import ScreenLink

    report = Report()
    with tempfile.TemporaryDirectory() as film, tempfile.TemporaryDirectory() as data, Mosquitto() as broker:
        subprocess.run([sys.executable, "-c", FILM, film], check=True)
        settings = model.Settings(
            camera=model.CameraSettings(film),
            phones=model.PhoneSettings("127.0.0.1:0"),
            mqtt=model.Mqtt(broker.address),
        )
        options = RunOptions(Path(data), settings, pin_factory=MockFactory())
        with Referee(options) as referee:
            link = ScreenLink(referee, print, offscreen=True, size=(1920, 1080))
            referee.loop.pollers.append(link.pump)
            gc.freeze()  # as in `Referee.run`
            run_while(referee, lambda: referee.loop.update.public.camera == "none")
            stopwatch = Stopwatch(referee, link.screen)
            tapping = threading.Thread(target=stopwatch.play_a_game)
            tapping.start()
            run_while(referee, tapping.is_alive)
            for name, delays in (("buzzer", stopwatch.buzzer), ("screen", stopwatch.screen)):
                slow = statistics.quantiles(delays, n=20)[-1] * 1000
                report.figure(f"button to {name} while vision is busy, 95th percentile", slow, "ms", FRAME_S * 1000)
                report.figure(f"button to {name}, the slowest of {len(delays)}", max(delays) * 1000, "ms")

            pids = [pid for pid in (os.getpid(), *family(os.getpid())) if pid != broker.process.pid]
            share_of_a_core(referee, pids)  # the film ends, and its last frame is held at no cost
            report.figure("idle table, share of one core", share_of_a_core(referee, pids), "%", 5)
            for command in (decode(NEW_GAME).command, Roll("nature"), Button()):
                referee.inbox.put(command)
            report.figure("running countdown, share of one core", share_of_a_core(referee, pids), "%", 5)
            assert referee.loop.update.public.timer.running
            assert "cv2" not in sys.modules, "it would add 30 MB that `brickref play` does not have"
            peaks = sum(megabytes(pid, "VmHWM") for pid in pids)
            report.figure(f"peak memory of its {len(pids)} processes, added up", peaks, "MB", 300)
    report.finish()


if __name__ == "__main__":
    main()
