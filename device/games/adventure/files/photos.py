"""The photos of what the family has built in adventures."""

from collections.abc import Collection
from pathlib import Path

from brickref.device.files.disk import write_safely

FOLDER = "adventure-photos-v1"
MOST_SPARE = 30  # photos that no campaign or adventure shows, kept because an undo may bring them back


class SceneryPhotos:
    def __init__(self, data: Path) -> None:
        self._folder = data / FOLDER

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.jpg"

    def names(self) -> list[str]:
        return [path.stem for path in self._folder.glob("*.jpg")]

    def read(self, name: str) -> bytes | None:
        try:
            return self._path(name).read_bytes()
        except OSError:
            return None

    def add(self, name: str, jpeg: bytes, in_use: Collection[str]) -> None:
        """Keeps a photo, and deletes the oldest of those that are not `in_use`. Raises OSError."""
        write_safely(self._path(name), jpeg)
        spare = (self._path(each) for each in self.names() if each != name and each not in in_use)
        for path in sorted(spare, key=lambda path: path.stat().st_mtime_ns)[:-MOST_SPARE]:
            path.unlink()
