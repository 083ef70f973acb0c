"""Adventures, as the table sees them. Dice, figures and the judge's menus work as in any battle."""

from typing import ClassVar

from msgspec.structs import replace

from brickref.game.games.adventure import (
    building,
    campaigns,
    conditions,
    deeds,
    forms,
    helping,
    in_place,
    menus,
    retry,
    story,
    view_builder,
)
from brickref.game.games.adventure import commands as do
from brickref.game.games.adventure.events import TakePhotoOfScenery
from brickref.game.games.adventure.migrations import from_version_1
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import AdventureBox
from brickref.game.games.adventure.state import HEROES, Adventures
from brickref.game.games.adventure.views import AdventureView
from brickref.game.games.battle import BattleRules, awards, dispatch, lead, movement, owners, players, throws, turns
from brickref.game.games.battle.commands import (
    Action,
    BeginBattle,
    DeclareScenery,
    EndBattle,
    EndTurn,
    HandOver,
    Rematch,
    RemovePiece,
    Result,
    RollForMe,
    SkillCheck,
)
from brickref.game.games.battle.fight_rules import FightRules
from brickref.game.games.battle.sheets import look_up
from brickref.game.games.battle.state import Battle
from brickref.game.model.album import Album
from brickref.game.model.camera import AwaitedDice
from brickref.game.model.commands import Command, Go, Open, Point, Roll
from brickref.game.model.ending import Exhibit
from brickref.game.model.form import Form
from brickref.game.model.migration import Migrations
from brickref.game.model.plate import Plate
from brickref.game.model.players import Badge, Player
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Context, Outcome, Viewer
from brickref.game.model.standings import Standing
from brickref.game.model.status import SeenDie
from brickref.game.model.text import Refused, text
from brickref.game.model.values import Spot

Setting = Context[AdventureBox]

_OF_BATTLES_ALONE = (*BattleRules.starters, *BattleRules.anytime, Rematch, DeclareScenery)
_PLAYING_ON = (Action, EndTurn, BeginBattle, Point, Roll, Result, RollForMe, do.Attempt)


def _saved(state: Adventures, play: QuestPlay) -> Outcome[Adventures]:
    state = play.saved_in(campaigns.rewarded(state, play))
    return state, tuple(
        replace(event, in_use=campaigns.photos_in_use(state)) if isinstance(event, TakePhotoOfScenery) else event
        for event in play.events
    )


def _begin(state: Adventures, command: do.NewAdventure, context: Setting) -> Outcome[Adventures]:
    state, quest = campaigns.new_quest(state, command, context)
    play = campaigns.begun(quest, context)
    owners.seat(play, {name: [quest.script.key_for(key) for key in keys] for name, keys in command.players.items()})
    if command.heroes_at:
        in_place.take_over(play, command.heroes_at)
    story.carry_on(play)
    return _saved(campaigns.with_owners(state, play), play)


def _try_again(state: Adventures, play: QuestPlay, command: do.TryAgain, context: Setting) -> Outcome[Adventures]:
    if retry.is_possible(play) and not command.from_the_start:
        retry.from_checkpoint(play, command.difficulty)
    else:
        players = play.fight.owners
        play = campaigns.begun(campaigns.another_try(state, play.quest, command.difficulty, context), context)
        play.change(owners=players)
    story.carry_on(play)
    return _saved(state, play)


def _skill_check(play: QuestPlay, attempt: do.Attempt) -> tuple[str, SkillCheck]:
    """The key of the step that is attempted, and the battle's own command for its test."""
    later = movement.ahead(play)
    (key, step), guy = look_up(play.script.steps, attempt.step), later.piece(attempt.guy)
    if key not in play.waiting():
        raise Refused("adventure_not_now", guy=guy.name)
    play.insist(conditions.objection(later, guy, step))
    return key, SkillCheck(conditions.best_skill(play, guy, step), step.difficulty, guy=guy.key)


def _for_the_build(play: QuestPlay, command: Command) -> bool:
    """Carries out the command and returns True, if it is about the build. Whoever plays on has built enough."""
    build, unread = play.progress.build, play.progress.passages
    match command:
        case do.Built():
            play.note(passages=())
            building.declare(play, as_outlined=command.as_outlined)
        case do.NotBuilt():
            building.overrule(play)
        case do.StartBuildClock():
            building.start_clock(play)
        case Point(at) if build and not build.stands:
            building.point(play, at)
        case do.ReadOn() if build and unread:
            play.note(passages=unread[1:])
            if not unread[1:]:
                building.start_clock(play)
        case do.ReadOn() if build:
            story.finish_build(play)
        case _:
            while play.progress.build and isinstance(command, _PLAYING_ON):
                story.finish_build(play)
                story.carry_on(play)
            return build is not None and play.fight.over
    return True


