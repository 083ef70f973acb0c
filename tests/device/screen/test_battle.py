"""The battle's scene: readable in every state, and a die can be fixed by touch."""

import pytest
from msgspec.structs import replace

from brickref.game.commands import Open
from brickref.game.rules import TABLE
from tests.device.screen.shots import flaws, shot
from tests.game.battle.field import Field

SPOTS = [(4, 4), (4, 14), (4, 24), (16, 6), (28, 14), (26, 24)]


def moments():
    field = Field()
    field.plug_in_camera()
    field.send("new_battle", sides=["castle", "pirates"], turns=5)
    yield field
    for figure, at in enumerate(SPOTS, 1):
        field.place(figure, at)
    yield field.red_first()
    field.place(1, (13, 6))
    yield field
    field.hold()
    field.throw(6, 5, 2, 1)
    yield field
    field.roll([1, 1, 1, 4])
    field.pick("Roll for me")
    yield field
    field.place(2, (30, 30))
    yield field
    field.send("new_battle", sides=["castle", "pirates", "forest", "riders"])
    field.send("begin")
    field.roll(6, 5, 4, 3)
    yield field


@pytest.mark.parametrize(("size", "language"), [((800, 480), "en"), ((800, 480), "de"), ((1920, 1080), "fr")])
def test_no_words_are_cut_or_collide(size, language):
    for field in moments():
        snapshot = replace(field.view(TABLE), language=language)
        assert flaws(shot(snapshot, size)) == [], field.title


def test_it_shows_energy_points_and_each_die_can_be_tapped():
    field = next(field for field in moments() if field.title == "4 dice, 4 or more")
    canvas = shot(field.view(TABLE))
    assert {"Captain Coco", "14/14", "Attack 2", "=6"} <= {each.words for each in canvas.written}
    dice = [
        target.action for target in canvas.targets if isinstance(target.action, Open) and target.action.menu == "fix"
    ]
    field.do(dice[2])
    field.pick("4")
    assert field.battle.throws[0].dice == (6, 5, 4, 1)
