"""brickref mirror: a second screen, over MQTT."""

import argparse
from contextlib import closing

from brickref.device.cli.options import add_broker, add_data, with_flags
from brickref.device.errors import complain
from brickref.device.loop import FRAME_S
from brickref.device.mirror import Mirror
from brickref.device.settings import read_settings
from brickref.device.stopping import StopSignal
from brickref.device.words import Words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_broker(parser)
    add_data(parser)


def run(options: argparse.Namespace) -> int:
    settings, problems = read_settings(options.data)
    for problem in problems:
        complain(Words().say(problem))
    with StopSignal() as stop, closing(Mirror(with_flags(settings, options))) as mirror:
        while not stop.asked and mirror.turn(FRAME_S):
            pass
    return 0
