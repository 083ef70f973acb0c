"""Questions about where a Guy is."""

import math

from brickref.game.battle import tracking
from brickref.game.battle.commands import Begin, Place, Remeasure
from brickref.game.battle.menus.parts import for_piece, scene
from brickref.game.battle.play import Play
from brickref.game.battle.state import Piece
from brickref.game.prompt import Choice, Prompt
from brickref.game.text import text

MOST_CANDIDATES = 6
BY_HAND = Choice(text("battle_by_hand"), Remeasure(by_hand=True), "📏", note=text("battle_by_hand_note"))


def regroup(play: Play) -> Prompt:
    return scene(
        play,
        text("battle_regroup"),
        (Choice(text("go_on"), Begin(), "▶️", "green"), BY_HAND),
        detail=text("battle_regroup_waiting"),
        picture="🚩",
    )


def where(play: Play, piece: Piece) -> Prompt:
    if piece.key in play.fight.to_place:
        return _put_on(play, piece)
    if piece.doubted and piece.figure is not None:
        others = [each for each in play.fight.pieces if each.figure is not None and each.key != piece.key]
        choices = (
            Choice(text("yes"), Place(piece.key, figure=piece.figure), "👍", "green"),
            *(for_piece(play, other, Place(other.key, figure=piece.figure)) for other in others),
        )
        return scene(play, text("battle_is_this", guy=piece.name), choices, about=piece)
    stays = Choice(text("battle_stays"), Place(piece.key), "🚩")
    choices = (*_candidates(play, piece), stays, BY_HAND)
    return scene(play, text("battle_where", guy=piece.name), choices, about=piece, detail=text("battle_where_how"))


def _candidates(play: Play, piece: Piece) -> list[Choice]:
    figures = sorted(tracking.strangers(play), key=lambda figure: math.dist(figure.at, piece.at or figure.at))
    return [
        Choice(text("battle_figure", figure=figure.id), Place(piece.key, figure=figure.id), "🧍")
        for figure in figures[:MOST_CANDIDATES]
    ]


def _put_on(play: Play, piece: Piece) -> Prompt:
    plate_seen, camera = play.context.plate.seen, play.context.status.camera != "none"
    line_up = Choice(text("battle_line_up"), Begin(line_up=True), "🗺️", note=text("battle_line_up_note"))
    by_hand = Choice(BY_HAND.label, Begin(), BY_HAND.picture, note=BY_HAND.note)
    hint = "battle_put_on_how" if plate_seen else "battle_put_on_no_plate" if camera else "battle_put_on_no_camera"
    return scene(
        play,
        text("battle_put_on", guy=piece.name),
        (*_candidates(play, piece), by_hand, line_up),
        about=piece,
        detail=text(hint),
        lines=(text("battle_on_mount", animal=play.piece(piece.mount).name),) if piece.mount else (),
    )
