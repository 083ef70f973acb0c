"""Which figure under the camera is which Guy."""

import math
from collections.abc import Sequence

from brickref.game.games.battle import movement, owners
from brickref.game.games.battle.commands import BeginBattle, CorrectPlace, GoOn, PlacePiece, Remeasure, RemovePiece
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import UNSEEN, Piece
from brickref.game.model.camera import AwaitedFigures
from brickref.game.model.commands import Command, Correction, MoveFigure, RemoveFigure
from brickref.game.model.plate import TOUCH_PIPS, Figure, Plate
from brickref.game.model.requests import TakePortrait
from brickref.game.model.text import Refused
from brickref.game.model.values import Spot

SAME_PLACE_PIPS = 2.0  # near enough to where a Guy stood when the battle was put away
NEARBY_PIPS = 3.5  # a stranger that turns up this near to a missing Guy is that Guy
EDGE_PIPS = 4.0  # how far in from the plate's edge a side lines up
SPACING_PIPS = 5.0


def on_foot(play: Play) -> list[Piece]:
    """All that stand on the plate in their own right, which a ridden animal does not."""
    ridden = {piece.mount for piece in play.fight.pieces}
    return [piece for piece in play.fight.pieces if piece.key not in ridden]


def strangers(play: Play) -> list[Figure]:
    known = {piece.figure for piece in play.fight.pieces}
    return [figure for figure in play.context.plate.figures if figure.id not in known]


def lost(play: Play) -> list[Piece]:
    plate = play.context.plate
    return [piece for piece in play.fight.pieces if piece.figure is not None and not plate.figure(piece.figure)]


def awaited(play: Play) -> AwaitedFigures | None:
    """What the camera should know of the figures. None while they are put back, as it may have renumbered them."""
    if play.fight.regrouping:
        return None
    in_play = frozenset(piece.figure for piece in play.fight.pieces if piece.figure is not None and not piece.down)
    return AwaitedFigures(in_play, len({*play.fight.to_place, *(piece.key for piece in lost(play) if not piece.down)}))


def sought(play: Play) -> Piece | None:
    """The missing piece to ask about. One that is down is skipped: the camera is poor at figures that lie flat."""
    if play.fight.to_place:
        return play.piece(play.fight.to_place[0])
    if play.fight.task:
        return None
    for piece in play.fight.pieces:
        if piece.blind_move and piece.figure is None and not piece.down:
            return piece
    if not play.context.plate.seen:
        return None
    return next((piece for piece in play.fight.pieces if piece.doubted), None) or next(
        (piece for piece in lost(play) if not piece.down), None
    )


def follow(play: Play, before: Plate | None = None) -> None:
    """Brings the pieces up to date with the plate, which undo and other games do not put back.

    `before` is the plate as it was a moment ago, if it has just changed.
    """
    if play.fight.over or (play.fight.regrouping and not regroup(play)):
        return
    plate = play.context.plate
    if before is not None:
        _welcome(play, before)
    _recognise(play, lost(play), strangers(play), NEARBY_PIPS)
    for piece in play.fight.pieces:
        figure = plate.figure(piece.figure)
        if figure and figure.at != piece.seen:
            _see(play, piece, figure)
        if piece.doubted and (figure is None or figure.sure):
            play.update(piece.key, doubted=False)


def _see(play: Play, piece: Piece, figure: Figure) -> None:
    """Moves the piece to its figure. A tiny shift raises no doubt, and is ignored after a correction by hand."""
    if piece.seen is None or math.dist(figure.at, piece.seen) > movement.REPLACED_PIPS:
        movement.shift(play, play.update(piece.key, seen=figure.at, doubted=not figure.sure), figure.at)
    elif piece.at == piece.seen:
        movement.shift(play, play.update(piece.key, seen=figure.at), figure.at)


def _welcome(play: Play, before: Plate) -> None:
    """Matches the figures that have just been put down to pieces. A figure that was there already is left alone."""

    def put_down() -> list[Figure]:
        stood = ((figure, before.figure(figure.id)) for figure in strangers(play))
        return [now for now, was in stood if was is None or math.dist(was.at, now.at) > movement.REPLACED_PIPS]

    if play.fight.to_place:
        # A figure that the camera has only now made out is not the next one that was asked for.
        _recognise(play, _without_figure(play), put_down(), TOUCH_PIPS)
    _name_newcomer(play, before)
    _recognise(play, _without_figure(play), put_down(), NEARBY_PIPS)


