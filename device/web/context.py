"""What the routes share, and how they say no."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import TypeVar

import msgspec
from aiohttp import web

from brickref.device.i18n import Words
from brickref.device.parts import Inbox, Pictures, Update
from brickref.device.parts.gate import MOST_BYTES
from brickref.device.web.credentials import Credentials
from brickref.device.web.updates import Updates
from brickref.game.model.text import Param, Text

STARTING_S = 5.0
FOR_GUESTS = "guests"  # how the name of such a route begins

Form = TypeVar("Form")


class HttpRefusal(Exception):
    """Becomes a response with this status, in the shape of a refused command's reply."""

    def __init__(self, status: HTTPStatus, code: str, /, **params: Param) -> None:
        super().__init__(code)
        self.status = status
        self.reason = Text(code, params)


@dataclass(frozen=True)
class WebContext:
    inbox: Inbox
    pictures: Pictures
    data: Path
    credentials: Credentials
    updates: Updates = field(default_factory=Updates)

    @property
    def words(self) -> Words:
        return Words(self.updates.latest.public.language if self.updates.latest else "en")

    async def update(self) -> Update:
        """The latest update. The port opens a moment before there is one."""
        if self.updates.latest is None:
            await self.updates.wait_for_change(self.updates.stamp, STARTING_S)
        if self.updates.latest is None:
            raise HttpRefusal(HTTPStatus.SERVICE_UNAVAILABLE, "table_not_answering")
        return self.updates.latest

    def seat_held_by(self, request: web.Request) -> str | None:
        """The id of the seat, whose player may not be in this game."""
        return self.credentials.seat_of(request.headers.get("X-Seat-Token", ""))

    def is_approved(self, request: web.Request) -> bool:
        return self.credentials.is_approved(approval_in(request))

    def check_approval(self, request: web.Request) -> None:
        if not self.is_approved(request):
            raise HttpRefusal(HTTPStatus.FORBIDDEN, "needs_approval")

    def check_code(self, request: web.Request) -> None:
        """Checks the join code again after a wait, during which it may have been renewed."""
        if not self.credentials.admits(code_in(request)):
            raise HttpRefusal(HTTPStatus.UNAUTHORIZED, "wrong_join_code")


def for_guests(*routes: web.RouteDef) -> list[web.RouteDef]:
    """Opens these routes to any phone with the join code. Every other route needs an approved phone."""

    def name(route: web.RouteDef) -> str:
        return f"{FOR_GUESTS}." + re.sub(r"\W", "_", route.method + route.path)

    return [web.route(route.method, route.path, route.handler, name=name(route)) for route in routes]


def approval_in(request: web.Request) -> str:
    return request.headers.get("X-Approval", "")


def code_in(request: web.Request) -> str:
    scheme, _, code = request.headers.get("Authorization", "").partition(" ")
    return code.strip() if scheme.lower() == "bearer" else ""


def as_json(data: object, status: int = HTTPStatus.OK) -> web.Response:
    return web.Response(body=msgspec.json.encode(data), status=status, content_type="application/json")


async def read_at_most(request: web.Request, limit: int) -> bytes:
    """Stops one byte past `limit`, so that the caller can tell that there was too much."""
    body = bytearray()
    try:
        while len(body) <= limit and (chunk := await request.content.read(limit + 1 - len(body))):
            body += chunk
    except web.RequestPayloadError:
        raise HttpRefusal(HTTPStatus.BAD_REQUEST, "bad_request") from None
    return bytes(body)


async def read_form(request: web.Request, form: type[Form], limit: int = MOST_BYTES) -> Form:
    try:
        return msgspec.json.decode(await read_at_most(request, limit), type=form)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise HttpRefusal(HTTPStatus.BAD_REQUEST, "bad_request") from None


async def deleted(delete: Callable[[str], object], name: str) -> web.Response:
    """A file that another phone has just deleted counts as deleted."""
    try:
        await asyncio.to_thread(delete, name)
    except OSError:
        raise HttpRefusal(HTTPStatus.INTERNAL_SERVER_ERROR, "not_deleted") from None
    return as_json({"ok": True})
