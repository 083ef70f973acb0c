"""The actions that are neither a move, an attack nor a spell."""

from brickref.game.games.battle import attacks, gear, harm
from brickref.game.games.battle.commands import Dismount, Drop, Loot, Mount, PickUp, SkillCheck, SpendAction, Stay
from brickref.game.games.battle.play import Play, out_of_reach
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.state import Dropped, Piece, Task
from brickref.game.games.battle.tables import AVERAGE, RIDE
from brickref.game.games.battle.task_dice import TaskDice
from brickref.game.games.battle.terrain import Body, by_hand, within_reach
from brickref.game.model.plate import Range
from brickref.game.model.text import Refused, Text, text


def skill_check(play: Play, command: SkillCheck) -> None:
    guy = play.piece(command.guy)
    skill = look_up({**guy.skills, **play.tables.skills}, command.skill)[0]
    play.insist(play.cannot_act(guy))
    play.spend(guy)
    play.change(task=Task("check", guy.key, using=(skill,), difficulty=command.difficulty))


def try_skill(play: Play, task: Task, dice: TaskDice) -> None:
    guy, (skill,) = play.piece(task.guy), task.using
    managed = dice.check(guy, play.level(guy, skill), task.difficulty)
    play.credit(guy, checks=int(managed))
    code = "battle_check_works" if managed else "battle_check_fails"
    play.tell(code, guy=guy.name, skill=play.tables.skill_name(skill), difficulty=task.difficulty)


def can_be_mounted(play: Play, guy: Piece, animal: Piece) -> bool:
    free = bool(animal.speeds) and not animal.down and play.rider(animal) is None
    return free and guy.fights and not guy.down and guy.mount is None


def mount_objection(play: Play, guy: Piece, animal: Piece, measured: Range | None) -> Text | None:
    if animal.temper == "hostile":
        return text("battle_hostile", animal=animal.name)
    if not play.level(guy, RIDE):
        return text("battle_cannot_ride", guy=guy.name, skill=play.tables.skill_name(RIDE))
    return play.cannot_act(guy) or out_of_reach(animal.name, measured, "melee")


def mount(play: Play, command: Mount) -> None:
    guy, animal = play.piece(command.guy), play.piece(command.target)
    if not can_be_mounted(play, guy, animal):
        raise Refused("battle_cannot_mount", guy=guy.name, animal=animal.name)
    play.insist(mount_objection(play, guy, animal, play.range(guy, animal, command.pips)))
    play.spend(guy)
    if animal.temper == "unfriendly" and not play.overruled:
        play.change(task=Task("mount", guy.key, animal.key))
    else:
        _climb_on(play, guy, animal)


def tame(play: Play, task: Task, dice: TaskDice) -> None:
    guy, animal = play.piece(task.guy), play.piece(task.target)
    if dice.check(guy, play.level(guy, RIDE), AVERAGE) and can_be_mounted(play, guy, animal):
        _climb_on(play, guy, animal)
    else:
        play.tell("battle_thrown_off", guy=guy.name, animal=animal.name)


def _climb_on(play: Play, guy: Piece, animal: Piece) -> None:
    """Puts the rider on the animal. The camera sees the two as one figure, which goes by the rider's name."""
    standing = guy if animal.at is None else animal
    figure, seen = (guy.figure, guy.seen) if animal.figure is None else (animal.figure, animal.seen)
    play.update(guy.key, mount=animal.key, at=standing.at, origin=None, figure=figure, seen=seen)
    play.update(animal.key, side=guy.side, at=standing.at, figure=None, seen=None)
    play.change(to_place=tuple(key for key in play.fight.to_place if key != animal.key))
    play.tell("battle_mounts", guy=guy.name, animal=animal.name)


def dismount(play: Play, command: Dismount) -> None:
    guy = play.piece(command.guy)
    if guy.mount is None:
        raise Refused("battle_not_mounted", guy=guy.name)
    play.insist(play.cannot_act(guy))
    harm.unseat(play, play.spend(guy))
    play.tell("battle_dismounts", guy=guy.name, animal=play.piece(guy.mount).name)


def _cannot_take(play: Play, guy: Piece, item: str) -> Text | None:
    return play.cannot_act(guy) or gear.overload([*gear.carried(guy, play.kit), play.kit.items[item]])


def loot_objection(play: Play, guy: Piece, target: Piece, item: str, measured: Range | None) -> Text | None:
    if not target.down:
        return text("battle_not_down", target=target.name)
    return out_of_reach(target.name, measured, "melee") or _cannot_take(play, guy, item)


def loot(play: Play, command: Loot) -> None:
    guy, target = play.piece(command.guy), play.piece(command.target)
    if guy.key == target.key:
        raise Refused("battle_not_oneself", guy=guy.name)
    item = look_up(dict.fromkeys(target.items), command.item)[0]
    play.insist(loot_objection(play, guy, target, item, play.range(guy, target, command.pips)))
    play.spend(guy)
    play.update(guy.key, items=(*guy.items, item))
    play.tell("battle_loots", guy=guy.name, item=play.kit.items[item].name, target=target.name)
    harm.fall_if_spent(play, play.update(target.key, items=gear.without(target.items, item)))


def range_to(play: Play, guy: Piece, dropped: Dropped) -> Range | None:
    return play.range_to(guy, Body(dropped.at, floats=True) if dropped.at else None)


def nearest_first(play: Play, guy: Piece) -> list[Dropped]:
    """What lies on the ground, beginning with what is within reach."""

    def distance(dropped: Dropped) -> tuple[bool, int]:
        measured = range_to(play, guy, dropped) or by_hand(0)
        return not within_reach(measured), measured.pips

    return sorted(play.fight.ground, key=distance)


def pick_up_objection(play: Play, guy: Piece, item: str, measured: Range | None) -> Text | None:
    return out_of_reach(play.kit.items[item].name, measured, "melee") or _cannot_take(play, guy, item)


def pick_up(play: Play, command: PickUp) -> None:
    guy, ground = play.piece(command.guy), list(play.fight.ground)
    item = look_up({dropped.item: dropped for dropped in ground}, command.item)[0]
    nearest = next(each for each in nearest_first(play, guy) if each.item == item)
    measured = range_to(play, guy, nearest) if command.pips is None else by_hand(command.pips)
    play.insist(pick_up_objection(play, guy, item, measured))
    ground.remove(nearest)
    play.change(ground=tuple(ground))
    play.spend(guy)
    play.update(guy.key, items=(*guy.items, item))
    play.tell("battle_picks_up", guy=guy.name, item=play.kit.items[item].name)


def drop(play: Play, command: Drop) -> None:
    guy = play.piece(command.guy)
    item = look_up(dict.fromkeys(guy.items), command.item)[0]
    play.insist(play.cannot_act(guy, cost=0))
    attacks.let_go(play, guy, item, beside=guy)


def spend_action(play: Play, command: SpendAction) -> None:
    guy = play.piece(command.guy)
    play.insist(play.cannot_act(guy, command.actions))
    play.spend(guy, command.actions)
    if command.what:
        play.tell("battle_does", guy=guy.name, what=command.what)
    else:
        play.tell("battle_does_something", guy=guy.name)


def stay(play: Play, command: Stay) -> None:
    guy = play.piece(command.guy)
    play.spend(guy, guy.actions)
    if guy.mount:
        play.update(guy.mount, actions=0)
