"""The games on disk, in SQLite."""

from brickref.device.storage.saver import Saver

__all__ = ["Saver"]
