"""Free play as the table sees it."""

from collections.abc import Callable

from msgspec.structs import replace

from brickref.game.games.free import commands as do
from brickref.game.games.free import meanings, menus, readings, throws, turns, views
from brickref.game.games.free.state import Free, FreeBox, FreeContext, Meaning, Meanings, Turns
from brickref.game.model.commands import Command, Open, Roll
from brickref.game.model.form import Form, fields, form_of
from brickref.game.model.players import Badge, Cast, Member, Player
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Outcome, Rules, Viewer
from brickref.game.model.standings import Fix, Shortcut, Standing
from brickref.game.model.status import SeenDie
from brickref.game.model.text import Refused, text


class FreeRules(Rules[Free, FreeBox]):
    commands = (Roll, *do.PUBLIC)
    starters = (do.KeepScore, do.UseMeanings)
    anytime = do.KEEPING

    def apply(self, state: Free, command: Command, context: FreeContext) -> Outcome[Free]:
        match command:
            case Roll():
                return throws.throw(state, throws.entered(command, context))
            case do.ReadThrow(dice, answered):
                state, events = throws.throw(state, dice)
                return state, (*events, *throws.lesson(answered.id, answered.face)) if answered else events
            case do.CorrectDie(face, die):
                return throws.correct(state, die, throws.named(face, context) if face else None)
            case do.StartRound(seconds):
                return turns.start_round(state, seconds)
            case do.EndRound():
                return turns.end_round(state)
            case do.AddPoints(player, points):
                return turns.add_points(state, player, points)
        return _quietly(state, command, context), ()

    def under_way(self, state: Free) -> bool:
        """Only scores make it a game to come back to, so a stray throw never takes the lead of the first screen."""
        return bool(state.turns.players)

    def prompt(self, state: Free, context: FreeContext) -> Prompt:
        return menus.prompt(state, context)

    def options(self, state: Free, context: FreeContext) -> tuple[Choice, ...]:
        return menus.options(state)

    def menu(self, state: Free, opened: Open, context: FreeContext) -> Prompt | None:
        return menus.menu(state, opened, context)

    def shortcuts(self, state: Free, context: FreeContext) -> tuple[Choice, ...]:
        return menus.shortcuts(state)

    def fixes(self, state: Free, context: FreeContext) -> tuple[Fix, ...]:
        if state.throw is None or len(state.throw.dice) > 1:
            return ()
        return (Fix(text("free_correct"), tuple(map(Shortcut.of, menus.corrections(state, 0, context))), folded=True),)

    def forms(self, state: Free, context: FreeContext) -> dict[str, Form]:
        return {"free_name": Form(fields(Meanings, "name")), "free_meaning": form_of(Meaning())}

    def standing(self, state: Free, viewer: Viewer, context: FreeContext) -> Standing:
        return views.standing(state)

    def view(self, state: Free, viewer: Viewer, context: FreeContext) -> views.FreeView:
        return views.view(state, viewer, context)

    def sequel(self, state: Free, context: FreeContext) -> Choice | None:
        again = Choice(text("play_it_again"), do.KeepScore(), note=text("game_free"))
        return again if context.roster.last_party and not self.under_way(state) else None

    def cast(self, state: Free) -> Cast:
        members = tuple(Member(each.badge) for each in state.turns.players)
        return Cast(members, state.turns.key if members else None)

    def with_player(self, state: Free, name: str, badge: Badge) -> Free:
        place = turns.place_of(state.turns, name)
        return state if place is None else _in_both(state, lambda each: turns.with_scorer(each, place, badge=badge))

    def without_player(self, state: Free, player: Player) -> Free:
        place = turns.place_of(state.turns, player.name)
        return state if place is None else _in_both(state, lambda each: turns.without(each, place))

    def awaits_roll(self, state: Free) -> bool:
        return True

    def reading(self, state: Free, dice: tuple[SeenDie, ...], context: FreeContext) -> Command | Prompt | None:
        return readings.reading(state, dice, context)

    def elapse(self, state: Free, seconds: float) -> Outcome[Free]:
        return turns.elapse(state, seconds)

    def set_aside(self, state: Free) -> Free:
        return replace(state, clock=replace(state.clock, running=False))

    def is_undo_step(self, command: Command) -> bool:
        return not isinstance(command, do.KEEPING)

    def deletes(self, before: Free, after: Free) -> bool:
        return any(each not in after.saved for each in before.saved)

    def undone(self, earlier: Free, current: Free) -> Free:
        """Keeps the saved meanings, and gives no time back in a round that is still under way."""
        same_round = earlier.in_round and current.in_round and earlier.clock.total_s == current.clock.total_s
        using = current.called(earlier.using) or (current.called(current.using) if earlier.using else None)
        clock = current.clock if same_round else earlier.clock
        return replace(earlier, saved=current.saved, using=using.name if using else None, clock=clock)


def _quietly(state: Free, command: Command, context: FreeContext) -> Free:
    """Applies a command that has no event."""
    match command:
        case do.SetRound(seconds):
            return replace(state, round_s=seconds)
        case do.KeepScore(players):
            return turns.keep_score(state, players, context)
        case do.NextPlayer():
            return turns.next_player(state)
        case do.ClearTally():
            return replace(state, tally={})
        case do.UseMeanings(name):
            return meanings.use(state, name)
        case do.SaveMeanings(new, replaces):
            return meanings.save(state, new, replaces, context)
        case do.DeleteMeanings(name):
            return meanings.delete(state, name)
    raise Refused("no_game")


def _in_both(state: Free, change: Callable[[Turns], Turns]) -> Free:
    """Changes the players, also in the turns from which the last throw would be corrected."""
    throw = state.throw and replace(state.throw, before=change(state.throw.before))
    return replace(state, turns=change(state.turns), throw=throw)
