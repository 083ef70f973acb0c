"""All that is saved of Fantasy Battle."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from brickref.game.games.battle.tables import (
    AVERAGE,
    MOST_IN_WARBAND,
    WALK_PIPS,
    Dice,
    How,
    Kind,
    Sheet,
    ShortName,
    Stored,
    Tables,
    Temper,
)
from brickref.game.model.form import About
from brickref.game.model.players import Badge
from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Frozen, Name, Spot

Ending = Literal["side_down", "turns", "judge"]
Purpose = Literal["initiative", "attack", "defence", "damage", "healing", "check"]
Tactic = Literal["nearest", "weakest", "guard", "coward", "runner", "wrecker"]
Recruited = Annotated[Name | Sheet, About(among="guys")]  # a Guy by name, or a whole sheet

UNSEEN = -1  # in place of a figure: the camera should know one for this piece, and does not


class Charm(Stored, frozen=True):
    """A spell that lasts until the end of the turn `until`."""

    spell: str
    until: int


class BlindMove(Stored, frozen=True):
    """A move of up to `pips` from `start`, in a direction that nobody has said yet."""

    start: Spot
    pips: int


class Deeds(Stored, frozen=True):
    """What a piece has done in this battle, for the awards."""

    biggest_blow: int = 0
    hits: int = 0
    knockouts: int = 0
    dodges: int = 0
    spells: int = 0
    pips: int = 0
    attacks: int = 0
    endured: int = 0  # Energy Points lost
    dice: int = 0
    high_dice: int = 0  # of those, the ones that showed 4 or more
    helped: int = 0  # friends up
    checks: int = 0  # skill checks passed

    def plus(self, **more: int) -> "Deeds":
        return replace(self, **{name: getattr(self, name) + amount for name, amount in more.items()})


class Piece(Stored, frozen=True):
    """A Guy, or anything else that can be hit."""

    key: str
    number: int
    name: Text
    picture: str
    kind: Kind
    base_energy: int
    side: str | None = None
    damage: int = 0
    skills: dict[str, int] = {}
    manna: int = 0
    spells: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    punch: Dice | None = None
    charms: tuple[Charm, ...] = ()
    size: float = 0
    speed: int = WALK_PIPS

    actions: int = 0
    owed: int = 0  # actions that a spell has taken from turns to come
    up_on: int | None = None  # while it is down, the turn on which it stands up
    just_up: bool = False

    mount: str | None = None
    speeds: tuple[int, ...] = ()
    temper: Temper | None = None
    pace: int = 0  # an animal's fastest speed this turn, which is also how many actions it has cost the rider

    at: Spot | None = None  # None when distances are entered by hand
    origin: Spot | None = None  # where a provisional move began
    stood: Spot | None = None  # where it was before a move that an undo has put ahead of its side's go
    was_at: Spot | None = None  # where it was before it was moved out of turn
    blind_move: BlindMove | None = None
    figure: int | None = None
    seen: Spot | None = None  # where that figure was last, so that a correction by hand holds until it moves
    doubted: bool = False
    portrait: bool = False
    start: Spot | None = None  # where it stood when the battle began, for a rematch
    deeds: Deeds = Deeds()
    tactic: Tactic | None = None  # with one, the table plays it
    post: Spot | None = None  # where it stood when the table first played it
    stays: bool = False  # the players have put it elsewhere, and the table moves it no further on this go
    floats: bool = False  # over and through scenery

    @property
    def down(self) -> bool:
        return self.up_on is not None

    @property
    def fights(self) -> bool:
        return self.kind in ("guy", "monster")


class Side(Stored, frozen=True):
    """One side. `score` counts the foes that it has beaten up. The judge's monsters neither win nor lose."""

    name: str
    label: Text
    colour: Colour
    score: int = 0
    judges: bool = False


class Owner(Stored, frozen=True):
    """A player, with the keys of the pieces that they play."""

    badge: Badge
    guys: tuple[str, ...] = ()


class Scenery(Stored, frozen=True):
    """A rectangle of the plate. A move is measured round one that `blocks`."""

    key: str
    corners: tuple[Spot, Spot]
    colour: Colour = "grey"
    picture: str | None = None
    blocks: bool = True


class Dropped(Stored, frozen=True):
    item: str
    at: Spot | None = None


class CameraDie(Stored, frozen=True):
    """A die that the camera read, so that it can learn from a fix."""

    id: int
    lego: bool = False


