"""What is drawn over the plate during a battle."""

import math

from msgspec.structs import replace

from brickref.game.games.battle import frontier, movement, offers, positions, scenery_map, tactics
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.terrain import Body
from brickref.game.model.plate import REACH, Flag, Map, Marker, Range, Ring, band_of
from brickref.game.model.text import text, verbatim

MOST_RANGES = 3
BESIDE_PIPS, CLEAR_PIPS = 2, 1.9
AROUND = ((0, 0), (1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1))


def focus(play: Play) -> Piece | None:
    """The piece that the question is about."""
    fight = play.fight
    if fight.over or fight.regrouping:
        return None
    if sought := positions.sought(play):
        return sought
    if fight.task:
        return play.piece(fight.task.guy) if fight.task.guy else None
    too_far = movement.overstepper(play)
    return too_far[0] if too_far else positions.in_hand(play)


def _target(play: Play, guy: Piece) -> Piece | None:
    """Whom the Guy is aiming at, or else is offered, or else stands nearest to."""
    fight = play.fight
    if fight.task or fight.target:
        key = fight.task.target if fight.task else fight.target
    elif intent := tactics.intent(play):
        key = intent.foe.key if intent.foe else None
    elif best := next(iter(offers.suggestions(play, guy)), None):
        key = best.command.target
    else:
        return min(offers.standing_foes(play, guy), key=lambda foe: play.pips(guy, foe), default=None)
    return next((piece for piece in fight.pieces if piece.key == key != guy.key), None)


def draw(play: Play) -> Map:
    guy, plate = focus(play), play.context.plate
    target = _target(play, guy) if guy and not positions.sought(play) else None
    if play.fight.regrouping:
        flags = [Flag(piece.at, piece.name) for piece in positions.absent(play) if piece.at]
    else:
        flags = [*_on_the_ground(play), *(Flag(stood, piece.name) for piece, stood in movement.strayed(play))]
        flags += (Flag(piece.was_at, piece.name) for piece in movement.out_of_turn(play) if piece.was_at)
    rings = [Ring(guy.blind_move.start, guy.blind_move.pips)] if guy and guy.blind_move else []
    ranges: list[Range] = []
    if guy and guy.at and not positions.sought(play):
        trip = movement.provisional(play, guy)
        if trip and guy.origin:
            flags.append(Flag(guy.origin, text("battle_flag_back" if trip.too_far else "battle_flag_start")))
        if most := 0 if play.fight.task else (trip or movement.trip(play, guy, 1)).most:
            walker = Body(guy.origin or guy.at, play.size(guy), guy.floats)
            rings.append(Ring(walker.at, most, arcs=frontier.arcs(play.terrain, walker, most)))
        if not (trip and trip.too_far):
            reaches = sorted({REACH["melee"], offers.longest_reach(play, guy)})
            rings += (Ring(guy.at, reach + round(play.size(guy)), band_of(reach)) for reach in reaches)
            ranges = _ranges(play, guy, target)
    markers = _markers(play, guy, target)
    plan = Map(plate.studs, markers, tuple(ranges), tuple(rings), tuple(flags), play.context.preferences.distance)
    return scenery_map.drawn_on(play, plan)


def _ranges(play: Play, guy: Piece, target: Piece | None) -> list[Range]:
    """To the target and, until the Guy takes aim, to the nearest foes. Only the target's is drawn."""
    aiming = play.fight.task.target if play.fight.task else play.fight.target
    nearest = [] if aiming else sorted(offers.standing_foes(play, guy), key=lambda foe: play.pips(guy, foe))
    others = {piece.key: piece for piece in (*nearest[:MOST_RANGES], target) if piece}.values()
    found = (replace(each, drawn=other == target) for other in others if (each := play.range(guy, other)))
    return sorted(found, key=lambda measured: measured.pips)


def _on_the_ground(play: Play) -> list[Flag]:
    """An item at someone's feet is shown next to them, where it hides nobody and no other item."""
    across, down = play.context.plate.studs
    taken, flags = [piece.at for piece in play.fight.pieces if piece.at], []
    for dropped in play.fight.ground:
        if at := dropped.at:
            around = ((at[0] + x * BESIDE_PIPS, at[1] + y * BESIDE_PIPS) for x, y in AROUND)
            spots = (spot for spot in around if 0 <= spot[0] <= across and 0 <= spot[1] <= down)
            free = (spot for spot in spots if all(math.dist(spot, other) > CLEAR_PIPS for other in taken))
            taken.append(next(free, at))
            flags.append(Flag(taken[-1], play.kit.items[dropped.item].name))
    return flags


def _markers(play: Play, guy: Piece | None, target: Piece | None) -> tuple[Marker, ...]:
    """The pieces' markers. Each has its figure's id, or a negative id of its own if the camera does not follow it.

    While the figures are set up, all are named. In play, only the Guy who is up and their target are.
    """
    setting_up = not play.fight.turn or play.fight.regrouping
    plate, markers = play.context.plate, []
    flagged = positions.absent(play) if play.fight.regrouping else []
    for piece in positions.on_foot(play):
        if (at := positions.last_seen(piece)) and piece not in flagged:
            figure = None if play.fight.regrouping else plate.figure(piece.figure)
            markers.append(
                Marker(
                    figure.id if figure else -piece.number,
                    at,
                    piece.name,
                    play.colour(piece),
                    sure=not (piece.doubted or piece.blind_move) and (figure is not None or piece.figure is None),
                    selected=guy is not None and piece.key == guy.key,
                    down=piece.down,
                    picture=piece.picture,
                    size=play.size(piece),
                    named=setting_up or piece in (guy, target) or piece.key in play.fight.to_place,
                )
            )
    strangers = () if play.fight.regrouping else positions.strangers(play)
    return (*markers, *(Marker(each.id, each.at, verbatim(each.id), "grey", each.sure) for each in strangers))
