"""The forms of a battle, made from the fields that its commands declare. The button and phones both use them."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from brickref.game.games.battle import catalogue, gear, owners, sheets, warbands
from brickref.game.games.battle.commands import (
    LEAST_SIDES,
    USUAL_TURNS,
    AddPiece,
    AdjustBattle,
    AdjustPiece,
    NewBattle,
    SpendAction,
)
from brickref.game.games.battle.judge import BLANKS
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.state import Piece
from brickref.game.games.battle.tables import Entry, Sheet
from brickref.game.games.battle.views import JudgeForms, Recruit
from brickref.game.model.form import Field, Form, Option, Values, as_json, field_of, fields, form_of
from brickref.game.model.text import text
from brickref.game.model.values import PLAYER_COLOURS


def _options(entries: Mapping[str, Entry]) -> tuple[Option, ...]:
    return tuple(Option(key, entry.name, entry.picture) for key, entry in entries.items())


def recruits(offered: Iterable[Recruit], *, bar_problems: bool = True) -> tuple[Option, ...]:
    """The options for picking fighters, each with its first problem as a note. That bars a Guy, but not a warband."""
    notes = ((each, next(iter(each.problems), None)) for each in offered)
    return tuple(
        Option(each.key, each.name, each.picture, note, barred=bar_problems and bool(note)) for each, note in notes
    )


def _filled_in(form: Form) -> Form:
    """A command may leave any field out, but in a form only those that begin empty may stay so."""
    shown = (replace(each, optional=form.values[str(each.key)] is None) for each in form.fields)
    return replace(form, fields=tuple(shown))


def new_battle(play: Play) -> Form:
    """The form for a new battle.

    Each side is one of the `options` of `sides`, or else a group of Guys like its `item`.
    """
    usual = NewBattle(warbands.usual(play), "side_down", USUAL_TURNS, quick=play.battle.prefers_quick)
    command = {"type": "new_battle", "players": as_json(owners.to_be_dealt(play.context.party))}
    form = form_of(usual, lists={"guys": recruits(catalogue.guys(play))}, command=command)
    sides, *rest = form.fields
    bands = recruits(catalogue.bands(play), bar_problems=False)
    sides = replace(sides, least=LEAST_SIDES, options=bands, item_colours=PLAYER_COLOURS)
    return _filled_in(replace(form, fields=(sides, *rest)))


def blank_sheet(play: Play) -> Form:
    """The form for a character sheet.

    It has a page of its own, which asks `allowance` for the limits as they change.
    """
    blank = form_of(Sheet("", sheets.usual_type(play.tables)), *Sheet.__struct_fields__)
    return Form(fields(Sheet, "name", "warband"), blank.values)


def _piece_fields(play: Play, **lists: Mapping[str, Entry]) -> tuple[Field, ...]:
    options = {name: _options(entries) for name, entries in {"skills": play.tables.skills, **lists}.items()}
    return tuple(replace(each, optional=False) for each in fields(AdjustPiece, lists=options) if each.key != "guy")


def _piece_values(play: Play, piece: Piece) -> Values:
    """The piece's present values, for those of the judge's fields that it has."""
    now = AdjustPiece(
        piece.key,
        energy=gear.energy(piece, play.kit),
        base_energy=piece.base_energy,
        size=piece.size,
        skills=piece.skills,
        items=piece.items,
    )
    if piece.speeds:
        now = replace(now, speeds=piece.speeds, temper=piece.temper)
    if piece.kind != "building":
        now = replace(now, up_on=piece.up_on, actions=piece.actions)
    if piece.fights:
        damage = piece.punch or play.kit.fists
        now = replace(now, manna=piece.manna, speed=piece.speed, damage=damage, spells=piece.spells)
    return {key: value for key, value in as_json(now).items() if value is not None}


def piece(play: Play, piece: Piece) -> Form:
    """The judge's form for one piece."""
    values = _piece_values(play, piece)
    every = _piece_fields(play, items=play.tables.items | play.kit.items, spells=play.tables.spells | play.kit.spells)
    return Form(tuple(each for each in every if each.key in values), values)


def scores_and_turns(play: Play) -> Form:
    fight = play.fight
    now = AdjustBattle({side.name: side.score for side in fight.sides}, fight.turn, fight.turn_limit or 0)
    keys = ("scores", "turn", "turns") if fight.turn else ("scores", "turns")
    sides = [Option(side.name, side.label, "🚩") for side in fight.sides]
    return _filled_in(form_of(now, *keys, lists={"sides": sides}, command={"type": "adjust_battle"}))


def _sides_to_join(play: Play) -> list[Option]:
    return [Option(None, text("battle_judges_side")), *(Option(side.name, side.label) for side in play.fight.sides)]


def _add_known(play: Play) -> Form:
    known = recruits((*catalogue.creatures(play), *catalogue.guys(play)))
    which = replace(field_of(AddPiece, "name"), kind="one_of", label=text("battle_which_one"), options=known)
    side = field_of(AddPiece, "side", {"sides": _sides_to_join(play)})
    return Form((which, side), {"name": known[0].value if known else None, "side": None}, {"type": "add_piece"})


def _add_own(play: Play) -> Form:
    usual = BLANKS["monster"]
    lists = {
        "kinds": [Option(kind, text(f"battle_kind_{kind}"), blank.picture) for kind, blank in BLANKS.items()],
        "skills": _options({key: entry for key, entry in play.tables.skills.items() if key in usual.skills}),
        "sides": _sides_to_join(play),
    }
    blank = AddPiece("", "monster", speed=usual.speed, skills=usual.skills, damage=usual.damage)
    fighting = ("speed", "skills", "damage")
    keys = ("name", "kind", "energy", *fighting, "side")
    form = _filled_in(form_of(blank, *keys, lists=lists, command={"type": "add_piece", "own": True}))
    shown = (replace(each, when={"kind": ("monster",)}) if each.key in fighting else each for each in form.fields)
    return replace(form, fields=tuple(shown))


def of_judge(play: Play) -> JudgeForms:
    """The forms of the judge's page. They list no items or spells, since a phone has those in the catalogue."""
    values = {each.key: _piece_values(play, each) for each in play.fight.pieces}
    deed = field_of(SpendAction, "what")
    return JudgeForms(_piece_fields(play), values, deed, scores_and_turns(play), _add_known(play), _add_own(play))
