"""Shows a film to the vision code, and compares what it reports with the simulator's truth."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from benchmarks.accuracy.films import Play
from brickref.device.simulator import D6, Film, Landing, LegoDie, Scene, pips_between
from brickref.device.simulator.things import PIP_MM
from brickref.vision.facts import Die, Figure, FiguresSeen, PlateSeen, Rolled, Sighting
from brickref.vision.watcher import Watcher

_DUE_SECONDS = 1.2
_SAME_FIGURE_PIPS = 2.0

Seen = Sequence[tuple[int, Sighting]]  # each with its frame


@dataclass
class Score:
    """`misses` has one line for each thing that was not right."""

    counts: Counter[str] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)  # seconds from rest to a right answer
    misses: list[str] = field(default_factory=list)

    def add(self, play: Play, seen: Seen) -> None:
        self._rolls(play, [(frame, sighting) for frame, sighting in seen if isinstance(sighting, Rolled)])
        plates = {tuple(sorted(sighting.studs)) for _, sighting in seen if isinstance(sighting, PlateSeen)}
        if plates != {tuple(sorted(plate.studs)) for plate in play.film.scene.plates}:
            self._miss("wrong plates", play, 0, f"saw {plates or 'none'}")
        for look in play.looks:
            told = [sighting for frame, sighting in seen if frame <= look and isinstance(sighting, FiguresSeen)]
            self._figures(play, look, told[-1].figures if told else ())

    def share(self, part: str, whole: str) -> float:
        return self.counts[part] / max(self.counts[whole], 1)

    def _miss(self, kind: str, play: Play, frame: int, detail: str) -> None:
        self.counts[kind] += 1
        self.misses.append(f"{play.name}, frame {frame}: {kind}: {detail}")

    def _rolls(self, play: Play, rolls: list[tuple[int, Rolled]]) -> None:
        fps = play.film.fps
        for landing in play.film.landings:
            self.counts["throws"] += 1
            answer = next((roll for roll in rolls if 0 <= roll[0] - landing.frame <= _DUE_SECONDS * fps), None)
            if answer is None:
                self._miss("unanswered", play, landing.frame, f"no roll for {_thrown(landing)}")
                continue
            rolls.remove(answer)
            frame, roll = answer
            if not all(die.sure for die in roll.dice):
                self._miss("not sure", play, frame, f"{[die.doubt for die in roll.dice]} for {_thrown(landing)}")
            elif _read(roll.dice) != _thrown(landing):
                self._miss("wrong", play, frame, f"{_read(roll.dice)} for {_thrown(landing)}")
            else:
                self.waits.append((frame - landing.frame) / fps)
        for frame, roll in rolls:
            self._miss("false rolls", play, frame, str(_read(roll.dice)))

    def _figures(self, play: Play, frame: int, figures: Sequence[Figure]) -> None:
        scene, spare = play.film.scenes[frame], list(figures)
        found: dict[int, Figure] = {}
        for number, truth in enumerate(scene.figures):
            nearest = min(spare, key=lambda figure: _pips_off(scene, figure, truth.at), default=None)
            if nearest and _pips_off(scene, nearest, truth.at) <= _SAME_FIGURE_PIPS:
                found[number] = nearest
                spare.remove(nearest)
        self.counts["looks"] += 1
        for ghost in spare:
            self._miss("ghosts", play, frame, "at {:.1f},{:.1f}".format(*ghost.at))
        for (i, a), (j, b) in combinations(enumerate(scene.figures), 2):
            self.counts["distances"] += 1
            pips = math.dist(found[i].at, found[j].at) if i in found and j in found else math.inf
            if abs(pips - pips_between(a, b)) > 1:
                self._miss("distances out", play, frame, f"{pips:.1f} pips for {pips_between(a, b):.1f}")


def watch(film: Film) -> Seen:
    watcher = Watcher(fps=film.fps, fov=film.scene.lens.fov)
    return [(number, sighting) for number, frame in enumerate(film) for sighting in watcher.feed(frame)]


def score(plays: Iterable[Play]) -> Score:
    total = Score()
    for play in plays:
        total.add(play, watch(play.film))
    return total


def _pips_off(scene: Scene, figure: Figure, at: tuple[float, float]) -> float:
    return math.dist(scene.lens.to_table(figure.foot_px), at) / PIP_MM


def _face(colour: str | None, printed: bool, value: int | None) -> str:
    """As the game tells faces apart: a print matters only on black."""
    return str(value or ("printed black" if colour == "black" and printed else colour))


def _read(dice: Iterable[Die]) -> list[str]:
    return sorted(_face(die.colour, die.printed, die.value) for die in dice)


def _thrown(landing: Landing) -> list[str]:
    tiles = (die.tile for die in landing.dice if isinstance(die, LegoDie))
    values = (str(die.value) for die in landing.dice if isinstance(die, D6))
    return sorted([*(_face(tile.colour, tile.printed, tile.value) for tile in tiles), *values])
