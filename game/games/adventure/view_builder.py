"""Fills in the snapshot: the battle's part, with the goal on its map, and the campaigns."""

from msgspec.structs import asdict, replace

from brickref.game.games.adventure import campaigns, deeds, hints, party, scenery_check, siting
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import LONGEST_STORY, AdventureBox, worded
from brickref.game.games.adventure.state import HEROES, OPENING, Adventures, Build, Campaign
from brickref.game.games.adventure.views import AdventureView, CampaignView, ChapterView, HeroView, QuestView
from brickref.game.games.battle import awards, movement, paths, positions
from brickref.game.games.battle import view_builder as of_battle
from brickref.game.games.battle.views import BattleView, EntryView
from brickref.game.model.clock import Clock
from brickref.game.model.ending import Exhibit
from brickref.game.model.plate import Flag, Map, Marker, Patch
from brickref.game.model.rules import Context
from brickref.game.model.standings import Standing, Up
from brickref.game.model.text import Text, text, verbatim
from brickref.game.model.values import Language


def standing(play: QuestPlay) -> Standing:
    plain = of_battle.standing(play)
    title = Up(HEROES, play.words(play.script.title), "orange", play.script.picture)
    build = play.progress.build
    telling = passage(play) or build or play.fight.to_place or not play.fight.turn
    up = title if telling else plain.up
    won = play.quest.won and on_last_page(play)
    built = tuple(filter(None, (exhibit(play, key) for key in play.progress.photos)))
    ending = replace(awards.ending(play, play.heroes), shows_scores=False, exhibits=built) if won else None
    plan = plain.map and _without_bricks_as_figures(play, _with_story(play, plain.map))
    if plan and build:
        plan = _with_build(play, plan, build)
    clock = build.clock if build and not (build.stands or play.progress.passages) else Clock()
    return replace(plain, up=up, ending=ending, map=plan, clock=clock)


def exhibit(play: QuestPlay, key: str) -> Exhibit | None:
    """The photo of a place or scenery that the family has built, if there is one."""
    site, photo = play.script.sites[key], play.progress.photos.get(key)
    return Exhibit(play.words(site.name), picture=site.picture, photo=photo) if photo else None


def _with_build(play: QuestPlay, plan: Map, build: Build) -> Map:
    """The map with nothing to distract from the outline, and from the bricks that the camera has seen."""
    site = play.script.sites[build.site]
    seen = (Patch(part, "white") for part in siting.as_rectangles(build.counted))
    others = (replace(each, label=None, wanted=False) for each in plan.patches if each.corners != build.outline)
    outline = Patch(build.outline, site.colour, site.picture, play.words(site.name), wanted=True)
    strangers = {figure.id for figure in positions.strangers(play)}
    figures = tuple(replace(each, selected=False, named=False) for each in plan.figures if each.id not in strangers)
    return Map(plan.studs, figures, distance=plan.distance, patches=(*others, *seen, outline))


def _without_bricks_as_figures(play: QuestPlay, plan: Map) -> Map:
    """Leaves out what the camera takes for a figure on scenery or a place, unless a figure is being looked for."""
    if play.fight.turn and positions.sought(play):
        return plan
    built = [paths.grown(each.corners, 1) for each in play.fight.scenery]
    bricks = {each.id for each in positions.strangers(play) if any(paths.holds(area, each.at) for area in built)}
    return replace(plan, figures=tuple(each for each in plan.figures if each.id not in bricks))


def _with_story(play: QuestPlay, plan: Map) -> Map:
    fight, unbuilt = play.fight, scenery_check.missing(play)
    aim = deeds.aim(play, play.goal()) if fight.turn and not fight.over else None
    patches = []
    for each in fight.scenery:
        wanted = each in unbuilt or (aim is not None and aim.key == each.key)
        named = wanted or not (fight.turn or unbuilt)
        label = play.words(play.script.sites[each.key].name) if named else None
        is_first = each == next(part for part in fight.scenery if (part.key, part.blocks) == (each.key, each.blocks))
        patches.append(
            Patch(each.corners, each.colour, each.picture if is_first or not each.blocks else None, label, wanted)
        )
    goal = play.find(aim.key) if aim else None
    marked = (replace(m, named=True) if goal and m.id in (goal.figure, -goal.number) else m for m in plan.figures)
    plan = replace(plan, patches=tuple(patches), figures=tuple(_with_load(play, each) for each in marked))
    if fight.regrouping or not fight.to_place:
        return plan
    waiting = [play.piece(key) for key in fight.to_place]
    if not play.context.plate.seen:
        return replace(plan, rings=(), ranges=())
    flags = () if unbuilt else tuple(Flag(piece.at, piece.name) for piece in waiting[:1] if piece.at)
    figures = tuple(marker for marker in plan.figures if all(marker.id != -piece.number for piece in waiting))
    return replace(plan, figures=figures, flags=flags, rings=(), ranges=())


