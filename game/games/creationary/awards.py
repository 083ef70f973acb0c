"""The last screen of a game: its models, an award for everyone and the records that fell."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from brickref.game.games.creationary import exhibition, house, vote
from brickref.game.games.creationary.labels import colour_of
from brickref.game.games.creationary.state import EVERYONE, CreationaryContext, Match
from brickref.game.model.ending import Award, Ending, Exhibit, one_each
from brickref.game.model.text import Text, text


def ending(game: Match, context: CreationaryContext) -> Ending:
    shown = tuple(_exhibits(game, context))
    # A favourite's award takes the place of the one that was shown before the vote.
    awards = {award.to: award for award in (*for_play(game), *for_favourites(game, context))}
    on_show = any(each.photo or each.prize for each in shown) or exhibition.empty_frame(game, context) is not None
    return Ending(tuple(awards.values()), shown, tuple(_records(game)), exhibition=on_show)


def for_play(game: Match) -> tuple[Award, ...]:
    return _in_colour(game, one_each(game.setup.players, _earned(game)))


def for_favourites(game: Match, context: CreationaryContext) -> tuple[Award, ...]:
    earned = (
        Award(model.builder, text("award_favourite"), "🌟", model.exhibit.label)
        for model, _ in vote.favourites(game, context)
    )
    return _in_colour(game, one_each(game.setup.players, earned))


def _in_colour(game: Match, awards: tuple[Award, ...]) -> tuple[Award, ...]:
    return tuple(replace(award, colour=colour_of(award.to, game.setup)) for award in awards)


def _exhibits(game: Match, context: CreationaryContext) -> list[Exhibit]:
    """The favourites or the last turn's model, then the other photos, and then the models that have none."""
    prizes = {model.id: text("votes", count=votes) for model, votes in vote.favourites(game, context)}
    frame, latest = exhibition.empty_frame(game, context), exhibition.after_turn(game, context)
    entries = (frame if frame and frame.id == each.id else each for each in exhibition.entries(game, context))
    shown = (replace(entry.exhibit, prize=prizes.get(entry.id)) for entry in entries)
    return sorted(shown, key=lambda each: (each.prize is None, each != latest, each.photo is None))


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
