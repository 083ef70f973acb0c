"""Brings the family's tables from Brickref 0.1 up to date."""

from pathlib import Path

from brickref.device.files.upgrade import upgrade_toml
from brickref.device.games.battle.files import TablesStore
from brickref.game.model.text import Text


def upgrade_files(data: Path) -> list[Text]:
    return upgrade_toml(data, TablesStore(data))
