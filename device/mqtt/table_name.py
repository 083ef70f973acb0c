"""The table's name on the broker: whether another table has it, and what is left under the name that it had before."""

import logging
import queue
import secrets
import threading
from contextlib import closing
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from brickref.device.files.disk import write_safely
from brickref.device.mqtt.connection import KEEPALIVE_S, Connection
from brickref.device.mqtt.home_assistant import listing_topic
from brickref.device.settings import model
from brickref.game.model.text import Text, text

FILE = "mqtt.json"
VERSION = 1
ANSWER_S = 3.0
# No table knows this command, so any that is running refuses it at once, whatever its release.
_QUESTION = b'{"type": "is_this_name_taken"}'

log = logging.getLogger(__name__)


class _Stored(msgspec.Struct):
    version: int
    table: Annotated[str, msgspec.Meta(pattern=model.TABLE_NAME)]


class _NoBroker(Exception):
    def __init__(self, problem: Text) -> None:
        self.problem = problem


class TableName:
    def __init__(self, settings: model.Mqtt, data: Path) -> None:
        self._settings, self._path = settings, data / FILE
        self._taken = False
        try:
            self._last_used: str | None = msgspec.json.decode(self._path.read_bytes(), type=_Stored).table
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            self._last_used = None

    def claim(self) -> Text | None:
        """Why the table must not connect now, if so. It takes up to a few seconds.

        A name that was found taken stays so until a restart, or this table would take over when the other reboots.
        """
        name = self._settings.table
        try:
            if self._last_used not in (None, name):
                self._in_use(self._last_used or name, clear=True)
                self._remember(None)
            self._taken = self._taken or self._in_use(name)
        except _NoBroker as failure:
            return failure.problem
        self._remember(None if self._taken else name)
        return text("broker_name_taken", table=name) if self._taken else None

    def _in_use(self, name: str, *, clear: bool = False) -> bool:
        """Whether a table is running under this name. With `clear`, an unused name's topics are removed.

        It connects with a client id of its own, so that the broker disconnects nobody.
        """
        outcomes: queue.SimpleQueue[Text | None] = queue.SimpleQueue()
        statuses: list[bytes] = []
        answered = threading.Event()
        settings = replace(self._settings, table=name)
        with closing(Connection(settings, f"brickref-asking-{secrets.token_hex(4)}", outcomes.put)) as asker:
            asker.subscribe(f"{asker.root}/status", lambda message: statuses.append(bytes(message.payload)))
            asker.subscribe(f"{asker.root}/reply", lambda _: answered.set())
            asker.on_connect = lambda: outcomes.put(None)
            asker.start()
            if problem := outcomes.get():
                raise _NoBroker(problem)
            if not asker.round_trip(KEEPALIVE_S):
                raise _NoBroker(text("broker_away", broker="{}:{}".format(*settings.address)))
            # "online" may be this table's own, from before a power cut or a lost network. Only an answer proves it.
            if statuses[-1:] == [b"online"]:
                asker.publish(f"{asker.root}/command", _QUESTION)
                if answered.wait(ANSWER_S):
                    return True
            if clear:
                for topic in (listing_topic(name), f"{asker.root}/state", f"{asker.root}/status"):
                    asker.publish(topic, "", retain=True)
                asker.round_trip(ANSWER_S)
        return False

    def _remember(self, name: str | None) -> None:
        if name == self._last_used:
            return
        self._last_used = name
        try:
            if name:
                write_safely(self._path, msgspec.json.encode(_Stored(VERSION, name)))
            else:
                self._path.unlink(missing_ok=True)
        except OSError as error:
            log.warning("%s was not saved: %s", FILE, error)
