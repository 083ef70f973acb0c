"""The routes for one kind of file that a family brings, such as decks: list, download, upload and delete."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from aiohttp import web

from brickref.device.files.readings import WhichReading
from brickref.device.files.store import FileStore, NameTaken
from brickref.device.files.text import MOST_BYTES, Unreadable
from brickref.device.web.context import HttpRefusal, WebContext, as_json, deleted, for_guests, read_at_most
from brickref.game.model.text import Text


class Uploads:
    def __init__(self, context: WebContext, kind: str, store: FileStore[Any]) -> None:
        self._context, self._kind, self._store = context, kind, store
        self._adding = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        path = f"/private/shelf/{self._kind}"
        return [
            *for_guests(web.get(path, self._list), web.get(f"{path}/file", self._download)),
            *for_guests(web.post(f"{path}/file", self._upload)),
            web.delete(f"{path}/file", self._delete),
        ]

    async def add(
        self, request: web.Request, content: bytes, reword: Callable[[Text], Text] = lambda problem: problem
    ) -> web.Response:
        """Takes an uploaded file.

        The query gives the file's `name`, what it `was` called if this is an edit, and leave to `overwrite`.

        For text that is not Unicode the answer lists its `readings`, until the query picks one by its `encoding`.
        """
        query, say = request.query, self._context.words.say
        if "overwrite" in query or "was" in query:  # a guest may add a file, but not replace one
            self._context.check_approval(request)
        try:
            async with self._adding:
                added = await asyncio.to_thread(
                    self._store.add,
                    query.get("name", ""),
                    content,
                    overwrite="overwrite" in query,
                    was=query.get("was"),
                    encoding=query.get("encoding"),
                )
        except WhichReading as question:
            readings = [each._asdict() for each in question.choices]
            return as_json({"ok": False, "readings": readings}, HTTPStatus.CONFLICT)
        except NameTaken as taken:
            return as_json({"ok": False, "taken": taken.name}, HTTPStatus.CONFLICT)
        except Unreadable as unreadable:
            problems = [say(reword(problem)) for problem in unreadable.problems]
            return as_json({"ok": False, "problems": problems}, HTTPStatus.UNPROCESSABLE_ENTITY)
        remarks = () if "encoding" in query else await asyncio.to_thread(self._store.remarks, content)
        return as_json({"ok": True, "message": say(added), "problems": list(map(say, remarks))})

    async def _list(self, request: web.Request) -> web.Response:
        names, left_out = await asyncio.to_thread(lambda: (self._store.names(), self._store.left_out()))
        say = self._context.words.say
        return as_json({"names": names, "left_out": {name: say(why) for name, why in left_out.items()}})

    async def _download(self, request: web.Request) -> web.Response:
        name = request.query.get("name", "")
        content = await asyncio.to_thread(self._store.read, name)
        if content is None:
            raise HttpRefusal(HTTPStatus.NOT_FOUND, "no_such_file")
        headers = {"X-File-Name": quote(await asyncio.to_thread(self._store.file_name, name))}
        return web.Response(body=content, content_type="application/octet-stream", headers=headers)

    async def _upload(self, request: web.Request) -> web.Response:
        return await self.add(request, await read_at_most(request, MOST_BYTES))

    async def _delete(self, request: web.Request) -> web.Response:
        return await deleted(self._store.remove, request.query.get("name", ""))
