"""own-broker.json: the login of the table's own broker, kept while settings.toml names the home's broker."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from brickref.device.files.disk import write_safely
from brickref.device.settings import model

FILE = "own-broker.json"
VERSION = 1
HOST = "127.0.0.1"
USER = "brickref-pi"


class _Stored(msgspec.Struct):
    version: int
    broker: str
    password: str


def is_ours(mqtt: model.Mqtt) -> bool:
    return bool(mqtt.broker and mqtt.password) and (mqtt.address[0], mqtt.username) == (HOST, USER)


def keep(data: Path, ours: model.Mqtt) -> None:
    """Saves the own broker's login. Raises OSError."""
    write_safely(data / FILE, msgspec.json.encode(_Stored(VERSION, ours.broker, ours.password)))


def own_broker(data: Path, in_use: model.Mqtt) -> model.Mqtt | None:
    """The settings for the table's own broker. None if it has none, or if the family wants no broker at all."""
    if is_ours(in_use):
        return in_use
    try:
        kept = msgspec.json.decode((data / FILE).read_bytes(), type=_Stored)
        ours = model.Mqtt(kept.broker, username=USER, password=kept.password)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
    return replace(ours, table=in_use.table) if in_use.broker and is_ours(ours) else None
