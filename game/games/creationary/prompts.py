"""What the table asks at each moment of a game."""

from msgspec.structs import replace

from brickref.game.games.creationary import commands as do
from brickref.game.games.creationary import countdown, exhibition, house, photo_prompts, turns, vote
from brickref.game.games.creationary.die import face_choices
from brickref.game.games.creationary.labels import colour_of, name_choice, opener, with_team
from brickref.game.games.creationary.state import (
    AGAINST_CLOCK,
    EVERYONE,
    ONE_GUESSER,
    Build,
    CreationaryContext,
    History,
    Match,
)
from brickref.game.model.commands import Back, Open
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text, verbatim

RESUME = Choice(text("clock_carry_on"), do.Resume(), "▶️")
PAUSE = Choice(text("pause_clock"), do.Pause(), "⏸️")
GIVE_UP = Choice(text("give_up"), do.Nobody(), "🤷")
ADD_MINUTE = Choice(text("add_a_minute"), do.AddTime(), "⏳")
ENTER_ROLL = opener("enter_face", "🎲", "roll")


def prompt(game: Match, memory: History, context: CreationaryContext) -> Prompt:
    turn = game.turn
    if game.winners:
        return vote.prompt(game, context) if vote.yet_to_vote(game) else _over(game, context)
    if turn.peekers:
        return _peek(game)
    if turn.phase == "choose":
        return _choose(game, context)
    if turn.category is None:
        return _paused(game) if game.paused else _roll(game, memory, context)
    if turn.phase == "stopped":
        return who_guessed(game)
    return _category(game, turn.category, context)


def _revealed(builds: tuple[Build, ...], context: CreationaryContext) -> tuple[Text, ...]:
    words = tuple(build.card.word_in(context.preferences.language) for build in builds if build.card)
    return (text("it_was", count=len(words), words=words),) if words else ()


def _after_turn(game: Match, context: CreationaryContext) -> tuple[Text, ...]:
    shown = exhibition.after_turn(game, context)
    # The only word of the turn is on the frame's label, and after the vote it is old news.
    told = (shown is not None and len(game.last_builds) == 1) or game.vote is not None
    lines = () if told else _revealed(game.last_builds, context)
    if not game.vote and any(build.needs_word for build in game.last_builds):
        lines += (text("show_what_you_wrote"),)
    if game.passed:
        lines += (text("passed_word_can_be_taken_back" if game.passed_a_word else "pass_can_be_taken_back"),)
    return (*lines, *photo_prompts.invitation(game, context))


def _progress(game: Match, memory: History) -> Text:
    if game.tied:
        return text("tie_break", tied=game.tied)
    if game.mode == AGAINST_CLOCK:
        record = memory.record(game.clock.total_s)
        return text("record_to_beat", count=record.cards) if record else text("no_record_yet")
    if game.rules.rounds == 1:
        return text("turn_of", turn=game.turns_played + 1, total=game.turns_played + len(game.rollers))
    if game.rules.rounds:
        return text("round_of", round=game.round, rounds=game.rules.rounds)
    return house.ending_words(0, game.rules.target)


def _roll(game: Match, memory: History, context: CreationaryContext) -> Prompt:
    if not game.live and (whose := photo_prompts.whose(game, context)):
        return whose
    lines = _after_turn(game, context)
    if game.turns_played == 0:
        lines = house.differences(game.rules, against_clock=game.mode == AGAINST_CLOCK)
    by_hand = game.live or context.status.camera == "none"  # a tap must then lead straight to the roll
    team = (verbatim(game.setup.side_of(game.roller)),) if game.setup.teams else ()
    return Prompt(
        text("roll_the_die", player=game.roller),
        "roll",
        _in_one_line(*team, _progress(game, memory)),
        "🎲",
        colour_of(game.roller, game.setup),
        lines,
        tap=(None if by_hand else photo_prompts.likeliest(game, context)) or ENTER_ROLL,
        awaits_press=context.status.camera == "none",
        exhibit=exhibition.after_turn(game, context),
    )


