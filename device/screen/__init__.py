"""The table's own screen and loudspeaker, through pygame."""

import os

# pygame greets on stdout when it is imported, which would spoil `--json`.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from brickref.device.screen.demo_panel import Demo
from brickref.device.screen.display import has_display
from brickref.device.screen.screen import Screen
from brickref.device.screen.speaker import Speaker

__all__ = ["Demo", "Screen", "Speaker", "has_display"]
