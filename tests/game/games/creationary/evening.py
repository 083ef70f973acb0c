"""A family that plays Creationary."""

from brickref.device.games.creationary.files import load_box
from brickref.game.model.requests import TakePhoto
from brickref.game.model.rules import Viewer
from brickref.game.model.signals import Started
from tests.game.family import Family, say

THREE = ["Ana", "Ben", "Cleo"]
FOUR = [*THREE, "Dan"]
TEAMS = {"Owls": ["Ana", "Ben"], "Bats": ["Cleo", "Dan"]}
BOX = load_box(None)[0]


class Evening(Family):
    def __init__(self, box=BOX, seed=1):
        super().__init__(seed, creationary=box)

    def start(self, mode=1, players=THREE, **fields):
        self.send("new_game", game="creationary", mode=mode, players=players, **fields)
        return self

    def roll(self, face="nature"):
        return self.send("roll", face=face)

    def guessed(self, player):
        return self.send("guessed", player=player)

    def turns(self, *guessers):
        """A plain turn for each guesser. None is a turn in which nobody guesses."""
        for guesser in guessers:
            self.roll()
            self.guessed(guesser) if guesser else self.send("nobody")

    def option(self, *labels):
        self.send("open", menu="options")
        return self.choose(*labels)

    def restart(self):
        self.do(Started(self.table.preferences))

    def word(self, player):
        """What that player's own phone shows."""
        return next((say(secret.word) for secret in self.view(Viewer("phone", player)).secrets), None)

    @property
    def scores(self):
        return self.snapshot.scores

    @property
    def game(self):
        return self.snapshot.creationary

    @property
    def timer(self):
        return self.snapshot.timer

    @property
    def lines(self):
        return [say(line) for line in self.snapshot.prompt.lines]

    @property
    def detail(self):
        return say(self.snapshot.prompt.detail)


def photos_in(events):
    return [(event.label.builder, event.label.word) for event in events if isinstance(event, TakePhoto)]


def game(mode=1, players=THREE, **fields):
    return Evening().start(mode, players, **fields)
