"""Melee, shooting and cannons."""

from dataclasses import dataclass
from itertools import combinations

from brickref.game.games.battle import gear, harm, table_dice
from brickref.game.games.battle.commands import Attack
from brickref.game.games.battle.events import AttackMissed
from brickref.game.games.battle.odds import check_chance, hit_chance
from brickref.game.games.battle.play import Play, out_of_reach
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.state import Dropped, Piece, Task, Throw
from brickref.game.games.battle.tables import (
    AVERAGE,
    AVOID,
    DODGE,
    FIGHT,
    FIRE,
    HARD,
    HUGE_AT_BUILDING,
    RIDE,
    SHOOT,
    WIZARD,
    How,
    Item,
    Use,
)
from brickref.game.games.battle.task_dice import TaskDice
from brickref.game.model.plate import Range
from brickref.game.model.text import Refused, Text, text

FISTS = "fists"


@dataclass(frozen=True)
class Way:
    """One weapon used in one way, or two that are paired."""

    weapons: tuple[str, ...]
    how: How

    @property
    def paired(self) -> bool:
        return len(self.weapons) > 1


@dataclass(frozen=True)
class Blow:
    weapon: Item
    use: Use
    dice: int
    difficulty: int
    defence: int


def weapon(play: Play, guy: Piece, key: str) -> Item:
    if key != FISTS:
        return play.kit.items[key]
    name = text("battle_fists" if guy.kind == "guy" else "battle_claws")
    return Item(name, "👊", uses={"melee": Use(guy.punch or play.kit.fists)})


def ways(play: Play, guy: Piece) -> list[Way]:
    items = play.kit.items
    alone = [Way((key,), how) for key in guy.items for how in items[key].uses]
    in_hand = [key for key in guy.items if items[key].slot == "hand" and "melee" in items[key].uses]
    pairs = [Way(pair, "melee") for pair in combinations(in_hand, 2)]
    return list(dict.fromkeys((*alone, *pairs, Way((FISTS,), "melee"))))


def use_of(play: Play, guy: Piece, way: Way) -> Use:
    return weapon(play, guy, way.weapons[0]).uses[way.how]


def skill(use: Use, how: How) -> str:
    return FIRE if use.huge else WIZARD if use.magic else SHOOT if how == "shot" else FIGHT


def blows(play: Play, guy: Piece, target: Piece, way: Way) -> list[Blow]:
    shot, building = way.how == "shot", target.kind == "building"
    defence = 0 if building else play.level(target, DODGE if shot else AVOID)
    struck = []
    for key in way.weapons:
        item = weapon(play, guy, key)
        use = item.uses[way.how]
        difficulty = HUGE_AT_BUILDING if use.huge and building else HARD if use.huge or use.unwieldy else AVERAGE
        struck.append(Blow(item, use, max(0, play.level(guy, skill(use, way.how)) - way.paired), difficulty, defence))
    return struck


def chances(play: Play, guy: Piece, target: Piece, way: Way) -> list[tuple[float, float]]:
    """For each blow, the chance that it hits and the damage that it typically does."""
    stays_on = check_chance(play.level(guy, RIDE), AVERAGE) if way.how == "charge" else 1
    return [
        (stays_on * hit_chance(blow.dice, blow.defence, blow.difficulty), blow.use.damage.typical)
        for blow in blows(play, guy, target, way)
    ]


def worth(play: Play, guy: Piece, target: Piece, way: Way) -> float:
    """The damage to expect. Throwing a weapon counts for less, since that loses it."""
    left = gear.energy(target, play.kit)
    expected = sum(chance * min(left, damage) for chance, damage in chances(play, guy, target, way))
    return expected / 4 if use_of(play, guy, way).thrown else expected


def unready(play: Play, guy: Piece, way: Way) -> Text | None:
    """Why this way cannot be used on anyone at all."""
    for key in way.weapons:
        item = weapon(play, guy, key)
        needs = item.uses[way.how].needs
        if needs and needs not in guy.items:
            ammunition = play.kit.items[needs].name
            return text("battle_no_ammunition", guy=guy.name, weapon=item.name, ammunition=ammunition)
        if way.paired and (item.never_paired or item.two_handed):
            return text("battle_never_paired", weapon=item.name)
    return text("battle_not_mounted", guy=guy.name) if way.how == "charge" and not guy.mount else None


