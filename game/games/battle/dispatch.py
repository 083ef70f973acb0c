"""Carries out one command."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from brickref.game.games.battle import (
    actions,
    attacks,
    judge,
    magic,
    movement,
    muster,
    owners,
    positions,
    scenery,
    table_go,
    taps,
    throws,
    turns,
)
from brickref.game.games.battle import commands as do
from brickref.game.games.battle.play import AnyPlay, Play
from brickref.game.model.commands import Command, Point, Roll
from brickref.game.model.text import Refused

Handlers = dict[type[Command], Callable[[Play, Any], None]]


def _end_turn(play: Play, command: do.EndTurn) -> None:
    turns.end_go(play)


def _select(play: Play, command: do.Select) -> None:
    play.change(selected=command.guy, target=None)


_SHEETS: Handlers = {do.SaveGuy: muster.save_guy, do.DeleteGuy: muster.delete_guy}

# These need a side whose go it is, and confirm any provisional move first.
_ACTIONS: Handlers = {
    do.Move: movement.move,
    do.LetStay: movement.let_stay,
    do.Attack: attacks.attack,
    do.Cast: magic.cast,
    do.SkillCheck: actions.skill_check,
    do.Mount: actions.mount,
    do.Dismount: actions.dismount,
    do.Loot: actions.loot,
    do.PickUp: actions.pick_up,
    do.Drop: actions.drop,
    do.SpendAction: actions.spend_action,
    do.Stay: actions.stay,
    do.EndTurn: _end_turn,
}

_OTHERS: Handlers = {
    Roll: throws.roll,
    do.ReadDice: throws.read,
    do.Result: throws.result,
    do.RollForMe: throws.roll_for_me,
    do.ChallengeIs: throws.challenge_is,
    Point: taps.point,
    do.PlacePiece: positions.place,
    do.BeginBattle: positions.begin,
    do.CorrectPlace: positions.correct_place,
    do.Remeasure: positions.remeasure,
    do.GoOn: positions.go_on,
    do.ItIsBack: movement.put_back,
    do.Select: _select,
    do.AdjustPiece: judge.adjust_piece,
    do.AdjustBattle: judge.adjust_battle,
    do.AddPiece: judge.add_piece,
    do.RemovePiece: judge.remove_piece,
    do.HandOver: table_go.hand_over,
    do.DeclareScenery: scenery.declare,
    do.EndBattle: judge.end_battle,
}


def carry_out(play: Play, command: Command) -> None:
    if on_sheets := _SHEETS.get(type(command)):
        on_sheets(play, command)
    elif isinstance(command, do.FixDie):
        throws.fix_die(play, command)
        positions.follow(play)
    elif isinstance(command, do.NewBattle):
        muster.new_battle(play, command)
        for side in play.fight.sides[1:] if command.against_brickref else ():
            table_go.hand_over(play, do.HandOver(side=side.name))
        owners.seat(play, command.players)
        turns.proceed(play)
    elif isinstance(command, do.Rematch):
        muster.rematch(play)
        turns.proceed(play)
    elif not isinstance(command, do.CloseMenus):
        in_the_fight(play, command, _ACTIONS.get(type(command)) or _OTHERS.get(type(command)))


def in_the_fight(play: AnyPlay, command: Command, handler: Callable[[AnyPlay, Any], None] | None) -> None:
    """Has the `handler` carry out the command, which may be an action that another game adds, and plays on."""
    if handler is None or not play.fight.sides or play.fight.over:
        raise Refused("battle_none")
    if not play.unprompted:
        play.battle = replace(play.battle, rewinds=(), fresh=0, result_s=0.0, fixed=None)
    if play.fight.regrouping:
        positions.regroup(play, anyway=True)
    positions.follow(play)
    if isinstance(command, do.Action | do.EndTurn):
        _before_action(play, command)
    handler(play, command)
    turns.proceed(play)


def _before_action(play: Play, command: Command) -> None:
    if play.fight.task:
        raise Refused("battle_dice_first")
    if play.fight.acting is None:
        raise Refused("battle_place_first")
    if isinstance(command, do.Action) and command.judge:
        play.overruled = True
        play.tell("battle_judge_allows")
    if not isinstance(command, do.Move):
        movement.confirm_all(play)
