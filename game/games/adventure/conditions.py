"""Whether a step's conditions hold, and what a hero can do to meet them."""

from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import Step
from brickref.game.games.battle import gear, movement, offers, paths
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.terrain import Body, within_reach
from brickref.game.model.text import Text, text


def whereabouts(play: QuestPlay, key: str | None) -> Body | None:
    """Where a figure or a place is, if it is on the plate."""
    if piece := play.find(key):
        return play.body(piece)
    places = (each for each in play.fight.scenery if each.key == key)
    return next((Body(paths.middle(place.corners), floats=True) for place in places), None)


def is_at(play: QuestPlay, guy: Piece, key: str) -> bool:
    """Whether the Guy is within reach of it. A move that goes too far, or out of turn, does not count."""
    trip = movement.provisional(play, guy)
    if guy.was_at or guy.stood or (trip and trip.too_far):
        return False
    return within_reach(play.range_to(guy, whereabouts(play, key)))


def candidates(play: QuestPlay, step: Step) -> list[Piece]:
    """Those who would make the step happen by being in the right place."""
    guys = [piece for piece in play.fight.pieces if piece.key == step.who] if step.who else play.heroes
    return [
        guy
        for guy in guys
        if not guy.down and step.carrying in (None, *guy.items) and (guy.mount is not None or not step.riding)
    ]


def may_be(play: QuestPlay, guy: Piece, step: Step) -> bool:
    """Whether this Guy is a candidate for the step, or the step has no candidate yet and names nobody."""
    keys = [each.key for each in candidates(play, step)]
    return guy.key in keys or not (keys or step.who)


def _is_hurt(play: QuestPlay, key: str) -> bool:
    piece = play.find(key)
    return piece is not None and gear.is_hurt(piece, play.kit)


def is_beaten(play: QuestPlay, key: str) -> bool:
    piece = play.find(key)
    return piece.down if piece else key in play.progress.gone


def is_ripe(play: QuestPlay, step: Step) -> bool:
    """Whether all the step's conditions hold, leaving aside those about where figures stand."""
    since = max((play.progress.done[key] for key in step.after), default=1)
    return (
        play.fight.turn >= max(step.turn, since + step.wait)
        and all(is_beaten(play, key) for key in step.beaten)
        and (step.hurt is None or _is_hurt(play, step.hurt))
        and (step.fallen is None or any(hero.down and step.fallen in hero.items for hero in play.heroes))
    )


def holds(play: QuestPlay, key: str, step: Step) -> bool:
    if step.test:
        return play.progress.successes.get(key, 0) >= step.times
    if not is_ripe(play, step):
        return False
    if not (step.reach or step.carrying or step.riding):
        return True
    guys = candidates(play, step)
    there = [step.reach is None or is_at(play, guy, step.reach) for guy in guys]
    if step.everyone and step.reach and not (step.who or step.carrying or step.riding):
        there += (is_at(play, hero, step.reach) for hero in play.heroes if hero.down)  # nobody is left behind
    return bool(guys) and (all(there) if step.everyone else any(there))


def best_skill(play: QuestPlay, guy: Piece, step: Step) -> str:
    return max(step.test, key=lambda skill: play.level(guy, skill))


def in_the_way(play: QuestPlay, guy: Piece, step: Step) -> Piece | None:
    """The monster whose nearness stops this Guy from trying the step's test.

    The one that the test is about does not.
    """
    foes = offers.standing_foes(play, guy)
    return next((foe for foe in foes if foe.key != step.reach and within_reach(play.range(guy, foe))), None)


def objection(play: QuestPlay, guy: Piece, step: Step) -> Text | None:
    """Why this Guy cannot try the step's test now. If the distance is unknown, the Guy is taken to be there."""
    if not step.test or not is_ripe(play, step) or guy.key not in (each.key for each in candidates(play, step)):
        return text("adventure_not_now", guy=guy.name)
    if step.reach and guy.at and not is_at(play, guy, step.reach):
        return text("adventure_not_there", guy=guy.name)
    if foe := in_the_way(play, guy, step):
        return text("adventure_in_the_way", target=foe.name)
    return play.cannot_act(guy)
