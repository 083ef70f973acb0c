"""The table's end of the socket to the Wi-Fi service."""

import socket
import threading
import time
from collections.abc import Callable

import msgspec

from brickref.device.parts import Inbox, Update
from brickref.device.wifi.messages import Answer, Failed, Request, Search, State, Use
from brickref.game.model.requests import SearchForWifi
from brickref.game.model.signals import Report, Trouble
from brickref.game.model.status import OwnWifi, Wifi
from brickref.game.model.text import Text, text

SOCKET_VARIABLE = "BRICKREF_WIFI"  # only brickref.service sets it, so no other table touches the network
POLL_S = 2.0
ANSWER_S = 1.0
PLAYING_S = 300.0  # after the last move
SAY_FAILURE_S = 180.0  # long enough for a phone to find its way back


def describe(state: State) -> Text:
    """One sentence on the state of the Wi-Fi."""
    mode = "searching" if state.mode == "joining" and not state.name else state.mode
    return text(f"wifi_{mode}", name=state.name)


def describe_failure(failed: Failed) -> Text:
    return text(f"wifi_{failed.why}", name=failed.name)


class WifiLink:
    """The `Part` that tells the service what is going on at the table, and the table how it is connected."""

    def __init__(self, path: str, inbox: Inbox, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._inbox, self._clock = path, inbox, clock
        self.state = State()
        self._reported = Wifi()
        self._revision: int | None = None
        self._playing_until = self._failure_until = 0.0
        self._inviting = self._search = False
        self._closing = threading.Event()

    def start(self, page_is_open: Callable[[], bool]) -> None:
        """Polls on a thread of its own, until it is closed."""

        def run() -> None:
            while not self._closing.is_set():
                self.poll(page_is_open())
                self._closing.wait(POLL_S)

        threading.Thread(target=run, name="wifi", daemon=True).start()

    def follow(self, update: Update) -> None:
        if update.public.revision != self._revision:
            self._revision = update.public.revision
            if update.public.game:
                self._playing_until = self._clock() + PLAYING_S
        self._inviting = update.menu == "phones" and not update.public.asleep
        if any(isinstance(event, SearchForWifi) for event in update.events):
            self._search = True

    def close(self) -> None:
        self._closing.set()

    def ask(self, request: Request) -> Answer:
        try:
            with socket.socket(socket.AF_UNIX) as line:
                line.settimeout(ANSWER_S)
                line.connect(self._path)
                line.sendall(msgspec.json.encode(request) + b"\n")
                with line.makefile("rb") as answer:
                    return msgspec.json.decode(answer.read(), type=Answer)
        except TimeoutError:
            return Answer(self.state, "busy")
        except (OSError, msgspec.DecodeError):
            return Answer(State("unmanaged"), "unavailable")

    def poll(self, page_is_open: bool) -> None:
        if self._search:
            self._search = False
            self.ask(Search())
        use = Use(page_is_open, self._clock() < self._playing_until, self._inviting)
        before, self.state = self.state, self.ask(use).state
        self._report_state()
        self._report_failure(before.failed)

    def _report_state(self) -> None:
        state = self.state
        own = OwnWifi(state.own.name, state.own.password) if state.own and state.mode == "own" else None
        wifi = Wifi(describe(state), own, can_search=own is not None and state.knows_a_network)
        if wifi != self._reported:
            self._reported = wifi
            self._inbox.put(Report(wifi=wifi))

    def _report_failure(self, before: Failed | None) -> None:
        failed = self.state.failed
        if failed and failed != before:
            self._failure_until = self._clock() + SAY_FAILURE_S
            self._inbox.put(Trouble("wifi", (describe_failure(failed),)))
        elif self._failure_until and (not failed or self._clock() >= self._failure_until):
            self._failure_until = 0.0
            self._inbox.put(Trouble("wifi"))