def objection(play: Play, guy: Piece, target: Piece, way: Way, measured: Range | None) -> Text | None:
    return (
        play.cannot_act(guy)
        or harm.already_down(target)
        or unready(play, guy, way)
        or out_of_reach(target.name, measured, use_of(play, guy, way).range)
    )


def attack(play: Play, command: Attack) -> None:
    guy, target = play.piece(command.guy), play.piece(command.target)
    if guy.key == target.key:
        raise Refused("battle_not_oneself", guy=guy.name)
    measured = play.range(guy, target, command.pips)

    def merit(way: Way) -> tuple[bool, bool, float]:
        # If none will do, the refusal should be about the one that came nearest.
        allowed = objection(play, guy, target, way, measured) is None
        return allowed, not allowed and way.how == "shot", worth(play, guy, target, way)

    way = max(_ways_meant(play, guy, command), key=merit)
    play.insist(objection(play, guy, target, way, measured))
    play.spend(guy)
    play.change(task=Task("attack", guy.key, target.key, way.weapons, way.how))


def _ways_meant(play: Play, guy: Piece, command: Attack) -> list[Way]:
    meant = [way for way in ways(play, guy) if way.paired == command.paired and command.how in (None, way.how)]
    if command.weapon:
        key = look_up(dict.fromkeys((*guy.items, FISTS)), command.weapon)[0]
        meant = [way for way in meant if key in way.weapons]
    if not meant:
        raise Refused("battle_no_pair" if command.paired else "battle_no_such_attack", guy=guy.name)
    return meant


def strike(play: Play, task: Task, dice: TaskDice) -> None:
    guy, target = play.piece(task.guy), play.piece(task.target)
    if task.how == "charge" and not dice.check(guy, play.level(guy, RIDE), AVERAGE):
        play.events.append(AttackMissed(guy.key, target.key))
        play.tell("battle_charge_fails", guy=guy.name)
        return
    for nth, blow in enumerate(blows(play, guy, target, Way(task.using, task.how))):
        if nth and play.piece(target.key).down:
            return
        successes = dice.throw(Throw("attack", guy.key, blow.dice, blow.difficulty, nth))
        play.credit(guy, attacks=1)
        defence = Throw("defence", target.key, blow.defence, AVERAGE, nth)
        # With no successes there is nothing to defend against.
        if successes and successes > dice.throw(defence):
            harm.hurt(play, guy, target, dice.amount(guy, blow.use.damage, nth), blow.weapon.name)
        else:
            play.credit(target, dodges=int(successes > 0))
            play.events.append(AttackMissed(guy.key, target.key))
            play.tell("battle_misses", guy=guy.name, target=target.name, using=blow.weapon.name)
        if blow.use.thrown:
            let_go(play, guy, task.using[nth], beside=target)


def defence_to(play: Play, task: Task) -> Throw | None:
    """The defence against the latest blow, whether or not anyone has asked for it yet."""
    if task.kind != "attack":
        return None
    nth = task.throws[-1].nth if task.throws else 0
    asked = (throw for throw in (*task.throws, *task.spare) if (throw.purpose, throw.nth) == ("defence", nth))
    count = blows(play, play.piece(task.guy), play.piece(task.target), Way(task.using, task.how))[nth].defence
    return next(asked, Throw("defence", task.target, count, AVERAGE, nth) if count else None)


def unthrown_defence(play: Play) -> int:
    """How many dice the defending player has still to throw, if they have thrown none."""
    defence = defence_to(play, play.fight.task) if play.fight.task else None
    if defence is None or defence.dice or defence.entered is not None or table_dice.are_its_own(play, defence):
        return 0
    return defence.count


def let_go(play: Play, guy: Piece, key: str, beside: Piece) -> None:
    guy = play.piece(guy.key)
    if key in guy.items:
        play.change(ground=(*play.fight.ground, Dropped(key, beside.at)))
        play.tell("battle_lies_by", item=play.kit.items[key].name, guy=beside.name)
        harm.fall_if_spent(play, play.update(guy.key, items=gear.without(guy.items, key)))
