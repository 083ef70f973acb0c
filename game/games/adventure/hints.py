"""Help for the heroes: the goal's own tip, and a hint for a party that is stuck."""

from brickref.game.games.adventure import conditions, deeds
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import Step
from brickref.game.games.battle.state import Piece
from brickref.game.model.text import Text, text

STUCK_TURNS = 3  # since the story last moved on
HINT_EVERY_TURNS = 2


def tip(play: QuestPlay, guy: Piece | None) -> Text | None:
    """The goal's tip, unless the Guy who is up has no action left to follow it with."""
    step = play.goal()
    spent = guy is not None and not play.piece(guy.key).actions
    return play.words(step.tip) if step and step.tip and not spent else None


def when_stuck(play: QuestPlay) -> Text | None:
    waited = play.fight.turn - max(play.progress.done.values(), default=1) - STUCK_TURNS
    step = play.goal()
    if step is None or play.script.hold_out or waited < 0 or waited % HINT_EVERY_TURNS:
        return None
    return text("adventure_hint", hint=_what_is_missing(play, step))


def _what_is_missing(play: QuestPlay, step: Step) -> Text:
    aim, able = deeds.aim(play, step), conditions.candidates(play, step)
    if step.everyone and (fallen := next((hero for hero in play.heroes if hero.down), None)):
        return text("adventure_hint_help", target=fallen.name)
    if aim is None:
        return play.words(step.tip or step.goal)
    if aim.foe:
        return text("adventure_hint_attack", target=aim.name)
    there = [guy for guy in able if step.reach and conditions.is_at(play, guy, step.reach)]
    if step.test and there:
        foes = [conditions.in_the_way(play, guy, step) for guy in there]
        if foes[0] and all(foes):
            return text("adventure_in_the_way", target=foes[0].name)
        return text("adventure_hint_try", guy=there[foes.index(None)].name)
    if not (behind := tuple(guy.name for guy in able if guy not in there)) or not (step.everyone or len(able) == 1):
        return text("adventure_hint_anyone", target=aim.name)
    return text("adventure_hint_go", guys=behind, target=aim.name)