def _carry_out(play: QuestPlay, command: Command) -> None:
    """One command in an adventure that is under way."""
    if _for_the_build(play, command):
        return
    if isinstance(command, do.ReadOn | do.SceneryStands):
        built = play.progress.built or isinstance(command, do.SceneryStands)
        play.note(passages=play.progress.passages[1:], built=built)
        turns.proceed(play)
        return
    if isinstance(command, RemovePiece) and play.heroes == [play.piece(command.guy)]:
        raise Refused("adventure_last_hero")
    if isinstance(command, do.Attempt):
        key, command = _skill_check(play, command)
        play.note(trying=key)
    if isinstance(command, Action | EndTurn) and play.fight.acting == HEROES:
        play.note(heeded=play.goal_key())
    play.note(passages=())  # whoever plays on has read enough
    if isinstance(command, do.HelpUp):
        dispatch.in_the_fight(play, command, helping.help_up)
    else:
        dispatch.carry_out(play, command)
    if isinstance(command, HandOver | RemovePiece) and all(hero.tactic for hero in play.heroes):
        raise Refused("adventure_play_a_hero")  # the table knows no goals, and would sit out every turn at once


class AdventureRules(FightRules[Adventures, AdventureBox, QuestPlay]):
    commands = (*do.OWN_COMMANDS, *(kind for kind in BattleRules.commands if kind not in _OF_BATTLES_ALONE))
    starters = do.STARTERS
    anytime = (do.DeleteCampaign,)
    migrations: ClassVar[Migrations] = {1: from_version_1}

    def battle(self, state: Adventures) -> Battle:
        return state.battle

    def with_battle(self, state: Adventures, battle: Battle) -> Adventures:
        return replace(state, battle=battle)

    def play(self, state: Adventures, context: Setting) -> QuestPlay:
        if state.quest is None:
            raise Refused("adventure_none")
        return QuestPlay(state.quest, state.battle, context)

    def now(self, state: Adventures, context: Setting) -> QuestPlay:
        """While the family builds, figures get lifted and pushed aside, so the pieces stay where they were."""
        return self.play(state, context) if building.of(state.battle) else super().now(state, context)

    def apply(self, state: Adventures, command: Command, context: Setting) -> Outcome[Adventures]:
        state = campaigns.up_to_date(state, context)
        match command:
            case do.NewAdventure():
                return _begin(state, command, context)
            case do.TryAgain():
                return _try_again(state, self.play(state, context), command, context)
            case do.NewCampaign():
                return campaigns.new_campaign(state, command, context), ()
            case do.OpenCampaign():
                return campaigns.open_campaign(state, command, context), ()
            case do.DeleteCampaign():
                return campaigns.delete_campaign(state, command), ()
            case do.Train() | do.Equip():
                return campaigns.between(state, command, context), ()
            case do.LeaveAdventure():
                return campaigns.given_up(state), ()
            case do.PauseAdventure():
                return campaigns.paused(state), ()
        return self._in_the_quest(state, command, context)

    def _in_the_quest(self, state: Adventures, command: Command, context: Setting) -> Outcome[Adventures]:
        play = self.now(state, context)
        if self.under_way(state):
            _carry_out(play, command)
            story.carry_on(play, by_judge=isinstance(command, EndBattle))
            return _saved(state, play)
        if not (isinstance(command, do.ReadOn) and play.progress.passages):
            raise Refused("adventure_none")
        play.note(passages=play.progress.passages[1:])  # the next page of the ending
        return play.saved_in(state), ()

    def figures_changed(self, state: Adventures, before: Plate, context: Setting) -> Outcome[Adventures]:
        if not self.under_way(state) or building.of(state.battle):
            return state, ()
        earlier, (play, announced) = self.play(state, context), self.after_figures(state, before, context)
        if play.fight == earlier.fight:
            return state, ()
        all_placed = bool(earlier.fight.to_place) and not play.fight.to_place
        if all_placed or any(piece not in earlier.fight.pieces for piece in deeds.on_the_move(play)):
            play.note(passages=())
        story.carry_on(play, None if earlier.progress.passages else announced)
        lead.after_a_move(play, deeds.has_deed)
        return _saved(state, play)

    def bricks_changed(
        self, state: Adventures, added: tuple[Spot, ...], cleared: tuple[Spot, ...], context: Setting
    ) -> Outcome[Adventures]:
        if not building.of(state.battle):
            return state, ()
        play = self.play(state, context)
        building.look(play, added, cleared)
        story.carry_on(play)
        return _saved(state, play)

    def elapse(self, state: Adventures, seconds: float) -> Outcome[Adventures]:
        return building.elapse(super().elapse(state, seconds)[0], seconds)

    def awaits_roll(self, state: Adventures) -> bool:
        return not building.of(state.battle) and super().awaits_roll(state)

    def awaited(self, state: Adventures) -> AwaitedDice | None:
        return None if building.of(state.battle) else super().awaited(state)

    def prompt(self, state: Adventures, context: Setting) -> Prompt:
        if state.quest:
            return menus.in_quest(self.now(state, context))
        return menus.between(campaigns.up_to_date(state, context), context)

    def options(self, state: Adventures, context: Setting) -> tuple[Choice, ...]:
        return menus.options(super().options(state, context)) if self.under_way(state) else ()

    def menu(self, state: Adventures, opened: Open, context: Setting) -> Prompt | None:
        if opened.menu in menus.OWN:
            return menus.own(campaigns.up_to_date(state, context), opened, context)
        if opened.menu == "no_figures":
            return menus.no_figures(self.now(state, context)) if self.under_way(state) else None
        allowed = state.quest and opened.menu not in menus.OF_BATTLES_ALONE
        return super().menu(state, opened, context) if allowed else None

    def standing(self, state: Adventures, viewer: Viewer, context: Setting) -> Standing:
        return view_builder.standing(self.now(state, context)) if state.quest else Standing()

    def view(self, state: Adventures, viewer: Viewer, context: Setting) -> AdventureView:
        play = self.now(state, context) if state.quest else None
        return view_builder.view(campaigns.up_to_date(state, context), play, context, for_phone=viewer.kind == "phone")

    def forms(self, state: Adventures, context: Setting) -> dict[str, Form]:
        return {"adventure": forms.set_up(state, context)}

    def accepted(
        self, state: Adventures, offered: tuple[Command, ...], dice: tuple[SeenDie, ...], context: Setting
    ) -> Command | None:
        """A throw also takes the test that is on offer, if it has that test's dice or is the LEGO die."""
        if building.of(state.battle):
            return None
        if not (offered and isinstance(attempt := offered[0], do.Attempt)):
            return super().accepted(state, offered, dice, context)
        play = self.now(state, context)
        wanted = play.level(play.piece(attempt.guy), _skill_check(play, attempt)[1].skill)
        return attempt if len(dice) in (1, wanted) and len(dice) != throws.late_defence(play) else None

    def with_player(self, state: Adventures, name: str, badge: Badge) -> Adventures:
        return campaigns.with_player(state, name, badge)

    def without_player(self, state: Adventures, player: Player) -> Adventures:
        return campaigns.with_player(state, player.name, None)

    def results(self, state: Adventures, context: Setting) -> dict[str, Album]:
        if state.quest is None or self.under_way(state):
            return {}
        play = self.play(state, context)
        return players.results(play, awards.ending(play, play.heroes).awards if state.quest.won else ())

    def sequel(self, state: Adventures, context: Setting) -> Choice | None:
        """Between two chapters the story goes on from the map, where there may be points to spend."""
        if not state.campaigns:
            return None
        campaign = state.campaigns[0]
        return Choice(
            text("go_on_with_story"), do.OpenCampaign(campaign.number) if campaign.paused else Go("adventure")
        )

    def gallery(self, state: Adventures, context: Setting) -> tuple[Exhibit, ...]:
        return view_builder.gallery(state, context.box, context.preferences.language)

    def deletes(self, before: Adventures, after: Adventures) -> bool:
        return len(after.campaigns) < len(before.campaigns)

    def set_aside(self, state: Adventures) -> Adventures:
        if not self.under_way(state):
            return campaigns.without_quest(state)
        return super().set_aside(building.with_clock_stopped(state))
