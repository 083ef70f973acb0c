"""Casting spells, and what they do."""

from brickref.game.games.battle import attacks, gear, harm
from brickref.game.games.battle.commands import Cast
from brickref.game.games.battle.events import AttackMissed, SpellCast
from brickref.game.games.battle.play import Play, out_of_reach
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.state import Charm, Piece, Task
from brickref.game.games.battle.tables import Spell
from brickref.game.games.battle.task_dice import TaskDice
from brickref.game.model.plate import Range
from brickref.game.model.text import Refused, Text, text

FOR_FOES = ("hurt", "freeze", "disarm", "tame")


def held_weapon(play: Play, piece: Piece) -> str | None:
    items = play.kit.items
    return next((key for key in piece.items if items[key].slot == "hand" and items[key].uses), None)


def pointless(play: Play, spell: Spell, target: Piece) -> Text | None:
    """Why the spell could do nothing to this target."""
    match spell.effect:
        case "stand_up":
            works = target.down and target.kind != "building"
        case _ if target.down:
            return harm.already_down(target)
        case "tame":
            works = target.temper not in (None, "friendly")
        case "disarm":
            works = held_weapon(play, target) is not None
        case "hurt":
            works = True
        case "heal":
            works = target.damage > 0
        case _:
            works = target.fights
    return None if works else text("battle_pointless", spell=spell.name, target=target.name)


def objection(play: Play, guy: Piece, key: str, target: Piece, measured: Range | None) -> Text | None:
    spell = play.kit.spells[key]
    if key not in guy.spells:
        return text("battle_not_learned", guy=guy.name, spell=spell.name)
    if guy.manna < spell.manna:
        return text("battle_no_manna", guy=guy.name, spell=spell.name, cost=spell.manna, manna=guy.manna)
    return play.cannot_act(guy) or pointless(play, spell, target) or out_of_reach(target.name, measured, spell.range)


def cast(play: Play, command: Cast) -> None:
    guy = play.piece(command.guy)
    key, spell = look_up(play.tables.spells | play.kit.spells, command.spell)
    if command.target is None and spell.effect in FOR_FOES:
        raise Refused("battle_needs_target", spell=spell.name)
    target = play.piece(command.target or guy.key)
    play.pack(spells=(key,))
    play.insist(objection(play, guy, key, target, play.range(guy, target, command.pips)))
    play.spend(guy)
    play.update(guy.key, manna=max(0, guy.manna - spell.manna))
    play.change(task=Task("cast", guy.key, target.key, (key,)))


def work(play: Play, task: Task, dice: TaskDice) -> None:
    guy, target, (key,) = play.piece(task.guy), play.piece(task.target), task.using
    spell = play.kit.spells[key]
    if not dice.check(guy, play.level(guy, spell.skill), spell.difficulty) or pointless(play, spell, target):
        play.events.append(AttackMissed(guy.key, target.key))
        play.tell("battle_fizzles", guy=guy.name, spell=spell.name)
        return
    play.events.append(SpellCast(guy.key, target.key, key))
    play.credit(guy, spells=1)
    if spell.effect == "hurt":
        harm.hurt(play, guy, target, dice.amount(guy, spell.amount), spell.name)
    else:
        play.tell("battle_casts", guy=guy.name, spell=spell.name, target=target.name)
        _take_effect(play, key, guy, target, dice)


def _take_effect(play: Play, key: str, guy: Piece, target: Piece, dice: TaskDice) -> None:
    spell = play.kit.spells[key]
    match spell.effect:
        case "heal":
            healed = min(target.damage, dice.amount(guy, spell.amount, healing=True))
            play.update(target.key, damage=target.damage - healed)
            play.tell("battle_healed", guy=target.name, count=healed)
        case "stand_up":
            energy = dice.amount(guy, spell.amount, healing=True)
            harm.stand_up(play, target, max(0, gear.full_energy(target, play.kit) - energy))
        case "boost" | "hurry":
            others = tuple(charm for charm in target.charms if charm.spell != key)
            play.update(target.key, charms=(*others, Charm(key, play.fight.turn + spell.turns)))
        case "freeze":
            lost = spell.amount.plus
            now = min(lost, target.actions)
            play.update(target.key, actions=target.actions - now, owed=target.owed + lost - now)
            play.tell("battle_frozen", guy=target.name, count=lost)
        case "disarm":
            if held := held_weapon(play, target):
                attacks.let_go(play, target, held, beside=target)
        case "tame":
            play.update(target.key, temper="friendly")
