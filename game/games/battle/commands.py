"""Fantasy Battle's commands. docs/programmers/battle-interface.md describes the public ones."""

from typing import Annotated, Literal

from msgspec import Meta, field

from brickref.game.games.battle.state import CameraDie, Ending, Tactic
from brickref.game.games.battle.state import Group as Group
from brickref.game.games.battle.tables import (
    AVERAGE,
    MOST_AMOUNT,
    MOST_KEYS,
    MOST_SIZE,
    Amount,
    Dice,
    Energy,
    How,
    Levels,
    Sheet,
    ShortName,
    Temper,
)
from brickref.game.model.commands import Command, Roll
from brickref.game.model.form import About, Option
from brickref.game.model.text import text
from brickref.game.model.values import PLAYER_COLOURS, Name, Spot

LEAST_SIDES, MOST_SIDES = 2, 4
USUAL_TURNS = 5
MOST_ACTIONS = 9
MOST_WALLS = 12
MOST_PLAYERS = len(PLAYER_COLOURS)
Gait = Literal["slow", "normal", "fast"]
Newcomer = Literal["monster", "animal", "building"]
Die = Annotated[int, Meta(ge=1, le=6)]
Speed = Annotated[Amount, About("battle_number_speed", typed=True)]
Speeds = tuple[
    Annotated[Speed, About("battle_speed_slow")],
    Annotated[Speed, About("battle_speed_normal")],
    Annotated[Speed, About("battle_speed_fast")],
]
Size = Annotated[float, Meta(ge=0, le=MOST_SIZE), About("battle_number_size", typed=True)]
Turn = Annotated[int, Meta(ge=1, le=MOST_AMOUNT)]
Actions = Annotated[int, Meta(ge=0, le=MOST_ACTIONS), About("battle_number_actions")]
Damage = Annotated[Dice, About("battle_throw_damage")]
SideName = Annotated[Name, About(among="sides")]
Items = Annotated[tuple[Annotated[Name, About(among="items")], ...], Meta(max_length=MOST_KEYS)]
Spells = Annotated[tuple[Annotated[Name, About(among="spells")], ...], Meta(max_length=MOST_KEYS)]
Players = Annotated[dict[Name, Annotated[tuple[Name, ...], Meta(max_length=MOST_KEYS)]], Meta(max_length=MOST_PLAYERS)]

ENDINGS = (
    Option("side_down", text("battle_end_side_down"), "💫", colour="green"),
    Option("turns", text("battle_end_after_turns"), "⏳"),
    Option("judge", text("battle_end_judge"), "⚖️"),
)
PACES = (
    Option(True, text("battle_quick"), "⚡", text("battle_quick_note"), "green"),
    Option(False, text("battle_by_the_book"), "📖", text("battle_by_the_book_note"), "blue"),
)
Quick = Annotated[bool | None, About("battle_how_to_play", "🎲", options=PACES)]


class NewBattle(Command, frozen=True, tag="new_battle"):
    """Starts a battle.

    With `against_brickref`, the table plays every side but the first. If `quick` is given, it is remembered.
    """

    sides: Annotated[tuple[Name | Group, ...], Meta(max_length=MOST_SIDES), About("battle_who_fights")] = ()
    ending: Annotated[Ending | None, About("battle_when_ends", "🏁", options=ENDINGS)] = None
    turns: Annotated[
        Turn | None,
        About(
            "battle_turn_limit", "⏳", usual=(3, USUAL_TURNS, 10), unit="battle_end_turns", when={"ending": ("turns",)}
        ),
    ] = None
    against_brickref: Annotated[bool, About("battle_against_table", "🤖", "battle_against_table_note")] = False
    quick: Quick = None
    players: Players = {}


class Rematch(Command, frozen=True, tag="battle_rematch"):
    """The battle that is over, once more, from where everyone began."""


class SaveGuy(Command, frozen=True, tag="save_guy"):
    """Saves a sheet. `replaces` names the Guy whom it changes or renames. To replace any other needs `overwrite`."""

    sheet: Sheet
    replaces: Name | None = None
    overwrite: bool = False


class DeleteGuy(Command, frozen=True, tag="delete_guy"):
    name: Name


class PlacePiece(Command, frozen=True, tag="place"):
    """Say where a piece stands, or which figure it is. With neither, it stays where it was last."""

    guy: Name
    at: Spot | None = None
    figure: int | None = None


class BeginBattle(Command, frozen=True, tag="begin"):
    """Stop putting figures on the plate. Those left are measured by hand, unless they `line_up` on the map."""

    line_up: bool = False


class Action(Command, frozen=True, kw_only=True):
    """Something that a Guy does.

    With `judge`, it is allowed whatever the rules say. `pips` is a distance measured by hand.
    """

    guy: Name
    pips: Amount | None = None
    judge: bool = False


class Move(Action, frozen=True, tag="move"):
    """Moves a Guy. With neither `to` nor `pips`, it confirms the move that the camera saw."""

    to: Spot | None = None
    speed: Gait | None = None


class Attack(Action, frozen=True, tag="attack"):
    target: Name
    weapon: Name | None = None
    how: How | None = None
    paired: bool = False


class Cast(Action, frozen=True, tag="cast"):
    spell: Name
    target: Name | None = None


class SkillCheck(Action, frozen=True, tag="skill_check"):
    skill: Name
    difficulty: Annotated[int, Meta(ge=1, le=9)] = AVERAGE


class Mount(Action, frozen=True, tag="mount"):
    target: Name


class Dismount(Action, frozen=True, tag="dismount"):
    pass


class Loot(Action, frozen=True, tag="loot"):
    target: Name
    item: Name


