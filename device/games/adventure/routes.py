"""The routes behind the adventures' phone pages: the family's own files, and the editor."""

from aiohttp import web

from brickref.device.games.adventure.editor.routes import Editor
from brickref.device.games.adventure.files import AdventureStore
from brickref.device.web.context import WebContext
from brickref.device.web.uploads import Uploads


def routes(context: WebContext) -> list[web.RouteDef]:
    return [*Uploads(context, "adventures", AdventureStore(context.data)).routes(), *Editor(context).routes()]
