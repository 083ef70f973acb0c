"""What is asked while the table plays a piece, and the menus that hand pieces over to it."""

from typing import get_args

from msgspec.structs import replace

from brickref.game.games.battle import movement, offers, table_go, tactics
from brickref.game.games.battle.commands import HandOver, ItIsBack, LetStay, Move, SpendAction
from brickref.game.games.battle.menus import fixes
from brickref.game.games.battle.menus.common import About, for_piece, news, scene
from brickref.game.games.battle.menus.spoken import hold_for
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece, Tactic
from brickref.game.games.battle.tactics import Intent
from brickref.game.model.commands import Open
from brickref.game.model.plate import REACH
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text

HAND_OVER = Choice(text("battle_hand_over"), Open("hand_over"), "🤖", "teal")


def _tactic_name(piece: Piece) -> Text:
    return text(f"battle_tactic_{piece.tactic or 'none'}")


def ask(play: Play) -> Prompt | None:
    intent = tactics.intent(play)
    if intent is None:
        return None
    if stray := table_go.astray(play, intent):
        return _put_back(play, stray)
    guy, detail = play.piece(intent.guy.key), _tactic_name(intent.guy)
    if intent.route and intent.command:
        choices = [Choice(text("battle_on_the_flag"), intent.command, "🚩", "green")]
        detail = text("battle_to_the_flag", tactic=detail)
        if movement.provisional(play, guy):
            choices.append(Choice(text("battle_may_stay", guy=guy.name), LetStay(guy=guy.key), "⚖️", "purple"))
            detail = text("battle_off_the_flag")
    elif intent.foe and not intent.deed:
        choices, detail = _by_hand(play, intent, intent.foe), text("battle_how_far_is", target=intent.foe.name)
    else:
        choices = [Choice(text("go_on"), intent.deed or SpendAction(actions=guy.actions, guy=guy.key), "▶️", "green")]
    title = table_go.saying(intent)
    asked = scene(play, title, (*choices, *fixes.choice(play)), about=guy, detail=detail, lines=news(play))
    if not intent.route:
        return replace(asked, spoken=(title, detail if intent.foe and not intent.deed else hold_for(choices[0])))
    to_do = text("battle_move_it" if play.watched(guy) else "battle_move_it_and_hold", guy=guy.name)
    return replace(asked, spoken=(title, detail if movement.provisional(play, guy) else to_do))


def _put_back(play: Play, piece: Piece) -> Prompt:
    choices = (
        Choice(text("battle_it_is_back"), ItIsBack(piece.key), "🚩", "green"),
        Choice(text("battle_may_stay", guy=piece.name), LetStay(guy=piece.key, judge=True), "⚖️", "purple"),
    )
    return scene(play, text("battle_put_back", guy=piece.name), choices, about=piece, colour="orange")


def _by_hand(play: Play, intent: Intent, foe: Piece) -> list[Choice]:
    guy, choices = intent.guy, []
    for reach in sorted({REACH["melee"], offers.longest_reach(play, guy)}):
        if deed := tactics.best_deed(play, guy, foe, reach):
            choices.append(Choice(text("battle_up_to", count=reach), deed, "⚔️", play.colour(guy)))
    stride = movement.trip(play, guy, 1).most
    nearer = text("battle_comes_nearer", count=stride)
    return [*choices, Choice(text("battle_further"), Move(guy=guy.key, pips=stride), "👣", note=nearer)]


def hand_over(play: Play, about: About) -> Prompt | None:
    """A side at a time, or the one piece that it is `about`."""
    if about:
        return _tactics(play, play.piece(about[0]))
    choices, fighters = [], [piece for piece in play.fight.pieces if piece.fights]
    for side in play.fight.sides:
        if own := [piece for piece in fighters if piece.side == side.name]:
            theirs = all(piece.tactic for piece in own)
            note = text("battle_played_by_table" if theirs else "battle_tactic_none")
            command = HandOver(side=side.name, back=theirs)
            choices.append(Choice(side.label, command, "🤖" if theirs else "🧑", side.colour, note))
    rolls = play.fight.table_rolls
    note = text("battle_table_rolls" if rolls else "battle_we_throw")
    choices.append(Choice(text("battle_their_dice"), HandOver(rolls=not rolls), "🎲", note=note, stay=True))
    choices += (for_piece(play, piece, Open("hand_over", (piece.key,)), _tactic_name(piece)) for piece in fighters)
    return scene(play, text("battle_who_plays"), choices, picture="🤖", colour="teal")


def _tactics(play: Play, piece: Piece) -> Prompt | None:
    choices = [Choice(text("battle_tactic_none"), HandOver(piece.key, back=True), "🧑")]
    choices += (
        Choice(text(f"battle_tactic_{tactic}"), HandOver(piece.key, tactic=tactic), tactics.PICTURES[tactic])
        for tactic in get_args(Tactic)
    )
    return scene(play, piece.name, choices, about=piece, detail=_tactic_name(piece)) if piece.fights else None


MENUS = {"hand_over": hand_over}
