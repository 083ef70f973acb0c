"""What the table says, shows and sounds in Creationary."""

from collections.abc import Iterator

from brickref.device.parts.announcements import Call, Change, Effect, Hush, Moment, Reaction, Reactions
from brickref.game.games.creationary.events import (
    Chosen,
    Corrected,
    FavouritesChosen,
    NobodyGuessed,
    RecordBroken,
    TieBreak,
)
from brickref.game.games.creationary.house import face_name
from brickref.game.games.creationary.state import AGAINST_CLOCK, TEAMS
from brickref.game.games.creationary.views import CreationaryView
from brickref.game.model.events import ClockStarted, Rolled, Scored, TimeUp, Won
from brickref.game.model.snapshot import Snapshot
from brickref.game.model.text import text

MINUTE_S = range(53, 60)  # whole seconds left while "one minute left" is near enough true
READ_OUT = {"pick_category", "pick_handicap", "who_guessed", "whose_was_guessed"}  # titles, as EXPLAINED are lines
EXPLAINED = {"take_easy_card", "take_medium_card", "take_hard_card", "think_of_a_word", "challenge_is", "turn_the_die"}
ABOUT_MODELS = {"show_your_model", "full_so_no_photo"}
MOST_AWARDS_READ = 8


def _view(snapshot: Snapshot) -> CreationaryView:
    return snapshot.part(CreationaryView) or CreationaryView()


def _rolled(event: Rolled, change: Change) -> Iterator[Reaction]:
    face, up = event.face or "", change.after.up
    picture = next((each.picture for each in _view(change.after).faces if each.name == face), None)
    yield Moment("roll", up.colour if up else None, up.side if up else None, picture=picture, label=face_name(face))
    yield Effect("roll")
    if change.after.category:
        yield Call(text("call_category", category=face_name(change.after.category)))
    else:
        yield Call(text("rolled_face", face=face_name(face)))


def _corrected(event: Corrected, change: Change) -> Iterator[Reaction]:
    yield from (Hush(), Call(text("call_corrected", category=face_name(event.face))))


def _chosen(event: Chosen, change: Change) -> Iterator[Reaction]:
    yield Call(text("call_category", category=face_name(event.category)))


def _clock_started(event: ClockStarted, change: Change) -> Iterator[Reaction]:
    if _view(change.before).phase == "ready":
        yield Call(text("call_go"))


def _time_up(event: TimeUp, change: Change) -> Iterator[Reaction]:
    up = change.before.up
    yield from (Moment("time_up", up.colour if up else None, picture="⏰"), Effect("gong"), Call(text("call_time_up")))


def _scored(event: Scored, change: Change) -> Iterator[Reaction]:
    was, now = _view(change.before), _view(change.after)
    guess = now.last_guess
    if guess is None or (was.last_guess and guess.number <= was.last_guess.number):  # a score was put right
        yield Hush()
        for side, label in zip(event.points, change.labels(event.points), strict=True):
            yield Call(text("call_score_now", side=label, count=change.after.scores[side]))
        return
    solved = next((each for each in now.revealed if each.guessed and each.builder == guess.builder), None)
    for side, points in event.points.items():
        yield Moment("point", change.colour(side), side, points, solved.picture if solved else None)
    yield Effect("point")
    scorer = next(iter(event.points), None) if now.mode == TEAMS else guess.guesser
    if scorer is None:
        yield Call(text("call_together_word", word=solved.word) if solved else text("call_together"))
    elif solved:
        yield Call(text("call_guessed_word", scorer=scorer, word=solved.word))
    else:
        yield Call(text("call_guessed", scorer=scorer))
    if guess.record:
        colour, fact = now.colours.get(guess.guesser or guess.builder), text("call_quickest", count=guess.seconds or 0)
        yield Moment("record", colour or "yellow", amount=guess.seconds, picture="⚡", label=text("award_quickest"))
        yield from (Effect("record"), Call(fact))
    elif now.mode != AGAINST_CLOCK:  # where the next roll is only seconds away
        yield Call(text("call_well_built", builder=guess.builder))


