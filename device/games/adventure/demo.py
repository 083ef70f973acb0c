"""The first adventure, in quick play under the camera, for the demo that plays itself."""

import math
from collections.abc import Callable

from brickref.device.camera.messages import BuildBricks, ClearPlate, DragFigure, PlaceFigure, ThrowDice
from brickref.device.demo.player import Lost, ScriptedPlayer
from brickref.game.games.adventure.events import PHOTO_PREFIX
from brickref.game.games.adventure.views import AdventureView
from brickref.game.games.battle.views import PieceView
from brickref.game.model.values import Spot

MOST_STEPS = 200
# By the picture of what the map asks for.
SCENERY = {
    "🌊": BuildBricks(((16, 0), (18, 32)), "blue"),
    "🏡": BuildBricks(((9, 29), (12, 31)), "yellow"),
    "🍪": BuildBricks(((5, 12), (8, 14)), "tan"),
    "🧰": BuildBricks(((27, 20), (30, 22)), "orange"),
}
# Two piers and a deck, a little further down the brook than the map suggests.
BRIDGE = (
    BuildBricks(((12, 14), (14, 18)), "grey"),
    BuildBricks(((20, 14), (22, 18)), "grey"),
    BuildBricks(((13, 14), (21, 18)), "red"),
)
# Where the knight goes for each goal, a turn's walk at a time. The others stay behind, and shoot from there.
WALKS: dict[str, list[Spot]] = {
    "follow": [(7.0, 15.5)],
    "open": [(25.0, 18.5)],
    "home": [(10.0, 17.5), (9.0, 26.5)],
}
OFF_THE_PLATE = -8.0, 4.0
LUCKY_DICE = (6, 5, 6, 4, 6, 5, 4, 6)
THROW_HINTS = ("battle_throw_to_hit", "battle_throw_to_cast", "adventure_throw_to_try")
WAYS_ON = (
    "go_on",
    "yes",  # the camera may ask who has moved
    "battle_take",
    "battle_roll_for_me",
    "battle_stays",
    "battle_it_is_back",
    "battle_on_the_flag",
    "adventure_ready",
    "battle_stay",
    "battle_end_turn",
)


def _wait_for_photos(player: ScriptedPlayer) -> None:
    player.frame()  # the camera answers with its next frame
    names = [name for name in player.snapshot.photos if name.startswith(PHOTO_PREFIX)]
    player.wait_for(lambda: all(map(player.referee.pictures.get, names)), "the bridge was never photographed")


class _Family:
    def __init__(self, player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
        self._player, self._shot = player, shot
        self._shown: set[str] = set()
        self._walks = {step: list(spots) for step, spots in WALKS.items()}

    @property
    def _view(self) -> AdventureView:
        return self._player.snapshot.part(AdventureView) or AdventureView()

    @property
    def _now(self) -> object:
        return self._player.snapshot.revision, self._player.snapshot.prompt.title, self._view.duel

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
                self._player.choose(next(code for code in self._player.offered if code in WAYS_ON))
        raise Lost("the adventure did not end")

    def _on_the_plate(self) -> None:
        """Whatever can be done without the button."""
        player, view = self._player, self._view
        prompt, plan = player.snapshot.prompt, player.snapshot.map
        assert plan and view.quest
        pieces = {piece.key: piece for piece in view.pieces}
        if leftover := next((each for each in plan.figures if each.picture is None and each.id > 0), None):
            player.watch(DragFigure(leftover.at, OFF_THE_PLATE))  # of someone who has left the story
        if prompt.scene == "adventure_story":
            _wait_for_photos(player)
            self._once("bridge" if prompt.exhibit else "story")
        elif prompt.scene == "adventure_build":
            self._build_the_bridge()
        elif prompt.title.code == "adventure_build":
            self._once("build")
            player.watch(SCENERY[str(prompt.picture)])
        elif prompt.scene == "adventure" and plan.flags:
            self._once("surprise" if prompt.lines else "flags")
            player.watch(PlaceFigure(plan.flags[0].at))
        elif view.duel and view.duel.outcome:
            self._once("result" if view.duel.using else "initiative")
            player.wait(sum(result.seconds for result in view.results))
        elif view.asked:
            player.watch(ThrowDice(values=LUCKY_DICE[: view.asked.missing]))
        elif plan.route:
            self._once("monster")
            player.watch(DragFigure(plan.route[0], plan.route[-1]))
        elif view.phase == "acting" and "battle_take" not in player.offered:
            self._once("goal")
            self._act(pieces, view.selected, view.quest.step)

    def _build_the_bridge(self) -> None:
        self._once("no-bridge")
        self._player.watch(*BRIDGE[:-1])
        self._once("half-a-bridge")
        self._player.watch(BRIDGE[-1])

    def _act(self, pieces: dict[str, PieceView], called: str | None, step: str | None) -> None:
        """Plays a hero's go with lucky dice. The knight carries the cake rather than stop to fight a mouse."""
        prompt = self._player.snapshot.prompt
        hints = (line for line in (prompt.detail, *prompt.lines) if line and line.code in THROW_HINTS)
        if (hint := next(hints, None)) and (called, step) != ("knight", "home"):
            self._player.watch(ThrowDice(values=LUCKY_DICE[: int(str(hint.params["count"]))]))
        elif called == "knight":
            self._walk(pieces["knight"], pieces.get("rattles"), step)

    def _walk(self, knight: PieceView, rattles: PieceView | None, step: str | None) -> None:
        if not (knight.at and knight.actions and knight.on_its_go and knight.actions_left == knight.actions):
            return
        if self._walks.get(step or "") and knight.actions == 2:
            self._player.watch(DragFigure(knight.at, self._walks[step or ""].pop(0)))
        elif step in ("fight", "loot") and rattles and rattles.at and math.dist(knight.at, rattles.at) > 3:
            self._player.watch(DragFigure(knight.at, (rattles.at[0] - 2, rattles.at[1] + 2)))


def play(player: ScriptedPlayer, shot: Callable[[str], None]) -> None:
    player.watch(ClearPlate())
    player.choose("game_adventure", "battle_guys_knight", "battle_guys_wizard", "battle_guys_archer")
    shot("map")
    player.hold()
    player.choose("battle_quick")
    player.watch()  # the camera has not looked for bricks since the plate was cleared
    _Family(player, shot).play()
    shot("ending")
    if not player.snapshot.winners:
        raise Lost("the cake did not come home")
    player.choose("adventure_to_map")
    _wait_for_photos(player)
    shot("map-after")
    player.choose("more", "go_home")
