"""Hands each command to its rule, and then tidies up: deals cards, sets the clock and remembers."""

from collections.abc import Callable

from msgspec.structs import replace

from brickref.game.games.creationary import (
    changes,
    countdown,
    endings,
    history,
    new_game,
    party,
    photos,
    players,
    secrets,
    timer,
    turns,
    vote,
)
from brickref.game.games.creationary import commands as do
from brickref.game.games.creationary.events import MakeRoom, RecordBroken
from brickref.game.games.creationary.state import EVERYONE, Creationary, CreationaryContext, History, Match, Setup
from brickref.game.model.commands import Command, Roll
from brickref.game.model.events import ClockStarted, ClockStopped, Event
from brickref.game.model.players import Roster
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused


def apply(state: Creationary, command: Command, context: CreationaryContext) -> Outcome[Creationary]:
    match command:
        case do.NewGame(seed=seed):
            setup = new_game.setup_from(command, context.roster, context.box)
            return _begin(state, setup, context, context.luck if seed is None else seed)
        case do.StartGame(setup):
            return _begin(state, setup, context, context.luck)
        case do.Rematch() if state.memory.last_setup:
            return _begin(state, party.as_they_are_now(state.memory.last_setup, context.roster), context, context.luck)
        case do.ShowSetup(plan):
            like = None if state.plan else state.memory.last_setup
            return show(state, plan or players.plan_for_party(like, state.memory, context), context), ()
    if state.plan:
        return _plan(state, state.plan, command, context)
    if state.game is None:
        raise Refused("no_creationary")
    game, events = _play(state.game, command, context)
    game, memory = secrets.deal(countdown.afresh(game), state.memory, context.box)
    if not events and game.live != state.game.live:
        events = (ClockStarted() if game.live else ClockStopped(),)
    if game.setup != state.game.setup:
        memory = _noted(memory, game.setup)
    return _settled(state.game, game, memory, events)


def elapse(state: Creationary, seconds: float) -> Outcome[Creationary]:
    if state.game is None or not (state.game.clock.running or countdown.left_s(state.game)):
        return state, ()
    game, events = countdown.elapse(state.game, seconds)
    return _settled(state.game, game, state.memory, events)


def set_aside(state: Creationary) -> Creationary:
    if state.game is None:
        return state
    game = replace(secrets.cover(state.game), paused=state.game.paused or state.game.live)
    return replace(state, game=timer.in_step(game))


def undone(earlier: Creationary, current: Creationary) -> Creationary:
    """The state after an undo. It puts no secret word back on the screen, and against the clock gives no time back."""
    before, now = earlier.game, current.game
    if before is None:
        return earlier
    game = secrets.cover(before)
    if now and now.started and before.started and now.seed == before.seed and timer.spent(now) > timer.spent(before):
        game, _ = timer.spend(game, timer.spent(now) - timer.spent(before))
        return _settled(before, game, earlier.memory, ())[0]
    return replace(earlier, game=game)


def show(state: Creationary, plan: Setup | None, context: CreationaryContext) -> Creationary:
    """Clears the table for this set-up."""
    plan = plan and party.badged(new_game.up_to_date(plan, context.box), context.roster)
    return Creationary(plan=plan, memory=state.memory)


def _begin(state: Creationary, setup: Setup, context: CreationaryContext, seed: int) -> Outcome[Creationary]:
    setup = party.badged(new_game.up_to_date(setup, context.box), context.roster)
    state = replace(state, memory=_noted(state.memory, setup))
    return new_game.begin(state, setup, context, seed), ()


def _noted(memory: History, setup: Setup) -> History:
    return replace(memory, last_setup=replace(setup, badges={}))


def _settled(before: Match, game: Match, memory: History, events: tuple[Event, ...]) -> Outcome[Creationary]:
    just_ended = bool(game.winners) and not before.winners
    game = game if game.winners else replace(game, vote=None)  # a changed score can open the game again
    game, memory = history.note_record(timer.in_step(game), memory, just_ended=just_ended)
    if game.broke_record and not before.broke_record:
        events += (RecordBroken(game.scores[EVERYONE], game.clock.total_s),)
    return Creationary(game, memory=memory), events


