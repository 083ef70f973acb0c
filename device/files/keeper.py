"""Keeps a game's box in step with the family's files."""

import queue
import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from brickref.device.files.store import FileStore, NotSaved
from brickref.device.files.text import Unreadable
from brickref.device.parts import Inbox, Update
from brickref.game.model.events import Event
from brickref.game.model.signals import Stock, Trouble
from brickref.game.model.text import Text
from brickref.game.model.values import Frozen

LOOK_EVERY_S = 1.0


class GameFiles(ABC):
    """All that one game has in the data folder. Making one touches no file."""

    game: ClassVar[str]
    requests: ClassVar[tuple[type[Event], ...]] = ()  # those that `carry_out` takes
    stores: Mapping[str, FileStore[Any]]  # by the name that phones ask for

    @abstractmethod
    def load(self) -> tuple[Frozen, tuple[Text, ...]]:
        """The game's box, and why any file is left out of it."""

    def prepare(self) -> None:  # noqa: B027 - optional
        """Called once, as the table starts. May raise OSError."""

    def carry_out(self, request: Event) -> None:  # noqa: B027 - optional
        """Carries out one of the game's requests. Raises `Unreadable` to give up, or `NotSaved` to be tried again."""

    def stamp(self) -> object:
        """Whatever the box depends on beside the stores' files. The box is loaded again when this changes."""
        return None


class FileKeeper:
    """The `Part` that watches a game's files and carries out its requests, on a thread of its own.

    A request that the disk cannot take now is tried again until it can.
    """

    def __init__(self, files: GameFiles, inbox: Inbox, *, every_s: float = LOOK_EVERY_S) -> None:
        self._files, self._inbox, self._every_s = files, inbox, every_s
        self._requests: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        self._waiting: list[Event] = []
        self._unsaved: tuple[Text, ...] = ()
        self._stamps: object = None
        with suppress(OSError):
            files.prepare()
        self._look()  # here, so that the box is stocked before the first command
        self._thread = threading.Thread(target=self._run, name=f"{files.game} files", daemon=True)
        self._thread.start()

    def follow(self, update: Update) -> None:
        for event in update.events:
            if isinstance(event, self._files.requests):
                self._requests.put(event)

    def close(self) -> None:
        self._requests.put(None)
        self._thread.join()

    def _run(self) -> None:
        while True:
            with suppress(queue.Empty):
                if (request := self._requests.get(timeout=self._every_s)) is None:
                    self._carry_out()
                    return
                self._waiting.append(request)
            self._carry_out()
            self._look()

    def _carry_out(self) -> None:
        requests, self._waiting = self._waiting, []
        unsaved: tuple[Text, ...] = ()
        for request in requests:
            try:
                self._files.carry_out(request)
            except NotSaved as error:
                self._waiting.append(request)
                unsaved = error.problems
            except Unreadable as error:
                self._inbox.put(Trouble(f"{self._files.game} request", error.problems[:1], mishap=True))
        if unsaved != self._unsaved:
            self._unsaved = unsaved
            self._inbox.put(Trouble(f"{self._files.game} saving", unsaved))

    def _look(self) -> None:
        with suppress(OSError):  # such as a file that has just gone; the next look will tell
            files = [_stamp(path) for store in self._files.stores.values() for path in store.paths()]
            if (stamps := [*files, self._files.stamp()]) != self._stamps:
                box, problems = self._files.load()
                self._stamps = stamps
                self._inbox.put(Stock(self._files.game, box))
                self._inbox.put(Trouble(f"{self._files.game} files", problems))
                if remarks := tuple(each for store in self._files.stores.values() for each in store.new_remarks()):
                    self._inbox.put(Trouble(f"{self._files.game} remarks", remarks, mishap=True))


def _stamp(path: Path) -> tuple[Path, int, int]:
    facts = path.stat()
    return path, facts.st_mtime_ns, facts.st_size
