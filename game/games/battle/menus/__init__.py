"""What Fantasy Battle asks, and the menus behind each question."""

from collections.abc import Callable

from msgspec.structs import replace

from brickref.game.games.battle import lead, movement, positions, throws
from brickref.game.games.battle.menus import (
    dice,
    fixes,
    guy_actions,
    judge,
    placement,
    scenery,
    set_up,
    side_go,
    table_go,
)
from brickref.game.games.battle.menus.common import About
from brickref.game.games.battle.play import AnyPlay, Play
from brickref.game.model.commands import Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Refused, text

_IN_A_FIGHT: dict[str, Callable[[Play, About], Prompt | None]] = (
    guy_actions.MENUS | dice.MENUS | fixes.MENUS | judge.MENUS | placement.MENUS | scenery.MENUS | table_go.MENUS
)


def prompt(play: AnyPlay, has_deed: lead.HasDeed[AnyPlay] = lead.can_strike) -> Prompt:
    if not play.fight.sides:
        return set_up.warbands(play, ())
    if play.fight.over:
        return set_up.winner(play)
    if play.fight.regrouping:
        return placement.regroup(play)
    if piece := positions.sought(play):
        return placement.where(play, piece)
    if throw := throws.awaited(play.fight):
        return dice.ask(play, throw)
    if too_far := movement.overstepper(play):
        return side_go.too_far(play, *too_far)
    return table_go.ask(play) or side_go.go(play, has_deed)


def menu(play: Play, opened: Open) -> Prompt | None:
    try:
        if opened.menu in set_up.MENUS:
            return set_up.MENUS[opened.menu](play, opened.about)
        make = _IN_A_FIGHT.get(opened.menu)
        fixing = opened.menu in fixes.MENUS
        return make(play, opened.about) if make and play.fight.sides and (fixing or not play.fight.over) else None
    except Refused:  # it names something that is no longer there
        return None


def options(play: Play) -> tuple[Choice, ...]:
    return (
        *placement.without_camera(play),
        *fixes.choice(play),
        Choice(text("battle_judge"), Open("judge"), "⚖️", "purple"),
        table_go.HAND_OVER,
        *scenery.option(play),
        Choice(text("battle_story"), Open("story"), "📜"),
        Choice(text("battle_figures"), Open("figures"), "📷"),
        replace(set_up.NEW_BATTLE, command=Open("give_up")),
    )
