"""What is asked during an adventure: the story, the set-up, and the battle's questions with the goal in them."""

from msgspec.structs import replace

from brickref.game.games.adventure import conditions, deeds, helping, hints, retry, scenery_check, view_builder
from brickref.game.games.adventure.commands import Attempt, LeaveAdventure, ReadOn, SceneryStands, TryAgain
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import Step
from brickref.game.games.adventure.state import OPENING, Difficulty
from brickref.game.games.battle import menus as of_battle
from brickref.game.games.battle import movement, offers, positions, tactics
from brickref.game.games.battle.commands import Attack, BeginBattle, Cast, Loot, Mount
from brickref.game.games.battle.menus import fixes, side_go, spoken
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.terrain import within_reach
from brickref.game.model.commands import Back, Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text
from brickref.game.model.values import Colour

GO_ON = Choice(text("go_on"), ReadOn(), "▶️", "green")
MOST_HINTS = 2
URGENT = (
    "battle_die_fixed",
    "adventure_leaves",
    "battle_out_of_turn",
    "battle_throw_to_hit",
    "battle_throw_to_cast",
    "battle_next_turn",
    "battle_next_turn_quick",
)
EASIER: dict[Difficulty, Difficulty] = {"hard": "normal", "normal": "easy"}


def in_quest(play: QuestPlay) -> Prompt:
    fight = play.fight
    if view_builder.on_last_page(play):
        return _ending(play)
    if fight.regrouping and play.quest.won is None:
        return of_battle.prompt(play)
    if play.progress.passages:
        asked = _passage(play)
        return replace(asked, spoken=asked.spoken or (text("adventure_hold_to_go_on"),))
    if fight.to_place or not fight.turn:
        return _set_up(play)
    asked = of_battle.prompt(play, deeds.has_deed)
    busy = fight.task or positions.sought(play) or movement.overstepper(play) or tactics.up_next(play)
    guy = None if busy else positions.in_hand(play)
    return _with_goal(play, asked, guy) if guy else asked


def _on_the_map(play: QuestPlay, asked: Prompt) -> Prompt:
    return replace(asked, scene="adventure", shows="plate" if play.context.plate.seen else None)


def _passage(play: QuestPlay) -> Prompt:
    key, script, words = play.progress.passages[0], play.script, view_builder.passage(play)
    assert words
    if key == OPENING:
        return Prompt(
            play.words(script.title), "adventure_story", None, script.picture, lines=(words,), choices=(GO_ON,)
        )
    picture, choices = script.steps[key].picture or script.picture, (GO_ON, *fixes.choice(play))
    if play.fight.to_place and len(play.progress.passages) == 1:
        return replace(_set_up(play), lines=(words,), picture=picture)
    return Prompt(play.words(script.title), "adventure_story", None, picture, lines=(words,), choices=choices)


def _set_up(play: QuestPlay) -> Prompt:
    if unbuilt := scenery_check.missing(play):
        site = play.script.sites[unbuilt[0].key]
        title, done = text("adventure_build", what=play.words(site.name)), text("adventure_built")
        choices = (Choice(done, SceneryStands(), "🧱", "green"),)
        asked = Prompt(title, detail=text("adventure_build_how"), picture=site.picture, choices=choices)
        return _on_the_map(play, replace(asked, awaits_press=False, spoken=(title,)))
    waiting, watched = [play.piece(key) for key in play.fight.to_place], play.context.plate.seen
    title, detail, picture = text("adventure_set_up"), text("adventure_set_up_how"), "🧱"
    if waiting and (watched or play.fight.turn):
        names = tuple(piece.name for piece in (waiting[:1] if watched else waiting))
        title = text("adventure_to_flag" if watched else "adventure_put_on", guys=names)
        detail, picture = _any_figure(waiting[0]), waiting[0].picture
    ready = Choice(text("adventure_ready"), BeginBattle(), "▶️", "green")
    if watched and not (play.fight.turn or play.context.plate.figures):
        ready = Choice(text("battle_not_seen"), Open("no_figures"), "👀")
    said = (title,) if watched else (title, text("adventure_hold_when_ready"))
    asked = Prompt(title, detail=detail, picture=picture, choices=(ready,), awaits_press=not watched, spoken=said)
    return _on_the_map(play, asked)


