"""Lets the simple player try an adventure, to tell how hard it is and what strength of the monsters would suit."""

from typing import Literal

from msgspec.structs import replace

from brickref.game.games.adventure.commands import NewAdventure
from brickref.game.games.adventure.script import AdventureBox, Script
from brickref.game.games.adventure.simple_player import play_through
from brickref.game.games.battle.tables import Sheet, Tables
from brickref.game.model.plate import Plate
from brickref.game.model.values import Frozen

Verdict = Literal["easy", "right", "hard", "impossible"]

LEAST_WON, MOST_WON = 0.5, 0.85  # the shares of games between which it is right, as our own adventures are
STRENGTHS: tuple[int, ...] = (10, 14, 20, 28, 40, 50, 60, 80, 100, 120, 140, 170, 200, 240, 280, 340, 400, 500, 600)


class Trial(Frozen, frozen=True):
    """An adventure to try on a plate of so many `studs`. So many `games` are played at each strength."""

    tables: Tables
    script: Script
    party: tuple[str | Sheet, ...]
    studs: tuple[int, int]
    games: int


class Finding(Frozen, frozen=True):
    """The share of games that the party has `won` against monsters of this `strength`, in percent."""

    strength: int
    won: float

    @property
    def verdict(self) -> Verdict:
        if not self.won:
            return "impossible"
        return "hard" if self.won < LEAST_WON else "easy" if self.won > MOST_WON else "right"

    @property
    def miss(self) -> float:
        """How far it is from being right."""
        return max(0, LEAST_WON - self.won, self.won - MOST_WON)


class Findings(Frozen, frozen=True):
    as_written: Finding
    better: Finding | None = None


def play(trial: Trial, strength: int) -> Finding:
    script = replace(trial.script, strength=(strength,) * len(trial.script.strength))
    box, start = AdventureBox(trial.tables, {"it": script}), NewAdventure("it", trial.party)
    won = sum(play_through(box, start, str(game), Plate(trial.studs)).won for game in range(trial.games))
    return Finding(strength, won / trial.games)


def carry_out(trial: Trial) -> Findings:
    """Plays it as it is written. Unless that is right, a better strength is looked for by bisection."""
    first = best = play(trial, trial.script.strength[len(trial.party) - 1])
    latest, left = first, STRENGTHS if trial.script.roles else ()
    while latest.miss:
        stronger = latest.verdict == "easy"
        left = tuple(each for each in left if each != latest.strength and (each > latest.strength) == stronger)
        if not left:
            break
        latest = play(trial, left[len(left) // 2])
        best = min(best, latest, key=lambda finding: finding.miss)
    return Findings(first, None if best.verdict == first.verdict else best)
