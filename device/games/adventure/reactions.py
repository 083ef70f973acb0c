"""What the table says, shows and sounds in an adventure, beside all that it does in a battle."""

from collections.abc import Iterator

from brickref.device.games.battle.reactions import REACTIONS as BATTLE
from brickref.device.parts.announcements import Call, Change, Effect, Moment, Reaction, Reactions
from brickref.game.games.adventure.events import Gained, StepTaken, Tested
from brickref.game.games.adventure.state import HEROES
from brickref.game.games.adventure.views import AdventureView
from brickref.game.games.battle.events import Logged
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.text import text

TOLD = {"adventure_gets", "adventure_for_later", "adventure_learnt", "adventure_leaves"}


def _step(event: StepTaken, change: Change) -> Iterator[Reaction]:
    view = change.after.part(AdventureView)
    if view and view.quest and view.quest.story and view.quest.won is None:
        yield Effect("gong")


def _gained(event: Gained, change: Change) -> Iterator[Reaction]:
    yield from (Moment("spell", change.colour(HEROES), HEROES, None, event.picture, event.name), Effect("point"))


def _tested(event: Tested, change: Change) -> Iterator[Reaction]:
    yield Effect("point" if event.passed else "miss")
    if event.passed and event.left:
        yield Call(text("adventure_call_more", count=event.left))


def _logged(event: Logged, change: Change) -> Iterator[Reaction]:
    yield from [Call(event.line)] if event.line.code in TOLD else BATTLE.on[Logged](event, change)


def _now(snapshot: Snapshot) -> Iterator[Call]:
    view, prompt = snapshot.part(AdventureView), snapshot.prompt
    quest = view.quest if view else None
    if view is None or quest is None or prompt.can_go_back:
        return
    if quest.story:
        ending = quest.won is not None and prompt.title != quest.title
        yield from [Call(prompt.title)] if ending or not view.turn else []
        yield from map(Call, (quest.story, *(prompt.lines[1:] if quest.won else ())))
        yield from [Call(prompt.title, "instruction")] if prompt.scene == "adventure" else []
    elif prompt.scene != "adventure":
        if quest.goal and view.phase == "acting" and snapshot.player == HEROES and quest.fresh:
            yield Call(quest.goal)
            yield from [Call(quest.tip, "instruction")] if quest.tip else []
        yield from BATTLE.now(snapshot)


REACTIONS = Reactions(
    on={**BATTLE.on, StepTaken: _step, Gained: _gained, Tested: _tested, Logged: _logged},
    now=_now,
    waits=BATTLE.waits,
)