def no_figures(play: QuestPlay) -> Prompt | None:
    """Starting with an empty plate is a menu further, so that one press too many cannot do it."""
    if play.fight.turn or play.context.plate.figures:
        return None
    choices = (
        Choice(text("battle_try_again"), Back(), "👀", "green"),
        Choice(text("battle_line_up"), BeginBattle(), "🗺️", note=text("battle_line_up_note")),
    )
    return Prompt(text("adventure_no_figures"), detail=text("battle_put_on_missed"), picture="👀", choices=choices)


def _any_figure(piece: Piece) -> Text:
    return text("adventure_any_figure" if piece.fights and not piece.size else "adventure_any_model")


def _with_goal(play: QuestPlay, asked: Prompt, mover: Piece) -> Prompt:
    later, step, moving = movement.ahead(play), play.goal(), movement.provisional(play, mover)
    guy = later.piece(mover.key)
    aim, fix = deeds.aim_of(later, guy), fixes.choice(play)
    offered = [c for c in asked.choices if getattr(c.command, "item", "") not in play.script.things and c not in fix]
    own = (choice for choice in offered if getattr(choice.command, "guy", None) == guy.key)
    attacks = [choice for choice in own if isinstance(choice.command, Attack | Cast | Loot | Mount)]
    others = [choice for choice in offered if choice not in attacks]
    to_aim, to_foe = ([], []) if play.watched(guy) or moving else _walks(later, guy, aim)
    at_aim = [choice for choice in attacks if aim and getattr(choice.command, "target", None) == aim.key]
    attacks = [choice for choice in attacks if choice not in at_aim]
    errand = _has_errand(later, guy, step, aim)
    if aim and aim.foe:
        best = (*at_aim, *attacks, *to_aim, *to_foe)
    elif errand:
        best = (*to_aim, *at_aim, *attacks, *to_foe)
    else:
        best = (*attacks, *at_aim, *to_foe, *to_aim)
    choices = (*deeds.doable(later, guy), *best, *others)
    lines = tuple(line for line in asked.lines if line.code != "battle_next_side")
    asked = replace(asked, choices=choices if moving else fixes.among(play, choices), lines=lines)
    asked = replace(asked, spoken=_to_do(play, guy, asked, aim if errand or (aim and aim.foe) else None))
    if step is None:
        return asked
    return replace(asked, detail=asked.detail if moving else _goal(play, step), lines=_hints(later, guy, step, asked))


def _has_errand(play: QuestPlay, guy: Piece, step: Step | None, aim: deeds.Aim | None) -> bool:
    """Whether this Guy should go somewhere, rather than fight whoever is near."""
    if aim is None or aim.foe:
        return False
    if helping.to_fetch(play, guy, step):
        return True
    return (
        step is not None
        and conditions.may_be(play, guy, step)
        and not (step.test and conditions.in_the_way(play, guy, step))
    )


def _to_do(play: QuestPlay, guy: Piece, asked: Prompt, aim: deeds.Aim | None) -> tuple[Text, ...]:
    """What the voice tells the player, which is as in any battle unless the story has something better."""
    later, first = movement.ahead(play), asked.choices[0]
    if not any(map(later.can_act, later.fight.pieces)):
        return (text("adventure_hold_to_go_on"),) if later.fight.order[1:] else asked.spoken
    can_walk = guy.actions and play.watched(guy) and not movement.provisional(play, play.piece(guy.key))
    far = aim is not None and not within_reach(later.range_to(guy, aim.body))
    is_blow = isinstance(first.command, Attack | Cast | Mount)
    if to_throw := _throw_to_try(later, guy, first):
        words = to_throw
    elif aim and far and can_walk and first not in deeds.doable(later, guy) and not (is_blow and aim.foe):
        words = text("battle_move_towards", target=aim.name)
    elif is_blow and play.context.status.camera != "none" and (hint := _throw_for(later, first)):
        words, guy = hint, later.piece(getattr(first.command, "guy", guy.key))
    else:
        words = spoken.without_dice(play, guy, first, None if aim else spoken.nearest_foe(later, guy))
    return (spoken.addressed(later, guy, words),)


