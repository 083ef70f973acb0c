"""Starting adventures, and the campaigns that link them."""

from typing import Literal

from msgspec.structs import replace

from brickref.game.games.adventure import building, dealing, line_up, own_guys, party, spoils
from brickref.game.games.adventure import commands as do
from brickref.game.games.adventure.quest_play import QuestPlay, empty_battle
from brickref.game.games.adventure.script import AdventureBox
from brickref.game.games.adventure.state import Adventures, Campaign, Difficulty, Party, Paused, Quest, QuestBattle
from brickref.game.games.battle import owners, turns
from brickref.game.games.battle.fight_rules import to_regroup
from brickref.game.games.battle.sheets import look_up
from brickref.game.model.players import Badge
from brickref.game.model.rules import Context
from brickref.game.model.text import Refused, Text, text, verbatim

MOST_CAMPAIGNS = 8


def numbered(state: Adventures, number: int) -> Campaign:
    for campaign in state.campaigns:
        if campaign.number == number:
            return campaign
    raise Refused("adventure_no_such_campaign", number=number)


def name_of(campaign: Campaign) -> Text:
    names = tuple(hero.piece.name for hero in campaign.party.along)
    return verbatim(campaign.name) if campaign.name else text("listed", items=names)


def in_front(state: Adventures, campaign: Campaign) -> Adventures:
    others = (each for each in state.campaigns if each.number != campaign.number)
    return replace(state, campaigns=(campaign, *others))


def without_quest(state: Adventures) -> Adventures:
    return replace(state, quest=None, battle=QuestBattle())


def _under_way(state: Adventures, campaign: Campaign) -> bool:
    return state.quest is not None and state.quest.won is None and state.quest.campaign == campaign.number


def paused(state: Adventures) -> Adventures:
    """The state with no adventure in play. One that was under way in a campaign is kept in that campaign."""
    state = building.with_clock_stopped(state)
    campaign, fight = next((each for each in state.campaigns if _under_way(state, each)), None), state.battle.fight
    if campaign and fight and state.quest:
        pieces = tuple(replace(piece, portrait=False) for piece in fight.pieces)  # the next adventure takes new ones
        battle = to_regroup(replace(state.battle, fight=replace(fight, pieces=pieces)), fight.put_away + 1)
        state = in_front(state, replace(campaign, paused=Paused(state.quest, battle)))
    return without_quest(state)


def _resumed(state: Adventures, campaign: Campaign) -> Adventures:
    state = in_front(state, replace(campaign, paused=None))
    return replace(state, quest=campaign.paused.quest, battle=campaign.paused.battle) if campaign.paused else state


def given_up(state: Adventures) -> Adventures:
    """The state without the adventure in play or, on the map, without the one that is paused."""
    if state.quest or not state.campaigns:
        return without_quest(state)
    return in_front(state, replace(state.campaigns[0], paused=None))


def up_to_date(state: Adventures, context: Context[AdventureBox]) -> Adventures:
    """Changes to the family's Guys reach each campaign that is between adventures."""

    def updated(campaign: Campaign) -> Campaign:
        if campaign.paused or _under_way(state, campaign) or not any(h.is_saved_guy for h in campaign.party.heroes):
            return campaign
        return replace(campaign, party=own_guys.up_to_date(empty_battle(context), campaign.party))

    return replace(state, campaigns=tuple(map(updated, state.campaigns)))


def standing_of(campaign: Campaign | None, box: AdventureBox) -> dict[str, Literal["won", "open", "locked"]]:
    """Whether each adventure is won, open or locked.

    A chapter opens once those before it are won. A family's own adventures are never locked.
    """
    won = campaign.won if campaign else ()
    ahead = [name for name, script in box.scripts.items() if script.chapter and name not in won][1:]
    return {name: "won" if name in won else "locked" if campaign and name in ahead else "open" for name in box.scripts}


def new_campaign(state: Adventures, command: do.NewCampaign, context: Context[AdventureBox]) -> Adventures:
    if len(state.campaigns) >= MOST_CAMPAIGNS:
        raise Refused("adventure_too_many_campaigns", most=MOST_CAMPAIGNS)
    number = max((each.number for each in state.campaigns), default=0) + 1
    heroes = dealing.remembered(party.gathered(empty_battle(context), command.party), command.players)
    return in_front(paused(state), Campaign(number, heroes, command.difficulty, command.name))


def open_campaign(state: Adventures, command: do.OpenCampaign, context: Context[AdventureBox]) -> Adventures:
    """Goes on where the campaign was left. After a change of its heroes or its difficulty, it shows the map."""
    to_the_map = command.party or command.difficulty
    if to_the_map or not _under_way(state, numbered(state, command.campaign)):
        state = paused(state)
    campaign = numbered(state, command.campaign)
    heroes = party.gathered(empty_battle(context), command.party, campaign.party) if command.party else campaign.party
    difficulty, name = command.difficulty or campaign.difficulty, command.name or campaign.name
    changed = replace(campaign, party=dealing.remembered(heroes, command.players), difficulty=difficulty, name=name)
    return in_front(state, changed) if to_the_map else _resumed(state, changed)


def delete_campaign(state: Adventures, command: do.DeleteCampaign) -> Adventures:
    gone = numbered(state, command.campaign)
    state = without_quest(state) if state.quest and state.quest.campaign == gone.number else state
    return replace(state, campaigns=tuple(each for each in state.campaigns if each is not gone))


