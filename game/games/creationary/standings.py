"""What every display needs of Creationary: the sides, who is up, the shortcuts and the die's fixes."""

from brickref.game.games.creationary import awards, photo_prompts, photos, prompts, secrets, turns
from brickref.game.games.creationary import commands as do
from brickref.game.games.creationary.die import face_choices
from brickref.game.games.creationary.labels import colour_of, look_of, side_label, with_team
from brickref.game.games.creationary.state import AGAINST_CLOCK, Creationary, CreationaryContext, Match
from brickref.game.model.commands import Roll
from brickref.game.model.prompt import Choice
from brickref.game.model.rules import Viewer
from brickref.game.model.standings import Fix, Shortcut, SideView, Standing, Up
from brickref.game.model.text import text


def standing(state: Creationary, viewer: Viewer, context: CreationaryContext) -> Standing:
    game, players = state.game, state.setup.players if state.setup else ()
    if game is None:
        return Standing(players=players)
    return Standing(
        players=players,
        player=None if game.winners else game.roller,
        category=game.turn.category,
        scores=game.scores,
        winners=game.winners,
        clock=game.clock,
        secrets=secrets.visible(game, viewer, context.preferences.language),
        sides=tuple(_side(game, side) for side in game.scores),
        up=None if game.winners else _up(game),
        ending=awards.ending(game, context) if game.winners else None,
    )


def _side(game: Match, side: str) -> SideView:
    setup = game.setup
    colour = "yellow" if game.mode == AGAINST_CLOCK else colour_of(side, setup)
    members = tuple(player for player in setup.players if setup.side_of(player) == side)
    animal, portrait = look_of(side, setup) if members == (side,) else (None, None)
    return SideView(side, side_label(side, setup), colour or "grey", game.scores[side], animal, members, portrait)


def _up(game: Match) -> Up:
    roller, setup = game.roller, game.setup
    label = text("your_turn", player=with_team(roller, setup))
    return Up(setup.side_of(roller), label, colour_of(roller, setup) or "grey", setup.badges[roller].animal)


def shortcuts(game: Match, context: CreationaryContext) -> tuple[Choice, ...]:
    building = game.turn.phase == "building"
    offers = (
        (game.clock.running, prompts.PAUSE),
        (building and game.clock.total_s > 0, prompts.ADD_MINUTE),
        (building, prompts.GIVE_UP),
    )
    return (*(choice for offered, choice in offers if offered), *_photo_corrections(game, context))


def _photo_corrections(game: Match, context: CreationaryContext) -> tuple[Choice, ...]:
    """Those that the prompt does not offer itself."""
    if game.live:
        return photo_prompts.corrections(game, context)
    if game.winners or photos.unclaimed(game, context):
        return ()
    tap = photo_prompts.likeliest(game, context)
    return tuple(choice for choice in photo_prompts.corrections(game, context) if choice != tap)


def fixes(game: Match) -> tuple[Fix, ...]:
    if game.paused or not turns.takes_a_face(game):
        return ()
    rolled = game.turn.phase != "roll"
    choices = face_choices(game.rules, game.rules.faces, do.CorrectFace if rolled else Roll)
    label = text("correct_the_roll" if rolled else "enter_face")
    return (Fix(label, tuple(map(Shortcut.of, choices)), folded=rolled),)
