"""Fantasy Battle's files: our tables, and a family's changes to them."""

from pathlib import Path

from brickref.device.files.disk import write_safely
from brickref.device.files.keeper import FileKeeper, GameFiles
from brickref.device.files.store import FileStore
from brickref.device.games.battle.files.loader import bundled, bundled_file, read_tables
from brickref.device.parts import Inbox
from brickref.game.games.battle import BattleBox
from brickref.game.games.battle.tables import Tables
from brickref.game.model.text import Text, text

FAMILY_FILE = "battle-tables.toml"
EXAMPLE_FILE = "battle-tables.example.toml"


class TablesStore(FileStore[Tables]):
    """The family's one file of tables, whatever it was called when it came. The example can be fetched too."""

    suffixes = (".toml",)

    def parse(self, raw: bytes, name: str) -> Tables:
        return read_tables(raw)

    def name_of(self, filename: str) -> str:
        return FAMILY_FILE

    def paths(self) -> list[Path]:
        return [path for path in super().paths() if path.name.removesuffix(".txt") == FAMILY_FILE]

    def read(self, name: str) -> bytes | None:
        return bundled_file() if name == EXAMPLE_FILE else super().read(name)

    def confirmation(self, name: str, content: Tables, *, replaced: bool) -> Text:
        return text("battle_file_saved")


class BattleFiles(GameFiles):
    game = "battle"

    def __init__(self, data: Path) -> None:
        self.tables = TablesStore(data)
        self.stores = {"tables": self.tables}

    def load(self) -> tuple[BattleBox, tuple[Text, ...]]:
        """Loads the tables. A family's file with a mistake is left out whole, and the bundled tables are used."""
        tables, problems = self.tables.load()
        return BattleBox(tables.get(FAMILY_FILE) or bundled()), problems

    def prepare(self) -> None:
        example = self.tables.folder / EXAMPLE_FILE
        if not example.is_file() or example.read_bytes() != bundled_file():
            write_safely(example, bundled_file())


def keeper(data: Path, inbox: Inbox) -> FileKeeper:
    return FileKeeper(BattleFiles(data), inbox)


def load_box(data: Path | None) -> tuple[BattleBox, tuple[Text, ...]]:
    """Loads the box from a data folder. With none, it has the bundled tables alone."""
    return BattleFiles(data).load() if data else (BattleBox(bundled()), ())
