"""Run `python -m tests.device.release_sample` at each release. It adds to tests/device/samples:

- played/VERSION.zip, the backup of a table with every game under way;
- played/VERSION.json, what each game showed there, and after each undo;
- shapes/, the records of the stored formats, which from then on cannot change without a new version.
"""

import json
import sys
import tempfile
import tomllib
from pathlib import Path

import msgspec

from brickref.device.storage.backup import back_up
from brickref.device.storage.restore import restore
from tests.device import stored_shapes
from tests.device.rig import rig

SAMPLES = Path(__file__).parent / "samples"
MOST_UNDONE = 24
STARTS = {
    "creationary": [{"type": "new_game", "players": ["Zoë", "Ben", "Cleo"], "cards": "family", "deck": "Holiday"}],
    "battle": [{"type": "new_battle", "sides": ["castle", "dwarves"]}, {"type": "begin", "line_up": True}],
    "adventure": [
        {"type": "new_campaign", "party": ["Ann", "wizard"], "name": "Ours"},
        {"type": "new_adventure", "adventure": "cake", "campaign": 1},
        {"type": "begin"},
    ],
}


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


def _play(table):
    for game, commands in STARTS.items():
        for command in commands:
            assert table.send(**command).ok, command
        if game == "creationary":
            for command in ({"type": "roll", "face": "nature"}, {"type": "guessed", "player": "Ben"}):
                assert table.send(**command).ok, command
            table.send("roll", face="things")
            continue
        for step in range(80):  # one die at a time, so that the steps of undo hold throws that are half made
            if not table.send("roll", dice=[step * 5 % 6 + 1]).ok:
                table.send("button", hold=True)


def make(backup):
    with tempfile.TemporaryDirectory() as scratch:
        restore(SAMPLES / "v1.zip", data := Path(scratch, "data"))  # for its decks, photos, seats and taught tiles
        with rig(data) as table:
            _play(table)
        back_up(data, backup)
        with rig(data) as table:
            facts = {game: shown_at_each_undo(table, game) for game in STARTS}
    backup.with_suffix(".json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    version = tomllib.loads((SAMPLES.parents[2] / "pyproject.toml").read_text())["project"]["version"]
    if (backup := SAMPLES / f"played/{version}.zip").exists():
        sys.exit(f"{backup} is there already; raise the version in pyproject.toml first.")
    make(backup)
    stored_shapes.record(stored_shapes.RELEASED)
