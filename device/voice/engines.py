"""The two engines that turn a sentence into samples. Each runs in a process of its own."""

import io
import shutil
import subprocess
import sys
import threading
import wave
from contextlib import suppress
from pathlib import Path

from cachetools import LRUCache

from brickref.game.model.values import Language

ESPEAK = "espeak-ng"
ESPEAK_VOICES: dict[Language, str] = {"en": "en-us", "de": "de", "fr": "fr-fr", "it": "it"}
WORDS_A_MINUTE = 150  # of eSpeak, whose usual 175 is too quick for a child
PATIENCE_S = 120  # for one sentence, or for Piper to load at its low priority on a busy machine
REMEMBERED_BYTES = 16_000_000  # six minutes of Piper's speech


class EngineFailed(Exception):
    pass


def _script(name: str) -> list[str]:
    return [sys.executable, "-P", str(Path(__file__).with_name(name))]


def _output(sentence: str, *command: str) -> bytes:
    return subprocess.run(command, input=sentence.encode(), capture_output=True, check=True, timeout=PATIENCE_S).stdout


def espeak(sentence: str, language: Language) -> bytes:
    """Makes a sentence's samples with eSpeak: the system's program, or else the library that is installed with us.

    A new process for each sentence costs milliseconds, and nothing at rest.
    """
    voice, speed = ESPEAK_VOICES[language], str(WORDS_A_MINUTE)
    try:
        if not shutil.which(ESPEAK):
            return _output(sentence, *_script("espeak_process.py"), voice, speed)
        made = _output(sentence, ESPEAK, "-v", voice, "-s", speed, "-b", "1", "--stdin", "--stdout")
        with wave.open(io.BytesIO(made)) as sound:
            return bytes(sound.readframes(len(made)))
    except (OSError, EOFError, wave.Error, subprocess.SubprocessError) as error:
        raise EngineFailed(str(error)) from error


class Piper:
    """One voice, loaded. It is slower than eSpeak, so it remembers what it has said. Raises `EngineFailed`."""

    def __init__(self, model: Path) -> None:
        self._said: LRUCache[str, bytes] = LRUCache(REMEMBERED_BYTES, getsizeof=len)
        self._memory, self._pipes = threading.Lock(), threading.Lock()
        self._process = subprocess.Popen(
            [*_script("piper_process.py"), str(model)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def speak(self, sentence: str) -> bytes:
        with self._memory:
            samples = self._said.get(sentence)
        if samples is None:
            samples = self._ask(sentence)
            with self._memory:
                self._said[sentence] = samples
        return samples

    def close(self) -> None:
        self._process.kill()
        with self._pipes, suppress(OSError):
            self._process.communicate()

    def _ask(self, sentence: str) -> bytes:
        asking, answering = self._process.stdin, self._process.stdout
        assert asking and answering
        with self._pipes:
            watchdog = threading.Timer(PATIENCE_S, self._process.kill)
            watchdog.start()
            try:
                asking.write(f"{sentence}\n".encode())
                asking.flush()
                return answering.read(int(answering.readline()))
            except (OSError, ValueError) as error:
                raise EngineFailed("Piper has stopped") from error
            finally:
                watchdog.cancel()
