"""One track for each die. Detections go in, and each track says where its die is, in what state, and how it came."""

import math
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from brickref.vision.arrays import Array
from brickref.vision.dice.causes import Arrival, Cause, Evidence, arrival_of, may_show_the_same
from brickref.vision.dice.search import Detection, without
from brickref.vision.dice.tuning import DISTANCE, RESEMBLANCE, TRAVEL
from brickref.vision.motion.backdrop import hands_in
from brickref.vision.motion.history import Way
from brickref.vision.motion.masks import has_any
from brickref.vision.motion.small_frame import Place, Sample
from brickref.vision.motion.tracker import Rest


class State(Enum):
    ROLLING = auto()  # it is part of a throw, and has yet to come to rest or has been set moving again
    RESTING = auto()  # it lies in plain view
    HELD = auto()  # it keeps still, but a hand is at it
    HIDDEN = auto()  # its place is covered
    GONE = auto()  # its place is in plain view, without it


@dataclass(eq=False)
class Track:
    state: State
    place: Place
    shown: float  # when the die was last seen at that place, in seconds
    readings: list[Detection] = field(default_factory=list)  # at that place; none if it has only been seen moving
    arrival: Arrival | None = None  # how it came there, until that has been reported or has lapsed
    former: Sample | None = None  # where it lay before, for as long as the backdrop shows it there

    @property
    def seen(self) -> Detection:
        return self.readings[-1]

    def is_at(self, place: Place) -> bool:
        return place.apart(self.place) < DISTANCE.same_die

    def move(self, seen: Detection, arrival: Arrival | None, rest: Rest) -> None:
        """The die now rests as this detection shows it, and earlier readings no longer count."""
        if not (self.is_at(seen.place) and rest.small.still_shows(self.seen.look)):
            self.former = self.former or self.seen.look
        self.state, self.place, self.shown = State.RESTING, seen.place, seen.time
        self.readings, self.arrival = [seen], arrival


