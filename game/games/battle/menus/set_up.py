"""Choosing warbands and an ending, and cheering the winner."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from brickref.game.games.battle import muster, owners, turns
from brickref.game.games.battle.commands import LEAST_SIDES, MOST_SIDES, CloseMenus, NewBattle, Rematch
from brickref.game.games.battle.menus import fixes
from brickref.game.games.battle.menus.common import MOST_LINES, About, number
from brickref.game.games.battle.menus.spoken import with_default
from brickref.game.games.battle.play import Play
from brickref.game.games.battle.warbands import Lineup, called, on_offer
from brickref.game.model.commands import Command, Go, Open
from brickref.game.model.form import Option, field_of, fields
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text
from brickref.game.model.values import PLAYER_COLOURS

NEW_BATTLE = Choice(text("battle_new"), Open("warbands"), "⚔️", "blue")
PAGE_LINES = 7


def _members(play: Play, band: Lineup) -> Text:
    found = (entry[1].name for guy in band.guys if (entry := muster.find(play, guy)))
    return text("listed", items=tuple(found)) if band.guys else text("battle_nobody")


def _chosen(play: Play, chosen: About) -> Text | None:
    return text("listed", items=tuple(called(play, key).name for key in chosen)) if chosen else None


def _left_out(play: Play, chosen: About) -> tuple[Text, ...]:
    return tuple(line for key in dict.fromkeys(chosen) for line in called(play, key).left_out)[:MOST_LINES]


def give_up(play: Play, about: About) -> Prompt | None:
    if not play.fight.sides or play.fight.over:
        return None
    yes = Choice(text("battle_new"), Open("warbands"), "⚔️", "red")
    detail = text("battle_give_up_note")
    return Prompt(text("battle_give_up"), detail=detail, picture="⚔️", choices=(yes,), first=1)


def warbands(play: Play, chosen: About) -> Prompt:
    """The menu that picks the next warband. `chosen` are the warbands so far."""
    bands = on_offer(play)
    if not bands or len(chosen) >= MOST_SIDES:
        return Prompt(text("battle_no_tables"), choices=(Choice(text("go_home"), Go("home"), "🏁"),))
    then = "ending" if chosen else "warbands"
    colour = PLAYER_COLOURS[len(chosen)]
    choices = tuple(
        Choice(band.name, Open(then, (*chosen, key)), band.picture, colour, _members(play, band))
        for key, band in sorted(bands.items(), key=lambda each: each[0] in chosen)
    )
    title = text("battle_against_whom" if chosen else "battle_who_fights")
    return Prompt(title, detail=_chosen(play, chosen), picture="⚔️", lines=_left_out(play, chosen), choices=choices)


def _endings(chosen: About) -> list[tuple[Option, NewBattle]]:
    """The endings on offer, each with the battle that it would start. A turn limit is offered at its usual values."""
    endings, limit, alone = fields(NewBattle, "ending", "turns", "against_brickref")
    found: list[tuple[Option, NewBattle]] = []
    for each in endings.options:
        numbers = limit.options if limit.counts({"ending": each.value}) else (replace(each, value=None),)
        found += ((replace(each, label=n.label), NewBattle(chosen, each.value, n.value)) for n in numbers)
    return [*found, (Option(None, alone.label, alone.picture, colour="teal"), NewBattle(chosen, against_brickref=True))]


def how_to_play(start: Callable[[bool], Command], *, quick: bool) -> Prompt:
    """Quick play and the book side by side, with the cursor on the one that was chosen last."""
    pace = field_of(NewBattle, "quick")
    choices = tuple(
        Choice(each.label, start(each.value), each.picture, each.colour, each.note) for each in pace.options
    )
    first = [each.value for each in pace.options].index(quick)
    return with_default(Prompt(pace.label, picture=pace.picture, choices=choices, first=first))


def pace(play: Play, about: About) -> Prompt | None:
    """Asks for quick play or by the book.

    It is `about` the chosen ending's place in its menu, and then the warbands.
    """
    place, chosen = number("".join(about[:1])), about[1:]
    endings = _endings(chosen)
    if not (LEAST_SIDES <= len(chosen) <= MOST_SIDES and place < len(endings)):
        return None
    start = replace(endings[place][1], players=owners.to_be_dealt(play.context.party))
    return how_to_play(lambda quick: replace(start, quick=quick), quick=play.battle.prefers_quick)


def ending(play: Play, chosen: About) -> Prompt | None:
    if not LEAST_SIDES <= len(chosen) <= MOST_SIDES:
        return None
    endings = field_of(NewBattle, "ending")
    choices = [
        Choice(each.label, Open("pace", (str(place), *chosen)), each.picture, each.colour)
        for place, (each, _) in enumerate(_endings(chosen))
    ]
    if len(chosen) < MOST_SIDES:
        choices.append(Choice(text("battle_another_warband"), Open("warbands", chosen), "🚩"))
    return Prompt(
        endings.label,
        detail=_chosen(play, chosen),
        picture=endings.picture,
        lines=_left_out(play, chosen),
        choices=tuple(choices),
    )


def winner(play: Play) -> Prompt:
    sides = [play.side(name) for name in play.fight.winners]
    again = (Choice(text("battle_rematch"), Rematch(), "🔁", "green"),) if play.battle.terms else ()
    return Prompt(
        turns.verdict(play),
        "winner",
        picture="🏆",
        colour=sides[0].colour if len(sides) == 1 else None,
        choices=(*again, NEW_BATTLE, Choice(text("battle_story"), Open("story"), "📜"), *fixes.choice(play)),
    )


def story(play: Play, about: About) -> Prompt | None:
    """The log, a page at a time. It is `about` how many pages back from the newest, and the way that we are going."""
    log, back = play.battle.log, number(about[0] if about else "0")
    pages = math.ceil(len(log) / PAGE_LINES)
    if back >= pages:
        return None
    earlier = Choice(text("battle_earlier"), Open("story", (str(back + 1),)), "⏪")
    later = Choice(text("battle_later"), Open("story", (str(back - 1), "on")), "⏭️")
    start = Choice(text("battle_from_the_start"), Open("story", (str(pages - 1),)), "📜")
    choices = [earlier] * (back < pages - 1) + [later] * (back > 0)
    if about[1:]:
        choices.reverse()
    choices += [start] * (pages > 2 and not back) + [Choice(text("go_on"), CloseMenus(), "▶️", "green")] * bool(about)
    end = len(log) - PAGE_LINES * back
    title = text("battle_story_page", page=pages - back, pages=pages) if pages > 1 else text("battle_story")
    return Prompt(
        title, "battle_story", picture="📜", lines=log[max(0, end - PAGE_LINES) : end], choices=tuple(choices)
    )


MENUS = {"give_up": give_up, "warbands": warbands, "ending": ending, "pace": pace, "story": story}
