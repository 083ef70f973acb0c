"""A hero's go: the battle's question, with the goal in its choices, its lines and what the voice says."""

from msgspec.structs import replace

from brickref.game.games.adventure import conditions, deeds, helping, hints
from brickref.game.games.adventure.commands import Attempt
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import Step
from brickref.game.games.battle import movement, offers
from brickref.game.games.battle.commands import Attack, Cast, EndTurn, Loot, Mount, Stay
from brickref.game.games.battle.menus import fixes, side_go, spoken
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.terrain import within_reach
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text
from brickref.game.model.values import Colour

MOST_HINTS = 2
THROWS = ("battle_throw_to_hit", "battle_throw_to_cast", "adventure_throw_to_try")
URGENT = (
    "battle_die_fixed",
    "adventure_leaves",
    "battle_out_of_turn",
    *THROWS,
    "battle_next_turn",
    "battle_next_turn_quick",
)


def with_goal(play: QuestPlay, asked: Prompt, mover: Piece) -> Prompt:
    """The battle's question for this hero, with what the story needs put first."""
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
        return (spoken.HOLD_TO_GO_ON,) if later.fight.order[1:] else asked.spoken
    can_walk = guy.actions and play.watched(guy) and not movement.provisional(play, play.piece(guy.key))
    far = aim is not None and not within_reach(later.range_to(guy, aim.body))
    is_blow = isinstance(first.command, Attack | Cast | Mount)
    if to_throw := _throw_to_try(later, guy, first):
        words = to_throw
    elif aim and far and can_walk and first not in deeds.doable(later, guy) and not (is_blow and aim.foe):
        passes = isinstance(first.command, EndTurn | Stay)
        words = spoken.move_towards(play, guy, aim.name) if passes else text("battle_move_towards", target=aim.name)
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
    """The lines of help for this hero. Few fit, so what to do with the figures and the dice comes first."""
    said = [*filter(None, [asked.detail]), *asked.lines]
    urgent = [line for line in said if line.code in URGENT]
    foe = conditions.in_the_way(play, guy, step) if step.test and guy.actions else None
    if to_throw := _throw_to_try(play, guy, asked.choices[0]):
        urgent = [to_throw]
    elif foe and step.reach and conditions.is_at(play, guy, step.reach):
        urgent.insert(0, text("adventure_in_the_way", target=foe.name))
    # A player who need only throw has no use for a tip that they have heard already.
    heard = play.progress.heeded == play.goal_key() and any(line.code in THROWS for line in urgent)
    tip = None if heard else hints.tip(play, guy)
    rest = [tip] if tip else [line for line in asked.lines if line not in urgent]
    return tuple([*urgent, *rest][:MOST_HINTS])


def _goal(play: QuestPlay, step: Step) -> Text:
    if step.times == 1:
        return text("adventure_goal", goal=play.words(step.goal))
    done = play.progress.successes.get(play.goal_key() or "", 0)
    return text("adventure_goal_counted", goal=play.words(step.goal), done=done, times=step.times)


def _walks(play: QuestPlay, guy: Piece, aim: deeds.Aim | None) -> tuple[list[Choice], list[Choice]]:
    """The choices that walk a Guy to the goal, or to the nearest monster, when no camera can see a move."""

    def walk(goal: deeds.Aim | None, colour: Colour | None) -> list[Choice]:
        move = deeds.move_to(play, guy, goal.body) if goal else None
        return [Choice(text("adventure_go_to", target=goal.name), move, goal.picture, colour)] if goal and move else []

    foes = offers.standing_foes(play, guy)
    foe = min(foes, key=lambda each: play.pips(guy, each), default=None)
    other = deeds.at_piece(play, foe, to_beat=True) if foe and not (aim and aim.key == foe.key) else None
    return walk(aim, "green"), walk(other, None)
