"""Counts how much work a battle and the first adventure are, with the camera and one button.

python -m benchmarks.quick_play [--games N] [--first-seed N] [--by-the-book]
"""

import argparse
import statistics

from benchmarks.report import Report
from benchmarks.table_family import PLAYERS, TableFamily
from brickref.device.games.adventure.files import load_box
from brickref.game.games.adventure import AdventureBox, party
from brickref.game.games.adventure.commands import NewAdventure
from brickref.game.games.adventure.script import MOST_HEROES
from brickref.game.games.adventure.simple_player import play_through
from brickref.game.games.battle.commands import NewBattle
from brickref.game.games.battle.events import SideUp

MOST_THROWS_IN_A_BATTLE, MOST_ROUTS = 30, 4.99
MOST_THROWS, MOST_PRESSES, MOST_LOST = 15, 15, 10
HEROES = 3
HOLDS_TO_START = 2  # on the campaign's map: the adventure, and the way to play


def battles(report: Report, box: AdventureBox, seeds: range, *, quick: bool) -> None:
    throws, presses, routs, first_wins = [], [], 0, 0
    for seed in seeds:
        family = TableFamily(box, seed)
        family.do(NewBattle(tuple(box.tables.warbands)[:2], quick=quick, players=PLAYERS))
        fight = family.play_to_the_end().fight
        loser = next(side.name for side in fight.sides if side.name not in fight.winners)
        routs += sum(isinstance(event, SideUp) and event.side == loser for event in family.events) < 2
        first_wins += fight.sides[0].name in fight.winners
        throws.append(family.throws)
        presses.append(family.presses)
    report.figure("Battle of the first two warbands: throws", statistics.median(throws), "", MOST_THROWS_IN_A_BATTLE)
    report.figure("  presses", statistics.median(presses), "")
    report.figure("  a side is wiped out before its second go", 100 * routs / len(seeds), "%", MOST_ROUTS)
    report.figure("  the first warband wins", 100 * first_wins / len(seeds), "%")


def first_adventure(report: Report, box: AdventureBox, seeds: range, *, quick: bool) -> None:
    """Presses are counted from the campaign's map to the last page of the story."""
    name, throws, presses, lost = next(iter(box.scripts)), [], [], 0
    for seed in seeds:
        family = TableFamily(box, seed)
        family.do(NewAdventure(name, party.usual(box.tables, HEROES), quick=quick, players=PLAYERS))
        lost += not family.play_to_the_end().fight.winners
        throws.append(family.throws)
        presses.append(HOLDS_TO_START + family.presses)
    report.figure(f"First adventure, {HEROES} heroes: throws", statistics.median(throws), "", MOST_THROWS)
    report.figure("  presses", statistics.median(presses), "", MOST_PRESSES)
    report.figure("  lost", 100 * lost / len(seeds), "%", MOST_LOST)
    for heroes in range(1, MOST_HEROES + 1):
        start = NewAdventure(name, party.usual(box.tables, heroes), quick=quick)
        lost = sum(not play_through(box, start, str(seed)).won for seed in seeds)
        report.figure(
            f"First tries lost by the simple player, party of {heroes}", 100 * lost / len(seeds), "%", MOST_LOST
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each figure")
    parser.add_argument("--first-seed", type=int, default=1000, help="tune on seeds under 1000")
    parser.add_argument("--by-the-book", action="store_true", help="for comparison; the targets are quick play's")
    options, box, report = parser.parse_args(), load_box(None)[0], Report()
    seeds = range(options.first_seed, options.first_seed + options.games)
    battles(report, box, seeds, quick=not options.by_the_book)
    first_adventure(report, box, seeds, quick=not options.by_the_book)
    report.finish()


if __name__ == "__main__":
    main()
