"""Joins the screen to a table. A headless table never imports this."""

from collections.abc import Callable
from contextlib import suppress

from brickref.device import games
from brickref.device.app.referee import Referee
from brickref.device.gpio.button import HOLD_S
from brickref.device.i18n import Words
from brickref.device.parts import Submission, Update
from brickref.device.screen import Demo, Screen
from brickref.game import Refused, apply, view
from brickref.game.model.commands import Button, Command, Pick
from brickref.game.model.rules import TABLE
from brickref.game.model.signals import Trouble
from brickref.game.model.text import Text

QUIET_S = 0.05  # after a change, for the phones and the broker to hear of it first


class ScreenLink:
    def __init__(
        self,
        referee: Referee,
        on_quit: Callable[[], None],
        *,
        offscreen: bool = False,
        size: tuple[int, int] | None = None,
        demo: Demo | None = None,
        on_space: Callable[[bool], None] | None = None,
    ) -> None:
        self._referee, self._on_quit = referee, on_quit
        self._problem: Text | None = None
        self._drawn_revision: int | None = None
        self._unrehearsed: list[Button] = []
        self._quiet_at = 0.0
        self.screen = Screen(
            self._put,
            referee.pictures,
            on_space=on_space or referee.controls.button.key,
            scenes=games.scenes(),
            size=size,
            offscreen=offscreen,
            demo=demo,
            hold_s=HOLD_S,
        )
        referee.add(self)
        referee.loop.on_refusal = self._refused
        if not offscreen:
            referee.loop.pollers.append(self.pump)

    def follow(self, update: Update) -> None:
        self.screen.show(update.snapshot(TABLE))
        self.screen.own_wifi = update.status.wifi.own
        if update.announcement:
            self.screen.hear(update.announcement)

    def pump(self, now: float) -> None:
        down = self._referee.controls.button.down
        self.screen.set_pressed(down)
        if not self.screen.pump(now):
            self._on_quit()
        table = self._referee.loop.update.table
        if table.revision != self._drawn_revision:
            self._drawn_revision, self._unrehearsed = table.revision, [Button(hold=True), Button()]
            self._quiet_at = now + QUIET_S
        elif self._unrehearsed and now >= self._quiet_at and not down:
            # A scene takes several frames to draw the first time, so the next is prepared before the press.
            with suppress(Refused):
                self.screen.rehearse(view(apply(table, self._unrehearsed.pop(), now)[0], TABLE))
        if self.screen.problem != self._problem:
            self._problem = self.screen.problem
            self._referee.inbox.put(Trouble("screen", (self._problem,) if self._problem else ()))

    def close(self) -> None:
        self.screen.close()

    def _put(self, command: Command) -> None:
        """A pick means what was drawn: of two fingers that land at once, the second must not answer the next menu."""
        self._referee.inbox.post(
            Submission(command, revision=self._drawn_revision if isinstance(command, Pick) else None)
        )

    def _refused(self, reason: Text) -> None:
        if reason.code != "stale":
            self.screen.toast(Words(self._referee.loop.update.public.language).say(reason))
