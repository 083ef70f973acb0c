"""Runs after each command: takes the steps that are due, plays the monsters, and ends the adventure."""

from msgspec.structs import replace

from brickref.game.games.adventure import building, conditions, line_up, retry, scenery
from brickref.game.games.adventure.events import AdventureEnded, Gained, StepTaken, Tested
from brickref.game.games.adventure.party import has_room
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import Step
from brickref.game.games.adventure.state import HEROES
from brickref.game.games.battle import dispatch, harm, judge, movement, table_go, turns
from brickref.game.games.battle.commands import RemovePiece
from brickref.game.games.battle.events import Logged
from brickref.game.games.battle.state import Dropped, Piece, Task
from brickref.game.games.battle.tables import TURNS_DOWN, WALK_PIPS
from brickref.game.games.battle.tactics import Intent
from brickref.game.model.events import Event, Won
from brickref.game.model.text import Text

TAUGHT_LEVEL, TAUGHT_CASTS = 3, 6  # what comes with a spell that a step teaches
VERDICTS = ("battle_won", "battle_no_winner")


def carry_on(play: QuestPlay, announced: Intent | None = None, *, by_judge: bool = False) -> None:
    """Takes the steps that are due, and plays the monsters until there is something to read or to ask.

    `by_judge` says that the judge has just ended the battle, and so has named its winners.
    """
    for _ in range(table_go.MOST_STEPS):
        if (build := play.progress.build) and build.stands and not build.step:
            finish_build(play)  # a place that was only marked has no page in the story
        if play.fight.turn and not play.fight.regrouping:
            _take_steps(play)
        if play.quest.won is None and play.fight.over:
            end(play, won=HEROES in play.fight.winners if by_judge else play.script.hold_out)
        elif play.quest.won is None and all(hero.down for hero in play.heroes):
            end(play, won=False)
        if play.quest.won is not None or play.progress.passages or play.progress.build:
            return
        _leave(play)
        if not table_go.step(play, dispatch.carry_out):
            break
    table_go.announce(play, announced)


def _take_steps(play: QuestPlay) -> None:
    _mark_test(play)
    passages = play.progress.passages
    while play.quest.won is None and not (play.progress.build and not play.fight.over) and _take_next(play):
        pass
    _weigh(play)
    if play.progress.passages != passages and not play.fight.over:
        retry.keep_checkpoint(play)


def _take_next(play: QuestPlay) -> bool:
    """Takes the first step that is due, or asks for its build. Returns whether there was one.

    A build waits until new figures are on the plate, since the camera could take them for bricks.
    """
    if play.progress.unmarked and not (play.fight.to_place or play.fight.over):
        place, *others = play.progress.unmarked
        play.note(unmarked=tuple(others))
        if conditions.whereabouts(play, place):
            building.begin(play, place)
        return True
    for key, step in play.waiting().items():
        to_build = None if play.fight.over else step.built  # after the last turn, a win waits for no bricks
        if conditions.holds(play, key, step) and not (to_build and play.fight.to_place):
            if step.reach and not play.fight.over and not movement.overstepper(play):
                movement.confirm_all(play)
            if to_build:
                building.begin(play, to_build, key)
            else:
                _take(play, key, step)
            return True
    return False


def finish_build(play: QuestPlay) -> None:
    """The build becomes part of the terrain, and its step happens. Its words have been read beside its photo."""
    if key := building.finish(play):
        _take(play, key, play.script.steps[key])
        play.note(passages=tuple(each for each in play.progress.passages if each != key))
        if not play.fight.over:
            retry.keep_checkpoint(play)


def _last_deed(play: QuestPlay) -> Task | None:
    """The latest attack, spell or check whose dice can still be fixed."""
    return next((task for task in reversed(play.battle.finished) if task.guy), None)


def _mark_test(play: QuestPlay) -> None:
    key, task = play.progress.trying, play.fight.task
    if key is None or (task and task.kind == "check"):
        return
    thrown = _last_deed(play)
    play.note(trying=None)
    if thrown and thrown.kind == "check":
        passed = any(throw.result for throw in thrown.throws)
        count = play.progress.successes.get(key, 0) + passed
        play.note(successes=play.progress.successes | {key: count})
        play.events.append(Tested(thrown.guy, passed, play.script.steps[key].times - count))


def _doer(play: QuestPlay, step: Step) -> Piece | None:
    """The hero who has made the step happen: of those who meet its conditions, the one who threw the last dice."""
    standing = [hero for hero in play.heroes if not hero.down]
    able = [hero for hero in conditions.candidates(play, step) if hero in standing]
    there = [hero for hero in able if not step.reach or conditions.is_at(play, hero, step.reach)]
    thrown = _last_deed(play)
    # A test may have been passed with no distance to go by.
    threw = [hero for hero in (able if step.test else there) if thrown and hero.key == thrown.guy]
    return next(iter(threw or there or standing), None)


def _take(play: QuestPlay, key: str, step: Step) -> None:
    doer = _doer(play, step)
    play.note(done=play.progress.done | {key: play.fight.turn})
    play.events.append(StepTaken(key))
    if step.say:
        play.note(passages=(*play.progress.passages, key))
        play.tell("verbatim", **play.words(step.say).params)
    if doer:
        for item in step.give:
            _give(play, item, [doer, *play.heroes])
    for spell in step.teach:
        _teach(play, spell)
    for hero in play.heroes if step.heal else ():
        if hero.down:
            harm.stand_up(play, hero)
        play.update(hero.key, damage=0)
    if step.win or step.lose:
        end(play, won=step.win)
    elif not play.fight.over:
        _rearrange(play, step)


