"""Moments on the screen: they move, leave no trace, and never stand in the way."""

from contextlib import closing

import pygame
import pytest

from brickref.device.app.mirror import Mirror
from brickref.device.app.screen_link import ScreenLink
from brickref.device.demo.player import FakeClock
from brickref.device.parts.announcements import Announcement, Moment
from brickref.device.screen import bars
from brickref.device.screen.moments.motions import MOTIONS
from brickref.device.settings import model
from brickref.game.model.commands import Pick
from tests.device.mosquitto import Mosquitto
from tests.device.rig import rig, settings_for, until
from tests.device.screen.moment_samples import AFTER, MOMENTS, begun
from tests.device.screen.shots import shot


def pixels(canvas, area=None):
    return pygame.image.tostring(canvas.surface.subsurface(canvas.rect(area or canvas.area)), "RGB")


def scene_after(kind):
    return pixels(shot(MOMENTS[kind][1]))


@pytest.mark.parametrize("kind", MOTIONS)
def test_a_moment_moves_between_the_bars_and_leaves_the_scene_as_it_was(kind):
    screen, frames = begun(kind), set()
    canvas = screen.canvas
    edges = canvas.area.cut_top(bars.HEADER)[0], canvas.area.cut_bottom(bars.FOOTER)[0]
    readable = [pixels(canvas, bar) for bar in edges]
    for tenth in range(1, 32):
        screen.pump(tenth / 10)
        frames.add(hash(pixels(canvas)))
        assert [pixels(canvas, bar) for bar in edges] == readable
    assert len(frames) >= 10
    assert not screen.moments.playing
    assert screen.canvas is canvas, "the scene was drawn again"
    assert pixels(canvas) == scene_after(kind)


@pytest.mark.parametrize(("kind", "key"), [("point", ("score", "Ana")), ("hit", ("energy", AFTER.key))])
def test_the_old_number_stays_until_the_moment_gets_there(kind, key):
    screen, after = begun(kind), shot(MOMENTS[kind][1])
    area = after.marks[key].area
    assert pixels(screen.canvas, area) != pixels(after, area)
    screen.pump(2.55)
    assert pixels(screen.canvas, area.inset(12)) == pixels(after, area.inset(12))


def test_energy_drains_by_degrees():
    screen, bars_seen = begun("hit"), set()
    for now in (0.4, 0.6, 0.8, 1.0):
        screen.pump(now)
        bars_seen.add(pixels(screen.canvas, screen.canvas.marks["energy", AFTER.key].area))
    assert len(bars_seen) == 4


def test_a_click_ends_a_moment_and_counts_for_what_lies_under_it():
    sent = []
    screen = begun("time_up", put=sent.append)
    screen.pump(0.5)
    choice = next(target for target in screen.canvas.targets if target.action == Pick(1))
    screen.handle(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=choice.area.centre, button=1))
    screen.pump(0.55)
    assert sent == [Pick(1)]
    assert pixels(screen.canvas) == scene_after("time_up")


def test_a_hush_ends_a_moment():
    screen = begun("win")
    screen.pump(0.5)
    assert pixels(screen.canvas) != scene_after("win")
    screen.hear(Announcement(hush=True))
    screen.pump(0.55)
    assert pixels(screen.canvas) == scene_after("win")


def test_a_scene_that_changes_under_a_moment_is_left_whole():
    screen = begun("win")
    screen.pump(0.5)
    screen.show(MOMENTS["point"][1])
    for now in (0.6, 4):
        screen.pump(now)
    assert pixels(screen.canvas) == scene_after("point")


def test_a_moment_needs_nothing_but_its_kind():
    screen = begun("win")
    screen.hear(Announcement(moments=tuple(map(Moment, MOTIONS))))
    for step in range(60):
        screen.pump(step / 4)
    assert pixels(screen.canvas) == scene_after("win")


def test_at_the_table_a_tap_skips_a_moment_and_still_counts(tmp_path):
    with rig(tmp_path) as table:
        link = ScreenLink(table.referee, print, offscreen=True, size=(800, 480))
        table.referee.loop.pollers.append(link.pump)
        table.send("new_game", game="creationary", players=["Ana", "Ben", "Cleo"])
        table.send("roll", face="nature")
        table.wait(0.2)
        revision = table.snapshot.revision
        assert link.screen.moments.playing
        table.tap()
        assert not link.screen.moments.playing
        assert table.snapshot.revision == revision + 1


def test_a_mirror_plays_the_tables_moments(tmp_path):
    with Mosquitto() as broker:
        mqtt = model.Mqtt(broker.address)
        with (
            rig(tmp_path, mqtt=mqtt) as table,
            closing(Mirror(settings_for(mqtt=mqtt), offscreen=True, clock=FakeClock())) as mirror,
        ):
            table.send("new_game", game="creationary", players=["Ana", "Ben", "Cleo"])
            until(lambda: mirror.online and mirror.snapshot and mirror.snapshot.game, mirror.turn)
            assert not mirror.screen.moments.playing
            table.send("roll", face="nature")
            until(lambda: mirror.screen.moments.playing, mirror.turn)
            table.send("undo")
            until(lambda: not mirror.screen.moments.playing, mirror.turn)