class Throw(Stored, frozen=True):
    """A pool of dice. With a `difficulty` its successes count, and without one its sum."""

    purpose: Purpose
    who: str
    count: int
    difficulty: int | None = None
    nth: int = 0  # tells apart the blows of paired weapons, and the rolls after a tie
    plus: int = 0  # added to the sum afterwards
    dice: tuple[int, ...] = ()
    entered: int | None = None  # the result, given in place of the dice
    by_brickref: bool = False
    seen: dict[int, CameraDie] = {}  # by place among the dice
    short: bool = False  # the camera saw fewer dice than were asked for
    by_camera: bool = False

    @property
    def missing(self) -> int:
        return 0 if self.entered is not None else self.count - len(self.dice)

    @property
    def result(self) -> int:
        if self.entered is not None:
            return self.entered
        if self.difficulty is None:
            return sum(self.dice)
        return sum(die >= self.difficulty for die in self.dice)


class Task(Stored, frozen=True):
    """Something that is waiting for dice. `using` holds its weapons, its spell or its skill."""

    kind: Literal["initiative", "attack", "cast", "check", "mount"]
    guy: str = ""
    target: str = ""
    using: tuple[str, ...] = ()
    how: How = "melee"
    difficulty: int = AVERAGE
    throws: tuple[Throw, ...] = ()  # the last one is awaited
    spare: tuple[Throw, ...] = ()  # thrown, and then not needed after a fix; another fix may need them again
    story: tuple[Text, ...] = ()  # what has come of it so far
    first_line: int = 0  # once it is finished, how many lines the log had been given before its story


class Group(Frozen, frozen=True, forbid_unknown_fields=True):
    """A side of one's own choosing. Each Guy is a saved one, a ready-made one, a monster or a whole sheet."""

    name: Annotated[ShortName, About("battle_name")]
    guys: Annotated[tuple[Recruited, ...], Meta(min_length=1, max_length=MOST_IN_WARBAND), About("battle_who_fights")]


class Terms(Stored, frozen=True):
    """What a battle was started with."""

    sides: tuple[str | Group, ...]
    ending: Ending
    turns: int | None = None
    against_brickref: bool = False


class Fight(Stored, frozen=True):
    sides: tuple[Side, ...] = ()
    pieces: tuple[Piece, ...] = ()
    ending: Ending = "side_down"
    turn_limit: int | None = None
    turn: int = 0  # 0 while the Guys are first put on the plate
    order: tuple[str, ...] = ()  # the sides still to act this turn, beginning with the one that acts now
    task: Task | None = None
    ground: tuple[Dropped, ...] = ()
    to_place: tuple[str, ...] = ()
    regrouping: bool = False  # the battle was put away, and the figures may not be where they stood
    put_away: int = 0  # how often; the camera may have numbered the figures anew each time
    selected: str | None = None
    target: str | None = None
    over: bool = False
    winners: tuple[str, ...] = ()
    scenery: tuple[Scenery, ...] = ()
    table_rolls: bool = True  # for the pieces that it plays
    quick: bool = False  # the table also rolls initiative, defence, damage and healing
    owners: tuple[Owner, ...] = ()  # in the order in which they are called
    key: str | None = None  # tells this game from the players' others

    @property
    def acting(self) -> str | None:
        return self.order[0] if self.order and not self.over else None


class Battle(Stored, frozen=True):
    fight: Fight | None = None
    kit: Tables = Tables()  # this fight's own copy of the entries that it uses
    log: tuple[Text, ...] = ()
    fresh: int = 0  # how many lines of the log the last command wrote
    lines: int = 0  # how many it has been given in all, of which it keeps the latest
    # For each task that has been finished since the players last acted, the fight just before its dice took effect.
    # Those dice can still be fixed.
    rewinds: tuple[Fight, ...] = ()
    result_s: float = 0.0  # for how much longer what came of those dice stays on the screen
    fixed: Text | None = None  # what was changed, if the last command fixed a die
    terms: Terms | None = None
    records: dict[str, int] = {}  # of the battles before this one
    challenge: int | None = None  # the number that the LEGO die's plain black tile stands for
    rolls_for_us: bool = False  # Brickref rolled last, so it will probably be asked again
    prefers_quick: bool = True  # the way of playing that was last chosen
    saved: tuple[Sheet, ...] = ()
    renamed: dict[str, str] = {}  # plain names that saved Guys have had, to their names now. No undo brings one back
    new_names: dict[str, str] = {}  # of the Guys renamed since the battle began, by their plain name in it

    @property
    def finished(self) -> list[Task]:
        """The tasks whose dice can still be fixed, the earliest first."""
        return [fight.task for fight in self.rewinds if fight.task]

    def without_fight(self) -> "Battle":
        """All that outlasts a battle."""
        return Battle(
            saved=self.saved,
            renamed=self.renamed,
            records=self.records,
            terms=self.terms,
            prefers_quick=self.prefers_quick,
        )


AnyBattle = TypeVar("AnyBattle", bound=Battle)
