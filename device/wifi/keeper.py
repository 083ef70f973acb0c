"""Decides which network the table is on. docs/builders/network.md gives the rules in words."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from brickref.device.wifi.logins import is_name, password_fault
from brickref.device.wifi.messages import (
    Answer,
    Failed,
    Failure,
    Join,
    Login,
    Mode,
    Network,
    Refusal,
    Request,
    Search,
    State,
    Use,
)

CABLE_S = 10.0  # with no network known, the wait for a cable to get its address
HOME_S = 45.0  # with one known, the wait for it to appear or come back
JOINING_S = 120.0  # the most that NetworkManager's own tries may put the table's network off
SEARCH_GAPS_S = (60.0, 60.0, 120.0, 300.0)  # between searches for a known network; the last repeats
PHONES_S = 600.0  # no search comes sooner after a phone has been in play
INVITING_S = 30.0
ANSWER_S = 1.5  # for the answer to reach the phone that asked, before its network goes

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Links:
    """How the machine is connected now."""

    radio: Mode  # never "cable"
    name: str = ""
    cable: bool = False


class Radio(Protocol):
    """What the keeper needs of NetworkManager. Each call returns when the thing is done."""

    def links(self) -> Links: ...

    def own_login(self) -> Login: ...

    def knows_a_network(self) -> bool: ...

    def scan(self, hidden: str = "") -> tuple[Network, ...]:
        """A network that hides its name is heard only if that is given."""

    def phones(self) -> int:
        """How many are on the table's own network."""

    def start_own(self) -> None: ...

    def stop_own(self) -> None: ...

    def join_known(self) -> None:
        """Tries the known networks that the last scan heard, the one used last first."""

    def join(self, login: Login) -> Failure | None:
        """Tries a network that the last scan heard. It becomes a known one only if this works."""


class Keeper:
    """`turn` does the slow work on one thread, while `answer` serves the table on another."""

    def __init__(
        self, radio: Radio, clock: Callable[[], float] = time.monotonic, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._radio, self._clock, self._sleep = radio, clock, sleep
        self.state = State()
        self._asked: Join | Search | None = None
        self._connected_at = clock()
        self._search_at = clock() + SEARCH_GAPS_S[0]
        self._searches = 0
        self._phones = 0
        self._phones_played = False

    def answer(self, request: Request) -> Answer:
        refusal = None
        if isinstance(request, Use):
            self._note(request)
        elif not (refusal := self._refusal(request)):
            self._asked = request
        busy = self._asked is not None  # read first, so that a state that is not busy has the outcome
        return Answer(replace(self.state, busy=busy), refusal)

    def turn(self) -> None:
        links = self._look()
        if self._asked:
            try:
                self._do(self._asked, links)
            finally:
                self._asked = None
        elif links.radio == "own":
            self._leave_own_if_due(links)
        elif links.radio in ("searching", "joining") and not links.cable:
            self._offer_own_if_due(links)
        else:
            self._connected_at, self._searches, self._phones_played = self._clock(), 0, False

    def lost_touch(self) -> None:
        """NetworkManager is not answering. Once it does, it gets the usual time to connect."""
        self.state, self._connected_at = State("unmanaged"), self._clock()

    def _note(self, use: Use) -> None:
        if self.state.mode != "own":
            return
        self._phones_played |= use.phones
        # A phone sleeps while its owner builds, and may leave the network meanwhile.
        if use.phones or (use.playing and self._phones_played):
            self._put_off_search(PHONES_S)
        elif use.inviting:
            self._put_off_search(INVITING_S)

    def _put_off_search(self, seconds: float) -> None:
        self._search_at = max(self._search_at, self._clock() + seconds)

    def _refusal(self, request: Join | Search) -> Refusal | None:
        if self.state.mode in ("unmanaged", "no_radio", "off"):
            return "unavailable"
        if self._asked:
            return "busy"
        if isinstance(request, Search):
            return None
        login = request.login
        if self.state.mode == "home" and login.name == self.state.name:
            return "already_on"
        if network := self._heard(login.name):
            return password_fault(login.password, network.security)
        if not is_name(login.name):
            return "bad_name"
        return password_fault(login.password, "wpa2") if login.password else None

    def _heard(self, name: str) -> Network | None:
        return next((each for each in self.state.nearby if each.name == name), None)

    def _look(self) -> Links:
        links = self._radio.links()
        mode = "cable" if links.cable and links.radio in ("searching", "joining") else links.radio
        if (mode, links.name) != (self.state.mode, self.state.name):
            log.info("The Wi-Fi is now: %s", mode)
            self.state = replace(self.state, mode=mode, name=links.name)
        if mode not in ("no_radio", "off"):
            self.state = replace(self.state, own=self._radio.own_login(), knows_a_network=self._radio.knows_a_network())
        return links

    def _scan(self, hidden: str = "") -> None:
        nearby = self._radio.scan(hidden)
        self.state = replace(self.state, nearby=nearby)

    def _do(self, request: Join | Search, links: Links) -> None:
        if isinstance(request, Search) and self.state.mode in ("home", "cable"):
            self._scan()
            return
        self._sleep(ANSWER_S)
        if isinstance(request, Search):
            self._search()
        else:
            self._join(request.login, links)

    def _join(self, login: Login, before: Links) -> None:
        self.state = replace(self.state, mode="joining", name=login.name, failed=None)
        self._radio.stop_own()
        if failure := self._try(login):
            log.warning("The table could not join the network that a phone chose: %s", failure)
            if before.radio == "home":
                self._radio.join_known()
            self._offer_own()
            if before.radio == "own":
                self._put_off_search(PHONES_S)  # whoever asked is about to try again
            self.state = replace(self.state, failed=Failed(login.name, failure))
        self._look()

    def _try(self, login: Login) -> Failure | None:
        """Listens first, so that the table leaves a home's network only for one that is there."""
        self._scan()
        if not self._heard(login.name) and is_name(login.name):
            self._scan(hidden=login.name)
        network = self._heard(login.name)
        if network is None:
            return "not_found"
        if password_fault(login.password, network.security):
            return "wrong_password"
        return self._radio.join(login)

    def _search(self) -> None:
        self.state = replace(self.state, mode="searching", name="", failed=None)
        self._radio.stop_own()
        self._scan()
        self._radio.join_known()
        self._offer_own()

    def _offer_own_if_due(self, links: Links) -> None:
        patience = JOINING_S if links.radio == "joining" else HOME_S if self.state.knows_a_network else CABLE_S
        if self._clock() - self._connected_at >= patience:
            self._search()

    def _leave_own_if_due(self, links: Links) -> None:
        phones = self._radio.phones()
        if phones > self._phones:
            self._put_off_search(PHONES_S)
        self._phones = phones
        if self._clock() >= self._search_at and (links.cable or self.state.knows_a_network):
            self._searches += 1
            self._search()

    def _offer_own(self) -> None:
        """Starts the table's own network, unless the table is connected after all."""
        links = self._radio.links()
        self._connected_at = self._clock()  # so that a radio that fails at this is not asked again at once
        if links.radio != "home" and not links.cable:
            self._radio.start_own()
            self._search_at = self._clock() + SEARCH_GAPS_S[min(self._searches, len(SEARCH_GAPS_S) - 1)]
        self._look()
