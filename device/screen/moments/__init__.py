"""Moments: a second or two of motion over the scene on the screen. See docs/maintainers/announcer.md."""

from brickref.device.screen.moments.overlay import Overlay
from brickref.device.screen.moments.timeline import Timeline

__all__ = ["Overlay", "Timeline"]
