"""Says the lines of announcements and plays their sounds, on a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from brickref.device.files.data_folder import VOICES
from brickref.device.i18n import Words
from brickref.device.parts import Update
from brickref.device.parts.announcements import Announcement, Line
from brickref.device.voice.engines import EngineFailed, espeak
from brickref.device.voice.lines import Lines, Pending
from brickref.device.voice.natural import NaturalVoice, at_hand
from brickref.device.voice.pronunciation import sentences
from brickref.device.voice.speaker import Speaker
from brickref.device.voice.waves import SAMPLE_RATE
from brickref.game.model.preferences import Preferences
from brickref.game.model.requests import KeepPreferences
from brickref.game.model.text import Text, text
from brickref.game.model.values import Language

PAUSE_S = 0.1  # between sentences
REOPEN_EVERY_S = 20.0  # while nothing is said

log = logging.getLogger(__name__)


class Voice:
    """A `Part`. A mirror has no updates, and calls `use` and `hear` itself. No method waits for speech.

    `report` is told, on any thread, how much of the natural voice has been fetched, and any problem with it.
    """

    def __init__(self, speaker: Speaker, data: Path, report: Callable[[int, Text | None], None]) -> None:
        self.speaker = speaker
        self.natural: NaturalVoice | None = None
        self._folder, self._report = data / VOICES, report
        self._preferences: Preferences | None = None
        self._lines = Lines()
        self._changed = threading.Condition()
        self._look_again = self._closed = False
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    @property
    def speaking(self) -> bool:
        with self._changed:
            return self._lines.unsaid

    def follow(self, update: Update) -> None:
        self.use(update.preferences, chosen=any(isinstance(event, KeepPreferences) for event in update.events))
        if update.announcement:
            self.hear(update.announcement)

    def use(self, preferences: Preferences, *, chosen: bool = False) -> None:
        """Applies the voice's settings. If they were just `chosen`, it speaks, so that their effect can be heard."""
        before, self._preferences = self._preferences, preferences
        if before == preferences:
            return
        self.speaker.set_volume(preferences.volume)
        asked_for = preferences.speech == "natural"
        natural = asked_for or (preferences.speech == "auto" and at_hand(self._folder, preferences.language))
        self._keep_natural(preferences.language if natural and preferences.voice != "off" else None, asked_for)
        if chosen and before and _audible_part(before) != _audible_part(preferences):
            sample = Line(0, Words(preferences.language).say(text("call_sample")), news=True)
            self.hear(Announcement(preferences.language, hush=True, lines=(sample,)))
        with self._changed:
            self._look_again = True
            self._changed.notify()

    def hear(self, announcement: Announcement) -> None:
        wanted = self._preferences
        with self._changed:
            speaking = self._lines.current
            if announcement.hush:
                self.speaker.stop_effect()
            if wanted and wanted.voice != "off" and not wanted.quiet:
                self._lines.add(announcement, time.monotonic(), instructions=wanted.voice == "instructions")
                if announcement.sounds:
                    self.speaker.play_effect(announcement.sounds[-1])  # of a hit and a win, the win
            else:
                self._lines.clear()
            if self._lines.current is not speaking:
                self.speaker.stop_speech()
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._lines.clear()
            self._changed.notify()
        self._keep_natural(None)
        self.speaker.close()

    def _keep_natural(self, language: Language | None, may_fetch: bool = False) -> None:
        if self.natural and (self.natural.language, self.natural.may_fetch) != (language, may_fetch):
            self.natural.close()
            self.natural = None
        if language and not self.natural:
            self.natural = NaturalVoice(self._folder, language, self._report, may_fetch=may_fetch)

    def _run(self) -> None:
        while not self._closed:
            with self._changed:
                pending = self._lines.advance(time.monotonic())
                idle = pending is None and not self._look_again and not self._closed
                self._look_again = False
                if idle and self._changed.wait(REOPEN_EVERY_S):
                    continue
            try:
                if idle:
                    self.speaker.reopen_television()
                elif self.speaker.connect() and pending:
                    self._say(pending)
            except EngineFailed as failure:
                log.debug("eSpeak NG failed: %s", failure)  # the check-up says what to do
            except Exception:
                log.exception("A fault in the voice; play goes on")

    def _say(self, pending: Pending) -> None:
        """Makes each sentence while the one before is heard."""
        ends_at = 0.0
        for sentence in sentences(pending.line.text, pending.language):
            natural = self.natural
            samples = natural.speak(sentence) if natural and natural.language == pending.language else None
            if samples is None:
                samples = espeak(sentence, pending.language)
            with self._changed:
                if self._cut_off_before(ends_at, pending):
                    return
                self.speaker.speak(samples)
            ends_at = time.monotonic() + len(samples) / 2 / SAMPLE_RATE + PAUSE_S
        with self._changed:
            self._cut_off_before(ends_at, pending)

    def _cut_off_before(self, deadline: float, pending: Pending) -> bool:
        return self._changed.wait_for(lambda: self._lines.current is not pending, deadline - time.monotonic())


def _audible_part(preferences: Preferences) -> tuple[object, ...]:
    return preferences.voice, preferences.volume, preferences.speech, preferences.quiet
