"""Other people's photos of ordinary dice, with their labels. Each album is from another camera."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from benchmarks.training.dice.photos import Label, decoded
from benchmarks.training.sources import CHESS_PHOTOS, DICE_3, MIXED_DICE, RUNE55, WHITE_DICE, Repository
from brickref.vision.arrays import shrunk
from brickref.vision.facts import Picture


@dataclass(frozen=True)
class Album:
    """Photos that are labelled in YOLO's format."""

    repository: Repository
    folder: str
    pattern: str  # of the photos' names
    copies: int = 1  # Roboflow stores altered copies of a photo under one name; this many of them are taken
    shrink: float = 1.0
    upright: bool = False  # taken from the side, so that the dice lean towards the top of the picture

    def photos(self, clones: Path) -> list[tuple[Picture, list[Label]]]:
        return [self._photo(clones, name) for name in self.names(clones)]

    def names(self, clones: Path) -> list[str]:
        names, by_photo = set(self.repository.names(clones, self.folder)), dict[str, list[str]]()
        for name in sorted(names):
            if re.fullmatch(rf"{self.pattern}.*\.jpg", Path(name).name) and _labels_of(name) in names:
                by_photo.setdefault(Path(name).name.split(".")[0], []).append(name)
        return [name for copies in by_photo.values() for name in copies[: self.copies]]

    def _photo(self, clones: Path, name: str) -> tuple[Picture, list[Label]]:
        photo = shrunk(decoded(self.repository.read(clones, name)), self.shrink)
        size, labels = photo.shape[1::-1], []
        for line in self.repository.read(clones, _labels_of(name)).decode().splitlines():
            kind, x, y, width, height = map(float, line.split())
            box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
            labels.append((int(kind) + 1, tuple(share * length for share, length in zip(box, 2 * size, strict=True))))
        return photo, labels


def _labels_of(photo: str) -> str:
    return photo.replace("/images/", "/labels/").removesuffix(".jpg") + ".txt"


# Rune55 also holds copies of Nell Byler's photos, which these patterns leave out.
CUP = Album(RUNE55, "datasets/dices", r"00\d+_", copies=3, shrink=2.5)
TRAYS = Album(RUNE55, "datasets/dices", "PXL_", upright=True)
TABLES = Album(DICE_3, "Dice-3", "dice_", upright=True)
DESK = Album(WHITE_DICE, "Data/Training_Images", "")


def mixed_dice(clones: Path) -> list[tuple[Picture, list[Label]]]:
    """Ordinary dice among polyhedral ones, in many lights. Nothing learns from them.

    They are model-labelled, each die as its value, x, y and edge. The value is 0 where it cannot be told.
    """
    labels = json.loads(Path(__file__).with_name("mixed_dice.json").read_text())
    return [
        (
            decoded(MIXED_DICE.read(clones, name)),
            [(value, (x - edge / 2, y - edge / 2, x + edge / 2, y + edge / 2)) for value, x, y, edge in dice],
        )
        for name, dice in labels.items()
    ]


def chess_games(clones: Path) -> list[Picture]:
    """No dice, but many round things on squares."""
    names = Album(CHESS_PHOTOS, "cha/dataset", "").names(clones)
    return [decoded(CHESS_PHOTOS.read(clones, name)) for name in names[::2]]
