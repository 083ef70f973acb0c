"""What a piece that the table plays will do next. Files and commands call its tactic `temper`."""

import copy
import math
from dataclasses import dataclass

from brickref.game.games.battle import actions, approach, attacks, gear, magic, movement, offers
from brickref.game.games.battle.commands import Action, Attack, Move, PickUp
from brickref.game.games.battle.paths import Route
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece, Tactic
from brickref.game.games.battle.terrain import CLOSE_PIPS, Body, within_reach
from brickref.game.model.plate import REACH

PICTURES: dict[Tactic, str] = {
    "nearest": "👊",
    "weakest": "🎯",
    "guard": "🚩",
    "coward": "💨",
    "runner": "👟",
    "wrecker": "🔨",
}
OF_KIND: dict[str, Tactic] = {"ghost": "weakest", "dragon": "guard", "squire": "coward"}
GUARDED_PIPS = 9  # round a guard's post
SAFE_PIPS = 16  # from every foe, for one who runs away


@dataclass(frozen=True)
class Intent:
    """What a piece means to do: a move along `route`, or a `deed`.

    With neither it rests, unless it has a `foe` whose distance the players have yet to give.
    """

    guy: Piece
    why: str
    foe: Piece | None = None
    route: Route | None = None
    deed: Action | None = None

    @property
    def command(self) -> Action | None:
        """The command that carries it out.

        A move counts as ending on its flag, though the figure may be a little off.
        """
        return Move(self.route[-1], guy=self.guy.key) if self.route else self.deed


def usual(piece: Piece) -> Tactic:
    return OF_KIND.get(piece.key.rstrip("0123456789 "), "nearest")


def up_next(play: Play) -> Piece | None:
    """The next piece for the table to play. On a side with both, the table's pieces act before the players'."""
    return next((piece for piece in play.fight.pieces if piece.tactic and play.can_act(piece)), None)


def intent(play: Play) -> Intent | None:
    """What the piece does next. The answer does not change while its figure is being moved."""
    guy = None if play.fight.task or play.fight.to_place or play.fight.regrouping else up_next(play)
    if guy is None:
        return None
    play = copy.copy(play)
    for piece in play.fight.pieces:
        if piece.origin:
            movement.set_down(play, piece, piece.origin)
            play.update(piece.key, origin=None)
    return _decide(play, play.piece(guy.key))


def _decide(play: Play, guy: Piece) -> Intent:
    foes = offers.standing_foes(play, guy)
    if guy.tactic == "runner" or (guy.tactic == "coward" and gear.is_hurt(guy, play.kit)):
        return _flee(play, guy, foes)
    if guy.tactic == "guard" and guy.post and (watched := _near_post(play, guy, foes)) is not None:
        if not watched and not guy.damage:
            return _return(play, guy)
        foes = watched or foes  # one who has been hurt from afar does not just stand there
    return fight(play, guy, foes) or Intent(guy, "rests")


def fight(play: Play, guy: Piece, foes: list[Piece]) -> Intent | None:
    """Go for the likeliest of these foes that it can strike or get nearer to."""
    return next(filter(None, (_go_for(play, guy, foe) for foe in _wanted(play, guy, foes))), None)


def _near_post(play: Play, guy: Piece, foes: list[Piece]) -> list[Piece] | None:
    """The foes who have come close to a guard's post, or None if nobody knows where they all are."""
    if guy.post is None or any(foe.at is None for foe in foes):
        return None
    ranges = ((foe, play.range_to(foe, Body(guy.post, guy.size))) for foe in foes)
    return [foe for foe, measured in ranges if measured and measured.pips <= GUARDED_PIPS]


def _return(play: Play, guy: Piece) -> Intent:
    post = Body(guy.post) if guy.post else None
    route = approach.towards(play, guy, post, 1) if post and not within_reach(play.range_to(guy, post)) else None
    return Intent(guy, "returns" if route else "guards", route=route)


