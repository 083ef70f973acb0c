"""Gathers the tracks that came to rest together into a throw, and says when that is complete."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from brickref.vision.arrays import Array
from brickref.vision.dice.causes import Arrival, Cause
from brickref.vision.dice.handful import Handful
from brickref.vision.dice.search import Detection, DiceSearch
from brickref.vision.dice.tracks import State, Track, Tracks
from brickref.vision.dice.tuning import DISTANCE, RESEMBLANCE, TRAVEL, WAIT
from brickref.vision.dice.votes import doubted, voted
from brickref.vision.facts import Awaited, Picture
from brickref.vision.motion.masks import has_any
from brickref.vision.motion.small_frame import Place, SmallFrame
from brickref.vision.motion.tracker import Rest
from brickref.vision.motion.tuning import TIMING

_OPENERS = (Cause.THROWN, Cause.PLACED)


@dataclass
class _Progress:
    """How far the search for the rest of a throw has got. Times are in seconds."""

    # Readings of what came with the dice, and was not taken for one.
    guesses: list[Detection] = field(default_factory=list)
    searched: float = -math.inf  # when the dice's surroundings last were
    least_hidden: float = math.inf  # the least of the table that hands have hidden, in the areas of dice,
    uncovered: float = -math.inf  # and since when


class Throws:
    """Follows the throw that is under way.

    A throw is under way from when its first thrown or placed die is at rest, until it is reported.
    """

    def __init__(self, frame: Picture, small: SmallFrame, search: DiceSearch) -> None:
        self._search = search
        self.tracks = Tracks(search.at_the_start(frame, small), small.time)
        self._progress = _Progress()
        self._awaited = Awaited()
        self._due_since = math.inf
        self._last_thrown = next((track.seen for track in self.tracks if not track.seen.misgivings), None)

    @property
    def under_way(self) -> bool:
        return any(arrival.cause in _OPENERS for arrival in self._arrivals().values())

    def await_dice(self, awaited: Awaited | None, time: float) -> None:
        self._awaited = awaited or Awaited()
        self._due_since = min(self._due_since, time) if self._awaited.due else math.inf

    def update(self, frame: Picture, rest: Rest) -> list[Detection]:
        """The dice of a throw, once it is complete."""
        if self.under_way and self._is_taken_back(rest):
            return self._finish(frame, rest)
        self._look(frame, rest)
        if not self.under_way:
            return []
        single = all(track.seen.lego for track in self._throw()) and (self._awaited.count or 1) == 1
        whole = self._is_decided(frame, rest) if single else self._is_whole(frame, rest)
        return self._finish(frame, rest) if whole else []

    def cut_short(self, frame: Picture, rest: Rest) -> list[Detection]:
        """The throw that is under way, as far as it has got."""
        self._look(frame, rest)
        return self._finish(frame, rest) if self.under_way else []

    def shown(self, frame: Picture, rest: Rest) -> list[Detection]:
        """The dice that have just been thrown or put down. They make no throw."""
        self._look(frame, rest)
        arrived = [track for track in self.tracks.having(State.RESTING) if track.arrival]
        for track in arrived:
            track.arrival = None
        return [track.seen for track in arrived]

    def unanswered(self, small: SmallFrame) -> list[Detection]:
        """Dice to ask about: while a roll was due they came to rest in a new place, and no throw has followed."""
        if not self._awaited.due or self.under_way:
            return []
        moved = {
            track: arrival
            for track, arrival in self._arrivals().items()
            if arrival.questionable and arrival.landed >= self._due_since and small.still_shows(track.seen.look)
        }
        if not moved or small.time - min(each.landed for each in moved.values()) < WAIT.question - TIMING.jitter:
            return []
        dice = [doubted(voted(track.readings), "not_thrown") for track in moved]
        self.tracks.reported(dice, small.time)
        return dice

    def _look(self, frame: Picture, rest: Rest) -> None:
        """Brings the tracks up to date with what has come to rest."""
        self.tracks.follow(rest, self._throw())
        if not self.under_way:
            self._progress = _Progress()
            for track in self.tracks:
                if track.arrival and track.arrival.landed < rest.small.time - WAIT.spinning:
                    track.arrival = None
        if has_any(rest.settled) or self.tracks.having(State.HELD):
            self._detect(frame, rest, self.tracks.worth_searching(rest))
        if self._awaited.due and not self.under_way and has_any(rest.arrived):
            self._note_unreadable(frame, rest)

    def _note_unreadable(self, frame: Picture, rest: Rest) -> None:
        """Adds a track to ask about for anything that rolled in with a die's size, but that no reader knows."""
        last = self._last_thrown
        kind = self._awaited.kind or (last.die.kind if last else None)
        lego = kind == "lego"
        if kind is None or (lego and any(track.seen.lego for track in self.tracks.having(State.RESTING))):
            return
        if last and last.die.kind == kind:
            handful = Handful([last], self.tracks, rest)
        else:
            handful = Handful([], self.tracks, rest, self._search.usual_size(frame, rest.small, lego=lego))
        since = max(self._due_since, rest.small.time - WAIT.spinning)
        for place in handful.strangers(since):
            if handful.might_be_a_die(place) and (landed := handful.rolled_in(place, since)):
                sized = place._replace(size=handful.size)
                read = self._search.unreadable if lego else partial(self._search.at, least=RESEMBLANCE.chance)
                for guess in read(frame, rest.small, sized):
                    self.tracks.add_guess(guess, Arrival(Cause.MOVED, landed, landed, questionable=True))

    def _detect(self, frame: Picture, rest: Rest, cells: Array) -> list[Detection]:
        """Hands the dice that rest in these cells to the tracks. Gives those that still move."""
        found = self._search.within(frame, rest.small, cells)
        moving = [seen for seen in found if rest.unsettled[rest.small.around(seen.place, DISTANCE.body)].any()]
        if self.tracks.update([seen for seen in found if seen not in moving], rest):
            self._progress.searched = -math.inf
        for track in self.tracks.having(State.RESTING, State.HELD):
            if track.seen in found:
                self._read_again(track, frame, rest)
        return [seen for seen in moving if self.tracks.is_free(seen.place)]

    def _read_again(self, track: Track, frame: Picture, rest: Rest) -> None:
        """An ordinary die that is unclear gets a closer reading, unless it may be a figure that was put down."""
        die, arrival = track.seen.die, track.arrival
        if not arrival or (die.kind, die.doubt) != ("d6", "unclear"):
            return
        if arrival.cause is Cause.THROWN or not self._search.is_on_the_plate(die):
            lying = [other.seen for other in self.tracks.having(State.RESTING)]
            company = [seen for seen in lying if seen.time >= arrival.landed - TRAVEL.roll and seen.plain]
            in_company = any(_alike(seen, track.seen) for seen in company)
            track.readings[-1] = self._search.again(frame, rest.small, track.seen, in_company=in_company)

    def _arrivals(self) -> dict[Track, Arrival]:
        """The tracks of the awaited kind that have an arrival to report, in the order in which they landed."""
        kind = self._awaited.kind
        present = self.tracks.having(State.ROLLING, State.RESTING, State.HELD)
        waiting = [(track, track.arrival) for track in present if track.arrival]
        wanted = [(track, arrival) for track, arrival in waiting if kind in (None, track.seen.die.kind)]
        return dict(sorted(wanted, key=lambda pair: pair[1].landed))

    def _throw(self) -> dict[Track, Arrival]:
        """The thrown or placed dice, and those like them that came at the same time."""
        arrivals = self._arrivals()
        if not (openers := {track: each for track, each in arrivals.items() if each.cause in _OPENERS}):
            return {}
        began = min(min(each.landed - WAIT.together, each.stirred) for each in openers.values())
        launches = [each.launched for each in openers.values() if each.launched is not None]
        # Something in a heap, or on a hand, may look a little like a die of another kind or size.
        models = [track.seen for track in openers]
        if any(seen.lego for seen in models):
            models = [seen for seen in models if seen.lego or seen.plain]

        def belongs(track: Track, arrival: Arrival) -> bool:
            if not any(_alike(track.seen, model) for model in models):
                return False
            # Dice that all jump at once, as in a shaken tray, were not struck by each other.
            if any(arrival.launched and abs(arrival.launched - each) < TRAVEL.flick for each in launches):
                return True
            return arrival.cause is not Cause.SLID and arrival.landed >= began

        return {track: arrival for track, arrival in arrivals.items() if belongs(track, arrival)}

    def _landed(self) -> float:
        return max(arrival.landed for arrival in self._throw().values())

    def _handful(self, rest: Rest) -> Handful:
        return Handful([track.seen for track in self._throw()], self.tracks, rest)

    def _is_taken_back(self, rest: Rest) -> bool:
        """Whether a hand has taken a die of the throw. A quick one may be seen only to come, and never on the dice."""
        lying = [track for track in self._throw() if track.state is not State.ROLLING]
        if not (left := [track for track in lying if not rest.small.still_shows(track.seen.look)]):
            return False
        handful = self._handful(rest)
        came = handful.hidden() > self._progress.least_hidden + RESEMBLANCE.hand
        return came or any(handful.covered(track.place) for track in left)

    def _is_decided(self, frame: Picture, rest: Rest) -> bool:
        """Lets this frame vote on the doubtful dice. Gives whether the vote is over."""
        cells = np.zeros_like(rest.settled)
        for track in self._throw():
            if track.state is not State.ROLLING and track.seen.time < rest.small.time and self._is_in_doubt(track):
                cells[rest.small.around(track.place, DISTANCE.same_die)] = 1
        if cells.any():
            self._detect(frame, rest, cells)
        waited = rest.small.time - self._landed() + TIMING.jitter
        if self.tracks.having(State.ROLLING):
            return waited >= WAIT.hidden
        return waited >= WAIT.unclear or not any(map(self._is_in_doubt, self._throw()))

    def _is_whole(self, frame: Picture, rest: Rest) -> bool:
        """Looks for further dice. Gives whether none has turned up for as long as one might."""
        progress, now = self._progress, rest.small.time
        handful = self._handful(rest)
        spinning = handful.spinning()
        moving = [place for place in spinning if handful.might_be_a_die(place)]
        if not spinning and self._is_due_a_search(now):
            moving = self._search_around(frame, rest, handful)
            handful = self._handful(rest)
        unseen = [track for track in self.tracks.unread() if handful.is_disturbed(track.place, DISTANCE.body)]
        self.tracks.spinning_at(moving, unseen, now)
        if (hidden := handful.hidden()) < RESEMBLANCE.withdrawn * progress.least_hidden - 1:
            progress.least_hidden, progress.uncovered = hidden, now
        count = self._awaited.count
        short = len(self._throw()) + len(progress.guesses) < count if count else hidden > 0
        if spinning or self.tracks.unread() or (short and hidden and now - progress.uncovered < WAIT.unclear):
            patience = WAIT.spinning
        elif short or handful.is_stirring() or self.tracks.having(State.ROLLING):
            patience = WAIT.hidden
        else:
            patience = WAIT.unclear if self._has_a_doubt() else 0
        return now - self._landed() >= patience

    def _is_due_a_search(self, now: float) -> bool:
        """Whether to search again: after each landing, while there is a doubt, and before giving up a hidden die."""
        searched, pause = self._progress.searched, WAIT.unclear / 3 if self._has_a_doubt() else WAIT.spinning
        return now - searched > pause or searched < self._landed() + WAIT.hidden <= now

    def _search_around(self, frame: Picture, rest: Rest, handful: Handful) -> list[Place]:
        """Reads the throw's surroundings, and guesses at what else came. Gives where dice were seen to move.

        By a hand or the picture's edge, nothing but a reading tells a spinning die from a finger.
        """
        moving = self._detect(frame, rest, handful.surroundings())
        progress, throw, handful = self._progress, self._throw(), self._handful(rest)
        strangers = list(handful.strangers(since=min(arrival.landed for arrival in throw.values()) - WAIT.together))
        kept = [guess for guess in progress.guesses if handful.still_stands(guess, strangers)]
        progress.guesses = _distinct([*self._guess(frame, rest, strangers), *kept])
        progress.searched, first = rest.small.time, next(iter(throw)).seen
        return [seen.place for seen in moving if (seen.die.sure or seen.die.value != 1) and _alike(seen, first)]

    def _is_in_doubt(self, track: Track) -> bool:
        return not voted(track.readings).die.sure

    def _has_a_doubt(self) -> bool:
        return any(map(self._is_in_doubt, self._throw())) or not all(seen.die.sure for seen in self._progress.guesses)

    def _guess(self, frame: Picture, rest: Rest, places: Sequence[Place], *, moving: bool = False) -> list[Detection]:
        """A reading for each of these places, unless it is plainly a part or the shadow of another die."""
        if not places:
            return []
        handful, lying = self._handful(rest), [track.place for track in self.tracks.having(State.RESTING, State.HIDDEN)]

        def read(place: Place, least: float) -> list[Detection]:
            guesses = self._search.at(frame, rest.small, place._replace(size=handful.size), least, lying)
            others = (one for one in guesses if all(die.apart(one.place) > DISTANCE.another_die for die in lying))
            return [one for one in others if rest.history.is_new(one.place)] if least else guesses

        if moving:
            return [guess for place in places for guess in read(place, 0)]
        guesses = [guess for place in places for guess in read(place, RESEMBLANCE.chance)]
        unexplained = (
            place
            for place in places
            if not handful.may_be_a_trace(place) and all(one.place.apart(place) > DISTANCE.footprint for one in guesses)
        )
        unreadable = [guess for place in unexplained for guess in read(place, 0)]
        return [*(self._in_company(frame, rest, guess) for guess in guesses), *unreadable]

    def _in_company(self, frame: Picture, rest: Rest, guess: Detection) -> Detection:
        """A guess is likelier to be a die if it was seen to roll in with plain dice like it."""
        throw = self._throw()
        if guess.die.doubt != "unclear" or not any(track.seen.plain and _alike(track.seen, guess) for track in throw):
            return guess
        rolled_in = self._handful(rest).rolled_in(
            guess.place, min(each.landed for each in throw.values()) - WAIT.together
        )
        return self._search.again(frame, rest.small, guess, in_company=True) if rolled_in else guess

    def _finish(self, frame: Picture, rest: Rest) -> list[Detection]:
        """Reports the throw. Whatever is still rolling, or is only guessed at, is in it too."""
        throw, awaited = self._throw(), self._awaited
        resting = self._read_out({track: each for track, each in throw.items() if track.state is not State.ROLLING})
        spinning = self._guess(frame, rest, [track.place for track in self.tracks.unread()], moving=True)
        dice = _distinct([*self._progress.guesses, *map(doubted, spinning)], beside=resting)
        lost = [doubted(track.seen) for track in throw if track.state is State.ROLLING]
        if not (awaited.count or lost) and all(seen.die.sure and not seen.lego for seen in dice):
            handful = self._handful(rest)  # with no count, nothing else would show that a die is under a hand
            dice = [doubted(seen) if handful.has_a_hand_beside(seen.place) else seen for seen in dice]
        self.tracks.reported(dice, rest.small.time)
        dice += lost[len(dice) - len(resting) :]  # each guess may be one of them
        self._progress = _Progress()
        self._last_thrown = next((seen for seen in dice if not seen.misgivings), self._last_thrown)
        if not (awaited.may_be_placed or any(arrival.cause is Cause.THROWN for arrival in throw.values())):
            return [doubted(seen, "not_thrown") for seen in dice]
        sure = [seen for seen in dice if seen.die.sure]
        return sure if len(sure) == awaited.count else dice  # then the doubtful ones are no dice

    def _read_out(self, throw: dict[Track, Arrival]) -> list[Detection]:
        """Each die as its readings vote. One that may only have been lying there is not sure."""
        began = min(each.landed for each in self._throw().values() if each.cause in _OPENERS) - WAIT.together
        dice = []
        for track, arrival in throw.items():
            lying = arrival.cause is Cause.RETURNED or (arrival.landed < began and arrival.launched is None)
            dice.append(doubted(voted(track.readings)) if lying else voted(track.readings))
        return dice


def _distinct(guesses: Iterable[Detection], beside: Iterable[Detection] = ()) -> list[Detection]:
    """The dice `beside` them, and the first guess at each other place."""
    dice = list(beside)
    for guess in guesses:
        if all(other.place.apart(guess.place) > DISTANCE.another_die for other in dice):
            dice.append(guess)
    return dice


def _alike(one: Detection, other: Detection) -> bool:
    """Whether two dice are of one kind, and near enough in size to be of one handful."""
    factor = RESEMBLANCE.one_handful
    return one.die.kind == other.die.kind and 1 / factor < one.place.size / other.place.size < factor
