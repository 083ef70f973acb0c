"""The list of games: the one place in `game/` that names them."""

from functools import cache

import msgspec

from brickref.game.games.adventure import AdventureBox, AdventureRules, Adventures, AdventureView
from brickref.game.games.battle import Battle, BattleBox, BattleRules, BattleView
from brickref.game.games.creationary import Creationary, CreationaryBox, CreationaryRules, CreationaryView
from brickref.game.games.creationary.house import BOX_FACES
from brickref.game.games.free import Free, FreeBox, FreeRules, FreeView
from brickref.game.model.rules import Game
from brickref.game.model.snapshot import Snapshot

_FACES = tuple((name, look.picture, look.colour) for name, look in BOX_FACES.items())
# The table opens this one at a throw, and lends it the range finder.
FREE_PLAY = Game("free", FreeRules(), Free(), FreeBox(), FreeView, "🎲", "green")
GAMES: dict[str, Game] = {
    game.name: game
    for game in (
        Game("creationary", CreationaryRules(), Creationary(), CreationaryBox(), CreationaryView, "🧱", "red", _FACES),
        Game("battle", BattleRules(), Battle(), BattleBox(), BattleView, "⚔️", "blue"),
        Game("adventure", AdventureRules(), Adventures(), AdventureBox(), AdventureView, "🐉", "orange", (), "battle"),
        FREE_PLAY,
    )
}


def snapshot_type() -> type[Snapshot]:
    """`Snapshot` with one more field for each game, under that game's name."""
    return _with_fields(*((game.name, game.view) for game in GAMES.values()))


@cache
def _with_fields(*views: tuple[str, type]) -> type[Snapshot]:
    fields = [(name, view | None, None) for name, view in views]
    made = msgspec.defstruct("Snapshot", fields, bases=(Snapshot,), frozen=True)
    assert issubclass(made, Snapshot)
    return made
