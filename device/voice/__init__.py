"""The voice and the sound effects. docs/maintainers/announcer.md describes them."""

from brickref.device.voice.speaker import Speaker
from brickref.device.voice.voice import Voice

__all__ = ["Speaker", "Voice"]