def resting(state: Adventures) -> Campaign:
    """The campaign in front, if it is between adventures."""
    if not state.campaigns or (state.quest and state.quest.won is None):
        raise Refused("adventure_only_between")
    return state.campaigns[0]


def between(state: Adventures, command: do.Train | do.Equip, context: Context[AdventureBox]) -> Adventures:
    campaign = resting(state)
    if isinstance(command, do.Train):
        heroes = party.trained(campaign.party, command, context.box.tables)
    elif campaign.paused:  # the heroes have their things with them
        raise Refused("adventure_only_between")
    else:
        heroes = party.equipped(campaign.party, command, context.preferences.language)
    return in_front(without_quest(state), replace(campaign, party=heroes))


def new_quest(state: Adventures, command: do.NewAdventure, context: Context[AdventureBox]) -> tuple[Adventures, Quest]:
    """Starts an adventure, in place of any that the same campaign has under way."""
    name, script = look_up(context.box.scripts, command.adventure)
    state, language = paused(state), context.preferences.language
    if command.quick is not None:
        state = replace(state, prefers_quick=command.quick)
    if command.campaign is None:
        heroes = spoils.packed_for(script, party.gathered(empty_battle(context), command.party))
        return state, Quest(name, script, heroes, command.difficulty or "normal", language, quick=bool(command.quick))
    state = up_to_date(given_up(in_front(state, numbered(state, command.campaign))), context)
    state = open_campaign(state, do.OpenCampaign(command.campaign, command.party), context)
    campaign = state.campaigns[0]
    if standing_of(campaign, context.box)[name] == "locked":
        raise Refused("adventure_locked")
    heroes, difficulty = spoils.packed_for(script, campaign.party), command.difficulty or campaign.difficulty
    return state, Quest(name, script, heroes, difficulty, language, campaign.number, quick=bool(command.quick))


def another_try(state: Adventures, quest: Quest, difficulty: Difficulty, context: Context[AdventureBox]) -> Quest:
    """A new try, with the file and the heroes as they are now. If the file has gone, the last try's copy is played."""
    script = context.box.scripts.get(quest.name, quest.script)
    if quest.campaign is None:
        heroes = own_guys.up_to_date(empty_battle(context), quest.party)
    else:
        heroes = numbered(state, quest.campaign).party
    return replace(quest, script=script, party=spoils.packed_for(script, heroes), difficulty=difficulty)


def begun(quest: Quest, context: Context[AdventureBox]) -> QuestPlay:
    play = QuestPlay(replace(quest, won=None, rewards=()), QuestBattle(), context)
    line_up.begin(play)
    turns.proceed(play)
    return play


def with_owners(state: Adventures, play: QuestPlay) -> Adventures:
    """The campaign notes who plays which hero, for its next adventure."""
    if play.quest.campaign is None:
        return state
    campaign = numbered(state, play.quest.campaign)
    keys = {play.script.key_for(hero.piece.key): hero.piece.key for hero in campaign.party.along}
    players = {each.badge.name: [keys[key] for key in each.guys if key in keys] for each in play.fight.owners}
    return in_front(state, replace(campaign, party=dealing.remembered(campaign.party, players)))


def with_player(state: Adventures, name: str, badge: Badge | None) -> Adventures:
    """The player of that `name` has a new name or look. With None they have gone, and their heroes are nobody's."""

    def rebadged(battle: QuestBattle) -> QuestBattle:
        checkpoints = tuple(owners.rebadged(fight, name, badge) for fight in battle.checkpoints)
        return replace(owners.with_badge(battle, name, badge), checkpoints=checkpoints)

    def renamed(heroes: Party) -> Party:
        new = badge.name if badge else None
        each = (replace(h, player=new) if (h.player or "").casefold() == name.casefold() else h for h in heroes.heroes)
        return replace(heroes, heroes=tuple(each))

    def in_quest(quest: Quest) -> Quest:
        return replace(quest, party=renamed(quest.party))

    def changed(campaign: Campaign) -> Campaign:
        kept = campaign.paused and Paused(in_quest(campaign.paused.quest), rebadged(campaign.paused.battle))
        return replace(campaign, party=renamed(campaign.party), paused=kept)

    quest, campaigns = state.quest and in_quest(state.quest), tuple(map(changed, state.campaigns))
    return replace(state, campaigns=campaigns, quest=quest, battle=rebadged(state.battle))


def rewarded(state: Adventures, play: QuestPlay) -> Adventures:
    """A defeat changes nothing. The skill point comes only with the first win."""
    if not play.quest.won or play.quest.campaign is None:
        return state
    campaign = numbered(state, play.quest.campaign)
    first = play.quest.name not in campaign.won
    heroes, rewards = spoils.home_again(play, campaign.party, first_win=first)
    play.quest = replace(play.quest, rewards=rewards)
    won = (*campaign.won, play.quest.name) if first else campaign.won
    taken = list(play.progress.photos.values())
    photos = campaign.photos | {play.quest.name: taken[-1]} if taken else campaign.photos
    return in_front(state, replace(campaign, party=heroes, won=won, photos=photos))


def photos_in_use(state: Adventures) -> frozenset[str]:
    """The names of the photos that a campaign's map, or an adventure under way, shows."""
    battles = (state.battle, *(each.paused.battle for each in state.campaigns if each.paused))
    albums = [each.photos for each in state.campaigns] + [each.fight.progress.photos for each in battles if each.fight]
    return frozenset(name for album in albums for name in album.values())
