"""The page's own files and phrases, and those that each game adds. None of it needs the join code."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from aiohttp import web

from brickref.device.i18n import page_phrases
from brickref.device.web.context import WebContext, as_json

PAGE = Path(__file__).parent / "page"
ASSETS = Path(__file__).parent.parent / "assets"
# What every page may use. In any other sheet, each rule begins with the class that the sheet is named after.
COMMON_SHEETS = tuple(PAGE / "css" / name for name in ("base.css", "bricks.css", "forms.css"))


def style_sheets(games: Iterable[Path]) -> list[Path]:
    """All of them, in the order in which they apply."""
    found = (sheet for folder in (PAGE / "css", *games) for sheet in sorted(folder.glob("*.css")))
    return list(dict.fromkeys((*COMMON_SHEETS, *found)))


def routes(context: WebContext, games: Mapping[str, Path]) -> list[web.AbstractRouteDef]:
    """The routes for the page's files and phrases. `games` has the folder of each game's pages."""

    async def page(request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE / "index.html")

    async def words(request: web.Request) -> web.Response:
        language = context.words.language
        return as_json({"language": language, "phrases": page_phrases(language)})

    async def scripts(request: web.Request) -> web.Response:
        lines = (f'export * as {game} from "./games/{game}/game.js";' for game in games)
        return web.Response(text="\n".join(lines), content_type="text/javascript")

    async def styles(request: web.Request) -> web.Response:
        text = "\n".join(sheet.read_text("utf-8") for sheet in style_sheets(games.values()))
        return web.Response(text=text, content_type="text/css")

    return [
        web.get("/", page, name="page"),
        web.get("/private/games.js", scripts, name="page.scripts"),
        web.get("/private/styles.css", styles, name="page.styles"),
        web.static("/private/page", PAGE, name="page.shared"),
        *(web.static(f"/private/games/{game}", folder, name=f"page.of_{game}") for game, folder in games.items()),
        web.static("/private/assets", ASSETS, name="assets"),
        web.get("/private/words", words, name="words"),
    ]
