"""What docs/maintainers/code.md promises, and import-linter cannot check."""

import re
from pathlib import Path

from brickref.device.games import FOLDERS
from brickref.game.games import GAMES

ROOT = Path(__file__).parents[1]


def test_both_lists_have_the_same_games():
    assert [folder.name for folder in FOLDERS] == list(GAMES)


def test_shared_code_names_no_game():
    named = re.compile(r"""["'./]({})["'./]""".format("|".join(GAMES)))
    shared = [path for top in ("game", "device") for kind in ("py", "js") for path in (ROOT / top).rglob(f"*.{kind}")]
    assert [
        path for path in shared if "games" not in path.relative_to(ROOT).parts and named.search(path.read_text())
    ] == []


def test_the_files_that_the_map_names_exist():
    files = [
        f"/{path.relative_to(ROOT)}"
        for top in ("game", "device", "vision", "tests")
        for path in (ROOT / top).rglob("*.py")
    ]
    named = re.findall(r"`([a-z_0-9/]+\.py)`", (ROOT / "docs/maintainers/code.md").read_text())
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
