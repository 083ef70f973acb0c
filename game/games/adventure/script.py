"""An adventure as its file gives it. The file is checked against these declarations, and described in
docs/families/adventures-writing.md."""

from typing import Annotated

from msgspec import Meta

from brickref.game.games.battle import paths
from brickref.game.games.battle.state import Tactic
from brickref.game.games.battle.tables import AVERAGE, Dice, Item, Level, Slot, Stored, Tables
from brickref.game.model.form import About
from brickref.game.model.text import Text, verbatim
from brickref.game.model.values import Colour, Frozen, Language, Spot

STUDS = 32  # of the plate that scripts are written for
MOST_HEROES = 4
MOST_TURNS, MOST_SPEED = 30, 40
MOST_SECONDS = 1800  # for a build
LONGEST_NAME, LONGEST_GOAL, LONGEST_STORY = 40, 120, 400  # characters; what a small screen has room for

Wording = dict[Language, str]
Title = Annotated[Wording, About(kind="name")]
Goal = Annotated[Wording, About(kind="goal")]
Story = Annotated[Wording, About(kind="story")]
Emoji = Annotated[str, About(kind="emoji")]
Place = Annotated[Spot, About(kind="spot")]
Turns = Annotated[int, Meta(ge=0, le=MOST_TURNS)]

# The keys by which one part of a file refers to another, or to the battle's tables.
StepKey = Annotated[str, About(among="steps")]
FigureKey = Annotated[str, About(among="figures")]
OnThePlate = Annotated[str, About(among="on_the_plate")]
ItemKey = Annotated[str, About(among="items")]
SkillKey = Annotated[str, About(among="skills")]


def worded(wording: Wording, language: Language) -> Text:
    return verbatim(wording.get(language) or wording.get("en") or next(iter(wording.values()), ""))


class Site(Stored, frozen=True):
    """Scenery that `blocks` the way, or a place to go to. A place `across` some scenery is a bridge over it."""

    name: Wording
    picture: str
    corners: tuple[Spot, Spot]
    colour: Colour = "grey"
    blocks: bool = False
    across: str | None = None

    @property
    def middle(self) -> Spot:
        return paths.middle(self.corners)


class Role(Stored, frozen=True):
    """A figure that is no hero. It is `like` a creature or Guy of the tables, except for the numbers that it gives."""

    like: Annotated[str, About(among="models")]
    at: Place
    name: Title = {}
    picture: Emoji | None = None
    tactic: Tactic | None = None
    friend: bool = False
    heroes: Annotated[int, Meta(ge=1, le=MOST_HEROES)] = 1  # it takes part only against so many or more
    leaves: bool = False  # once beaten up, in place of standing up again
    floats: bool = False
    energy: Annotated[int, Meta(ge=1, le=200)] | None = None
    speed: Annotated[int, Meta(ge=0, le=MOST_SPEED)] | None = None
    size: Annotated[float, Meta(ge=0, le=6)] | None = None
    damage: Annotated[Dice, About(kind="dice")] | None = None
    skills: dict[SkillKey, Level] = {}
    items: tuple[ItemKey, ...] = ()


class Prop(Stored, frozen=True):
    """Something to carry. One that does the carrier any good is a treasure, and is kept."""

    name: Title
    picture: Emoji
    slot: Slot = "neck"
    energy: Annotated[int, Meta(ge=0, le=10)] = 0
    bonus: dict[SkillKey, Level] = {}
    speed: Annotated[int, Meta(ge=2, le=MOST_SPEED)] | None = None  # of whoever carries it

    @property
    def treasure(self) -> bool:
        return bool(self.energy or self.bonus)

    def item(self, language: Language) -> Item:
        return Item(worded(self.name, language), self.picture, self.slot, energy=self.energy, shield=self.bonus)


class Step(Stored, frozen=True):
    """One step of the story. It happens when all its conditions hold, and once at most, so no script can loop."""

    goal: Goal = {}
    tip: Goal = {}
    # When
    after: tuple[StepKey, ...] = ()
    unless: tuple[StepKey, ...] = ()
    turn: Turns = 0
    wait: Turns = 0
    reach: Annotated[str, About(among="destinations")] | None = None
    who: FigureKey | None = None
    everyone: bool = False
    carrying: ItemKey | None = None
    riding: bool = False
    beaten: tuple[FigureKey, ...] = ()
    hurt: FigureKey | None = None
    fallen: ItemKey | None = None
    test: tuple[SkillKey, ...] = ()
    difficulty: Annotated[int, Meta(ge=2, le=6)] = AVERAGE
    times: Annotated[int, Meta(ge=1, le=10)] = 1
    built: Annotated[str, About(among="sites")] | None = None  # asked for once all the other conditions hold
    seconds: Annotated[int, Meta(ge=10, le=MOST_SECONDS)] | None = None
    # Then
    say: Story = {}
    picture: Emoji | None = None
    show: tuple[OnThePlate, ...] = ()
    remove: tuple[OnThePlate, ...] = ()
    give: tuple[ItemKey, ...] = ()
    teach: tuple[Annotated[str, About(among="spells")], ...] = ()
    befriend: tuple[FigureKey, ...] = ()
    tactics: dict[FigureKey, Tactic] = {}
    heal: bool = False
    win: bool = False
    lose: bool = False


class Script(Stored, frozen=True):
    title: Title
    picture: Emoji
    story: Story
    start: Place
    turns: Annotated[int, Meta(ge=1, le=MOST_TURNS)]
    won: Story = {}
    lost: Story = {}
    hold_out: bool = False  # lasting all the turns wins it
    fill_plate: bool = False  # on a larger plate, everything moves further apart
    chapter: Annotated[int, Meta(ge=1, le=99)] | None = None
    skill_point: bool = False
    # Of the monsters in percent, against one to four heroes.
    strength: Annotated[tuple[int, ...], About(kind="strength")] = (60, 100, 140, 180)
    sites: dict[str, Site] = {}
    roles: dict[str, Role] = {}
    things: dict[str, Prop] = {}
    steps: dict[str, Step] = {}

    def key_for(self, hero: str) -> str:
        """A hero's key in this adventure. It gains " (hero)" if a figure or a place has the same name."""
        return f"{hero} (hero)" if hero in self.roles or hero in self.sites else hero

    def there_at_first(self, key: str) -> bool:
        return not any(key in (*step.show, step.built) for step in self.steps.values())


class AdventureBox(Frozen, frozen=True):
    """The tables and the adventures that can be played. The campaign's chapters come first, in their order."""

    tables: Tables = Tables()
    scripts: dict[str, Script] = {}