def _paused(game: Match) -> Prompt:
    detail = text("next_to_roll", player=with_team(game.roller, game.setup))
    return Prompt(text("game_paused"), "timer", detail, "⏸️", "grey", tap=RESUME)


def handicap_choices(game: Match) -> tuple[Choice, ...]:
    return tuple(
        Choice(house.handicap_name(handicap), do.Handicap(handicap), house.HANDICAPS.get(handicap, "💪"))
        for handicap in turns.handicaps(game)
    )


def _choose(game: Match, context: CreationaryContext) -> Prompt:
    """Asks for the handicap and then the category, so that a tap starts the clock as soon as the category is known."""
    face = game.turn.face or "choose"
    look, chooser = game.rules.look(face), with_team(game.chooser, game.setup)
    title, choices = text("pick_category", player=chooser), face_choices(game.rules, game.rules.categories, do.Choose)
    lines = (text("turn_the_die"),) if context.status.camera != "none" else ()
    if face == "challenge" and game.turn.handicap is None and turns.handicaps(game):
        title, choices, lines = text("pick_handicap", player=chooser), handicap_choices(game), ()
    detail = text("rolled_face", face=house.face_name(face))
    if game.turn.handicap:
        detail = text("challenge_is", handicap=house.handicap_name(game.turn.handicap))
    return Prompt(title, detail=detail, picture=look.picture, colour=look.colour, lines=lines, choices=choices)


def _peek(game: Match) -> Prompt:
    player, category = game.turn.peekers[0], game.turn.category or ""
    warning, colour = text("only_may_look", player=player), game.rules.look(category).colour
    if not game.turn.showing:
        show = Choice(text("show_my_word"), do.ShowWord())
        lines = (text("category_is", category=house.face_name(category)),)
        return Prompt(text("look_away"), "category", warning, "🙈", colour, lines, tap=show)
    swap = Choice(text("another_word"), do.SwapWord(player)) if game.setup.deals_words else None
    hide, left = Choice(text("hide_my_word"), do.HideWord()), countdown.left_s(game)
    hides = (text("word_hides_in", count=left),) if left else ()
    return Prompt(warning, "peek", picture="🙈", colour=colour, lines=hides, tap=hide, hold=swap or hide)


def _fetch_words(game: Match) -> tuple[Text, ...]:
    """Tells the builders where their words come from."""
    builds = game.turn.open_builds
    if game.setup.cards == "box" and not any(build.own_word for build in builds):
        levels = dict.fromkeys(build.level for build in builds)
        by_level = {level: tuple(build.builder for build in builds if build.level == level) for level in levels}
        if len(by_level) == 1:
            return (text(f"take_{builds[0].level}_card", players=by_level[builds[0].level]),)
        piles = (text("pile_for", level=house.level_name(level), players=names) for level, names in by_level.items())
        return (_in_one_line(*piles),)
    lines = []
    if thinkers := tuple(build.builder for build in builds if build.needs_word):
        lines.append(text("think_of_a_word", players=thinkers))
    on_phones = (build for build in builds if build.builder not in game.without_phone)
    if not game.setup.peek and any(build.card and not build.own_word for build in on_phones):
        lines.append(text("word_on_phone"))
    return tuple(lines)


def _reminders(game: Match, context: CreationaryContext) -> tuple[Text, ...]:
    turn = game.turn
    fetch = _fetch_words(game) if turn.phase == "ready" or game.mode == AGAINST_CLOCK else ()
    lines = []
    if turn.handicap:
        lines.append(text("challenge_is", handicap=house.handicap_name(turn.handicap)))
    if turn.face == "double" and game.mode != AGAINST_CLOCK:
        lines.append(text("points_times", times=game.rules.points.double))
    if game.rules.guesses:
        lines.append(house.guess_words(game.rules.guesses))
    solved = _revealed(tuple(build for build in turn.builds if build.guessed), context)
    left = countdown.left_s(game)
    starts = (text("building_starts_in", count=left),) if left else ()
    return (*starts, *fetch, *((_in_one_line(*lines),) if lines else ()), *solved)


