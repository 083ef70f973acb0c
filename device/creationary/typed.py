"""Moved to `brickref.device.typed`."""

from brickref.device.typed import Unreadable

__all__ = ["Unreadable"]
