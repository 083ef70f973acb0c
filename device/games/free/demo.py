"""A look at free play, for the demo that plays itself."""

from collections.abc import Callable

from brickref.device.camera.messages import ClearDice, DragFigure, PlaceFigure, ThrowDice
from brickref.device.demo.player import Lost, ScriptedPlayer

THROWS_TRIED = 4


def _throw(player: ScriptedPlayer, throw: ThrowDice) -> None:
    """Throws, and throws again if the camera is not sure, as players do."""
    before = player.snapshot.prompt.title
    for _ in range(THROWS_TRIED):
        player.watch(throw)
        if player.snapshot.prompt.scene == "free" and player.snapshot.prompt.title != before:
            return
    raise Lost(f"the camera never read {throw}")


def play(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    _throw(player, ThrowDice(("nature",)))  # at the first screen
    shot("die")
    _throw(player, ThrowDice(values=(6, 3, 5)))
    player.tap()
    player.skip(18)
    shot("round")
    player.tap()
    player.pause()
    player.watch(ClearDice())
    spots = [(8.0, 9.5), (22.0, 8.5), (20.0, 22.5)]
    for spot in spots:
        player.watch(PlaceFigure(spot))
    player.watch(DragFigure(spots[0], (17.0, 22.5)))
    shot("range")
    for spot in [(17.0, 22.5), *spots[1:]]:
        player.watch(DragFigure(spot, (-20.0, -20.0)))
    player.hold()
    player.choose("go_home")
