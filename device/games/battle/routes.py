"""The routes behind Fantasy Battle's phone pages: the family's own tables, and the sums of a character sheet."""

from http import HTTPStatus

from aiohttp import web

from brickref.device.games.battle.files import BattleFiles
from brickref.device.web.context import HttpRefusal, WebContext, as_json, for_guests, read_form
from brickref.device.web.uploads import Uploads
from brickref.game.games.battle.allowance import allowance
from brickref.game.games.battle.tables import Sheet, Tables
from brickref.game.games.battle.views import BattleView
from brickref.game.model.rules import Viewer
from brickref.game.model.text import Refused


def routes(context: WebContext) -> list[web.RouteDef]:
    async def allowed(request: web.Request) -> web.Response:
        draft = await read_form(request, Sheet)
        battle = (await context.update()).snapshot(Viewer("phone")).part(BattleView)
        try:
            return as_json(allowance(draft, battle.catalogue.tables if battle and battle.catalogue else Tables()))
        except Refused as refused:
            raise HttpRefusal(HTTPStatus.CONFLICT, refused.reason.code, **refused.reason.params) from None

    uploads = Uploads(context, "tables", BattleFiles(context.data).tables)
    return [*uploads.routes(), *for_guests(web.post("/private/battle/allowance", allowed))]
