"""The checks of the broker, the disk and the settings. They need no running table, and disturb none."""

import shutil
import tempfile
from pathlib import Path

from brickref.device.doctor.hardware import unwell, well
from brickref.device.mqtt.trial import try_broker
from brickref.device.settings import model, read_settings
from brickref.device.storage import database
from brickref.device.storage.saver import FILE
from brickref.game.model.status import Check
from brickref.game.model.text import text, verbatim

LEAST_FREE_MB = 100
MOST_MISTAKES = 3  # more would not fit the screen


def check_broker(mqtt: model.Mqtt) -> list[Check]:
    if mqtt.blocked:
        return []  # the check of the settings names the line
    if not mqtt.broker:
        return [well("part_broker", text("check_unused"))]
    address = "{}:{}".format(*mqtt.address)
    if (problem := try_broker(mqtt)) is None:
        return [well("part_broker", verbatim(address))]
    away = problem.code == "broker_away"
    return [unwell("part_broker", text("check_broker_away", broker=address) if away else problem)]


def check_disk(data: Path) -> list[Check]:
    try:
        folder = next(each for each in (data, *data.absolute().parents) if each.exists())
        megabytes = shutil.disk_usage(folder).free // 1_000_000
        if megabytes < LEAST_FREE_MB:
            return [unwell("part_disk", text("check_disk_low", megabytes=megabytes))]
        with tempfile.TemporaryFile(dir=folder, buffering=0) as trial:
            trial.write(b"brickref")
        database.read(data / FILE)
    except OSError as error:
        return [unwell("part_disk", text("check_disk_closed", folder=str(data), cause=error.strerror or str(error)))]
    except database.Damaged:
        return [unwell("part_disk", text("check_games_damaged"))]
    except database.Newer:
        return [unwell("part_disk", text("games_newer"))]
    return [well("part_disk", text("check_disk_free", megabytes=megabytes))]


def check_settings(data: Path) -> list[Check]:
    problems = read_settings(data)[1]
    return [unwell("settings", problem) for problem in problems[:MOST_MISTAKES]] or [well("settings")]
