"""A short Fantasy Battle in quick play, for the demo that plays itself."""

from collections.abc import Callable

from brickref.device.camera.messages import ClearDice, DragFigure, PlaceFigure, ThrowDice
from brickref.device.demo.player import Lost, ScriptedPlayer
from brickref.game.games.battle import BattleView
from brickref.game.games.battle.turns import INITIATIVE_S, RESULT_S

KNIGHT, ARCHER, CAPTAIN, GUNNER = (5.0, 7.5), (4.0, 16.5), (18.0, 7.5), (28.0, 15.5)
SPOTS = (KNIGHT, ARCHER, (12.0, 26.5), CAPTAIN, GUNNER, (22.0, 26.5))
# For whichever side goes first: a move into melee, and one that is too far.
MOVES = {
    "castle": (DragFigure(KNIGHT, (15.0, 7.5)), (ARCHER, (29.0, 28.5))),
    "pirates": (DragFigure(CAPTAIN, (8.0, 7.5)), (GUNNER, (3.0, 28.5))),
}
MOST_STEPS = 400
WAYS_ON = ("battle_stays", "battle_it_is_back", "battle_roll_for_me")
DEEDS = ("battle_do_melee", "battle_do_shot", "battle_do_cast")
ALL_DONE = ("battle_stay", "battle_end_turn")


def _phase(player: ScriptedPlayer) -> str | None:
    battle = player.snapshot.part(BattleView)
    return battle.phase if battle else None


def _muster(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    player.choose("game_battle")
    shot("warbands")
    player.choose(0, 0, "battle_end_turns", "battle_quick")
    for number, spot in enumerate(SPOTS):
        if number == len(SPOTS) - 2:
            shot("placing")
        player.watch(PlaceFigure(spot))
    if _phase(player) == "placing":
        if player.offered:
            player.point_at("more")
        player.hold()
        player.choose("battle_line_up")


def _first_blow(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    """Plays the first attack with no press of the button: the move offers it, and the throw takes it."""
    into_melee, (spot, too_far) = MOVES[player.snapshot.player or ""]
    shot("initiative")
    player.wait(INITIATIVE_S)
    player.watch(into_melee)
    shot("move")
    player.watch(ThrowDice(values=(6, 5, 4, 6)))
    if "battle_enter" in player.offered:  # the camera is not sure of the dice
        player.choose("battle_enter", 0)
    shot("hit")
    player.wait(RESULT_S)
    player.watch(ClearDice(), DragFigure(spot, too_far))
    shot("too-far")
    player.watch(DragFigure(too_far, spot))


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
        player.choose(next(code for code in player.offered if code in (*WAYS_ON, *DEEDS, *ALL_DONE)))
    raise Lost("the battle did not end")


def play(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    _muster(player, shot)
    _first_blow(player, shot)
    _fight_on(player, shot)
    shot("winner")
    player.choose("more", "go_home")
