"""Turns what a parent typed into the phone's Home Assistant page into the broker's settings."""

import re
from http import HTTPStatus

import msgspec

from brickref.device.settings import model
from brickref.device.web.context import HttpRefusal

_WEB_PORT = ":8123"  # Home Assistant's pages


class BrokerForm(msgspec.Struct):
    broker: str
    username: str = ""
    password: str = ""
    tls: bool = False

    def applied_to(self, now: model.Mqtt) -> model.Mqtt:
        """The broker's settings with this form's values. Raises `HttpRefusal`."""
        bad_address = HttpRefusal(HTTPStatus.BAD_REQUEST, "broker_bad_address")
        scheme, address = _split(self.broker)
        if not address:
            raise bad_address
        username, tls = self.username.strip(), self.tls or scheme == "mqtts"
        same_broker = (address, tls) == (now.broker.lower(), now.tls)
        # The form is never given the password, and it must go to no other broker.
        password = self.password or (now.password if same_broker and username == now.username else "")
        try:
            wanted = model.Mqtt(address, now.table, username, password, tls, now.ca_file if same_broker else "")
        except ValueError:
            raise bad_address from None
        if wanted.address[1] == model.MQTTS_PORT and not tls:
            raise HttpRefusal(HTTPStatus.BAD_REQUEST, "broker_needs_tls")
        return wanted


def _split(typed: str) -> tuple[str, str]:
    """Splits an address into its scheme and HOST or HOST:PORT. Of one copied from a browser, only the host is kept."""
    scheme, _, rest = typed.strip().lower().rpartition("://")
    address = rest.partition("/")[0]
    return scheme, re.sub(r":\d+\Z", "", address) if scheme.startswith("http") else address.removesuffix(_WEB_PORT)
