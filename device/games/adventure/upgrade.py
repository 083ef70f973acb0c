"""Brings the family's adventures from Brickref 0.1 up to date."""

from pathlib import Path

from brickref.device.files.upgrade import upgrade_toml
from brickref.device.games.adventure.files import AdventureStore
from brickref.game.model.text import Text


def upgrade_files(data: Path) -> list[Text]:
    return upgrade_toml(data, AdventureStore(data))
