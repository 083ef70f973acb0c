"""The first adventure, played under the camera for the demo that plays itself."""

import math
from collections.abc import Callable

from brickref.device.camera.messages import BuildWall, ClearPlate, DragFigure, PlaceFigure, ThrowDice
from brickref.device.demo.player import Lost, ScriptedPlayer
from brickref.game.games.adventure.views import AdventureView
from brickref.game.games.battle.views import PieceView
from brickref.game.model.values import Spot

MOST_STEPS = 200
HEDGE = (16.0, 15.0), (16.0, 31.0)
# Where the knight goes for each goal, a turn's walk at a time. The wizard stays behind, and shoots from there.
WALKS: dict[str, list[Spot]] = {
    "follow": [(7.0, 15.5)],
    "open": [(26.0, 18.5)],
    "home": [(19.0, 13.5), (13.0, 15.5), (11.0, 24.5), (10.0, 28.5)],
}
THROWS = {"adventure_try": (6, 3), "battle_do_melee": (6, 5, 4, 5)}  # that take these choices
WAYS_ON = (
    "go_on",
    "battle_take",
    "battle_roll_for_me",
    "battle_stays",
    "battle_it_is_back",
    "battle_on_the_flag",
    "adventure_ready",
)


class _Family:
    def __init__(self, player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
        self._player, self._shot = player, shot
        self._shown: set[str] = set()
        self._walks = {step: list(spots) for step, spots in WALKS.items()}

    @property
    def _view(self) -> AdventureView:
        return self._player.snapshot.part(AdventureView) or AdventureView()

    @property
    def _offered(self) -> list[str]:
        return [choice.label.code for choice in self._player.snapshot.prompt.choices]

    @property
    def _now(self) -> object:
        return self._player.snapshot.revision, self._player.snapshot.prompt.title

    def _once(self, name: str) -> bool:
        if name in self._shown:
            return False
        self._shown.add(name)
        self._shot(name)
        return True

    def play(self) -> None:
        for _ in range(MOST_STEPS):
            if self._view.quest is None or self._view.quest.won is not None:
                return
            before = self._now
            self._on_the_plate()
            if self._now == before:
                self._player.pause()
                self._player.choose(next((code for code in self._offered if code in WAYS_ON), "battle_end_turn"))
        raise Lost("the adventure did not end")

    def _on_the_plate(self) -> None:
        """Whatever can be done without the button."""
        player, view = self._player, self._view
        prompt, plan = player.snapshot.prompt, player.snapshot.map
        assert plan and view.quest
        pieces = {piece.key: piece for piece in view.pieces}
        if prompt.scene == "adventure_story":
            self._once("story")
        elif prompt.title.code == "adventure_build":
            if self._once("build"):
                player.watch(BuildWall(*HEDGE))
        elif prompt.scene == "adventure" and plan.flags:
            self._once("surprise" if prompt.lines else "flags")
            player.watch(PlaceFigure(plan.flags[0].at))
        elif view.phase == "rolling":
            self._throw()
        elif plan.route:
            self._once("monster")
            player.watch(DragFigure(plan.route[0], plan.route[-1]))
        elif view.selected == "knight" and (dice := next(filter(None, map(THROWS.get, self._offered)), None)):
            player.watch(ThrowDice(values=dice))
        elif view.phase == "acting" and "battle_take" not in self._offered:
            self._once("goal")
            self._walk(pieces["knight"], pieces.get("rattles"), view.quest.step)

    def _throw(self) -> None:
        """The heroes have a lucky day."""
        asked = self._view.duel and next((each for each in self._view.duel.corners if each.up), None)
        if asked:
            self._player.watch(ThrowDice(values=(6, 5, 6, 4, 6, 5, 4, 6)[: asked.throws[-1].missing]))

    def _walk(self, knight: PieceView, rattles: PieceView | None, step: str | None) -> None:
        if not (knight.at and knight.actions and knight.on_its_go and knight.actions_left == knight.actions):
            return
        if self._walks.get(step or "") and knight.actions == 2:
            self._player.watch(DragFigure(knight.at, self._walks[step or ""].pop(0)))
        elif step in ("fight", "loot") and rattles and rattles.at and math.dist(knight.at, rattles.at) > 3:
            self._player.watch(DragFigure(knight.at, (rattles.at[0] - 2, rattles.at[1] + 2)))


def play(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    player.watch(ClearPlate())
    player.choose("game_adventure", "battle_guys_knight", "battle_guys_wizard", "adventure_off")
    shot("map")
    player.choose("adventure_normal", "adventure_easy")
    player.hold()
    player.choose("battle_by_the_book")
    _Family(player, shot).play()
    shot("ending")
    if not player.snapshot.winners:
        raise Lost("the cake did not come home")
    player.choose("adventure_to_map")
    shot("map-after")
    player.choose("more", "go_home")
