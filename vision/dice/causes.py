"""Tells why a die lies where it does: whether it was thrown, put down or only moved."""

from dataclasses import dataclass
from enum import Enum, auto

from brickref.vision.dice.corrections import face
from brickref.vision.dice.search import Detection
from brickref.vision.dice.tuning import DISTANCE, RESEMBLANCE, TRAVEL
from brickref.vision.motion.history import Way
from brickref.vision.motion.tracker import Rest


class Cause(Enum):
    """Why a die lies where it does, weakest first. The first three make no throw, though they may be part of one."""

    SLID = auto()  # another die or a finger hit it, and it shows the same face as before
    RETURNED = auto()  # it looks just as it did, but was out of sight and then came by itself
    MOVED = auto()  # a known die with the same face, or something that may be no die
    PLACED = auto()  # a new die or a new face, which a hand put down or uncovered
    THROWN = auto()


@dataclass(frozen=True)
class Arrival:
    """A die's coming to a place. Times are in seconds."""

    cause: Cause
    landed: float
    stirred: float  # since when its place had been moving
    launched: float | None = None  # when it left its former place, if it did so with no hand near
    questionable: bool = False  # it is likely a die, and lies in a new place or shows a new face


@dataclass(frozen=True)
class Evidence:
    """What the tracks know of a die that has been detected."""

    seen: Detection
    before: Detection | None  # where its track last lay
    lying: bool  # that place has shown it ever since, except while something covered it
    held: bool
    misgivings: int  # those of the detection, and any that its place adds
    vacated: bool  # the backdrop still shows another die at its place
    spare: bool  # it may be a black brick, and the LEGO die lies elsewhere in plain view
    unrested: bool  # `before` is from the first frame, in which it may have been rolling

    @property
    def distance(self) -> float:
        return self.seen.place.apart(self.before.place) if self.before else DISTANCE.struck

    @property
    def is_a_sure_d6(self) -> bool:
        """Whether it was read as an ordinary die with no doubt, and is not what another die had covered."""
        return self.seen.die.kind == "d6" and self.seen.die.sure and self.misgivings == self.seen.misgivings

    @property
    def turned_over(self) -> bool:
        """Whether it surely shows another face than before."""
        seen, before = self.seen.die, self.before and self.before.die
        return bool(before and seen.sure and before.sure and face(seen) != face(before))


def may_show_the_same(one: Detection, other: Detection) -> bool:
    """Whether the two have the same face, or the likely faces of a doubtful one include the other's."""
    first, second = ({face(die), *die.likely[:2]} for die in (one.die, other.die))
    return one.die.kind == other.die.kind and (face(one.die) in second or face(other.die) in first)


def arrival_of(evidence: Evidence, rest: Rest) -> Arrival | None:
    """How the die came to its place.

    None if it has been there all along, and was only hidden for a while or is seen in another light.
    """
    seen, before, history = evidence.seen, evidence.before, rest.history
    in_place = evidence.distance < DISTANCE.same_die
    turned_in_place = in_place and evidence.turned_over
    if before and evidence.lying and not turned_in_place:
        return _returned(seen, rest, since=before.time)
    way, landed = history.arrival(seen.place, _in_one_patch(evidence))
    rolled = way is Way.ALONE and not evidence.spare and (seen.die.sure or seen.certainly_lego or not evidence.held)
    # On the edge of a dark mat, a black die hardly changes how its place looks.
    rolled_in = rolled and (in_place or seen.certainly_lego)
    if not (evidence.vacated or turned_in_place or rolled_in or history.is_new(seen.place)):
        return _returned(seen, rest)
    cause, launched = _by_itself(evidence, rest, landed) if rolled else (_by_hand(evidence, rest, way, landed), None)
    likely_a_die = evidence.misgivings <= (2 if way is Way.DROPPED else 1)  # figures are seldom dropped
    likely_a_die |= evidence.is_a_sure_d6
    questionable = likely_a_die and (evidence.distance > DISTANCE.body or evidence.turned_over)
    return Arrival(cause, landed, history.stirred(seen.place), launched, questionable)


def _in_one_patch(evidence: Evidence) -> float:
    """How many dice a patch of movement may hold, and still be no hand. The same face again needs better proof."""
    if evidence.seen.die.kind == "d6":
        return RESEMBLANCE.in_one_patch
    return 1 / 2 if evidence.before and may_show_the_same(evidence.seen, evidence.before) else 1


def _returned(seen: Detection, rest: Rest, since: float | None = None) -> Arrival | None:
    """The arrival of a die that was picked up and landed just as it lay. None if it was only hidden for a moment."""
    way, landed = rest.history.arrival(seen.place, RESEMBLANCE.in_one_patch, since)
    back = way is Way.ALONE and landed != since and rest.history.absence(seen.place, landed) > TRAVEL.slide
    return Arrival(Cause.RETURNED, landed, landed) if back else None


def _by_itself(evidence: Evidence, rest: Rest, landed: float) -> tuple[Cause, float | None]:
    """A die that moved with no hand on it was thrown, unless it only slid. Also gives its `Arrival.launched`."""
    if (before := evidence.before) is None or (evidence.seen.lego and evidence.turned_over):
        return Cause.THROWN, None
    by_hand, left = rest.history.departure(before.look, before.time)
    away, distance, launched = landed - left, evidence.distance, None if by_hand else left
    rolling_already = evidence.unrested and left - before.time < TRAVEL.flick
    # A hand as dark as the cloth can go unseen. A die that it pushes slowly never leaves the area around its place.
    stayed = distance < 1 and rest.history.stirred(evidence.seen.place) <= left + TRAVEL.flick
    long_away = away > TRAVEL.roll and not stayed
    # Nor is that place ever bare if fingertips at the picture's edge, too small for a hand, lift it and set it down.
    bare = rest.history.least_contrast(evidence.seen.place, left) < RESEMBLANCE.contrast * evidence.seen.look.contrast
    carried = by_hand and (away > TRAVEL.flick or distance > DISTANCE.struck)
    picked_up = long_away or (carried and (bare or not stayed))
    if not may_show_the_same(evidence.seen, before) or rolling_already or picked_up:
        return Cause.THROWN, launched
    far = distance > (DISTANCE.body if by_hand else DISTANCE.struck)
    return Cause.MOVED if far or away >= TRAVEL.slide else Cause.SLID, launched


def _by_hand(evidence: Evidence, rest: Rest, way: Way, landed: float) -> Cause:
    """A die that falls from a passing hand was thrown, even if it hardly rolled."""
    dropped = way is Way.DROPPED
    if evidence.held or evidence.misgivings > dropped or not (dropped or way is Way.BY_HAND):
        return Cause.MOVED
    if not (before := evidence.before) or not _is_unchanged(evidence.seen, before):
        return Cause.THROWN if dropped and not evidence.misgivings else Cause.PLACED
    if dropped and not evidence.misgivings and evidence.distance > DISTANCE.nudge:
        carried = landed - rest.history.departure(before.look, before.time).time > TRAVEL.slide
        return Cause.THROWN if carried and rest.history.fell_freely(evidence.seen.place, landed) else Cause.MOVED
    return Cause.MOVED


def _is_unchanged(seen: Detection, before: Detection) -> bool:
    """Whether it could be the same die without a throw. A push may tip an ordinary die over, or clear up a doubt."""
    loosely = seen.die.kind == "d6" or not (seen.die.sure and before.die.sure)
    return may_show_the_same(seen, before) or (loosely and seen.place.apart(before.place) < DISTANCE.nudge)
