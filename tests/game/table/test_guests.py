"""A guest plays. Whatever deletes for good, reaches outside the table or films is for approved senders."""

import json

import pytest

from brickref.game import Refused, apply, decode
from brickref.game.model.commands import Button, Pick
from brickref.game.model.events import Request
from brickref.game.model.requests import KnockAnswered
from brickref.game.model.signals import Knock, KnockOver, Press, Report
from brickref.game.table.set_up import Ask
from brickref.game.table.view import camera_orders
from tests.game.games.adventure.heroes import Heroes

ANN = {"name": "Ann", "type": "normal"}


@pytest.fixture
def family():
    family = Heroes()
    family.send("save_guy", sheet=ANN | {"energy": 9})
    family.send("new_campaign")
    family.send("go", to="home")
    family.do(Report(taught=("tile 1",)))
    return family


def as_guest(family, command):
    if isinstance(command, dict):
        command = decode(json.dumps(command)).command
    family.table, _ = apply(family.table, command, family.now, guest=True)


def is_closed(family, command):
    with pytest.raises(Refused) as refused:
        as_guest(family, command)
    return refused.value.code == "needs_approval"


@pytest.mark.parametrize(
    "command",
    [
        {"type": "delete_guy", "name": "Ann"},
        {"type": "save_guy", "sheet": ANN | {"energy": 10}, "overwrite": True},
        {"type": "save_guy", "sheet": ANN | {"name": "Bo"}, "replaces": "Ann"},
        {"type": "delete_campaign", "campaign": 1},
        {"type": "set", "keep_recordings": True},
        {"type": "set", "home_assistant": True},
        {"type": "set", "speech": "natural"},
        {"type": "open", "menu": "network"},
        {"type": "open", "menu": "lesson", "about": ["tile 1"]},
    ],
    ids=str,
)
def test_a_guest_is_refused_what_the_family_may_do(family, command):
    assert is_closed(family, command)
    family.do(decode(json.dumps(command)).command)


@pytest.mark.parametrize(
    ("menu", "label"),
    [("recordings", "Keep recordings"), ("teach", "Forget"), ("renew_code", "Yes"), ("shut_down", "Yes")],
)
def test_a_guest_gets_no_further_by_the_menus_or_the_button_on_the_phone(family, menu, label):
    as_guest(family, {"type": "open", "menu": menu})
    index = next(n for n, each in enumerate(family.choices) if label in each)
    assert is_closed(family, Pick(index))
    while family.snapshot.prompt.cursor != index:
        as_guest(family, Button())
    assert is_closed(family, Button(hold=True))
    family.hold()


def test_a_new_kind_of_request_is_closed_to_guests(family):
    class SendPostcard(Request, frozen=True):
        pass

    assert is_closed(family, Ask(SendPostcard()))


def test_a_guest_plays_every_game(family):
    for command in (
        {"type": "set", "language": "de", "quiet": True, "volume": 30},
        {"type": "save_guy", "sheet": ANN | {"name": "Bo"}},
        {"type": "new_game", "players": ["Ana", "Ben", "Cleo"]},
        {"type": "roll", "face": "nature"},
        {"type": "guessed", "player": "Ben"},
        {"type": "undo"},
    ):
        as_guest(family, command)
    for start in ({"type": "new_battle"}, {"type": "new_adventure", "adventure": "cake", "campaign": 1}):
        as_guest(family, start)
        as_guest(family, {"type": "begin"})
        for _ in range(30):
            as_guest(family, Button(hold=True))
        assert getattr(family.snapshot, family.snapshot.game).turn >= 1


def test_only_a_press_of_the_real_button_that_was_meant_for_it_approves_a_phone(family):
    family.do(Knock(None, "ticket"))
    family.do(Press())  # nobody can have read the question yet
    family.wait(2)
    family.send("button")
    assert family.snapshot.approval_asked
    assert KnockAnswered("ticket", granted=True) in family.tap()
    family.do(Knock(None, "gone"))
    family.do(KnockOver("gone"))
    assert not family.snapshot.approval_asked


@pytest.mark.parametrize("front", ["creationary", "home", "range", "battle"])
def test_the_camera_shows_nothing_live_while_a_card_is_out_even_in_a_game_set_aside(family, front):
    def orders():
        return camera_orders(family.table, family.snapshot)

    family.plug_in_camera()
    family.send("new_game", players=["Ana", "Ben", "Cleo"])
    family.send("roll", face="nature")
    family.send("go", to=front)
    assert not orders().plate
    family.send("open", menu="aim")
    assert (family.snapshot.prompt.shows, orders().live) == (None, False)
    family.send("go", to="creationary")
    family.send("nobody")
    family.send("go", to=front)
    family.send("open", menu="aim")
    assert orders().live


def test_a_battle_shows_no_picture_of_the_plate_while_a_card_is_out_until_it_is_played_on(family):
    def pictured():
        return camera_orders(family.table, family.snapshot).plate

    family.plug_in_camera()
    family.send("new_battle", sides=["castle", "forest"])
    assert pictured()
    family.send("new_game", players=["Ana", "Ben", "Cleo"])
    family.send("roll", face="nature")
    family.send("go", to="battle")
    family.place(1, (5, 5))
    assert not pictured()
    family.send("begin", line_up=True)
    assert pictured()
