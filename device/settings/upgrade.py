"""Brings a settings.toml of version 1 up to date."""

from pathlib import Path

import tomlkit

from brickref.device.files.data_folder import VOICES
from brickref.device.files.text import Unreadable, read_bytes
from brickref.device.settings.model import VERSION
from brickref.device.settings.reader import FILE, open_settings, read_settings
from brickref.device.settings.template import EXAMPLES
from brickref.device.settings.writer import write_settings

_FIRST_SPEECH_LINE = 'speech = "robot"  # or "natural"'


def upgrade_settings(data: Path) -> None:
    """Raises the version, and sets `speech` to its new default unless the family chose the robot.

    Version 1 wrote the robot into every new file. It was chosen if someone typed that line, or if a natural voice
    had been fetched and then switched off. A file that cannot be read or written stays as it is.
    """
    if read_settings(data)[0].version != 1:
        return
    changes: dict[str, object] = {"version": VERSION}
    try:
        lines = open_settings(read_bytes(data / FILE)).lines
    except Unreadable:
        return
    if _FIRST_SPEECH_LINE in map(str.strip, lines) and not (data / VOICES).exists():
        changes["speech"] = tomlkit.parse(EXAMPLES["speech",]).item("speech")
    write_settings(data, changes)
