"""What an adventure asks, and the menus of a campaign."""

from collections.abc import Iterable

from brickref.game.games.adventure.menus import campaign, heroes
from brickref.game.games.adventure.menus.campaign import between
from brickref.game.games.adventure.menus.quest import in_quest, no_figures
from brickref.game.games.adventure.script import AdventureBox
from brickref.game.games.adventure.state import Adventures
from brickref.game.games.battle.commands import BeginBattle, DeclareScenery
from brickref.game.games.battle.menus import scenery, set_up
from brickref.game.model.commands import Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Context
from brickref.game.model.text import Refused, text

__all__ = ["between", "in_quest", "no_figures"]

OWN = campaign.MENUS | heroes.MENUS
OF_BATTLES_ALONE = {*set_up.MENUS, *scenery.MENUS} - {"story"}


def own(state: Adventures, opened: Open, context: Context[AdventureBox]) -> Prompt | None:
    try:
        return OWN[opened.menu](state, opened.about, context)
    except Refused:  # it names something that is no longer there
        return None


def _fits(choice: Choice) -> bool:
    command = choice.command
    if isinstance(command, Open):
        return command.menu not in OF_BATTLES_ALONE
    return not isinstance(command, BeginBattle | DeclareScenery)


def options(of_battle: Iterable[Choice]) -> tuple[Choice, ...]:
    return *filter(_fits, of_battle), Choice(text("adventure_stop"), Open("stop_adventure"), "🗺️")