def _throw_for(play: QuestPlay, choice: Choice) -> Text | None:
    """How many dice take this attack or spell."""
    guy = play.piece(getattr(choice.command, "guy", ""))
    offer = next((each for each in offers.suggestions(play, guy) if each.command == choice.command), None)
    return side_go.throw_hint(play, offer, named=False)


def _throw_to_try(play: QuestPlay, guy: Piece, choice: Choice) -> Text | None:
    if not isinstance(choice.command, Attempt) or play.context.status.camera == "none":
        return None
    dice = play.level(guy, conditions.best_skill(play, guy, play.script.steps[choice.command.step]))
    return text("adventure_throw_to_try", count=dice)


def _hints(play: QuestPlay, guy: Piece, step: Step, asked: Prompt) -> tuple[Text, ...]:
    """What to do with the figures and the dice comes first. There is room for little else."""
    said = [*filter(None, [asked.detail]), *asked.lines]
    urgent = [line for line in said if line.code in URGENT]
    foe = conditions.in_the_way(play, guy, step) if step.test and guy.actions else None
    if to_throw := _throw_to_try(play, guy, asked.choices[0]):
        urgent = [to_throw]
    elif foe and step.reach and conditions.is_at(play, guy, step.reach):
        urgent.insert(0, text("adventure_in_the_way", target=foe.name))
    tip = hints.tip(play, guy)
    rest = [tip] if tip else [line for line in asked.lines if line not in urgent]
    return tuple([*urgent, *rest][:MOST_HINTS])


def _goal(play: QuestPlay, step: Step) -> Text:
    if step.times == 1:
        return text("adventure_goal", goal=play.words(step.goal))
    done = play.progress.successes.get(play.goal_key() or "", 0)
    return text("adventure_goal_counted", goal=play.words(step.goal), done=done, times=step.times)


def _walks(play: QuestPlay, guy: Piece, aim: deeds.Aim | None) -> tuple[list[Choice], list[Choice]]:
    """With no camera to see a move, one press takes a Guy to the goal, or to the nearest monster."""

    def walk(goal: deeds.Aim | None, colour: Colour | None) -> list[Choice]:
        move = deeds.move_to(play, guy, goal.body) if goal else None
        return [Choice(text("adventure_go_to", target=goal.name), move, goal.picture, colour)] if goal and move else []

    foes = offers.standing_foes(play, guy)
    foe = min(foes, key=lambda each: play.pips(guy, each), default=None)
    other = deeds.at_piece(play, foe, to_beat=True) if foe and not (aim and aim.key == foe.key) else None
    return walk(aim, "green"), walk(other, None)


def _ending(play: QuestPlay) -> Prompt:
    quest, words = play.quest, view_builder.passage(play)
    assert words
    leave = Choice(text("adventure_to_map"), LeaveAdventure(), "🗺️", "green" if quest.won else None)
    if quest.won:
        return Prompt(text("adventure_won"), "adventure_story", None, "🏆", "yellow", (words, *quest.rewards), (leave,))
    from_here = retry.is_possible(play)
    again = text("adventure_again_from_here" if from_here else "adventure_again")
    choices = [Choice(again, TryAgain(quest.difficulty), "🔁", "green")]
    if easier := EASIER.get(quest.difficulty):
        choices.append(Choice(text("adventure_again_easier"), TryAgain(easier), "🐣"))
    if from_here:
        choices.append(Choice(text("battle_from_the_start"), TryAgain(quest.difficulty, from_the_start=True), "📜"))
    asked = Prompt(_why_lost(play), "adventure_story", None, "💫", lines=(words,), choices=(*choices, leave))
    return replace(asked, spoken=(spoken.hold_for(choices[0]),))


def _why_lost(play: QuestPlay) -> Text:
    if all(hero.down for hero in play.heroes):
        return text("adventure_all_down")
    late = not play.script.hold_out and play.fight.turn == play.fight.turn_limit
    return text("adventure_too_late" if late else "adventure_lost")
