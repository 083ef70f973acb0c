"""Which connections a mistake in the settings may have been about. Those stay off until it is mended."""

import re
from typing import Literal

from brickref.device.files.text import nearest, plain
from brickref.device.settings.model import Settings
from brickref.device.settings.template import EXAMPLES, TITLES, Key

Connection = Literal["mqtt", "phones"]
BOTH: frozenset[Connection] = frozenset(("mqtt", "phones"))

_LIKENESS = 0.75
_ADDRESS = re.compile(r"\d\.\d+\.\d+\.\d|localhost|::1")


def named(name: str) -> list[Key]:
    """The settings of the connections whose section, name or title has a word that is like one in `name`."""
    words = {name, *name.split("_")}
    called = {key: (*key, *plain(title).split()) for key, title in TITLES.items()}
    return [key for key in called if any(nearest(word, called[key], _LIKENESS) for word in words)]


def concerned(key: Key, value: str, settings: Settings) -> frozenset[Connection]:
    """The connections that one mistake may be about.

    Goes by the mistaken `key` and its section, or else by its `value`. `settings` has the rest of the file.
    """
    in_section = BOTH.intersection(key[:1])
    if in_section and not any(key[-1] == name for _, name in TITLES):
        return in_section
    by_name = BOTH.intersection(section for name in key for section, _ in named(name))
    if by_name or key in EXAMPLES:
        return by_name
    if _ADDRESS.search(value):  # it may have been meant to keep the phones' port private
        return frozenset(("phones",))
    mqtt = settings.mqtt
    sends_password_unencrypted = mqtt.password and not mqtt.tls and not mqtt.on_this_machine
    return frozenset(("mqtt",) if plain(value) == "true" and sends_password_unencrypted else ())
