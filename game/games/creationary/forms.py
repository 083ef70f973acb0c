"""Creationary's forms for phones: a new game, the players of a game under way, and a set of house rules."""

from collections.abc import Iterable

from msgspec.structs import replace

from brickref.game.games.creationary import commands as do
from brickref.game.games.creationary import house, party
from brickref.game.games.creationary.cards import USUAL_LEVEL
from brickref.game.games.creationary.house import Appearance, HouseRules
from brickref.game.games.creationary.state import ONE_BUILDER, TEAMS, Creationary, CreationaryBox, Setup
from brickref.game.model.form import Field, Form, Option, as_json, field_of, fields, form_of
from brickref.game.model.players import Roster
from brickref.game.model.text import Text, text, verbatim
from brickref.game.model.values import PLAYER_COLOURS

USUAL_TARGET = 5
MOST_REGULARS_OFFERED = 12
NEW_LOOKS = (Appearance(), Appearance("🚀", "teal"), Appearance("🎈", "pink"), Appearance("🌈", "orange"))
ENDED_BY = {"rounds": ("rounds", "first"), "target": ("target", "first")}  # the endings in which each limit counts

_IN_PLAY = Form(
    (
        *fields(do.Rename, "name"),
        *fields(do.SetLevel, "level"),
        *fields(do.Adjust, "points"),
        *fields(do.OwnWord, "word"),
    )
)


def forms(state: Creationary, box: CreationaryBox, roster: Roster) -> dict[str, Form]:
    return {"creationary": _new_game(state, box, roster), "creationary_in_play": _IN_PLAY}


def _new_game(state: Creationary, box: CreationaryBox, roster: Roster) -> Form:
    """The New game form. It is filled in from the present game, or else the last one, with the latest party."""
    setup = state.setup or state.memory.last_setup or Setup(ONE_BUILDER, ())
    names = tuple(player.name for player in roster.last_party)
    if names and not state.plan and set(names) != set(setup.players):
        setup = replace(setup, players=names)  # those who stay keep their teams
    decks, presets = [deck.name for deck in box.decks], [preset.name or "" for preset in box.house_rules]
    like_last = do.NewGame(
        players=setup.players,
        levels=setup.levels | party.usual_levels((*party.regulars(roster), *setup.players), roster),
        teams=setup.teams,
        mode=setup.mode,
        cards=setup.cards if setup.cards in box.on_offer else "box",
        deck=setup.deck if setup.deck in decks else None,
        peek=setup.peek,
        house_rules=setup.rules.name if setup.rules.name in presets else None,
    )
    lists = {"decks": _named("all_decks", decks), "house_rules": _named("rules_of_the_box", presets)}
    form = form_of(like_last, lists=lists, command={"type": "new_game", "game": "creationary"})
    regulars = list(party.regulars(roster))[: len(setup.players) + MOST_REGULARS_OFFERED]
    colours = {player.name: player.colour for player in roster.players}
    offered = dict.fromkeys((*regulars, *setup.players))
    teams = zip(party.team_names(setup.teams, party.TEAM_COUNTS[-1]), PLAYER_COLOURS, strict=False)
    by_key = {field.key: field for field in form.fields}
    options = {
        "players": [Option(name, verbatim(name), colour=colours.get(name)) for name in offered],
        "mode": [replace(mode, note=_players_of(mode)) for mode in do.MODES],
        "cards": [option for option in by_key["cards"].options if option.value in box.on_offer],
    }
    by_key |= {key: replace(by_key[key], options=tuple(each)) for key, each in options.items()}
    by_key["levels"] = field_of(do.NewGame, "levels", item=field_of(do.SetLevel, "level", default=USUAL_LEVEL))
    by_key["teams"] = field_of(
        do.NewGame,
        "teams",
        when={"mode": (TEAMS,)},
        options=(Option(None, text("any_team")), *(Option(name, verbatim(name), colour=hue) for name, hue in teams)),
    )
    # The form shows the rules' values, where the command would leave them out.
    rules = {
        key: value
        for key, value in as_json(HouseRules() if like_last.house_rules else setup.rules).items()
        if key in by_key
    }
    by_key |= {key: replace(by_key[key], optional=False) for key in rules}
    values = form.values | rules | as_json({"levels": like_last.levels, "teams": setup.teams})
    return _with_ending(Form(tuple(by_key.values()), values, form.command))


def _named(none: str, names: Iterable[str]) -> list[Option]:
    return [Option(None, text(none)), *(Option(name, verbatim(name)) for name in names)]


def _players_of(mode: Option) -> Text:
    allowed = party.PLAYERS[mode.value]
    return text("so_many_players", least=allowed[0], most=allowed[-1])


def house_rules(rules: HouseRules, taught: Iterable[str]) -> Form:
    """The form for a set of house rules. If `rounds` or `target` does not count for the ending, it is sent as 0."""
    form = form_of(rules, lists=house.lists(rules, taught), command={"rounds": 0, "target": 0})
    by_key = {field.key: field for field in form.fields}
    no_face = Option("", text("no_face"))
    tiles = (
        replace(tile, default=house.BOX_DIE[str(tile.key)])
        if tile.key in house.BOX_DIE
        else replace(tile, default="", options=(no_face, *tile.options))
        for tile in by_key["die"].fields
    )
    changes: dict[str, dict[str, object]] = {
        "name": {"optional": False},
        "minutes": {"typed": True},
        "clock_minutes": {"typed": True},
        "handicaps": {"kind": "list"},  # not only of the options, since the family may add its own
        "die": {"fields": tuple(tiles)},
        "categories": {"options": tuple(Option(as_json(look), verbatim(look.picture)) for look in NEW_LOOKS)},
    }
    return _with_ending(
        replace(form, fields=tuple(replace(each, **changes.get(str(each.key), {})) for each in form.fields))
    )


def _with_ending(form: Form) -> Form:
    """Asks how the game ends before it asks for the numbers, since one round would cut short a game for points."""
    rounds, target = form.values["rounds"], form.values["target"]
    options = tuple(Option(ending, text(f"ending_{ending}")) for ending in ("rounds", "target", "first"))
    asked = []
    for field in form.fields:
        if field.key == "rounds":
            asked.append(Field("ending", "one_of", text("setup_ending"), options=options, when=field.when, sent=False))
        endings = ENDED_BY.get(str(field.key))
        asked.append(replace(field, least=1, when=field.when | {"ending": endings}) if endings else field)
    ending = ("first" if rounds else "target") if target else "rounds"
    values = {"ending": ending, "rounds": rounds or HouseRules().rounds, "target": target or USUAL_TARGET}
    return Form(tuple(asked), form.values | values, form.command)
