"""A short game of Creationary for the demo that plays itself."""

from collections.abc import Callable

from brickref.device.camera.messages import ClearDice, ThrowDice
from brickref.device.demo.player import Lost, ScriptedPlayer

THROWS_TRIED = 4


def _throw(player: ScriptedPlayer, face: str) -> None:
    """Throws the die, and throws again if the camera is not sure, as players do."""
    asked = player.snapshot.prompt.title
    for _ in range(THROWS_TRIED):
        player.watch(ThrowDice((face,)))
        if player.snapshot.prompt.title != asked and player.snapshot.camera != "not_sure":
            return
    raise Lost(f"the camera never read '{face}'")


def _look_and_start(player: ScriptedPlayer) -> None:
    """Show the word, hide it and start the clock, without waiting for the countdowns."""
    for _ in range(3):
        player.tap()
        player.pause()


def _stop_clock(player: ScriptedPlayer, after_s: float) -> None:
    player.skip(after_s)
    player.tap()
    player.pause()


def _photograph(player: ScriptedPlayer) -> None:
    player.tap()
    player.watch()
    player.tap()
    player.watch()


def play(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    player.choose("game_creationary")
    player.tap()
    shot("set-up")
    player.hold()
    shot("roll")
    players = player.snapshot.players

    _throw(player, "nature")
    player.tap()
    shot("word")
    player.pause()
    player.tap()
    shot("category")
    player.wait(6)
    player.skip(42)
    shot("timer")
    _stop_clock(player, 1)
    player.point_at(players[1])
    shot("who-guessed")
    player.hold()
    _photograph(player)

    _throw(player, "double")
    shot("double")
    _throw(player, "vehicles")
    _look_and_start(player)
    player.skip(player.snapshot.timer.remaining_s - 4)
    shot("last-seconds")
    player.wait(5)
    player.pause()
    shot("time-up")
    player.choose(players[2])

    _throw(player, "buildings")
    _look_and_start(player)
    _stop_clock(player, 30)
    player.choose("nobody_guessed")
    player.watch(ClearDice())
    shot("winner")
    player.choose("more", "go_home")
