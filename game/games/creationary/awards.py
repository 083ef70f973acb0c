"""The last screen of a game: its models, an award for everyone and the records that fell."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from brickref.game.games.creationary import house
from brickref.game.games.creationary.labels import colour_of
from brickref.game.games.creationary.state import EVERYONE, Match, Model
from brickref.game.model.ending import Award, Ending, Exhibit, one_each
from brickref.game.model.text import Text, text, verbatim
from brickref.game.model.values import Language

MOST_EXHIBITS = 24


def ending(game: Match, language: Language) -> Ending:
    awards = one_each(game.setup.players, _earned(game))
    # Photos first, since a screen has room for only a few.
    models = sorted(game.log, key=lambda model: (model.photo is None, not model.guessed))[:MOST_EXHIBITS]
    return Ending(
        tuple(replace(award, colour=colour_of(award.to, game.setup)) for award in awards),
        tuple(exhibit(game, model, language) for model in models),
        tuple(_records(game)),
    )


def exhibit(game: Match, model: Model, language: Language) -> Exhibit:
    card = model.card
    return Exhibit(
        verbatim(card.word_in(language)) if card else house.face_name(model.category),
        verbatim(model.builder),
        (card and card.picture) or game.rules.look(model.category).picture,
        model.photo and f"photo-{model.photo}",
        colour_of(model.builder, game.setup),
    )


def _records(game: Match) -> Iterator[Text]:
    if game.broke_record:
        yield text("record_cards", time=house.time_words(game.clock.total_s / 60), count=game.scores[EVERYONE])
    if game.quickest_s is not None and game.quickest_s == game.quickest_ever_s != game.quickest_before_s:
        yield text("record_quickest", count=game.quickest_s)


def _earned(game: Match) -> Iterator[Award]:
    """The awards that have been earned, the finest first. Those who are level at the top all get the award."""
    guessed = [model for model in game.log if model.guessed]
    quickest = [model for model in guessed if model.seconds and model.seconds == game.quickest_s]
    speed = text("fact_seconds", count=game.quickest_s or 0)
    guesses = Counter(model.guesser for model in guessed if model.guesser)
    builds = Counter(model.builder for model in guessed)

    yield from (Award(model.guesser, text("award_quickest"), "⚡", speed) for model in quickest if model.guesser)
    for name, count in _most(guesses):
        yield Award(name, text("award_most_guesses"), "👀", text("fact_guesses", count=count))
    yield from (Award(model.builder, text("award_quickest_build"), "🚀", speed) for model in quickest)
    for name, count in _most(builds):
        yield Award(name, text("award_most_builds"), "🏗️", text("fact_builds", count=count))
    for model in guessed:
        if model.handicap:
            yield Award(model.builder, text("award_handicap"), "💪", house.handicap_name(model.handicap))
        elif model.level == "hard":
            yield Award(model.builder, text("award_hard_card"), "🦁", text("fact_hard_card"))
    for model in game.log:
        if model.face == "double":
            yield Award(model.roller, text("award_double"), "🎲", text("fact_double", face=house.face_name("double")))
    for name, count in guesses.items():
        yield Award(name, text("award_guess"), "🔍", text("fact_guesses", count=count))
    for name, count in builds.items():
        yield Award(name, text("award_build"), "🧱", text("fact_builds", count=count))
    yield from (Award(model.builder, text("award_unguessed"), "🎨", text("fact_unguessed")) for model in game.log)
    yield from (Award(name, text("award_joined_in"), "🎉", text("fact_joined_in")) for name in game.setup.players)


def _most(counts: Counter[str]) -> list[tuple[str, int]]:
    """Whoever has the highest count, if that is at least two."""
    return [(name, count) for name, count in counts.items() if count == max(2, *counts.values())]
