import pytest

from brickref.game.model.commands import Open
from brickref.game.model.rules import TABLE
from brickref.game.model.status import SeenDie, Tile
from tests.device.screen.shots import flaws, shot
from tests.game.family import Family
from tests.game.games.free.test_free_play import PLAYERS, TREASURE

LONG = {"line": "Take a brick from whoever has the tallest tower, and put it on yours with your eyes closed"}


def evening(language):
    """Yields a name for each screen of free play, and the family at it."""
    family = Family()
    family.plug_in_camera()
    family.send("set", language=language)
    yield "home", family
    family.send("go", to="free")
    yield "empty", family
    family.tap()
    yield "clock", family
    family.tap()
    for name, dice in {
        "tile": [Tile("yellow", True)],
        "dots": [5],
        "handful": [6, 3, 5],
        "heap": [1, 2, 3, 4] * 10,
    }.items():
        family.throw(*dice)
        yield name, family
    family.throw(SeenDie(None, "unclear", (Tile("red"),)))
    yield "unsure", family
    family.send("save_meanings", meanings=TREASURE | {"tiles": TREASURE["tiles"] | {"white": LONG | {"timer_s": 30}}})
    family.send("use_meanings", name=TREASURE["name"])
    family.send("keep_score", players=PLAYERS)
    for name, dice in {"meaning": ["green"], "mixed": ["red", "orange", 6], "crowded": ["white"]}.items():
        family.throw(*dice)
        yield name, family
    family.hold()
    yield "options", family
    for menu in ("free_enter", "free_points"):
        family.do(Open(menu))
        yield menu, family
    family.send("go", to="free")
    for id, at in [(31, (4, 4)), (40, (20, 9))]:
        family.place(id, at)
    yield "ranges", family
    family.send("go", to="home")
    yield "home-again", family


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_every_screen_can_be_read(language):
    assert {name: found for name, family in evening(language) if (found := flaws(shot(family.view(TABLE))))} == {}


def test_touching_a_die_offers_its_correction():
    family = Family()
    family.throw(6, 3, 5)
    dice = [target.action for target in shot(family.view(TABLE)).targets if isinstance(target.action, Open)]
    family.do(dice[1])
    family.pick("4")
    assert family.title == "6, 4 and 5: 15 in all"
