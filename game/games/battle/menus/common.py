"""What the menus have in common."""

from collections.abc import Iterable, Sequence
from functools import partial

from brickref.game.games.battle import movement, throws
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece, Side, Throw
from brickref.game.model.commands import Command
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Refused, Text, text
from brickref.game.model.values import Colour

About = tuple[str, ...]
MOST_LINES = 4  # all that a small screen has room for
MOST_NEWS = MOST_LINES - 1
# The news that is dropped first when there is no room.
ROUTINE = ("battle_turn", "battle_first", "battle_moves", "battle_rides")
MOST_DIGITS = 3
DOTS = range(1, 7)


def scene(
    play: Play,
    title: Text,
    choices: Iterable[Choice],
    *,
    about: Piece | None = None,
    detail: Text | None = None,
    lines: Sequence[Text] = (),
    colour: Colour | None = None,
    picture: str | None = None,
    first: int = 0,
    drawing: str = "battle",
) -> Prompt:
    """A question beside the map and the roster."""
    return Prompt(
        title,
        drawing,
        detail,
        picture or (about.picture if about else None),
        colour or (play.colour(about) if about else None),
        tuple(lines[:MOST_LINES]),
        tuple(choices),
        first,
        shows="plate" if play.context.plate.seen else None,
    )


about_dice = partial(scene, picture="🎲", drawing="battle_dice")
about_a_fix = partial(scene, picture="🔧", drawing="battle_fix")


def for_piece(play: Play, piece: Piece, command: Command, note: Text | None = None) -> Choice:
    return Choice(piece.name, command, piece.picture, play.colour(piece), note)


def thrower(play: Play, throw: Throw) -> Side | None:
    """The side that makes this throw. None if the piece has left the battle since."""
    sides = {piece.key: piece.side for piece in play.fight.pieces}
    name = throw.who if throw.purpose == "initiative" else sides.get(throw.who)
    return play.side(name) if name else None


def throw_colour(play: Play, throw: Throw) -> Colour:
    return side.colour if (side := thrower(play, throw)) else "grey"


def news(play: Play) -> tuple[Text, ...]:
    """The die that was just fixed, the figures that have to go back, and what the last command led to."""
    moved = tuple(piece.name for piece in movement.out_of_turn(play))
    urgent = (play.battle.fixed, text("battle_out_of_turn", guys=moved) if moved else None)
    return *filter(None, urgent), *_latest(play)


def _latest(play: Play) -> tuple[Text, ...]:
    if movement.strayed(play):
        return (text("battle_regroup_waiting"),)
    log, fresh, task = play.battle.log, play.battle.fresh, play.fight.task
    lines = (task.story if task else ()) or (log[-fresh:] if fresh else ())
    if len(lines) > MOST_NEWS:
        return tuple(line for line in lines if line.code not in ROUTINE)[-MOST_NEWS:]
    thrown = [throw for throw in throws.shown(play.battle) if not throw.missing]
    # Dice are only named beside their own result, and in quick play it goes without saying who rolled them.
    if thrown and thrown[-1].by_brickref and not (play.battle.fixed or play.fight.quick or play.battle.rewinds[1:]):
        return text("battle_brickref_rolled", dice=tuple(map(str, thrown[-1].dice))), *lines
    return lines


def number(word: str) -> int:
    if not (word.isdecimal() and len(word) <= MOST_DIGITS):
        raise Refused("no_such_menu")
    return int(word)
