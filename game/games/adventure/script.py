"""An adventure as its file gives it. docs/families/adventures-writing.md describes each field."""

from brickref.game.games.battle.state import Tactic
from brickref.game.games.battle.tables import AVERAGE, Dice, Item, Slot, Stored, Tables
from brickref.game.model.text import Text, verbatim
from brickref.game.model.values import Colour, Frozen, Language, Spot

STUDS = 32  # of the plate that scripts are written for
MOST_HEROES = 4
LONGEST_STORY = 400  # characters; what one page of a small screen has room for

Wording = dict[Language, str]


def worded(wording: Wording, language: Language) -> Text:
    return verbatim(wording.get(language) or wording.get("en") or next(iter(wording.values()), ""))


class Site(Stored, frozen=True):
    """Scenery that `blocks` the way, or a place to go to."""

    name: Wording
    picture: str
    corners: tuple[Spot, Spot]
    colour: Colour = "grey"
    blocks: bool = False

    @property
    def middle(self) -> Spot:
        (left, top), (right, bottom) = self.corners
        return (left + right) / 2, (top + bottom) / 2


class Role(Stored, frozen=True):
    """A figure that is no hero. It is `like` a creature or Guy of the tables, but for the numbers that it gives."""

    like: str
    at: Spot
    name: Wording = {}
    picture: str | None = None
    tactic: Tactic | None = None
    friend: bool = False
    heroes: int = 1  # it takes part only against so many or more
    leaves: bool = False  # once beaten up, in place of standing up again
    floats: bool = False
    energy: int | None = None
    speed: int | None = None
    size: float | None = None
    damage: Dice | None = None
    skills: dict[str, int] = {}
    items: tuple[str, ...] = ()


class Prop(Stored, frozen=True):
    """Something to carry. One that does the carrier any good is a treasure, and is kept."""

    name: Wording
    picture: str
    slot: Slot = "neck"
    energy: int = 0
    bonus: dict[str, int] = {}
    speed: int | None = None  # of whoever carries it

    @property
    def treasure(self) -> bool:
        return bool(self.energy or self.bonus)

    def item(self, language: Language) -> Item:
        return Item(worded(self.name, language), self.picture, self.slot, energy=self.energy, shield=self.bonus)


class Step(Stored, frozen=True):
    """It happens once at most, when all its conditions hold. So no script can loop."""

    goal: Wording = {}
    tip: Wording = {}
    # When
    after: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    turn: int = 0
    wait: int = 0
    reach: str | None = None
    who: str | None = None
    everyone: bool = False
    carrying: str | None = None
    riding: bool = False
    beaten: tuple[str, ...] = ()
    hurt: str | None = None
    fallen: str | None = None
    test: tuple[str, ...] = ()
    difficulty: int = AVERAGE
    times: int = 1
    # Then
    say: Wording = {}
    picture: str | None = None
    show: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    give: tuple[str, ...] = ()
    teach: tuple[str, ...] = ()
    befriend: tuple[str, ...] = ()
    tactics: dict[str, Tactic] = {}
    heal: bool = False
    win: bool = False
    lose: bool = False


class Script(Stored, frozen=True):
    title: Wording
    picture: str
    story: Wording
    start: Spot
    turns: int
    won: Wording = {}
    lost: Wording = {}
    hold_out: bool = False  # lasting all the turns wins it
    chapter: int | None = None
    skill_point: bool = False
    strength: tuple[int, ...] = (60, 100, 140, 180)  # of the monsters in percent, against one to four heroes
    sites: dict[str, Site] = {}
    roles: dict[str, Role] = {}
    things: dict[str, Prop] = {}
    steps: dict[str, Step] = {}

    def key_for(self, hero: str) -> str:
        """A family's Guy may have the name of a figure or a place."""
        return f"{hero} (hero)" if hero in self.roles or hero in self.sites else hero

    def there_at_first(self, key: str) -> bool:
        return not any(key in step.show for step in self.steps.values())


class AdventureBox(Frozen, frozen=True):
    """The chapters of the campaign come first, in their order."""

    tables: Tables = Tables()
    scripts: dict[str, Script] = {}
