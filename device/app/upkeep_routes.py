"""What a phone can do for the machine itself: name the home's broker, and save a report of a bug."""

import asyncio
from collections.abc import Callable, Iterable
from http import HTTPStatus

from aiohttp import web

from brickref.device.app.broker import Broker
from brickref.device.app.broker_form import BrokerForm
from brickref.device.doctor.report import report
from brickref.device.service.own_login import is_ours
from brickref.device.settings import model
from brickref.device.web.context import HttpRefusal, WebContext, as_json, read_form
from brickref.game.model.status import Check
from brickref.game.model.text import Text


def routes(broker: Broker, check_up: Callable[[], Iterable[Check]], context: WebContext) -> list[web.RouteDef]:
    async def show(request: web.Request) -> web.Response:
        """Answers with the broker's settings, but never the password, which often opens Home Assistant too."""
        now = model.Mqtt() if is_ours(broker.settings) else broker.settings
        return as_json({"broker": now.broker, "username": now.username, "tls": now.tls})

    async def connect(request: web.Request) -> web.Response:
        wanted = (await read_form(request, BrokerForm)).applied_to(broker.settings)
        return done(await asyncio.to_thread(broker.connect, wanted))

    async def disconnect(request: web.Request) -> web.Response:
        return done(await asyncio.to_thread(broker.disconnect))

    def done(problem: Text | None) -> web.Response:
        if problem:
            raise HttpRefusal(HTTPStatus.CONFLICT, problem.code, **problem.params)
        return as_json({"ok": True, "own": is_ours(broker.settings)})

    async def bug_report(request: web.Request) -> web.Response:
        secrets = context.credentials.code, broker.settings.password, broker.fallback().password
        return web.Response(text=await asyncio.to_thread(lambda: report(check_up(), secrets)))

    return [
        web.get("/private/broker", show),
        web.post("/private/broker", connect),
        web.delete("/private/broker", disconnect),
        web.get("/private/report", bug_report),
    ]
