"""brickref voices: fetches the natural voices, which the table then uses by default."""

import argparse
from typing import get_args

from brickref.device.cli.options import add_data
from brickref.device.errors import BadInput
from brickref.device.files import data_folder
from brickref.device.i18n import Words
from brickref.device.settings import upgrade_settings
from brickref.device.voice.download import VOICES, DownloadFailed, download, model_path
from brickref.device.voice.natural import piper_is_installed
from brickref.game.model.text import text
from brickref.game.model.values import Language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", choices=get_args(Language), help="only this one (default: all, 65 MB each)")
    add_data(parser)


def run(options: argparse.Namespace) -> int:
    data_folder.insist_on_the_tables_own(options.data)
    if not piper_is_installed():
        raise BadInput(Words().say(text("voice_no_piper")))
    upgrade_settings(options.data)  # first, since it takes a fetched voice for a sign that the family has chosen
    folder, missing = options.data / data_folder.VOICES, False
    for language in [options.language] if options.language else VOICES:
        name = VOICES[language]
        try:
            if not model_path(folder, name).exists():
                print(f"Fetching {name}…", flush=True)
                list(download(folder, name))
            print(f"{name} is ready.")
        except DownloadFailed as failure:
            print(f"{name} could not be fetched ({failure}); the robot speaks until you run this again.")
            missing = True
    return int(missing)
