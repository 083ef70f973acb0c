"""A short Fantasy Battle, for the demo that plays itself."""

from collections.abc import Callable

from brickref.device.camera.messages import ClearDice, DragFigure, PlaceFigure, ThrowDice
from brickref.device.demo.player import Lost, ScriptedPlayer
from brickref.game.games.battle import BattleView
from brickref.game.games.battle.turns import RESULT_S

KNIGHT, ARCHER = (5.0, 7.5), (4.0, 16.5)
SPOTS = (KNIGHT, ARCHER, (12.0, 26.5), (18.0, 7.5), (28.0, 15.5), (22.0, 26.5))
IN_MELEE, TOO_FAR = (15.0, 7.5), (29.0, 28.5)
MOST_STEPS = 400
WAYS_ON = ("battle_stays", "battle_it_is_back", "battle_roll_for_me")
DEEDS = ("battle_do_melee", "battle_do_shot", "battle_do_cast")


def _offered(player: ScriptedPlayer) -> list[str]:
    return [choice.label.code for choice in player.snapshot.prompt.choices]


def _phase(player: ScriptedPlayer) -> str | None:
    battle = player.snapshot.part(BattleView)
    return battle.phase if battle else None


def _throw(player: ScriptedPlayer, *values: int) -> None:
    """If the camera is not sure of the dice, a result is entered by hand."""
    if _phase(player) == "rolling":
        player.watch(ThrowDice(values=values))
    if "battle_enter" in _offered(player) and "battle_roll_for_me" not in _offered(player):
        player.choose("battle_enter", 0)


def _roll_for_me(player: ScriptedPlayer) -> None:
    while _phase(player) == "rolling":
        player.choose("battle_roll_for_me")


def _muster(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    player.choose("game_battle")
    shot("warbands")
    player.choose(0, 0, "battle_end_turns", "battle_by_the_book")
    for number, spot in enumerate(SPOTS):
        if number == len(SPOTS) - 2:
            shot("placing")
        player.watch(PlaceFigure(spot))
    if _phase(player) == "placing":
        if _offered(player):
            player.point_at("more")
        player.hold()
        player.choose("battle_line_up")


def _first_blow(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    """With no press of the button: the move offers the attack, and the throw takes it."""
    _throw(player, 6)
    _throw(player, 1)
    _roll_for_me(player)
    player.watch(DragFigure(KNIGHT, IN_MELEE))
    shot("move")
    player.watch(ThrowDice(values=(6, 5, 4, 1)))
    shot("dice")
    _throw(player, 1, 2, 3, 5)
    _throw(player, 4)
    _roll_for_me(player)
    shot("hit")
    player.wait(RESULT_S)
    player.watch(ClearDice(), DragFigure(ARCHER, TOO_FAR))
    shot("too-far")
    player.watch(DragFigure(TOO_FAR, ARCHER))


def _fight_on(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    """Each side attacks from where it stands, for as long as it has someone in reach."""
    pictured = False
    for _ in range(MOST_STEPS):
        battle = player.snapshot.part(BattleView)
        if player.snapshot.winners or battle is None:
            return
        if not pictured and any(piece.down for piece in battle.pieces):
            pictured = True
            shot("knockout")
        offered = _offered(player)
        player.choose(next((code for code in offered if code in (*WAYS_ON, *DEEDS)), "battle_end_turn"))
    raise Lost("the battle did not end")


def play(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    _muster(player, shot)
    _first_blow(player, shot)
    _fight_on(player, shot)
    shot("winner")
    player.choose("more", "go_home")
