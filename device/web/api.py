"""The public routes: the snapshot, and commands."""

import asyncio
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from typing import Self

import msgspec
from aiohttp import web

from brickref.device.parts import Reply
from brickref.device.parts.gate import MOST_BYTES, Gate
from brickref.device.web.context import HttpRefusal, WebContext, as_json, for_guests, read_at_most
from brickref.game.model.rules import PUBLIC

ANSWER_S = 10.0
MOST_SENDERS = 256
MOST_RECENT = 8
AT_ONCE_S = 0.5  # two phones that send the same within this time count once, even if their revisions differ

_STATUS_BY_CODE = {
    "needs_approval": HTTPStatus.FORBIDDEN,
    "too_big": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "too_fast": HTTPStatus.TOO_MANY_REQUESTS,
    "busy": HTTPStatus.SERVICE_UNAVAILABLE,
    "fault": HTTPStatus.INTERNAL_SERVER_ERROR,
} | dict.fromkeys(("bad_json", "not_an_object", "too_deep", "unknown_command", "bad_field"), HTTPStatus.BAD_REQUEST)


class _Gist(msgspec.Struct):
    """What a phone's command asks for, without its id and revision."""

    phone: str
    fields: dict[str, object]
    at: float

    @classmethod
    def of(cls, request: web.Request, payload: bytes) -> Self | None:
        """The gist of a phone's command. None for a program's commands, which all count."""
        with suppress(KeyError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            phone, fields = request.headers["X-Phone"], msgspec.json.decode(payload, type=dict[str, object])
            return cls(phone, fields | {"id": None, "revision": None}, time.monotonic())
        return None

    def repeats(self, earlier: "_Gist") -> bool:
        return self.phone != earlier.phone and self.fields == earlier.fields and self.at - earlier.at < AT_ONCE_S


def routes(context: WebContext) -> list[web.RouteDef]:
    recent: deque[_Gist] = deque(maxlen=MOST_RECENT)

    @lru_cache(MOST_SENDERS)
    def gate_for(sender: str | None) -> Gate:
        return Gate(context.inbox)

    async def state(request: web.Request) -> web.Response:
        return as_json(msgspec.Raw((await context.update()).json(PUBLIC)))

    async def command(request: web.Request) -> web.Response:
        payload = await read_at_most(request, MOST_BYTES)
        if gist := _Gist.of(request, payload):
            if any(map(gist.repeats, recent)):
                raise HttpRefusal(HTTPStatus.CONFLICT, "someone_was_first")
            recent.append(gist)
        answer: Future[Reply] = Future()
        answer.set_running_or_notify_cancel()  # so that the table can still answer a phone that has gone
        guest = not context.is_approved(request)
        gate_for(request.remote).submit(payload, answer.set_result, context.words.language, guest=guest)
        try:
            reply = await asyncio.wait_for(asyncio.wrap_future(answer), ANSWER_S)
        except TimeoutError:
            raise HttpRefusal(HTTPStatus.SERVICE_UNAVAILABLE, "table_not_answering") from None
        if gist and not reply.ok and gist in recent:
            recent.remove(gist)
        status = HTTPStatus.OK if reply.ok else _STATUS_BY_CODE.get(reply.code or "", HTTPStatus.CONFLICT)
        return as_json(reply.as_json(), status)

    return for_guests(web.get("/api/state", state), web.post("/api/command", command))
