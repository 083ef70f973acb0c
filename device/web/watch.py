"""What keeps the page up to date: its view of the table, the camera's pictures, and the code to pass on."""

import time
import zlib
from http import HTTPStatus
from urllib.parse import urlunsplit

import msgspec
import segno
from aiohttp import web

from brickref.device.i18n import Words
from brickref.device.web.context import WebContext, as_json, for_guests
from brickref.device.web.map_marks import marks
from brickref.game.model.clock import TICKING_S
from brickref.game.model.rules import Viewer
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.status import CAMERA_VIEW

HEARTBEAT_S = 1.0  # the page takes a much longer silence for lost Wi-Fi


def _on_show(name: str, snapshot: Snapshot) -> bool:
    # Phones see no more than the table's screen does: at other times someone may be holding a secret card.
    if name in snapshot.photos:
        return True
    return name.startswith("portrait-") or name == snapshot.prompt.shows or (name == "plate" and bool(snapshot.map))


def routes(context: WebContext) -> list[web.RouteDef]:
    async def watch(request: web.Request) -> web.Response:
        """Answers once the table differs from what the phone saw with the stamp `after`, or else with the time.

        Forms and lists to pick from are most of a snapshot, so they come only with the first and on request.
        """
        seen = request.query.get("after", "")
        context.updates.watched_at = time.monotonic()
        await context.updates.wait_for_change(seen, HEARTBEAT_S)
        update = await context.update()
        context.check_code(request)
        if seen == context.updates.stamp:
            return as_json({"now_s": time.monotonic()})
        seats, held = update.public.seats, context.seat_held_by(request)
        player = next((seat.player for seat in seats if seat.id == held), None)
        with_forms = not seen or "forms" in request.query
        return as_json(
            {
                "now_s": time.monotonic(),
                "stamp": context.updates.stamp,
                "age_s": context.updates.age_s,
                "hurry_s": TICKING_S,
                "seat": player,
                "taken": [seat.player for seat in seats if context.credentials.is_taken(seat.id)],
                "approved": context.is_approved(request),
                "approved_count": context.credentials.approved_count,
                "marks": update.public.map and marks(update.public.map, update.public.language),
                "announcements": Words(update.public.language).spell(context.updates.announced_since(seen)),
                "with_forms": with_forms,
                "snapshot": msgspec.Raw(update.json(Viewer("phone" if with_forms else "public", player))),
            }
        )

    async def invitation(request: web.Request) -> web.Response:
        """The link and QR code for another phone, at the address by which this one has reached the table."""
        code = context.credentials.code
        qr_code = segno.make_qr(urlunsplit((request.scheme, request.host, "/", "", code)))
        return as_json({"code": code, "modules": [list(row) for row in qr_code.matrix_iter()]})

    async def picture(request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name == "live":
            context.check_approval(request)
        withheld = name.startswith(CAMERA_VIEW) and not context.is_approved(request)  # a laptop's shows the room
        on_show = not withheld and _on_show(name, (await context.update()).public)
        jpeg = context.pictures.get(name) if on_show else None
        if jpeg is None:
            return web.Response(status=HTTPStatus.NO_CONTENT)
        tag = f'"{zlib.crc32(jpeg):x}"'
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=HTTPStatus.NOT_MODIFIED)
        return web.Response(body=jpeg, content_type="image/jpeg", headers={"ETag": tag})

    return for_guests(
        web.get("/private/watch", watch),
        web.get("/private/invitation", invitation),
        web.get("/private/pictures/{name}", picture),
    )
