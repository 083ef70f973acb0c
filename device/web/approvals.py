"""Approving a phone, by the table's own button or with a code from `brickref doctor`, and withdrawing that."""

import secrets
import time
from collections.abc import Callable
from http import HTTPStatus

from aiohttp import web

from brickref.device.web.context import HttpRefusal, WebContext, approval_in, as_json, for_guests, read_form
from brickref.device.web.credentials import new_code
from brickref.device.web.knocks import Knocks
from brickref.game.model.values import Frozen

CODE_MINUTES = 10
MOST_TRIES = 5


class ApprovalCode:
    """A code that approves one phone. It lasts until it is used, replaced, too old or too often guessed at."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._code, self._until, self._tries_left = "", 0.0, 0

    def issue(self) -> str:
        self._code, self._until, self._tries_left = new_code(), self._clock() + 60 * CODE_MINUTES, MOST_TRIES
        return self._code

    def redeem(self, typed: str) -> bool:
        if self._tries_left == 0 or self._clock() > self._until:
            return False
        right = secrets.compare_digest("".join(typed.upper().split()).encode(errors="replace"), self._code.encode())
        self._tries_left = 0 if right else self._tries_left - 1
        return right


class _Application(Frozen, frozen=True):
    code: str | None = None  # with none, the table's button is asked


def routes(context: WebContext, knocks: Knocks, code: ApprovalCode) -> list[web.RouteDef]:
    credentials = context.credentials

    async def approve(request: web.Request) -> web.Response:
        typed = (await read_form(request, _Application)).code
        if typed is not None and not code.redeem(typed):
            raise HttpRefusal(HTTPStatus.CONFLICT, "wrong_approval_code")
        if typed is None and not await knocks.ask(None):
            raise HttpRefusal(HTTPStatus.CONFLICT, "not_approved")
        context.check_code(request)
        token = credentials.approve(replacing=approval_in(request))
        context.updates.wake()
        return as_json({"ok": True, "token": token})

    async def withdraw_own(request: web.Request) -> web.Response:
        credentials.withdraw(approval_in(request))
        context.updates.wake()
        return as_json({"ok": True})

    async def withdraw_others(request: web.Request) -> web.Response:
        credentials.withdraw_all_but(approval_in(request))
        context.updates.wake()
        return as_json({"ok": True})

    return [
        *for_guests(web.post("/api/approval", approve)),
        web.delete("/api/approval", withdraw_own),
        web.delete("/api/approval/others", withdraw_others),
    ]
