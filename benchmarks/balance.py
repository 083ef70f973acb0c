"""Checks the balance of the Fantasy Battle tables, by letting Brickref play both sides.

python benchmarks/balance.py [--battles N] [--tables FILE] [types] [weapons] [spells] [warbands]
"""

import argparse
import itertools
import random
import statistics
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from brickref.device.games.battle.files.loader import bundled, read_tables
from brickref.game.games.battle import Battle, BattleBox, BattleRules, autoplay
from brickref.game.games.battle import commands as do
from brickref.game.games.battle import tables as t
from brickref.game.games.battle.play import Play
from brickref.game.model.commands import Command
from brickref.game.model.plate import Plate
from brickref.game.model.preferences import Preferences
from brickref.game.model.rules import Context
from brickref.game.model.status import Status

MOST_TURNS = 30  # a battle that lasts longer goes to the better score
USUALLY = 0.75  # how often each type should beat the next one down
TOO_GOOD = 0.70  # nothing should win more of its battles than this against the rest

Side = str | Sequence[t.Sheet]


class Arena:
    def __init__(self, tables: t.Tables, battles: int) -> None:
        self.tables, self.battles, self.turns = tables, battles, list[int]()
        self._luck = random.Random(1)

    def share(self, one: Side, other: Side) -> float:
        """The share of battles that `one` wins. They start 24 pips apart, and a draw counts half."""
        sides = tuple(
            side if isinstance(side, str) else do.Group(name, tuple(side)) for name, side in (("a", one), ("b", other))
        )
        return statistics.mean(self._fight(do.NewBattle(sides, "side_down", MOST_TURNS)) for _ in range(self.battles))

    def _fight(self, command: Command) -> float:
        rules, state, box = BattleRules(), Battle(), BattleBox(self.tables)
        while True:
            context = Context(box, Plate(), Preferences(), Status(), self._luck.getrandbits(48))
            state, _ = rules.apply(state, command, context)
            play = Play(state, context)
            if play.fight.over:
                self.turns.append(play.fight.turn)
                return (play.fight.sides[0].name in play.fight.winners) / len(play.fight.winners)
            ours = (piece.key for piece in play.fight.pieces if piece.fights and not piece.tactic)
            guy = next(ours, None)
            command = do.HandOver(guy, tactic="nearest") if guy else autoplay.next_command(play) or do.EndTurn()

    def league(self, title: str, sides: Mapping[str, Side]) -> bool:
        self.turns = []
        shares: dict[str, dict[str, float]] = {name: {} for name in sides}
        for one, other in itertools.combinations(sides, 2):
            shares[one][other] = self.share(sides[one], sides[other])
            shares[other][one] = 1 - shares[one][other]
        means = {name: statistics.mean(against.values()) for name, against in shares.items()}
        print(f"\n{title} (a battle takes {statistics.median(self.turns):g} turns at the median)")
        for name in sorted(means, key=means.__getitem__, reverse=True):
            worst = min(shares[name], key=shares[name].__getitem__)
            print(f"  {name:16} wins {means[name]:4.0%}; at worst {shares[name][worst]:4.0%}, against {worst}")
        return max(means.values()) <= TOO_GOOD


def _sheet(tables: t.Tables, kind: str, skills: Sequence[str], items: Sequence[str], kept: int = 0) -> t.Sheet:
    """Spends all but `kept` points on the skills, first things first."""
    points, levels = tables.types[kind].skill_points - kept, {}
    for skill in dict.fromkeys(skills):
        levels[skill] = min(points, tables.types[kind].skill_max)
        points -= levels[skill]
    return t.Sheet("guy", kind, skills=levels, items=tuple(items))


def _swordsman(tables: t.Tables, kind: str) -> t.Sheet:
    return _sheet(tables, kind, (t.FIGHT, t.AVOID, t.DODGE), ("sword", "shield"))


def types(arena: Arena) -> bool:
    print("\nTypes, each with sword and shield")
    ladder = sorted(arena.tables.types, key=lambda kind: -arena.tables.types[kind].skill_points)
    shares = []
    for better, worse in itertools.pairwise(ladder):
        shares.append(arena.share([_swordsman(arena.tables, better)], [_swordsman(arena.tables, worse)]))
        print(f"  {better} beats {worse} {shares[-1]:.0%} of the time")
    return min(shares) >= USUALLY


def weapons(arena: Arena) -> bool:
    """Each goes to a Hero in a breastplate, with the skill and ammunition for it, and a shield if a hand is free."""
    tables, sides = arena.tables, dict[str, Side]()
    for key, item in tables.items.items():
        if not item.uses:
            continue
        how, use = _main_use(item)
        skill = t.FIRE if use.huge else t.WIZARD if use.magic else t.SHOOT if how == "shot" else t.FIGHT
        items = [key, "breastplate", *([use.needs] if use.needs else []), *([] if item.two_handed else ["shield"])]
        skills = (skill, *([t.RIDE] if how == "charge" else []), t.AVOID, t.DODGE)
        sides[key] = [replace(_sheet(tables, "hero", skills, items), rides="horse" if how == "charge" else None)]
    sides["two swords"] = [_sheet(tables, "hero", (t.FIGHT, t.AVOID, t.DODGE), ("sword", "sword", "breastplate"))]
    return arena.league("Weapons, Hero against Hero", sides)


def _main_use(item: t.Item) -> tuple[t.How, t.Use]:
    return min(item.uses.items(), key=lambda each: (each[1].thrown or each[1].unwieldy, -each[1].damage.typical))


def spells(arena: Arena) -> bool:
    """Each is the only spell of a Hero with 30 manna and a sword, who fights beside a Normal guy."""
    tables, friend = arena.tables, _swordsman(arena.tables, "normal")
    sides: dict[str, Side] = {"no spell": [_swordsman(tables, "hero"), friend]}
    for key, spell in tables.spells.items():
        skills = (spell.skill, t.FIGHT, t.AVOID, t.DODGE)
        caster = _sheet(tables, "hero", skills, ("sword", "shield"), kept=spell.points + 3)
        sides[key] = [replace(caster, manna=3 * t.MANNA_A_POINT, spells=(key,)), friend]
    return arena.league("Spells, two against two", sides)


def warbands(arena: Arena) -> bool:
    return arena.league("Warbands", {key: key for key in arena.tables.warbands})


def main() -> int:
    parts = {part.__name__: part for part in (types, weapons, spells, warbands)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--battles", type=int, default=100, help="for each pairing")
    parser.add_argument("--tables", type=Path, help="a family's file, in place of the bundled tables")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    arena = Arena(read_tables(options.tables.read_bytes()) if options.tables else bundled(), options.battles)
    failed = [name for name in options.parts or parts if not parts[name](arena)]
    print(f"\nOut of balance: {', '.join(failed)}" if failed else "\nIn balance.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
