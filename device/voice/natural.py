"""Gets the natural voice of one language ready, on a thread of its own: fetches it, loads it, and keeps it running."""

import threading
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import psutil

from brickref.device.i18n import PHRASES, Words
from brickref.device.voice.download import VOICES, DownloadFailed, download, model_path
from brickref.device.voice.engines import EngineFailed, Piper
from brickref.device.voice.pronunciation import sentences
from brickref.game.model.text import Text, text
from brickref.game.model.values import Language

FIRST_RETRY_S, LONGEST_RETRY_S = 15.0, 600.0
LEAST_MEMORY = 1_500_000_000  # bytes: a Pi with 2 GB has room for Piper beside the table, and one with 1 GB has not

_one_download = threading.Lock()  # a voice that is switched off and on again must not be written twice at once


def piper_is_installed() -> bool:
    return bool(find_spec("piper") and find_spec("huggingface_hub"))


def at_hand(folder: Path, language: Language) -> bool:
    """Whether the natural voice can speak with nothing fetched, on a machine that has the memory for it."""
    fetched = model_path(folder, VOICES[language]).exists()
    return fetched and piper_is_installed() and psutil.virtual_memory().total >= LEAST_MEMORY


def fixed_sentences(language: Language) -> list[str]:
    """The sentences of the calls that have no name or number to fill in, and so can be made in advance."""
    calls = [phrase for code, phrase in PHRASES.items() if "call_" in code and isinstance(phrase, str)]
    said = (each for call in calls for each in sentences(Words(language).gettext(call), language))
    return [sentence for sentence in said if "{" not in sentence]


class NaturalVoice:
    """The natural voice of one language. `report` is told the percentage that has been fetched, and any problem."""

    def __init__(
        self, folder: Path, language: Language, report: Callable[[int, Text | None], None], *, may_fetch: bool
    ) -> None:
        self.language, self.may_fetch = language, may_fetch
        self.prepared = threading.Event()  # every fixed sentence is ready
        self._folder, self._report = folder, report
        self._piper: Piper | None = None
        self._closed, self._stopped = threading.Event(), threading.Event()
        self._reported: tuple[int, Text | None] = (100, None)
        threading.Thread(target=self._keep_ready, name="natural voice", daemon=True).start()

    def speak(self, sentence: str) -> bytes | None:
        """The samples of a sentence, or None while the voice is not ready."""
        try:
            return piper.speak(sentence) if (piper := self._piper) else None
        except EngineFailed:
            self._stopped.set()
            return None

    def close(self) -> None:
        self._closed.set()
        self._stopped.set()
        self._report(100, None)

    def _tell(self, percent: int = 100, problem: Text | None = None) -> None:
        if not self._closed.is_set() and (percent, problem) != self._reported:
            self._reported = percent, problem
            self._report(percent, problem)

    def _keep_ready(self) -> None:
        if not piper_is_installed():
            self._tell(problem=text("voice_no_piper"))
            return
        retry_s = FIRST_RETRY_S
        while not self._closed.is_set():
            try:
                self._run(self._fetched())
            except DownloadFailed as failure:
                self._tell(problem=text("voice_not_fetched", cause=str(failure)))
            except (EngineFailed, OSError):
                self._tell(problem=text("voice_piper_failed", folder=str(self._folder)))
            self._closed.wait(retry_s)
            retry_s = min(2 * retry_s, LONGEST_RETRY_S)

    def _fetched(self) -> Path:
        model = model_path(self._folder, VOICES[self.language])
        if self.may_fetch and not model.exists():
            self._tell(0, self._reported[1])
            with _one_download, closing(download(self._folder, VOICES[self.language])) as progress:
                for percent in progress:
                    self._tell(percent)
                    if self._closed.is_set():
                        raise DownloadFailed("no longer wanted")
        return model

    def _run(self, model: Path) -> None:
        """Loads the voice and prepares the fixed sentences. Returns when it is closed, or Piper has stopped."""
        self._stopped.clear()
        with closing(Piper(model)) as piper:
            try:
                for sentence in fixed_sentences(self.language):
                    if self._closed.is_set():
                        return
                    piper.speak(sentence)
                    self._piper = piper
                    self._tell()
                self.prepared.set()
                self._stopped.wait()
            finally:
                self._piper = None
