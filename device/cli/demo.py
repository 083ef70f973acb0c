"""brickref demo: the same program on a pretend table, with temporary data."""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from gpiozero.pins.mock import MockFactory, MockPWMPin

from brickref.device.app.appliance import add_appliance_parts
from brickref.device.app.console import Console
from brickref.device.app.referee import Referee, RunOptions
from brickref.device.app.screen_link import ScreenLink
from brickref.device.app.stop_signal import StopSignal
from brickref.device.camera.stepped import SteppedCamera
from brickref.device.cli.options import add_broker, add_listen, screenshot_folder, with_flags
from brickref.device.demo.autoplay import Autoplay
from brickref.device.demo.panel_actions import PanelActions
from brickref.device.demo.player import FakeClock, Lost
from brickref.device.demo.screenshots import Screenshots
from brickref.device.doctor.hardware import check_screen
from brickref.device.errors import complain
from brickref.device.gpio.pins import on_a_laptop
from brickref.device.screen import has_display
from brickref.device.settings import Settings, model

PRETEND = Settings(camera=model.CameraSettings("simulator"), phones=model.PhoneSettings("127.0.0.1:0"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--autoplay", action="store_true", help="play a short game of each kind by itself, and exit")
    parser.add_argument("--screenshots", type=Path, metavar="DIR", help="save what the screen shows")
    add_broker(parser)
    add_listen(parser, "this computer only")


def run(options: argparse.Namespace) -> int:
    screenshots = screenshot_folder(options.screenshots) if options.screenshots else None
    with tempfile.TemporaryDirectory(prefix="brickref-") as data, StopSignal() as stop:
        run_options = RunOptions(
            Path(data),
            with_flags(PRETEND, options),
            pin_factory=MockFactory(pin_class=MockPWMPin),
            laptop=on_a_laptop(),
        )
        if not options.autoplay and has_display():
            return _by_hand(run_options, stop, screenshots)
        if not options.autoplay:
            print("There is no display, so the demo plays by itself.")
        return _by_itself(run_options, stop, screenshots or Path(tempfile.mkdtemp(prefix="brickref-screenshots-")))


def _by_hand(run_options: RunOptions, stop: StopSignal, screenshots: Path | None) -> int:
    with Referee(run_options) as referee:
        referee.add(Console(join_url=True))
        actions = PanelActions(referee)
        link = ScreenLink(referee, stop.ask, demo=actions, on_space=actions.button)
        add_appliance_parts(referee, stop, lambda: check_screen(link.screen.problem))
        if screenshots:
            referee.add(Screenshots(link.screen, screenshots))
        print("The space bar is the big button: tap for next, hold to choose. Close the window to stop.", flush=True)
        referee.run(stop)
    return 0


def _by_itself(run_options: RunOptions, stop: StopSignal, screenshots: Path) -> int:
    clock = FakeClock()
    with Referee(replace(run_options, clock=clock, camera=SteppedCamera, seed=1)) as referee:
        referee.add(Console(join_url=False))
        try:
            Autoplay(referee, clock, stop, screenshots).run()
        except Lost as lost:
            complain(f"The demo lost its way ({lost}); please report this, with the screenshots in {screenshots}.")
            return 1
    print(f"The screenshots are in {screenshots}")
    return 0
