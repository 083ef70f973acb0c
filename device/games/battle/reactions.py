"""What the table says, shows and sounds in a battle."""

from collections.abc import Iterator

from brickref.device.parts.announcements import Call, Change, Effect, Hush, Moment, Reaction, Reactions
from brickref.game.games.battle.events import (
    AttackMissed,
    BeatenUp,
    DieFixed,
    Hit,
    Logged,
    SideUp,
    SpellCast,
    TableMoves,
)
from brickref.game.games.battle.views import BattleView, Corner, PieceView
from brickref.game.model.events import Rolled, Won
from brickref.game.model.snapshot import PromptView, Snapshot
from brickref.game.model.text import Text, text

SPELLS = {"battle_casts", "battle_fizzles"}
TOLD = {  # the lines of the story that are read out as they stand
    *SPELLS,
    "battle_begins",
    "battle_healed",
    "battle_stands_up",
    "battle_check_works",
    "battle_check_fails",
    "battle_won",
    "battle_no_winner",
}
OFFERS = {"battle_throw_to_hit", "battle_throw_to_cast"}
NEXT = {"battle_next_side", "battle_next_turn"}


def _view(snapshot: Snapshot) -> BattleView:
    return snapshot.part(BattleView) or BattleView()


def _piece(change: Change, key: str) -> PieceView:
    return next(piece for each in (change.after, change.before) for piece in _view(each).pieces if piece.key == key)


def _rolled(event: Rolled, change: Change) -> Iterator[Reaction]:
    up = change.before.up
    yield from (Moment("roll", up.colour if up else None, up.side if up else None, picture="🎲"), Effect("roll"))


def _hit(event: Hit, change: Change) -> Iterator[Reaction]:
    guy, target = _piece(change, event.guy), _piece(change, event.target)
    yield Moment("hit", guy.colour, guy.side, event.damage, target.picture, target.name, target.key)
    yield Effect("hit")
    yield Call(text("battle_call_hit", guy=guy.name, target=target.name, count=event.damage))


def _missed(event: AttackMissed, change: Change) -> Iterator[Reaction]:
    guy, target = _piece(change, event.guy), _piece(change, event.target)
    yield Moment("miss", target.colour, target.side, None, target.picture, target.name, target.key)
    yield Effect("miss")
    if not any(isinstance(each, Logged) and each.line.code in SPELLS for each in change.events):
        yield Call(text("battle_call_miss", guy=guy.name, target=target.name))


def _beaten_up(event: BeatenUp, change: Change) -> Iterator[Reaction]:
    guy = _piece(change, event.guy)
    by = next((_piece(change, hit.guy) for hit in change.events if isinstance(hit, Hit)), guy)
    yield from (Moment("knockout", by.colour, by.side, None, guy.picture, guy.name, guy.key), Effect("fall"))
    yield Call(text("battle_knocked_down" if guy.kind == "building" else "battle_call_falls", guy=guy.name))


def _spell(event: SpellCast, change: Change) -> Iterator[Reaction]:
    guy = _piece(change, event.guy)
    spell = next((spell for spell in guy.spells if spell.key == event.spell), None)
    picture, label = (spell.picture, spell.name) if spell else ("✨", None)
    yield from (Moment("spell", guy.colour, guy.side, None, picture, label, event.target), Effect("spell"))


def _side_up(event: SideUp, change: Change) -> Iterator[Reaction]:
    up = change.after.up
    if up and up.side == event.side and up.label.code == "battle_your_go":  # not if Brickref plays it
        yield from (Call(text("battle_call_up", side=label)) for label in change.labels([event.side]))


def _table_moves(event: TableMoves, change: Change) -> Iterator[Reaction]:
    yield Call(event.line)


def _logged(event: Logged, change: Change) -> Iterator[Reaction]:
    if event.line.code in TOLD:
        yield Call(event.line)


def _die_fixed(event: DieFixed, change: Change) -> Iterator[Reaction]:
    yield from (Hush(), Call(event.line))
    if (duel := _view(change.after).duel) and duel.outcome:
        yield from map(Call, duel.lines)
    if change.has(Won):
        yield Call(_view(change.after).log[-1])


def _won(event: Won, change: Change) -> Iterator[Reaction]:
    if event.winners:
        yield from (Moment("win", change.colour(event.winners[0]), event.winners[0], picture="🏆"), Effect("win"))
    for record in change.after.ending.records[:1] if change.after.ending else ():
        yield from (Moment("record", picture="🌟", label=record), Effect("record"), Call(text("battle_call_record")))


def _dice(corner: Corner) -> Iterator[Call]:
    throw = next(throw for throw in corner.throws if throw.missing)
    if throw.dice:
        yield Call(text("battle_dice_more", count=throw.missing))
        return
    purpose = throw.purpose if throw.purpose in ("initiative", "attack", "defence", "damage") else "throw"
    yield Call(text(f"battle_call_{purpose}", who=corner.name, count=throw.missing))
    if throw.difficulty and throw.purpose != "defence":
        yield Call(text("battle_call_needs", difficulty=throw.difficulty), "instruction")


def _hints(prompt: PromptView) -> Iterator[Call]:
    for line in filter(None, (prompt.detail, *prompt.lines)):
        named = line.params.get("value") if line.code == "battle_value" else None
        if isinstance(named, Text) and named.code in OFFERS:
            yield Call(line, "instruction")
        elif line.code in OFFERS:
            guy = prompt.title.params.get("guy")
            yield Call(text("battle_value", what=guy, value=line) if guy else line, "instruction")
        elif line.code in NEXT:
            yield Call(line, "instruction")


def _now(snapshot: Snapshot) -> Iterator[Call]:
    battle, prompt = _view(snapshot), snapshot.prompt
    if battle.phase == "rolling":
        up = (corner for corner in battle.duel.corners if corner.up) if battle.duel and not prompt.can_go_back else ()
        yield from (call for corner in up for call in _dice(corner))
    elif battle.phase == "acting" and not prompt.can_go_back:
        yield from _hints(prompt)


def _waits(snapshot: Snapshot) -> bool:
    """While a result is on the screen, the next throw waits for its call."""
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
        TableMoves: _table_moves,
        Logged: _logged,
        DieFixed: _die_fixed,
        Won: _won,
    },
    now=_now,
    waits=_waits,
)
