"""Checks the balance of our adventures: how often the simple player wins each, by party and difficulty.

python -m benchmarks.adventures [--games N] [ADVENTURE ...]
"""

import argparse
import statistics
import sys
from typing import get_args

from brickref.device.games.adventure.files import load_box
from brickref.game.games.adventure import AdventureBox, party
from brickref.game.games.adventure.commands import NewAdventure
from brickref.game.games.adventure.script import MOST_HEROES
from brickref.game.games.adventure.simple_player import Tally, play_through
from brickref.game.games.adventure.state import Difficulty

LEAST, MOST = 0.5, 0.85  # to be won at normal difficulty
LEAST_OF_THE_FIRST = 0.9  # which is there to teach


def _games(box: AdventureBox, start: NewAdventure, count: int) -> list[Tally]:
    return [play_through(box, start, f"1 {game}") for game in range(count)]


def in_balance(box: AdventureBox, name: str, heroes: int, count: int) -> bool:
    guys = party.usual(box.tables, heroes)
    levels = [_games(box, NewAdventure(name, guys, level), count) for level in get_args(Difficulty)]
    easy, normal, hard = (statistics.fmean(each.won for each in games) for games in levels)
    turns, fine = statistics.median(each.turns for each in levels[1]), LEAST <= normal <= MOST and easy > normal > hard
    if box.scripts[name].chapter == 1:
        fine = min(easy, normal) >= LEAST_OF_THE_FIRST and normal >= hard
    print(f"{name:8} {heroes:6} {easy:6.0%} {normal:6.0%} {hard:6.0%} {turns:6g}  {'' if fine else 'OUT'}", flush=True)
    return fine


def main() -> int:
    box, parser = load_box(None)[0], argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="ADVENTURE", default=list(box.scripts))
    parser.add_argument("--games", type=int, default=60, help="for each party and difficulty")
    options = parser.parse_args()
    print("         heroes   easy normal   hard  turns")
    sizes = range(1, MOST_HEROES + 1)
    verdicts = [in_balance(box, name, heroes, options.games) for name in options.names for heroes in sizes]
    return not all(verdicts)


if __name__ == "__main__":
    sys.exit(main())
