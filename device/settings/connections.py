"""Which connections a mistake in the settings may have been about. Those stay off until it is mended."""

from difflib import get_close_matches
from typing import Literal

from brickref.device.settings.model import Settings
from brickref.device.settings.template import EXAMPLES, Key

Connection = Literal["mqtt", "phones"]
BOTH: frozenset[Connection] = frozenset(("mqtt", "phones"))

_SECTION_OF = {name: key[0] for key in EXAMPLES for name in key}  # for the name of each setting and each section
_LIKENESS = 0.75
_LONGEST_NAME = 60


def concerned(key: Key, settings: Settings) -> frozenset[Connection]:
    """Those that the mistaken `key` or its section is named like. `settings` is what the rest of the file says.

    A key that is like no setting may have been meant to protect either connection, so it concerns each that is not
    protected otherwise.
    """
    meant = [get_close_matches(name[:_LONGEST_NAME], _SECTION_OF, n=1, cutoff=_LIKENESS) for name in key]
    named = BOTH.intersection(_SECTION_OF[name] for names in meant for name in names)
    return named if meant and meant[-1] else named | _unprotected(settings)


def _unprotected(settings: Settings) -> frozenset[Connection]:
    address = settings.phones.address
    on_every_network = address is not None and address[0] in ("0.0.0.0", "::")
    exposed: dict[Connection, bool] = {"mqtt": not settings.mqtt.tls, "phones": on_every_network}
    return frozenset(connection for connection in exposed if exposed[connection])