def _in_one_line(first: Text, *rest: Text) -> Text:
    """Fewer lines leave room for letters that can be read across the table."""
    return text("side_by_side", left=first, right=_in_one_line(*rest)) if rest else first


def _button(game: Match) -> tuple[Choice, Choice | None]:
    """What a tap and a hold do once the category is known."""
    if game.paused:
        return RESUME, None
    if game.turn.phase == "ready":
        return Choice(text("start_clock" if game.clock.total_s else "start_building"), do.StartClock()), None
    if game.mode == AGAINST_CLOCK:
        return Choice(text("guessed_it"), do.Guessed()), Choice(text("pass_card"), do.Nobody())
    return Choice(text("guessed_it"), Open("guessed") if game.mode == ONE_GUESSER else do.StopClock()), None


def _category(game: Match, category: str, context: CreationaryContext) -> Prompt:
    look, (tap, hold) = game.rules.look(category), _button(game)
    builders = tuple(with_team(build.builder, game.setup) for build in game.turn.open_builds)
    if game.paused:
        detail = text("game_paused")
    elif game.mode == ONE_GUESSER:
        detail = text("guesser_guesses", player=game.roller)
    else:
        detail = text("builders_build", count=len(builders), players=builders)
    scene = "timer" if game.turn.phase == "building" and game.clock.total_s else "category"
    lines = _reminders(game, context)
    return Prompt(house.face_name(category), scene, detail, look.picture, look.colour, lines, tap=tap, hold=hold)


def who_guessed(game: Match) -> Prompt:
    names = tuple(name_choice(name, game.setup, do.Guessed(name)) for name in turns.guessable(game))
    if game.mode == ONE_GUESSER:
        title, nobody = text("whose_was_guessed"), Choice(text("give_up_the_rest"), do.Nobody(), "🤷")
    else:
        title, nobody = text("who_guessed"), Choice(text("nobody_guessed"), do.Nobody(), "🤷")
    if game.out_of_time:
        choices = (nobody, *names, ADD_MINUTE)
        return Prompt(text("time_is_up"), detail=title, picture="⏰", choices=choices, spoken=(title,))
    carry_on = Choice(text("wrong_guess"), do.Resume() if game.turn.phase == "stopped" else Back(), "▶️")
    return Prompt(title, picture="💡", choices=(*names, carry_on, nobody))


def _over(game: Match, context: CreationaryContext) -> Prompt:
    may_vote = vote.is_offered(game, context)
    offers = (
        Choice(text("rematch"), do.Rematch(), "🔁"),
        Choice(text("begin_vote"), do.BeginVote(), "🌟") if may_vote else None,
        None if game.vote else photo_prompts.likeliest(game, context),
        Choice(text("set_up_anew"), do.ShowSetup(None), "🧱"),
    )
    with_photos = any(entry.exhibit.photo for entry in exhibition.entries(game, context))
    return replace(
        _result(game),
        lines=_after_turn(game, context),
        choices=tuple(filter(None, offers)),
        first=1 if may_vote and with_photos else 0,
    )


def _result(game: Match) -> Prompt:
    if game.mode != AGAINST_CLOCK:
        title = text("game_won", count=len(game.winners), winners=game.winners)
        return Prompt(title, "winner", None, "🏆", colour_of(game.winners[0], game.setup))
    result = text("cards_guessed", count=game.scores[EVERYONE])
    if game.broke_record:
        return Prompt(text("new_record"), "winner", result, "🏆", "yellow")
    record = text("record_stands", count=game.record_before.cards) if game.record_before else None
    return Prompt(result, "winner", record, "⏰", "yellow")