def _rearrange(play: QuestPlay, step: Step) -> None:
    play.change(scenery=tuple(each for each in play.fight.scenery if each.key not in step.remove))
    play.note(leaving=(*play.progress.leaving, *(key for key in step.remove if play.find(key))))
    for key in step.show:
        line_up.show(play, key)
    destinations = {each.reach for each in play.script.steps.values()}
    places = (key for key in step.show if key in play.script.sites and key in destinations)
    play.note(unmarked=(*play.progress.unmarked, *(key for key in places if not play.script.sites[key].across)))
    if step.show or step.remove:
        scenery.keep_ways_open(play)
    for piece in filter(None, map(play.find, step.befriend)):
        if piece.down:
            harm.stand_up(play, piece)
        play.update(piece.key, side=HEROES, damage=0, actions=0, tactic=piece.tactic and "nearest")
    for key, tactic in step.tactics.items():
        if (changed := play.find(key)) and changed.fights:
            play.update(key, tactic=tactic, post=None)
    turns.proceed(play)


def _give(play: QuestPlay, key: str, heroes: list[Piece]) -> None:
    """Gives an item to the first hero who has room.

    If nobody has, what the story needs is taken anyway, and anything else is kept for later.
    """
    if key not in play.kit.items and key not in play.tables.items:
        return
    play.pack((key,))
    thing, item = play.script.things.get(key), play.kit.items[key]
    to_be_carried = any(key in (step.carrying, step.fallen) for step in play.script.steps.values())
    needed = thing is not None and (to_be_carried or not thing.treasure)
    roomy = (hero for hero in heroes if needed or has_room(play.piece(hero.key), key, play.kit.items))
    if hero := next(roomy, None):
        play.update(hero.key, items=(*play.piece(hero.key).items, key))
        play.tell("adventure_gets", guy=hero.name, item=item.name)
    else:
        play.note(spare=(*play.progress.spare, key))
        play.tell("adventure_for_later", item=item.name)
    play.events.append(Gained((hero or heroes[0]).key, item.name, item.picture))


def _teach(play: QuestPlay, key: str) -> None:
    if (spell := play.tables.spells.get(key)) is None:
        return
    play.pack(spells=(key,))
    for hero in play.heroes:
        skills = hero.skills | {spell.skill: max(TAUGHT_LEVEL, hero.skills.get(spell.skill, 0))}
        spells = tuple(dict.fromkeys((*hero.spells, key)))
        play.update(hero.key, spells=spells, skills=skills, manna=hero.manna + TAUGHT_CASTS * spell.manna)
    play.tell("adventure_learnt", spell=spell.name)
    play.events += (Gained(hero.key, spell.name, spell.picture) for hero in play.heroes[:1])


def _weigh(play: QuestPlay) -> None:
    """Slows whoever carries something heavy. It acts only when a load changes, so a speed set by the judge holds."""
    heavy = {key: thing.speed for key, thing in play.script.things.items() if thing.speed}
    for hero in play.heroes if heavy else ():
        speed = min((heavy[key] for key in hero.items if key in heavy), default=None)
        if speed != play.progress.laden.get(hero.key):
            play.update(hero.key, speed=speed or WALK_PIPS)
            others = {key: pips for key, pips in play.progress.laden.items() if key != hero.key}
            play.note(laden=others | {hero.key: speed} if speed else others)


def _names(event: Event, key: str) -> bool:
    return key in (getattr(event, "guy", None), getattr(event, "target", None))


def _leave(play: QuestPlay) -> None:
    """Removes the figures whom the story sends away. One who was just hit stays until that blow has been shown."""
    for piece in play.fight.pieces:
        role, task = play.script.roles.get(piece.key), play.fight.task
        lain = role and role.leaves and piece.up_on and play.fight.turn >= piece.up_on - TURNS_DOWN
        if not (lain or piece.key in play.progress.leaving):
            continue
        if any(_names(event, piece.key) for event in play.events) or (task and piece.key in (task.guy, task.target)):
            play.update(piece.key, actions=0)
            continue
        things = (Dropped(key, piece.at) for key in piece.items if key in play.script.things)
        play.change(ground=(*play.fight.ground, *things))
        judge.remove_piece(play, RemovePiece(piece.key))
        play.told[-1] = line = Text("adventure_leaves", {"guy": piece.name})
        play.events[-1] = Logged(line)
        leaving = tuple(key for key in play.progress.leaving if key != piece.key)
        play.note(leaving=leaving, gone=(*play.progress.gone, piece.key))
        if task and task.kind == "initiative":
            manned = {each.side for each in play.fight.pieces if each.fights}
            play.change(task=replace(task, using=tuple(side for side in task.using if side in manned)))
        turns.proceed(play)


def _is_verdict(event: Event) -> bool:
    return isinstance(event, Won) or (isinstance(event, Logged) and event.line.code in VERDICTS)


def end(play: QuestPlay, *, won: bool) -> None:
    """Ends the adventure. The battle's own verdict is dropped, since at the turn limit it would let the heroes win."""
    play.events = [event for event in play.events if not _is_verdict(event)]
    play.told = [line for line in play.told if line.code not in VERDICTS]
    play.battle = replace(play.battle, rewinds=())
    play.change(over=True, winners=(HEROES,) if won else (), task=None, order=(), to_place=(), selected=None)
    play.note(build=None)
    play.quest = replace(play.quest, won=won)
    play.events += (*([Won((HEROES,))] if won else []), AdventureEnded(play.quest.name, won))
    play.tell("adventure_won" if won else "adventure_lost")
