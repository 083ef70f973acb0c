"""Works out the announcement of each change, from the `Reactions` of the game in front."""

import itertools
from collections import Counter
from collections.abc import Iterator, Mapping

from brickref.device.app.update import TableUpdate
from brickref.device.i18n import PHRASES, Words
from brickref.device.parts.announcements import (
    Announcement,
    Call,
    Change,
    Effect,
    Hush,
    Line,
    Moment,
    Reaction,
    Reactions,
)
from brickref.game.model.events import Rolled, Undone
from brickref.game.model.snapshot import PromptView, Snapshot
from brickref.game.model.text import Text, text

_NO_REACTIONS = Reactions({})


class Announcer:
    """Turns each change of the table into an `Announcement`. `reactions` has each game's, by the game's name."""

    def __init__(self, reactions: Mapping[str, Reactions]) -> None:
        self._reactions = reactions
        self._ids = itertools.count(1)
        self._times_said: Counter[str] = Counter()
        self._standing: list[tuple[Call, int]] = []  # what `now` last gave, with the id of each line

    def announce(self, before: TableUpdate, after: TableUpdate) -> Announcement | None:
        change = Change(before.public, after.public, after.events)
        reactions = self._reactions.get(change.after.game or "", _NO_REACTIONS)
        question = after.table.question
        asking = question is not None and after.menu is None
        news = list(_news(reactions, change))
        asks = asking and question is not before.table.question
        if asks:
            news.append(Effect("question"))
        now = _knock(change.after) or (_question(change.after.prompt) if asking else _now(reactions, change.after))

        hush, language = Hush() in news, change.after.language
        afresh = hush or asks or change.has(Rolled)
        # What follows a changed call is said again: the same instruction may now be meant for another player.
        same = itertools.takewhile(lambda pair: pair[0][0] == pair[1], zip(self._standing, now, strict=False))
        kept = 0 if afresh else len(list(same))
        withdrawn, self._standing = tuple(id for _, id in self._standing[kept:]), self._standing[:kept]
        calls = [call for call in news if isinstance(call, Call)]
        lines = [self._line(call, language, news=True) for call in calls]
        for call in now:
            if all(call != said for said, _ in self._standing):
                line = self._line(call, language, news=False)
                self._standing.append((call, line.id))
                lines += [] if any(call.words == each.words for each in calls) else [line]
        announcement = Announcement(
            language,
            hush,
            withdrawn,
            tuple(lines),
            tuple(each for each in news if isinstance(each, Moment)),
            tuple(dict.fromkeys(each.sound for each in news if isinstance(each, Effect))),
        )
        return None if announcement == Announcement(language) else announcement

    def _line(self, call: Call, language: str, *, news: bool) -> Line:
        code = call.words.code
        wordings = [code, *itertools.takewhile(PHRASES.__contains__, (f"{code}_{n}" for n in itertools.count(2)))]
        words = Text(wordings[self._times_said[code] % len(wordings)], call.words.params)
        self._times_said[code] += 1
        return Line(next(self._ids), Words(language).say(words), call.level, news)


def _now(reactions: Reactions, snapshot: Snapshot) -> list[Call]:
    """The game's calls about the present, and then the question that waits, unless those have asked it."""
    calls, prompt = list(reactions.now(snapshot)), snapshot.prompt
    if prompt.scene == "home" or not (snapshot.game or prompt.can_go_back):  # the first screen, or the first start
        return [Call(words) for words in prompt.spoken]
    if prompt.can_go_back:
        unasked = all(call.words != prompt.title for call in calls)
    elif snapshot.game and reactions.waits(snapshot):
        unasked = not calls
    else:
        return calls
    return [*calls, *(Call(words, "instruction") for words in prompt.spoken or [prompt.title] * unasked)]


def _knock(snapshot: Snapshot) -> list[Call]:
    """A phone's request, which has the button until it is answered."""
    if not snapshot.phone_asks:
        return []
    asked = text("call_phone_wants_seat", player=snapshot.knock) if snapshot.knock else text("call_phone_wants_in")
    return [Call(asked), Call(text("call_tap_for_yes"), "instruction")]


def _question(prompt: PromptView) -> list[Call]:
    """The camera's question about a roll, and why it asks."""
    return [Call(prompt.title), *([Call(prompt.detail, "instruction")] if prompt.detail else [])]


def _news(reactions: Reactions, change: Change) -> Iterator[Reaction]:
    if change.before.game not in (None, change.after.game):
        yield Hush()
    if change.has(Undone):
        yield from (Hush(), Call(text("call_undone")))
        return
    for event in change.events:
        if react := reactions.on.get(type(event)):
            yield from react(event, change)
