"""The last test of the table, for approved phones: its result, its frames to look through, and the file to save."""

import asyncio
from collections.abc import Callable
from contextlib import closing
from http import HTTPStatus
from typing import TypeVar

from aiohttp import web

from brickref.device.errors import BadInput
from brickref.device.files import table_test as file
from brickref.device.web.context import HttpRefusal, WebContext, as_json, deleted
from brickref.game.model.table_test import score, summary, what_to_change

Value = TypeVar("Value")


def routes(context: WebContext) -> list[web.RouteDef]:
    path = file.folder_in(context.data) / file.NAME

    def present_id() -> str | None:
        try:
            return str(path.stat().st_mtime_ns)
        except OSError:
            return None

    def check_id(request: web.Request) -> None:
        """A phone gets only the test that it has shown, and not one that has replaced it since."""
        if request.query.get("id", "") != present_id():
            raise HttpRefusal(HTTPStatus.NOT_FOUND, "test_is_gone")

    async def read(part: Callable[[file.SavedTest], Value]) -> Value:
        def opened() -> Value:
            with closing(file.SavedTest(path)) as saved:
                return part(saved)

        try:
            return await asyncio.to_thread(opened)
        except BadInput:
            raise HttpRefusal(HTTPStatus.NOT_FOUND, "test_is_gone") from None

    async def result(request: web.Request) -> web.Response:
        if (id := present_id()) is None:
            return as_json({"id": None})
        manifest, megabytes = await read(lambda saved: (saved.manifest, path.stat().st_size / 1e6))
        say, answers = context.words.say, manifest.answers
        return as_json(
            {
                "id": id,
                "frames": len(manifest.times),
                "megabytes": max(1, round(megabytes)),
                "score": list(map(say, summary(score(answers)))),
                "advice": list(map(say, what_to_change(answers))),
            }
        )

    async def frame(request: web.Request) -> web.Response:
        check_id(request)
        try:
            number = int(request.query.get("number", ""))
        except ValueError:
            raise HttpRefusal(HTTPStatus.BAD_REQUEST, "bad_request") from None
        return web.Response(body=await read(lambda saved: saved.frame(number)), content_type="image/jpeg")

    async def download(request: web.Request) -> web.FileResponse:
        check_id(request)
        return web.FileResponse(path, headers={"X-File-Name": file.NAME})

    async def delete(request: web.Request) -> web.Response:
        check_id(request)
        return await deleted(lambda _: path.unlink(missing_ok=True), file.NAME)

    return [
        web.get("/private/test", result),
        web.get("/private/test/frame", frame),
        web.get("/private/test/file", download),
        web.delete("/private/test/file", delete),
    ]
