"""One turn, from the roll to the guess."""

from msgspec.structs import replace

from brickref.game.games.creationary import die, log, party, timer
from brickref.game.games.creationary.cards import harder
from brickref.game.games.creationary.commands import ReadFace
from brickref.game.games.creationary.endings import next_turn, skip
from brickref.game.games.creationary.events import Chosen, Corrected, NobodyGuessed
from brickref.game.games.creationary.house import BOX_FACES, HARDER_CARD, SPECIAL_FACES, face_name, handicap_name
from brickref.game.games.creationary.new_game import full_clock
from brickref.game.games.creationary.state import AGAINST_CLOCK, EVERYONE, ONE_GUESSER, TEAMS, Build, Match, Phase, Turn
from brickref.game.model.events import Rolled, Scored
from brickref.game.model.requests import Misread
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused


def builders(game: Match) -> tuple[str, ...]:
    if game.mode == ONE_GUESSER:
        return party.without(game.setup.players, game.roller)
    if game.mode == TEAMS:
        return tuple(map(game.member_up, game.contenders))
    return (game.roller,)


def guessable(game: Match) -> tuple[str, ...]:
    """The names that `guessed` can take now."""
    if game.mode == ONE_GUESSER:
        return tuple(build.builder for build in game.turn.open_builds)
    return game.contenders if game.mode == TEAMS else party.without(game.setup.players, game.roller)


def handicaps(game: Match) -> tuple[str, ...]:
    """The handicaps on offer. A harder card is left out if the card is Hard already."""
    if all(game.setup.level_of(builder) == "hard" for builder in builders(game)):
        return party.without(game.rules.handicaps, HARDER_CARD)
    return game.rules.handicaps


def worth(game: Match, build: Build) -> int:
    if game.mode == AGAINST_CLOCK:
        return 1
    return game.rules.worth(build.level) * (game.rules.points.double if game.turn.face == "double" else 1)


def assign(game: Match) -> Match:
    """Gives each builder a task. One who already has a card of the right level keeps it."""
    builds = []
    for builder in builders(game):
        level = game.setup.level_of(builder)
        level = harder(level) if game.turn.handicap == HARDER_CARD else level
        held = (build for build in game.turn.builds if build.builder == builder)
        builds.append(next((build for build in held if build.guessed or build.level == level), Build(builder, level)))
    return replace(game, turn=replace(game.turn, builds=tuple(builds)))


def _with_category(game: Match, category: str) -> Match:
    phase: Phase = "building" if game.started else "ready"
    turn = replace(game.turn, category=category, phase=phase, begun_s=timer.spent(game))
    return assign(replace(game, turn=turn))


def _with_face(game: Match, name: str) -> Match:
    face = party.lookup(name, BOX_FACES | game.rules.new_categories)
    if face is None:
        raise Refused("unknown_face", name=name, faces=game.rules.faces)
    game = replace(game, turn=Turn("choose", face), last_builds=(), passed=None)
    return game if face in SPECIAL_FACES else _with_category(game, face)


def roll(game: Match, face: str | None) -> Outcome[Match]:
    if face is None:
        raise Refused("roll_needs_face", faces=game.rules.faces)
    if game.turn.face:
        raise Refused("already_rolled")
    game = _with_face(game, face)
    return game, (Rolled(game.turn.face),)


def read(game: Match, command: ReadFace) -> Outcome[Match]:
    game, events = roll(game, command.face)
    game = replace(game, turn=replace(game.turn, die=command.die))
    return game, (*events, *_for_the_camera(game)) if command.unsure else events


def _for_the_camera(game: Match) -> tuple[Misread, ...]:
    tile = die.tile_of(game.rules, game.turn.face or "")
    return (Misread(game.turn.die, tile),) if tile and game.turn.die is not None else ()


def can_correct(game: Match) -> bool:
    return game.turn.face is not None and not any(build.guessed for build in game.turn.builds)


def takes_a_face(game: Match) -> bool:
    """Whether `roll` or `correct` would be accepted."""
    return not game.winners and (game.turn.phase == "roll" or can_correct(game))