class Tracks:
    """All the dice's tracks. Dice that lie in the first frame count as not thrown."""

    def __init__(self, first: Sequence[Detection], time: float) -> None:
        self._tracks = [Track(State.RESTING, seen.place, time, [seen]) for seen in first]
        self._start, self._last_throw = time, -math.inf

    def __iter__(self) -> Iterator[Track]:
        return iter(self._tracks)

    def having(self, *states: State) -> list[Track]:
        return [track for track in self._tracks if track.state in states]

    def follow(self, rest: Rest, throw: Container[Track]) -> None:
        """Sets each track's state by whether its place still shows it. One of the `throw` that has left is rolling."""
        for track in self.having(State.RESTING, State.HELD, State.HIDDEN):
            if rest.small.still_shows(track.seen.look):
                track.state, track.shown = State.HELD if track.state is State.HELD else State.RESTING, rest.small.time
            elif track in throw:
                track.state = State.ROLLING
            elif track.state is State.HELD:  # the track of the die as it lay before it was picked up goes on
                self._tracks.remove(track)
            elif _is_covered(track.place, rest):
                track.state, track.shown = State.HIDDEN, rest.small.time
            else:
                track.state = State.GONE
        for track in self._tracks:
            if track.former and not rest.history.before.still_shows(track.former):
                track.former = None
        forgotten = [track for track in self.having(State.GONE) if not self._may_return(track, rest)]
        self._drop([track for track in forgotten if not rest.history.before.still_shows(track.seen.look)])

    def worth_searching(self, rest: Rest) -> Array:
        """A mask of what has arrived, and of the places where a die may have come that the backdrop cannot show."""
        cells, small = rest.arrived.copy(), rest.small
        for look in self._vacated(rest):
            body = small.around(look.place, DISTANCE.body)
            if rest.settled[body].any() and small.still_shows(look):
                cells[body] = 1
        for track in self.having(State.RESTING, State.HIDDEN, State.GONE):  # it may be thrown back to look as it did
            body = small.around(track.place, DISTANCE.body)
            least = RESEMBLANCE.contrast * track.seen.look.contrast
            filled = rest.settled[body].any() and small.contrast(track.place) > least
            if filled and rest.history.arrival(track.place).way is Way.ALONE:
                cells[body] = 1
        for track in self.having(State.HELD):
            if not rest.hands[small.around(track.place, DISTANCE.grip)].any():  # it has been let go
                cells[small.around(track.place, DISTANCE.body)] = 1
        return cells

    def update(self, detections: Sequence[Detection], rest: Rest) -> bool:
        """Takes the dice that have been detected at rest. Gives whether any has just arrived."""
        if not detections:
            return False
        places = [seen.place for seen in detections]
        hands = without(rest.hands, places, rest.small) if has_any(rest.hands) else rest.hands
        pairs, vacated = self._assignment(detections, rest), self._vacated(rest)
        evidence = [self._evidence(seen, pairs.get(seen), _is_held(seen, hands, rest), vacated) for seen in detections]
        arrived = [self._take(each, pairs, rest) for each in evidence]
        return any(arrived)

    def spinning_at(self, places: Sequence[Place], unseen: Sequence[Track], time: float) -> None:
        """Dice that have no reading yet move at these places. `unseen` are those that may have gone under a hand."""
        unread = self.unread()
        kept = unseen[: max(0, len(unread) - len(places))]
        self._drop([track for track in unread if track not in kept])
        self._tracks += [Track(State.ROLLING, place, time) for place in places]

    def add_guess(self, guess: Detection, arrival: Arrival) -> None:
        """Something rolled in that the readers did not take for a die."""
        self._tracks.append(Track(State.RESTING, guess.place, guess.time, [guess], arrival))

    def unread(self) -> list[Track]:
        return [track for track in self._tracks if not track.readings]

    def is_free(self, place: Place) -> bool:
        return not any(track.is_at(place) for track in self.having(State.RESTING, State.HIDDEN))

    def reported(self, dice: Sequence[Detection], time: float) -> None:
        """These dice were a throw. Whatever had been picked up before is among them, or is out of play."""
        self._last_throw = time
        self._drop(self.having(State.ROLLING))
        for track in self._tracks:
            track.arrival, track.readings = None, track.readings[-1:]
            track.state = State.RESTING if track.state is State.HELD else track.state
        self._tracks += [Track(State.RESTING, seen.place, time, [seen]) for seen in dice if self.is_free(seen.place)]

    def _assignment(self, detections: Sequence[Detection], rest: Rest) -> dict[Detection, Track]:
        """Pairs detections with tracks, each at most once, and the cheapest pairs first."""
        known = [track for track in self._tracks if track.readings and self._may_return(track, rest)]
        costs = [(_cost(seen, track), seen, track) for seen in detections for track in known]
        pairs: dict[Detection, Track] = {}
        for cost, seen, track in sorted(costs, key=lambda pair: pair[0]):
            if cost < math.inf and seen not in pairs and track not in pairs.values():
                pairs[seen] = track
        return pairs

    def _evidence(self, seen: Detection, track: Track | None, held: bool, vacated: Sequence[Sample]) -> Evidence:
        before = track.seen if track and track.state is not State.ROLLING else None
        # A dark patch of cloth that lay under a die can pass for a black top, or for an ordinary die.
        own = track if before and may_show_the_same(seen, before) else None
        others = [other for other in self.having(State.HIDDEN, State.GONE) if other is not own]
        beneath = any(0 < seen.place.apart(other.place) < 1 for other in others)
        stranger = seen.lego is not None and not seen.certainly_lego and not (before and before.certainly_lego)
        lego_in_view = any(one.seen.certainly_lego and not one.seen.all_black for one in self.having(State.RESTING))
        coloured = seen.lego is not None and seen.die.colour != "black"
        return Evidence(
            seen,
            before,
            lying=track is not None and track.state is State.RESTING,
            held=held,
            misgivings=seen.misgivings + stranger + 2 * (beneath and not coloured),
            vacated=any(seen.place.apart(look.place) < DISTANCE.same_die for look in vacated),
            spare=seen.all_black and lego_in_view,
            unrested=before is not None and before.time == self._start,
        )

    def _take(self, evidence: Evidence, pairs: dict[Detection, Track], rest: Rest) -> bool:
        """Adds a detection to its track, or starts one. Gives whether the die has just arrived."""
        seen, track, arrival = evidence.seen, pairs.get(evidence.seen), arrival_of(evidence, rest)
        if track and track.arrival and track.is_at(seen.place) and rest.small.still_shows(track.seen.look):
            track.state, track.arrival = State.RESTING, _stronger(arrival, track.arrival)
            if seen.time > track.seen.time and seen.die.kind == track.seen.die.kind:  # a frame has one vote
                track.readings.append(seen)
            return False
        holding = evidence.held and arrival is not None and arrival.cause is Cause.MOVED
        is_new = arrival is not None
        if was_held := next((other for other in self.having(State.HELD) if other.is_at(seen.place)), None):
            self._tracks.remove(was_held)
            arrival, is_new = _stronger(arrival, was_held.arrival), False
        elif arrival and arrival.cause is not Cause.SLID and not (track and track.state is State.ROLLING):
            arrival = _going_on(arrival, self._stop_rolling(seen, pairs.values()))
        if track is None or (holding and not track.arrival) or _may_still_be_hidden(track, seen, arrival):
            state = State.HELD if holding else State.RESTING
            self._tracks.append(Track(state, seen.place, seen.time, [seen], arrival))
        else:
            track.move(seen, _going_on(arrival, track.arrival) if arrival else track.arrival, rest)
        return is_new

    def _stop_rolling(self, seen: Detection, paired: Container[Track]) -> Arrival | None:
        """A die that has arrived is the nearest of those that were rolling. Gives how that one had come before."""
        unpaired = [one for one in self.having(State.ROLLING) if one not in paired]
        rolling = [one for one in unpaired if not one.readings or one.seen.die.kind == seen.die.kind]
        if not rolling:
            return None
        nearest = min(rolling, key=lambda track: seen.place.apart(track.place))
        self._tracks.remove(nearest)
        return nearest.arrival

    def _may_return(self, track: Track, rest: Rest) -> bool:
        """Whether a detection may be this die. One that was picked up may return for a while, until the next throw."""
        lately = track.shown >= max(self._last_throw, rest.small.time - TRAVEL.carried)
        return lately if track.state is State.GONE else track.state is not State.HELD

    def _vacated(self, rest: Rest) -> list[Sample]:
        """How the places looked that dice have left, where the backdrop still shows them."""
        gone = [track.seen.look for track in self.having(State.GONE)]
        looks = [*filter(rest.history.before.still_shows, gone), *(track.former for track in self._tracks)]
        return [look for look in looks if look and self.is_free(look.place)]

    def _drop(self, tracks: Sequence[Track]) -> None:
        self._tracks = [track for track in self._tracks if track not in tracks]


