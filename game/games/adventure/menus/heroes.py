"""Choosing the heroes, and looking after them between adventures."""

from msgspec.structs import replace

from brickref.game.games.adventure import campaigns, dealing, party
from brickref.game.games.adventure.commands import Equip, NewCampaign, OpenCampaign, Train
from brickref.game.games.adventure.quest_play import empty_battle
from brickref.game.games.adventure.script import MOST_HEROES, AdventureBox
from brickref.game.games.adventure.state import Adventures, Campaign, Hero
from brickref.game.games.battle import sheets
from brickref.game.games.battle.menus.common import About
from brickref.game.games.battle.menus.spoken import hold_for, with_default
from brickref.game.games.battle.sheets import look_up, plain
from brickref.game.games.battle.tables import MANNA_A_POINT
from brickref.game.games.battle.warbands import HOME_MADE, READY_MADE
from brickref.game.model.commands import Back, Command, Go, Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.rules import Context
from brickref.game.model.text import Refused, Text, text, verbatim


def _on_offer(campaign: Campaign | None, context: Context[AdventureBox]) -> dict[str, tuple[Text, str]]:
    """The heroes who can be picked: first the campaign's, then the family's own Guys."""
    tables = context.box.tables
    offer = {h.piece.key: (h.piece.name, h.piece.picture) for h in (campaign.party.heroes if campaign else ())}
    known = set(map(plain, offer))
    if len(offer) + MOST_HEROES > party.MOST_KNOWN:
        return offer
    for sheet in empty_battle(context).battle.saved:
        if plain(sheet.name) not in known and not sheets.problem(sheet, tables):
            offer[sheet.name] = verbatim(sheet.name), HOME_MADE
    for key in party.usual(tables, len(tables.guys)):
        guy = tables.guys[key.removeprefix(READY_MADE)]
        offer |= {} if plain(guy.sheet.name) in known else {key: (guy.name, guy.picture)}
    return offer


def _picking(campaign: Campaign | None, chosen: About, context: Context[AdventureBox]) -> Prompt:
    offer, menu = _on_offer(campaign, context), "change_heroes" if campaign else "pick_heroes"
    if not offer:
        return Prompt(text("battle_no_tables"), choices=(Choice(text("go_home"), Go("home"), "🏁"),))
    if len(chosen) >= MOST_HEROES:
        raise Refused("no_such_menu")

    players = context.party[:MOST_HEROES]

    def done(guys: About) -> Command:
        whose: dict[str, About] = {player.name: (key,) for player, key in zip(players, guys, strict=False)}
        return OpenCampaign(campaign.number, guys, players=whose) if campaign else NewCampaign(guys, players=whose)

    def listed(guys: About) -> Text:
        names = [look_up(offer, key)[1][0] for key in guys]
        called = [text("battle_value", what=each.name, value=name) for each, name in zip(players, names, strict=False)]
        return text("listed", items=(*called, *names[len(called) :]))

    # A child who plays alone may well want a second hero.
    last = len(chosen) + 1 == (len(players) if len(players) > 1 else MOST_HEROES)
    choices = [
        Choice(name, done((*chosen, key)) if last else Open(menu, (*chosen, key)), picture)
        for key, (name, picture) in offer.items()
        if key not in chosen
    ]
    title = text("adventure_who_else" if chosen else "adventure_who")
    detail = listed(chosen) if chosen else text("adventure_who_how")
    if len(chosen) >= len(players):
        choices[:0] = [Choice(text("adventure_off"), done(chosen), "▶️", "green")] if chosen else []
        # Most parties are a parent and a child, so after one hero the cursor is on a second.
        first = int(len(chosen) == 1 and not players)
        return Prompt(title, detail=detail, picture="🗺️", choices=tuple(choices), first=first)
    player = players[len(chosen)]
    if chosen or campaign:
        title = text("adventure_whose_hero", player=player.name)
        return Prompt(title, detail=detail, picture=player.animal, colour=player.colour, choices=tuple(choices))
    dealt = dealing.suggested(list(offer), players)
    off, detail = (
        Choice(text("adventure_off"), done(dealt), "▶️", "green"),
        text("adventure_or_pick", player=player.name),
    )
    asked = Prompt(listed(dealt), detail=detail, picture="🗺️", choices=(off, *choices))
    return replace(asked, spoken=(asked.title, hold_for(off), detail))


