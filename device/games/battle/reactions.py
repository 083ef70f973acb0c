"""What the table says, shows and sounds in a battle."""

from collections.abc import Iterator
from itertools import takewhile

from brickref.device.parts.announcements import Call, Change, Effect, Hush, Moment, Reaction, Reactions
from brickref.game.games.battle.events import (
    AttackMissed,
    BeatenUp,
    DieFixed,
    Hit,
    Logged,
    SideUp,
    SpellCast,
    TableAttacks,
    TableMoves,
)
from brickref.game.games.battle.tables import ACTIONS, AVERAGE
from brickref.game.games.battle.views import BattleView, Corner, PieceView
from brickref.game.model.ending import Ending
from brickref.game.model.events import Event, Rolled, Won
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.text import Text, text

SPELLS = {"battle_casts", "battle_fizzles"}
TOLD = {  # the lines of the story that are read out as they stand
    *SPELLS,
    "battle_begins",
    "battle_healed",
    "battle_stands_up",
    "battle_charge_fails",
    "battle_won",
    "battle_no_winner",
}
RETOLD = {  # in fewer words, and not the same each time
    "battle_check_works": "battle_call_manages",
    "battle_check_fails": "battle_call_fails",
    "battle_fizzles": "battle_call_fizzles",
}
MOST_AWARDS_READ = 8


def _view(snapshot: Snapshot) -> BattleView:
    return snapshot.part(BattleView) or BattleView()


def _piece(change: Change, key: str) -> PieceView:
    return next(piece for each in (change.after, change.before) for piece in _view(each).pieces if piece.key == key)


def _around(event: Event, change: Change) -> tuple[tuple[Event, ...], tuple[Event, ...]]:
    """The events of the change before this one, and after it."""
    place = next(place for place, each in enumerate(change.events) if each is event)
    return change.events[:place], change.events[place + 1 :]


def _same_deed(event: Event, change: Change) -> list[Event]:
    """The events that follow from the same dice."""
    return list(takewhile(lambda each: not isinstance(each, Rolled | TableAttacks), _around(event, change)[1]))


def _shown_after_s(event: Event, change: Change) -> float:
    """How long it is until the screen comes to the dice that led to this event. Each throw is one `Rolled`."""
    battle = _view(change.after)
    thrown = sum(not throw.missing for throw in battle.throws)
    before, after = (sum(isinstance(each, Rolled) for each in part) for part in _around(event, change))
    first, own = thrown - after - before, thrown - after - 1
    return sum(result.seconds for result in battle.results if first <= result.throws[-1] < own)


def _is_foe(piece: PieceView, change: Change) -> bool:
    """Whether the table plays its whole side. The voice is on the players' side."""
    fighters = (each for each in _view(change.after).pieces if each.side == piece.side and each.damage)
    return piece.by_brickref and all(each.by_brickref for each in fighters)


def _blows(event: Hit | AttackMissed, change: Change) -> list[Hit | AttackMissed]:
    """The blows that are told in one sentence: in quick play, all of this Guy's at this target in one change."""
    if not _view(change.after).quick:
        return [event]
    blows = (each for each in change.events if isinstance(each, Hit | AttackMissed))
    return [each for each in blows if (each.guy, each.target) == (event.guy, event.target)]


def _rolled(event: Rolled, change: Change) -> Iterator[Reaction]:
    if not any(isinstance(each, Rolled) for each in _around(event, change)[0]):
        up = change.before.up
        yield from (Moment("roll", up.colour if up else None, up.side if up else None, picture="🎲"), Effect("roll"))


def _hit(event: Hit, change: Change) -> Iterator[Reaction]:
    guy, target, later = _piece(change, event.guy), _piece(change, event.target), _shown_after_s(event, change)
    yield Moment("hit", guy.colour, guy.side, event.damage, target.picture, target.name, target.key, later)
    yield Effect("hit")
    hits = [each for each in _blows(event, change) if isinstance(each, Hit)]
    if event is hits[-1] and not (_view(change.after).quick and BeatenUp(target.key) in _same_deed(event, change)):
        code = "battle_call_hurt" if _is_foe(guy, change) else "battle_call_hit"
        yield Call(text(code, guy=guy.name, target=target.name, count=sum(hit.damage for hit in hits)))


def _missed(event: AttackMissed, change: Change) -> Iterator[Reaction]:
    guy, target, later = _piece(change, event.guy), _piece(change, event.target), _shown_after_s(event, change)
    yield Moment("miss", target.colour, target.side, None, target.picture, target.name, target.key, later)
    yield Effect("miss")
    blows = _blows(event, change)
    if event is not blows[-1] or any(isinstance(each, Hit) for each in blows):
        return
    if not any(isinstance(each, Logged) and each.line.code in TOLD for each in _around(event, change)[1][:1]):
        code = "battle_call_safe" if _is_foe(guy, change) else "battle_call_miss"
        yield Call(text(code, guy=guy.name, target=target.name))


def _beaten_up(event: BeatenUp, change: Change) -> Iterator[Reaction]:
    guy, later = _piece(change, event.guy), _shown_after_s(event, change)
    hits = (hit for hit in reversed(_around(event, change)[0]) if isinstance(hit, Hit))
    by = next((_piece(change, hit.guy) for hit in hits), guy)
    yield from (Moment("knockout", by.colour, by.side, None, guy.picture, guy.name, guy.key, later), Effect("fall"))
    falls = "battle_call_felled" if by != guy and _is_foe(by, change) else "battle_call_falls"
    yield Call(text("battle_knocked_down" if guy.kind == "building" else falls, guy=guy.name))


