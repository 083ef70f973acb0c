"""The routes behind Creationary's phone pages: decks, house rules and the gallery."""

import asyncio
from http import HTTPStatus

from aiohttp import web

from brickref.device.games.creationary.files import CreationaryFiles
from brickref.device.games.creationary.files.gallery import Gallery
from brickref.device.games.creationary.files.house_rules import write_house_rules
from brickref.device.web.context import HttpRefusal, WebContext, as_json, deleted, for_guests, read_form
from brickref.device.web.uploads import Uploads
from brickref.game.games.creationary import house
from brickref.game.games.creationary.cards import LEVELS
from brickref.game.model.text import Text, text

_LABELLED = ("minutes", "clock_minutes", "rounds", "target", "guesses", "double", *LEVELS)


def routes(context: WebContext) -> list[web.RouteDef]:
    files = CreationaryFiles(context.data)
    decks = Uploads(context, "decks", files.decks)
    return [*decks.routes(), *_house_rules(context, files), *_gallery(files.gallery)]


def _for_a_form(problem: Text) -> Text:
    """A form has labels, where a file has lines, keys and brackets."""
    inner = problem.params.get("problem")
    problem = inner if problem.code == "file_line" and isinstance(inner, Text) else problem
    params = problem.params
    if problem.code in ("toml_needs_number", "toml_needs_whole") and params["key"] in _LABELLED:
        label = text(f"form_{params['key']}")
        return text(problem.code, key=label, least=params["least"], most=params["most"])
    if problem.code == "toml_too_many":
        return text("form_too_many", most=params["most"])
    if problem.code == "toml_move_up":
        return text("house_category_name", name=params["key"])
    if problem.code == "house_unknown_handicap":
        return text("form_challenge_is_listed", found=params["found"])
    return text("form_mistake") if problem.code.startswith("toml_") or problem.code == "house_unknown_face" else problem


def _house_rules(context: WebContext, files: CreationaryFiles) -> list[web.RouteDef]:
    uploads = Uploads(context, "rules", files.house_rules)

    async def blank_form(request: web.Request) -> web.Response:
        """The box's rules and the family's, and the names of all that the form can offer."""
        presets, _ = await asyncio.to_thread(files.house_rules.load)
        taught = [tile for tile in (await context.update()).status.taught if tile not in house.BOX_FACES]
        tiles = (*house.BOX_DIE, *taught, *(tile for preset in presets.values() for tile in preset.die))
        form = {
            "box": house.HouseRules(),
            "presets": list(presets.values()),
            "tiles": {tile: house.tile_name(tile) for tile in tiles},
            "faces": {face: house.face_name(face) for face in house.BOX_FACES | house.IDEAS},
            "handicaps": {handicap: house.handicap_name(handicap) for handicap in house.HANDICAPS},
        }
        return as_json(context.words.spell(form))

    async def filled_form(request: web.Request) -> web.Response:
        # By way of the file, so that the form is checked exactly as a file is.
        content = write_house_rules(await read_form(request, house.HouseRules))
        return await uploads.add(request, content, _for_a_form)

    path = "/private/rules-form"
    return [*uploads.routes(), *for_guests(web.get(path, blank_form), web.post(path, filled_form))]


def _gallery(gallery: Gallery) -> list[web.RouteDef]:
    async def photos(request: web.Request) -> web.Response:
        return as_json(await asyncio.to_thread(lambda: {"photos": gallery.photos(), "full": gallery.full}))

    async def photo(request: web.Request) -> web.Response:
        jpeg = await asyncio.to_thread(gallery.read, request.match_info["id"])
        if jpeg is None:
            raise HttpRefusal(HTTPStatus.NOT_FOUND, "no_such_file")
        return web.Response(body=jpeg, content_type="image/jpeg")

    async def delete(request: web.Request) -> web.Response:
        return await deleted(gallery.delete, request.match_info["id"])

    return [
        *for_guests(web.get("/private/gallery", photos), web.get("/private/gallery/{id}", photo)),
        web.delete("/private/gallery/{id}", delete),
    ]
