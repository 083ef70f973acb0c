"""Keeps the log short enough to read, and free of the join code."""

import logging
import os
import time
from collections.abc import Callable
from typing import TextIO

REPEAT_AFTER_S = 600.0


def goes_to_journal(stream: TextIO) -> bool:
    """systemd names the journal's stream by its device and inode, since a child may inherit the name alone."""
    try:
        status = os.fstat(stream.fileno())
    except (OSError, ValueError):
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{status.st_dev}:{status.st_ino}"


class NoRepeats(logging.Filter):
    """A loose cable can fail and recover every second for a week."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self._clock = clock
        self._said_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        now, message = self._clock(), record.getMessage()
        recent = {said: at for said, at in self._said_at.items() if now - at < REPEAT_AFTER_S}
        self._said_at = {message: now} | recent
        return message not in recent
