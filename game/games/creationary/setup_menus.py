"""Setting up with one button: the mode, how many play, which cards, and a last look before the start."""

from contextlib import suppress

from msgspec.structs import replace

from brickref.game.games.creationary import commands as do
from brickref.game.games.creationary import house, party
from brickref.game.games.creationary.cards import Cards
from brickref.game.games.creationary.labels import (
    mode_name,
    mode_option,
    name_choice,
    newcomer_choice,
    opener,
    record_words,
)
from brickref.game.games.creationary.menus import MOST_NAMES_OFFERED, comings_and_goings, party_menu
from brickref.game.games.creationary.rule_menus import rule_menu
from brickref.game.games.creationary.state import (
    AGAINST_CLOCK,
    ONE_BUILDER,
    TEAMS,
    CreationaryBox,
    CreationaryContext,
    History,
    Mode,
    Setup,
)
from brickref.game.model.commands import Open
from brickref.game.model.players import Roster
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Refused, Text, text, verbatim

MOST_BY_BUTTON = 8  # more can join afterwards, where the mode has room
MOST_RECORDS_SHOWN = 6
FEWEST_FOR_POINTS = party.PLAYERS[ONE_BUILDER].start


def how_many(memory: History, roster: Roster) -> Prompt:
    """Asks how many play, if the evening has no party. Two would always tie, so they play against the clock."""
    choices = [
        Choice(verbatim(count), do.ShowSetup(_first_plan(ONE_BUILDER, count, roster)))
        for count in range(FEWEST_FOR_POINTS, MOST_BY_BUTTON + 1)
    ]
    two = do.ShowSetup(_first_plan(AGAINST_CLOCK, 2, roster))
    choices.insert(0, Choice(verbatim(2), two, note=mode_name(AGAINST_CLOCK)))
    if last := memory.last_setup:
        again = do.ShowSetup(party.as_they_are_now(last, roster))
        choices.insert(0, Choice(text("same_as_last_time"), again, note=_names(last.players)))
    return Prompt(text("how_many_play"), choices=tuple(choices), first=0 if last else 1)


def last_look(plan: Setup, memory: History, box: CreationaryBox) -> Prompt:
    """The summary before the first roll, which shows everyone what differs from the box."""
    sides = tuple(text("team_of", team=team, players=members) for team, members in plan.teams.items())
    rules = verbatim(plan.rules.name) if plan.rules.name else house.time_words(plan.minutes)
    cards = verbatim(plan.deck) if plan.deck else text(f"cards_{plan.cards}")
    picture = mode_option(plan.mode).picture
    with_ours = do.StartGame(replace(plan, cards="ours", peek=True))
    offers = (
        (True, Choice(text("start_game"), do.StartGame(plan), "🎲", "green", cards)),
        (plan.cards == "box" and box.ours, Choice(text("start_game"), with_ours, "🙈", "teal", text("cards_ours"))),
        (len(_modes(plan, memory)) > 1, Choice(text("setup_mode"), Open("mode"), picture)),
        (True, opener("setup_players", "👪", "players")),
        (True, opener("setup_cards", "🃏", "cards")),
        (True, opener("setup_rules", "📜", "rules", note=rules)),
    )
    return Prompt(
        mode_name(plan.mode),
        detail=_names(sides or plan.players),
        picture=picture,
        lines=house.differences(plan.rules, against_clock=plan.mode == AGAINST_CLOCK),
        choices=tuple(choice for offered, choice in offers if offered),
    )


def options(plan: Setup | None, memory: History) -> tuple[Choice, ...]:
    offers = (
        (plan, Choice(text("set_up_anew"), do.ShowSetup(None), "🧱")),
        (memory.records or memory.quickest_s, opener("house_records", "🏆", "records")),
    )
    peeking = (_switch_peeking(plan),) if plan and plan.deals_words else ()
    return (*peeking, *(choice for offered, choice in offers if offered))


def _switch_peeking(plan: Setup) -> Choice:
    label, picture = ("cards_on_phones", "📱") if plan.peek else ("cards_on_screen", "🙈")
    return Choice(text(label), do.ShowSetup(replace(plan, peek=not plan.peek)), picture)


def menu(plan: Setup | None, memory: History, opened: Open, context: CreationaryContext) -> Prompt | None:
    match opened.menu, opened.about:
        case "records", () if memory.records or memory.quickest_s:
            quickest = (text("record_quickest", count=memory.quickest_s),) if memory.quickest_s else ()
            cards = map(record_words, memory.records[:MOST_RECORDS_SHOWN])
            return Prompt(text("house_records"), lines=(*quickest, *cards))
        case "mode", () if plan:
            return _which_mode(plan, memory)
        case "cards", () if plan:
            return _which_cards(plan, context.box)
    if plan is None:
        return None
    roster = context.roster
    return _players(plan, roster, opened) or party_menu(plan, roster, opened) or rule_menu(plan, opened, context)


