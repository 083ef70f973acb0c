"""What follows a turn: the next one, a tie-break or a winner. The result always follows from the scores."""

from msgspec.structs import replace

from brickref.game.games.creationary import log
from brickref.game.games.creationary.events import TieBreak
from brickref.game.games.creationary.new_game import full_clock
from brickref.game.games.creationary.state import AGAINST_CLOCK, TEAMS, EndedBy, Match, Turn
from brickref.game.model.events import Won
from brickref.game.model.rules import Outcome


def leaders(game: Match) -> tuple[str, ...]:
    best = max(game.scores.values())
    return tuple(side for side, score in game.scores.items() if score == best)


def finish(game: Match) -> Outcome[Match]:
    """Ends the game, with whoever leads as the winner. Any words still in play are revealed."""
    winners, game = leaders(game), log.note_unguessed(game)
    last_builds = (game.passed or game.turn).builds or game.last_builds
    game = replace(game, winners=winners, tied=(), turn=Turn(), last_builds=last_builds, passed=None, paused=False)
    return game, (Won(winners),)


def end_early(game: Match) -> Outcome[Match]:
    return finish(replace(game, ended_by="players"))


def decide(game: Match) -> Outcome[Match]:
    """Ends a game that has run its course, or starts a tie-break in which those who are level each roll once more."""
    tied = leaders(game)
    if len(tied) == 1:
        return finish(game)
    rollers = tuple(game.member_up(side) for side in tied)
    game = replace(_between_turns(game), tied=tied, tied_at=game.scores[tied[0]], rollers=rollers, winners=())
    return game, (TieBreak(tied),)


def _between_turns(game: Match) -> Match:
    return replace(game, turn=Turn(), clock=full_clock(game.setup), paused=False)


def _end(game: Match, by: EndedBy) -> Outcome[Match]:
    return decide(replace(game, ended_by=by, had_turn=game.turns_taken))


def _at_target(game: Match) -> bool:
    return 0 < game.rules.target <= max(game.scores.values())


def next_turn(game: Match) -> Outcome[Match]:
    game = replace(
        log.note_unguessed(game),
        rollers=game.rollers[1:],
        turn=Turn(),
        turns_played=game.turns_played + 1,
        last_builds=game.turn.builds,
        passed=None,
    )
    if game.mode == AGAINST_CLOCK:
        return game if game.rollers else replace(game, rollers=game.setup.players, had_turn=()), ()
    return _play_on(_between_turns(game))


def _play_on(game: Match) -> Outcome[Match]:
    if game.tied:
        return (game, ()) if game.rollers else decide(game)
    if not game.rollers and 0 < game.rules.rounds <= game.round:
        return _end(game, "rounds")
    if _at_target(game):
        return _end(game, "target")
    if game.rollers:
        return game, ()
    return replace(game, rollers=game.setup.players, had_turn=(), round=game.round + 1), ()


def skip(game: Match) -> Outcome[Match]:
    return next_turn(replace(game, turn=Turn(), passed=None))


def rescored(game: Match, scores: dict[str, int]) -> Outcome[Match]:
    """The game as it would have been with these scores: it may end, go to a tie-break, or carry on after all."""
    before, game = game.scores, replace(game, scores=scores)
    if game.ended_by == "target" and not _at_target(game):
        rollers = tuple(player for player in game.setup.players if player not in game.turns_taken)
        return _play_on(
            replace(_between_turns(game), rollers=rollers, winners=(), tied=(), tied_at=None, ended_by=None)
        )
    if game.winners:
        return _recount_result(game, before)
    if game.tied:
        return _recount_tie(game, before)
    return _play_on(game) if game.turn.phase == "roll" and game.mode != AGAINST_CLOCK else (game, ())


def _without_tie_break(game: Match, before: dict[str, int]) -> Match:
    """The game without the points of its last tie-break. `before` has the scores before they were corrected.

    A point more corrects the game before the tie-break. A point less first takes back one that was won in it.
    """
    began_at = min((before[side] for side in game.tied), default=None) if game.tied_at is None else game.tied_at
    if began_at is None:
        return game
    won = {side: max(0, min(before[side], score) - began_at) for side, score in game.scores.items()}
    return replace(game, scores={side: score - won[side] for side, score in game.scores.items()}, tied_at=None)


def _recount_result(game: Match, before: dict[str, int]) -> Outcome[Match]:
    """Works out again who has won a game that is over."""
    if game.ended_by in ("rounds", "target"):  # such a game has one winner
        at_start = _without_tie_break(game, before)
        game = at_start if len(leaders(at_start)) == 1 else game
        if len(leaders(game)) > 1:
            return decide(game)
    return replace(game, winners=leaders(game)), ()


def _recount_tie(game: Match, before: dict[str, int]) -> Outcome[Match]:
    """Works out again who was level when the tie-break that is running began."""
    at_start = _without_tie_break(game, before)
    tied = leaders(at_start)
    if len(tied) == 1:  # there never was a tie, so its points do not count
        return finish(at_start)
    if tied == game.tied:
        return game, ()
    stay = tuple(player for player in game.rollers if game.setup.side_of(player) in tied)
    rollers = (*stay, *(game.member_up(side) for side in tied if side not in game.tied))
    if not rollers:
        return decide(game)
    if rollers[0] != game.roller or game.mode == TEAMS:  # every tied team builds in every turn
        game = _between_turns(game)
    return replace(game, tied=tied, tied_at=at_start.scores[tied[0]], rollers=rollers), (TieBreak(tied),)
