"""Tells systemd that the main loop has started, and that it is still turning."""

import math
import os
import socket
from contextlib import suppress

from systemd_watchdog.systemd_watchdog import WatchDog

FEEDS_A_PERIOD = 3  # so that one late turn does not get the table killed


class Watchdog:
    """Sends systemd's notifications, or none outside systemd. `feed` is a poller of the main loop, and never waits."""

    def __init__(self) -> None:
        self._due = -math.inf if "NOTIFY_SOCKET" in os.environ else math.inf
        self._send = WatchDog.ready

    def feed(self, now: float) -> None:
        if now >= self._due:
            # What could not be sent is tried again at the next turn.
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as connection:
                connection.setblocking(False)
                self._send(systemd := WatchDog(connection))
                self._send, self._due = WatchDog.notify, now + systemd.timeout_td.total_seconds() / FEEDS_A_PERIOD
