"""Asking for dice."""

from msgspec.structs import replace

from brickref.game.games.battle import owners, throws
from brickref.game.games.battle.commands import Result, RollForMe
from brickref.game.games.battle.menus import fixes
from brickref.game.games.battle.menus.common import DOTS, About, about_dice, news, scene
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Throw
from brickref.game.model.commands import Open, Roll
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text, verbatim

FOR_ME = Choice(text("battle_roll_for_me"), RollForMe(), "🎲", "blue")
ENTER = Choice(text("battle_enter"), Open("enter"), "✏️")


def _wanted(throw: Throw) -> Text:
    more = "_more" if throw.dice else ""
    if throw.difficulty is None:
        return text(f"battle_dice{more}", count=throw.missing)
    return text(f"battle_pool{more}", count=throw.missing, difficulty=throw.difficulty)


def ask(play: Play, throw: Throw) -> Prompt:
    if throw.purpose == "initiative":
        side = play.side(throw.who)
        colour, why = side.colour, text("battle_why_tie" if throw.nth else "battle_why_initiative", side=side.label)
    else:
        piece = play.piece(throw.who)
        colour, why = play.colour(piece), text(f"battle_why_{throw.purpose}", guy=piece.name)
    if owner := owners.thrower(play, throw):
        why = text("battle_both", first=owner.badge.name, second=why)
    camera, again = play.context.status.camera != "none", play.battle.rolls_for_us
    # Where real dice are expected, a stray hold of the button must not take the throw away from a player.
    ways = ((FOR_ME, ENTER) if again else (ENTER, FOR_ME)) if camera else (FOR_ME, *_results(throw))
    choices = (*ways, *fixes.choice(play)) if throw.short else fixes.among(play, ways)
    title = _wanted(throw)
    if throw.short:
        title, why = (
            text("battle_i_see", seen=len(throw.dice), wanted=throw.count),
            text("battle_the_rest", count=throw.missing),
        )
    asked = scene(play, title, choices, detail=why, lines=news(play), colour=colour, picture="🎲")
    return replace(asked, awaits_press=again or not camera)


def _one_at_a_time(throw: Throw) -> bool:
    """Successes are entered all at once, unless that would throw away dice that are there already."""
    return throw.difficulty is None or bool(throw.dice)


def _results(throw: Throw) -> tuple[Choice, ...]:
    if _one_at_a_time(throw):
        return tuple(Choice(verbatim(value), Roll(dice=(value,))) for value in DOTS)
    return tuple(Choice(text("battle_successes", count=n), Result(n)) for n in throws.possible_results(throw))


def enter(play: Play, about: About) -> Prompt | None:
    throw = throws.awaited(play.fight)
    if throw is None:
        return None
    title = text("battle_which_number" if _one_at_a_time(throw) else "battle_how_many")
    return about_dice(play, title, _results(throw), detail=_wanted(throw))


MENUS = {"enter": enter}
