"""brickref replay: applies a file of commands to a new table, on a fake clock."""

import argparse
import json
import sys
from pathlib import Path

from brickref.device.app.replay import Replay
from brickref.device.errors import BadInput, complain
from brickref.device.files.text import decode_text
from brickref.device.i18n import Words
from brickref.game.model.snapshot import Snapshot

MOST_BYTES = 50_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="one JSON command a line; - reads standard input")
    parser.add_argument("--json", action="store_true", help="print the final snapshot as JSON")
    parser.add_argument("--data", type=Path, metavar="DIR", help="also use the decks and house rules in this folder")


def run(options: argparse.Namespace) -> int:
    replay, status = Replay(options.data), 0
    for number, line in enumerate(_read(options.file).split("\n"), 1):
        if line.strip() and (reason := replay.play(line)):
            complain(f"line {number}: {reason}")
            status = 1
    snapshot = replay.finish()
    words = Words(snapshot.language)
    print(json.dumps(words.spell(snapshot)) if options.json else _for_people(snapshot, words))
    return status


def _read(name: str) -> str:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{name} cannot be read ({error.strerror}); name a file of JSON commands.") from None
    if len(content) > MOST_BYTES or (commands := decode_text(content)) is None:
        raise BadInput(f"{name} is not a text file of under 50 MB; name a file with one JSON command a line.")
    return commands


def _for_people(snapshot: Snapshot, words: Words) -> str:
    lines = [words.say(text) for text in (snapshot.prompt.title, snapshot.prompt.detail) if text]
    width = max(map(len, snapshot.scores), default=0)
    for name, points in snapshot.scores.items():
        lines.append(f"  {name:{width}}  {points:3}{'  (winner)' if name in snapshot.winners else ''}")
    if snapshot.timer.total_s:
        minutes, seconds = divmod(round(snapshot.timer.remaining_s), 60)
        lines.append(f"Clock: {minutes}:{seconds:02}, {'running' if snapshot.timer.running else 'stopped'}")
    return "\n".join(lines)
