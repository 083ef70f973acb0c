"""Runs the web server on a thread of its own, and tells the table how phones can join."""

import asyncio
import errno
import logging
import socket
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError

from brickref.device.parts import Inbox, Pictures, Update
from brickref.device.web import api, approvals, page_routes, players, recordings, table_test, watch
from brickref.device.web.access import access_control, add_headers
from brickref.device.web.address import reachable_host
from brickref.device.web.context import WebContext
from brickref.device.web.credentials import Credentials
from brickref.device.web.knocks import Knocks
from brickref.device.web.seats import Seats
from brickref.game.model.requests import ForgetPlayer, KnockAnswered, RenewJoinCode
from brickref.game.model.signals import Report, Trouble
from brickref.game.model.text import Text, text

REFRESH_S = 3.0  # how soon a new address, a freed port or a mended disk is noticed
SHUTDOWN_S = 0.1
PAGE_OPEN_S = 5.0  # an open page asks every second

_log = logging.getLogger(__name__)
# A phone that tries https, or walks out of range, is no fault of ours and earns no traceback.
_NOT_OUR_FAULT = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _NOT_OUR_FAULT)))


GameRoutes = Callable[[WebContext], Iterable[web.AbstractRouteDef]]


class Phones:
    """A `Part`. `join_url` is empty while phones cannot join. Port 0 picks a free one, and no `listen` opens none.

    `routes` and `pages` are what the games add, the second by the name of each game.
    """

    def __init__(
        self,
        inbox: Inbox,
        pictures: Pictures,
        data: Path,
        listen: tuple[str, int] | None,
        *,
        routes: Iterable[GameRoutes],
        pages: Mapping[str, Path],
    ) -> None:
        self._address: str | None = listen[0] if listen else None
        self.port: int = listen[1] if listen else 0
        self.join_url = ""
        self._context = WebContext(inbox, pictures, data, Credentials(data / "phones.json"))
        self._knocks = Knocks(self._context)
        self.approval_code = approvals.ApprovalCode()
        self._socket: socket.socket | None = None
        self._problems: tuple[Text, ...] = ()
        self._refresh()
        self._runner = web.AppRunner(
            self._application(routes, pages),
            logger=_log,
            access_log=None,
            auto_decompress=False,
            handler_cancellation=True,
            shutdown_timeout=SHUTDOWN_S,
        )
        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    @property
    def join_code(self) -> str:
        return self._context.credentials.code

    def page_is_open(self) -> bool:
        return time.monotonic() - self._context.updates.watched_at < PAGE_OPEN_S

    def follow(self, update: Update) -> None:
        with suppress(RuntimeError):  # already closed
            self._loop.call_soon_threadsafe(self._receive, update)

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _application(self, games: Iterable[GameRoutes], pages: Mapping[str, Path]) -> web.Application:
        application = web.Application(middlewares=[access_control(self._context)])
        application.on_response_prepare.append(add_headers)
        application.add_routes(page_routes.routes(self._context, pages))
        application.add_routes(Seats(self._context, self._knocks).routes())
        application.add_routes(approvals.routes(self._context, self._knocks, self.approval_code))
        for routes in (api.routes, watch.routes, players.routes, recordings.routes, table_test.routes, *games):
            application.add_routes(routes(self._context))
        return application

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        await self._runner.setup()
        while True:
            if self._socket and not self._runner.sites:
                await web.SockSite(self._runner, self._socket).start()
            try:
                await asyncio.wait_for(self._closing.wait(), REFRESH_S)
                break
            except TimeoutError:
                self._context.credentials.retry_saving()
                self._refresh()
        await self._runner.cleanup()

    def _receive(self, update: Update) -> None:
        for event in update.events:
            if isinstance(event, RenewJoinCode):
                self._context.credentials.renew()
                self._refresh()
            elif isinstance(event, KnockAnswered):
                self._knocks.answered(event)
            elif isinstance(event, ForgetPlayer):
                for seat in filter(self._context.credentials.is_taken, event.seats):
                    self._context.credentials.free(seat)
        self._context.updates.put(update)

    def _refresh(self) -> None:
        """Opens the port if it is not open yet, and reports what has changed."""
        if self._address is None:
            return
        url, problems = "", self._context.credentials.problems
        if failure := self._open_port(self._address):
            problems += (failure,)
        elif address := reachable_host(self._address):
            # Browsers do not send what follows the #, so the code is in no request line or log.
            url = f"http://{address}:{self.port}/#{self.join_code}"
        if url != self.join_url:
            self.join_url = url
            self._context.inbox.put(Report(join_url=url))
        if problems != self._problems:
            self._problems = problems
            self._context.inbox.put(Trouble("phones", problems))

    def _open_port(self, host: str) -> Text | None:
        if self._socket is None:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            try:
                self._socket = socket.create_server((host, self.port), family=family, dualstack_ipv6=host == "::")
            except (OSError, ValueError, OverflowError) as error:
                if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
                    return text("phones_port_in_use", port=self.port)
                return text("phones_cannot_listen", address=f"{host}:{self.port}")
            self.port = self._socket.getsockname()[1]
        return None
