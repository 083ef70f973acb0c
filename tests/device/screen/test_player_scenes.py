"""The first screen, "Who is playing?" and a player's page."""

import pytest

from brickref.game.model.preferences import Preferences
from brickref.game.model.rules import TABLE
from brickref.game.model.signals import Report, Started
from tests.device.screen.shots import flaws, shot
from tests.game.games.creationary.evening import Evening

NAMES = ["Zoe", "Maximiliane", "Anna-Sophie", "Kim"]


def screens(language):
    family = Evening()
    family.do(Report(join_url="http://192.168.1.23:8080/#K7MQ2XWD"))
    family.plug_in_camera()
    family.place(1, (8, 8))
    family.send("set", language=language)
    yield "first", family.view(TABLE)
    family.send("pick", index=0)
    yield "how-many", family.view(TABLE)
    for mode, guessers in ((1, NAMES[1:] + NAMES[:1]), (1, NAMES[1:2] + NAMES[:1] * 3), (4, NAMES[:1])):
        family.start(mode, NAMES, cards="ours")
        for guesser in guessers:
            family.roll()
            family.tap()
            family.wait(25)
            family.send("guessed", player=guesser)
        if not family.snapshot.winners:
            family.send("end_game")
    family.do(Started(Preferences(language=language)))
    yield "hello", family.view(TABLE)
    for index in (0, 1, 3):
        family.send("pick", index=index)
    yield "who", family.view(TABLE)
    family.send("go", to="home")
    family.send("party", players=[*NAMES, "Panda"])
    for menu in ("roster", "player Zoe", "player Panda", "player Zoe animal", "player Zoe colour", "portrait Zoe"):
        name, *about = menu.split()
        family.send("open", menu=name, about=about)
        yield menu.replace(" ", "-"), family.view(TABLE)


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_no_word_is_cut_or_covered(language):
    assert {name: found for name, snapshot in screens(language) if (found := flaws(shot(snapshot)))} == {}