def _name_newcomer(play: Play, before: Plate) -> None:
    """Matches one new figure to the Guy who was just lifted, or else to the one being asked for.

    If the camera is not sure of the figure, it is left for the players to name.
    """
    known = {figure.id for figure in before.figures if figure.sure}
    new = [figure for figure in strangers(play) if figure.sure and figure.id not in known]
    waiting = [play.piece(key) for key in play.fight.to_place[:1]]
    if len(new) != 1 or any(piece.at for piece in waiting):  # one who has a flag is known by that alone
        return
    missing = [piece for piece in lost(play) if not piece.down]
    lifted = [piece for piece in missing if before.figure(piece.figure)]
    if len(candidates := lifted or waiting or missing) == 1:
        _bind(play, candidates[0], new[0])


def _without_figure(play: Play) -> list[Piece]:
    return [piece for piece in on_foot(play) if not play.context.plate.figure(piece.figure)]


def _pairs(pieces: Sequence[Piece], figures: Sequence[Figure], within: float) -> dict[str, Figure]:
    """Pairs pieces with figures that are `within` so many pips, the nearest first, and each only once."""
    gaps = [
        (math.dist(piece.at, figure.at) - piece.size, piece.key, figure)
        for piece in pieces
        if piece.at
        for figure in figures
    ]
    pairs: dict[str, Figure] = {}
    for gap, key, figure in sorted(gaps, key=lambda each: each[0]):
        if gap <= within and key not in pairs and figure not in pairs.values():
            pairs[key] = figure
    return pairs


def _recognise(play: Play, pieces: Sequence[Piece], figures: Sequence[Figure], within: float) -> None:
    """Gives each of the pieces the figure that stands where it should, if there is one."""
    for key, figure in _pairs(pieces, figures, within).items():
        _bind(play, play.piece(key), figure)


def _bind(play: Play, piece: Piece, figure: Figure) -> None:
    # Giving a Guy who has not moved another figure corrects a mix-up, and is no move.
    renamed = piece.origin is None and play.context.plate.figure(piece.figure) is not None
    if renamed or piece.key in play.fight.to_place or piece.figure == UNSEEN:
        movement.set_down(play, piece, figure.at)
        _placed(play, piece)
    else:
        movement.shift(play, piece, figure.at)
    photograph = not piece.portrait and play.context.plate.seen
    play.update(piece.key, figure=figure.id, seen=figure.at, doubted=False, portrait=piece.portrait or photograph)
    if photograph:
        play.events.append(TakePortrait(figure.id, str(piece.number)))


def _placed(play: Play, piece: Piece) -> None:
    play.update(piece.key, stood=None, was_at=None)
    play.change(to_place=tuple(key for key in play.fight.to_place if key != piece.key))


def _back_in_place(play: Play) -> dict[str, Figure]:
    tracked = [piece for piece in play.fight.pieces if piece.figure is not None]
    return _pairs(tracked, play.context.plate.figures, SAME_PLACE_PIPS)


def absent(play: Play) -> list[Piece]:
    """The pieces whose figures have not yet been put back where they stood."""
    back = _back_in_place(play)
    return [piece for piece in play.fight.pieces if piece.figure is not None and piece.key not in back]


def regroup(play: Play, *, anyway: bool = False) -> bool:
    """Matches the pieces to the figures again by where they stand, since the camera may have renumbered them."""
    if not anyway and any(not piece.down for piece in absent(play)):
        return False
    back = _back_in_place(play)
    for piece in play.fight.pieces:
        if figure := back.get(piece.key):
            play.update(piece.key, figure=figure.id, seen=figure.at, doubted=False)
        elif piece.figure is not None:
            play.update(piece.key, figure=UNSEEN, doubted=False)
    play.change(regrouping=False)
    return True


def go_on(play: Play, command: GoOn) -> None:
    regroup(play, anyway=True)


