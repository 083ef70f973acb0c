"""corrections.json: what the camera has learnt from the dice and figures that players have corrected."""

import secrets
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import msgspec

from brickref.device.camera import messages, translation
from brickref.device.camera.kept_file import KeptFile, Versioned
from brickref.game.model.requests import Misread
from brickref.vision.facts import Correction, Die, Ghost, Tile

FILE = "corrections.json"
VERSION = 1
RECENT_DICE = 200  # that can still be corrected
MOST_DICE = 100  # corrections that are kept

_Said = tuple[int, Tile | None]  # a die's id, and what players said that it really showed


class _CorrectedDie(msgspec.Struct, frozen=True):
    id: int
    correction: Correction

    @property
    def said(self) -> _Said:
        return self.id, self.correction.really


class _Stored(Versioned):
    dice: tuple[_CorrectedDie, ...]  # the newest last
    ghosts: tuple[Ghost, ...]


class Corrections(KeptFile[_Stored]):
    """The corrections that players have made, and what the camera has learnt from each.

    Only the camera knows how a die looked, so each misread is sent to it to be studied, and its answer is kept.
    """

    def __init__(self, data: Path) -> None:
        super().__init__(data / FILE, _Stored(VERSION, (), ()))
        self._recent: dict[int, Die] = {}
        self._said: Counter[_Said] = Counter()

    @property
    def dice(self) -> tuple[Correction, ...]:
        """The corrections of dice that are in force. Of two for one die, the later holds."""
        return tuple({die.id: die.correction for die in self.content.dice}.values())

    @property
    def count(self) -> int:
        return len(self.dice) + len(self.content.ghosts)

    def number(self, die: Die) -> int:
        """An id for a die that is being reported. It is random, since saved games hold those of earlier evenings."""
        self._recent[id := secrets.randbits(48)] = die
        if len(self._recent) > RECENT_DICE:
            del self._recent[next(iter(self._recent))]
        return id

    def follow(self, misreads: Iterable[Misread]) -> list[messages.StudyMisread]:
        """Takes back what players have undone, and gives what the camera has yet to study."""
        said = Counter((misread.die, translation.true_tile(misread.really)) for misread in misreads)
        undone, new, self._said = self._said - said, said - self._said, said
        kept = []
        for die in reversed(self.content.dice):
            undone[die.said] -= 1
            if undone[die.said] < 0:
                kept.append(die)
        self._keep(reversed(kept), self.content.ghosts)
        return [messages.StudyMisread(id, self._recent[id], really) for id, really in new if id in self._recent]

    def studied(self, report: messages.MisreadStudied) -> None:
        die = _CorrectedDie(report.id, report.correction)
        if die.said in self._said:  # it may have been undone meanwhile
            self._keep((*self.content.dice, die), self.content.ghosts)

    def keep_ghosts(self, ghosts: tuple[Ghost, ...]) -> None:
        self._keep(self.content.dice, ghosts)

    def forget(self) -> None:
        self._keep((), ())

    def _keep(self, dice: Iterable[_CorrectedDie], ghosts: tuple[Ghost, ...]) -> None:
        self.content = _Stored(VERSION, tuple(dice)[-MOST_DICE:], ghosts)
