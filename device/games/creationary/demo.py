"""A short game of Creationary for the demo that plays itself."""

from collections.abc import Callable

from brickref.device.camera.messages import ClearDice, PutModel, TakeModels, ThrowDice
from brickref.device.demo.player import Lost, ScriptedPlayer
from brickref.game.games.creationary.commands import SwapWord
from brickref.game.model.rules import Viewer

THROWS_TRIED = 4
SWAPS_TRIED = 100
PICTURES = {"flower": "🌷", "plane": "✈️"}  # of the cards that the simulator has a model for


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


def _draw_card_for(player: ScriptedPlayer, model: str) -> None:
    """Swaps the builder's word, as their phone could, until it is one that the pretend table can build."""
    loop, builder = player.referee.loop, player.snapshot.player or ""
    for _ in range(SWAPS_TRIED):
        if [secret.picture for secret in loop.update.secrets(Viewer("phone", builder))] == [PICTURES[model]]:
            return
        player.referee.inbox.put(SwapWord(builder))
        loop.turn()
    raise Lost(f"the {model} was never dealt")


def _wait_for_photo(player: ScriptedPlayer) -> None:
    player.frame()  # the camera answers with its next frame
    player.wait_for(lambda: _on_screen(player), "the model was never photographed")
    player.pause()


def _on_screen(player: ScriptedPlayer) -> bool:
    snapshot = player.snapshot
    latest = snapshot.ending.exhibits[0] if snapshot.ending else snapshot.prompt.exhibit
    return bool(latest and latest.photo) and all(map(player.referee.pictures.get, snapshot.photos))


def play(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    player.choose("game_creationary")
    player.tap()
    shot("set-up")
    player.hold()
    shot("roll")
    players = player.snapshot.players

    _throw(player, "nature")
    _draw_card_for(player, "flower")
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
    player.watch(ClearDice(), PutModel("flower"))
    _wait_for_photo(player)
    shot("model")
    player.watch(TakeModels())

    _throw(player, "double")
    shot("double")
    _throw(player, "buildings")
    _look_and_start(player)
    player.skip(player.snapshot.timer.remaining_s - 4)
    shot("last-seconds")
    player.wait(5)
    player.pause()
    shot("time-up")
    player.choose(players[2])

    _throw(player, "vehicles")  # nobody waits for a model
    _draw_card_for(player, "plane")
    _look_and_start(player)
    player.watch(ClearDice(), PutModel("plane"))  # this one is built in view
    _stop_clock(player, 30)
    player.choose("nobody_guessed")
    _wait_for_photo(player)
    player.watch(TakeModels())
    shot("winner")

    player.choose("begin_vote")
    shot("vote")
    player.choose(0, 0)  # two votes for the plane
    player.point_at(1)
    shot("last-vote")
    player.hold()
    shot("favourite")
    player.choose("more", "go_home")
