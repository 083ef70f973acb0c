"""What would be in game/games/race/. Its `move` and `new_game` have the same names as other games' commands."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from brickref.game.model import form_menu
from brickref.game.model.commands import Command, Open
from brickref.game.model.events import Won
from brickref.game.model.form import About, changed, form_of
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Game, Rules
from brickref.game.model.standings import SideView, Standing, Up
from brickref.game.model.text import Refused, text, verbatim
from brickref.game.model.values import Frozen

RUNNERS = {"Hare": "red", "Tortoise": "green"}
NEW_RACE = {"type": "new_game", "game": "race"}


class Terms(Frozen, frozen=True, forbid_unknown_fields=True):
    """What race.toml, the button and a phone can set."""

    goal: Annotated[int, Meta(ge=3, le=30), About("race_goal", "🏁")] = 10
    head_start: Annotated[int, Meta(ge=0, le=2), About("race_head_start", "🐢")] = 0


class NewRace(Command, frozen=True, tag="new_game"):
    game: Literal["race"]
    terms: Annotated[Terms | None, About("setup_rules")] = None


class ShowTerms(Command, frozen=True):
    terms: Terms


class Step(Command, frozen=True, tag="move"):
    steps: Annotated[int, Meta(ge=1, le=3)]


class Race(Frozen, frozen=True):
    places: dict[str, int] = {}
    runner: str | None = None
    winners: tuple[str, ...] = ()
    terms: Terms | None = None  # until they are changed, those of the file


class RaceBox(Frozen, frozen=True):
    terms: Terms = Terms()


class RaceView(Frozen, frozen=True):
    goal: int


def terms_of(state, context):
    return state.terms or context.box.terms


def terms_on_the_button(terms):
    return form_of(terms), lambda changes: ShowTerms(changed(terms, changes)), Open("terms")


class RaceRules(Rules[Race, RaceBox]):
    commands = (NewRace, Step)
    starters = (NewRace,)

    def apply(self, state, command, context):
        terms = getattr(command, "terms", None) or terms_of(state, context)
        if isinstance(command, ShowTerms):
            return Race(terms=terms), ()
        if isinstance(command, NewRace):
            return Race({"Hare": 0, "Tortoise": terms.head_start}, "Hare", terms=terms), ()
        if not isinstance(command, Step) or state.runner is None:
            raise Refused("no_game")
        places = state.places | {state.runner: state.places[state.runner] + command.steps}
        if places[state.runner] >= terms.goal:
            return Race(places, None, (state.runner,)), (Won((state.runner,)),)
        return replace(state, places=places, runner=next(name for name in RUNNERS if name != state.runner)), ()

    def under_way(self, state):
        return state.runner is not None

    def prompt(self, state, context):
        if state.runner is None:
            settings = form_menu.choices(*terms_on_the_button(terms_of(state, context)))
            return Prompt(text("game_race"), choices=(Choice(text("race_start"), NewRace("race")), *settings))
        choices = tuple(Choice(text("race_steps", count=steps), Step(steps)) for steps in (1, 2, 3))
        return Prompt(text("race_how_far"), "race", choices=choices)

    def menu(self, state, opened, context):
        return None if state.runner else form_menu.menu(*terms_on_the_button(terms_of(state, context)), opened)

    def forms(self, state, context):
        return {"race": form_of(NewRace("race", terms_of(state, context)), "terms", command=NEW_RACE)}

    def shortcuts(self, state, context):
        return (Choice(text("race_sprint"), Step(3)),) if state.runner else ()

    def standing(self, state, viewer, context):
        runner = state.runner
        return Standing(
            players=tuple(state.places),
            player=runner,
            scores=state.places,
            winners=state.winners,
            sides=tuple(SideView(name, verbatim(name), RUNNERS[name], place) for name, place in state.places.items()),
            up=Up(runner, verbatim(runner), RUNNERS[runner]) if runner else None,
        )

    def view(self, state, viewer, context):
        return RaceView(terms_of(state, context).goal)


RACE = Game("race", RaceRules(), Race(), RaceBox(), RaceView, "🏁", "green")
