"""What the table's players keep from a fight, which Guys they can call their own, and the last battle again."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from brickref.game.games.battle import awards, catalogue, owners, warbands
from brickref.game.games.battle.commands import NewBattle
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import plain
from brickref.game.games.battle.state import Battle, Piece
from brickref.game.model.album import Album, Best
from brickref.game.model.ending import Award
from brickref.game.model.form import Option
from brickref.game.model.players import Player
from brickref.game.model.text import text


def results(play: Play, given: Sequence[Award]) -> dict[str, Album]:
    """What each player keeps: the awards that were `given` to their pieces.

    They have no photos, since the next battle replaces the pieces' portraits.
    """
    found = {}
    for owner in play.fight.owners:
        theirs = {each.title.code: replace(each, photo=None, name=None) for each in given if each.to in owner.guys}
        pieces = [piece for piece in play.fight.pieces if piece.key in owner.guys]
        found[owner.badge.name] = Album(records=tuple(_records(pieces)), awards=tuple(theirs.values()))
    return found


def _records(pieces: Sequence[Piece]) -> Iterator[Best]:
    for deed in awards.RECORDS:
        if best := max((getattr(piece.deeds, deed) for piece in pieces), default=0):
            yield Best(text(f"battle_best_{deed}", count=best), best, awards.PRAISE.get(deed, "👊"))


def guys(play: Play) -> tuple[Option, ...]:
    return tuple(Option(each.key, each.name, each.picture) for each in catalogue.guys(play))


def renamed_guys(before: Battle, after: Battle) -> dict[str, str]:
    if before.saved == after.saved:
        return {}
    now = after.renamed | {plain(sheet.name): sheet.name for sheet in after.saved}
    return {sheet.name: new for sheet in before.saved if (new := now.get(plain(sheet.name), sheet.name)) != sheet.name}


def without_guys(battle: Battle, player: Player) -> Battle:
    """Without the saved Guys that are this player's, and without the last battle's terms, which may name them."""
    kept = tuple(sheet for sheet in battle.saved if sheet.name not in player.guys)
    return battle if kept == battle.saved else replace(battle, saved=kept, terms=None)


def again(play: Play) -> NewBattle | None:
    """The last battle with this evening's players, if it was between warbands that are still on offer."""
    terms, offer = play.battle.terms, warbands.on_offer(play)
    if terms is None or not all(isinstance(side, str) and side in offer for side in terms.sides):
        return None
    return NewBattle(
        terms.sides,
        terms.ending,
        terms.turns,
        against_brickref=terms.against_brickref,
        quick=play.battle.prefers_quick,
        players=owners.to_be_dealt(play.context.party),
    )
