"""Questions about where a Guy is."""

import math

from msgspec.structs import replace

from brickref.game.games.battle import paths, positions
from brickref.game.games.battle.commands import BeginBattle, GoOn, PlacePiece, Remeasure
from brickref.game.games.battle.menus.common import About, for_piece, scene
from brickref.game.games.battle.menus.spoken import for_its_player
from brickref.game.games.battle.offers import is_foe
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import BlindMove, Piece
from brickref.game.games.battle.terrain import Body
from brickref.game.model.commands import Back, Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import text
from brickref.game.model.values import Spot

MOST_CANDIDATES = 6
MOST_GOALS = 4
STOPS_SHORT_PIPS = 2
BY_HAND = Choice(text("battle_by_hand"), Remeasure(by_hand=True), "📏", note=text("battle_by_hand_note"))


def regroup(play: Play) -> Prompt:
    return scene(
        play,
        text("battle_regroup"),
        (Choice(text("go_on"), GoOn(), "▶️", "green"), BY_HAND),
        detail=text("battle_regroup_waiting"),
        picture="🚩",
    )


def where(play: Play, piece: Piece) -> Prompt:
    if piece.key in play.fight.to_place:
        return _put_on(play, piece)
    if piece.blind_move and piece.figure is None:
        return _which_way(play, piece, piece.blind_move)
    if piece.doubted and piece.figure is not None:
        others = [each for each in play.fight.pieces if each.figure is not None and each.key != piece.key]
        choices = (
            Choice(text("yes"), PlacePiece(piece.key, figure=piece.figure), "👍", "green"),
            *(for_piece(play, other, PlacePiece(other.key, figure=piece.figure)) for other in others),
        )
        return scene(play, text("battle_is_this", guy=piece.name), choices, about=piece)
    stays = Choice(text("battle_stays"), PlacePiece(piece.key), "🚩")
    choices = (*_candidates(play, piece), stays, _by_hand(piece))
    return scene(play, text("battle_where", guy=piece.name), choices, about=piece, detail=text("battle_where_how"))


def _which_way(play: Play, piece: Piece, move: BlindMove) -> Prompt:
    others = (other for other in positions.on_foot(play) if other.key != piece.key)
    goals = sorted(
        ((not is_foe(piece, other), math.dist(move.start, other.at), other) for other in others if other.at),
        key=lambda goal: goal[:2],
    )
    choices = [
        Choice(
            text("battle_towards", target=other.name),
            PlacePiece(piece.key, _towards(play, piece, move, other)),
            other.picture,
        )
        for *_, other in goals[:MOST_GOALS]
    ]
    choices += (Choice(text("battle_stays"), PlacePiece(piece.key), "🚩"), _by_hand(piece))
    return scene(play, text("battle_which_way", guy=piece.name), choices, about=piece, detail=text("battle_or_tap"))


def _towards(play: Play, piece: Piece, move: BlindMove, other: Piece) -> Spot:
    """The spot as far towards the other piece as the move goes. It stops once they are in melee."""
    terrain, body = play.terrain, Body(move.start, play.size(piece), piece.floats)
    goal = play.body(other) or body
    for part in reversed(paths.steps(terrain.route(body, goal.at) or ())):
        apart = terrain.range(body._replace(at=part[-1]), goal).pips
        if terrain.length(part) <= move.pips and apart >= STOPS_SHORT_PIPS:
            return part[-1]
    return move.start


def _by_hand(piece: Piece) -> Choice:
    return Choice(BY_HAND.label, Remeasure(True, piece.key), "📏", note=text("battle_only", guy=piece.name))


def _candidates(play: Play, piece: Piece, most: int | None = MOST_CANDIDATES) -> list[Choice]:
    figures = sorted(positions.strangers(play), key=lambda figure: math.dist(figure.at, piece.at or figure.at))
    return [
        Choice(text("battle_figure", figure=figure.id), PlacePiece(piece.key, figure=figure.id), "🧍")
        for figure in figures[:most]
    ]


def without_camera(play: Play) -> tuple[Choice, ...]:
    """The ways to go on when some have not been put on the plate."""
    if not play.fight.to_place:
        return ()
    return (
        Choice(BY_HAND.label, BeginBattle(), BY_HAND.picture, note=BY_HAND.note),
        Choice(text("battle_line_up"), BeginBattle(line_up=True), "🗺️", note=text("battle_line_up_note")),
    )


def _put_on(play: Play, piece: Piece) -> Prompt:
    title = text("battle_put_on", guy=piece.name)
    lines = [text("battle_on_mount", animal=play.piece(piece.mount).name)] if piece.mount else []
    if not play.context.plate.seen:
        hint = "battle_put_on_no_camera" if play.context.status.camera == "none" else "battle_put_on_no_plate"
        choices = (*_candidates(play, piece), *without_camera(play))
        return scene(play, title, choices, about=piece, detail=text(hint), lines=lines)
    # Going on without the camera has a menu of its own, so that one press too many cannot do it.
    unseen = Choice(text("battle_not_seen"), Open("missed", (piece.key,)), "👀")
    candidates = _candidates(play, piece)
    choices = (*candidates, unseen) if candidates else ()
    asked = scene(play, title, choices, about=piece, detail=text("battle_put_on_how"), lines=lines)
    asked = replace(asked, spoken=(for_its_player(play, piece, title),))
    return asked if choices else replace(asked, tap=unseen, awaits_press=False)


def figures(play: Play, about: About) -> Prompt | None:
    """Puts right who is who, for everyone or for the one that it is `about`."""
    standing = positions.on_foot(play)
    if about:
        piece = play.piece(about[0])
        return _which_figure(play, piece) if piece in standing and not play.fight.regrouping else None
    each = () if play.fight.regrouping else standing
    choices = (
        *(for_piece(play, piece, Open("figures", (piece.key,))) for piece in each),
        Choice(text("battle_place_again"), Remeasure(by_hand=False), "📷", note=text("battle_place_again_note")),
        BY_HAND,
    )
    return scene(play, text("battle_figures"), choices, picture="📷")


def _which_figure(play: Play, piece: Piece) -> Prompt:
    swaps = (
        Choice(text("battle_swap", guy=other.name), PlacePiece(piece.key, figure=other.figure), other.picture)
        for other in play.fight.pieces
        if other.key != piece.key and play.context.plate.figure(other.figure)
    )
    again = Choice(text("battle_put_on", guy=piece.name), Remeasure(False, piece.key), "📷")
    choices = (*_candidates(play, piece, None), *swaps, again, _by_hand(piece))
    return scene(play, text("battle_where", guy=piece.name), choices, about=piece)


def missed(play: Play, about: About) -> Prompt | None:
    """The menu for a figure that the camera has missed. It closes by itself if the camera finds the figure."""
    if len(about) != 1 or about != play.fight.to_place[:1] or play.fight.regrouping:
        return None
    piece = play.piece(about[0])
    again = Choice(text("battle_try_again"), Back(), "👀", "green")
    choices = (again, *_candidates(play, piece, None), _by_hand(piece))
    return scene(play, text("battle_where", guy=piece.name), choices, about=piece, detail=text("battle_put_on_missed"))


MENUS = {make.__name__: make for make in (figures, missed)}
