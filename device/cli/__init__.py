"""The command line. Each command is a module with `add_arguments` and `run`, imported only when it is used."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from brickref.device import games
from brickref.device.errors import BadInput, complain

COMMANDS = {
    "play": "referee the real table",
    "demo": "try it on a simulated table, with no hardware",
    "mirror": "be a second screen, over MQTT",
    "doctor": "check the camera, pins, screen, broker, disk and settings",
    "look": "say which dice and plate are in pictures",
    "measure": "measure the pips between two points of a picture",
    "watch": "replay a recording through the code that watches the camera",
    "record": "save camera frames that watch can replay",
    "replay": "apply a file of commands to a new table",
    "voices": "fetch the natural voices",
    "backup": "save everything that the table has stored to one file",
    "restore": "bring back a backup",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message}; see '{self.prog} --help'.")


def _version() -> str:
    from importlib.metadata import version

    return f"brickref {version('brickref')}"


def _run(arguments: Sequence[str]) -> int:
    parser = _Parser(prog="brickref", description="A table referee for games with LEGO bricks.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    own = {name: (f"{__name__}.{name}", job) for name, job in COMMANDS.items()}
    for name, (module_name, job) in (own | games.commands()).items():
        command = commands.add_parser(name, help=job, description=f"{job[0].upper()}{job[1:]}.")
        if name in arguments[:1]:
            module = importlib.import_module(module_name)
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    if options.version:
        print(_version())
    elif options.command is None:
        parser.print_help()
    else:
        return int(options.run(options))
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    # Our matrices are tiny: a pool of BLAS threads only burns CPU.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the terminal's encoding
    try:
        return _run(sys.argv[1:] if arguments is None else arguments)
    except BadInput as error:
        complain(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
