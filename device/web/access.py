"""Every request passes here.

The page's own files and words are open to all. The routes that are `for_guests` need the join code, and every other
route needs an approved phone as well.
"""

import math
import time
from collections.abc import Callable
from http import HTTPStatus
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from brickref.device.web.context import FOR_GUESTS, HttpRefusal, WebContext, as_json, code_in

GUESSES_EACH = 5
GUESSES_IN_ALL = 100
GUESS_MEMORY_S = 60
# A route is open if its name begins with one of these. Each has its own rule for caching.
OPEN_ROUTES = {"page": "no-cache", "assets": "max-age=86400", "words": "no-store"}

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guesses:
    """The wrong codes of the last minute. A phone that keeps sending an old code has made only one guess."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._wrong: dict[tuple[str, int], float] = {}
        self._admitted: set[str] = set()

    def wait_s(self, sender: str) -> int:
        """How long until this sender may try a code. That goes for the right code too, or guessing would go on."""
        now = self._clock()
        self._wrong = {guess: at for guess, at in self._wrong.items() if now - at < GUESS_MEMORY_S}
        against = [at for (guesser, _), at in self._wrong.items() if guesser == sender]
        if len(against) < GUESSES_EACH:
            # Changing address gains a guesser little, and cannot shut out those who are already playing.
            if sender in self._admitted or len(self._wrong) < GUESSES_IN_ALL:
                return 0
            against = list(self._wrong.values())
        return math.ceil(min(against) + GUESS_MEMORY_S - now)

    def wrong(self, sender: str, code: str) -> None:
        self._wrong.setdefault((sender, hash(code)), self._clock())

    def right(self, sender: str) -> None:
        self._admitted.add(sender)


def _kind_of_route(request: web.Request) -> str:
    return (request.match_info.route.name or "").partition(".")[0]


def _from_another_website(request: web.Request) -> bool:
    origin = request.headers.get("Origin")
    try:
        return origin is not None and urlsplit(origin).netloc != request.host
    except ValueError:
        return True


def _check_deadline(request: web.Request) -> None:
    """Refuses a request that the network has held past the page's deadline, which is on this machine's clock."""
    try:
        late = float(request.headers.get("X-Deadline", "inf")) < time.monotonic()
    except ValueError:
        raise HttpRefusal(HTTPStatus.BAD_REQUEST, "bad_request") from None
    if late:
        raise HttpRefusal(HTTPStatus.CONFLICT, "too_late")


def access_control(context: WebContext) -> Middleware:
    guesses = Guesses()

    def admit(request: web.Request) -> None:
        if _from_another_website(request):
            raise HttpRefusal(HTTPStatus.FORBIDDEN, "other_website")
        sender, code = request.remote or "", code_in(request)
        if not code:
            raise HttpRefusal(HTTPStatus.UNAUTHORIZED, "no_join_code")
        if seconds := guesses.wait_s(sender):
            raise HttpRefusal(HTTPStatus.TOO_MANY_REQUESTS, "too_many_guesses", count=seconds)
        if not context.credentials.admits(code):
            guesses.wrong(sender, code)
            raise HttpRefusal(HTTPStatus.UNAUTHORIZED, "wrong_join_code")
        guesses.right(sender)
        if _kind_of_route(request) != FOR_GUESTS and request.match_info.http_exception is None:
            context.check_approval(request)

    def refusal(refused: HttpRefusal) -> web.Response:
        reason = refused.reason
        reply = {"id": None, "ok": False, "code": reason.code, "reason": context.words.say(reason)}
        response = as_json(reply, refused.status)
        if refused.status == HTTPStatus.UNAUTHORIZED:
            response.headers["WWW-Authenticate"] = "Bearer"
        if refused.status == HTTPStatus.TOO_MANY_REQUESTS:
            response.headers["Retry-After"] = str(reason.params["count"])
        return response

    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if _kind_of_route(request) not in OPEN_ROUTES:
                admit(request)
                _check_deadline(request)
            return await handler(request)
        except HttpRefusal as refused:
            return refusal(refused)
        except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as error:
            return refusal(HttpRefusal(HTTPStatus(error.status), "no_such_route"))

    return middleware


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers["Cache-Control"] = OPEN_ROUTES.get(_kind_of_route(request), "no-store")
