"""What a throw does, and how it is corrected."""

from collections import Counter

from msgspec.structs import replace

from brickref.game.games.free import faces, turns
from brickref.game.games.free.state import Die, Free, FreeContext, Throw
from brickref.game.model.clock import Clock
from brickref.game.model.commands import Roll
from brickref.game.model.events import ClockStarted, ClockStopped, Event, Rolled, Scored
from brickref.game.model.requests import Misread
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused


class DieCorrected(Event, frozen=True, tag="die_corrected"):
    die: int
    face: str | None


def named(face: str, context: FreeContext) -> str:
    """The face that someone means by this name, however it is capitalised."""
    known = faces.names(context.status.taught)
    for name in known:
        if name.casefold() == face.strip().casefold():
            return "choose" if name == "question" else name
    raise Refused("free_no_such_face", name=face, faces=", ".join(known))


def entered(roll: Roll, context: FreeContext) -> tuple[Die, ...]:
    if roll.face is None and not roll.dice:
        raise Refused("free_roll_what")
    coloured = [named(roll.face, context)] if roll.face else []
    return tuple(map(Die, (*coloured, *map(str, roll.dice))))


def throw(state: Free, dice: tuple[Die, ...]) -> Outcome[Free]:
    """Plays a throw. Each face without dots is one `Rolled`, and all dots together are another."""
    dots = tuple(int(die.face) for die in dice if die.face in faces.DOTS)
    rolled = [Rolled(die.face) for die in dice if die.face not in faces.DOTS] + [Rolled(dice=dots)] * bool(dots)
    after = _played(state if state.in_round else replace(state, clock=Clock()), dice)
    return after, (*rolled, *_consequences(state, after))


def correct(state: Free, place: int, face: str | None) -> Outcome[Free]:
    """Takes back all that the last throw did, and plays it again with one die changed or left out."""
    last = state.throw
    if last is None or place >= len(last.dice):
        raise Refused("free_no_such_die")
    wrong = last.dice[place]
    dice = (*last.dice[:place], *([replace(wrong, face=face)] if face else []), *last.dice[place + 1 :])
    tally = dict(Counter(state.tally) - Counter(_tiles(last.dice)))
    earlier = replace(state, throw=None, tally=tally, turns=last.before)
    earlier = replace(earlier, clock=Clock()) if last.started_round else earlier
    after = _played(earlier, dice) if dice else turns.settled(earlier)
    if last.started_round and after.throw and after.throw.timer_s == last.timer_s:
        # The same round goes on, or stays ended.
        after = turns.settled(replace(after, clock=state.clock))
    return after, (DieCorrected(place, face), *_consequences(state, after), *lesson(wrong.id, face))


def lesson(die: int | None, face: str | None) -> tuple[Misread, ...]:
    """Tells the camera what a die really showed, if it was the camera that read it."""
    return () if die is None else (Misread(die, faces.for_the_camera(face) if face else None),)


def _tiles(dice: tuple[Die, ...]) -> list[str]:
    return [faces.look(die.face).tile for die in dice]


def _played(state: Free, dice: tuple[Die, ...]) -> Free:
    meanings, tiles, now = state.called(state.using), _tiles(dice), state.turns
    meant = tuple(meanings.tiles[tile] for tile in tiles if meanings and tile in meanings.tiles)
    made = Throw(dice, meant, now)
    if made.timer_s and not state.in_round:
        made = replace(made, started_round=True)
        state = replace(state, clock=Clock(made.timer_s, made.timer_s, running=True))
    if now.players:
        up = now.players[now.up]
        now = turns.with_scorer(now, now.up, score=up.score + made.points, misses=up.misses or made.miss_turn)
        now = replace(now, over=not made.again)
    plain = next((told for die in dice if (told := faces.is_plain(die.face)) is not None), state.plain)
    tally = dict(Counter(state.tally) + Counter(tiles))
    return turns.settled(replace(state, throw=made, tally=tally, plain=plain, turns=now))


def _consequences(before: Free, after: Free) -> list[Event]:
    was = before.turns.scores
    gained = {name: score - was[name] for name, score in after.turns.scores.items() if score != was[name]}
    events: list[Event] = [Scored(gained)] if gained else []
    if after.clock != before.clock and (after.in_round or before.in_round):
        events.append(ClockStarted() if after.in_round else ClockStopped())
    return events
