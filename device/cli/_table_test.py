"""Replays the file of a table's test through today's vision code, and scores it against what the family said."""

import json
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import msgspec
from msgspec.structs import replace

from brickref.device.camera import translation
from brickref.device.camera.table_test import Tester
from brickref.device.files.table_test import SavedTest
from brickref.device.i18n import Words
from brickref.game.model import table_test as scoring
from brickref.game.model.table_test import Answers, Reading, Throw
from brickref.vision.facts import Sighting

Show = Callable[[int, float, list[Sighting]], object]  # takes a frame's number, its time and what it settled


def replay(path: Path, fov: float | None, show: Show, *, as_json: bool) -> None:
    with closing(SavedTest(path)) as saved:
        then = saved.manifest.answers.within(len(saved.manifest.times))
        now = _answers_today(saved, then, fov, show)
    if as_json:
        scores = {"score": scoring.score(now), "at_the_table": scoring.score(then)}
        print(json.dumps({"event": "score", **msgspec.to_builtins(scores)}))
        return
    for throw in now.throws:
        if throw.mark != "right" and (throw.really or throw.mark == "wrong" or throw.telling_doubt):
            print(_slip(throw))
    for span in now.spans:
        measured = "not two figures" if span.measured is None else f"{span.measured:.1f}"
        print(f"frame {span.frame}: {span.pips} pips, measured {measured}")
    if then != saved.manifest.answers:
        print("The film ends before the test does, so the later answers are left out.")
    for heading, answers in ((f"At the table (Brickref {saved.manifest.brickref})", then), ("Now", now)):
        print(f"{heading}:", "; ".join(map(Words().say, scoring.summary(scoring.score(answers)))))


def _answers_today(saved: SavedTest, answers: Answers, fov: float | None, show: Show) -> Answers:
    """The family's answers, with what the camera makes of the same frames now."""
    manifest = saved.manifest
    tester = Tester(answers.die, fov or manifest.fov)
    readings: dict[int, Reading] = {}
    measured: dict[int, float | None] = {}
    for number, at in enumerate(manifest.times):
        try:
            sightings, seen = tester.feed(saved.frame(number), at)
        except ValueError:
            raise saved.damaged() from None
        show(number, at, sightings)
        told = translation.seen_in_test(seen)
        measured[number] = scoring.measured(told.figures)
        if told.dice:
            readings[number] = scoring.reading(told.dice)

    def last_within(first: int, last: int) -> Reading | None:
        return next((read for number, read in reversed(readings.items()) if first <= number <= last), None)

    return replace(
        answers,
        throws=tuple(replace(throw, read=last_within(*throw.frames)) for throw in answers.throws),
        spans=tuple(replace(span, measured=measured.get(span.frame)) for span in answers.spans),
    )


def _slip(throw: Throw) -> str:
    read = throw.read
    said = "nothing" if read is None else f"not sure ({read.doubt})" if read.doubt else read.face
    really = repr(throw.really) if throw.really else "no roll"
    return "frames {} to {}: really {}, read {}".format(*throw.frames, really, said)
