"""What is asked during an adventure: the story, the set-up, the battle's questions and the ending."""

from msgspec.structs import replace

from brickref.game.games.adventure import deeds, retry, scenery_check, view_builder
from brickref.game.games.adventure.commands import LeaveAdventure, SceneryStands, TryAgain
from brickref.game.games.adventure.menus import build
from brickref.game.games.adventure.menus.build import GO_ON
from brickref.game.games.adventure.menus.goal import with_goal
from brickref.game.games.adventure.quest_play import QuestPlay
from brickref.game.games.adventure.state import OPENING, Difficulty
from brickref.game.games.battle import menus as of_battle
from brickref.game.games.battle import movement, positions, tactics
from brickref.game.games.battle.commands import BeginBattle
from brickref.game.games.battle.menus import fixes, spoken
from brickref.game.games.battle.state import Piece
from brickref.game.model.commands import Back, Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text

EASIER: dict[Difficulty, Difficulty] = {"hard": "normal", "normal": "easy"}


def in_quest(play: QuestPlay) -> Prompt:
    fight = play.fight
    if view_builder.on_last_page(play):
        return _ending(play)
    if play.progress.build and not play.progress.passages:
        return build.prompt(play, play.progress.build)
    if fight.regrouping and not play.progress.build and play.quest.won is None:
        return of_battle.prompt(play)
    if play.progress.passages:
        asked = _passage(play)
        return replace(asked, spoken=asked.spoken or (spoken.HOLD_TO_GO_ON,))
    if fight.to_place or not fight.turn:
        return _set_up(play)
    asked = of_battle.prompt(play, deeds.has_deed)
    busy = fight.task or positions.sought(play) or movement.overstepper(play) or tactics.up_next(play)
    guy = None if busy else positions.in_hand(play)
    return with_goal(play, asked, guy) if guy else asked


def _on_the_map(play: QuestPlay, asked: Prompt) -> Prompt:
    return replace(asked, scene="adventure", shows="plate" if play.context.plate.seen else None)


def _passage(play: QuestPlay) -> Prompt:
    key, script, words = play.progress.passages[0], play.script, view_builder.passage(play)
    assert words
    if key == OPENING:
        return Prompt(
            play.words(script.title), "adventure_story", None, script.picture, lines=(words,), choices=(GO_ON,)
        )
    picture, choices = script.steps[key].picture or script.picture, (GO_ON, *fixes.choice(play))
    if play.fight.to_place and len(play.progress.passages) == 1:
        return replace(_set_up(play), lines=(words,), picture=picture)
    return Prompt(play.words(script.title), "adventure_story", None, picture, lines=(words,), choices=choices)


def _set_up(play: QuestPlay) -> Prompt:
    if unbuilt := scenery_check.missing(play):
        site = play.script.sites[unbuilt[0].key]
        title, done = text("adventure_build", what=play.words(site.name)), text("adventure_built")
        choices = (Choice(done, SceneryStands(), "🧱", "green"),)
        how = text("adventure_build_how" if site.blocks else "adventure_mark_how")
        asked = Prompt(title, detail=how, picture=site.picture, choices=choices)
        return _on_the_map(play, replace(asked, awaits_press=False, spoken=(title,)))
    waiting, watched = [play.piece(key) for key in play.fight.to_place], play.context.plate.seen
    title, detail, picture = text("adventure_set_up"), text("adventure_set_up_how"), "🧱"
    if waiting and (watched or play.fight.turn):
        names = tuple(piece.name for piece in (waiting[:1] if watched else waiting))
        title = text("adventure_to_flag" if watched else "adventure_put_on", guys=names)
        detail, picture = _any_figure(waiting[0]), waiting[0].picture
    ready = Choice(text("adventure_ready"), BeginBattle(), "▶️", "green")
    if watched and _lacks_figures(play):
        ready = Choice(text("battle_not_seen"), Open("no_figures"), "👀")
    said: tuple[Text, ...] = (title, text("adventure_hold_when_ready"))
    if not play.fight.turn and not all(each.blocks for each in play.fight.scenery) and not watched:
        detail = text("adventure_set_up_places")
        said = (title, detail, *said[1:])
    if watched:
        said = (spoken.for_its_player(play, waiting[0], title) if waiting else title,)
    asked = Prompt(title, detail=detail, picture=picture, choices=(ready,), awaits_press=not watched, spoken=said)
    return _on_the_map(play, asked)


def _lacks_figures(play: QuestPlay) -> bool:
    """Whether the adventure is about to begin with too few figures on the plate."""
    return not play.fight.turn and len(positions.strangers(play)) < len(play.fight.to_place)


def no_figures(play: QuestPlay) -> Prompt | None:
    """Asks whether to start with a figure missing. It is a menu of its own, so that no stray press can do that."""
    if not _lacks_figures(play):
        return None
    choices = (
        Choice(text("battle_try_again"), Back(), "👀", "green"),
        Choice(text("battle_line_up"), BeginBattle(), "🗺️", note=text("battle_line_up_note")),
    )
    title = text("adventure_no_figures", guy=play.piece(play.fight.to_place[0]).name)
    return Prompt(title, detail=text("battle_put_on_missed"), picture="👀", choices=choices)


def _any_figure(piece: Piece) -> Text:
    return text("adventure_any_figure" if piece.fights and not piece.size else "adventure_any_model")


def _ending(play: QuestPlay) -> Prompt:
    quest, words = play.quest, view_builder.passage(play)
    assert words
    leave = Choice(text("adventure_to_map"), LeaveAdventure(), "🗺️", "green" if quest.won else None)
    if quest.won:
        won = Prompt(text("adventure_won"), "adventure_story", None, "🏆", "yellow", (words, *quest.rewards), (leave,))
        return replace(won, spoken=(spoken.HOLD_TO_GO_ON,))
    from_here = retry.is_possible(play)
    again = text("adventure_again_from_here" if from_here else "adventure_again")
    choices = [Choice(again, TryAgain(quest.difficulty), "🔁", "green")]
    if easier := EASIER.get(quest.difficulty):
        choices.append(Choice(text("adventure_again_easier"), TryAgain(easier), "🐣"))
    if from_here:
        choices.append(Choice(text("battle_from_the_start"), TryAgain(quest.difficulty, from_the_start=True), "📜"))
    asked = Prompt(_why_lost(play), "adventure_story", None, "💫", lines=(words,), choices=(*choices, leave))
    return replace(asked, spoken=(spoken.hold_for(choices[0]),))


def _why_lost(play: QuestPlay) -> Text:
    if all(hero.down for hero in play.heroes):
        return text("adventure_all_down")
    late = not play.script.hold_out and play.fight.turn == play.fight.turn_limit
    return text("adventure_too_late" if late else "adventure_lost")
