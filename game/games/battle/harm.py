"""Losing Energy Points, falling down and standing up."""

from brickref.game.games.battle import gear
from brickref.game.games.battle.events import BeatenUp, Hit
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import UNSEEN, Piece
from brickref.game.games.battle.tables import TURNS_DOWN
from brickref.game.model.text import Text, text


def already_down(target: Piece) -> Text | None:
    return text("battle_already_down", target=target.name) if target.down else None


def hurt(play: Play, guy: Piece, target: Piece, damage: int, using: Text) -> None:
    target = play.piece(target.key)
    if target.down:
        return
    target = play.update(target.key, damage=min(target.damage + damage, gear.full_energy(target, play.kit)))
    play.credit(guy, hits=1, biggest_blow=max(0, damage - play.piece(guy.key).deeds.biggest_blow))
    play.credit(target, endured=damage)
    play.events.append(Hit(guy.key, target.key, damage))
    play.tell("battle_hits", guy=guy.name, target=target.name, using=using, count=damage)
    if fall_if_spent(play, target) and target.fights and guy.side and guy.side != target.side:
        play.set_score(guy.side, play.side(guy.side).score + 1)
        play.credit(guy, knockouts=1)


def fall_if_spent(play: Play, piece: Piece) -> bool:
    if piece.down or gear.energy(piece, play.kit) > 0:
        return False
    # What is left of this turn does not count as one of the turns down.
    up_on = play.fight.turn + TURNS_DOWN + 1
    piece = play.update(piece.key, up_on=up_on, actions=0, owed=0, charms=(), origin=None)
    play.events.append(BeatenUp(piece.key))
    play.tell("battle_knocked_down" if piece.kind == "building" else "battle_beaten_up", guy=piece.name)
    if rider := piece if piece.mount else play.rider(piece):
        unseat(play, rider)
    return True


def unseat(play: Play, rider: Piece) -> None:
    """Takes a rider off their animal. The camera saw the two as one figure, which stays with the animal."""
    if rider.mount:
        play.update(rider.mount, figure=rider.figure, seen=rider.seen, at=rider.at)
        play.update(rider.key, mount=None, figure=None if rider.figure is None else UNSEEN, origin=None)


def stand_up(play: Play, piece: Piece, damage: int = 0) -> None:
    play.update(piece.key, up_on=None, damage=damage, just_up=True)
    play.tell("battle_stands_up", guy=piece.name)