def _cost(seen: Detection, track: Track) -> float:
    """How unlikely it is that a detection is this track's die, in die sizes."""
    distance = seen.place.apart(track.place)
    if track.state is State.RESTING:
        return distance - DISTANCE.struck if track.is_at(seen.place) else math.inf
    if seen.die.kind != track.seen.die.kind:
        return math.inf
    if may_show_the_same(seen, track.seen):
        return distance
    # A die may tumble to a new face nearby. Further off, any die that showed this face is likelier.
    return distance + (1 if distance < DISTANCE.nudge else 1000)


def _stronger(new: Arrival | None, old: Arrival | None) -> Arrival | None:
    """Of two accounts of one arrival, that with the stronger cause, or else the first."""
    return new if old is None or (new and new.cause.value > old.cause.value) else old


def _going_on(new: Arrival, unreported: Arrival | None) -> Arrival:
    """A die that moves on before it has been reported keeps the stronger of the two causes."""
    if unreported is None or new.cause.value > unreported.cause.value:
        return new
    return replace(unreported, landed=new.landed, questionable=new.questionable or unreported.questionable)


def _may_still_be_hidden(track: Track, seen: Detection, arrival: Arrival | None) -> bool:
    """Whether a die was thrown or placed elsewhere while a hand covers this track's, which may well be another."""
    fresh = arrival is not None and arrival.cause in (Cause.THROWN, Cause.PLACED)
    return fresh and track.state is State.HIDDEN and not track.is_at(seen.place)


def _is_covered(place: Place, rest: Rest) -> bool:
    body = rest.small.around(place, DISTANCE.body)
    return bool(rest.unsettled[body].any() or rest.hands[body].any())


def _is_held(seen: Detection, hands: Array, rest: Rest) -> bool:
    """Whether a hand is at the die. One that moves while all of the die keeps still is only beside it."""
    near = rest.small.around(seen.place, DISTANCE.grip)
    if not hands[near].any() or not (fingers := hands_in(hands, seen.place.size)[near]).any():
        return False
    moving = (fingers & rest.unsettled[near]).sum() > fingers.sum() / 2
    return not moving or bool(rest.unsettled[rest.small.around(seen.place, 1 / 2)].any())
