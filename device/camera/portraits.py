"""The pictures of the figures in a game, kept as plain JPEG files so that it can be resumed with them."""

import logging
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from brickref.device.files.disk import write_safely
from brickref.device.parts import Pictures
from brickref.game.model.requests import PLAYERS_PORTRAIT

MOST = 64  # beside the players' own

log = logging.getLogger(__name__)


class Portraits:
    def __init__(self, data: Path, pictures: Pictures) -> None:
        self._folder, self._pictures = data / "portraits-v1", pictures
        for path in self._folder.glob("*.jpg"):
            with suppress(OSError):
                pictures.put(_name(path), path.read_bytes())

    def keep(self, key: str, jpeg: bytes | None) -> None:
        """Stores a portrait. With no picture it deletes the old one, which would show an earlier figure."""
        path = self._folder / f"{quote(key, safe='')}.jpg"
        self._pictures.put(_name(path), jpeg)
        try:
            if jpeg is None:
                path.unlink(missing_ok=True)
                return
            write_safely(path, jpeg)
            pieces = {other for other in self._folder.glob("*.jpg") if not other.name.startswith(PLAYERS_PORTRAIT)}
            others = sorted(pieces - {path}, key=lambda other: other.stat().st_mtime)
            for old in others[: 1 - MOST]:
                old.unlink()
                self._pictures.put(_name(old), None)
        except OSError as error:
            log.warning("A portrait was not saved: %s", error)


def _name(path: Path) -> str:
    return f"portrait-{unquote(path.stem)}"
