"""The judge's menus."""

from collections.abc import Callable

from msgspec.structs import replace

from brickref.game.battle import commands as do
from brickref.game.battle import gear, muster
from brickref.game.battle.menus.parts import About, for_piece, scene
from brickref.game.battle.menus.placing import BY_HAND
from brickref.game.battle.play import Play
from brickref.game.battle.sheets import look_up
from brickref.game.battle.state import Piece
from brickref.game.battle.tables import MOST_AMOUNT, MOST_KEYS, MOST_LEVELS
from brickref.game.commands import Command, Open
from brickref.game.prompt import Choice, Prompt
from brickref.game.text import Text, text, verbatim

STEPS = (1, -1, 5, -5)


def judge(play: Play, about: About) -> Prompt:
    choices = [Choice(text("battle_change_guy"), Open("change"), "✏️")]
    if len(play.fight.pieces) < muster.MOST_PIECES:
        choices.append(Choice(text("battle_add"), Open("add"), "🐉"))
    choices.append(Choice(text("battle_end"), Open("end"), "🏆"))
    return scene(play, text("battle_judge"), choices, picture="⚖️", colour="purple")


def _numbers(play: Play, piece: Piece) -> dict[str, tuple[int, int]]:
    """Each number, and the most that it can be."""
    return {
        "energy": (gear.energy(piece, play.kit), MOST_AMOUNT),
        "actions": (piece.actions, do.MOST_ACTIONS),
        "manna": (piece.manna, MOST_AMOUNT),
        "speed": (piece.speed, MOST_AMOUNT),
    }


def change(play: Play, about: About) -> Prompt:
    if not about:
        choices = [for_piece(play, piece, Open("change", (piece.key,))) for piece in play.fight.pieces]
        return scene(play, text("battle_change_guy"), choices, picture="⚖️", colour="purple")
    piece, task = play.piece(about[0]), play.fight.task
    choices = [
        Choice(text(f"battle_number_{name}"), Open("number", (piece.key, name)), note=verbatim(value))
        for name, (value, _) in _numbers(play, piece).items()
    ]
    choices.append(Choice(text("battle_skills"), Open("levels", (piece.key,)), "🧗"))
    choices.append(Choice(text("battle_equipment"), Open("equip", (piece.key,)), "🎒"))
    if not (task and piece.key in (task.guy, task.target)):
        choices.append(Choice(text("battle_remove"), do.RemovePiece(piece.key), "🚪"))
    return scene(play, piece.name, choices, about=piece)


def _dial(play: Play, piece: Piece, name: Text, value: int, most: int, setting: Callable[[int], Command]) -> Prompt:
    choices = [
        Choice(verbatim(f"{step:+}"), setting(min(most, max(0, value + step))), stay=True)
        for step in STEPS
        if abs(step) == 1 or most > MOST_LEVELS
    ]
    return scene(play, text("battle_value", what=name, value=value), choices, about=piece, detail=piece.name)


def number(play: Play, about: About) -> Prompt | None:
    if len(about) != 2:
        return None
    piece = play.piece(about[0])
    field, (value, most) = look_up(_numbers(play, piece), about[1])
    name = text(f"battle_number_{field}")
    return _dial(play, piece, name, value, most, lambda new: replace(do.AdjustPiece(piece.key), **{field: new}))


def levels(play: Play, about: About) -> Prompt | None:
    if not about:
        return None
    piece = play.piece(about[0])
    if len(about) == 1:
        choices = [
            Choice(entry.name, Open("levels", (piece.key, key)), entry.picture, note=verbatim(piece.skills.get(key, 0)))
            for key, entry in play.tables.skills.items()
        ]
        return scene(play, text("battle_skills"), choices, about=piece, detail=piece.name)
    key, entry = look_up(play.tables.skills, about[1])
    level = piece.skills.get(key, 0)
    return _dial(play, piece, entry.name, level, MOST_LEVELS, lambda new: do.AdjustPiece(piece.key, skills={key: new}))


def equip(play: Play, about: About) -> Prompt | None:
    if not about:
        return None
    piece, choices = play.piece(about[0]), []
    for key, item in (play.tables.items | play.kit.items).items():
        has = key in piece.items
        items = gear.without(piece.items, key) if has else (*piece.items, key)[:MOST_KEYS]
        note = text("battle_take_away" if has else "battle_give")
        command = do.AdjustPiece(piece.key, items=items)
        choices.append(Choice(item.name, command, item.picture, "green" if has else None, note, stay=True))
    return scene(play, text("battle_equipment"), choices, about=piece, detail=piece.name)


def add(play: Play, about: About) -> Prompt | None:
    choices = [Choice(each.name, do.AddPiece(key), each.picture) for key, each in play.tables.creatures.items()]
    room = len(play.fight.pieces) < muster.MOST_PIECES
    return scene(play, text("battle_add"), choices, picture="🐉", colour="purple") if room else None


def end(play: Play, about: About) -> Prompt:
    choices = (
        Choice(text("battle_best_score"), do.EndBattle(), "🏆"),
        *(Choice(side.label, do.EndBattle((side.name,)), "🚩", side.colour) for side in play.fight.sides),
        Choice(text("battle_nobody"), do.EndBattle(()), "🤝"),
    )
    return scene(play, text("battle_who_wins"), choices, picture="🏆", colour="purple")


def figures(play: Play, about: About) -> Prompt:
    again = Choice(text("battle_place_again"), do.Remeasure(by_hand=False), "📷", note=text("battle_place_again_note"))
    return scene(play, text("battle_figures"), (again, BY_HAND), picture="📷")


MENUS = {make.__name__: make for make in (judge, change, number, levels, equip, add, end, figures)}
