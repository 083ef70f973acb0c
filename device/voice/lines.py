"""Which line is said next, and which are out of date."""

from dataclasses import dataclass

from brickref.device.parts.announcements import Announcement, Line
from brickref.game.model.values import Language

NEWS_S = 10.0  # news that has not begun by then is dropped
LINE_S = 2.0  # each line may also wait this long for every one before it in its own announcement
MOST_WAITING = 40


@dataclass(frozen=True, eq=False)
class Pending:
    line: Line
    language: Language
    since: float


class Lines:
    """The queue of lines to say. `current` is being said, and turns to None as soon as that should stop."""

    def __init__(self) -> None:
        self.current: Pending | None = None
        self._waiting: list[Pending] = []

    @property
    def unsaid(self) -> bool:
        return bool(self.current or self._waiting)

    def add(self, announcement: Announcement, now: float, *, instructions: bool) -> None:
        new = [line for line in announcement.lines if instructions or line.level == "call"]
        newer_news = any(line.news for line in new)

        def holds(line: Line) -> bool:
            return not (announcement.hush or line.id in announcement.withdrawn or (line.news and newer_news))

        if self.current and not holds(self.current.line):
            self.current = None
        kept = [pending for pending in self._waiting if holds(pending.line)]
        added = (Pending(line, announcement.language, now + place * LINE_S) for place, line in enumerate(new))
        self._waiting = [*kept, *added][-MOST_WAITING:]

    def clear(self) -> None:
        self.current, self._waiting = None, []

    def advance(self, now: float) -> Pending | None:
        self._waiting = [each for each in self._waiting if not each.line.news or now - each.since <= NEWS_S]
        self.current = self._waiting.pop(0) if self._waiting else None
        return self.current