def _names(names: tuple[str | Text, ...]) -> Text:
    return text("listed", items=names)


def _first_plan(mode: Mode, count: int, roster: Roster) -> Setup:
    players = tuple(party.spare_names(roster)[:count])
    return Setup(mode, players, levels=party.usual_levels(players, roster))


def _modes(plan: Setup, memory: History) -> dict[Mode, Setup]:
    """The same players in each way of playing that suits them. Those who were in teams last time are in them again."""
    plans = {}
    teams = plan.teams or party.same_teams(plan.players, memory)
    for mode in party.PLAYERS:
        with suppress(Refused):
            plans[mode] = party.checked(replace(plan, mode=mode, teams=teams if mode == TEAMS else {}))
    return plans


def _which_mode(plan: Setup, memory: History) -> Prompt:
    offers = ((mode_option(mode), do.ShowSetup(new)) for mode, new in _modes(plan, memory).items())
    choices = tuple(Choice(mode.label, command, mode.picture, note=mode.note) for mode, command in offers)
    return Prompt(text("how_to_play"), choices=choices)


def _which_cards(plan: Setup, box: CreationaryBox) -> Prompt:
    def source(label: Text, picture: str, note: str, cards: Cards, deck: str | None = None, *, peek: bool) -> Choice:
        return Choice(label, do.ShowSetup(replace(plan, cards=cards, deck=deck, peek=peek)), picture, note=text(note))

    choices = [source(text("cards_box"), "📦", "cards_box_note", "box", peek=False)]
    if box.ours:
        choices.append(source(text("cards_ours"), "🙈", "cards_on_screen", "ours", peek=True))
        choices.append(source(text("cards_ours_by_phone"), "📱", "cards_on_phones", "ours", peek=False))
    choices.append(source(text("cards_own"), "📝", "cards_own_note", "own", peek=False))
    choices += [source(verbatim(deck.name), "🃏", "cards_family", "family", deck.name, peek=True) for deck in box.decks]
    if box.decks:
        choices.append(source(text("cards_mixed"), "🔀", "cards_mixed_note", "mixed", peek=True))
    return Prompt(text("which_cards"), choices=tuple(choices))


def _players(plan: Setup, roster: Roster, opened: Open) -> Prompt | None:
    match opened.menu, opened.about:
        case "players", ():
            teams = (opener("setup_teams", "🤝", "teams"),) if plan.teams else ()
            choices = (opener("who_is_youngest", "🐣", "youngest"), opener("card_levels", "🃏", "levels"), *teams)
            choices += (opener("who_is_playing", "👪", "who"), opener("change_a_name", "📛", "names"))
            choices += comings_and_goings(plan)
            return Prompt(text("setup_players"), detail=_names(plan.players), choices=choices)
        case "youngest", ():
            seatings = [plan.players[seat:] + plan.players[:seat] for seat in range(len(plan.players))]
            choices = tuple(
                name_choice(order[0], plan, do.ShowSetup(replace(plan, players=order))) for order in seatings
            )
            return Prompt(text("who_is_youngest"), detail=text("play_goes_clockwise"), choices=choices)
        case "names", ():
            choices = tuple(name_choice(name, plan, Open("name", (name,))) for name in plan.players)
            return Prompt(text("whose_name"), choices=choices)
        case "name", (player,) if player in plan.players:
            names = party.spare_names(roster, (*plan.players, *plan.teams))[:MOST_NAMES_OFFERED]
            choices = tuple(newcomer_choice(name, roster, do.Rename(player, name)) for name in names)
            return Prompt(text("new_name_for", player=player), detail=text("type_names_on_phone"), choices=choices)
        case "teams", () if plan.teams:
            counts = [count for count in party.TEAM_COUNTS if count * party.SMALLEST_TEAM <= len(plan.players)]
            plans = {count: replace(plan, teams=party.split(plan.players, count)) for count in counts}
            choices = tuple(Choice(text("team_count", count=count), do.ShowSetup(new)) for count, new in plans.items())
            return Prompt(text("setup_teams"), choices=(*choices, opener("swap_players", "🔀", "swap")))
        case "swap", picked if plan.teams and len(picked) <= 1 and set(picked) <= set(plan.players):
            return _swap(plan, *picked)
    return None


def _swap(plan: Setup, first: str | None = None) -> Prompt:
    if first is None:
        choices = tuple(name_choice(name, plan, Open("swap", (name,))) for name in plan.players)
        return Prompt(text("who_changes_team"), choices=choices)
    rivals = [name for name in plan.players if plan.side_of(name) != plan.side_of(first)]
    choices = tuple(name_choice(name, plan, do.ShowSetup(party.swapped(plan, first, name))) for name in rivals)
    return Prompt(text("swap_with_whom", player=first), choices=choices)
