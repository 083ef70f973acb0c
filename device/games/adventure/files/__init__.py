"""The files of adventures: our campaign, and those that a family writes."""

from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from msgspec.structs import replace

from brickref.device.files.keeper import FileKeeper, GameFiles
from brickref.device.files.store import FileStore
from brickref.device.files.text import Unreadable
from brickref.device.files.toml_document import key_of
from brickref.device.games.adventure.files.photos import SceneryPhotos
from brickref.device.games.adventure.files.reader import read_script
from brickref.device.games.battle.files import BattleFiles
from brickref.device.games.battle.files.loader import bundled as bundled_tables
from brickref.device.parts import Inbox
from brickref.game.games.adventure.events import TakePhotoOfScenery
from brickref.game.games.adventure.script import AdventureBox, Script
from brickref.game.model.events import Event
from brickref.game.model.requests import KeepPhoto
from brickref.game.model.text import Text, text

EXAMPLE = "example.toml"
_OURS = files("brickref.device.games.adventure.files")


def bundled_files() -> dict[str, bytes]:
    return {file.name.removesuffix(".toml"): file.read_bytes() for file in (_OURS / "campaign").iterdir()}


@cache
def bundled() -> dict[str, Script]:
    read = partial(read_script, tables=bundled_tables(), allow_dead_ends=True)  # a test looks for those
    scripts = {name: read(content) for name, content in bundled_files().items()}
    return dict(sorted(scripts.items(), key=lambda each: each[1].chapter or 0))


class AdventureStore(FileStore[Script]):
    """The family's adventures. The example and our own adventures can be fetched too, to copy from."""

    suffixes = (".toml",)

    def __init__(self, data: Path) -> None:
        super().__init__(data / "adventures")
        self._battle = BattleFiles(data)

    def parse(self, raw: bytes, name: str) -> Script:
        return self._read(raw, name, allow_dead_ends=True)

    def check_new(self, raw: bytes, name: str) -> Script:
        return self._read(raw, name, allow_dead_ends=False)

    def remarks(self, raw: bytes) -> tuple[Text, ...]:
        try:
            self.check_new(raw, "")
        except Unreadable as dead_ends:
            return super().remarks(raw) + dead_ends.problems
        return super().remarks(raw)

    def _read(self, raw: bytes, name: str, *, allow_dead_ends: bool) -> Script:
        if key_of(name) in bundled():
            raise Unreadable(text("adventure_file_ours", name=name))
        script = read_script(raw, self._battle.load()[0].tables, allow_dead_ends=allow_dead_ends)
        # Only ours are chapters: a copy of one must not lock the rest of the story behind it.
        return replace(script, chapter=None)

    def read(self, name: str) -> bytes | None:
        return (_OURS / EXAMPLE).read_bytes() if name == EXAMPLE else super().read(name) or bundled_files().get(name)

    def confirmation(self, name: str, content: Script, *, replaced: bool) -> Text:
        return text("adventure_file_saved", name=name)


class AdventureFiles(GameFiles):
    game = "adventure"
    requests = (KeepPhoto,)

    def __init__(self, data: Path) -> None:
        self.adventures, self._battle = AdventureStore(data), BattleFiles(data)
        self.stores = {"adventures": self.adventures, **self._battle.stores}
        self._photos = SceneryPhotos(data)

    def carry_out(self, request: Event) -> None:
        """Keeps a build's photo. Without one the story shows its emoji, so a camera that had none is no trouble."""
        match request:
            case KeepPhoto(TakePhotoOfScenery() as asked, bytes(jpeg)):
                try:
                    self._photos.add(asked.name, jpeg, asked.in_use)
                except OSError as error:
                    raise Unreadable(text("adventure_photo_failed")) from error

    def load(self) -> tuple[AdventureBox, tuple[Text, ...]]:
        """Loads the adventures. Mistakes in the battle's tables are left for the battle to report."""
        own, problems = self.adventures.load()
        return AdventureBox(self._battle.load()[0].tables, bundled() | own), problems


def keeper(data: Path, inbox: Inbox) -> FileKeeper:
    return FileKeeper(AdventureFiles(data), inbox)


def load_box(data: Path | None) -> tuple[AdventureBox, tuple[Text, ...]]:
    """Loads the box from a data folder. With none, it has our own adventures alone."""
    return AdventureFiles(data).load() if data else (AdventureBox(bundled_tables(), bundled()), ())