class PickUp(Action, frozen=True, tag="pick_up"):
    item: Name


class Drop(Action, frozen=True, tag="drop"):
    item: Name


class SpendAction(Action, frozen=True, tag="spend_action"):
    what: Annotated[Name | None, About("battle_spend_on")] = None
    actions: Actions = 1


class EndTurn(Command, frozen=True, tag="end_turn"):
    pass


class Result(Command, frozen=True, tag="result"):
    """In place of the awaited dice: their successes, or their sum where they are added up."""

    value: Amount


class RollForMe(Command, frozen=True, tag="roll_for_me"):
    pass


class FixDie(Command, frozen=True, tag="fix_die"):
    throw: Amount
    die: Amount
    value: Die


class AdjustPiece(Command, frozen=True, tag="adjust_piece"):
    """The judge sets a piece's numbers. The menu and the form show the fields in this order."""

    guy: Name
    energy: Annotated[Amount | None, About("battle_number_energy", typed=True)] = None
    up_on: Annotated[Turn | None, About("battle_number_up_on", typed=True)] = None
    actions: Actions | None = None
    manna: Annotated[Amount | None, About("battle_number_manna", typed=True)] = None
    speed: Speed | None = None
    damage: Damage | None = None
    speeds: Annotated[Speeds | None, About("battle_number_speed")] = None
    base_energy: Annotated[Energy | None, About("battle_number_base_energy", typed=True)] = None
    size: Size | None = None
    skills: Levels = {}
    items: Annotated[Items | None, About("battle_equipment", "🎒")] = None
    spells: Annotated[Spells | None, About("battle_spells", "✨")] = None
    temper: Annotated[Temper | None, About("battle_temper", cycles=True)] = None


class AdjustBattle(Command, frozen=True, tag="adjust_battle"):
    """The judge sets scores and turns. `turns` is the limit, and 0 lifts it. `turn` is the one being played."""

    scores: Annotated[dict[SideName, Amount], About("battle_number_score")] = {}
    turn: Annotated[Turn | None, About("battle_this_turn", "⏳")] = None
    turns: Annotated[Amount | None, About("battle_turn_limit", "🏁", zero="off")] = None


class AddPiece(Command, frozen=True, tag="add_piece"):
    """A creature or a Guy from the tables, with any of its numbers changed, or else the judge's `own`."""

    name: Annotated[ShortName, About("battle_name")]
    kind: Annotated[Newcomer | None, About("battle_what_is_it", among="kinds")] = None
    side: Annotated[SideName | None, About("battle_whose_side")] = None
    at: Spot | None = None
    energy: Annotated[Energy | None, About("battle_number_energy", note="battle_as_usual")] = None
    speed: Speed | None = None
    speeds: Speeds | None = None
    temper: Temper | None = None
    size: Size | None = None
    skills: Levels | None = None
    damage: Damage | None = None
    own: bool = False


class RemovePiece(Command, frozen=True, tag="remove_piece"):
    guy: Name


class HandOver(Command, frozen=True, tag="hand_over"):
    """The table plays a `guy` or a whole `side` from now on, or gives them `back`."""

    guy: Name | None = None
    side: Name | None = None
    tactic: Tactic | None = field(default=None, name="temper")
    back: bool = False
    rolls: bool | None = None


class DeclareScenery(Command, frozen=True, tag="scenery"):
    """Replaces the scenery with these `walls`, each given by two corners, or else with what the camera sees built."""

    walls: Annotated[tuple[tuple[Spot, Spot], ...], Meta(max_length=MOST_WALLS)] | None = None


class EndBattle(Command, frozen=True, tag="end_battle"):
    """Ends the battle. Without `winners`, the best score wins."""

    winners: Annotated[tuple[Name, ...], Meta(max_length=MOST_SIDES + 1)] | None = None


# The rest can only be reached through a menu.


class Select(Command, frozen=True):
    guy: str


class ItIsBack(Command, frozen=True):
    guy: str


class LetStay(Move, frozen=True):
    """A piece that the table plays stays where the players have put it, for the rest of this go."""


class Stay(Action, frozen=True):
    """The Guy does nothing more on this go."""


class Remeasure(Command, frozen=True):
    """Forget where one `guy` is, or everyone, and then either place them again or go on `by_hand`."""

    by_hand: bool
    guy: str | None = None


class GoOn(Command, frozen=True):
    """Stop waiting for the figures to be put back where they stood."""


class CorrectPlace(Command, frozen=True):
    """Corrects where the map shows a Guy. Nobody has moved, so it costs no action."""

    guy: str
    at: Spot


class ReadDice(Roll, frozen=True):
    """Dice under the camera, `seen` by their place. Players named the last `unsure` of them."""

    seen: dict[int, CameraDie] = {}
    unsure: int = 0
    short: bool = False
    defence: tuple[int, ...] = ()  # that the defender threw without being asked


class CloseMenus(Command, frozen=True):
    pass


class NameDie(FixDie, frozen=True):
    """A fix that gives the very number, and not just a success for a failure."""


class FixTotal(FixDie, frozen=True):
    """A fix that gives the right sum, though it may have been another die that was misread."""


class ChallengeIs(Command, frozen=True):
    value: int


PUBLIC_COMMANDS = (
    *(NewBattle, Rematch, SaveGuy, DeleteGuy, PlacePiece, BeginBattle),
    *(Move, Attack, Cast, SkillCheck, Mount, Dismount, Loot, PickUp, Drop, SpendAction, EndTurn),
    *(Result, RollForMe, FixDie),
    *(AdjustPiece, AdjustBattle, AddPiece, RemovePiece, HandOver, DeclareScenery, EndBattle),
)
