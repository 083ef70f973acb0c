"""The tables of types, skills, equipment, spells and creatures. Their numbers are house rules, read from a file."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from brickref.game.model.form import About
from brickref.game.model.plate import Band
from brickref.game.model.text import Text, verbatim
from brickref.game.model.values import Frozen, Name

# What the rule text itself fixes.
AVERAGE = 4
HARD = 5
HUGE_AT_BUILDING = 3
ACTIONS = 2
WALK_PIPS = 12
TURNS_DOWN = 2
MANNA_A_POINT = 10
FIGHT, AVOID, SHOOT, DODGE = "fight_in_melee", "avoid_melee", "shoot_thing", "dodge_shot_thing"
FIRE, RIDE, CLIMB, WIZARD, CLERIC = "fire_huge_thing", "ride_horse", "climb", "wizard_spell", "cleric_spell"

Slot = Literal["hand", "body", "head", "neck"]
ROOM: dict[Slot, int] = {"hand": 2, "body": 1, "head": 1, "neck": 2}

How = Literal["melee", "shot", "charge"]
Kind = Literal["guy", "monster", "animal", "building"]
Temper = Literal["friendly", "unfriendly", "hostile"]  # how an animal takes to riders
Effect = Literal["hurt", "heal", "stand_up", "boost", "hurry", "freeze", "disarm", "tame"]

MOST_LEVELS = 12
MOST_AMOUNT = 999
MOST_KEYS = 20
MOST_DICE = 10
MOST_SIZE = 50
MOST_MINUS, MOST_PLUS = 20, 200
MOST_IN_WARBAND = 8
LONGEST_NAME = 30
Level = Annotated[int, Meta(ge=0, le=MOST_LEVELS)]
Amount = Annotated[int, Meta(ge=0, le=MOST_AMOUNT)]
Energy = Annotated[int, Meta(ge=1, le=MOST_AMOUNT)]
Keys = Annotated[tuple[Name, ...], Meta(max_length=MOST_KEYS)]
Levels = Annotated[
    dict[Annotated[Name, About(among="skills")], Level], Meta(max_length=40), About("battle_skills", "🧗")
]
# Short enough for the roster, and to take a number when two Guys share it.
ShortName = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME, pattern=get_args(Name)[1].pattern)]


class Stored(Frozen, frozen=True, omit_defaults=True):
    """A struct whose defaults are left out of its JSON, since it is saved with every command.

    That makes each default part of the stored format.
    """


class Dice(Stored, frozen=True, forbid_unknown_fields=True):
    """So many six-sided dice, added up, plus a number. The result is never below 1."""

    count: Annotated[int, Meta(ge=0, le=MOST_DICE), About("battle_damage_count")] = 0
    plus: Annotated[int, Meta(ge=-MOST_MINUS, le=MOST_PLUS), About("battle_damage_plus")] = 0

    def total(self, thrown: int) -> int:
        return max(1, thrown + self.plus)

    @property
    def least(self) -> int:
        return self.total(self.count)

    @property
    def most(self) -> int:
        return self.total(6 * self.count)

    @property
    def typical(self) -> float:
        return max(1, 3.5 * self.count + self.plus)

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d6{self.plus:+}" if self.plus else f"{self.count}d6"


class Sheet(Stored, frozen=True, forbid_unknown_fields=True):
    """A character record sheet. `energy` is the roll for Energy Points, without equipment."""

    name: Annotated[ShortName, About("battle_name")]
    type: Name
    energy: Energy | None = None
    skills: Levels = {}
    manna: Amount = 0
    spells: Keys = ()
    items: Keys = ()
    rides: Name | None = None
    warband: Annotated[ShortName | None, About("battle_warband")] = None


class Entry(Stored, frozen=True):
    name: Text
    picture: str


class GuyType(Entry, frozen=True):
    energy: Dice
    skill_points: int
    skill_max: int


class Use(Stored, frozen=True):
    """One way to attack with a weapon. A `charge` is note 3 of the rule text, and the other notes are marked here."""

    damage: Dice
    range: Band = "melee"
    thrown: bool = False  # 1
    needs: str | None = None  # 2 and 9
    unwieldy: bool = False  # 4
    magic: bool = False  # 6 and 7
    huge: bool = False  # 10


class Item(Entry, frozen=True):
    slot: Slot = "hand"
    uses: dict[How, Use] = {}
    energy: int = 0
    shield: dict[str, int] = {}
    two_handed: bool = False  # note 5
    climbing: bool = False  # note 8
    never_paired: bool = False  # note 11


class Spell(Entry, frozen=True):
    skill: str
    points: int
    manna: int
    difficulty: int
    range: Band
    effect: Effect
    amount: Dice = Dice()
    skills: tuple[str, ...] = ()
    turns: int = 0


class Creature(Entry, frozen=True):
    """An animal, a monster or a building. `size` is the pips from its middle to its edge."""

    kind: Kind
    energy: int
    size: float = 0
    speed: int = 0
    speeds: tuple[int, ...] = ()
    temper: Temper | None = None
    skills: dict[str, int] = {}
    damage: Dice | None = None


class ReadyGuy(Entry, frozen=True):
    sheet: Sheet


class Warband(Entry, frozen=True):
    guys: tuple[str, ...]


class Tables(Stored, frozen=True):
    fists: Dice = Dice(1, -2)
    types: dict[str, GuyType] = {}
    skills: dict[str, Entry] = {}
    items: dict[str, Item] = {}
    spells: dict[str, Spell] = {}
    creatures: dict[str, Creature] = {}
    guys: dict[str, ReadyGuy] = {}
    warbands: dict[str, Warband] = {}
    left_out: dict[str, Text] = {}  # the names of our entries that a family plays without

    def skill_name(self, key: str) -> Text:
        return self.skills[key].name if key in self.skills else verbatim(key)


class BattleBox(Frozen, frozen=True):
    tables: Tables = Tables()
