"""Creationary's files: the bundled deck, the family's decks and house rules, and the gallery."""

from pathlib import Path

from brickref.device.files.keeper import FileKeeper, GameFiles
from brickref.device.games.creationary.files.decks import bundled
from brickref.device.games.creationary.files.gallery import Gallery
from brickref.device.games.creationary.files.house_rules import write_house_rules
from brickref.device.games.creationary.files.photo_requests import PhotoRequests
from brickref.device.games.creationary.files.stores import DeckStore, HouseRuleStore
from brickref.device.parts import Inbox
from brickref.game.games.creationary import CreationaryBox
from brickref.game.games.creationary.cards import Deck
from brickref.game.games.creationary.events import KeepHouseRules
from brickref.game.model.events import Event
from brickref.game.model.text import Text


class CreationaryFiles(GameFiles):
    game = "creationary"
    requests = (KeepHouseRules, *PhotoRequests.KINDS)

    def __init__(self, data: Path) -> None:
        self.decks, self.house_rules, self.gallery = DeckStore(data), HouseRuleStore(data), Gallery(data)
        self.stores = {"decks": self.decks, "rules": self.house_rules}
        self._photos = PhotoRequests(self.gallery)

    def load(self) -> tuple[CreationaryBox, tuple[Text, ...]]:
        house_rules, bad_rules = self.house_rules.load()
        cards, bad_decks = self.decks.load()
        decks = tuple(Deck(name, each) for name, each in cards.items())
        photos = tuple(each.for_the_game for each in self.gallery.photos())
        box = CreationaryBox(bundled(), decks, tuple(house_rules.values()), self.gallery.full, photos)
        return box, bad_rules + bad_decks

    def carry_out(self, request: Event) -> None:
        if isinstance(request, KeepHouseRules):
            self.house_rules.add("", write_house_rules(request.rules))
        else:
            self._photos.carry_out(request)

    def stamp(self) -> object:
        return self.gallery.ids(), self._photos.changes


def keeper(data: Path, inbox: Inbox) -> FileKeeper:
    return FileKeeper(CreationaryFiles(data), inbox)


def load_box(data: Path | None) -> tuple[CreationaryBox, tuple[Text, ...]]:
    """Loads the box from a data folder. With none, it has the bundled deck alone."""
    return CreationaryFiles(data).load() if data else (CreationaryBox(bundled()), ())
