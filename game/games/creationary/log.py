"""The log of a game: each model whose word is out, and who guessed it how fast. The awards are drawn from it."""

from msgspec.structs import replace

from brickref.game.games.creationary.state import ONE_BUILDER, Build, Match, Model, Origin
from brickref.game.model.values import public_id

QUICKEST_BELIEVED_S = 5  # any quicker, and the clock was started late


def _model(game: Match, build: Build) -> Model:
    turn = game.passed or game.turn
    category, word = turn.category or "", build.card and build.card.key
    # A builder who has just left has no badge.
    seat = badge.seat if (badge := game.setup.badges.get(build.builder)) else build.builder
    id = public_id(game.key, game.turns_played, seat, category, word)
    origin = Origin(game.evening, game.public_id, game.turns_played, category, id)
    return Model(build.builder, category, build.level, build.card, game.roller, origin, turn.face, turn.handicap)


def note_guess(game: Match, build: Build, guesser: str | None, points: dict[str, int]) -> Match:
    seconds = round(game.clock.total_s - game.clock.remaining_s - game.turn.begun_s)
    timed = seconds if seconds >= QUICKEST_BELIEVED_S else None
    model = replace(_model(game, build), guessed=True, guesser=guesser, seconds=timed, points=points)
    return replace(game, log=(*game.log, model))


def note_unguessed(game: Match) -> Match:
    return replace(game, log=(*game.log, *(_model(game, build) for build in (game.passed or game.turn).open_builds)))


def _with_model(game: Match, place: int, model: Model) -> Match:
    return replace(game, log=(*game.log[:place], model, *game.log[place + 1 :]))


def take_points(game: Match, side: str, score: int) -> Match:
    """Points that are taken away were given by mistake, so the latest deeds that earned them no longer count."""
    surplus = sum(model.points.get(side, 0) for model in game.log) - score
    for place, model in reversed(list(enumerate(game.log))):
        if surplus > 0 and side in model.points:
            surplus -= model.points[side]
            model = replace(model, points={name: points for name, points in model.points.items() if name != side})
            if side != model.guesser:
                model = replace(model, guessed=False, seconds=None)
            game = _with_model(game, place, replace(model, guesser=None))
    return game


def give_points(game: Match, side: str, points: int) -> Match:
    """If the last guess has just been taken from one player, it was this one's."""
    last = game.log[-1] if game.log and game.mode == ONE_BUILDER else None
    if last is None or not last.guessed or last.guesser or side == last.builder:
        return game
    return _with_model(game, len(game.log) - 1, replace(last, guesser=side, points=last.points | {side: points}))


def renamed(log: tuple[Model, ...], old: str, new: str, sides: dict[str, str]) -> tuple[Model, ...]:
    names = {old: new}
    return tuple(
        replace(
            model,
            builder=names.get(model.builder, model.builder),
            roller=names.get(model.roller, model.roller),
            guesser=model.guesser and names.get(model.guesser, model.guesser),
            points={sides.get(side, side): points for side, points in model.points.items()},
        )
        for model in log
    )
