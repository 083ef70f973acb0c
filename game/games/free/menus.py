"""What free play asks, and its menus."""

from collections.abc import Callable, Iterable
from functools import partial

from brickref.game.games.free import commands as do
from brickref.game.games.free import faces
from brickref.game.games.free.state import Die, Free, FreeContext, Throw
from brickref.game.model.commands import MOST_DICE, Command, Open, Roll, ShowRanges
from brickref.game.model.prompt import Choice, Prompt
from brickref.game.model.text import Text, text, verbatim

ROUNDS_S = (10, 30, 60, 120, 180, 300, 600)
MOST_LISTED = 6  # dice that are named one by one
ENTER = Choice(text("free_enter"), Open("free_enter"), "🎲")
RANGES = Choice(text("free_ranges"), ShowRanges(), "📏")
POINTS = Choice(text("free_points"), Open("free_points"), "⭐")
NEXT_PLAYER = Choice(text("free_next_player"), do.NextPlayer(), "⏭️")
WHO = Open("who_again", ("free",))  # the table asks who is playing, and then takes `Rules.sequel`


def offered(state: Free, context: FreeContext, like: str | None) -> list[str]:
    """Every face, with the numbers first if the one that it is `like` has dots."""
    every = [state.face_of(tile) for tile in faces.tiles(context.status.taught)]
    return sorted(every, key=lambda face: (face in faces.DOTS) != (like in faces.DOTS))


def face_choices(names: Iterable[str], command: Callable[[str], Command]) -> tuple[Choice, ...]:
    return tuple(Choice(face.label, command(face.name), face.picture, face.colour) for face in map(faces.look, names))


def listed(dice: tuple[Die, ...]) -> Text:
    return text("listed", items=tuple(faces.look(die.face).label for die in dice))


def total(throw: Throw) -> int | None:
    """The sum of the dots, if more than one die has any."""
    dots = [int(die.face) for die in throw.dice if die.face in faces.DOTS]
    return sum(dots) if len(dots) > 1 else None


def said(throw: Throw) -> Text:
    """The throw in words. A large handful is only added up."""
    if (dots := total(throw)) is None:
        return listed(throw.dice)
    if len(throw.dice) > MOST_LISTED:
        return text("free_total", total=dots)
    return text("free_dice_and_total", dice=listed(throw.dice), total=dots)


def lines(throw: Throw) -> tuple[Text, ...]:
    """What the family's meanings say, and then what they do."""
    own = dict.fromkeys(each.line for each in throw.meant if each.line)
    player = throw.before.player
    whose = "free_player" if player else "free_you"
    does = (
        (throw.points > 0, text(f"{whose}_gains", count=throw.points, player=player or "")),
        (throw.points < 0, text(f"{whose}_loses", count=-throw.points, player=player or "")),
        (throw.again, text("free_call_again")),
        (throw.miss_turn, text(f"{whose}_misses", player=player or "")),
    )
    return (*map(verbatim, own), *(words for holds, words in does if holds))


