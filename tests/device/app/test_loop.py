import pygame

from brickref.device.app import update
from brickref.device.app.loop import FRAME_S
from brickref.device.app.screen_link import ScreenLink
from brickref.device.camera import messages
from brickref.game import view
from brickref.game.model.commands import Button
from brickref.game.model.rules import Viewer
from tests.device.rig import rig


def test_a_press_is_drawn_in_the_turn_that_finds_it(tmp_path):
    with rig(tmp_path) as table:
        drawn = []
        table.referee.loop.pollers.append(lambda now: drawn.append(table.snapshot.prompt.cursor))
        table.tap()
        assert drawn == [0, 1]


def test_the_loop_does_not_wait_while_a_touch_has_yet_to_be_drawn(tmp_path, monkeypatch):
    with rig(tmp_path) as table:
        loop, inbox, waits, touches = table.referee.loop, table.referee.inbox, [], [Button()]
        loop.pollers.append(lambda now: touches and inbox.put(touches.pop()))
        loop.turn()
        monkeypatch.setattr(inbox, "take", waits.append)
        loop.turn(FRAME_S)
        assert not any(waits)
        loop.turn(FRAME_S)
        assert FRAME_S in waits


def test_of_two_picks_at_once_the_second_does_not_answer_a_menu_that_was_never_drawn(tmp_path):
    with rig(tmp_path) as table:
        link = ScreenLink(table.referee, print, offscreen=True)
        table.referee.loop.pollers.append(link.pump)
        table.point_at("shut_down")
        for _ in range(2):
            link.screen.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="\r"))
        table.referee.loop.turn()
        assert table.snapshot.prompt.title.code == "shut_down_sure"


def test_what_a_tap_and_a_hold_would_show_is_prepared_once_and_changes_nothing(tmp_path):
    with rig(tmp_path) as table:
        link, prepared = ScreenLink(table.referee, print, offscreen=True), []
        link.screen.rehearse = prepared.append
        table.referee.loop.pollers.append(link.pump)
        table.wait(2)
        assert (len(prepared), table.snapshot.revision) == (2, 0)
        table.hold()
        assert table.snapshot.prompt == prepared[1].prompt


def test_a_snapshot_is_made_once_for_a_command_and_once_for_each_second_of_the_clock(tmp_path, monkeypatch):
    with rig(tmp_path) as table:
        table.send("new_game", players=["Ana", "Ben", "Cleo"])
        made = []
        monkeypatch.setattr(update, "view", lambda *arguments: made.append(arguments) or view(*arguments))
        table.wait(2)
        table.send("roll", face="nature")
        table.send("button")
        assert len(made) == 2
        table.wait(3.5)
        assert len(made) == 5


def test_a_picture_that_arrives_after_the_table_stopped_showing_it_is_dropped(tmp_path):
    with rig(tmp_path) as table:
        arrive, pictures = table.referee.camera._hear, table.referee.pictures
        table.send("go", to="range")
        arrive(messages.PlatePicture(b"figures", (32, 32)))
        assert pictures.get("plate") == b"figures"
        table.send("go", to="home")
        arrive(messages.PlatePicture(b"a secret card", (32, 32)))
        arrive(messages.LivePicture(b"a secret card"))
        assert (pictures.get("plate"), pictures.get("live")) == (None, None)


def test_phones_that_see_the_same_share_one_snapshot_and_a_secret_goes_to_its_seat_alone(tmp_path):
    with rig(tmp_path) as table:
        table.send("new_game", players=["Ana", "Ben", "Cleo"], cards="ours")
        table.send("roll", face="nature")
        latest, viewers = table.referee.loop.update, [Viewer("phone", seat) for seat in ("Ana", "Ben", "Cleo", None)]
        assert [latest.snapshot(viewer) for viewer in viewers] == [view(latest.table, viewer) for viewer in viewers]
        ana, ben, cleo, guest = map(latest.json, viewers)
        assert ben is cleo is guest
        assert (b'"secrets":[]' in ana, b'"secrets":[]' in guest) == (False, True)
