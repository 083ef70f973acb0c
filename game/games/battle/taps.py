"""What a tap on the map means in a battle."""

import math

from brickref.game.games.battle import movement, positions
from brickref.game.games.battle.commands import CorrectPlace, PlacePiece
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.terrain import Body
from brickref.game.model.commands import Point
from brickref.game.model.plate import TOUCH_PIPS, Range
from brickref.game.model.text import Refused
from brickref.game.model.values import Spot


def _tapped(play: Play, spot: Spot) -> Piece | None:
    """The piece that is at that spot, or close enough to be meant."""
    gaps = {each.key: math.dist(each.at, spot) - play.size(each) for each in positions.on_foot(play) if each.at}
    key = min(gaps, key=gaps.__getitem__, default=None)
    return play.piece(key) if key and gaps[key] <= TOUCH_PIPS else None


def measure(play: Play, start: Spot, end: Spot) -> Range:
    """The distance between two taps. A tap on a piece measures from that piece, exactly as an attack would."""
    one, other = _tapped(play, start), _tapped(play, end)
    if one == other:
        one = other = None
    bodies = ((piece and play.body(piece)) or Body(at, floats=True) for piece, at in ((one, start), (other, end)))
    return play.terrain.range(*bodies)


def point(play: Play, command: Point) -> None:
    """A tap answers "Where is…?", or picks a Guy or a target, or moves the Guy who is picked."""
    if piece := positions.sought(play):
        _answer(play, piece, command.at)
        return
    guy, tapped = positions.in_hand(play), _tapped(play, command.at)
    if guy is None or play.fight.task:
        raise Refused("battle_dice_first")
    if tapped is None:
        _move(play, guy, command.at)
    elif play.can_act(tapped):
        play.change(selected=tapped.key, target=None)
    else:
        play.change(target=None if tapped.key == play.fight.target else tapped.key)


def _insist_on_room(play: Play, piece: Piece, spot: Spot) -> None:
    if play.terrain.is_in_wall(spot) and not piece.floats:
        raise Refused("battle_in_a_wall", guy=piece.name)


def _answer(play: Play, piece: Piece, spot: Spot) -> None:
    figure = play.context.plate.figure_near(spot)
    flagged = piece.at is not None and piece.key in play.fight.to_place
    if figure and (figure in positions.strangers(play) or not flagged):
        positions.place(play, PlacePiece(piece.key, figure=figure.id))
        return
    if flagged:
        raise Refused("battle_has_a_place")
    _insist_on_room(play, piece, spot)
    positions.place(play, PlacePiece(piece.key, spot))


def _move(play: Play, guy: Piece, spot: Spot) -> None:
    _insist_on_room(play, guy, spot)
    # The camera sees this Guy stand still, so a tap close by says that it has the place a little wrong.
    if play.watched(guy) and guy.at and math.dist(guy.at, spot) <= positions.NEARBY_PIPS:
        positions.correct_place(play, CorrectPlace(guy.key, spot))
    else:
        movement.shift(play, guy, spot)
