"""The list of games: the one place in `device/` that names them. `app/` and `cli/` hand the parts what they offer."""

import importlib
import importlib.util
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class GameFolder:
    """All that a folder offers is optional, and nothing is imported until it is asked for.

    | In the folder       | Offers                                                                   |
    |---------------------|--------------------------------------------------------------------------|
    | `words`             | `PHRASES`, which `i18n` finds by itself                                  |
    | `files`             | `load_box(data)`, and `keeper(data, inbox)`, which keeps the box stocked |
    | `upgrade`           | `upgrade_files(data)`, for the family's files that Brickref 0.1 stored   |
    | `album`             | `Album(data, pictures)`, a part that fetches the photos of its ending    |
    | `scenes`            | `SCENES`, by `Prompt.scene`                                              |
    | `reactions`         | `REACTIONS`: the calls, moments and sounds of its events                 |
    | `routes`            | `routes(host)`, for its phone pages                                      |
    | `page/`             | Those pages                                                              |
    | `demo`              | `play(player, shot)`, for the demo that plays itself                     |
    | `cli`               | `COMMANDS`, a line of help for each of its modules                       |
    """

    name: str  # as in the list of `game.games`
    package: str

    def offer(self, module: str, name: str) -> Any:
        """That name from that module of the folder, or None if it has no such module."""
        if importlib.util.find_spec(f"{self.package}.{module}") is None:
            return None
        return getattr(importlib.import_module(f"{self.package}.{module}"), name)

    @property
    def page(self) -> Path:
        return Path(importlib.import_module(self.package).__path__[0]) / "page"


FOLDERS = [
    GameFolder("creationary", "brickref.device.games.creationary"),
    GameFolder("battle", "brickref.device.games.battle"),
    GameFolder("adventure", "brickref.device.games.adventure"),
    GameFolder("free", "brickref.device.games.free"),
]


def offers(module: str, name: str) -> dict[str, Any]:
    """That name from that module, for each game that has the module."""
    return {folder.name: offer for folder in FOLDERS if (offer := folder.offer(module, name)) is not None}


def scenes() -> dict[str, Any]:
    return {name: scene for each in offers("scenes", "SCENES").values() for name, scene in each.items()}


def routes() -> list[Any]:
    return list(offers("routes", "routes").values())


def pages() -> dict[str, Path]:
    return {folder.name: folder.page for folder in FOLDERS if folder.page.is_dir()}


def commands() -> dict[str, tuple[str, str]]:
    """For each command of the command line, its module and its line of help."""
    return {
        name: (f"{folder.package}.cli.{name}", job)
        for folder in FOLDERS
        for name, job in (folder.offer("cli", "COMMANDS") or {}).items()
    }
