"""A family at the table: tests play through this, on a fake clock, as players would."""

import json

import pytest

from brickref.device.i18n import Words
from brickref.game import Refused, apply, decode, new_table, view
from brickref.game.model.commands import Pick
from brickref.game.model.plate import Figure
from brickref.game.model.rules import PUBLIC
from brickref.game.model.signals import Press, Report, SawDice, SawFigures, SawPlate, Stock, Tick
from brickref.game.model.status import SeenDie, Tile
from brickref.game.table.apply import READ_KNOCK_S

say = Words().say


class Family:
    def __init__(self, seed=1, **boxes):
        self.table, self.now, self.events = new_table(seed=seed), 0.0, []
        self.do(Tick())
        for game, box in boxes.items():
            self.do(Stock(game, box))

    def do(self, command):
        """Returns the events of this command alone."""
        self.table, events = apply(self.table, command, self.now)
        self.events += events
        return events

    def send(self, type, /, **fields):
        return self.do(decode(json.dumps({"type": type, **fields})).command)

    def refused(self, type, /, **fields):
        with pytest.raises(Refused) as caught:
            self.send(type, **fields)
        return caught.value

    def wait(self, seconds):
        self.now += seconds
        return self.do(Tick())

    def press(self, *, hold):
        """On purpose, so never in the moment for which a double press is ignored."""
        self.now = max(self.now, self.table.deaf_until)
        if self.table.knock:
            self.now = max(self.now, self.table.knocked_at + READ_KNOCK_S)
        return self.do(Press(hold))

    def tap(self):
        return self.press(hold=False)

    def hold(self):
        return self.press(hold=True)

    def _find(self, label):
        found = [n for n, each in enumerate(self.choices) if each == label]
        found = found or [n for n, each in enumerate(self.choices) if label in each]
        assert found, f"no {label!r} among {self.choices} at {self.title!r}"
        return found[0]

    def pick(self, label):
        return self.do(Pick(self._find(label)))

    def choose(self, *labels):
        """With the button alone: tap along to each label, and hold."""
        for label in labels:
            wanted = self._find(label)
            while self.snapshot.prompt.cursor != wanted:
                self.tap()
            events = self.hold()
        return events

    def plug_in_camera(self, studs=(32, 32)):
        self.do(Report(camera="waiting"))
        self.do(SawPlate(studs))

    def throw(self, *dice):
        """Each die is a colour, a number of dots, a Tile or a SeenDie."""
        tiles = [Tile(d) if isinstance(d, str) else Tile(value=d) if isinstance(d, int) else d for d in dice]
        return self.do(SawDice(tuple(SeenDie(tile) if isinstance(tile, Tile) else tile for tile in tiles)))

    def place(self, figure, at):
        """The camera sees a figure put down or moved, or with None, taken away."""
        figures = {each.id: each for each in self.table.plate.figures} | {figure: Figure(figure, at)}
        return self.do(SawFigures(tuple(each for each in figures.values() if each.at is not None)))

    def view(self, viewer=PUBLIC):
        return view(self.table, viewer)

    @property
    def snapshot(self):
        return self.view()

    @property
    def title(self):
        return say(self.snapshot.prompt.title)

    @property
    def choices(self):
        return [say(choice.label) for choice in self.snapshot.prompt.choices]
