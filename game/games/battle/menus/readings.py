"""Making sense of the dice that the camera saw."""

from collections.abc import Sequence

from brickref.game.games.battle import attacks, lego_die, throws
from brickref.game.games.battle.commands import ChallengeIs, ReadDice
from brickref.game.games.battle.menus.common import DOTS, about_dice
from brickref.game.games.battle.menus.dice import ENTER, FOR_ME
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import CameraDie, Throw
from brickref.game.model.commands import Back, Command
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.status import SeenDie, Tile
from brickref.game.model.text import Text, text, verbatim

AGAIN = Choice(text("roll_again"), Back(), "🎲")


def _is_plain_black(tile: Tile | None) -> bool:
    return tile is not None and tile.colour == "black" and not tile.printed and tile.value is None


def _value(play: Play, tile: Tile | None) -> int | None:
    if tile is None:
        return None
    if _is_plain_black(tile):
        return play.battle.challenge
    value = lego_die.value_of(tile)
    return value if value in DOTS else None


def reading(play: Play, seen: tuple[SeenDie, ...]) -> Command | Prompt | None:
    if len(seen) == throws.late_defence(play):
        return None
    throw = throws.awaited(play.fight)
    wanted = throw.missing if throw else 0
    if throw and len(seen) != wanted and (defended := _with_defence(play, throw, seen)):
        return defended
    if len(seen) > wanted:
        title, detail = text("battle_too_many"), text("battle_too_many_dice", thrown=len(seen), count=wanted)
        return about_dice(play, title, (AGAIN, FOR_ME), detail=detail, colour="orange")
    clear = [(die, value) for die in seen if (value := _value(play, die.tile))]
    unclear = [die for die in seen if not _value(play, die.tile)]
    # The LEGO die is thrown once for each die that is wanted, so it is never a handful.
    short = len(seen) < wanted and not all(die.tile and die.tile.colour for die in seen)
    if not unclear:
        return _read(clear, short=short)
    if len(seen) == 1 and _is_plain_black(seen[0].tile):
        choices = [Choice(text(f"battle_challenge_{value}"), ChallengeIs(value)) for value in (6, 5)]
        return about_dice(play, text("battle_challenge"), choices)
    return _not_sure(play, clear, unclear, short=short)


def _with_defence(play: Play, throw: Throw, seen: tuple[SeenDie, ...]) -> Command | Prompt | None:
    """What the dice mean if the defender has thrown without waiting to be asked, or else None."""
    values = tuple(value for die in seen if (value := _value(play, die.tile)))
    defence = attacks.unthrown_defence(play)
    if throw.purpose != "attack" or not defence or len(values) < len(seen):
        return None
    if throw.short and len(values) == defence > throw.missing:
        return ReadDice(defence=values)
    if len(values) != throw.missing + defence:
        return None
    # The camera cannot tell whose dice are whose. It lists them as they came to rest, so this is only likely.
    splits = dict.fromkeys(((values[:-defence], values[-defence:]), (values[defence:], values[:defence])))
    choices = (
        Choice(_listed(attack), ReadDice(dice=attack, defence=rest), "🎲", play.colour(play.piece(throw.who)))
        for attack, rest in splits
    )
    title = text("battle_whose_dice", guy=play.piece(throw.who).name)
    return about_dice(play, title, (*choices, AGAIN, ENTER), colour="orange")


def _listed(values: Sequence[int]) -> Text:
    return text("listed", items=tuple(map(str, values)))


def is_defence(play: Play, doubted: tuple[SeenDie, ...], dice: tuple[SeenDie, ...]) -> bool:
    """Whether the defender has thrown while the table is still asking about one of the attacker's dice."""
    throw = throws.awaited(play.fight)
    if throw is None or throw.purpose != "attack" or len(doubted) != throw.missing:
        return False
    unclear = sum(not _value(play, die.tile) for die in doubted)
    return len(dice) == attacks.unthrown_defence(play) != unclear


def _read(dice: Sequence[tuple[SeenDie, int]], unsure: int = 0, *, short: bool = False) -> ReadDice:
    seen = {}
    for place, (die, _) in enumerate(dice):
        tile = die.tile or next(iter(die.likely), None)
        # A LEGO tile with dots has no place among the six faces that a fix is turned back into.
        if die.id is not None and tile and not (tile.colour and tile.value):
            seen[place] = CameraDie(die.id, lego=tile.colour is not None)
    return ReadDice(dice=tuple(value for _, value in dice), seen=seen, unsure=unsure, short=short)


def _not_sure(play: Play, clear: list[tuple[SeenDie, int]], unclear: list[SeenDie], *, short: bool) -> Prompt:
    def answer(*values: int) -> ReadDice:
        return _read((*clear, *zip(unclear, values, strict=True)), len(unclear), short=short)

    guesses = [[value for tile in die.likely if (value := _value(play, tile))] for die in unclear]
    again = Choice(text("battle_roll_unclear", count=len(unclear)), _read(clear) if clear else Back(), "🎲")
    if len(unclear) == 1:
        choices = [Choice(verbatim(value), answer(value)) for value in dict.fromkeys((*guesses[0], *DOTS))]
    elif all(guesses):
        best = tuple(guess[0] for guess in guesses)
        choices = [Choice(_listed(best), answer(*best), "👍")]
    else:
        choices = []
    cocked = any(die.doubt == "cocked" for die in unclear)
    choices.insert(0 if cocked else len(choices), again)
    return about_dice(
        play,
        text("battle_cocked") if cocked else text("battle_not_sure", count=len(unclear)),
        (*choices, ENTER),
        detail=text("battle_clear_dice", dice=tuple(str(value) for _, value in clear)) if clear else None,
        colour="orange",
    )
