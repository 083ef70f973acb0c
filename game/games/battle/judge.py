"""The judge's commands, which override the rules."""

from msgspec.structs import asdict, replace

from brickref.game.games.battle import gear, harm, movement, muster, turns
from brickref.game.games.battle.commands import AddPiece, AdjustBattle, AdjustPiece, EndBattle, Newcomer, RemovePiece
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tables import ACTIONS, AVOID, DODGE, FIGHT, WALK_PIPS, Creature, Dice
from brickref.game.model.text import Param, Refused, Text, text, verbatim

# What the judge gets for any number that is left out.
BLANKS: dict[Newcomer, Creature] = {
    "monster": Creature(
        *(verbatim(""), "👹", "monster", 12), speed=WALK_PIPS, skills={FIGHT: 3, AVOID: 2, DODGE: 2}, damage=Dice(1)
    ),
    "animal": Creature(verbatim(""), "🐎", "animal", 12, speeds=(8, 14, 20), temper="friendly"),
    "building": Creature(verbatim(""), "🏰", "building", 30, size=3),
}


def _ruled(play: Play, who: Text, what: Text, value: Param) -> None:
    _rule(play, "battle_judge_sets", who=who, what=what, value=value)


def _rule(play: Play, code: str, **params: Param) -> None:
    """Logs a ruling. If a number is changed in several steps, only the last stays in the log."""
    log = play.battle.log
    same = log and log[-1].code == code and all(log[-1].params.get(key) == params.get(key) for key in ("who", "what"))
    if same and not play.told:
        play.battle = replace(play.battle, log=log[:-1])
    play.tell(code, **params)


def adjust_piece(play: Play, command: AdjustPiece) -> None:
    piece = play.piece(command.guy)
    if (command.speeds or command.temper) and not piece.speeds:
        raise Refused("battle_not_an_animal", guy=piece.name)
    if command.up_on and not piece.down:
        raise Refused("battle_not_down_yet", guy=piece.name)
    for field in ("base_energy", "manna", "actions", "speed", "size", "up_on"):
        if (value := getattr(command, field)) is not None:
            piece = play.update(piece.key, **{field: value})
            _ruled(play, piece.name, text(f"battle_number_{field}"), f"{value:g}")
    for name, level in command.skills.items():
        skill = look_up({**piece.skills, **play.tables.skills}, name)[0]
        if level != piece.skills.get(skill, 0):
            piece = play.update(piece.key, skills=piece.skills | {skill: level})
            _ruled(play, piece.name, play.tables.skill_name(skill), level)
    if command.damage:
        piece = play.update(piece.key, punch=command.damage)
        _ruled(play, piece.name, text("battle_throw_damage"), str(command.damage))
    if command.speeds:
        piece = play.update(piece.key, speeds=command.speeds)
        _ruled(play, piece.name, text("battle_number_speed"), tuple(map(str, command.speeds)))
    if command.temper:
        piece = play.update(piece.key, temper=command.temper)
        _ruled(play, piece.name, text("battle_temper"), text(f"battle_temper_{command.temper}"))
    piece = _equip(play, piece, command)
    if command.energy is not None:
        piece = _set_energy(play, piece, command.energy)
    harm.fall_if_spent(play, piece)


def _equip(play: Play, piece: Piece, command: AdjustPiece) -> Piece:
    if command.items is not None:
        items = tuple(look_up(play.tables.items | play.kit.items, name)[0] for name in command.items)
        play.pack(items=items)
        piece = play.update(piece.key, items=items)
    if command.spells is not None:
        spells = dict.fromkeys(look_up(play.tables.spells | play.kit.spells, name)[0] for name in command.spells)
        play.pack(spells=spells)
        piece = play.update(piece.key, spells=tuple(spells))
    if command.items is not None or command.spells is not None:
        play.tell("battle_judge_equips", guy=piece.name)
    return piece


def _set_energy(play: Play, piece: Piece, energy: int) -> Piece:
    """Sets a Guy's Energy Points. A value above their maximum raises the maximum."""
    _ruled(play, piece.name, text("battle_number_energy"), energy)
    if piece.down and energy:
        harm.stand_up(play, piece)
    spare = gear.full_energy(piece, play.kit) - energy
    return play.update(piece.key, damage=max(0, spare), base_energy=piece.base_energy - min(0, spare))


