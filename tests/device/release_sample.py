"""Run `python -m tests.device.release_sample` at each release. It adds to tests/device/samples:

- played/VERSION.zip, the backup of a table with every game under way, and photos from the simulated camera;
- played/VERSION.json, what each game showed there, and after each undo;
- shapes/, the records of the stored formats, which from then on cannot change without a new version.
"""

import json
import sys
import tempfile
import tomllib
from pathlib import Path

import msgspec

from brickref.device.camera.messages import ClearPlate, PutModel, TakeModels
from brickref.device.games.adventure.files import reader
from brickref.device.games.creationary.files.gallery import Gallery
from brickref.device.settings import upgrade_settings
from brickref.device.storage.backup import back_up
from brickref.device.storage.restore import restore
from brickref.game.games import GAMES
from tests.device import stored_shapes
from tests.device.rig import rig, until

SAMPLES = Path(__file__).parent / "samples"
MOST_UNDONE = 24
TREASURE = {"name": "Treasure", "tiles": {"green": {"line": "Gold!", "points": 3}, "6": {"again": True}}}
RIVER = """
title = "The River"
story = "Home is on the other side."
start = [8, 22]
scenery.river = { from = [14, 0], to = [18, 32] }
places.bridge = { at = [16, 6], across = "river" }
places.home = { at = [26, 22] }
steps.build = { built = "bridge", seconds = 120 }
steps.home = { after = "build", reach = "home", win = true }
"""


def shown(table):
    """The facts of the game in front that no upgrade may change."""
    snapshot = json.loads(msgspec.json.encode(table.snapshot))
    facts = {"scores": snapshot["scores"], "winners": snapshot["winners"]}
    if "pieces" in (own := snapshot[snapshot["game"]]):
        return facts | {"energy": {piece["key"]: piece["energy"] for piece in own["pieces"]}}
    return facts | {"player": snapshot["player"], "category": snapshot["category"]}


def shown_at_each_undo(table, game):
    assert table.send("go", to=game).ok
    facts = [shown(table)]
    while table.snapshot.can_undo and len(facts) <= MOST_UNDONE:
        assert table.send("undo").ok
        facts.append(shown(table))
    return facts


def _do(table, type, **fields):
    reply = table.send(type, **fields)
    assert reply.ok, (type, reply)


def _throw_single_dice(table):
    """One die at a time, so that the steps of undo hold throws that are half made."""
    for step in range(80):
        if not table.send("roll", dice=[step * 5 % 6 + 1]).ok:
            table.send("button", hold=True)


def _creationary(table):
    gallery = Gallery(table.referee.options.data)
    before = len(gallery.photos())
    _do(table, "new_game", players=["Zoë", "Ben", "Cleo"], cards="family", deck="Holiday")
    table.watch()
    _do(table, "roll", face="nature")
    _do(table, "guessed", player="Ben")
    table.watch(PutModel("flower"))
    until(lambda: len(gallery.photos()) > before, table.frame)
    table.watch(TakeModels(), ClearPlate())
    _do(table, "roll", face="things")


def _battle(table):
    _do(table, "new_battle", sides=["castle", "dwarves"])
    _do(table, "begin", line_up=True)
    _throw_single_dice(table)


def _adventure(table):
    _do(table, "new_campaign", party=["Ann", "wizard"], name="Ours")
    _do(table, "new_adventure", adventure="cake", campaign=1)
    _do(table, "begin")
    _throw_single_dice(table)


def _free(table):
    _do(table, "save_meanings", meanings=TREASURE)
    _do(table, "use_meanings", name="Treasure")
    _do(table, "keep_score", players=["Zoë", "Ben"])
    for throw in ({"face": "green"}, {"dice": [6, 2]}, {"face": "green"}):
        _do(table, "roll", **throw)


def make(backup):
    with tempfile.TemporaryDirectory() as scratch:
        restore(SAMPLES / "v1.zip", data := Path(scratch, "data"))  # for its decks, photos, seats and taught tiles
        upgrade_settings(data)
        (data / "adventures").mkdir()
        (data / "adventures/river.toml").write_text(f"version = {reader.VERSION}\n{RIVER}", encoding="utf-8")
        with rig(data, "simulator") as table:
            _creationary(table)
        with rig(data) as table:
            for play in (_battle, _adventure, _free):
                play(table)
        back_up(data, backup)
        with rig(data) as table:
            facts = {game: shown_at_each_undo(table, game) for game in GAMES}
    backup.with_suffix(".json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    version = tomllib.loads((SAMPLES.parents[2] / "pyproject.toml").read_text())["project"]["version"]
    if (backup := SAMPLES / f"played/{version}.zip").exists():
        sys.exit(f"{backup} is there already; raise the version in pyproject.toml first.")
    make(backup)
    stored_shapes.record(stored_shapes.RELEASED)
