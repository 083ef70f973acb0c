"""Walking and riding. A move that the camera saw is provisional until something confirms it."""

import math
from dataclasses import dataclass
from typing import get_args

from msgspec.structs import replace

from brickref.game.games.battle import gear
from brickref.game.games.battle.commands import Gait, ItIsBack, LetStay, Move
from brickref.game.games.battle.play import AnyPlay, Play
from brickref.game.games.battle.state import BlindMove, Fight, Piece
from brickref.game.games.battle.terrain import NO_WAY
from brickref.game.model.text import Refused, Text, text
from brickref.game.model.values import Spot

GAITS: tuple[Gait, ...] = get_args(Gait)
REPLACED_PIPS = 1  # a figure that is lifted and put back is seldom on the very same studs
STOOD_UP_PIPS = 3  # nor are the feet of one that was lying down
NUDGED_PIPS = 3  # out of turn, this far is making room, and any further is flagged


@dataclass(frozen=True)
class Trip:
    """A move of `pips`, out of the `most` that its `strides` allow.

    A stride costs the walker, or the mount, an action.
    """

    pips: int
    most: int
    strides: int
    pace: int | None = None

    @property
    def too_far(self) -> bool:
        return self.pips > self.most


def _trip(pips: int, speed: int, actions: int, pace: int | None = None) -> Trip:
    strides = min(actions, math.ceil(pips / speed) if speed else actions)
    return Trip(pips, strides * speed, strides, pace)


def paces(play: Play, rider: Piece) -> range:
    """The speeds that a rider has the actions for. Each step above the animal's speed so far this turn costs one."""
    reached = play.piece(rider.mount).pace if rider.mount else 0
    return range(min(len(GAITS), reached + rider.actions + 1))


def trip(play: Play, guy: Piece, pips: int, gait: Gait | None = None) -> Trip:
    """Works out what a move costs. A rider who names no speed goes at the one that leaves the most actions."""
    if guy.mount is None:
        return _trip(pips, gear.speed(guy, play.kit), guy.actions)
    animal = play.piece(guy.mount)
    allowed = [GAITS.index(gait)] if gait else list(paces(play, guy))
    trips = [_trip(pips, animal.speeds[pace], animal.actions, pace) for pace in allowed]
    possible = [each for each in trips if not each.too_far] or trips[-1:]
    return min(possible, key=lambda each: (max(animal.pace, each.pace or 0), each.strides))


def provisional(play: Play, guy: Piece) -> Trip | None:
    """The move that the Guy has made on the plate or the map, and that is not yet paid for."""
    if guy.origin is None or guy.at is None:
        return None
    pips = play.walk(guy, guy.origin, guy.at)
    return trip(play, guy, pips) if pips > (STOOD_UP_PIPS if guy.just_up else REPLACED_PIPS) else None


def objection(guy: Piece, planned: Trip) -> Text | None:
    if not planned.too_far:
        return None
    if planned.pips == NO_WAY:
        return text("battle_no_way", guy=guy.name)
    if planned.most == 0:
        return text("battle_cannot_move", guy=guy.name)
    return text("battle_too_far", guy=guy.name, pips=planned.pips, most=planned.most)


def overstepper(play: Play) -> tuple[Piece, Trip] | None:
    """The first Guy whose provisional move is too long, with that move."""
    for guy in play.fight.pieces:
        if (planned := provisional(play, guy)) and planned.too_far:
            return guy, planned
    return None


def set_down(play: Play, guy: Piece, at: Spot | None) -> None:
    play.update(guy.key, at=at, blind_move=None)
    if guy.mount:
        play.update(guy.mount, at=at)


def shift(play: Play, piece: Piece, to: Spot) -> None:
    """The piece now stands at `to`. Only on its own side's go is that a move."""
    set_down(play, piece, to)
    if piece.at is None or not piece.fights or piece.down:
        return
    if piece.was_at and play.terrain.pips(piece.was_at, to) <= NUDGED_PIPS:
        play.update(piece.key, was_at=None, origin=None)
    elif piece.side is not None and piece.side == play.fight.acting:
        if provisional(play, play.update(piece.key, origin=piece.origin or piece.at)):
            play.update(piece.key, was_at=None)
            play.change(selected=piece.key, target=None)
    elif play.fight.turn and not piece.stood and play.terrain.pips(piece.at, to) > NUDGED_PIPS:
        play.update(piece.key, was_at=piece.was_at or piece.at)


