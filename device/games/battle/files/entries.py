"""Declares what a file of tables may say.

An entry's `as_played` gives it as the game uses it, with the name and the picture of `look`.
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from brickref.game.games.battle import tables as t
from brickref.game.model.form import About
from brickref.game.model.plate import Band
from brickref.game.model.values import Frozen

MOST_TURNS = 20
ROLLED_EFFECTS = ("hurt", "heal", "stand_up")  # their amount may be dice

Skill = Annotated[str, About(among="skills")]
Item = Annotated[str, About(among="items")]
Levels = dict[Skill, t.Level]
Roll = Annotated[t.Dice, About(kind="dice")]
Speed = Annotated[int, Meta(ge=1, le=t.MOST_AMOUNT)]
Size = Annotated[float, Meta(ge=0, le=t.MOST_SIZE)]


class Entry(Frozen, frozen=True, kw_only=True):
    name: str | None = None
    picture: Annotated[str, About(kind="emoji")] | None = None


class TypeEntry(Entry, frozen=True):
    energy: Roll
    skill_points: t.Amount
    skill_max: Annotated[int, Meta(ge=1, le=t.MOST_LEVELS)]

    def as_played(self, look: t.Entry) -> t.GuyType:
        return t.GuyType(look.name, look.picture, self.energy, self.skill_points, self.skill_max)


class SkillEntry(Entry, frozen=True):
    def as_played(self, look: t.Entry) -> t.Entry:
        return t.Entry(look.name, look.picture)


class Blow(Frozen, frozen=True):
    damage: Roll
    needs: Item | None = None
    notes: tuple[Literal["unwieldy", "magic"], ...] = ()

    def as_played(self) -> t.Use:
        return t.Use(self.damage, "melee", needs=self.needs, **dict.fromkeys(self.notes, True))


class Shot(Frozen, frozen=True):
    damage: Roll
    range: Band
    needs: Item | None = None
    notes: tuple[Literal["unwieldy", "magic", "thrown", "huge"], ...] = ()

    def as_played(self) -> t.Use:
        return t.Use(self.damage, self.range, needs=self.needs, **dict.fromkeys(self.notes, True))


class ItemEntry(Entry, frozen=True):
    slot: t.Slot = "hand"
    energy: t.Amount = 0
    shield: Levels = {}
    notes: tuple[Literal["two_handed", "climbing", "never_paired"], ...] = ()
    melee: Blow | None = None
    shot: Shot | None = None
    charge: Blow | None = None

    def as_played(self, look: t.Entry) -> t.Item:
        uses = {how: use.as_played() for how in get_args(t.How) if (use := getattr(self, how))}
        notes = dict.fromkeys(self.notes, True)
        return t.Item(look.name, look.picture, self.slot, uses, self.energy, self.shield, **notes)


class SpellEntry(Entry, frozen=True):
    """A spell. A field with a `when` is needed by those effects, and is a mistake with any other."""

    school: Literal["wizard", "cleric"]
    points: t.Amount
    manna: t.Amount
    difficulty: Annotated[int, Meta(ge=1, le=6)]
    range: Band
    effect: t.Effect
    amount: Annotated[Roll, About(when={"effect": (*ROLLED_EFFECTS, "boost", "hurry", "freeze")})] = t.Dice(0, 1)
    skills: Annotated[tuple[Skill, ...], About(when={"effect": ("boost",)})] = ()
    turns: Annotated[int, Meta(ge=0, le=MOST_TURNS), About(when={"effect": ("boost", "hurry")})] = 0

    def as_played(self, look: t.Entry) -> t.Spell:
        skill = t.WIZARD if self.school == "wizard" else t.CLERIC
        casting = self.points, self.manna, self.difficulty, self.range
        return t.Spell(look.name, look.picture, skill, *casting, self.effect, self.amount, self.skills, self.turns)


class AnimalEntry(Entry, frozen=True):
    energy: t.Energy
    temper: t.Temper
    slow: Speed
    normal: Speed
    fast: Speed
    size: Size = 0
    skills: Levels = {}

    def as_played(self, look: t.Entry) -> t.Creature:
        speeds = self.slow, self.normal, self.fast
        return t.Creature(
            look.name,
            look.picture,
            "animal",
            self.energy,
            self.size,
            speeds=speeds,
            temper=self.temper,
            skills=self.skills,
        )


class MonsterEntry(Entry, frozen=True):
    energy: t.Energy
    speed: t.Amount
    damage: Roll
    skills: Levels
    size: Size = 0

    def as_played(self, look: t.Entry) -> t.Creature:
        return t.Creature(
            look.name,
            look.picture,
            "monster",
            self.energy,
            self.size,
            self.speed,
            skills=self.skills,
            damage=self.damage,
        )


class BuildingEntry(Entry, frozen=True):
    energy: t.Energy
    size: Size = 0

    def as_played(self, look: t.Entry) -> t.Creature:
        return t.Creature(look.name, look.picture, "building", self.energy, self.size)


class GuyEntry(Entry, frozen=True):
    type: Annotated[str, About(among="types")]
    energy: t.Energy | None = None
    skills: Levels = {}
    manna: t.Amount = 0
    spells: Annotated[tuple[Annotated[str, About(among="spells")], ...], Meta(max_length=t.MOST_KEYS)] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=t.MOST_KEYS)] = ()
    rides: Annotated[str, About(among="animals")] | None = None

    def as_played(self, look: t.Entry, key: str) -> t.ReadyGuy:
        sheet = t.Sheet(key, self.type, self.energy, self.skills, self.manna, self.spells, self.items, self.rides)
        return t.ReadyGuy(look.name, look.picture, sheet)


class WarbandEntry(Entry, frozen=True):
    guys: Annotated[
        tuple[Annotated[str, About(among="fighters")], ...], Meta(min_length=1, max_length=t.MOST_IN_WARBAND)
    ]

    def as_played(self, look: t.Entry) -> t.Warband:
        return t.Warband(look.name, look.picture, self.guys)


class TablesFile(Frozen, frozen=True):
    fists: Roll | None = None
    leave_out: tuple[Annotated[str, About(among="optional")], ...] = ()
    types: dict[str, TypeEntry] = {}
    skills: dict[str, SkillEntry] = {}
    items: dict[str, ItemEntry] = {}
    spells: dict[str, SpellEntry] = {}
    animals: dict[str, AnimalEntry] = {}
    monsters: dict[str, MonsterEntry] = {}
    buildings: dict[str, BuildingEntry] = {}
    guys: dict[str, GuyEntry] = {}
    warbands: dict[str, WarbandEntry] = {}