def _plan(state: Creationary, plan: Setup, command: Command, context: CreationaryContext) -> Outcome[Creationary]:
    """Applies a command to the set-up, so that a phone can type names into one that was begun with the button."""
    match command:
        case do.Join(player, team):
            plan = party.joined(plan, player, context.roster, team)
        case do.Leave(player):
            plan = party.left(plan, party.player_called(player, plan))
        case do.Rename(player, name):
            old, new = party.player_called(player, plan), name.strip()
            plan = party.renamed(plan, old, new)
            plan = replace(plan, levels=plan.levels | party.usual_levels((new,), context.roster))
            if party.is_someone_else(context.roster, old, new):
                others = {name: badge for name, badge in plan.badges.items() if name != new}
                plan = party.badged(replace(plan, badges=others), context.roster)
        case do.SetLevel(player, level):
            plan = party.with_level(plan, party.player_called(player, plan), level)
        case do.SaveRules():
            return new_game.save_rules(state, plan, context.box)
        case _:
            raise Refused("no_creationary")
    return replace(state, plan=plan), ()


def _play(game: Match, command: Command, context: CreationaryContext) -> Outcome[Match]:
    match command:
        case do.Adjust(player, points):
            return changes.adjust(game, player, points)
        case do.Rename(player, name):
            return changes.rename(game, player, name.strip()), ()
    if outcome := _about_models(game, command, context):
        return outcome
    if game.winners:
        raise Refused("creationary_over")
    return _turn(game, command) or (_quietly(game, command, context.roster), ())


def _about_models(game: Match, command: Command, context: CreationaryContext) -> Outcome[Match] | None:
    match command:
        case do.PhotographBuild(builder):
            return game, (photos.asked(game, builder, context),)
        case do.DropOldestPhoto():
            return game, (MakeRoom(),)
        case do.RemovePhoto(photo):
            return photos.remove(game, photo, context)
        case do.ClaimPhoto(player, photo):
            return photos.give_to(game, photo, player, context)
        case do.CaptionPhoto(word, photo):
            return photos.give_word(game, photo, word, context)
        case do.BeginVote():
            return vote.begin(game, context), ()
        case do.CastVote(player, model):
            return vote.cast(game, player, model, context)
        case do.CountVotes():
            return vote.count(game, context)
    return None


def _turn(game: Match, command: Command) -> Outcome[Match] | None:
    match command:
        case do.ReadFace():
            return turns.read(game, command)
        case Roll(face):
            return turns.roll(game, face)
        case do.CorrectFace(face):
            return turns.correct(game, face)
        case do.Choose(category):
            return turns.choose(game, category)
        case do.Guessed(player):
            return turns.guessed(game, player)
        case do.Nobody():
            return turns.nobody(game)
        case do.TakeBackPass(face):
            return turns.take_back_pass(game, face)
        case do.Skip():
            return endings.skip(game)
        case do.Leave(player):
            return changes.leave(game, player)
        case do.EndGame():
            return endings.end_early(game)
    return None


def _quietly(game: Match, command: Command, roster: Roster) -> Match:
    """The commands that have no event of their own."""
    match command:
        case do.Handicap(handicap):
            return turns.take_handicap(game, handicap)
        case do.SetLevel(player, level):
            return changes.set_level(game, player, level)
        case do.Join(player, team):
            return changes.join(game, player, team, roster)
        case do.OwnWord(player, word):
            return secrets.own_word(game, player, word)
        case do.SwapWord(player):
            return secrets.swap_word(game, player)
        case do.Peek(player):
            return secrets.peek(game, player)
        case do.AddTime(seconds):
            return timer.add_time(game, seconds)
    if type(command) not in _PLAIN:
        raise Refused("not_creationary")
    return _PLAIN[type(command)](game)


_PLAIN: dict[type[Command], Callable[[Match], Match]] = {
    do.StartClock: timer.start,
    do.StopClock: timer.stop,
    do.Pause: timer.pause,
    do.Resume: timer.resume,
    do.PeekAtPassed: secrets.peek_at_passed,
    do.ShowWord: secrets.show,
    do.HideWord: secrets.end_peek,
}
