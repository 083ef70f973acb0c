"""Declaring a battle's scenery with the button."""

from brickref.game.games.battle import scenery
from brickref.game.games.battle.commands import DeclareScenery
from brickref.game.games.battle.menus.common import About, scene
from brickref.game.games.battle.play import Play
from brickref.game.model.commands import Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import text

AS_BUILT = Choice(text("battle_scenery_built"), DeclareScenery(), "🧱", note=text("battle_scenery_note"))


def option(play: Play) -> tuple[Choice, ...]:
    """One step, if the camera sees something built that is not scenery yet. Otherwise the menu."""
    if not scenery.may_change(play):
        return ()
    at_once = scenery.built(play) and not play.fight.scenery
    return (AS_BUILT if at_once else Choice(text("battle_scenery"), Open("scenery"), "🧱"),)


def menu(play: Play, about: About) -> Prompt | None:
    """The ready-made walls are for a table with no camera. They stand between where the first two sides line up."""
    if not scenery.may_change(play):
        return None
    across, down = play.context.plate.studs
    left, right, third = across // 2 - 1, across // 2 + 1, down // 3
    middle = (((left, down // 4), (right, down - down // 4)),)
    gate = (((left, 0), (right, third)), ((left, down - third), (right, down)))
    choices = (
        *[AS_BUILT] * bool(scenery.built(play)),
        Choice(text("battle_scenery_wall"), DeclareScenery(middle), "🧱"),
        Choice(text("battle_scenery_gate"), DeclareScenery(gate), "🚪"),
        *[Choice(text("battle_scenery_none"), DeclareScenery(()), "🧹")] * bool(play.fight.scenery),
    )
    return scene(play, text("battle_scenery"), choices, detail=text("battle_scenery_note"), picture="🧱")


MENUS = {"scenery": menu}
