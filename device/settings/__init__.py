"""settings.toml in the data folder."""

from brickref.device.settings.keeping import SettingsKeeper, write_settings
from brickref.device.settings.model import Settings
from brickref.device.settings.reading import read_settings

__all__ = ["Settings", "SettingsKeeper", "read_settings", "write_settings"]