def _spell(event: SpellCast, change: Change) -> Iterator[Reaction]:
    guy, later = _piece(change, event.guy), _shown_after_s(event, change)
    spell = next((spell for spell in guy.spells if spell.key == event.spell), None)
    picture, label = (spell.picture, spell.name) if spell else ("✨", None)
    yield from (Moment("spell", guy.colour, guy.side, None, picture, label, event.target, later), Effect("spell"))


def _table_attacks(event: TableAttacks, change: Change) -> Iterator[Reaction]:
    """Announces an attack by the table's piece. Two in a row at the same target are announced once."""
    earlier = [each for each in _around(event, change)[0] if isinstance(each, TableAttacks)]
    if earlier[-1:] != [event]:
        yield Call(event.line)


def _side_up(event: SideUp, change: Change) -> Iterator[Reaction]:
    """Calls the side whose go it is, unless Brickref plays it or figures have yet to be put on the plate."""
    up = change.after.up
    if up and up.side == event.side and up.label.code == "battle_your_go" and _view(change.after).phase != "placing":
        yield from (Call(text("battle_call_up", side=label)) for label in change.labels([event.side]))


def _table_moves(event: TableMoves, change: Change) -> Iterator[Reaction]:
    yield Call(event.line)


def _spoken(line: Text) -> Text:
    return text(RETOLD[line.code], guy=line.params["guy"]) if line.code in RETOLD else line


def _said_by_what_follows(event: Logged, change: Change) -> bool:
    """Whether a spell needs no call: in quick play, one that heals or raises someone is told by its effect alone."""
    effects = (each for each in _around(event, change)[1][:1] if isinstance(each, Logged))
    helps = any(each.line.code in ("battle_healed", "battle_stands_up") for each in effects)
    return _view(change.after).quick and event.line.code == "battle_casts" and helps


def _logged(event: Logged, change: Change) -> Iterator[Reaction]:
    if event.line.code in (*TOLD, *RETOLD) and not _said_by_what_follows(event, change):
        yield Call(_spoken(event.line))
    battle = _view(change.after)
    is_new_turn = event.line == text("battle_turn", turn=battle.turn) and battle.turn > 1 and battle.under_way
    if is_new_turn and battle.turns_left and battle.last_turns:
        yield Call(text("battle_call_turns_left", count=battle.turns_left))


def _die_fixed(event: DieFixed, change: Change) -> Iterator[Reaction]:
    yield from (Hush(), Call(event.line))
    if (duel := _view(change.after).duel) and duel.outcome:
        yield from (Call(_spoken(line)) for line in duel.lines)
    if change.has(Won):
        yield Call(_view(change.after).log[-1])


def _won(event: Won, change: Change) -> Iterator[Reaction]:
    if event.winners:
        yield from (Moment("win", change.colour(event.winners[0]), event.winners[0], picture="🏆"), Effect("win"))
    for record in change.after.ending.records[:1] if change.after.ending else ():
        yield from (Moment("record", picture="🌟", label=record), Effect("record"), Call(text("battle_call_record")))


def _dice(corner: Corner, battle: BattleView) -> Iterator[Call]:
    throw = next(throw for throw in corner.throws if throw.missing)
    if throw.dice:
        yield Call(text("battle_dice_more", count=throw.missing))
        return
    purpose = throw.purpose if throw.purpose in ("initiative", "attack", "defence", "damage") else "throw"
    if battle.player and purpose in ("attack", "defence", "throw"):
        yield Call(text("battle_call_player_throws", player=battle.player, who=corner.name, count=throw.missing))
    else:
        yield Call(text(f"battle_call_{purpose}", who=battle.player or corner.name, count=throw.missing))
    # What counts is explained in the first turn, and after that only where it is not the usual.
    explain = not battle.quick and (battle.turn == 1 or throw.difficulty != AVERAGE)
    if throw.difficulty and throw.purpose != "defence" and explain:
        yield Call(text("battle_call_needs", difficulty=throw.difficulty), "instruction")


def _now(snapshot: Snapshot) -> Iterator[Call]:
    """Who is up. What they are to do is in the prompt."""
    battle, prompt = _view(snapshot), snapshot.prompt
    if prompt.can_go_back:
        return
    if battle.phase == "rolling":
        up = (corner for corner in battle.duel.corners if corner.up) if battle.duel else ()
        yield from (call for corner in up for call in _dice(corner, battle))
    elif battle.player and prompt.spoken:
        fresh = (piece for piece in battle.pieces if piece.key == battle.selected and piece.actions_left >= ACTIONS)
        yield from (Call(text("battle_call_player", player=battle.player, guy=piece.name)) for piece in fresh)
    elif snapshot.ending and len(snapshot.ending.awards) <= MOST_AWARDS_READ:
        yield from _awards(snapshot.ending, battle)


def _awards(ending: Ending, battle: BattleView) -> Iterator[Call]:
    """One for each player, however many Guys they had."""
    players, called = {piece.key: piece.player for piece in battle.pieces}, set()
    for award in ending.awards:
        player = players.get(award.to)
        if player is None or player not in called:
            called.add(player)
            yield Call(text("battle_call_award", who=player or award.name or award.to, award=award.title))


def _waits(snapshot: Snapshot) -> bool:
    """Whether the battle is waiting for the players. It is not while a result is on the screen."""
    battle = _view(snapshot)
    return not (battle.phase == "rolling" and battle.duel and battle.duel.outcome)


REACTIONS = Reactions(
    on={
        Rolled: _rolled,
        Hit: _hit,
        AttackMissed: _missed,
        BeatenUp: _beaten_up,
        SpellCast: _spell,
        SideUp: _side_up,
        TableAttacks: _table_attacks,
        TableMoves: _table_moves,
        Logged: _logged,
        DieFixed: _die_fixed,
        Won: _won,
    },
    now=_now,
    waits=_waits,
)
