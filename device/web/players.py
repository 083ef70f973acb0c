"""Each player's page, for a phone that looks at it without taking the table's screen."""

from http import HTTPStatus

from aiohttp import web

from brickref.device.web.context import HttpRefusal, WebContext, as_json, for_guests


def routes(context: WebContext) -> list[web.RouteDef]:
    async def player(request: web.Request) -> web.Response:
        name = request.query.get("name", "")
        if (page := (await context.update()).player_page(name)) is None:
            raise HttpRefusal(HTTPStatus.NOT_FOUND, "no_such_player", name=name)
        return as_json(context.words.spell(page))

    return for_guests(web.get("/private/player", player))
