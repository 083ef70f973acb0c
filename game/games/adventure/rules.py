"""Adventures, as the table sees them. All that is a battle's business is passed on to the battle's rules."""

from msgspec.structs import replace

from brickref.game.games.adventure import campaigns, conditions, deeds, menus, story, view_builder
from brickref.game.games.adventure import commands as do
from brickref.game.games.adventure.quest_play import QuestPlay, battle_context
from brickref.game.games.adventure.script import AdventureBox
from brickref.game.games.adventure.state import HEROES, Adventures, Quest
from brickref.game.games.adventure.views import AdventureView
from brickref.game.games.battle import BattleRules, positions, tactics, throws, turns
from brickref.game.games.battle.commands import (
    Action,
    BeginBattle,
    EndBattle,
    EndTurn,
    FixDie,
    HandOver,
    Rematch,
    RemovePiece,
    SkillCheck,
)
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.state import Battle
from brickref.game.model.camera import AwaitedDice
from brickref.game.model.commands import Command, Correction, Open
from brickref.game.model.plate import Plate
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Context, Outcome, Rules, Viewer
from brickref.game.model.standings import Standing
from brickref.game.model.status import SeenDie
from brickref.game.model.text import Refused

Setting = Context[AdventureBox]


class _PausedBattle(BattleRules):
    def play_on(self, play: Play, announced: tactics.Intent | None) -> None:
        """The story plays the monsters, once it has had its say."""


BATTLE = _PausedBattle()
_NOT_HERE = (*BATTLE.starters, *BATTLE.anytime, Rematch)


def _now(quest: Quest, state: Adventures, context: Setting) -> QuestPlay:
    play = QuestPlay(quest, state.battle, context)
    positions.follow(play)
    return play


def _playing(state: Adventures) -> Quest:
    if state.quest is None or state.quest.won is not None:
        raise Refused("adventure_none")
    return state.quest


def _check(play: QuestPlay, command: do.Attempt) -> tuple[str, SkillCheck]:
    (key, step), guy = look_up(play.script.steps, command.step), play.piece(command.guy)
    if key not in play.waiting():
        raise Refused("adventure_not_now", guy=guy.name)
    later = play.ahead()
    play.insist(conditions.objection(later, later.piece(guy.key), step))
    return key, SkillCheck(conditions.best_skill(play, guy, step), step.difficulty, guy=guy.key)


def _settled(
    state: Adventures,
    quest: Quest,
    after: Outcome[Battle],
    context: Setting,
    announced: tactics.Intent | None = None,
    *,
    by_judge: bool = False,
) -> Outcome[Adventures]:
    """The story goes on from what the battle has come to."""
    battle, events = after
    if battle.rewind is not state.battle.rewind:
        quest = replace(quest, rewind=battle.rewind and quest.progress)
    play = QuestPlay(quest, battle, context)
    play.events += events
    if battle.log is not state.battle.log and battle.fresh:  # its lines and the story's are one piece of news
        play.told, play.battle = list(battle.log[-battle.fresh :]), replace(battle, log=battle.log[: -battle.fresh])
    story.carry_on(play, announced, by_judge=by_judge)
    return play.saved_in(campaigns.rewarded(state, play)), tuple(play.events)


def _begin(state: Adventures, quest: Quest, context: Setting) -> Outcome[Adventures]:
    play = campaigns.begun(quest, context)
    story.carry_on(play)
    return play.saved_in(campaigns.rewarded(state, play)), tuple(play.events)


def _in_the_quest(state: Adventures, command: Command, context: Setting) -> Outcome[Adventures]:
    quest = _playing(state)
    progress = quest.progress
    if isinstance(command, do.ReadOn | do.SceneryStands):
        play = _now(quest, state, context)
        play.note(passages=progress.passages[1:], built=progress.built or isinstance(command, do.SceneryStands))
        turns.proceed(play)
        return _settled(state, play.quest, play.outcome(), context)
    if isinstance(command, RemovePiece):
        _keep_a_hero(QuestPlay(quest, state.battle, context), command)
    elif isinstance(command, do.Attempt):
        key, command = _check(_now(quest, state, context), command)
        progress = replace(progress, trying=key)
    elif isinstance(command, FixDie) and quest.rewind and _goes_back(state.battle, command):
        progress = quest.rewind
    if isinstance(command, Action | EndTurn) and state.battle.fight and state.battle.fight.acting == HEROES:
        progress = replace(progress, heeded=QuestPlay(quest, state.battle, context).goal_key())
    read = replace(progress, passages=())  # whoever plays on has read enough
    quest = replace(quest, progress=replace(read, leftovers=()) if isinstance(command, BeginBattle) else read)
    after = BATTLE.apply(state.battle, command, battle_context(context, quest))
    if isinstance(command, HandOver | RemovePiece) and _nobody_plays(QuestPlay(quest, after[0], context)):
        raise Refused("adventure_play_a_hero")  # the table knows no goals, and would sit out every turn at once
    return _settled(state, quest, after, context, by_judge=isinstance(command, EndBattle))


def _nobody_plays(play: QuestPlay) -> bool:
    return all(hero.tactic for hero in play.heroes)


def _keep_a_hero(play: QuestPlay, command: RemovePiece) -> None:
    if play.heroes == [play.piece(command.guy)]:
        raise Refused("adventure_last_hero")


def _goes_back(battle: Battle, fix: FixDie) -> bool:
    """Whether the die belongs to a task that is over, and may have moved the story on."""
    return bool(battle.rewind and battle.rewind.task and fix.throw < len(battle.rewind.task.throws))


