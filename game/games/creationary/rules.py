"""Creationary as the table sees it."""

from msgspec.structs import replace

from brickref.game.games.creationary import (
    commands,
    die,
    dispatch,
    exhibition,
    forms,
    menus,
    migrations,
    photos,
    players,
    prompts,
    secrets,
    setup_menus,
    standings,
    views,
)
from brickref.game.games.creationary.house import HouseRules
from brickref.game.games.creationary.state import Creationary, CreationaryBox, CreationaryContext
from brickref.game.model.album import Album
from brickref.game.model.camera import AwaitedDice
from brickref.game.model.commands import Command, Open, Roll
from brickref.game.model.ending import Exhibit
from brickref.game.model.events import Request
from brickref.game.model.form import Form
from brickref.game.model.migration import Json
from brickref.game.model.players import Badge, Cast, Player, Roster
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.requests import TakePhoto
from brickref.game.model.rules import Outcome, Rules, Viewer
from brickref.game.model.standings import Fix, Standing
from brickref.game.model.status import SeenDie, Tile
from brickref.game.model.text import text


class CreationaryRules(Rules[Creationary, CreationaryBox]):
    starters = (commands.NewGame, commands.Rematch)
    anytime = (commands.CastVote,)  # a vote on a phone must not move the cursor of someone who votes by button
    commands = commands.PUBLIC
    fewest_players = 2
    migrations = {1: migrations.from_version_1}

    def apply(self, state: Creationary, command: Command, context: CreationaryContext) -> Outcome[Creationary]:
        return dispatch.apply(state, command, context)

    def under_way(self, state: Creationary) -> bool:
        return state.game is not None and not state.game.winners

    def prompt(self, state: Creationary, context: CreationaryContext) -> Prompt:
        if state.game:
            return prompts.prompt(state.game, state.memory, context)
        if state.plan:
            return setup_menus.last_look(state.plan, state.memory, context.box)
        return setup_menus.how_many(state.memory, context.roster)

    def options(self, state: Creationary, context: CreationaryContext) -> tuple[Choice, ...]:
        return menus.options(state.game, context) if state.game else setup_menus.options(state.plan, state.memory)

    def menu(self, state: Creationary, opened: Open, context: CreationaryContext) -> Prompt | None:
        if state.game:
            return menus.menu(state.game, opened, context)
        return setup_menus.menu(state.plan, state.memory, opened, context)

    def standing(self, state: Creationary, viewer: Viewer, context: CreationaryContext) -> Standing:
        return standings.standing(state, viewer, context)

    def shortcuts(self, state: Creationary, context: CreationaryContext) -> tuple[Choice, ...]:
        return standings.shortcuts(state.game, context) if state.game else ()

    def forms(self, state: Creationary, context: CreationaryContext) -> dict[str, Form]:
        return forms.forms(state, context.box, context.roster)

    def fixes(self, state: Creationary, context: CreationaryContext) -> tuple[Fix, ...]:
        return standings.fixes(state.game) if state.game else ()

    def view(self, state: Creationary, viewer: Viewer, context: CreationaryContext) -> views.CreationaryView:
        return views.view(state, context)

    def cast(self, state: Creationary) -> Cast:
        return players.cast(state)

    def results(self, state: Creationary, context: CreationaryContext) -> dict[str, Album]:
        return players.results(state.game, context) if state.game and state.game.winners else {}

    def with_player(self, state: Creationary, name: str, badge: Badge) -> Creationary:
        return players.with_player(state, name, badge)

    def without_player(self, state: Creationary, player: Player) -> Creationary:
        return players.without_player(state, player)

    def photos_of(self, state: Creationary, player: Player, context: CreationaryContext) -> tuple[Exhibit, ...]:
        return players.photos_of(state.game, player, context)

    def gallery(self, state: Creationary, context: CreationaryContext) -> tuple[Exhibit, ...]:
        return tuple(exhibition.of_photo(photo, None, context) for photo in photos.visible(state.game, context))

    def awaits_models(self, state: Creationary, context: CreationaryContext) -> bool:
        game = state.game
        if game is None or not context.preferences.keep_models:
            return False
        return not game.winners or bool(photos.awaited(game, context))

    def photos_wanted(
        self, state: Creationary, models: tuple[str, ...], context: CreationaryContext, *, built_in_view: bool
    ) -> tuple[TakePhoto, ...]:
        if state.game is None:
            return ()
        if photos.next_turn_is_beginning(state.game):
            return photos.shown_late(state.game, models, context)
        return photos.unasked(state.game, models, context, built_in_view=built_in_view)

    def too_soon_for_a_model(self, state: Creationary) -> bool:
        return state.game is not None and photos.next_turn_is_beginning(state.game)

    def roster_of_version_1(self, state: Json) -> Roster:
        return migrations.roster_of_version_1(state)

    def chosen(self, state: Creationary, context: CreationaryContext) -> Creationary:
        like = state.plan or state.memory.last_setup
        return dispatch.show(state, players.plan_for_party(like, state.memory, context), context)

    def sequel(self, state: Creationary, context: CreationaryContext) -> Choice | None:
        """The choice to play again at once. None if the players have changed, so that they see the set-up first."""
        plan, last = state.plan, state.memory.last_setup
        if plan is None or last is None or plan.players != last.players:
            return None
        return Choice(text("play_it_again"), commands.StartGame(plan), note=text("game_creationary"))

    def awaits_roll(self, state: Creationary) -> bool:
        game = state.game
        return game is not None and not game.winners and not game.paused and game.turn.phase == "roll"

    def reading(
        self, state: Creationary, dice: tuple[SeenDie, ...], context: CreationaryContext
    ) -> Command | Prompt | None:
        return die.reading(state.game.rules if state.game else HouseRules(), dice)

    def accepted(
        self, state: Creationary, offered: tuple[Command, ...], dice: tuple[SeenDie, ...], context: CreationaryContext
    ) -> Command | None:
        """Takes a die that is turned to a category as the choice of that category."""
        read = self.reading(state, dice, context)
        chosen = commands.Choose(read.face) if isinstance(read, Roll) and read.face else None
        return chosen if chosen in offered else None

    def secret_in_play(self, state: Creationary) -> bool:
        return state.game is not None and state.game.turn.category is not None

    def shows_secret(self, state: Creationary) -> bool:
        return state.game is not None and state.game.turn.showing

    def as_choice(self, state: Creationary, roll: Command, context: CreationaryContext) -> Choice | None:
        if state.game and isinstance(roll, Roll) and roll.face:
            return die.face_choices(state.game.rules, (roll.face,), Roll)[0]
        return None

    def awaited(self, state: Creationary) -> AwaitedDice | None:
        return die.awaited(state.game.rules, choosing=state.game.turn.phase == "choose") if state.game else None

    def tiles(self, state: Creationary) -> frozenset[Tile] | None:
        return die.tiles(state.game.rules) if state.game else None

    def elapse(self, state: Creationary, seconds: float) -> Outcome[Creationary]:
        return dispatch.elapse(state, seconds)

    def interrupted(self, state: Creationary) -> Creationary:
        return replace(state, game=secrets.cover(state.game)) if state.game else state

    def set_aside(self, state: Creationary) -> Creationary:
        return dispatch.set_aside(state)

    def undone(self, earlier: Creationary, current: Creationary) -> Creationary:
        return dispatch.undone(earlier, current)

    def undo_requests(self, earlier: Creationary, current: Creationary) -> tuple[Request, ...]:
        return photos.undo_requests(earlier.game, current.game)
