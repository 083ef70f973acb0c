"""The judge's menus."""

from functools import partial

from brickref.game.games.battle import commands as do
from brickref.game.games.battle import forms, muster
from brickref.game.games.battle.judge import BLANKS
from brickref.game.games.battle.menus.common import About, for_piece, scene
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.warbands import READY_MADE
from brickref.game.model import form_menu
from brickref.game.model.commands import Command, Open
from brickref.game.model.form import Form, changed
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import text

LISTED_OUTRIGHT = ("damage", "speeds", "scores")


def judge(play: Play, about: About) -> Prompt:
    choices = [Choice(text("battle_change_guy"), Open("change"), "✏️")]
    if len(play.fight.pieces) < muster.MOST_PIECES:
        choices.append(Choice(text("battle_add"), Open("add"), "🐉"))
    choices.append(Choice(text("battle_scores_and_turns"), Open("count"), "⏳"))
    choices.append(Choice(text("battle_end"), Open("end"), "🏆"))
    return scene(play, text("battle_judge"), choices, picture="⚖️", colour="purple")


def _settings(form: Form, command: Command, at: Open) -> list[Choice]:
    """A choice for each field. The parts of a short group are listed outright, which saves a press."""
    change, choices = partial(changed, command), list[Choice]()
    for choice in form_menu.choices(form, change, at):
        opens, parts = choice.command, None
        if isinstance(opens, Open) and opens.about[-1] in LISTED_OUTRIGHT:
            parts = form_menu.menu(form, change, at, opens)
        choices += parts.choices if parts else (choice,)
    return choices


def _setting(play: Play, form: Form, command: Command, at: Open, about: About, piece: Piece | None) -> Prompt | None:
    """The menu of one field, beside the map."""
    asked = form_menu.menu(form, partial(changed, command), at, Open(at.menu, about))
    if asked is None:
        return None
    title = text("battle_value", what=asked.title, value=asked.detail) if asked.detail else asked.title
    return scene(play, title, asked.choices, about=piece, detail=piece.name if piece else None, picture=asked.picture)


def change(play: Play, about: About) -> Prompt | None:
    """The menu for changing a piece. It is `about` the piece, and then one of its fields."""
    if not about:
        choices = [for_piece(play, piece, Open("change", (piece.key,))) for piece in play.fight.pieces]
        return scene(play, text("battle_change_guy"), choices, picture="⚖️", colour="purple")
    piece, task, at = play.piece(about[0]), play.fight.task, Open("change", about[:1])
    form, command = forms.piece(play, piece), do.AdjustPiece(piece.key)
    if about[1:]:
        return _setting(play, form, command, at, about, piece)
    choices = _settings(form, command, at)
    if not (task and piece.key in (task.guy, task.target)):
        choices.append(Choice(text("battle_remove"), do.RemovePiece(piece.key), "🚪"))
    return scene(play, piece.name, choices, about=piece)


def count(play: Play, about: About) -> Prompt | None:
    form, command, at = forms.scores_and_turns(play), do.AdjustBattle(), Open("count")
    if about:
        return _setting(play, form, command, at, about, None)
    return scene(play, text("battle_scores_and_turns"), _settings(form, command, at), picture="⚖️", colour="purple")


def add(play: Play, about: About) -> Prompt | None:
    choices = [
        Choice(each.name, do.AddPiece(READY_MADE + key), each.picture) for key, each in play.tables.creatures.items()
    ]
    choices += (
        Choice(
            text(f"battle_kind_{kind}"), do.AddPiece(kind, kind, own=True), blank.picture, note=text("battle_our_own")
        )
        for kind, blank in BLANKS.items()
    )
    room = len(play.fight.pieces) < muster.MOST_PIECES
    return scene(play, text("battle_add"), choices, picture="🐉", colour="purple") if room else None


def end(play: Play, about: About) -> Prompt:
    choices = (
        Choice(text("battle_best_score"), do.EndBattle(), "🏆"),
        *(Choice(side.label, do.EndBattle((side.name,)), "🚩", side.colour) for side in play.fight.sides),
        Choice(text("battle_nobody"), do.EndBattle(()), "🤝"),
    )
    return scene(play, text("battle_who_wins"), choices, picture="🏆", colour="purple")


MENUS = {make.__name__: make for make in (judge, change, count, add, end)}