def place(play: Play, command: PlacePiece) -> None:
    piece = play.piece(command.guy)
    piece = play.rider(piece) or piece
    plate = play.context.plate
    if command.figure is not None:
        figure = plate.figure(command.figure)
        if figure is None:
            raise Refused("battle_no_such_figure", figure=command.figure)
        _claim(play, piece, figure)
        return
    movement.set_down(play, piece, command.at or last_seen(piece))
    tracked = piece.figure if plate.figure(piece.figure) else None
    piece = play.update(piece.key, figure=tracked, doubted=False, origin=None if command.at else piece.origin)
    if tracked is None:
        _recognise(play, [piece], strangers(play), TOUCH_PIPS)
    _placed(play, piece)


def last_seen(piece: Piece) -> Spot | None:
    return piece.blind_move.start if piece.blind_move else piece.at


def correction(play: Play, wanted: Correction) -> Command | None:
    """What a correction of the map means here. A piece that the camera does not follow has a negative id."""
    if not isinstance(wanted, MoveFigure | RemoveFigure) or play.fight.over or play.fight.regrouping:
        return None
    for piece in on_foot(play):
        if wanted.figure == (piece.figure if wanted.figure >= 0 else -piece.number):
            if isinstance(wanted, MoveFigure):
                return CorrectPlace(piece.key, wanted.at)
            return RemovePiece(piece.key) if wanted.figure < 0 else None
    return None


def correct_place(play: Play, command: CorrectPlace) -> None:
    """Corrects where a piece stands. A move that was under way still counts from where it began."""
    piece = play.piece(command.guy)
    movement.set_down(play, piece, command.at)
    play.update(piece.key, origin=piece.origin if movement.provisional(play, piece) else None, doubted=False)
    _placed(play, piece)


def _claim(play: Play, piece: Piece, figure: Figure) -> None:
    """Gives the figure to this piece. If it was another piece's, the two swap figures."""
    other = next((each for each in play.fight.pieces if each.figure == figure.id and each.key != piece.key), None)
    swapped = play.context.plate.figure(piece.figure)
    if other and swapped:
        _bind(play, other, swapped)
    elif other:
        play.update(other.key, figure=UNSEEN, doubted=False)
    _bind(play, piece, figure)


def begin(play: Play, command: BeginBattle) -> None:
    """Ends the placing of figures. One that stood on a flag before it was asked for now counts as that piece."""
    if play.context.plate.seen:
        _recognise(play, [play.piece(key) for key in play.fight.to_place], strangers(play), NEARBY_PIPS)
    for key in play.fight.to_place if command.line_up else ():
        piece = play.piece(key)
        movement.set_down(play, piece, _line_up(play, piece))
    play.change(to_place=())


def _line_up(play: Play, piece: Piece) -> Spot:
    across, down = play.context.plate.studs
    fellows = [each.key for each in on_foot(play) if each.side == piece.side]
    spacing = min(SPACING_PIPS, min(across, down) / (len(fellows) + 1))
    along = (fellows.index(piece.key) - (len(fellows) - 1) / 2) * spacing
    x, y = round(across / 2 + along, 1), round(down / 2 + along, 1)
    edges = ((EDGE_PIPS, y), (across - EDGE_PIPS, y), (x, EDGE_PIPS), (x, down - EDGE_PIPS))
    rivals = [side.name for side in play.fight.sides if not side.judges]
    return edges[rivals.index(piece.side)] if piece.side in rivals else (x, down / 2)


def remeasure(play: Play, command: Remeasure) -> None:
    pieces = [play.piece(command.guy)] if command.guy else on_foot(play)
    for piece in pieces:
        movement.set_down(play, piece, None)
        portrait = piece.portrait and command.by_hand
        play.update(piece.key, origin=None, figure=None, seen=None, doubted=False, portrait=portrait)
        _placed(play, piece)
    if not command.by_hand:
        play.change(to_place=(*play.fight.to_place, *(piece.key for piece in pieces)))


def in_hand(play: Play) -> Piece | None:
    """The Guy whose actions are on the screen. If Guys have players, those who have not acted yet come first."""
    fight = play.fight

    def rank(piece: Piece) -> tuple[bool, int]:
        return piece.key == fight.selected, piece.actions if fight.owners else piece.actions > 0

    return max(filter(play.can_act, owners.in_order(fight)), key=rank, default=None)
