"""The gate through which commands from phones and MQTT reach the main loop."""

import time
from collections import deque
from collections.abc import Callable

from brickref.device.i18n import Words
from brickref.device.parts import Inbox, Reply, Submission
from brickref.game.model.text import Refused
from brickref.game.table.decode import MOST_BYTES as MOST_BYTES
from brickref.game.table.decode import decode, id_of

MOST_A_SECOND = 50


def refusal(id: str | int | None, refused: Refused, language: str) -> Reply:
    return Reply(id, ok=False, code=refused.code, reason=Words(language).say(refused.reason))


class Gate:
    """Checks one sender's messages, and posts the good ones to the inbox.

    One for each sender. Bad input is refused here, on the sender's thread, so the real button never waits for it.
    """

    def __init__(self, inbox: Inbox, clock: Callable[[], float] = time.monotonic, *, echoes: bool = False) -> None:
        self._inbox, self._echoes = inbox, echoes
        self._clock = clock
        self._let_in: deque[float] = deque(maxlen=MOST_A_SECOND)

    def submit(self, payload: bytes, answer: Callable[[Reply], None], language: str = "en", *, guest: bool) -> None:
        try:
            self._count()
            envelope = decode(payload)
            may_echo = self._echoes and envelope.id is None and envelope.revision is None
            submission = Submission(envelope.command, envelope.id, envelope.revision, answer, may_echo, guest)
            if not self._inbox.post(submission):
                raise Refused("busy")
        except Refused as refused:
            answer(refusal(id_of(payload), refused, language))

    def _count(self) -> None:
        now = self._clock()
        if len(self._let_in) == MOST_A_SECOND and now - self._let_in[0] < 1:
            raise Refused("too_fast", most=MOST_A_SECOND)
        self._let_in.append(now)