def _length(seconds: int) -> Text:
    return text("free_seconds", count=seconds) if seconds % 60 else text("free_minutes", count=seconds // 60)


def prompt(state: Free, context: FreeContext) -> Prompt:
    if state.clock.running:
        tap = Choice(text("free_end_round"), do.EndRound())
    elif state.in_round:
        tap = Choice(text("carry_on"), do.StartRound())
    else:
        tap = Choice(text("free_start_round", time=_length(state.round_s)), do.StartRound())
    if state.throw is None and state.clock.total_s:
        code = "free_call_go" if state.clock.running else "free_paused" if state.in_round else "free_call_time_up"
        return Prompt(text(code), "free", picture="⏱️", tap=tap, awaits_press=state.in_round)
    if (throw := state.throw) is None:
        hint = text("free_hint_no_camera" if context.status.camera == "none" else "free_hint")
        return Prompt(text("free_throw"), "free", hint, "🎲", tap=tap, awaits_press=False)
    first = faces.look(throw.dice[0].face)
    return Prompt(
        said(throw),
        "free",
        text("free_thrown_by", player=throw.before.player) if throw.before.player else None,
        next((each.picture for each in throw.meant if each.picture), None),
        first.colour if len(throw.dice) == 1 else None,
        lines(throw),
        tap=tap,
        awaits_press=state.in_round,
    )


def options(state: Free) -> tuple[Choice, ...]:
    scoring = bool(state.turns.players)
    entries = (
        (state.throw, Choice(text("free_correct"), Open("free_correct"), "✏️")),
        (scoring, POINTS),
        (True, ENTER),
        (True, Choice(text("free_scores"), Open("free_scores") if scoring else WHO, "👪")),
        (True, RANGES),
        (True, Choice(text("free_set_up"), Open("free_set_up"), "📜")),
    )
    return tuple(choice for applies, choice in entries if applies)


def _set_up(state: Free) -> Prompt:
    using = verbatim(state.using) if state.using else text("free_no_meanings")
    choices = (
        Choice(text("free_round"), Open("free_round"), "⏱️", note=_length(state.round_s)),
        Choice(text("free_meanings"), Open("free_meanings"), "📜", note=using),
        Choice(text("free_clear_tally"), do.ClearTally(), "🧹"),
    )
    return Prompt(text("free_set_up"), choices=choices)


def _scores(state: Free) -> Prompt:
    choices = (
        NEXT_PLAYER,
        Choice(text("free_new_scores"), do.KeepScore(tuple(state.turns.scores)), "🔄"),
        Choice(text("free_stop_scores"), do.KeepScore(()), "🚫"),
    )
    return Prompt(text("free_scores"), picture="👪", choices=choices)


def shortcuts(state: Free) -> tuple[Choice, ...]:
    scores = (POINTS, NEXT_PLAYER) if state.turns.players else (Choice(text("free_scores"), WHO, "👪"),)
    return ENTER, RANGES, *scores


def menu(state: Free, opened: Open, context: FreeContext) -> Prompt | None:
    match opened.menu:
        case "free_enter":
            several = Choice(text("free_several"), Open("free_handful"), "🎲")
            every = offered(state, context, like=state.throw.dice[0].face if state.throw else None)
            return Prompt(ENTER.label, choices=(*face_choices(every, Roll), several))
        case "free_handful" if set(opened.about) <= set(faces.DOTS):
            return _handful(opened.about)
        case "free_correct" if state.throw:
            return _correct(state, state.throw, opened.about, context)
        case "free_round":
            lengths = tuple(Choice(_length(seconds), do.SetRound(seconds)) for seconds in ROUNDS_S)
            first = ROUNDS_S.index(state.round_s) if state.round_s in ROUNDS_S else 0
            return Prompt(text("free_round"), picture="⏱️", choices=lengths, first=first)
        case "free_points" if state.turns.players:
            return _points(state)
        case "free_scores" if state.turns.players:
            return _scores(state)
        case "free_set_up":
            return _set_up(state)
        case "free_meanings":
            saved = (Choice(verbatim(each.name), do.UseMeanings(each.name), "📜") for each in state.saved)
            plain = Choice(text("free_no_meanings"), do.UseMeanings(None), "🎲")
            return Prompt(text("free_meanings"), detail=text("free_meanings_how"), choices=(*saved, plain))
    return None


def _handful(so_far: tuple[str, ...]) -> Prompt:
    more = face_choices(faces.DOTS * (len(so_far) < MOST_DICE), lambda face: Open("free_handful", (*so_far, face)))
    done = [Choice(text("done"), Roll(dice=tuple(map(int, so_far))), "👍", "green")] if so_far else []
    detail = text("listed", items=so_far) if so_far else text("free_one_by_one")
    return Prompt(text("free_several"), detail=detail, choices=(*more, *done))


def _correct(state: Free, throw: Throw, about: tuple[str, ...], context: FreeContext) -> Prompt | None:
    places = [str(place) for place in range(len(throw.dice))]
    if not about and len(places) > 1:
        looks = zip(places, (faces.look(die.face) for die in throw.dice), strict=True)
        dice = (Choice(face.label, Open("free_correct", (place,)), face.picture, face.colour) for place, face in looks)
        return Prompt(text("free_which_die"), choices=tuple(dice))
    if about and about[0] not in places:
        return None
    return Prompt(text("free_which_face", count=1), choices=corrections(state, int(about[0]) if about else 0, context))


def corrections(state: Free, place: int, context: FreeContext) -> tuple[Choice, ...]:
    """All that one die of the last throw can be corrected to."""
    assert state.throw
    correct = partial(do.CorrectDie, die=place)
    wrong = state.throw.dice[place].face
    others = (face for face in offered(state, context, like=wrong) if face != wrong)
    return *face_choices(others, correct), Choice(text("free_no_die"), correct(None), "🚫")


def _points(state: Free) -> Prompt:
    badges = [each.badge for each in state.turns.players]
    choices = (
        Choice(verbatim(f"{each.name} {sign}1"), do.AddPoints(each.name, points), each.animal, each.colour, stay=True)
        for sign, points in (("+", 1), ("−", -1))
        for each in badges
    )
    return Prompt(text("free_points"), picture="⭐", choices=tuple(choices))