def one_more(campaign: Campaign, context: Context[AdventureBox]) -> tuple[Choice, ...]:
    """Brings a hero along for a player who has joined since the last adventure."""
    player, along = dealing.without_hero(campaign.party, context.party), [h.piece.key for h in campaign.party.along]
    offer = {key: each for key, each in _on_offer(campaign, context).items() if key not in along} if player else {}
    if not (player and offer):
        return ()
    (key,) = dealing.suggested(list(offer), [player])
    (name, picture), joins = offer[key], OpenCampaign(campaign.number, (*along, key), players={player.name: (key,)})
    return (Choice(text("adventure_hero_for", player=player.name), joins, picture, "green", name),)


def pick(state: Adventures, chosen: About, context: Context[AdventureBox]) -> Prompt:
    return _picking(None, chosen, context)


def change(state: Adventures, chosen: About, context: Context[AdventureBox]) -> Prompt:
    return _picking(campaigns.resting(state), chosen, context)


def _hero(state: Adventures, about: About) -> Hero:
    return look_up({hero.piece.key: hero for hero in campaigns.resting(state).party.along}, "".join(about))[1]


def heroes(state: Adventures, about: About, context: Context[AdventureBox]) -> Prompt:
    ours = campaigns.resting(state).party
    if not about:
        choices = [Choice(h.piece.name, Open("heroes", (h.piece.key,)), h.piece.picture) for h in ours.along]
        choices.append(Choice(text("adventure_change_heroes"), Open("change_heroes"), "🔁"))
        return Prompt(text("adventure_our_heroes"), picture="🎒", choices=tuple(choices))
    piece, known = _hero(state, about).piece, party.items(ours, context.preferences.language)
    on, off, full = text("battle_give"), text("battle_take_away"), text("adventure_no_room")
    choices = [
        Choice(known[key].name, Equip(piece.key, key, off=True), known[key].picture, "green", off, stay=True)
        for key in piece.items
    ]
    for key in dict.fromkeys(ours.spare):
        note = on if party.has_room(piece, key, known) else full
        choices.append(Choice(known[key].name, Equip(piece.key, key), known[key].picture, note=note, stay=True))
    if not choices:
        go_on = Choice(text("go_on"), Back(), "▶️", "green")
        return Prompt(piece.name, detail=text("adventure_no_equipment"), picture=piece.picture, choices=(go_on,))
    return Prompt(piece.name, detail=text("battle_equipment"), picture=piece.picture, choices=tuple(choices))


def lessons(hero: Hero, context: Context[AdventureBox]) -> list[Choice]:
    """The choices for spending a skill point, with the hero's best skills first."""
    piece, skills = hero.piece, context.box.tables.skills
    choices = [
        Choice(skills[key].name, Train(piece.key, key), skills[key].picture, note=text("battle_level", level=level + 1))
        for key in sorted(skills, key=lambda key: -piece.skills.get(key, 0))
        if (level := piece.skills.get(key, 0)) < hero.skill_max
    ]
    if piece.spells:
        note = verbatim(f"+{MANNA_A_POINT}")
        choices.insert(0, Choice(text("battle_number_manna"), Train(piece.key, party.MANNA), "✨", note=note))
    return choices


def train(state: Adventures, about: About, context: Context[AdventureBox]) -> Prompt | None:
    hero = _hero(state, about)
    title, detail = text("adventure_learn_what", guy=hero.piece.name), text("adventure_house_rule")
    choices = tuple(lessons(hero, context)) if hero.points else ()
    return with_default(Prompt(title, detail=detail, picture="⭐", choices=choices)) if choices else None


MENUS = {"pick_heroes": pick, "change_heroes": change, "heroes": heroes, "train": train}