def _nobody(event: NobodyGuessed, change: Change) -> Iterator[Reaction]:
    was = _view(change.before)
    yield Call(text("call_pass") if was.mode == AGAINST_CLOCK else text("call_nobody"))
    if words := tuple(each.word for each in _view(change.after).revealed if each.builder in was.builders):
        yield Call(text("it_was", count=len(words), words=words))


def _tie_break(event: TieBreak, change: Change) -> Iterator[Reaction]:
    yield Call(text("call_tie", tied=event.tied))


def _won(event: Won, change: Change) -> Iterator[Reaction]:
    side = event.winners[0]
    if _view(change.after).mode == AGAINST_CLOCK:
        yield Call(text("call_cards", count=change.after.scores[side]))
        return
    yield from (Moment("win", change.colour(side), side, picture="🏆"), Effect("win"))
    yield Call(text("call_won", count=len(event.winners), winners=change.labels(event.winners)))


def _record(event: RecordBroken, change: Change) -> Iterator[Reaction]:
    yield Moment("record", "yellow", amount=event.cards, picture="🏆", label=text("new_record"))
    yield from (Effect("record"), Call(text("new_record")))


def _favourites(event: FavouritesChosen, change: Change) -> Iterator[Reaction]:
    colour = _view(change.after).colours.get(event.builders[0])
    yield from (Hush(), Moment("win", colour, picture="🌟", label=text("award_favourite")), Effect("win"))
    yield Call(text("call_favourite", count=len(event.builders), builders=event.builders))


def _about_models(snapshot: Snapshot) -> Iterator[Call]:
    """Asks whose the last photo is, or calls up the next model. Against the clock there is no time for either."""
    prompt = snapshot.prompt
    if snapshot.timer.running:
        return
    if prompt.title.code == "whose_photo":
        yield Call(prompt.title)
    yield from (Call(line, "instruction") for line in prompt.lines if line.code in ABOUT_MODELS)


def _now(snapshot: Snapshot) -> Iterator[Call]:
    game, clock, prompt = _view(snapshot), snapshot.timer, snapshot.prompt
    if game.phase == "roll":
        yield from _about_models(snapshot)
    if game.phase == "roll" and snapshot.player and not game.paused:
        team = next((team for team, members in game.teams.items() if snapshot.player in members), snapshot.player)
        code = "call_up" if team == snapshot.player else "call_team_up"
        yield Call(text(code, player=snapshot.player, team=team))
    if clock.running and clock.total_s > 90 and int(clock.remaining_s) in MINUTE_S:
        yield Call(text("call_minute"))
    if prompt.title.code in READ_OUT:
        yield Call(prompt.title, "instruction")
        yield from (Call(line, "instruction") for line in prompt.lines if line.code in EXPLAINED)
    elif prompt.title.code == "look_away" and prompt.detail:
        yield Call(text("call_look_away", player=prompt.detail.params["player"]))
    elif game.phase == "ready" and prompt.scene == "category":
        yield from (Call(line, "instruction") for line in prompt.lines if line.code in EXPLAINED)
        if game.countdown_s is None:
            yield Call(text("call_start_when_ready"), "instruction")
    elif (ending := snapshot.ending) and prompt.scene == "winner" and len(ending.awards) <= MOST_AWARDS_READ:
        # After the vote, the other awards have been read out already.
        awards = [award for award in ending.awards if award.title.code == "award_favourite"] or ending.awards
        yield from (Call(text("call_award", player=award.to, award=award.title)) for award in awards)
    if game.phase == "over":
        yield from _about_models(snapshot)


REACTIONS = Reactions(
    on={
        Rolled: _rolled,
        Corrected: _corrected,
        Chosen: _chosen,
        ClockStarted: _clock_started,
        TimeUp: _time_up,
        Scored: _scored,
        NobodyGuessed: _nobody,
        TieBreak: _tie_break,
        Won: _won,
        RecordBroken: _record,
        FavouritesChosen: _favourites,
    },
    now=_now,
    waits=lambda snapshot: _view(snapshot).phase != "building" or bool(snapshot.prompt.choices),
)
