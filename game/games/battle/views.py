"""Fantasy Battle's part of the snapshot. docs/programmers/battle-interface.md describes each field."""

from typing import Literal

from brickref.game.games.battle.state import Ending, Purpose
from brickref.game.games.battle.tables import Dice, Kind, Sheet, Slot, Tables, Temper
from brickref.game.model.form import Field, Form, Values
from brickref.game.model.standings import SideView
from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Frozen, Spot

Phase = Literal["set_up", "placing", "rolling", "acting", "over"]


class EntryView(Frozen, frozen=True):
    """An item or a spell."""

    key: str
    name: Text
    picture: str


class PieceView(Frozen, frozen=True):
    """One piece. `skills` include every bonus, and `base_skills` none. `damage` is that of fists or claws."""

    key: str
    name: Text
    picture: str
    portrait: str | None
    kind: Kind
    side: str | None
    colour: Colour
    energy: int
    full_energy: int
    base_energy: int
    manna: int
    actions: int
    speed: int
    down: bool
    up_on: int | None
    skills: dict[str, int]
    base_skills: dict[str, int]
    items: tuple[EntryView, ...]
    spells: tuple[EntryView, ...]
    charms: tuple[EntryView, ...]
    mount: str | None
    temper: Temper | None
    at: Spot | None
    size: float = 0
    speeds: tuple[int, ...] = ()
    damage: Dice | None = None
    on_its_go: bool = False
    by_brickref: bool = False  # the table plays it
    actions_left: int = 0  # once the moves that are under way have been paid for
    player: str | None = None


class DieFixes(Frozen, frozen=True):
    """What a `tap` on a die, its minus and its plus would make of it. With no `tap`, ask for the number."""

    tap: int | None = None
    less: int | None = None
    more: int | None = None


class ThrowView(Frozen, frozen=True):
    """One throw.

    `result` is None while dice are `missing`. `successes` and `fixes` have one entry for each of the `dice`.
    """

    purpose: Purpose
    label: Text
    count: int
    difficulty: int | None
    dice: tuple[int, ...]
    missing: int
    result: int | None
    plus: int
    by_brickref: bool
    successes: tuple[bool, ...] = ()
    fixes: tuple[DieFixes, ...] = ()
    colour: Colour = "grey"
    index: int | None = None  # for `fix_die`; None until it has been asked for


class Corner(Frozen, frozen=True):
    """One of those in a duel, with their dice. If they are `up`, their last throw is the one asked for."""

    name: Text
    colour: Colour
    piece: str | None = None  # None for a side
    throws: tuple[ThrowView, ...] = ()
    up: bool = False


class DuelView(Frozen, frozen=True):
    """Whatever is being rolled for, or with an `outcome`, what has just come of it."""

    corners: tuple[Corner, ...]
    using: EntryView | None = None
    chance: int | None = None  # in per cent, given the dice so far
    outcome: Text | None = None
    winner: Colour | None = None
    lines: tuple[Text, ...] = ()
    shows_chance: bool = True


class ResultView(Frozen, frozen=True):
    """What came of an attack, a spell, a check or the initiative. `throws` are places in the battle's `throws`."""

    outcome: Text | None
    winner: Colour | None
    lines: tuple[Text, ...]
    throws: tuple[int, ...]
    seconds: float  # for how long it is the `duel`


class SavedGuy(Frozen, frozen=True):
    """A saved Guy.

    `skills` and `full_energy` include equipment. `problem` says why today's tables do not allow the sheet.
    """

    sheet: Sheet
    points_spent: int = 0
    full_energy: int = 0
    skills: dict[str, int] = {}
    problem: Text | None = None


class Recruit(Frozen, frozen=True):
    """A warband, a Guy or a creature that can be picked. `key` is what a command calls it."""

    key: str
    name: Text
    picture: str
    problems: tuple[Text, ...] = ()


class Catalogue(Frozen, frozen=True):
    """What a character sheet is filled in from, and who can join a battle."""

    tables: Tables
    room: dict[Slot, int]
    manna_a_point: int
    saved: tuple[SavedGuy, ...]
    warbands: tuple[Recruit, ...] = ()
    guys: tuple[Recruit, ...] = ()
    creatures: tuple[Recruit, ...] = ()


class JudgeForms(Frozen, frozen=True):
    """All pieces share the `piece_fields`. Each has those for which `piece_values` gives it a value."""

    piece_fields: tuple[Field, ...]
    piece_values: dict[str, Values]
    deed: Field
    scores_and_turns: Form
    add_known: Form
    add_own: Form


class BattleView(Frozen, frozen=True):
    phase: Phase = "set_up"
    turn: int = 0
    ending: Ending | None = None
    turn_limit: int | None = None
    sides: tuple[SideView, ...] = ()
    order: tuple[str, ...] = ()
    pieces: tuple[PieceView, ...] = ()
    selected: str | None = None
    throws: tuple[ThrowView, ...] = ()
    ground: tuple[EntryView, ...] = ()
    log: tuple[Text, ...] = ()
    catalogue: Catalogue | None = None
    judge: JudgeForms | None = None
    under_way: bool = False
    keypad: bool = False
    asked: ThrowView | None = None
    fixed: Text | None = None
    roster: tuple[str, ...] = ()
    duel: DuelView | None = None
    earlier: tuple[Text, ...] = ()
    player: str | None = None  # who is to act or to throw now
    turns_left: int | None = None  # with this one
    last_turns: bool = False  # so few are left that the table warns of the end
    keeps_score: bool = True
    results: tuple[ResultView, ...] = ()
    quick: bool = False
