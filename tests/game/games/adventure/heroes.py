"""A family on an adventure."""

from msgspec.structs import replace

from brickref.device.games.adventure.files import load_box
from brickref.device.games.adventure.files.reader import read_script
from brickref.game.model.bricks import Structure
from brickref.game.model.signals import SawStructures, Stock
from tests.game.games.battle.field import Field

BOX = load_box(None)[0]
START = 'title = "Test"\nstory = "Once."\nstart = [4, 16]\nstrength = [100, 100, 100, 100]\n'


class Heroes(Field):
    """With `toml`, there is an adventure called "own" too."""

    def __init__(self, seed=1, toml=None):
        super().__init__(seed)
        own = {"own": read_script((START + toml).encode(), BOX.tables, allow_dead_ends=True)} if toml else {}
        self.do(Stock("adventure", replace(BOX, scripts=BOX.scripts | own)))

    @property
    def battle(self):
        return self.snapshot.adventure

    @property
    def quest(self):
        return self.battle.quest

    def set_off(self, adventure="own", party=("knight",), **fields):
        self.send("new_adventure", adventure=adventure, party=party, **fields)
        self.send("begin")
        return self.heroes_first()

    def heroes_first(self):
        while self.battle.phase == "rolling" and self.battle.throws[-1].purpose == "initiative":
            self.send("hand_over", rolls=False)
            self.roll(6 if self.battle.throws[-1].label.code == "adventure_heroes" else 1)
        return self

    def hold_on(self, most=600):
        """Takes whatever the table suggests, to the end. Returns how many holds that took."""
        for holds in range(most):
            if self.quest.won is not None:
                return holds
            self.hold()
        raise AssertionError(f"stalled at {self.title!r}")

    def see_scenery(self, *spots):
        self.do(SawStructures((Structure(spots, "grey"),), added=spots))
