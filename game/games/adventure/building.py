"""The game waits while the family builds: the clock, what the camera sees of it, and what the family says."""

from collections.abc import Iterable

from msgspec.structs import replace

from brickref.game.games.adventure import scenery, siting
from brickref.game.games.adventure.events import PHOTO_PREFIX, BuildAsked, BuildStands, TakePhotoOfScenery
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.state import Adventures, Build, QuestBattle
from brickref.game.games.battle import positions
from brickref.game.model.clock import Clock
from brickref.game.model.events import ClockStarted, ClockStopped
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused
from brickref.game.model.values import Spot, public_id

MORE_SECONDS = 30


def of(battle: QuestBattle) -> Build | None:
    return battle.fight.progress.build if battle.fight and not battle.fight.over else None


def _change(play: QuestPlay, **fields: object) -> Build:
    if play.progress.build is None:
        raise Refused("adventure_nothing_to_build")
    build = replace(play.progress.build, **fields)
    play.note(build=build)
    return build


def begin(play: QuestPlay, site: str, step: str | None = None) -> None:
    """Asks for a build. Without a `step` it is a place that the story has just shown, to be marked with bricks."""
    seconds = float((step and play.script.steps[step].seconds) or 0)
    play.note(build=Build(site, scenery.as_written(play, site), step, Clock(seconds, seconds)))
    play.events.append(BuildAsked(site))
    if not play.progress.passages:
        start_clock(play)


def start_clock(play: QuestPlay) -> None:
    """Starts the clock, if the build has one. One that has run out gets a little more time."""
    build = _change(play)
    clock = build.clock
    if clock.total_s and not (clock.running or build.stands):
        seconds = clock.remaining_s or MORE_SECONDS
        _change(play, clock=Clock(seconds, max(seconds, clock.total_s), running=True))
        play.events.append(ClockStarted())


def _with_clock(state: Adventures, clock: Clock) -> Adventures:
    fight = state.battle.fight
    assert fight and fight.progress.build
    progress = replace(fight.progress, build=replace(fight.progress.build, clock=clock))
    return replace(state, battle=replace(state.battle, fight=replace(fight, progress=progress)))


def elapse(state: Adventures, seconds: float) -> Outcome[Adventures]:
    if (build := of(state.battle)) is None or not build.clock.running:
        return state, ()
    clock, events = build.clock.after(seconds)
    return _with_clock(state, clock), events


def with_clock_stopped(state: Adventures) -> Adventures:
    build = of(state.battle)
    return _with_clock(state, replace(build.clock, running=False)) if build else state


def look(play: QuestPlay, added: Iterable[Spot], cleared: Iterable[Spot]) -> None:
    """Takes in the studs that were built on and cleared. Bricks that are added after enough stands still count."""
    build = _change(play)
    studs = sorted({*build.bricks, *added}.difference(cleared))
    seen = _change(play, bricks=siting.that_count(play, build, studs))
    if seen == build or build.as_outlined:
        return
    if build.stands or (siting.is_enough(play, seen) and not build.overruled):
        _stand(play)


def declare(play: QuestPlay, *, as_outlined: bool) -> None:
    """The family says that it is built. If the camera has seen nothing new, it may have stood there all along."""
    build = _change(play)
    bricks = build.bricks or siting.there_already(play, build)
    _change(play, bricks=bricks, as_outlined=as_outlined or build.as_outlined)
    _stand(play)


def _stand(play: QuestPlay) -> None:
    """The build is good enough, by the camera's word or the family's. It is photographed, and the story goes on."""
    build = _change(play)
    if not build.stands:
        play.events += (*[ClockStopped()] * build.clock.running, BuildStands(build.site))
    _change(play, stands=True, clock=replace(build.clock, running=False))
    if build.step and play.context.plate.seen and play.context.preferences.keep_models:
        _photograph(play, build)


def _photograph(play: QuestPlay, build: Build) -> None:
    """Each shot has a name of its own, so that an undo brings back the one before."""
    spots = [*build.counted, *(corner for part in siting.footprint(play, build) for corner in part)]
    (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*spots, strict=True))
    name = PHOTO_PREFIX + public_id(play.context.luck, build.bricks)
    play.note(photos=play.progress.photos | {build.site: name})
    play.events.append(TakePhotoOfScenery(name, region=((left, top), (right, bottom))))


def overrule(play: QuestPlay) -> None:
    """The build is not finished after all. From now on only the family says when it is."""
    _change(play, stands=False, overruled=True, as_outlined=False)
    start_clock(play)


def point(play: QuestPlay, spot: Spot) -> None:
    """A tap on the map says where the build is, whatever the camera makes of it."""
    outline = siting.outline_at(play, _change(play).site, spot)
    _change(play, outline=outline, as_outlined=True)


def finish(play: QuestPlay) -> str | None:
    """Makes the build part of the terrain, and returns the step that waited for it."""
    build = _change(play)
    play.note(build=None)
    play.battle = replace(play.battle, rewinds=(), result_s=0.0)  # fixing an earlier die would take the build back
    positions.follow(play)
    scenery.put_as_built(play, build.site, siting.footprint(play, build))
    return build.step