def out_of_turn(play: Play) -> list[Piece]:
    """The pieces that were moved when it was not their go. That costs no action, but the map flags them."""
    return [piece for piece in play.fight.pieces if piece.was_at and piece.at and not piece.down]


def taken_back(earlier: Fight, later: Fight) -> Fight:
    """The `earlier` fight, for an undo or a fixed die.

    The real figures stay where they are. A piece that has moved since, and whose go is yet to come, is marked with
    where it `stood`, so that the move counts on its go.
    """
    now = {piece.key: piece for piece in later.pieces}

    def marked(piece: Piece) -> Piece:
        since = now.get(piece.key, piece)
        moved = piece.figure is not None and (since.at != piece.at or since.stood or since.seen != piece.seen)
        waits = piece.fights and not piece.down and piece.side != earlier.acting and earlier.turn > 0
        return replace(piece, stood=piece.stood or piece.at) if moved and waits else piece

    return replace(earlier, pieces=tuple(map(marked, earlier.pieces)))


def strayed(play: Play) -> list[tuple[Piece, Spot]]:
    """Those who have moved ahead of their go, each with where it stood."""
    return [
        (piece, piece.stood)
        for piece in play.fight.pieces
        if piece.stood and piece.at and not piece.down and play.terrain.pips(piece.stood, piece.at) > REPLACED_PIPS
    ]


def confirm_all(play: Play, but: str | None = None) -> None:
    for guy in play.fight.pieces:
        if guy.origin is None or guy.key == but:
            continue
        if planned := provisional(play, guy):
            play.insist(objection(guy, planned))
            _pay(play, guy, planned)
        play.update(guy.key, origin=None, just_up=False)


def ahead(play: AnyPlay) -> AnyPlay:
    """The battle as it will be once the provisional moves are confirmed. Any action confirms them."""
    later = play.fork()
    later.overruled = True
    confirm_all(later)
    return later


def _pay(play: Play, guy: Piece, planned: Trip) -> None:
    play.credit(guy, pips=planned.pips)
    if guy.mount is None or planned.pace is None:
        play.update(guy.key, actions=guy.actions - planned.strides)
        play.tell("battle_moves", guy=guy.name, count=planned.pips)
        return
    animal = play.piece(guy.mount)
    pace = max(animal.pace, planned.pace)
    play.update(animal.key, actions=animal.actions - planned.strides, pace=pace)
    play.update(guy.key, actions=max(0, guy.actions - (pace - animal.pace)))
    play.tell("battle_rides", guy=guy.name, count=planned.pips, gait=text(f"battle_gait_{GAITS[planned.pace]}"))


def move(play: Play, command: Move) -> None:
    guy = play.piece(command.guy)
    guy = play.rider(guy) or guy
    confirm_all(play, but=guy.key)
    start, end = guy.origin or guy.at, command.to or guy.at
    pips = command.pips
    if pips is None and start and end and (command.to or provisional(play, guy)):
        pips = play.walk(guy, start, end)
    if pips is None:
        raise Refused("battle_how_far", guy=guy.name)
    planned = trip(play, guy, pips, command.speed)
    play.insist(play.cannot_act(guy, cost=0))
    if planned.pace is not None and planned.pace not in paces(play, guy):
        play.insist(text("battle_cannot_hold_on", guy=guy.name))
    play.insist(objection(guy, planned))
    _pay(play, guy, planned)
    # After a move measured by hand, only a camera can know where the Guy ended up.
    known = command.to or guy.origin or play.watched(guy) or pips == 0
    set_down(play, guy, end if known else None)
    play.update(guy.key, origin=None, just_up=False, was_at=None, blind_move=None if known else _blind(guy, pips))
    play.spend(guy, 0)


def let_stay(play: Play, command: LetStay) -> None:
    move(play, command)
    play.update(command.guy, stays=True)


def _blind(guy: Piece, pips: int) -> BlindMove | None:
    if guy.blind_move:
        return BlindMove(guy.blind_move.start, guy.blind_move.pips + pips)
    return BlindMove(guy.at, pips) if guy.at else None


def put_back(play: Play, command: ItIsBack) -> None:
    guy = play.piece(command.guy)
    set_down(play, guy, guy.origin or guy.at)
    play.update(guy.key, origin=None)