def _with_load(play: QuestPlay, marker: Marker) -> Marker:
    """Marks whoever carries a thing that the story still needs, such as the cake. The goal's own goes first."""
    things, step = play.script.things, play.goal()
    held = (piece.items for piece in play.fight.pieces if marker.id in (piece.figure, -piece.number))
    to_come = (each for key, each in play.script.steps.items() if key not in play.progress.done)
    wanted = {thing for each in to_come for thing in (each.carrying, each.fallen)}
    keys = [key for key in next(held, ()) if key in things and key in wanted]
    first = max(keys, key=lambda key: step is not None and key == step.carrying, default=None)
    return replace(marker, carries=things[first].picture) if first else marker


def _last_words(play: QuestPlay) -> str:
    """Whatever was still unread at the end, and then the ending."""
    script = play.script
    unread = (script.steps[key].say for key in play.progress.passages if key != OPENING)
    wordings = (*unread, script.won if play.quest.won else script.lost)
    return " ".join(str(play.words(each).params["words"]) for each in wordings if each)


def on_last_page(play: QuestPlay) -> bool:
    """An ending that is too long for one page is told a piece at a time."""
    return play.quest.won is not None and (not play.progress.passages or len(_last_words(play)) <= LONGEST_STORY)


def passage(play: QuestPlay) -> Text | None:
    """The part of the story that is being told now."""
    if on_last_page(play):
        words = _last_words(play)
        return verbatim(words) if words else text("adventure_well_done" if play.quest.won else "adventure_never_mind")
    if not play.progress.passages:
        build = play.progress.build
        if not (build and build.stands and build.step):
            return None
        told = play.script.steps[build.step].say
        return play.words(told) if told else text("adventure_it_will_do")
    key = play.progress.passages[0]
    return play.words(play.script.story if key == OPENING else play.script.steps[key].say)


def _quest(play: QuestPlay) -> QuestView:
    step, quest = play.goal() if play.quest.won is None else None, play.quest
    later = movement.ahead(play)
    return QuestView(
        quest.name,
        play.words(play.script.title),
        play.script.picture,
        quest.difficulty,
        step=play.goal_key() if step else None,
        fresh=step is not None and play.progress.heeded != play.goal_key(),
        goal=play.words(step.goal) if step else None,
        tip=hints.tip(later, positions.in_hand(play)) if step else None,
        story=passage(play),
        won=quest.won,
        campaign=quest.campaign,
        hint=hints.when_stuck(play) if step else None,
        building=play.progress.build.site if play.progress.build else None,
    )


def _campaign(campaign: Campaign, language: Language) -> CampaignView:
    known = party.items(campaign.party, language)
    heroes = tuple(
        HeroView(
            hero.piece.key,
            hero.piece.name,
            hero.piece.picture,
            hero.points,
            tuple(EntryView(key, known[key].name, known[key].picture) for key in hero.piece.items),
        )
        for hero in campaign.party.along
    )
    paused = campaign.paused.quest.name if campaign.paused else None
    return CampaignView(campaign.number, campaigns.name_of(campaign), campaign.difficulty, heroes, campaign.won, paused)


def view(
    state: Adventures, play: QuestPlay | None, context: Context[AdventureBox], *, for_phone: bool
) -> AdventureView:
    battle = of_battle.battle_view(play, for_phone=for_phone) if play else BattleView()
    if play and play.progress.build:  # dice that are due wait until it stands
        battle = replace(battle, asked=None, duel=None)
    own = AdventureView(**asdict(replace(battle, keeps_score=False)), quest=_quest(play) if play else None)
    if play and not for_phone:
        return own
    language, states = (
        context.preferences.language,
        campaigns.standing_of(next(iter(state.campaigns), None), context.box),
    )
    photos = state.campaigns[0].photos if state.campaigns else {}
    chapters = tuple(
        ChapterView(
            name, worded(script.title, language), script.picture, script.chapter, states[name], photos.get(name)
        )
        for name, script in context.box.scripts.items()
    )
    return replace(own, adventures=chapters, campaigns=tuple(_campaign(each, language) for each in state.campaigns))


def gallery(state: Adventures, box: AdventureBox, language: Language) -> tuple[Exhibit, ...]:
    """The photos on the campaigns' maps, each named after its adventure."""
    return tuple(
        Exhibit(worded(box.scripts[name].title, language), picture=box.scripts[name].picture, photo=photo)
        for campaign in state.campaigns
        for name, photo in reversed(campaign.photos.items())
        if name in box.scripts
    )
