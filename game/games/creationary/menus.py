"""The options of a game under way, and the menus that they open."""

from collections.abc import Callable

from brickref.game.games.creationary import commands as do
from brickref.game.games.creationary import house, party, photo_prompts, prompts, turns
from brickref.game.games.creationary.die import face_choices
from brickref.game.games.creationary.labels import level_menu, name_choice, newcomer_choice, opener, side_label
from brickref.game.games.creationary.state import ONE_GUESSER, CreationaryContext, Match, Setup
from brickref.game.model.commands import Back, Command, Open, Roll
from brickref.game.model.players import Roster
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import text, verbatim

MOST_NAMES_OFFERED = 8
FIX_SCORE = opener("fix_score", "🧮", "scores")


def _peekable(game: Match) -> list[str]:
    return [build.builder for build in game.turn.open_builds if build.card]


def options(game: Match, context: CreationaryContext) -> tuple[Choice, ...]:
    """Creationary's part of the options menu, with the likeliest choices first."""
    if game.winners:
        return (FIX_SCORE, *photo_prompts.options(game, context))
    turn = game.turn
    offers = (
        (turn.phase == "building", Choice(text("go_on"), Back(), "▶️", "green")),
        (bool(game.passed), Choice(text("keep_card_and_pause"), do.TakeBackPass(), "⏸️")),
        (bool(game.passed), opener("wrong_face", "🎲", "passed")),
        (game.passed_a_word, Choice(text("keep_card_and_peek"), do.PeekAtPassed(), "🙈")),
        (game.live, prompts.PAUSE),
        (game.paused, prompts.RESUME),
        (turn.phase == "roll", prompts.ENTER_ROLL),
        (turns.can_correct(game), opener("wrong_face", "🎲", "correct")),
        (turn.phase == "building" and game.clock.total_s > 0, prompts.ADD_MINUTE),
        (turn.phase == "building", prompts.GIVE_UP),
        (bool(_peekable(game)) and not turn.peekers, opener("see_word_again", "🙈", "peek")),
        (turn.phase in ("roll", "ready"), opener("card_levels", "🃏", "levels")),
        (turn.phase != "building", Choice(text("skip_turn"), do.Skip(), "⏭️")),
        *((True, choice) for choice in photo_prompts.options(game, context)),
        (bool(game.tied), Choice(text("share_the_win"), do.EndGame(), "🤝")),
        (True, opener("players_and_scores", "👪", "party")),
    )
    return tuple(choice for offered, choice in offers if offered)


def menu(game: Match, opened: Open, context: CreationaryContext) -> Prompt | None:
    if about_photos := photo_prompts.menu(game, opened, context):
        return about_photos
    match opened.menu, opened.about:
        case "scores", ():
            sides = (
                name_choice(side, game.setup, Open("score", (side,)), verbatim(n)) for side, n in game.scores.items()
            )
            return Prompt(text("whose_score"), choices=tuple(sides))
        case "score", (side,) if side in game.scores:
            return _score(game, side)
    if game.winners:
        return None
    return _turn_menu(game, opened) or party_menu(game.setup, context.roster, opened) or _party(game, opened)


def _turn_menu(game: Match, opened: Open) -> Prompt | None:
    rules = game.rules
    match opened.menu:
        case "roll" if game.turn.phase == "roll":
            return _which_face(rules, Roll)
        case "correct" if turns.can_correct(game):
            return _which_face(rules, do.CorrectFace, misread=game.turn.face)
        case "passed" if game.passed:
            return _which_face(rules, do.TakeBackPass, misread=game.passed.face)
        case "guessed" if game.mode == ONE_GUESSER and game.turn.phase == "building":
            return prompts.who_guessed(game)
        case "peek" if builders := _peekable(game):
            choices = tuple(name_choice(builder, game.setup, do.Peek(builder)) for builder in builders)
            return Prompt(text("whose_word"), picture="🙈", choices=choices)
    return None


def _which_face(rules: house.HouseRules, command: Callable[[str], Command], misread: str | None = None) -> Prompt:
    faces = [face for face in rules.faces if face != misread] or rules.faces
    return Prompt(text("which_face"), picture="🎲", choices=face_choices(rules, faces, command))


def _party(game: Match, opened: Open) -> Prompt | None:
    if opened.menu != "party":
        return None
    choices = (FIX_SCORE, *comings_and_goings(game.setup), Choice(text("end_game_now"), do.EndGame(), "🏁"))
    return Prompt(text("players_and_scores"), choices=choices)


def comings_and_goings(setup: Setup) -> tuple[Choice, ...]:
    choices = []
    if len(setup.players) + 1 in party.PLAYERS[setup.mode]:
        choices.append(opener("someone_joins", "👋", "join"))
    if any(party.can_spare(setup, player) for player in setup.players):
        choices.append(opener("someone_leaves", "🚪", "leave"))
    return tuple(choices)


def party_menu(setup: Setup, roster: Roster, opened: Open) -> Prompt | None:
    """The menus that serve both the set-up and a game under way."""
    match opened.menu, opened.about:
        case "levels", ():
            choices = [
                name_choice(player, setup, Open("level", (player,)), house.level_name(setup.level_of(player)))
                for player in setup.players
            ]
            return Prompt(text("whose_level"), choices=tuple(choices))
        case "level", (player,) if player in setup.players:
            return level_menu(setup, player)
        case "join", ():
            names = party.spare_names(roster, (*setup.players, *setup.teams))[:MOST_NAMES_OFFERED]
            choices = [newcomer_choice(name, roster, do.Join(name)) for name in names]
            return Prompt(text("who_joins"), detail=text("type_names_on_phone"), choices=tuple(choices))
        case "leave", ():
            names = [player for player in setup.players if party.can_spare(setup, player)]
            return Prompt(text("who_leaves"), choices=tuple(name_choice(name, setup, do.Leave(name)) for name in names))
    return None


def _score(game: Match, side: str) -> Prompt:
    more = Choice(text("one_point_more"), do.Adjust(side, 1), "➕", stay=True)
    less = Choice(text("one_point_less"), do.Adjust(side, -1), "➖", stay=True)
    title = side_label(side, game.setup)
    return Prompt(title, detail=text("has_points", count=game.scores[side]), choices=(more, less))
