"""The routes behind Creationary's phone pages: decks, house rules and the gallery."""

import asyncio
from http import HTTPStatus

from aiohttp import web
from msgspec.structs import replace

from brickref.device.games.creationary.files import CreationaryFiles
from brickref.device.games.creationary.files.gallery import Gallery
from brickref.device.games.creationary.files.house_rules import write_house_rules
from brickref.device.web.context import HttpRefusal, WebContext, as_json, deleted, for_guests, read_form
from brickref.device.web.uploads import Uploads
from brickref.game.games.creationary import forms
from brickref.game.games.creationary.house import HouseRules
from brickref.game.games.creationary.views import CreationaryView
from brickref.game.model.rules import Viewer
from brickref.game.model.text import Text, text


def routes(context: WebContext) -> list[web.RouteDef]:
    files = CreationaryFiles(context.data)
    decks = Uploads(context, "decks", files.decks)
    return [*decks.routes(), *_house_rules(context, files), *_gallery(context, files.gallery)]


def _for_a_form(problem: Text) -> Text:
    """The problem as the form shows it, with no line number.

    The form keeps to the limits itself, so no message needs to name a key or a type.
    """
    inner = problem.params.get("problem")
    problem = inner if problem.code == "file_line" and isinstance(inner, Text) else problem
    if problem.code == "house_unknown_handicap":
        return text("form_challenge_is_listed", found=problem.params["found"])
    return text("form_mistake") if problem.code.startswith("toml_") or problem.code == "house_unknown_face" else problem


def _house_rules(context: WebContext, files: CreationaryFiles) -> list[web.RouteDef]:
    uploads = Uploads(context, "rules", files.house_rules)

    async def blank_form(request: web.Request) -> web.Response:
        """For the saved rules of this `name`, or with none, for new ones."""
        presets, _ = await asyncio.to_thread(files.house_rules.load)
        name = request.query.get("name")
        rules = presets.get(name) if name else HouseRules()
        if rules is None:
            raise HttpRefusal(HTTPStatus.UNPROCESSABLE_ENTITY, "form_file_has_mistake")
        return as_json(context.words.spell(forms.house_rules(rules, (await context.update()).status.taught)))

    async def filled_form(request: web.Request) -> web.Response:
        rules = await read_form(request, HouseRules)
        rules = replace(rules, die={tile: face for tile, face in rules.die.items() if face})
        # By way of the file, so that the form is checked exactly as a file is.
        return await uploads.add(request, write_house_rules(rules), _for_a_form)

    path = "/private/rules-form"
    return [*uploads.routes(), *for_guests(web.get(path, blank_form), web.post(path, filled_form))]


def _gallery(context: WebContext, gallery: Gallery) -> list[web.RouteDef]:
    async def withheld() -> set[str]:
        """The keys of the photos that would give away a word which undo has made secret again."""
        game = (await context.update()).snapshot(Viewer("phone")).part(CreationaryView)
        return {name.removeprefix("photo-") for name in game.withheld} if game else set()

    async def photos(request: web.Request) -> web.Response:
        stored, full = await asyncio.to_thread(lambda: (gallery.photos(), gallery.full))
        hidden = await withheld()
        return as_json({"photos": [photo for photo in stored if photo.key not in hidden], "full": full})

    async def photo(request: web.Request) -> web.Response:
        id = request.match_info["id"]
        jpeg = await asyncio.to_thread(gallery.read, id)
        if jpeg is None or id.endswith(tuple(await withheld())):
            raise HttpRefusal(HTTPStatus.NOT_FOUND, "no_such_file")
        return web.Response(body=jpeg, content_type="image/jpeg")

    async def delete(request: web.Request) -> web.Response:
        return await deleted(gallery.delete, request.match_info["id"])

    return [
        *for_guests(web.get("/private/gallery", photos), web.get("/private/gallery/{id}", photo)),
        web.delete("/private/gallery/{id}", delete),
    ]
