"""What a throw means, and what to ask when the camera is not sure."""

from collections.abc import Callable, Iterable
from functools import partial

from brickref.game.games.creationary.commands import ReadFace
from brickref.game.games.creationary.house import BOX_DIE, BOX_TILES, NUMBER_TILES, HouseRules, face_name
from brickref.game.model.camera import AwaitedDice
from brickref.game.model.commands import Back, Command
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.status import SeenDie, Tile
from brickref.game.model.text import text


def face_choices(rules: HouseRules, faces: Iterable[str], command: Callable[[str], Command]) -> tuple[Choice, ...]:
    return tuple(
        Choice(face_name(face), command(face), rules.look(face).picture, rules.look(face).colour) for face in faces
    )


def tiles(rules: HouseRules) -> frozenset[Tile]:
    found = set()
    for name in (*rules.die, *BOX_TILES):
        if name in NUMBER_TILES:
            found |= {Tile(colour, printed, int(name)) for colour in (None, "white") for printed in (True, False)}
        elif name in ("black", "question"):
            found.add(Tile("black", printed=name == "question"))
        else:
            found |= {Tile(name, printed) for printed in (True, False)}
    return frozenset(found)


def awaited(rules: HouseRules, *, choosing: bool) -> AwaitedDice:
    """Which dice the camera should report.

    An ordinary die counts only where the house rules give its numbers a meaning.

    Whoever is `choosing` a category may turn the die to it.
    """
    return AwaitedDice(None if any(tile in NUMBER_TILES for tile in rules.die) else "lego", 1, may_be_placed=choosing)


def tile_of(rules: HouseRules, face: str) -> Tile | None:
    """The tile with this meaning. None unless there is just one, since a guess could teach the camera a mistake."""
    match [name for name, meaning in rules.die.items() if meaning == face]:
        case [name] if name in NUMBER_TILES:
            return Tile(value=int(name))
        case ["black" | "question" as name]:
            return Tile("black", printed=name == "question")
        case [name]:
            return Tile(name, printed=name in BOX_DIE)
    return None


def _candidates(die: SeenDie) -> tuple[Tile, ...]:
    return (die.tile,) if die.tile else die.likely


def _faces(rules: HouseRules, die: SeenDie) -> list[str]:
    return [face for tile in _candidates(die) if (face := rules.face_of(tile))]


def _is_ordinary(die: SeenDie) -> bool:
    return bool(_candidates(die)) and all(tile.colour is None for tile in _candidates(die))


def reading(rules: HouseRules, dice: tuple[SeenDie, ...]) -> Command | Prompt | None:
    """What a throw means, or the question to ask about it.

    An ordinary die with no meaning is always ignored. Any other die with none is ignored beside one that has a meaning.
    """
    dice = tuple(die for die in dice if _faces(rules, die) or not _is_ordinary(die))
    dice = tuple(die for die in dice if _faces(rules, die) or not _candidates(die)) or dice
    if not dice:
        return None
    likely = [face for die in dice for face in _faces(rules, die)]
    if len(dice) == 1 and dice[0].tile and likely:
        return ReadFace(likely[0], die=dice[0].id)
    answer = partial(ReadFace, die=dice[0].id if len(dice) == 1 else None, unsure=True)
    choices = face_choices(rules, dict.fromkeys((*likely, *rules.faces)), answer)
    doubt = dice[0].doubt if len(dice) == 1 else None
    again = Choice(text("roll_again"), Back(), "🎲")
    if doubt == "not_thrown":
        shown, *others = choices
        return Prompt(
            text("use_this_roll"), detail=text("die_not_thrown"), picture="🎲", choices=(shown, again, *others)
        )
    if doubt in ("cocked", "cut_off"):
        return Prompt(text("throw_again"), detail=text(f"die_{doubt}"), picture="🎲", choices=(again, *choices))
    if len(dice) > 1:
        detail = text("die_several")
    elif dice[0].tile:
        detail = text("die_strange_tile")
    else:
        detail = text("die_glare" if doubt == "glare" else "die_unclear")
    return Prompt(text("which_face"), detail=detail, picture="🤔", choices=choices)