def correct(game: Match, face: str) -> Outcome[Match]:
    """The turn starts afresh with the true face."""
    if not can_correct(game):
        raise Refused("nothing_to_correct")
    if game.mode != AGAINST_CLOCK:
        game = replace(game, clock=full_clock(game.setup), paused=False)
    misread, game = game.turn, _with_face(game, face)
    game = replace(game, turn=replace(game.turn, die=misread.die))
    return game, (Corrected(game.turn.face or face), *(_for_the_camera(game) if game.turn.face != misread.face else ()))


def choose(game: Match, name: str) -> Outcome[Match]:
    if game.turn.phase != "choose":
        raise Refused("nothing_to_choose")
    category = party.lookup(name, game.rules.categories)
    if category is None:
        raise Refused("unknown_category", name=name, categories=game.rules.categories)
    if game.turn.face == "challenge" and game.turn.handicap is None:
        game = replace(game, turn=replace(game.turn, handicap=next(iter(handicaps(game)), None)))
    return _with_category(game, category), (Chosen(category),)


def take_handicap(game: Match, name: str) -> Match:
    if game.turn.face != "challenge":
        raise Refused("no_challenge", face=face_name("challenge"))
    handicap = party.lookup(name, handicaps(game))
    if handicap is None:
        if party.lookup(name, game.rules.handicaps):
            raise Refused("nothing_harder", handicap=handicap_name(HARDER_CARD))
        raise Refused("unknown_handicap", name=name, handicaps=handicaps(game))
    game = replace(game, turn=replace(game.turn, handicap=handicap))
    return assign(game) if game.turn.category else game


def need_category(game: Match) -> None:
    if game.turn.category is None:
        raise Refused("roll_first" if game.turn.phase == "roll" else "choose_first")


def _solved(game: Match, name: str | None) -> tuple[Build, tuple[str, ...]]:
    """The model that was guessed, and the sides that earn its points."""
    turn, setup = game.turn, game.setup
    if game.mode == AGAINST_CLOCK:
        return turn.builds[0], (party.side_called(name or EVERYONE, setup),)
    if name is None:
        raise Refused("guessed_needs_player", players=guessable(game))
    side = party.side_called(name, setup)
    if side not in guessable(game):
        raise Refused("cannot_have_guessed", name=side, players=guessable(game))
    if game.mode == TEAMS:
        return next(build for build in turn.builds if setup.side_of(build.builder) == side), (side,)
    return turn.build_of(side) or turn.builds[0], (game.roller, side)


def _guesser(game: Match, name: str | None) -> str | None:
    """The player who guessed, if that is known. In teams it is not, since any player's name stands for the team."""
    if game.mode == ONE_GUESSER:
        return game.roller
    return party.lookup(name, party.without(game.setup.players, game.roller)) if name and game.mode != TEAMS else None


def guessed(game: Match, name: str | None) -> Outcome[Match]:
    need_category(game)
    solved, earners = _solved(game, name)
    points = {side: worth(game, solved) for side in earners if side in game.contenders}
    scores = {side: score + points.get(side, 0) for side, score in game.scores.items()}
    builds = tuple(replace(build, guessed=True) if build is solved else build for build in game.turn.builds)
    turn = replace(game.turn, builds=builds, peekers=party.without(game.turn.peekers, solved.builder), showing=False)
    game = replace(log.note_guess(game, solved, _guesser(game, name), points), scores=scores, turn=turn)
    if game.mode == ONE_GUESSER and turn.open_builds:
        return game, (Scored(points),)
    game, events = next_turn(game)
    return game, (Scored(points), *events)


def nobody(game: Match) -> Outcome[Match]:
    need_category(game)
    if game.started:
        # The word stays secret, because the pass may yet be taken back.
        after, events = skip(game)
        return replace(after, passed=replace(game.turn, showing=False)), (NobodyGuessed(), *events)
    game, events = next_turn(game)
    return game, (NobodyGuessed(), *events)


def take_back_pass(game: Match, face: str | None) -> Outcome[Match]:
    """Gives back the card that was just passed.

    Against the clock a hold passes, so this is the button's way to pause or to correct the die during a build.
    """
    if game.passed is None:
        raise Refused("not_creationary")
    builder = game.passed.builds[0].builder
    still_to_roll = () if builder in game.rollers else game.rollers  # the pass may have begun a new round
    game = replace(
        game, turn=game.passed, passed=None, rollers=(builder, *still_to_roll), turns_played=game.turns_played - 1
    )
    return correct(game, face) if face else (replace(game, paused=True), ())
