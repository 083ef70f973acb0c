"""The vote for a favourite model, once the game is over. It earns an award and no points."""

from collections import Counter

from msgspec.structs import replace

from brickref.game.games.creationary import commands as do
from brickref.game.games.creationary import exhibition, party
from brickref.game.games.creationary.events import FavouritesChosen
from brickref.game.games.creationary.exhibition import Entry
from brickref.game.games.creationary.labels import colour_of, look_of
from brickref.game.games.creationary.state import CreationaryContext, Match, Vote
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused, text


def ballot(game: Match, context: CreationaryContext) -> tuple[Entry, ...]:
    """The models that can be voted for. Nobody votes for their own, so it takes two builders."""
    models = tuple(each for each in exhibition.entries(game, context) if each.builder in game.setup.players)
    return models if len({model.builder for model in models}) > 1 else ()


def is_offered(game: Match, context: CreationaryContext) -> bool:
    return bool(game.winners) and game.vote is None and bool(ballot(game, context))


def yet_to_vote(game: Match) -> tuple[str, ...]:
    """Those whose vote is awaited. The table's button votes for the first of them."""
    if game.vote is None or game.vote.counted:
        return ()
    return tuple(name for name in game.setup.players if game.setup.badges[name].seat not in game.vote.cast)


def begin(game: Match, context: CreationaryContext) -> Match:
    if not game.winners:
        raise Refused("vote_after_game")
    if game.vote and game.vote.counted:
        raise Refused("vote_is_over")
    if not ballot(game, context):
        raise Refused("too_few_models")
    return replace(game, vote=game.vote or Vote())


def cast(game: Match, name: str, model: str | None, context: CreationaryContext) -> Outcome[Match]:
    """Takes a player's vote, in place of any earlier one of theirs. The last vote starts the count."""
    game, voter = begin(game, context), party.player_called(name, game.setup)
    builders = {entry.id: entry.builder for entry in ballot(game, context)}
    if model is not None and model not in builders:
        raise Refused("no_such_model")
    if builders.get(model) == voter:
        raise Refused("own_model")
    game = replace(game, vote=Vote((game.vote or Vote()).cast | {game.setup.badges[voter].seat: model}))
    return (game, ()) if yet_to_vote(game) else count(game, context)


def count(game: Match, context: CreationaryContext) -> Outcome[Match]:
    """Closes the vote. If nobody has voted for anything, it can be held again."""
    if game.vote is None or game.vote.counted:
        raise Refused("no_vote_now")
    game = replace(game, vote=replace(game.vote, counted=True))
    if not (chosen := favourites(game, context)):
        return replace(game, vote=None), ()
    return game, (FavouritesChosen(tuple(dict.fromkeys(entry.builder for entry, _ in chosen))),)


def favourites(game: Match, context: CreationaryContext) -> list[tuple[Entry, int]]:
    """The models with the most votes, and that number. Those that are level all win."""
    if game.vote is None or not game.vote.counted:
        return []
    votes = Counter(game.vote.cast.values())
    models = ballot(game, context)
    most = max((votes[model.id] for model in models), default=0)
    return [(model, most) for model in models if votes[model.id] == most > 0]


def _choice(voter: str, entry: Entry) -> Choice:
    shown = entry.exhibit
    return Choice(shown.label, do.CastVote(voter, entry.id), shown.picture, shown.colour, shown.note, photo=shown.photo)


def prompt(game: Match, context: CreationaryContext) -> Prompt:
    voter = yet_to_vote(game)[0]
    choices = (
        *(_choice(voter, entry) for entry in ballot(game, context) if entry.builder != voter),
        Choice(text("no_vote"), do.CastVote(voter), "🤷"),
        Choice(text("count_votes"), do.CountVotes(), "🏁"),
    )
    asked, animal = text("which_is_best", player=voter), look_of(voter, game.setup)[0]
    return Prompt(asked, "vote", picture=animal, colour=colour_of(voter, game.setup), choices=choices)
