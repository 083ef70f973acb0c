"""What a hero can do for the story, beside all that a battle offers: try a test, take a thing, head for the goal."""

import math
from dataclasses import dataclass

from brickref.game.games.adventure import conditions, helping
from brickref.game.games.adventure.commands import Attempt
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import Step
from brickref.game.games.battle import actions, approach, lead, movement
from brickref.game.games.battle.commands import Loot, Move, PickUp
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.terrain import Body, by_hand, within_reach
from brickref.game.model.prompt import Choice
from brickref.game.model.text import Text, text
from brickref.game.model.values import Spot


@dataclass(frozen=True)
class Aim:
    """What the goal is about now. It is a `foe` if that one has to be beaten first."""

    body: Body
    name: Text
    picture: str
    key: str | None = None
    foe: Piece | None = None


def on_the_move(play: QuestPlay) -> list[Piece]:
    return [piece for piece in play.fight.pieces if movement.provisional(play, piece)]


def tests(play: QuestPlay, guy: Piece) -> list[Choice]:
    choices = []
    for key, step in play.waiting().items():
        if step.test and not conditions.objection(play, guy, step):
            skill = conditions.best_skill(play, guy, step)
            note = play.tables.skill_name(skill)
            picture = play.tables.skills[skill].picture if skill in play.tables.skills else "🎲"
            choices.append(Choice(text("adventure_try"), Attempt(guy.key, key), picture, "green", note))
    return choices


def takings(play: QuestPlay, guy: Piece) -> list[Choice]:
    """The choices to take one of the adventure's own things. A Guy may take one even with no slot free."""
    if play.cannot_act(guy):
        return []
    commands: list[Loot | PickUp] = []
    for other in (piece for piece in play.fight.pieces if piece.down):
        # If the distance is unknown, the thing is taken to be within reach.
        measured = play.range(guy, other) or by_hand(0)
        for key in (key for key in other.items if key in play.script.things and within_reach(measured)):
            laden = actions.loot_objection(play, guy, other, key, measured) is not None
            commands.append(Loot(other.key, key, guy=guy.key, pips=measured.pips, judge=laden))
    for dropped in play.fight.ground:
        measured = actions.range_to(play, guy, dropped) or by_hand(0)
        if dropped.item in play.script.things and within_reach(measured):
            laden = actions.pick_up_objection(play, guy, dropped.item, measured) is not None
            commands.append(PickUp(dropped.item, guy=guy.key, pips=measured.pips, judge=laden))
    items = ((command, play.kit.items[command.item]) for command in commands)
    return [Choice(text("battle_take", item=item.name), command, item.picture, "green") for command, item in items]


def doable(play: QuestPlay, guy: Piece) -> list[Choice]:
    """All that the Guy can do for the story from where they stand, the most pressing first."""
    return [*takings(play, guy), *helping.choices(play, guy), *tests(play, guy)]


def has_deed(play: QuestPlay, guy: Piece) -> bool:
    return bool(doable(play, guy)) or lead.can_strike(play, guy)


def aim_of(play: QuestPlay, guy: Piece) -> Aim | None:
    """Where this Guy should head: for a fallen friend, or else for the goal."""
    friend = helping.to_fetch(play, guy, play.goal())
    return at_piece(play, friend, to_beat=False) if friend else aim(play, play.goal(), guy.at)


def at_piece(play: QuestPlay, piece: Piece, *, to_beat: bool) -> Aim | None:
    body, foe = play.body(piece), piece if to_beat and not piece.down else None
    return Aim(body, piece.name, piece.picture, piece.key, foe) if body else None


def aim(play: QuestPlay, step: Step | None, start: Spot | None = None) -> Aim | None:
    if step is None:
        return None

    def nearest(pieces: list[Piece]) -> Piece:
        return min(pieces, key=lambda piece: math.dist(piece.at, start) if piece.at and start else 0)

    named = (play.find(key) for key in (*step.beaten, step.hurt))
    if standing := [piece for piece in named if piece and not piece.down]:
        return at_piece(play, nearest(standing), to_beat=True)
    if step.carrying and not any(step.carrying in hero.items and not hero.down for hero in play.heroes):
        return _at_thing(play, step.carrying)
    if step.riding and not any(hero.mount for hero in play.heroes):
        free = [piece for piece in play.fight.pieces if piece.speeds and not piece.down]
        return at_piece(play, nearest(free), to_beat=False) if free else None
    if piece := play.find(step.reach):
        return at_piece(play, piece, to_beat=False)
    if step.reach and (there := conditions.whereabouts(play, step.reach)):
        site = play.script.sites[step.reach]
        return Aim(there, play.words(site.name), site.picture, step.reach)
    return None


def _at_thing(play: QuestPlay, key: str) -> Aim | None:
    for piece in play.fight.pieces:
        if key in piece.items:
            return at_piece(play, piece, to_beat=True)
    for dropped in play.fight.ground:
        if dropped.item == key and dropped.at:
            return Aim(Body(dropped.at, floats=True), play.kit.items[key].name, play.kit.items[key].picture)
    return None


def move_to(play: QuestPlay, guy: Piece, goal: Body) -> Move | None:
    """A move as far towards the aim as this turn allows. None if the Guy is there, or can get no nearer."""
    route = None if within_reach(play.range_to(guy, goal)) else approach.towards(play, guy, goal)
    return Move(route[-1], guy=guy.key) if route else None
