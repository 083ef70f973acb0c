"""Simulated tables for the tests of the dice, and what the Watcher makes of a film."""

from brickref.device.simulator import Film, Lens, Scene, TableTop
from brickref.vision.facts import Rolled, Tile
from brickref.vision.watcher import Watcher

LENS = Lens(size=(960, 720), height=400)
BARE = Scene(lens=LENS, table=TableTop("plain", (150, 165, 175)), plates=())
WITH_PLATE = Scene(lens=LENS)
CREATIONARY = ("nature", "buildings", "things", "vehicles", "choose", "double", "challenge")
REST = 5  # frames: the Watcher needs three


def film(scene=BARE):
    return Film(scene).rest(REST)


def sightings(frames, watcher=None, kind=object):
    """Each sighting of a kind, with the number of its frame."""
    watcher = watcher or Watcher(fov=LENS.fov)
    return [
        (number, seen) for number, frame in enumerate(frames) for seen in watcher.feed(frame) if isinstance(seen, kind)
    ]


def tile_of(die):
    """The tile or the value that was read, or else the doubt."""
    if not die.sure:
        return die.doubt
    return die.value if die.kind == "d6" else Tile(die.colour, die.printed, die.value)


def rolls(frames, watcher=None):
    return [sorted(map(tile_of, roll.dice), key=str) for _, roll in sightings(frames, watcher, Rolled)]
