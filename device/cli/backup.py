"""brickref backup: everything that the table has stored, as one file."""

import argparse
import os
import time
from contextlib import suppress
from pathlib import Path

from brickref.device.cli.options import add_data
from brickref.device.files.data_folder import insist_on_the_tables_own
from brickref.device.settings import is_newer
from brickref.device.storage.backup import back_up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, default=Path(), metavar="FILE", help="or a folder (default: a dated file here)"
    )
    add_data(parser)


def run(options: argparse.Namespace) -> int:
    insist_on_the_tables_own(options.data)
    target: Path = options.file
    if os.path.isdir(target):  # noqa: PTH112 - never raises
        target /= time.strftime("brickref-%Y-%m-%d-%H%M%S.zip")
    back_up(options.data, target, is_newer)
    # It goes to whoever typed sudo. A memory stick's file system may have no owners.
    with suppress(KeyError, ValueError, OSError):
        user, group = int(os.environ["SUDO_UID"]), int(os.environ["SUDO_GID"])
        os.chown(target, user, group, follow_symlinks=False)
    print(f"Saved {target}. It holds the photos and any passwords in the settings, so keep it to yourselves.")
    return 0