def adjust_battle(play: Play, command: AdjustBattle) -> None:
    if command.turn:
        _set_turn(play, command.turn)
    if command.turns:
        play.change(turn_limit=command.turns)
        _rule(play, "battle_judge_limit", turn=command.turns)
    elif command.turns == 0:
        play.change(turn_limit=None, ending="judge" if play.fight.ending == "turns" else play.fight.ending)
        _rule(play, "battle_judge_no_limit")
    for name, score in command.scores.items():
        if (side := play.side(name)).score != score:
            play.set_score(side.name, score)
            _ruled(play, side.label, text("battle_number_score"), score)


def _set_turn(play: Play, turn: int) -> None:
    """Sets the turn counter. Guys who are down, and spells that last, have as long to go as before."""
    if not play.fight.turn:
        raise Refused("battle_place_first")
    later = turn - play.fight.turn
    for piece in play.fight.pieces:
        charms = tuple(replace(charm, until=charm.until + later) for charm in piece.charms)
        play.update(piece.key, charms=charms, up_on=piece.up_on and max(1, piece.up_on + later))
    play.change(turn=turn)
    _rule(play, "battle_judge_turn", turn=turn)


def _judges_side(play: Play) -> str:
    side = next((side.name for side in play.fight.sides if side.judges), None)
    side = side or muster.add_side(play, "monsters", text("battle_monsters"), judges=True)
    if play.fight.order and side not in play.fight.order:
        play.change(order=(*play.fight.order, side))
    task = play.fight.task
    if task and task.kind == "initiative" and side not in task.using:
        play.change(task=replace(task, using=(*task.using, side)))
    return side


def _is_known(play: Play, command: AddPiece) -> bool:
    """Whether the command means an entry of the tables. A monster called "Horse" is not the tables' horse."""
    found = None if command.own else muster.find(play, command.name)
    return found is not None and command.kind in (None, found[1].kind if isinstance(found[1], Creature) else "guy")


def add_piece(play: Play, command: AddPiece) -> None:
    side = play.side(command.side).name if command.side else None
    if _is_known(play, command):
        piece = muster.recruit(play, command.name, side)
    else:
        kind, key = command.kind or "monster", command.name.strip()
        blank = replace(BLANKS[kind], name=text(f"battle_kind_{kind}") if key == kind else verbatim(key))
        piece = muster.add(play, muster.from_creature(key, blank, side))
    given = asdict(command) | {"base_energy": command.energy, "punch": command.damage}
    if command.skills is not None:
        given["skills"] = {look_up(play.tables.skills, name)[0]: level for name, level in command.skills.items()}
    numbers = ("base_energy", "speed", "size", "skills", "punch", *(("speeds", "temper") if piece.speeds else ()))
    play.update(piece.key, **{name: given[name] for name in numbers if given[name] is not None})
    side = side or (_judges_side(play) if piece.fights else None)
    for key in filter(None, (piece.key, piece.mount)):
        play.update(key, side=side, actions=0 if piece.kind == "building" else ACTIONS)
    if command.at:
        movement.set_down(play, piece, command.at)
    if command.at or (play.fight.turn and not any(each.at for each in play.fight.pieces)):
        play.change(to_place=play.fight.to_place[:-1])
    play.tell("battle_joins", guy=piece.name)


def remove_piece(play: Play, command: RemovePiece) -> None:
    piece, task = play.piece(command.guy), play.fight.task
    if task and piece.key in (task.guy, task.target):
        raise Refused("battle_dice_first")
    if rider := piece if piece.mount else play.rider(piece):
        harm.unseat(play, rider)
    play.change(
        pieces=tuple(each for each in play.fight.pieces if each.key != piece.key),
        to_place=tuple(key for key in play.fight.to_place if key != piece.key),
        target=None,
    )
    play.tell("battle_leaves", guy=piece.name)


def end_battle(play: Play, command: EndBattle) -> None:
    if command.winners is None:
        turns.finish(play, turns.best(play.fight.sides))
    else:
        named = {play.side(name).name for name in command.winners}
        turns.finish(play, [side for side in play.fight.sides if side.name in named])
