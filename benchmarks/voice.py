"""How soon a line starts, and how much of what is said Whisper understands, for each voice.

It needs the `bench` extra, and fetches Whisper and Piper's voices. A voice that cannot be fetched is passed over.
"""

import os
import queue
import random
import re
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import get_args

import jiwer
import numpy as np
import platformdirs
from num2words import num2words
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

from benchmarks.report import Report
from brickref.device import games
from brickref.device.app.announcer import Announcer
from brickref.device.app.update import TableUpdate
from brickref.device.i18n import Words
from brickref.device.parts.announcements import Announcement, Line
from brickref.device.voice import Speaker, Voice
from brickref.device.voice.download import VOICES
from brickref.device.voice.engines import espeak
from brickref.device.voice.natural import fixed_sentences
from brickref.device.voice.pronunciation import sentences
from brickref.device.voice.speaker import BUFFER_SAMPLES
from brickref.device.voice.waves import SAMPLE_RATE
from brickref.game import apply, decode, new_table
from brickref.game.model.commands import Button, Command, Go, Set
from brickref.game.model.preferences import Preferences, Speech
from brickref.game.model.signals import Stock
from brickref.game.model.text import Text
from brickref.game.model.values import Language

WHISPER, WHISPER_RATE = "openai/whisper-small", 16000
LINES, LINES_A_CLIP, GAP_S = 16, 4, 0.6  # Whisper takes as long over two seconds as over thirty
START_MS = 300
BUFFERS_MS = 2 * 1000 * BUFFER_SAMPLES / SAMPLE_RATE
DATA = Path(platformdirs.user_cache_dir("brickref"))
NEW_GAME = '{"type": "new_game", "mode": 1, "players": ["Anna", "Ben", "Marco"], "cards": "ours"}'


def sample(language: Language) -> list[str]:
    """From the lines of three turns of Creationary and the start of a battle."""
    commands: list[Command] = [Stock(game, load(None)[0]) for game, load in games.offers("files", "load_box").items()]
    commands += [Set(language=language), decode(NEW_GAME).command]
    for face, guesser in (("nature", "Ben"), ("vehicles", "Marco"), ("things", "Anna")):
        commands += [decode(f'{{"type": "roll", "face": "{face}"}}').command, Button()]
        commands.append(decode(f'{{"type": "guessed", "player": "{guesser}"}}').command)
    commands += [Go("battle"), *[Button(hold=True)] * 30]
    announcer, before, lines = Announcer(games.offers("reactions", "REACTIONS")), TableUpdate(new_table(seed=1)), []
    for command in commands:
        after = TableUpdate(*apply(before.table, command, 0))
        lines += [line.text for line in (announcer.announce(before, after) or Announcement()).lines]
        before = after
    return random.Random(1).sample(list(dict.fromkeys(lines)), LINES)


class TimedSpeaker(Speaker):
    def __init__(self) -> None:
        super().__init__()
        self.starts: queue.SimpleQueue[float] = queue.SimpleQueue()

    def speak(self, samples: bytes) -> None:
        super().speak(samples)
        self.starts.put(time.monotonic())


def start_ms(voice: Voice, speaker: TimedSpeaker, line: str, language: Language) -> float:
    """From the announcement until the mixer has the samples, plus the time that they wait in its buffers."""
    voice.hear(Announcement(hush=True))
    time.sleep(0.5)  # for the rest of the line before
    speaker.starts = queue.SimpleQueue()
    announced = time.monotonic()
    voice.hear(Announcement(language, lines=(Line(1, line),)))
    return 1000 * (speaker.starts.get(timeout=60) - announced) + BUFFERS_MS


def plain_words(words: str, language: Language) -> str:
    spelt = re.sub(r"\d+", lambda number: f" {num2words(int(number[0]), lang=language)} ", words)
    return " ".join(re.findall(r"\w+", spelt.casefold()))


class Whisper:
    def __init__(self) -> None:
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self._processor = WhisperProcessor.from_pretrained(WHISPER)
        self._model = WhisperForConditionalGeneration.from_pretrained(WHISPER)

    def error_rate(self, lines: list[str], speak: Callable[[str], bytes | None], language: Language) -> float:
        clips = [" ".join(lines[first : first + LINES_A_CLIP]) for first in range(0, len(lines), LINES_A_CLIP)]
        gap, heard = bytes(2 * round(GAP_S * SAMPLE_RATE)), []
        for clip in clips:
            heard.append(self._transcribe(gap.join(speak(each) or b"" for each in sentences(clip, language)), language))
            print(f"    said:  {clip}\n    heard: {heard[-1]}")
        return jiwer.wer(*([plain_words(each, language) for each in texts] for texts in (clips, heard)))

    def _transcribe(self, samples: bytes, language: Language) -> str:
        sound = resample_poly(np.frombuffer(samples, np.int16) / 32768, WHISPER_RATE, SAMPLE_RATE)
        features = self._processor(sound, sampling_rate=WHISPER_RATE, return_tensors="pt").input_features
        tokens = self._model.generate(features, language=language, task="transcribe", max_new_tokens=70)
        return self._processor.batch_decode(tokens, skip_special_tokens=True)[0].strip()


def measure(report: Report, whisper: Whisper, speech: Speech, language: Language) -> None:
    name = f"eSpeak NG, {language}" if speech == "robot" else f"Piper, {VOICES[language]}"
    problems: list[Text | None] = []
    speaker, lines = TimedSpeaker(), sample(language)
    with closing(Voice(speaker, DATA, lambda _, problem: problems.append(problem))) as voice:
        voice.use(Preferences(language, speech=speech))
        speaker.connect()
        while voice.natural and not voice.natural.prepared.wait(0.2):
            if problem := next(filter(None, problems), None):
                print(f"{name}: not heard. {Words().say(problem)}")
                return
        fixed = [start_ms(voice, speaker, line, language) for line in fixed_sentences(language)[:10]]
        report.figure(f"{name}: slowest fixed line", max(fixed), "ms", START_MS)
        others = [start_ms(voice, speaker, line, language) for line in lines]
        report.figure(f"{name}: median line of a game", statistics.median(others), "ms")
        speak = voice.natural.speak if voice.natural else partial(espeak, language=language)
        report.figure(f"{name}: word error rate", 100 * whisper.error_rate(lines, speak, language), "%")


def main() -> None:
    os.environ |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": os.devnull}
    report, whisper = Report(), Whisper()
    for speech in ("robot", "natural"):
        for language in get_args(Language):
            measure(report, whisper, speech, language)
    report.finish()


if __name__ == "__main__":
    main()
