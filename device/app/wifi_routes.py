"""Lets an approved phone see the table's Wi-Fi, and pick another."""

import asyncio
from http import HTTPStatus

from aiohttp import web

from brickref.device.web.context import HttpRefusal, WebContext, as_json, read_form
from brickref.device.wifi.link import WifiLink, describe, describe_failure
from brickref.device.wifi.messages import Join, Login, Request, Search, State, Use


def routes(link: WifiLink | None, context: WebContext) -> list[web.RouteDef]:
    async def ask(request: Request) -> State:
        if link is None:
            raise HttpRefusal(HTTPStatus.NOT_FOUND, "wifi_not_here")
        answer = await asyncio.to_thread(link.ask, request)
        if answer.refusal and not isinstance(request, Use):
            code = answer.state.mode if answer.refusal == "unavailable" else answer.refusal
            raise HttpRefusal(HTTPStatus.CONFLICT, f"wifi_{code}")
        return answer.state

    async def show(request: web.Request) -> web.Response:
        state, say = await ask(Use()), context.words.say
        return as_json(
            {
                "mode": state.mode,
                "busy": state.busy,
                "name": state.name,
                "said": say(describe(state)),
                "failed": state.failed and say(describe_failure(state.failed)),
                "nearby": state.nearby,
                "own": state.own,
            }
        )

    async def join(request: web.Request) -> web.Response:
        """Answers before the table tries, since the try ends the network that carries the answer."""
        await ask(Join(await read_form(request, Login)))
        return as_json({"ok": True})

    async def search(request: web.Request) -> web.Response:
        await ask(Search())
        return as_json({"ok": True})

    return [web.get("/private/wifi", show), web.post("/private/wifi", join), web.post("/private/wifi/search", search)]
