"""What the table and the Wi-Fi service say to each other: one line of JSON each way, on a Unix socket."""

from typing import Literal

from msgspec import Struct

Mode = Literal["unmanaged", "no_radio", "off", "searching", "joining", "home", "cable", "own"]
Security = Literal["open", "wpa2", "wpa3", "unsupported"]
Failure = Literal["wrong_password", "not_found", "no_address", "failed"]
Refusal = Literal["unavailable", "busy", "already_on", "bad_name", "bad_password", "unsupported"]


class Network(Struct, frozen=True):
    """A network that the radio has heard. `strength` is in per cent."""

    name: str
    security: Security = "wpa2"
    strength: int = 0


class Login(Struct, frozen=True):
    name: str
    password: str = ""

    def __repr__(self) -> str:
        return f"Login({self.name!r}, …)"  # so that no log can hold the password


class Failed(Struct, frozen=True):
    """How the latest try to join a network went wrong."""

    name: str
    why: Failure


class State(Struct, frozen=True):
    mode: Mode = "searching"
    name: str = ""  # of the network that the table is on, or is joining
    own: Login | None = None  # of the table's own network, even while that is down
    knows_a_network: bool = False
    nearby: tuple[Network, ...] = ()  # as of the last scan; the radio cannot scan while it offers a network
    failed: Failed | None = None
    busy: bool = False  # with a `Join` or a `Search`


class Use(Struct, frozen=True, tag=True):
    """What is going on at the table. It is sent every few seconds, and the answer keeps the table up to date."""

    phones: bool = False  # one has the page open
    playing: bool = False
    inviting: bool = False  # the screen is given over to the codes that phones scan


class Join(Struct, frozen=True, tag=True):
    login: Login


class Search(Struct, frozen=True, tag=True):
    """Scan now, and go to a known network if one is there."""


Request = Use | Join | Search


class Answer(Struct, frozen=True):
    state: State
    refusal: Refusal | None = None
