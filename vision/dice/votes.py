"""Lets the readings of one die, from several frames, decide what it shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from brickref.vision.dice.corrections import face
from brickref.vision.dice.lego.faces import face_of
from brickref.vision.dice.search import Detection
from brickref.vision.facts import Die, Doubt, Tile


def voted(readings: Sequence[Detection]) -> Detection:
    """The face that was read most often.

    It is sure if all readings give it, at least half of them are sure, and the die is not cocked.
    """
    votes = Counter[Tile]()
    for reading in readings:
        votes[_best_guess(reading.die)] += 1 + reading.die.sure
    ((winner, _),) = votes.most_common(1)
    agreeing = [reading for reading in readings if _best_guess(reading.die) == winner]
    sure = [reading for reading in agreeing if reading.die.sure]
    if cocked := _cocked(readings):
        return cocked
    if len(votes) == 1 and 2 * len(sure) >= len(readings):
        return sure[-1]
    best = doubted(next((reading for reading in reversed(agreeing) if not reading.die.sure), agreeing[-1]))
    offered = (*best.die.likely, *(tile for reading in readings for tile in doubted(reading).die.likely[:1]))
    return replace(best, die=replace(best.die, likely=tuple(dict.fromkeys(offered))))


def doubted(seen: Detection, doubt: Doubt = "unclear") -> Detection:
    """The same reading, as not sure. A doubt that it has already stays."""
    die = seen.die
    read = (Tile(die.colour or "white", die.printed, die.value),) if die.colour or die.value else ()
    return replace(seen, die=replace(die, sure=False, doubt=die.doubt or doubt, likely=die.likely or read))


def _cocked(readings: Sequence[Detection]) -> Detection | None:
    """The latest reading that found the die cocked, unless it is outvoted.

    The lean of an ordinary die is read roughly, so a single such reading gives way to two others, if one came later.
    """
    cocked = [reading for reading in readings if reading.die.doubt == "cocked"]
    latest = readings[-1].die
    outvoted = latest.kind == "d6" and latest.sure and len(cocked) == 1 and len(readings) >= 3
    return cocked[-1] if cocked and not outvoted else None


def _best_guess(die: Die) -> Tile:
    return face_of(die.likely[0]) if die.likely else face(die)
