"""How `brickref doctor` asks the running program, which holds the camera and pins, to check itself.

The socket is in Linux's abstract namespace: it works on a full or read-only disk, and leaves nothing behind.
Other systems have none, and there the check-up in Settings serves.
"""

import hashlib
import logging
import os
import socket
import struct
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from brickref.device.parts import Update
from brickref.game.model.status import Check
from brickref.game.model.values import Frozen

PATIENCE_S = 60.0
_CREDENTIALS = struct.Struct("iII")  # process, user, group

log = logging.getLogger(__name__)


class Findings(Frozen, frozen=True):
    checks: tuple[Check, ...]
    join_url: str = ""
    approval_code: str = ""


class NoAnswer(Exception):
    """A Brickref is running, but it is stuck, or another user's."""


def _address(data: Path) -> bytes:
    return b"\0brickref-doctor-" + hashlib.sha256(os.fsencode(os.path.realpath(data))).hexdigest().encode()


def ask(data: Path) -> Findings | None:
    """Asks the running Brickref for its check-up. None if none is running on this folder, or it cannot be asked."""
    if sys.platform != "linux":
        return None
    with socket.socket(socket.AF_UNIX) as line:
        line.settimeout(PATIENCE_S)
        try:
            line.connect(_address(data))
        except (ConnectionRefusedError, FileNotFoundError):
            return None
        except OSError as error:
            raise NoAnswer from error
        try:
            with line.makefile("rb") as answer:
                return msgspec.json.decode(answer.read(), type=Findings)
        except (OSError, msgspec.DecodeError) as error:
            raise NoAnswer from error


class ControlSocket:
    """The `Part` that answers `brickref doctor`.

    It reads nothing. It answers only root and its own user, since the answer holds the join code and an approval code.
    """

    def __init__(self, data: Path, examine: Callable[[], Findings]) -> None:
        self._examine = examine
        self._socket = socket.socket(socket.AF_UNIX) if sys.platform == "linux" else None
        if self._socket is None:
            return
        try:
            self._socket.bind(_address(data))
            self._socket.listen()
        except OSError as error:  # a table and a mirror share the folder
            log.info("brickref doctor cannot ask this program: %s", error)
        else:
            threading.Thread(target=self._serve, args=(self._socket,), name="control socket", daemon=True).start()

    def follow(self, update: Update) -> None:
        pass

    def close(self) -> None:
        if self._socket is None:
            return
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)  # closing alone would leave `accept` waiting
        self._socket.close()

    def _serve(self, listening: socket.socket) -> None:
        with suppress(OSError):
            while True:
                self._answer(listening.accept()[0])

    def _answer(self, line: socket.socket) -> None:
        with suppress(OSError), line:
            _, user, _ = _CREDENTIALS.unpack(line.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size))
            if user in (0, os.geteuid()):
                line.sendall(msgspec.json.encode(self._examine()))
