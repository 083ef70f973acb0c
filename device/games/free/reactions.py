"""What the table says, shows and sounds in free play."""

from collections.abc import Iterator

from brickref.device.parts.announcements import Call, Change, Effect, Hush, Moment, Reaction, Reactions
from brickref.game.games.free.throws import DieCorrected
from brickref.game.games.free.views import FreeView
from brickref.game.model.events import ClockStarted, ClockStopped, Moved, Rolled, Scored, TimeUp
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.text import text


def _view(snapshot: Snapshot) -> FreeView:
    return snapshot.part(FreeView) or FreeView()


def _rolled(event: Rolled, change: Change) -> Iterator[Reaction]:
    """Calls the whole throw at its first event. A quick next throw cuts off the call of the last."""
    if event is next(each for each in change.events if isinstance(each, Rolled)):
        throw = _view(change.after)
        yield from (Hush(), Moment("roll", throw.dice[0].colour, picture=throw.dice[0].picture), Effect("roll"))
        yield from map(Call, throw.called)


def _corrected(event: DieCorrected, change: Change) -> Iterator[Reaction]:
    yield from (Hush(), Call(text("free_call_corrected")))
    yield from map(Call, _view(change.after).called)


def _scored(event: Scored, change: Change) -> Iterator[Reaction]:
    for side, points in event.points.items():
        if points > 0:
            yield from (Moment("point", change.colour(side), side, points), Effect("point"))
        if not change.has(Rolled, DieCorrected):
            yield from (Hush(), Call(text("free_call_score", side=side, count=change.after.scores[side])))


def _moved(event: Moved, change: Change) -> Iterator[Reaction]:
    """Calls the range from a figure that has moved to its nearest."""
    plan = change.after.map
    if plan and (ranges := [each for each in plan.ranges if each.start == event.at]):
        nearest = min(ranges, key=lambda each: each.pips)
        for figure in plan.figures:
            if figure.at == nearest.end:
                yield from (Hush(), Call(text("free_call_range", count=nearest.pips, figure=figure.label)))


def _time_up(event: TimeUp, change: Change) -> Iterator[Reaction]:
    yield from (Moment("time_up", picture="⏰"), Effect("gong"), Call(text("free_call_time_up")))


def _now(snapshot: Snapshot) -> Iterator[Call]:
    if snapshot.prompt.can_go_back or snapshot.timer.running:
        return
    if snapshot.up and len(snapshot.players) > 1:
        yield Call(snapshot.up.label)
    if snapshot.prompt.title.code == "free_throw" and not _view(snapshot).tally:
        yield Call(snapshot.prompt.title, "instruction")


REACTIONS = Reactions(
    on={
        Rolled: _rolled,
        DieCorrected: _corrected,
        Scored: _scored,
        Moved: _moved,
        ClockStarted: lambda event, change: [Call(text("free_call_go"))],
        ClockStopped: lambda event, change: [Call(text("free_call_stop"))],
        TimeUp: _time_up,
    },
    now=_now,
    waits=lambda snapshot: False,
)
