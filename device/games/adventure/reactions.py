"""What the table says, shows and sounds in an adventure, beside all that it does in a battle."""

from collections.abc import Iterator

from brickref.device.games.battle.reactions import REACTIONS as BATTLE
from brickref.device.parts.announcements import Call, Change, Effect, Moment, Reaction, Reactions
from brickref.game.games.adventure.events import BuildStands, Gained, StepTaken, Tested
from brickref.game.games.adventure.state import HEROES
from brickref.game.games.adventure.views import AdventureView, QuestView
from brickref.game.games.battle.events import Logged, SideUp
from brickref.game.model.events import TimeUp
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.text import text

TOLD = {
    "adventure_gets",
    "adventure_for_later",
    "adventure_learnt",
    "adventure_leaves",
    "adventure_helps_up",
    "adventure_gate",
    "adventure_counts_here",
}


def _quest(snapshot: Snapshot) -> QuestView | None:
    view = snapshot.part(AdventureView)
    return view.quest if view else None


def _step(event: StepTaken, change: Change) -> Iterator[Reaction]:
    if (quest := _quest(change.after)) and quest.story and quest.won is None:
        yield Effect("gong")


def _gained(event: Gained, change: Change) -> Iterator[Reaction]:
    yield from (Moment("spell", change.colour(HEROES), HEROES, None, event.picture, event.name), Effect("point"))


def _tested(event: Tested, change: Change) -> Iterator[Reaction]:
    yield Effect("point" if event.passed else "miss")
    if event.passed and event.left:
        yield Call(text("adventure_call_more", count=event.left))


def _build_stands(event: BuildStands, change: Change) -> Iterator[Reaction]:
    yield Effect("point")


def _time_up(event: TimeUp, change: Change) -> Iterator[Reaction]:
    yield from (Moment("time_up", change.colour(HEROES), picture="⏰"), Effect("gong"))


def _logged(event: Logged, change: Change) -> Iterator[Reaction]:
    quest = _quest(change.after)
    if event.line.code not in TOLD:
        yield from BATTLE.on[Logged](event, change)
    elif not (event.line.code == "adventure_gets" and quest and quest.story):  # the story tells of the find
        yield Call(event.line)


def _side_up(event: SideUp, change: Change) -> Iterator[Reaction]:
    yield from BATTLE.on[SideUp](event, change)
    if event.side == HEROES and (quest := _quest(change.after)) and quest.hint:
        yield Call(quest.hint)


def _now(snapshot: Snapshot) -> Iterator[Call]:
    view, quest, prompt = snapshot.part(AdventureView), _quest(snapshot), snapshot.prompt
    if view is None or quest is None or prompt.can_go_back:
        return
    if quest.story:
        ending = quest.won is not None and prompt.title != quest.title
        yield from [Call(prompt.title)] if ending or not view.turn else []
        yield from map(Call, (quest.story, *(prompt.lines[1:] if quest.won else ())))
        yield from BATTLE.now(snapshot) if snapshot.ending else ()
    elif prompt.scene not in ("adventure", "adventure_build"):
        if quest.goal and quest.fresh and snapshot.player == HEROES and prompt.spoken:
            yield Call(quest.goal)
            yield from [Call(quest.tip, "instruction")] if quest.tip else []
        yield from BATTLE.now(snapshot)


def _waits(snapshot: Snapshot) -> bool:
    quest = _quest(snapshot)
    return bool(quest and quest.building) or BATTLE.waits(snapshot)


REACTIONS = Reactions(
    on={
        **BATTLE.on,
        StepTaken: _step,
        Gained: _gained,
        Tested: _tested,
        Logged: _logged,
        SideUp: _side_up,
        BuildStands: _build_stands,
        TimeUp: _time_up,
    },
    now=_now,
    waits=_waits,
)
