"""What can be set. A new setting is one field here or in `Preferences`, and a row in docs/builders/settings.md.

A title and a description become the comment on its line in a new settings.toml. A setting about access or encryption
has a title, and an unknown key that is like a word of it keeps that connection off.
"""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from brickref.game.model.preferences import Preferences

VERSION = 2
MQTT_PORT = 1883
MQTTS_PORT = 8883
PHONES_PORT = 8080
OFF = "off"
TABLE_NAME = r"\A[A-Za-z0-9_-]{1,40}\Z"  # it becomes part of topics and of Home Assistant's ids

_ADDRESS = re.compile(r"(?P<host>\[[0-9A-Fa-f:.]+\]|[\w-]{0,63}(?:\.[\w-]{1,63})*\.?)(?::(?P<port>\d{1,5}))?", re.ASCII)
_Pin = Annotated[int, Meta(ge=2, le=27, description="a GPIO number, not a position on the header")]


def split_address(address: str, default_port: int) -> tuple[str, int]:
    """HOST, HOST:PORT or :PORT. Raises ValueError."""
    found = _ADDRESS.fullmatch(address.strip())
    # A bare number is meant as a port, but the system would take it for a host's address.
    if found is None or found["host"].startswith(".") or found["host"].isdigit() or int(found["port"] or 0) > 65535:
        raise ValueError(f"'{address}' is not HOST:PORT")
    return found["host"].strip("[]"), int(found["port"] or default_port)


class CameraSettings(Struct, frozen=True):
    source: Annotated[str, Meta(min_length=1, description='or "pi", "usb:0", "none", an address or a file')] = "auto"
    fov: Annotated[float, Meta(ge=0, le=170, description="degrees across the picture; 0 works it out")] = 0
    mains_hz: Annotated[Literal[50, 60], Meta(description="or 60; keeps lamps from flickering in the picture")] = 50


class PinSettings(Struct, frozen=True):
    button: _Pin = 17
    lamp: _Pin = 27
    buzzer: _Pin = 18


class PhoneSettings(Struct, frozen=True):
    listen: Annotated[str, Meta(title="HTTP web host:port", description='or "127.0.0.1:8080", "off"')] = (
        f"0.0.0.0:{PHONES_PORT}"
    )

    def __post_init__(self) -> None:
        split_address(self.listen, PHONES_PORT)

    @property
    def address(self) -> tuple[str, int] | None:
        """The host and port to listen on, or None if no port is to be opened."""
        if self.listen == OFF:
            return None
        host, port = split_address(self.listen, PHONES_PORT)
        return host or "0.0.0.0", port


class Mqtt(Struct, frozen=True):
    blocked: ClassVar[bool] = False

    broker: Annotated[
        str, Meta(title="Mosquitto host:port", description='such as "localhost:1883"; empty for none')
    ] = ""
    table: Annotated[str, Meta(pattern=TABLE_NAME, description="letters, digits, - and _")] = "table"
    username: Annotated[str, Meta(title="login user")] = ""
    password: Annotated[str, Meta(title="login password")] = ""
    tls: Annotated[bool, Meta(title="SSL encryption", description="or true")] = False
    ca_file: Annotated[str, Meta(title="certificate", description="for TLS, if the broker has one of its own")] = ""

    def __post_init__(self) -> None:
        split_address(self.broker, MQTT_PORT)

    @property
    def address(self) -> tuple[str, int]:
        host, port = split_address(self.broker, MQTTS_PORT if self.tls else MQTT_PORT)
        return host or "localhost", port or MQTT_PORT

    @property
    def on_this_machine(self) -> bool:
        return self.address[0] in ("localhost", "127.0.0.1", "::1")


class BlockedMqtt(Mqtt, frozen=True):
    """The MQTT settings after a mistake that may concern them: no broker or login, and no flag may name another."""

    blocked = True


class Settings(Preferences, frozen=True):
    version: int = VERSION
    speaker: Annotated[str, Meta(description='or a sound card that `doctor` names, such as "Headphones"')] = "auto"
    camera: CameraSettings = CameraSettings()
    pins: PinSettings = PinSettings()
    phones: PhoneSettings = PhoneSettings()
    mqtt: Mqtt = Mqtt()

    @property
    def preferences(self) -> Preferences:
        return Preferences(**{name: getattr(self, name) for name in Preferences.__struct_fields__})
