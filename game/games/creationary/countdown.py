"""After a roll, a word hides itself and the clock starts itself. A tap only hurries them.

A menu, an undo or a restart interrupts this, and the rest of that turn waits for the button.
"""

import math

from msgspec.structs import replace

from brickref.game.games.creationary import secrets, timer
from brickref.game.games.creationary.events import CountedDown
from brickref.game.games.creationary.state import AGAINST_CLOCK, Match
from brickref.game.model.events import ClockStarted, Event
from brickref.game.model.requests import Blip
from brickref.game.model.rules import Outcome

WORD_SHOWN_S = 10
LOOK_BACK_S = 5  # after the last word has been hidden
FETCH_S = 15
THINK_S = 30
BLIPS_S = 3


def _length_s(game: Match) -> int | None:
    turn = game.turn
    if turn.waited_s is None:
        return None
    if turn.peekers:
        return WORD_SHOWN_S if turn.showing else None  # only a press may show a word
    if turn.phase != "ready" or game.mode == AGAINST_CLOCK:  # against the clock, the players start the clock themselves
        return None
    if any(build.needs_word for build in turn.builds):
        return THINK_S
    if not game.setup.deals_words:
        return FETCH_S
    return LOOK_BACK_S if game.setup.peek else FETCH_S * len(turn.builds)  # they may have to pass one phone round


def left_s(game: Match) -> int | None:
    """Whole seconds until the game moves on, if it is going to."""
    length = _length_s(game)
    return None if length is None else math.ceil(length - (game.turn.waited_s or 0))


def _waited(game: Match, seconds: float) -> Match:
    return replace(game, turn=replace(game.turn, waited_s=round(seconds, 6)))


def afresh(game: Match) -> Match:
    """Restarts the countdown, as each command does, unless it has been interrupted."""
    return game if game.turn.waited_s is None else _waited(game, 0.0)


def elapse(game: Match, seconds: float) -> Outcome[Match]:
    """Runs the countdowns, and then the clock for whatever time is left over."""
    events: tuple[Event, ...] = ()
    while (length := _length_s(game)) is not None:
        waited = (game.turn.waited_s or 0) + seconds
        later = _waited(game, waited)
        if (left := left_s(later) or 0) > 0:
            if left != left_s(game):
                events += (Blip() if left <= BLIPS_S else CountedDown(),)
            return later, events
        seconds = max(0.0, waited - length)
        game = timer.in_step(afresh(secrets.end_peek(game) if game.turn.showing else timer.start(game)))
        events += (ClockStarted() if game.live else Blip(),)
    game, ticks = timer.spend(game, seconds) if game.clock.running else (game, ())
    return game, (*events, *ticks)
