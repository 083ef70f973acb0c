"""settings.toml in the data folder."""

from brickref.device.settings.model import Settings
from brickref.device.settings.reader import is_newer, read_settings
from brickref.device.settings.upgrade import upgrade_settings
from brickref.device.settings.writer import SettingsKeeper, write_settings

__all__ = ["Settings", "SettingsKeeper", "is_newer", "read_settings", "upgrade_settings", "write_settings"]
