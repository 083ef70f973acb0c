"""brickref play: the real table."""

import argparse
import os

from brickref.device.app.appliance import add_appliance_parts
from brickref.device.app.console import Console
from brickref.device.app.referee import Referee, RunOptions
from brickref.device.app.stop_signal import StopSignal
from brickref.device.cli.options import add_broker, add_data, add_listen, with_flags
from brickref.device.doctor.check_up import Checker, unused
from brickref.device.doctor.hardware import check_screen
from brickref.device.files.camera_source import check_source
from brickref.device.gpio.pins import on_a_laptop
from brickref.device.settings import read_settings, upgrade_settings, write_settings
from brickref.device.settings.reader import FILE
from brickref.device.wifi.link import SOCKET_VARIABLE


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--camera", metavar="pi|usb:N|none|URL|PATH", help="default: the one chosen in Settings")
    parser.add_argument("--headless", action="store_true", help="no screen: play from phones and MQTT")
    add_broker(parser)
    add_listen(parser, "port 8080 on the home network")
    add_data(parser)


def run(options: argparse.Namespace) -> int:
    if options.camera is not None:
        check_source(options.camera)
    upgrade_settings(options.data)
    settings, problems = read_settings(options.data)
    run_options = RunOptions(
        options.data,
        with_flags(settings, options),
        problems,
        laptop=on_a_laptop(),
        welcome=not options.headless,
        wifi_socket=os.environ.get(SOCKET_VARIABLE, ""),
    )
    with StopSignal() as stop, Referee(run_options) as referee:
        if not (run_options.data / FILE).exists():
            write_settings(run_options.data, {})  # a commented file to start from
        referee.add(Console(join_url=options.headless))
        screen = unused("part_screen") if options.headless else _open_screen(referee, stop)
        power = add_appliance_parts(referee, stop, screen, headless=options.headless)
        referee.run(stop)
    return power.exit_status


def _open_screen(referee: Referee, stop: StopSignal) -> Checker:
    from brickref.device.app.screen_link import ScreenLink

    screen = ScreenLink(referee, stop.ask).screen
    return lambda: check_screen(screen.problem)