class AdventureRules(Rules[Adventures, AdventureBox]):
    commands = (*do.OWN_COMMANDS, *(kind for kind in BATTLE.commands if kind not in _NOT_HERE))
    starters = do.STARTERS
    anytime = (do.DeleteCampaign,)

    def apply(self, state: Adventures, command: Command, context: Setting) -> Outcome[Adventures]:
        match command:
            case do.NewAdventure():
                return _begin(*campaigns.new_quest(state, command, context), context)
            case do.TryAgain(difficulty) if state.quest:
                return _begin(state, replace(state.quest, difficulty=difficulty), context)
            case do.NewCampaign():
                return campaigns.new_campaign(state, command, context), ()
            case do.OpenCampaign():
                return campaigns.open_campaign(state, command, context), ()
            case do.DeleteCampaign():
                return campaigns.delete_campaign(state, command), ()
            case do.Train() | do.Equip():
                return campaigns.between(state, command, context), ()
            case do.ReadOn() if (quest := state.quest) and quest.won is not None and quest.progress.passages:
                rest = replace(quest.progress, passages=quest.progress.passages[1:])
                return replace(state, quest=replace(quest, progress=rest)), ()
            case do.LeaveAdventure():
                return campaigns.without_quest(state), ()
        return _in_the_quest(state, command, context)

    def figures_changed(self, state: Adventures, before: Plate, context: Setting) -> Outcome[Adventures]:
        quest, fight = state.quest, state.battle.fight
        if quest is None or fight is None or quest.won is not None:
            return state, ()
        # A figure that is asked for is known by its flag alone, and not just by being the next to turn up.
        seen = battle_context(context, quest)
        after = BATTLE.figures_changed(state.battle, seen.plate if fight.to_place else before, seen)
        if after[0] == state.battle:
            return state, ()
        play = QuestPlay(quest, after[0], context)
        placed = len(play.fight.to_place) < len(fight.to_place)
        moved = any(piece not in fight.pieces for piece in deeds.on_the_move(play))
        if moved or (placed and not play.fight.to_place):
            play.note(passages=())
        announced = tactics.intent(QuestPlay(quest, state.battle, context))
        return _settled(state, play.quest, after, context, None if quest.progress.passages else announced)

    def under_way(self, state: Adventures) -> bool:
        return state.quest is not None and state.quest.won is None

    def prompt(self, state: Adventures, context: Setting) -> Prompt:
        if state.quest is None:
            return menus.between(state, context)
        return menus.in_quest(_now(state.quest, state, context))

    def options(self, state: Adventures, context: Setting) -> tuple[Choice, ...]:
        if not self.under_way(state):
            return ()
        return menus.options(BATTLE.options(state.battle, battle_context(context, state.quest)))

    def menu(self, state: Adventures, opened: Open, context: Setting) -> Prompt | None:
        if opened.menu in menus.OWN:
            return menus.own(state, opened, context)
        allowed = state.quest and opened.menu not in menus.OF_BATTLES_ALONE
        return BATTLE.menu(state.battle, opened, battle_context(context, state.quest)) if allowed else None

    def standing(self, state: Adventures, viewer: Viewer, context: Setting) -> Standing:
        return view_builder.standing(_now(state.quest, state, context)) if state.quest else Standing()

    def view(self, state: Adventures, viewer: Viewer, context: Setting) -> AdventureView:
        play = _now(state.quest, state, context) if state.quest else None
        return view_builder.view(state, play, context, for_phone=viewer.kind == "phone")

    def awaits_roll(self, state: Adventures) -> bool:
        return BATTLE.awaits_roll(state.battle)

    def reading(self, state: Adventures, dice: tuple[SeenDie, ...], context: Setting) -> Command | Prompt | None:
        return BATTLE.reading(state.battle, dice, battle_context(context, state.quest))

    def accepted(
        self, state: Adventures, offered: tuple[Command, ...], dice: tuple[SeenDie, ...], context: Setting
    ) -> Command | None:
        if state.quest is None:
            return None
        play = _now(state.quest, state, context)
        if offered and isinstance(attempt := offered[0], do.Attempt) and len(dice) != throws.late_defence(play):
            wanted = play.level(play.piece(attempt.guy), _check(play, attempt)[1].skill)
            return attempt if len(dice) in (1, wanted) else None
        return BATTLE.accepted(state.battle, offered, dice, battle_context(context, state.quest))

    def is_next_throw(
        self, state: Adventures, doubted: tuple[SeenDie, ...], dice: tuple[SeenDie, ...], context: Setting
    ) -> bool:
        return BATTLE.is_next_throw(state.battle, doubted, dice, battle_context(context, state.quest))

    def awaited(self, state: Adventures) -> AwaitedDice | None:
        return BATTLE.awaited(state.battle)

    def correction(self, state: Adventures, correction: Correction, context: Setting) -> Command | None:
        return BATTLE.correction(state.battle, correction, battle_context(context, state.quest))

    def elapse(self, state: Adventures, seconds: float) -> Outcome[Adventures]:
        battle, events = BATTLE.elapse(state.battle, seconds)
        return state if battle is state.battle else replace(state, battle=battle), events

    def restarted(self, state: Adventures) -> Adventures:
        return self.set_aside(state) if self.under_way(state) else state

    def set_aside(self, state: Adventures) -> Adventures:
        if not self.under_way(state):
            return campaigns.without_quest(state)
        return replace(state, battle=BATTLE.set_aside(state.battle))

    def undone(self, earlier: Adventures, current: Adventures) -> Adventures:
        return replace(earlier, battle=BATTLE.undone(earlier.battle, current.battle))
