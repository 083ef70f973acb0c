"""Taking a seat and leaving it. An occupied seat changes hands only at a press of the table's own button."""

from http import HTTPStatus

from aiohttp import web

from brickref.device.web.context import HttpRefusal, WebContext, as_json, for_guests, read_form
from brickref.device.web.knocks import Knocks
from brickref.game.model.rules import Viewer
from brickref.game.model.values import Frozen, Name


class _SeatRequest(Frozen, frozen=True):
    player: Name


class Seats:
    def __init__(self, context: WebContext, knocks: Knocks) -> None:
        self._context, self._knocks = context, knocks

    def routes(self) -> list[web.RouteDef]:
        return for_guests(
            web.post("/private/seat", self._take),
            web.delete("/private/seat", self._leave),
            web.get("/private/secret", self._peek),
        )

    async def _seat_of(self, player: str) -> str:
        for seat in (await self._context.update()).public.seats:
            if seat.player == player:
                return seat.id
        raise HttpRefusal(HTTPStatus.CONFLICT, "no_such_seat", player=player)

    def _held_by_another(self, seat: str, request: web.Request) -> bool:
        return self._context.credentials.is_taken(seat) and self._context.seat_held_by(request) != seat

    async def _take(self, request: web.Request) -> web.Response:
        context = self._context
        player = (await read_form(request, _SeatRequest)).player
        seat = await self._seat_of(player)
        if self._held_by_another(seat, request):
            if not await self._knocks.ask(player):
                raise HttpRefusal(HTTPStatus.CONFLICT, "seat_not_given", player=player)
            context.check_code(request)
        token = context.credentials.take(seat, leaving=context.seat_held_by(request))
        context.updates.wake()
        return as_json({"ok": True, "token": token})

    async def _leave(self, request: web.Request) -> web.Response:
        if seat := self._context.seat_held_by(request):
            self._context.credentials.free(seat)
            self._context.updates.wake()
        return as_json({"ok": True})

    async def _peek(self, request: web.Request) -> web.Response:
        """Gives a builder's word to a phone that is passed round.

        A player with a seat gets theirs on that phone alone.
        """
        context, player = self._context, request.query.get("player", "")
        if self._held_by_another(await self._seat_of(player), request):
            raise HttpRefusal(HTTPStatus.FORBIDDEN, "seat_has_the_secret", player=player)
        visible = (await context.update()).secrets(Viewer("phone", player))
        return as_json({"secrets": context.words.spell(visible)})
