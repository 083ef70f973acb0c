"""Sets a game up and starts it."""

from itertools import count

from msgspec.structs import replace

from brickref.game.games.creationary import party
from brickref.game.games.creationary.commands import NewGame
from brickref.game.games.creationary.events import KeepHouseRules
from brickref.game.games.creationary.house import HouseRules
from brickref.game.games.creationary.state import (
    AGAINST_CLOCK,
    TEAMS,
    Creationary,
    CreationaryBox,
    CreationaryContext,
    Match,
    Setup,
)
from brickref.game.model.clock import Clock
from brickref.game.model.players import Roster
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused
from brickref.game.model.values import public_id


def full_clock(setup: Setup) -> Clock:
    seconds = float(round(setup.minutes * 60, 3))
    return Clock(seconds, seconds)


def _saved_rules(name: str | None, box: CreationaryBox) -> HouseRules | None:
    presets = {preset.name or "": preset for preset in box.house_rules}
    found = party.lookup(name, presets) if name else None
    return presets[found] if found else None


def _overrides(command: NewGame) -> dict[str, float]:
    """The rules that the command sets itself."""
    shared = (name for name in HouseRules.__struct_fields__ if name in NewGame.__struct_fields__)
    fields = {name: value for name in shared if (value := getattr(command, name)) is not None}
    if command.mode == AGAINST_CLOCK and "minutes" in fields:
        fields.setdefault("clock_minutes", fields.pop("minutes"))
    return {"rounds": 0, "target": 0} | fields if command.rounds or command.target else fields


def _rules(command: NewGame, box: CreationaryBox) -> HouseRules:
    saved = _saved_rules(command.house_rules, box)
    if command.house_rules and saved is None:
        raise Refused("unknown_house_rules", name=command.house_rules)
    return replace(saved or HouseRules(), **_overrides(command))


def up_to_date(setup: Setup, box: CreationaryBox) -> Setup:
    """The set-up with its house rules as they are saved now. If they have been deleted, it keeps its own copy."""
    saved = _saved_rules(setup.rules.name, box) or setup.rules
    return replace(setup, rules=replace(saved, **{field: getattr(setup.rules, field) for field in setup.overridden}))


def setup_from(command: NewGame, roster: Roster, box: CreationaryBox) -> Setup:
    listed = tuple(name.strip() for name in command.players)
    teams = {
        team.strip(): tuple(party.lookup(name, listed) or name.strip() for name in names)
        for team, names in (command.teams or {}).items()
    }
    players = listed or party.seating(teams)
    if command.mode == TEAMS:
        teams = party.split(players, party.TEAM_COUNTS[0], teams)
    setup = party.checked(Setup(command.mode, players, teams))
    levels = {party.player_called(name, setup): level for name, level in command.levels.items()}
    deck = command.deck and (party.lookup(command.deck, (deck.name for deck in box.decks)) or command.deck)
    return replace(
        setup,
        levels=party.usual_levels(players, roster) | levels,
        cards="family" if deck and command.cards != "mixed" else command.cards,
        deck=deck,
        peek=command.peek,
        rules=_rules(command, box),
        overridden=tuple(_overrides(command)),
    )


def begin(state: Creationary, setup: Setup, context: CreationaryContext, seed: int) -> Creationary:
    clock = full_clock(setup)
    if setup.mode == AGAINST_CLOCK and clock.total_s == 0:
        raise Refused("needs_time_limit")
    if setup.deals_words and not context.box.cards(setup.cards, setup.deck):
        raise Refused("no_such_cards")
    game = Match(
        setup,
        seed,
        rollers=setup.players,
        scores=dict.fromkeys(setup.sides, 0),
        clock=clock,
        quickest_before_s=state.memory.quickest_s,
        key=str(context.luck),
        evening=public_id("evening", context.evening),
    )
    return Creationary(game, memory=state.memory)


def save_rules(state: Creationary, plan: Setup, box: CreationaryBox) -> Outcome[Creationary]:
    """Saves the set-up's rules. A button cannot type, so they get the first player's name and a number."""
    taken = [preset.name or "" for preset in box.house_rules]
    names = (f"{plan.players[0][:50]} {number}" for number in count(1))
    rules = replace(plan.rules, name=next(name for name in names if not party.lookup(name, taken)))
    return replace(state, plan=replace(plan, rules=rules, overridden=())), (KeepHouseRules(rules),)
