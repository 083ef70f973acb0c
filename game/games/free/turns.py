"""Turns, scores and the timed round. A throw ends a turn, but the turn passes only once no round is under way."""

from msgspec.structs import replace

from brickref.game.games.free.state import Free, FreeContext, Scorer, Turns
from brickref.game.model.clock import Clock
from brickref.game.model.events import ClockStarted, ClockStopped, Scored
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused


def keep_score(state: Free, names: tuple[str, ...] | None, context: FreeContext) -> Free:
    if names is None:
        names = tuple(player.name for player in context.roster.last_party)
        if not names:
            raise Refused("free_no_party")
    known = context.roster.including(names).with_party(names).last_party  # each once, as the table spells them
    badges = context.roster.badges(player.name for player in known)
    return replace(state, turns=Turns(tuple(map(Scorer, badges)), key=f"free-{context.luck}"), throw=None)


def with_scorer(turns: Turns, place: int, **changes: object) -> Turns:
    players = (replace(each, **changes) if other == place else each for other, each in enumerate(turns.players))
    return replace(turns, players=tuple(players))


def without(turns: Turns, place: int) -> Turns:
    """The turns with one player gone. If it was their turn, it is now the next player's."""
    players = (*turns.players[:place], *turns.players[place + 1 :])
    up = (turns.up - (place < turns.up)) % max(1, len(players))
    return replace(turns, players=players, up=up, over=turns.over and place != turns.up)


def place_of(turns: Turns, name: str) -> int | None:
    wanted = name.strip().casefold()
    return next((place for place, each in enumerate(turns.players) if each.badge.name.casefold() == wanted), None)


def add_points(state: Free, name: str, points: int) -> Outcome[Free]:
    """Adds points by hand. They stay if the last throw is corrected afterwards."""
    place = place_of(_kept(state), name)
    if place is None:
        raise Refused("free_not_playing", name=name, players=tuple(state.turns.scores))

    def added(turns: Turns) -> Turns:
        return with_scorer(turns, place, score=turns.players[place].score + points)

    throw = state.throw and replace(state.throw, before=added(state.throw.before))
    scored = Scored({state.turns.players[place].badge.name: points})
    return replace(state, turns=added(state.turns), throw=throw), (scored,) if points else ()


def next_player(state: Free) -> Free:
    """Passes the turn by hand. The last throw is put away, since a correction would take the turn back."""
    return replace(state, turns=_passed(_kept(state)), throw=None)


def _kept(state: Free) -> Turns:
    if not state.turns.players:
        raise Refused("free_no_scores")
    return state.turns


def _passed(turns: Turns) -> Turns:
    up = (turns.up + 1) % len(turns.players)
    turns = replace(turns, up=up, over=False)
    return _passed(with_scorer(turns, up, misses=False)) if turns.players[up].misses else turns


def settled(state: Free) -> Free:
    return replace(state, turns=_passed(state.turns)) if state.turns.over and not state.in_round else state


def start_round(state: Free, seconds: int | None) -> Outcome[Free]:
    if seconds is None and state.clock.running:
        raise Refused("free_round_runs")
    if seconds is None and state.in_round:
        return replace(state, clock=replace(state.clock, running=True)), (ClockStarted(),)
    seconds = seconds or state.round_s
    throw = state.throw and replace(state.throw, started_round=False)
    return replace(state, clock=Clock(seconds, seconds, running=True), round_s=seconds, throw=throw), (ClockStarted(),)


def end_round(state: Free) -> Outcome[Free]:
    if not state.in_round:
        raise Refused("free_no_round")
    return settled(replace(state, clock=Clock())), (ClockStopped(),)


def elapse(state: Free, seconds: float) -> Outcome[Free]:
    clock, events = state.clock.after(seconds)
    return settled(replace(state, clock=clock)), events
