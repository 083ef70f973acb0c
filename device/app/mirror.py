"""A second screen: it draws the table's snapshots from MQTT, and sends its own button's presses back."""

import queue
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from paho.mqtt.client import MQTTMessage

from brickref.device import games
from brickref.device.errors import complain
from brickref.device.gpio import Controls
from brickref.device.gpio.button import HOLD_S, BigButton
from brickref.device.i18n import Words
from brickref.device.mqtt.connection import Connection
from brickref.device.parts import Pictures, Reply
from brickref.device.parts.announcements import Announcement
from brickref.device.screen import Screen
from brickref.device.settings import Settings
from brickref.device.voice import Speaker, Voice
from brickref.game.games import snapshot_type
from brickref.game.model.commands import Button, Command, Highlight
from brickref.game.model.events import Cue
from brickref.game.model.preferences import Preferences
from brickref.game.model.signals import Press
from brickref.game.model.snapshot import PromptView, Snapshot
from brickref.game.model.text import Text, text

MOST_PROBLEMS = 3  # more would not fit the screen


class _Heard(msgspec.Struct):
    sound: Cue | None = None


def _report_voice(percent: int, problem: Text | None) -> None:
    if problem:
        complain(Words().say(problem))


class Mirror:
    def __init__(
        self,
        settings: Settings,
        problems: tuple[Text, ...] = (),
        *,
        data: Path = Path(),
        offscreen: bool = False,
        pin_factory: Any = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.snapshot: Snapshot | None = None
        self.online = False
        self.audience: list[Callable[[Announcement], None]] = []
        self._clock, self._language = clock, settings.language
        self._name = f"mirror-{secrets.token_hex(6)}"
        self._sent = 0
        self._messages: queue.Queue[tuple[str, bytes]] = queue.Queue(maxsize=1000)
        self._screen_problem: Text | None = None

        button = BigButton(lambda hold: self.send(Button(hold)), lambda: self._post("wake"), clock)
        self.controls = Controls(button, settings.pins, clock, pin_factory)
        if self.controls.pins:
            self.controls.pins.use_buzzer(settings.buzzer)
        self.screen = Screen(
            self.send, Pictures(), on_space=button.key, scenes=games.scenes(), offscreen=offscreen, hold_s=HOLD_S
        )
        self._mute = settings.voice == "off"  # for a mirror within earshot of its table
        self.voice = Voice(Speaker(settings.speaker), data, _report_voice)
        self.audience += [self.screen.hear, self.voice.hear]
        self.controls.sounders.append(self.voice.speaker)
        for problem in self.controls.problems:
            complain(Words().say(problem))

        self._broker = Connection(settings.mqtt, f"brickref-{self._name}", self._troubled)
        for topic in ("state", "status", "event", "announcement", "reply"):
            self._broker.subscribe(f"{self._broker.root}/{topic}", self._received)
        self._blocked = settings.mqtt.blocked
        if self._blocked:
            asked = PromptView(text("settings"), picture="⚙️", lines=problems[:MOST_PROBLEMS])
            self.screen.show(Snapshot(0, asked, settings.language))
        else:
            self._broker.start()

    def send(self, command: Command) -> None:
        if self.snapshot is None or not self.online or isinstance(command, Press):
            return
        if isinstance(command, Highlight):  # not a public command, but tapping along gets there too
            prompt = self.snapshot.prompt
            for _ in range((command.index - prompt.cursor) % max(1, len(prompt.choices))):
                self.send(Button())
            return
        self._sent += 1
        fields = msgspec.to_builtins(command) | {"id": f"{self._name}-{self._sent}"}
        # The revision makes the table drop a press that comes late, or after another's. Taps in a menu may run ahead.
        if command != Button() or not self.snapshot.prompt.choices:
            fields["revision"] = self.snapshot.revision
        self._broker.publish(f"{self._broker.root}/command", msgspec.json.encode(fields))

    def turn(self, wait_s: float = 0) -> bool:
        """Runs the mirror's loop once. Returns False once the window has been closed."""
        try:
            self._take(*self._messages.get(timeout=wait_s))
            for _ in range(self._messages.qsize()):
                self._take(*self._messages.get_nowait())
        except queue.Empty:
            pass
        self.controls.show(self.snapshot if self.online else None)
        self.controls.poll(self._clock())
        self.screen.set_offline(not self.online and not self._blocked)
        self.screen.set_pressed(self.controls.button.down)
        if self.screen.problem and self.screen.problem != self._screen_problem:
            complain(Words().say(self.screen.problem))
        self._screen_problem = self.screen.problem
        return self.screen.pump(self._clock())

    def close(self) -> None:
        self._broker.close()
        self.controls.close()
        self.screen.close()
        self.voice.close()

    def _voice_preferences(self, table: Snapshot) -> Preferences:
        voice = "off" if self._mute else table.voice
        return Preferences(table.language, table.quiet, voice=voice, volume=table.volume, speech=table.speech)

    def _post(self, topic: str, payload: bytes = b"") -> None:
        if not self._messages.full():
            self._messages.put((topic, payload))

    def _received(self, message: MQTTMessage) -> None:
        self._post(message.topic.rpartition("/")[2], bytes(message.payload))

    def _troubled(self, problem: Text | None) -> None:
        if problem:
            complain(Words().say(problem))
            self._post("status", b"offline")

    def _take(self, topic: str, payload: bytes) -> None:
        try:
            if topic == "status":
                self.online = payload == b"online"
            elif topic == "state":
                snapshot = msgspec.json.decode(payload, type=snapshot_type())
                Words(snapshot.language).spell(snapshot)  # a sentence that lacks a parameter fails here, not on screen
                if snapshot.prompt.scene not in self.screen.scenes:
                    raise LookupError(snapshot.prompt.scene)
                self.snapshot = snapshot
                self.screen.show(snapshot)
                self.voice.use(self._voice_preferences(snapshot))
            elif topic == "event" and self.snapshot:
                self.controls.hear([msgspec.json.decode(payload, type=_Heard).sound], quiet=self.snapshot.quiet)
            elif topic == "announcement" and self.snapshot:
                announcement = msgspec.json.decode(payload, type=Announcement)
                Words(announcement.language).spell(announcement)
                for hear in self.audience:
                    hear(announcement)
            elif topic == "reply":
                reply = msgspec.json.decode(payload, type=Reply)
                if reply.reason and reply.code != "stale" and str(reply.id).startswith(self._name):
                    self.screen.toast(reply.reason)
        except (msgspec.DecodeError, ValueError, LookupError, RecursionError):
            if topic == "state" and payload:  # anything else that cannot be read is soon over
                self.screen.toast(Words(self._language).say(text("mirror_cannot_show")))
