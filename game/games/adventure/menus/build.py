"""What is asked while the family builds."""

from brickref.game.games.adventure import view_builder
from brickref.game.games.adventure.commands import Built, NotBuilt, ReadOn, StartBuildClock
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.script import Step
from brickref.game.games.adventure.state import Build
from brickref.game.games.battle.menus import spoken
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text

GO_ON = Choice(text("go_on"), ReadOn(), "▶️", "green")


def prompt(play: QuestPlay, build: Build) -> Prompt:
    return _standing(play, build) if build.stands else _under_way(play, build)


def _is_late(build: Build) -> bool:
    return build.clock.total_s > 0 and not build.clock.remaining_s


def _standing(play: QuestPlay, build: Build) -> Prompt:
    """The page of the story that tells of the build, with its photo."""
    site, words = play.script.sites[build.site], view_builder.passage(play)
    assert words and build.step
    may_build_on = play.context.plate.seen and not (build.as_outlined or _is_late(build))
    return Prompt(
        text("adventure_well_built"),
        "adventure_story",
        picture=play.script.steps[build.step].picture or site.picture,
        lines=(words, text("adventure_build_on")) if may_build_on else (words,),
        choices=(GO_ON, Choice(text("adventure_not_finished"), NotBuilt(), "🧱")),
        spoken=(spoken.HOLD_TO_GO_ON,),
        exhibit=view_builder.exhibit(play, build.site),
    )


def _is_only_about_building(step: Step) -> bool:
    """Otherwise its goal and its tip are about what the heroes had to do first."""
    return not (step.reach or step.test or step.beaten or step.hurt or step.carrying or step.riding)


def _under_way(play: QuestPlay, build: Build) -> Prompt:
    site, clock, watched = play.script.sites[build.site], build.clock, play.context.plate.seen
    title, how = text("adventure_build", what=play.words(site.name)), _how(play, build)
    if (step := play.script.steps.get(build.step or "")) and _is_only_about_building(step):
        title, how = play.words(step.goal) if step.goal else title, play.words(step.tip) if step.tip else how
    choices = [Choice(text("adventure_it_is_built"), Built(), "🧱", "green")]
    by_hand = build.overruled or build.as_outlined or not watched
    said = (title, how, text("adventure_hold_when_ready")) if by_hand else (title, how)
    if _is_late(build):
        title, how = text("adventure_time_up"), text("adventure_time_up_how")
        choices = [
            Choice(text("go_on"), Built(), "▶️", "green"),
            Choice(text("adventure_more_time"), StartBuildClock(), "⏱️"),
        ]
        said = (title, how, spoken.HOLD_TO_GO_ON)
    elif clock.total_s and not clock.running:
        choices.insert(0, Choice(text("adventure_start_clock"), StartBuildClock(), "⏱️", "blue"))
        said = (title, spoken.hold_for(choices[0]))
    if watched or build.bricks:
        choices.append(Choice(text("adventure_as_outlined"), Built(as_outlined=True), "🗺️"))
    return Prompt(
        title,
        "adventure_build",
        how,
        site.picture,
        choices=tuple(choices),
        awaits_press=by_hand or bool(clock.total_s and not clock.running),
        shows="plate" if watched else None,
        spoken=said,
    )


def _how(play: QuestPlay, build: Build) -> Text:
    site = play.script.sites[build.site]
    if not build.step:
        return text("adventure_mark_how")
    if not play.context.plate.seen or build.as_outlined:
        return text("adventure_build_outlined")
    if site.across:
        return text("adventure_bridge_short" if build.bricks else "adventure_bridge_how")
    return text("adventure_wall_how" if site.blocks else "adventure_build_how")