def _flee(play: Play, guy: Piece, foes: list[Piece]) -> Intent:
    spots = [foe.at for foe in foes if foe.at]

    def safety(spot: tuple[float, float]) -> float:
        return min((math.dist(spot, each) for each in spots), default=math.inf)

    if guy.at and safety(guy.at) >= SAFE_PIPS:
        return Intent(guy, "hides")
    if route := approach.best_spot(play, guy, safety):
        return Intent(guy, "flees", route=route)
    cornered = (found for foe in _wanted(play, guy, foes) if (found := _go_for(play, guy, foe)) and found.deed)
    return next(cornered, Intent(guy, "hides"))


def _wanted(play: Play, guy: Piece, foes: list[Piece]) -> list[Piece]:
    """The foes that it would go for, the likeliest first."""

    def walk(foe: Piece) -> float:
        if within_reach(play.range(guy, foe)) or not (guy.at and foe.at):
            return play.pips(guy, foe)
        return play.walk(guy, guy.at, foe.at)

    nearest = sorted(foes, key=walk)
    if guy.tactic == "weakest":
        return sorted(nearest, key=lambda foe: gear.energy(foe, play.kit))
    if guy.tactic == "wrecker":
        buildings = (each for each in play.fight.pieces if each.kind == "building" and each.side != guy.side)
        return [*sorted((each for each in buildings if not each.down), key=walk), *nearest]
    return nearest


def _pick_up_a_weapon(play: Play, guy: Piece) -> PickUp | None:
    """The command to pick up a weapon from the ground, if the Guy has none in hand."""
    for dropped in play.fight.ground if guy.kind == "guy" and not magic.held_weapon(play, guy) else ():
        measured = actions.range_to(play, guy, dropped)
        if play.kit.items[dropped.item].uses and not actions.pick_up_objection(play, guy, dropped.item, measured):
            return PickUp(dropped.item, guy=guy.key)
    return None


def _disarms(play: Play, guy: Piece, command: Action) -> bool:
    """Whether the command throws away the Guy's only weapon."""
    if not (isinstance(command, Attack) and command.weapon and command.how):
        return False
    thrown = attacks.weapon(play, guy, command.weapon).uses[command.how].thrown
    return thrown and sum(bool(item.uses) for item in gear.carried(guy, play.kit)) == 1


def best_deed(play: Play, guy: Piece, foe: Piece, by_hand: int | None = None) -> Action | None:
    """The best that it can do to the foe from here, or to help a friend instead."""
    if rearm := _pick_up_a_weapon(play, guy):
        return rearm
    building = foe.kind == "building"
    found = [offer for offer in offers.offers(play, guy, foe, by_hand) if not _disarms(play, guy, offer.command)]
    possible = [offer for offer in found if not offer.objection and (offer.worth or building)]
    if possible and guy.spells:
        friends = (each for each in play.fight.pieces if each.fights and each.side == guy.side)
        possible += (offer for each in friends for offer in offers.offers(play, guy, each) if not offer.objection)
    return max(possible, key=lambda offer: offer.worth).command if possible else None


def _go_for(play: Play, guy: Piece, foe: Piece) -> Intent | None:
    """Strike that foe, or else get nearer. None if it can do neither."""
    goal, apart = play.body(foe), play.range(guy, foe)
    if goal is None or apart is None:
        return Intent(guy, "chases", foe) if guy.actions else None
    if guy.actions and (deed := best_deed(play, guy, foe)):
        return Intent(guy, "strikes", foe, deed=deed)
    reach = offers.longest_reach(play, guy)
    shoots = reach > REACH["melee"]
    if within_reach(apart) or (shoots and apart.pips <= reach and not guy.actions):
        return None
    route = approach.towards(play, guy, goal, reach - 1 if shoots and apart.pips > reach else CLOSE_PIPS)
    return Intent(guy, "chases", foe, route) if route else None
