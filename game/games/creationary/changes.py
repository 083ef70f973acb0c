"""Changes to a game under way: players come, go and are renamed, and scores are put right."""

from msgspec.structs import replace

from brickref.game.games.creationary import endings, log, party, turns
from brickref.game.games.creationary.state import ONE_GUESSER, TEAMS, Build, Match, Setup
from brickref.game.model.events import Scored
from brickref.game.model.players import Level, Roster
from brickref.game.model.rules import Outcome


def _with_party(game: Match, setup: Setup) -> Match:
    points = game.away | game.scores
    scores = {side: points.get(side, 0) for side in setup.sides}
    away = {name: score for name, score in points.items() if name not in scores}
    return replace(game, setup=setup, scores=scores, away=away)


def join(game: Match, player: str, team: str | None, roster: Roster) -> Match:
    """Adds a player, who builds from the next roll on, and rolls last in this round unless they have had their turn."""
    player = party.lookup(player, (*game.away, *game.had_turn)) or player
    setup = party.joined(game.setup, player, roster, team)
    rollers = game.rollers if game.tied or player in game.had_turn else (*game.rollers, setup.players[-1])
    return replace(_with_party(game, setup), rollers=rollers)


def _without_builder(game: Match, player: str) -> Match:
    """Takes a builder out of the turn. A team's model passes to a team-mate, who gets a new card."""
    builds = []
    for build in game.turn.builds:
        if build.builder != player:
            builds.append(build)
        elif game.mode == TEAMS:
            mate = party.without(game.setup.teams[game.setup.side_of(player)], player)[0]
            builds.append(Build(mate, game.setup.level_of(mate)))
    peekers = party.without(game.turn.peekers, player)
    return replace(game, turn=replace(game.turn, builds=tuple(builds), peekers=peekers, showing=False))


def leave(game: Match, name: str) -> Outcome[Match]:
    player = party.player_called(name, game.setup)
    roller = game.roller
    has_rolled = (player,) if roller == player and game.turn.face and not game.tied else ()
    game = replace(game, had_turn=(*game.turns_taken, *has_rolled))
    if roller == player and game.mode == TEAMS and game.turn.category:
        roller = game.setup.left_of(player)  # the teams are building already, and carry on
    game = _with_party(_without_builder(game, player), party.left(game.setup, player))
    tied = tuple(side for side in game.tied if side in game.scores)
    game = replace(game, tied=tied, rollers=(roller, *party.without(game.rollers[1:], player)), passed=None)
    if len(tied) == 1:
        return endings.decide(game)
    if roller == player:
        return endings.skip(game)
    if game.mode == ONE_GUESSER and game.turn.category and not game.turn.open_builds:
        return endings.next_turn(game)
    return game, ()


def rename(game: Match, name: str, new: str) -> Match:
    old = party.player_called(name, game.setup)

    def anew(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == old else name for name in names)

    def rebuilt(builds: tuple[Build, ...]) -> tuple[Build, ...]:
        return tuple(replace(build, builder=new) if build.builder == old else build for build in builds)

    setup = party.renamed(game.setup, old, new)
    sides = dict(zip(game.setup.sides, setup.sides, strict=True))
    return replace(
        game,
        setup=setup,
        rollers=anew(game.rollers),
        scores={sides[side]: score for side, score in game.scores.items()},
        tied=tuple(sides[side] for side in game.tied),
        winners=tuple(sides[side] for side in game.winners),
        turn=replace(game.turn, builds=rebuilt(game.turn.builds), peekers=anew(game.turn.peekers)),
        last_builds=rebuilt(game.last_builds),
        passed=None,
        had_turn=anew(tuple(name for name in game.had_turn if name == old or name != new)),
        without_phone=anew(game.without_phone),
        log=log.renamed(game.log, old, new, sides),
    )


def set_level(game: Match, name: str, level: Level) -> Match:
    """Sets a player's card level. It counts for this turn too, unless building has begun."""
    game = replace(game, setup=party.with_level(game.setup, party.player_called(name, game.setup), level))
    return turns.assign(game) if game.turn.phase == "ready" else game


def adjust(game: Match, name: str, points: int) -> Outcome[Match]:
    side = party.side_called(name, game.setup)
    change = max(points, -game.scores[side])
    score = game.scores[side] + change
    game = log.give_points(game, side, change) if change > 0 else log.take_points(game, side, score)
    game, events = endings.rescored(game, game.scores | {side: score})
    return game, (Scored({side: change}), *events)
