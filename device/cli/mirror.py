"""brickref mirror: a second screen, over MQTT."""

import argparse
import gc
import time
from contextlib import closing

from brickref.device.app.loop import FRAME_S
from brickref.device.app.mirror import Mirror
from brickref.device.app.stop_signal import StopSignal
from brickref.device.cli.options import add_broker, add_data, with_flags
from brickref.device.doctor.check_up import CheckUp, unused
from brickref.device.doctor.control_socket import ControlSocket, Findings
from brickref.device.doctor.hardware import check_screen
from brickref.device.errors import complain
from brickref.device.gpio.pins import on_a_laptop
from brickref.device.i18n import Words
from brickref.device.service.watchdog import Watchdog
from brickref.device.settings import read_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_broker(parser)
    add_data(parser)


def run(options: argparse.Namespace) -> int:
    settings, problems = read_settings(options.data)
    for problem in problems:
        complain(Words().say(problem))
    settings, watchdog = with_flags(settings, options), Watchdog()
    with StopSignal() as stop, closing(Mirror(settings, problems, data=options.data)) as mirror:
        check_up = CheckUp(
            options.data,
            settings,
            mirror.controls,
            mirror.voice.speaker,
            camera=unused("part_camera"),
            screen=lambda: check_screen(mirror.screen.problem),
            showing=lambda: mirror.snapshot,
            laptop=on_a_laptop(),
        )
        with closing(ControlSocket(options.data, lambda: Findings(tuple(check_up.run())))):
            gc.freeze()  # or each full collection would go through all modules, and hold up the screen for 50 ms
            while not stop.asked and mirror.turn(FRAME_S):
                check_up.poll(time.monotonic())
                watchdog.feed(time.monotonic())
    return 0
