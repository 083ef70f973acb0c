"""Fetches one of Piper's voices from Hugging Face.

The hub's client runs in a process of its own, which can be stopped at any moment and takes its 25 MB with it.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path
from typing import Any

from brickref.device.files.disk import write_safely
from brickref.game.model.values import Language

REPOSITORY = "rhasspy/piper-voices"
REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"  # later voices may need a later Piper than is installed
# Each speaks at `waves.SAMPLE_RATE`. docs/builders/sound.md gives their licences.
VOICES: dict[Language, str] = {
    "en": "en_US-ljspeech-medium",
    "de": "de_DE-thorsten-medium",
    "fr": "fr_FR-siwis-medium",
    "it": "it_IT-paola-medium",
}
LONGEST_CAUSE = 100  # characters
_HUB_SETTINGS = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_XET": "1"}  # Xet keeps files in the home folder


class DownloadFailed(Exception):
    pass


def model_path(folder: Path, name: str) -> Path:
    """Where a voice's model is kept. The file exists only once the whole voice has been fetched."""
    return folder / name / f"{name}.onnx"


def download(folder: Path, name: str) -> Generator[int, None, None]:
    """Yields the percentage done, which stays under 100. Closing it stops the download. Raises `DownloadFailed`."""
    scratch = folder / f".{name}"
    command = [sys.executable, "-P", "-m", __name__, name, str(scratch), str(folder / name)]
    said = "stopped"
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=os.environ | _HUB_SETTINGS
    ) as process:
        try:
            for line in process.stdout or ():
                if line.strip().isdigit():
                    yield min(99, int(line))
                else:
                    said = line.strip()
            if process.wait():
                raise DownloadFailed(said)
        finally:
            process.kill()
            shutil.rmtree(scratch, ignore_errors=True)


def _fetch(name: str, scratch: Path, target: Path) -> None:
    """Saves the voice's licence terms, its settings and, last, its model. Prints how much of the model has come."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError
    from tqdm import tqdm

    class Progress(tqdm):  # type: ignore[type-arg]
        def display(self, *_: Any, **__: Any) -> None:
            print(int(100 * self.n / self.total) if self.total else 0, flush=True)

    locale, speaker, quality = name.split("-")

    def save(file: str) -> None:
        fetched = hf_hub_download(
            REPOSITORY,
            f"{locale[:2]}/{locale}/{speaker}/{quality}/{file}",
            revision=REVISION,
            local_dir=scratch,
            token=False,
            tqdm_class=Progress if file.endswith(".onnx") else None,
        )
        write_safely(target / file, Path(fetched).read_bytes())

    with suppress(EntryNotFoundError):  # a mirror of the hub may hold only the voice
        save("MODEL_CARD")
    save(f"{name}.onnx.json")
    save(f"{name}.onnx")


if __name__ == "__main__":
    try:
        _fetch(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
    except Exception as error:
        print(" ".join(str(error.__cause__ or error).split())[:LONGEST_CAUSE])
        sys.exit(1)
