"""The seam between the main loop and the parts around it. Parts never call each other."""

import queue
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from brickref.device.parts.announcements import Announcement
from brickref.game.model.camera import CameraOrders
from brickref.game.model.commands import Command
from brickref.game.model.events import Event
from brickref.game.model.plate import Plate
from brickref.game.model.preferences import Preferences
from brickref.game.model.rules import Viewer
from brickref.game.model.snapshot import PlayerPage, Snapshot
from brickref.game.model.standings import Secret
from brickref.game.model.status import Status
from brickref.game.model.values import Frozen

MOST_WAITING = 500


class Reply(Frozen, frozen=True):
    """The answer to a command from outside. `as_json` leaves out what does not apply."""

    id: str | int | None
    ok: bool
    revision: int | None = None
    saved: bool | None = None
    code: str | None = None
    reason: str | None = None

    def as_json(self) -> dict[str, object]:
        fields = {name: getattr(self, name) for name in self.__struct_fields__}
        return {name: value for name, value in fields.items() if value is not None or name == "id"}


@dataclass(frozen=True)
class Submission:
    """A command on its way to the main loop. `answer` is called once, on any thread, after the command is saved."""

    command: Command
    id: str | int | None = None
    revision: int | None = None
    answer: Callable[[Reply], None] | None = None
    may_echo: bool = False  # it came by a way that may send one press twice, and has no id to tell the repeat by
    guest: bool = False  # its sender is not approved


class Inbox:
    """The one queue. Any thread may post to it."""

    def __init__(self) -> None:
        self._submissions: queue.SimpleQueue[Submission] = queue.SimpleQueue()

    def put(self, command: Command) -> None:
        self._submissions.put(Submission(command))

    def post(self, submission: Submission) -> bool:
        """Queues a command from outside. Returns False, and drops it, if the loop has fallen behind."""
        if self._submissions.qsize() >= MOST_WAITING:
            return False
        self._submissions.put(submission)
        return True

    def take(self, wait_s: float) -> Submission | None:
        try:
            return self._submissions.get(timeout=wait_s) if wait_s > 0 else self._submissions.get_nowait()
        except queue.Empty:
            return None


class Update(Protocol):
    """The table after a change, and what happened. It never changes, so any thread may keep it."""

    @property
    def events(self) -> tuple[Event, ...]: ...

    @property
    def announcement(self) -> Announcement | None:
        """What to say, show and sound for this change."""

    @property
    def public(self) -> Snapshot: ...

    @property
    def preferences(self) -> Preferences: ...

    @property
    def status(self) -> Status: ...

    @property
    def plate(self) -> Plate: ...

    @property
    def camera(self) -> CameraOrders: ...

    @property
    def menu(self) -> str | None:
        """The name of the menu that is open."""

    def snapshot(self, viewer: Viewer) -> Snapshot:
        """The snapshot for this viewer. It is built once for all who see the same."""

    def json(self, viewer: Viewer) -> bytes:
        """That snapshot with its sentences, as it is sent. Also built once."""

    def secrets(self, viewer: Viewer) -> tuple[Secret, ...]: ...

    def player_page(self, name: str) -> PlayerPage | None: ...


class Part(Protocol):
    def follow(self, update: Update) -> None:
        """Called by the main loop at each change, and every second while the clock runs. It must not wait."""

    def close(self) -> None: ...


class Pictures:
    """JPEGs by name: `live`, `plate`, `portrait-<key>` and `photo-<key>`. They travel beside snapshots."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pictures: dict[str, bytes] = {}
        self.version = 0  # grows with every change

    def put(self, name: str, jpeg: bytes | None) -> None:
        with self._lock:
            if jpeg is None:
                self._pictures.pop(name, None)
            else:
                self._pictures[name] = jpeg
            self.version += 1

    def get(self, name: str) -> bytes | None:
        with self._lock:
            return self._pictures.get(name)
