"""Creationary's part of the snapshot. It is the same for every viewer, so it holds no secret."""

from typing import Literal

from msgspec.structs import replace

from brickref.game.games.creationary import countdown, house, party, photos, turns, vote
from brickref.game.games.creationary.cards import Cards
from brickref.game.games.creationary.exhibition import Entry
from brickref.game.games.creationary.labels import colour_of
from brickref.game.games.creationary.state import (
    AGAINST_CLOCK,
    Creationary,
    CreationaryContext,
    Match,
    Mode,
    Phase,
    Record,
)
from brickref.game.model.players import Level
from brickref.game.model.text import Text
from brickref.game.model.values import Colour, Frozen, Language


class Revealed(Frozen, frozen=True):
    builder: str
    word: str
    picture: str | None
    guessed: bool


class GuessView(Frozen, frozen=True):
    """The latest model to be guessed.

    `number` grows with each model. `record` is whether it beat the quickest guess so far, in any game.
    """

    number: int
    builder: str
    guesser: str | None
    seconds: int | None
    record: bool


class FaceView(Frozen, frozen=True):
    name: str
    label: Text
    picture: str
    colour: Colour


class CreationaryView(Frozen, frozen=True):
    """docs/programmers/creationary-interface.md describes each field."""

    phase: Phase | Literal["setup", "over"] = "setup"
    regulars: dict[str, Level] = {}
    records: tuple[Record, ...] = ()
    house_rules: tuple[str, ...] = ()
    decks: tuple[str, ...] = ()
    cards_offered: tuple[Cards, ...] = ()
    mode: Mode | None = None
    teams: dict[str, tuple[str, ...]] = {}
    levels: dict[str, Level] = {}
    cards: Cards = "box"
    differences: tuple[Text, ...] = ()
    round: int = 0
    face: str | None = None
    handicap: str | None = None
    builders: tuple[str, ...] = ()
    with_secret: tuple[str, ...] = ()
    faces: tuple[FaceView, ...] = ()
    needs_word: tuple[str, ...] = ()
    paused: bool = False
    tied: tuple[str, ...] = ()
    revealed: tuple[Revealed, ...] = ()
    new_record: bool = False
    under_way: bool = False
    has_secrets: bool = False
    colours: dict[str, Colour | None] = {}
    can_swap: tuple[str, ...] = ()
    countdown_s: int | None = None
    last_guess: GuessView | None = None
    quickest_s: int | None = None
    ballot: tuple[Entry, ...] = ()
    yet_to_vote: tuple[str, ...] = ()
    uncaptioned: str | None = None
    withheld: tuple[str, ...] = ()


def view(state: Creationary, context: CreationaryContext) -> CreationaryView:
    box = context.box
    shown = CreationaryView(
        regulars=party.regulars(context.roster),
        records=state.memory.records,
        quickest_s=state.memory.quickest_s,
        house_rules=tuple(preset.name or "" for preset in box.house_rules),
        decks=tuple(deck.name for deck in box.decks),
        cards_offered=box.on_offer,
    )
    if setup := state.setup:
        shown = replace(
            shown,
            mode=setup.mode,
            teams=setup.teams,
            levels={player: setup.level_of(player) for player in setup.players},
            cards=setup.cards,
            has_secrets=setup.cards != "box",
            colours={player: colour_of(player, setup) for player in setup.players},
            differences=house.differences(setup.rules, against_clock=setup.mode == AGAINST_CLOCK),
        )
    if (game := state.game) is None:
        return shown
    latest = next(iter(photos.of_last_turn(game, context)), None)
    return replace(
        _with_game(shown, game, context.preferences.language),
        ballot=vote.ballot(game, context) if game.winners else (),
        yet_to_vote=vote.yet_to_vote(game),
        uncaptioned=latest.name if latest and latest.builder and not latest.word else None,
        withheld=tuple(photo.name for photo in box.photos if photos.withheld(game, photo)),
    )


def _faces(game: Match) -> tuple[FaceView, ...]:
    if not turns.takes_a_face(game):
        return ()
    looks = {face: game.rules.look(face) for face in game.rules.faces}
    return tuple(FaceView(face, house.face_name(face), look.picture, look.colour) for face, look in looks.items())


def _last_guess(game: Match) -> GuessView | None:
    for number in range(len(game.log), 0, -1):
        if (model := game.log[number - 1]).guessed:
            earlier = (other.seconds for other in game.log[: number - 1])
            # The first game of all would break the record at nearly every turn.
            to_beat = min(filter(None, (game.quickest_before_s, *earlier))) if game.quickest_before_s else 0
            record = model.seconds is not None and model.seconds < to_beat
            return GuessView(number, model.builder, model.guesser, model.seconds, record)
    return None


def _with_game(shown: CreationaryView, game: Match, language: Language) -> CreationaryView:
    turn = game.turn
    with_secret = tuple(build.builder for build in turn.open_builds if build.card)
    done = (*game.last_builds, *(build for build in turn.builds if build.guessed))
    return replace(
        shown,
        phase="over" if game.winners else turn.phase,
        round=game.round,
        face=turn.face,
        handicap=turn.handicap,
        builders=tuple(build.builder for build in turn.open_builds),
        needs_word=tuple(build.builder for build in turn.open_builds if build.needs_word),
        with_secret=with_secret,
        can_swap=with_secret if turn.phase == "ready" and game.setup.deals_words else (),
        under_way=not game.winners,
        faces=_faces(game),
        paused=game.paused,
        tied=game.tied,
        revealed=tuple(
            Revealed(build.builder, build.card.word_in(language), build.card.picture, build.guessed)
            for build in done
            if build.card
        ),
        new_record=game.broke_record,
        countdown_s=countdown.left_s(game),
        last_guess=_last_guess(game),
    )
