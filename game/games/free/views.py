"""Free play's part of the snapshot."""

from brickref.game.games.free import faces, menus
from brickref.game.games.free.faces import FaceView
from brickref.game.games.free.state import Free, FreeContext, Meanings
from brickref.game.model.rules import Viewer
from brickref.game.model.standings import SideView, Standing, Up
from brickref.game.model.text import Text, text, verbatim
from brickref.game.model.values import Frozen


class TallyView(Frozen, frozen=True):
    face: FaceView
    count: int


class FreeView(Frozen, frozen=True):
    """`faces` and `saved` are for a phone's editor, and empty for anyone else."""

    dice: tuple[FaceView, ...] = ()
    total: int | None = None
    called: tuple[Text, ...] = ()
    tally: tuple[TallyView, ...] = ()
    round_s: int = 0
    using: str | None = None
    faces: tuple[FaceView, ...] = ()
    saved: tuple[Meanings, ...] = ()


def view(state: Free, viewer: Viewer, context: FreeContext) -> FreeView:
    throw, for_phone = state.throw, viewer.kind == "phone"
    tiles = faces.tiles(context.status.taught)
    looks = {tile: faces.look(state.face_of(tile)) for tile in (*tiles, *state.tally)}
    return FreeView(
        dice=tuple(faces.look(die.face) for die in throw.dice) if throw else (),
        total=menus.total(throw) if throw else None,
        called=(menus.said(throw), *menus.lines(throw)) if throw else (),
        tally=tuple(TallyView(look, state.tally[tile]) for tile, look in looks.items() if tile in state.tally),
        round_s=state.round_s,
        using=state.using,
        faces=tuple(looks[tile] for tile in tiles) if for_phone else (),
        saved=state.saved if for_phone else (),
    )


def standing(state: Free) -> Standing:
    turns = state.turns
    if not turns.players:
        return Standing(clock=state.clock)
    up = turns.players[turns.up].badge
    sides = (
        SideView(badge.name, verbatim(badge.name), badge.colour, score, badge.animal, (badge.name,), badge.portrait)
        for badge, score in ((each.badge, each.score) for each in turns.players)
    )
    return Standing(
        players=tuple(turns.scores),
        player=up.name,
        scores=turns.scores,
        clock=state.clock,
        sides=tuple(sides),
        up=Up(up.name, text("free_your_turn", player=up.name), up.colour, up.animal),
    )
