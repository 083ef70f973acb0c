"""Fills in the snapshot: what every game has, and the battle's own part."""

from collections.abc import Iterable, Mapping

from brickref.game.games.battle import (
    awards,
    battle_map,
    duel,
    forms,
    gear,
    movement,
    owners,
    positions,
    tactics,
    throws,
)
from brickref.game.games.battle.catalogue import catalogue
from brickref.game.games.battle.menus.common import thrower
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Fight, Owner, Piece
from brickref.game.games.battle.tables import Entry
from brickref.game.games.battle.views import (
    BattleView,
    EntryView,
    Phase,
    PieceView,
)
from brickref.game.model.standings import SideView, Standing, Up
from brickref.game.model.text import text

RECENT_LINES = 60
LAST_TURNS = 3


def battle_view(play: Play, *, for_phone: bool) -> BattleView:
    fight, listed = play.fight, catalogue(play) if for_phone else None
    if not fight.sides:
        return BattleView(catalogue=listed)
    focus, later = battle_map.focus(play), movement.ahead(play)
    shown = tuple(duel.throw_view(play, throw, index) for index, throw in enumerate(throws.shown(play.battle)))
    rolling = _phase(fight) == "rolling"
    turns_left = fight.turn_limit and max(0, fight.turn_limit - max(1, fight.turn) + 1)
    return BattleView(
        phase=_phase(fight),
        turn=fight.turn,
        ending=fight.ending,
        turn_limit=fight.turn_limit,
        sides=_sides(fight),
        order=fight.order,
        pieces=tuple(_piece(play, piece, later.piece(piece.key).actions) for piece in fight.pieces),
        selected=focus.key if focus else None,
        throws=shown,
        ground=_things(play.kit.items, (dropped.item for dropped in fight.ground)),
        log=play.battle.log[-RECENT_LINES:],
        catalogue=listed,
        judge=forms.of_judge(play) if for_phone and not fight.over else None,
        under_way=not fight.over,
        keypad=rolling and not throws.late_defence(play),
        asked=shown[-1] if rolling else None,
        fixed=play.battle.fixed,
        roster=tuple(piece.key for piece in positions.on_foot(play)),
        duel=duel.view(play),
        results=duel.results(play),
        quick=fight.quick,
        player=owner.badge.name if (owner := _called(play)) else None,
        turns_left=turns_left,
        last_turns=turns_left is not None and turns_left <= LAST_TURNS,
        earlier=play.battle.log[:-RECENT_LINES] if for_phone else (),
    )


def standing(play: Play) -> Standing:
    fight = play.fight
    return Standing(
        players=tuple(side.name for side in fight.sides),
        player=fight.acting,
        scores={side.name: side.score for side in fight.sides},
        winners=fight.winners,
        map=battle_map.draw(play),
        sides=_sides(fight),
        up=_up(play),
        ending=awards.ending(play) if fight.over else None,
    )


def _called(play: Play) -> Owner | None:
    """The player who is to throw, or whose Guy is up."""
    if play.fight.to_place or play.fight.regrouping or not play.fight.owners:
        return None
    if throw := throws.awaited(play.fight):
        return owners.thrower(play, throw)
    guy = None if tactics.up_next(play) else positions.in_hand(play)
    return owners.of(play.fight, guy) if guy else None


def _up(play: Play) -> Up | None:
    fight, owner = play.fight, _called(play)
    if fight.to_place and (name := play.piece(fight.to_place[0]).side):
        side = play.side(name)
        return Up(side.name, side.label, side.colour)
    throw = None if fight.regrouping else throws.awaited(fight)
    if throw and (rolling := thrower(play, throw)):
        label = text("battle_your_throw", side=rolling.label)
        label = text("battle_players_throw", player=owner.badge.name) if owner else label
        return Up(rolling.name, label, rolling.colour, "🎲")
    acting = play.side(fight.acting) if fight.acting else None
    if acting and tactics.up_next(play):
        return Up(acting.name, acting.label, acting.colour, "🤖")
    if acting and owner:
        return Up(acting.name, text("battle_players_go", player=owner.badge.name), acting.colour, owner.badge.animal)
    return Up(acting.name, text("battle_your_go", side=acting.label), acting.colour) if acting else None


def _sides(fight: Fight) -> tuple[SideView, ...]:
    players = {side.name: tuple(each.badge.name for each in owners.on_side(fight, side.name)) for side in fight.sides}
    return tuple(SideView(s.name, s.label, s.colour, s.score, players=players[s.name]) for s in fight.sides)


def _phase(fight: Fight) -> Phase:
    if fight.over:
        return "over"
    if fight.to_place or fight.regrouping:
        return "placing"
    return "rolling" if fight.task else "acting"


def _things(entries: Mapping[str, Entry], keys: Iterable[str]) -> tuple[EntryView, ...]:
    return tuple(EntryView(key, entries[key].name, entries[key].picture) for key in keys)


def _piece(play: Play, piece: Piece, actions_left: int) -> PieceView:
    kit = play.kit
    return PieceView(
        key=piece.key,
        name=piece.name,
        picture=piece.picture,
        portrait=f"portrait-{piece.number}" if piece.portrait else None,
        kind=piece.kind,
        side=piece.side,
        colour=play.colour(piece),
        energy=gear.energy(piece, kit),
        full_energy=gear.full_energy(piece, kit),
        base_energy=piece.base_energy,
        manna=piece.manna,
        actions=piece.actions,
        speed=gear.speed(piece, kit),
        down=piece.down,
        up_on=None if piece.kind == "building" else piece.up_on,
        skills=gear.skills(piece, kit),
        base_skills=piece.skills,
        items=_things(kit.items, piece.items),
        spells=_things(kit.spells, piece.spells),
        charms=_things(kit.spells, (charm.spell for charm in piece.charms)),
        mount=piece.mount,
        temper=piece.temper,
        at=piece.at,
        size=piece.size,
        speeds=piece.speeds,
        damage=(piece.punch or kit.fists) if piece.fights else None,
        on_its_go=piece.fights and piece.side is not None and piece.side == play.fight.acting,
        by_brickref=piece.tactic is not None,
        actions_left=actions_left,
        player=owner.badge.name if (owner := owners.of(play.fight, piece)) else None,
    )
