"""The latest update of the table, and a way to wait for the next."""

import asyncio
import math
import secrets
import time
from collections import deque
from contextlib import suppress
from itertools import dropwhile

from brickref.device.parts import Update
from brickref.device.parts.announcements import Announcement

MOST_REMEMBERED = 16
FRESH_S = 2.0  # a phone that wakes later has missed the moment


class Updates:
    """Lives on the web server's thread. `stamp` differs after every change, and after a restart."""

    def __init__(self) -> None:
        self.latest: Update | None = None
        self.stamp = ""
        self.watched_at = -math.inf  # when a phone's page last asked
        self._received_at = 0.0
        self._changed = asyncio.Event()
        # Each change, by the stamp before it.
        self._steps: deque[tuple[str, float, Announcement | None]] = deque(maxlen=MOST_REMEMBERED)

    @property
    def age_s(self) -> float:
        return time.monotonic() - self._received_at

    def put(self, update: Update) -> None:
        self.latest = update
        self._received_at = time.monotonic()
        self.wake(update.announcement)

    def announced_since(self, stamp: str) -> list[Announcement]:
        missed = dropwhile(lambda step: step[0] != stamp, self._steps)
        return [announcement for _, at, announcement in missed if announcement and time.monotonic() - at < FRESH_S]

    def wake(self, announcement: Announcement | None = None) -> None:
        if self.stamp:
            self._steps.append((self.stamp, time.monotonic(), announcement))
        self.stamp = secrets.token_hex(8)
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait_for_change(self, stamp: str, patience_s: float) -> None:
        if stamp == self.stamp:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), patience_s)
