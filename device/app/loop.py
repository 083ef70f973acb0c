"""The main loop: the only place where the table changes."""

import logging
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from brickref.device.app.announcer import Announcer
from brickref.device.app.echo import Echoes
from brickref.device.app.update import TableUpdate
from brickref.device.parts import Inbox, Part, Reply, Submission
from brickref.device.parts.gate import refusal
from brickref.device.storage.database import MOST_REPLIES, Saved
from brickref.game import Refused, apply
from brickref.game.model.clock import Clock
from brickref.game.model.commands import Command
from brickref.game.model.signals import Press, Signal, Tick
from brickref.game.model.text import Text
from brickref.game.table import idle
from brickref.game.table.state import Table

FRAME_S = 1 / 30
TICK_S = 0.5  # the longest that the game goes without being told the time
JUST_AFTER_S = 0.001
SAVE_CLOCK_S = 5.0
SUBMISSIONS_AT_ONCE = 20  # so that a flood cannot keep the button and the screen waiting

log = logging.getLogger(__name__)


class Store(Protocol):
    def save(self, table: Table, reply: Reply | None = None, then: Callable[[bool], None] | None = None) -> None: ...


class Loop:
    """Applies the inbox's commands to the table, and hands each change to the parts.

    Add `parts`, which follow the table, and `pollers`, which get the main thread once a turn; then call `turn`.
    """

    def __init__(self, saved: Saved, inbox: Inbox, saver: Store, clock: Callable[[], float]) -> None:
        self.update = self._update_at_poll = TableUpdate(saved.table)
        self.announcer = Announcer({})
        self.parts: list[Part] = []
        self.pollers: list[Callable[[float], object]] = []
        self.on_refusal: Callable[[Text], None] = lambda reason: None  # for commands that have nobody to reply to
        self._table = self._last_saved = saved.table
        self._replies = {reply.id: reply for reply in saved.replies}
        self._inbox, self._saver, self._clock = inbox, saver, clock
        self._tick_due = self._saved_at = clock()
        self._echoes = Echoes()
        self._faults: set[str] = set()

    def turn(self, wait_s: float = 0) -> None:
        """Runs the loop once.

        Waits at most `wait_s` for something to do, and not at all while a poller may have something to draw.
        """
        undrawn = self.update is not self._update_at_poll
        self._read_submissions(0 if undrawn else min(wait_s, self._tick_due - self._clock()))
        if self._clock() >= self._tick_due:
            self._tick()
        self._update_at_poll = self.update
        for poller in self.pollers:
            self._guarded(poller, self._clock())
            self._read_submissions(0)  # a press that one poller finds is drawn by the next

    def close(self) -> None:
        self._tick()
        self._saver.save(self._table)

    def _read_submissions(self, wait_s: float) -> None:
        for _ in range(SUBMISSIONS_AT_ONCE):
            if (submission := self._inbox.take(wait_s)) is None:
                return
            wait_s = 0
            # Time passes first and on its own: it must count even if the command is then refused.
            self._tick()
            if not isinstance(submission.command, Tick):
                self._read(submission)

    def _read(self, submission: Submission) -> None:
        if submission.id is not None and submission.id in self._replies:
            self._answer(submission, self._replies[submission.id], new=False)
            return
        try:
            if submission.revision is not None and submission.revision != self._table.revision:
                raise Refused("stale", revision=self._table.revision)
            self._apply_once(submission)
            reply = Reply(submission.id, ok=True)
        except Refused as refused:
            reply = refusal(submission.id, refused, self._table.preferences.language)
            by_a_player = isinstance(submission.command, Press) or not isinstance(submission.command, Signal)
            if submission.answer is None and by_a_player:
                self.on_refusal(refused.reason)
        if submission.answer:
            # Once its sender is approved, the same command may come again.
            final = submission.id is not None and reply.code != "needs_approval"
            self._answer(submission, replace(reply, revision=self._table.revision), new=final)
        else:
            self._save_if_changed()

    def _answer(self, submission: Submission, reply: Reply, *, new: bool) -> None:
        if new:
            self._replies[reply.id] = reply
            if len(self._replies) > MOST_REPLIES:
                del self._replies[next(iter(self._replies))]

        def send(saved: bool) -> None:
            if submission.answer:
                self._guarded(submission.answer, replace(reply, saved=saved) if reply.ok else reply)

        if reply.ok or new:
            self._last_saved, self._saved_at = self._table, self._clock()
            self._saver.save(self._table, reply if new else None, send)
        else:
            send(False)

    def _apply_once(self, submission: Submission) -> None:
        command, now = submission.command, self._clock()
        if submission.may_echo and self._echoes.is_echo(command, self.update.public, now):
            return
        self._apply(command, guest=submission.guest)
        if submission.may_echo or isinstance(command, Press):
            self._echoes.note(command, self._table.revision, now)

    def _apply(self, command: Command, *, guest: bool = False) -> None:
        try:
            update = TableUpdate(*apply(self._table, command, self._clock(), guest=guest))
            worth_telling = not isinstance(command, Tick) or self._shows(update)
            # Making the snapshot here also means that a table that cannot be shown is not kept.
            timer = update.public.timer if worth_telling else self._timer(update.table)
        except Refused:
            raise
        except Exception:
            self._log_once(type(command).__name__)
            raise Refused("fault") from None
        self._table = update.table
        to_next_second = timer.remaining_s - (math.ceil(timer.remaining_s) - 1) + JUST_AFTER_S
        self._tick_due = self._clock() + (min(TICK_S, to_next_second) if timer.running else TICK_S)
        if worth_telling:
            self._guarded(self._announce, update)
            self.update = update
            for part in self.parts:
                self._guarded(part.follow, update)

    def _announce(self, update: TableUpdate) -> None:
        update.announcement = self.announcer.announce(self.update, update)

    def _shows(self, update: TableUpdate) -> bool:
        """Whether the time that has passed changes anything on display. Mostly it does not, and no snapshot is made."""
        was, table = self.update.table, update.table
        new_second = math.ceil(self._timer(table).remaining_s) != math.ceil(self.update.public.timer.remaining_s)
        moved_on = table.states is not was.states and not self._timer(table).running  # a result may have gone
        before, after = ((each.revision, idle.asleep(each), idle.gallery_due(each)) for each in (was, table))
        shown = self.update.public
        in_turn = bool(shown.slides or (shown.ending and shown.ending.exhibition)) and not shown.asleep
        new_slide = in_turn and idle.slide_number(was) != idle.slide_number(table)
        return bool(update.events) or new_second or moved_on or before != after or new_slide

    def _timer(self, table: Table) -> Clock:
        """The game's clock, taken from the last snapshot if no state has changed since. Asking the game is slower."""
        return self.update.public.timer if table.states is self.update.table.states else table.clock

    def _tick(self) -> None:
        self._tick_due = self._clock() + TICK_S
        with suppress(Refused):
            self._apply(Tick())
            self._save_if_changed()

    def _save_if_changed(self) -> None:
        table, saved = self._table, self._last_saved
        clock_due = table.states is not saved.states and self._clock() - self._saved_at >= SAVE_CLOCK_S
        if clock_due or (table.revision, table.plate, table.welcome) != (saved.revision, saved.plate, saved.welcome):
            self._last_saved, self._saved_at = table, self._clock()
            self._saver.save(table)

    def _guarded(self, job: Callable[..., object], argument: object) -> None:
        """Calls a part and logs any exception, so that a fault in one part does not end the game for the rest."""
        try:
            job(argument)
        except Exception:
            self._log_once(getattr(job, "__qualname__", repr(job)))

    def _log_once(self, where: str) -> None:
        if where not in self._faults:
            self._faults.add(where)
            log.exception("A fault in %s; play goes on", where)
