"""The campaign's map, and the menus behind it."""

from msgspec.structs import replace

from brickref.game.games.adventure import campaigns, dealing
from brickref.game.games.adventure.commands import (
    DeleteCampaign,
    LeaveAdventure,
    NewAdventure,
    NewCampaign,
    OpenCampaign,
    PauseAdventure,
)
from brickref.game.games.adventure.menus import heroes
from brickref.game.games.adventure.script import AdventureBox, worded
from brickref.game.games.adventure.state import Adventures, Campaign, Quest
from brickref.game.games.battle.menus import set_up, spoken
from brickref.game.games.battle.menus.common import About, number
from brickref.game.games.battle.sheets import look_up
from brickref.game.model.commands import Go, Open
from brickref.game.model.form import field_of
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Context
from brickref.game.model.text import Text, text

HOW_HARD = field_of(NewCampaign, "difficulty")
LEVELS = {option.value: option for option in HOW_HARD.options}


def _chapter(campaign: Campaign, name: str, context: Context[AdventureBox], note: Text | None = None) -> Choice:
    script = context.box.scripts[name]
    title = worded(script.title, context.preferences.language)
    start = Open("instead" if campaign.paused else "quest_pace", (name,))
    return Choice(title, start, script.picture, "green", note)


def _go_on(campaign: Campaign, quest: Quest, context: Context[AdventureBox]) -> Choice:
    label = text("adventure_go_on_with", name=worded(quest.script.title, context.preferences.language))
    return Choice(label, OpenCampaign(campaign.number), quest.script.picture, "green")


def between(state: Adventures, context: Context[AdventureBox]) -> Prompt:
    if not state.campaigns:
        return heroes.pick(state, (), context)
    campaign = state.campaigns[0]
    states = campaigns.standing_of(campaign, context.box)
    upcoming = [name for name, script in context.box.scripts.items() if script.chapter and states[name] == "open"]
    learners = [hero.piece for hero in campaign.party.along if hero.points and heroes.lessons(hero, context)]
    choices = [
        Choice(guy.name, Open("train", (guy.key,)), "⭐", "yellow", text("adventure_spend_point")) for guy in learners
    ]
    others = Choice(text("adventure_others"), Open("adventures"), "📜")
    if campaign.paused:
        choices += (_go_on(campaign, campaign.paused.quest, context), others)
    else:
        choices += heroes.one_more(campaign, context)
        choices += (_chapter(campaign, name, context) for name in upcoming[:1])
        choices += (others, Choice(text("adventure_our_heroes"), Open("heroes"), "🎒"))
    choices += (
        Choice(LEVELS[campaign.difficulty].label, Open("difficulty"), LEVELS[campaign.difficulty].picture),
        Choice(text("adventure_campaigns"), Open("campaigns"), "🗺️"),
    )
    title = text("adventure_where_next" if upcoming else "adventure_the_end")
    asked = Prompt(title, "adventure_map", campaigns.name_of(campaign), "🗺️", choices=tuple(choices))
    if not learners:
        return spoken.with_default(asked)
    return replace(asked, spoken=(text("adventure_hold_to_learn", guy=learners[0].name),))


def adventures(state: Adventures, about: About, context: Context[AdventureBox]) -> Prompt | None:
    if not state.campaigns:
        return None
    campaign = state.campaigns[0]
    choices = tuple(
        _chapter(campaign, name, context, text("adventure_won_before") if standing == "won" else None)
        for name, standing in campaigns.standing_of(campaign, context.box).items()
        if standing != "locked"
    )
    return Prompt(text("adventure_others"), detail=text("adventure_write_own"), picture="📜", choices=choices)


def difficulty(state: Adventures, about: About, context: Context[AdventureBox]) -> Prompt | None:
    if not state.campaigns:
        return None
    campaign = state.campaigns[0]
    choices = tuple(
        Choice(level.label, OpenCampaign(campaign.number, difficulty=key), level.picture)
        for key, level in LEVELS.items()
    )
    first = list(LEVELS).index(campaign.difficulty)
    return Prompt(HOW_HARD.label, picture=HOW_HARD.picture, choices=choices, first=first)


def _won(campaign: Campaign) -> Text:
    return text("adventure_count_won", count=len(campaign.won))


def all_campaigns(state: Adventures, about: About, context: Context[AdventureBox]) -> Prompt:
    room = len(state.campaigns) < campaigns.MOST_CAMPAIGNS
    choices = [Choice(text("adventure_new_campaign"), Open("pick_heroes"), "✨", "green")] if room else []
    choices += (
        Choice(campaigns.name_of(each), OpenCampaign(each.number), "🗺️", note=_won(each)) for each in state.campaigns
    )
    for each in state.campaigns[:1]:
        choices.append(Choice(text("adventure_delete"), Open("delete_campaign", (str(each.number),)), "🗑️"))
    return Prompt(text("adventure_campaigns"), picture="🗺️", choices=tuple(choices))


def delete(state: Adventures, about: About, context: Context[AdventureBox]) -> Prompt:
    campaign = campaigns.numbered(state, number("".join(about)))
    yes = Choice(text("adventure_delete"), DeleteCampaign(campaign.number), "🗑️", "red")
    return Prompt(campaigns.name_of(campaign), detail=_won(campaign), picture="🗑️", choices=(yes,), first=1)


def stop(state: Adventures, about: About, context: Context[AdventureBox]) -> Prompt | None:
    if state.quest is None:
        return None
    pause = Go("home") if state.quest.campaign is None else PauseAdventure()
    choices = (
        Choice(text("adventure_pause"), pause, "🗺️", "green", text("adventure_pause_note")),
        Choice(text("adventure_give_up"), LeaveAdventure(), "🗑️", "red", text("adventure_give_up_note")),
    )
    return Prompt(text("adventure_stop"), picture="🗺️", choices=choices)


def instead(state: Adventures, about: About, context: Context[AdventureBox]) -> Prompt | None:
    """Asks before the adventure that is named takes the place of a paused one."""
    if state.quest or not state.campaigns or not (paused := state.campaigns[0].paused):
        return None
    campaign, (name, script) = state.campaigns[0], look_up(context.box.scripts, "".join(about))
    old, new = (worded(each.title, context.preferences.language) for each in (paused.quest.script, script))
    start = Open("quest_pace", (name,))
    choices = (
        _go_on(campaign, paused.quest, context),
        Choice(text("adventure_give_up"), start, script.picture, "red", text("adventure_and_start", title=new)),
    )
    return Prompt(text("adventure_give_up_sure", title=old), picture="🗺️", choices=choices)


def pace(state: Adventures, about: About, context: Context[AdventureBox]) -> Prompt | None:
    """The last question before the adventure that is named begins."""
    if state.quest or not state.campaigns:
        return None
    name, _ = look_up(context.box.scripts, "".join(about))
    campaign = state.campaigns[0]
    start = NewAdventure(name, campaign=campaign.number, players=dealing.players_of(campaign.party, context.party))
    return set_up.how_to_play(lambda quick: replace(start, quick=quick), quick=state.prefers_quick)


MENUS = {
    "quest_pace": pace,
    "adventures": adventures,
    "difficulty": difficulty,
    "campaigns": all_campaigns,
    "delete_campaign": delete,
    "stop_adventure": stop,
    "instead": instead,
}
