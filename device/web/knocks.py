"""Asks those at the table to answer a phone with the table's own button."""

import asyncio
import secrets
from http import HTTPStatus

from brickref.device.web.context import HttpRefusal, WebContext
from brickref.game.model.requests import KnockAnswered
from brickref.game.model.signals import KNOCK_S, Knock, KnockOver

PATIENCE_S = KNOCK_S + 5  # the table says no by itself before this


class Knocks:
    def __init__(self, context: WebContext) -> None:
        self._context = context
        self._waiting: dict[str, asyncio.Future[bool]] = {}

    def answered(self, answer: KnockAnswered) -> None:
        waiting = self._waiting.get(answer.ticket)
        if waiting and not waiting.done():
            waiting.set_result(answer.granted)

    async def ask(self, player: str | None) -> bool:
        """Whether the phone may have this player's seat or, with no player, be approved."""
        if (await self._context.update()).public.timer.running:
            raise HttpRefusal(HTTPStatus.CONFLICT, "clock_is_running")
        # One at a time, so that a press meant for one phone never lets in another.
        if self._waiting:
            raise HttpRefusal(HTTPStatus.CONFLICT, "someone_is_knocking")
        ticket = secrets.token_hex(8)
        self._waiting[ticket] = asyncio.get_running_loop().create_future()
        self._context.inbox.put(Knock(player, ticket))
        try:
            return await asyncio.wait_for(self._waiting[ticket], PATIENCE_S)
        except TimeoutError:
            return False
        finally:
            del self._waiting[ticket]
            self._context.inbox.put(KnockOver(ticket))
