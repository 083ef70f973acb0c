"""The window: input, and when it redraws."""

import io

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from brickref.device import games
from brickref.device.parts import Pictures
from brickref.device.screen import Screen, cache, theme
from brickref.device.screen.screen import PROBLEM_PAGE_S, TOAST_S
from brickref.game.model.clock import Clock
from brickref.game.model.commands import Back, Button, Highlight, Pick, Point, Undo
from brickref.game.model.signals import Press
from tests.device.screen.samples import PROBLEMS, SAMPLES


def jpeg(colour, size=(320, 240)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "JPEG")
    return file.getvalue()


class Rig:
    """A screen, and a record of all that it sends. It is its own simulated table too."""

    def __init__(self, snapshot, size=(800, 480), demo=False):
        self.sent, self.button, self.table, self.pictures = [], [], [], Pictures()
        options = {"on_space": self.button.append, "size": size, "offscreen": True, "demo": self if demo else None}
        self.screen = Screen(self.sent.append, self.pictures, scenes=games.scenes(), **options)
        self.show(SAMPLES[snapshot] if isinstance(snapshot, str) else snapshot)

    def show(self, snapshot, now=0):
        self.screen.show(snapshot)
        self.screen.pump(now)

    @property
    def words(self):
        return [each.words for each in self.screen.canvas.written]

    @property
    def pixels(self):
        return pygame.image.tostring(self.screen.canvas.surface.get_abs_parent(), "RGB")

    def mouse(self, kind, at, touch=False):
        self.screen.handle(pygame.event.Event(kind, pos=at, button=1, touch=touch, rel=(0, 0)))

    def click(self, words, touch=False, canvas=None):
        canvas = canvas or self.screen.canvas
        area = next(each.area for each in canvas.written if each.words == words)
        at = canvas.rect(area).move(canvas.surface.get_abs_offset()).center
        self.mouse(pygame.MOUSEBUTTONDOWN, at, touch)
        self.mouse(pygame.MOUSEBUTTONUP, at, touch)

    def key(self, key, letter="", kind=pygame.KEYDOWN):
        return self.screen.handle(pygame.event.Event(kind, key=key, unicode=letter, mod=0))

    def throw_die(self):
        self.table.append("die")

    def throw_dice(self):
        self.table.append("dice")

    def add_figure(self):
        self.table.append("figure")

    def build(self):
        self.table.append("model")

    def drag(self, start, end):
        self.table.append((start, end))


@pytest.mark.parametrize("size", [(800, 480), (1024, 768), (1920, 1080)])
def test_a_click_picks_the_choice_under_it_on_any_page(size):
    rig = Rig("long-menu", size)
    rig.click("Hausregel Nummer 13")
    rig.click("Hausregel Nummer 12")
    assert rig.sent == [Pick(13), Pick(12)]


def test_the_page_arrows_reach_every_choice():
    snapshot, seen = SAMPLES["long-menu"], set()
    rig = Rig(snapshot)
    for _ in range(10):
        targets = rig.screen.canvas.targets
        seen |= {target.action.index for target in targets if isinstance(target.action, Pick)}
        onwards = [target.action for target in targets if isinstance(target.action, Highlight)][-1]
        rig.show(replace(snapshot, prompt=replace(snapshot.prompt, cursor=onwards.index)))
    assert seen == set(range(30))


def test_the_hints_are_buttons():
    rig = Rig("category")
    rig.click("Tap")
    rig.click("Weitere Möglichkeiten")
    assert rig.sent == [Button(), Button(hold=True)]


def test_back_and_undo_can_be_touched_only_when_they_would_work():
    def actions(name):
        return [target.action for target in Rig(name).screen.canvas.targets]

    assert Back() in actions("who-guessed") and Undo() in actions("who-guessed")
    assert Back() not in actions("numbers") and Undo() not in actions("numbers")


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)])
def test_a_click_on_the_map_points_at_the_figure_or_the_studs(size):
    rig = Rig("range", size)
    canvas = rig.screen.canvas
    (plate,) = (canvas.rect(target.area) for target in canvas.targets if callable(target.action))
    rig.click("2")
    rig.mouse(pygame.MOUSEBUTTONDOWN, (plate.left + plate.w * 3 // 4, plate.top + plate.h * 7 // 8))
    assert rig.sent[0] == Point(SAMPLES["range"].map.figures[1].at)
    assert rig.sent[1].at == pytest.approx((24, 28), abs=0.2)


def test_a_touch_that_the_panel_repeats_counts_once():
    rig = Rig("category")
    rig.click("Tap", touch=True)
    rig.click("Tap", touch=True)
    rig.screen.pump(1)
    rig.click("Tap", touch=True)
    assert rig.sent == [Button(), Button()]


@pytest.mark.parametrize(
    ("sample", "key", "letter", "command"),
    [
        ("who-guessed", pygame.K_RETURN, "", Pick(2)),
        ("who-guessed", pygame.K_RIGHT, "", Highlight(3)),
        ("who-guessed", pygame.K_LEFT, "", Highlight(1)),
        ("who-guessed", pygame.K_ESCAPE, "", Back()),
        ("who-guessed", pygame.K_1, "1", Pick(0)),
        ("who-guessed", pygame.K_u, "u", Undo()),
        ("numbers", pygame.K_4, "4", Pick(2)),
        ("numbers", pygame.K_8, "8", Pick(6)),
        ("numbers", pygame.K_1, "1", None),
        ("numbers", pygame.K_ESCAPE, "", None),
        ("category", pygame.K_RETURN, "", Button()),
        ("category", pygame.K_DOWN, "", None),
        ("knock", pygame.K_RETURN, "", Press()),
        ("knock", pygame.K_ESCAPE, "", Press(hold=True)),
        ("knock", pygame.K_u, "u", None),
    ],
)
def test_keys(sample, key, letter, command):
    rig = Rig(sample)
    rig.key(key, letter)
    assert rig.sent == ([command] if command else [])


def test_the_down_key_goes_to_the_brick_below():
    rig = Rig("who-guessed")
    rig.key(pygame.K_DOWN)
    bricks = {each.action.index: each.area for each in rig.screen.canvas.targets if isinstance(each.action, Pick)}
    here, there = bricks[2], bricks[rig.sent[0].index]
    assert (there.x, there.y) == pytest.approx((here.x, here.bottom))


def test_the_space_bar_is_the_button():
    rig = Rig("category")
    rig.key(pygame.K_SPACE)
    rig.key(pygame.K_SPACE, kind=pygame.KEYUP)
    assert (rig.button, rig.sent) == ([True, False], [])


def test_closing_the_window_quits():
    assert not Rig("category").screen.handle(pygame.event.Event(pygame.QUIT))


def test_a_knock_takes_over_the_button_and_leaves_the_clock_in_view():
    rig = Rig(replace(SAMPLES["timer"], knock="Ben"))
    assert {"A phone wants to be Ben", "1:23"} <= set(rig.words)
    assert [target.action for target in rig.screen.canvas.targets] == [Press(), Press(hold=True)]


def test_asleep_is_black_and_any_touch_or_key_only_wakes_it():
    rig = Rig(replace(SAMPLES["numbers"], asleep=True))
    assert not any(rig.pixels)
    rig.mouse(pygame.MOUSEBUTTONDOWN, (400, 240))
    rig.key(pygame.K_4, "4")
    assert rig.sent == [Button(), Button()]


def test_an_offline_screen_says_so_and_sends_nothing():
    rig = Rig("numbers")
    rig.screen.set_offline(True)
    rig.screen.pump(1)
    rig.mouse(pygame.MOUSEBUTTONDOWN, (400, 240))
    rig.key(pygame.K_RETURN)
    assert "The table is offline" in rig.words
    assert rig.sent == []


def test_an_idle_screen_is_not_redrawn():
    rig = Rig("range")
    drawn = rig.screen.canvas
    for now in range(100):
        rig.pictures.put("live", jpeg((now, 0, 0), (8, 8)))
        rig.show(replace(SAMPLES["range"]), now)
    assert rig.screen.canvas is drawn


def test_a_countdown_is_redrawn_once_a_second():
    rig, drawn = Rig("timer"), []
    for tenths in range(30):
        rig.show(replace(SAMPLES["timer"], timer=Clock(60 - tenths / 10, 120, True)), tenths / 10)
        if rig.screen.canvas not in drawn:
            drawn.append(rig.screen.canvas)
    assert len(drawn) == 3
    assert "0:58" in rig.words


def test_a_long_countdown_does_not_fill_the_memory():
    rig = Rig("timer", (1920, 1080))
    for second in range(30):
        rig.show(replace(SAMPLES["timer"], timer=Clock(600 - second, 600, True)))
    assert cache.MOST_BYTES / 2 < cache.SURFACES.currsize <= cache.MOST_BYTES


def test_a_new_picture_is_shown_and_a_broken_one_is_passed_over():
    rig = Rig("camera")
    rig.pictures.put("live", jpeg((255, 0, 0)))
    rig.screen.pump(1)
    assert rig.screen.canvas.surface.get_at((200, 230))[:3] == pytest.approx((255, 0, 0), abs=5)
    rig.pictures.put("live", b"not a picture")
    rig.screen.pump(2)
    assert "No picture here" in rig.words


def test_a_toast_goes_by_itself():
    rig = Rig("category")
    rig.screen.toast("There is nothing to undo.")
    rig.screen.pump(50)
    assert "There is nothing to undo." in rig.words
    rig.screen.pump(50 + TOAST_S)
    assert "There is nothing to undo." not in rig.words


def test_every_problem_gets_its_turn():
    rig = Rig("category-crowded")
    first = rig.words
    rig.screen.pump(PROBLEM_PAGE_S)
    assert {problem.params["words"] for problem in PROBLEMS} <= {*first, *rig.words}


def test_a_hold_fills_its_hint_and_a_release_empties_it():
    rig = Rig("category")
    before = rig.pixels

    def filled(now):
        rig.screen.pump(now)
        return sum(rig.screen.canvas.surface.get_at((x, 428))[:3] == theme.GREEN for x in range(800))

    rig.screen.set_pressed(True)
    assert 0 == filled(10) == filled(10.1) < filled(10.4) < filled(10.8)
    rig.screen.set_pressed(False)
    rig.screen.pump(10.9)
    assert rig.pixels == before


def test_the_demo_panel_works_the_simulated_table():
    rig = Rig("roll", (1500, 640), demo=True)
    rig.pictures.put("live", jpeg((0, 200, 0)))
    rig.screen.pump(1)
    panel = rig.screen.panel_canvas
    for label in ("Throw the die", "Throw dice", "Add a figure", "Build a model"):
        rig.click(label, canvas=panel)
    assert rig.table == ["die", "dice", "figure", "model"]

    (green,) = pygame.mask.from_threshold(panel.surface, (0, 200, 0), (9, 9, 9)).get_bounding_rects()
    green = green.move(panel.surface.get_abs_offset())
    rig.mouse(pygame.MOUSEBUTTONDOWN, green.center)
    rig.mouse(pygame.MOUSEBUTTONUP, (green.left + green.w // 4, green.bottom + 50))
    start, end = rig.table[-1]
    assert (*start, *end) == pytest.approx((0.5, 0.5, 0.25, 1), abs=0.01)

    rig.mouse(pygame.MOUSEBUTTONDOWN, (1420, 570))
    rig.mouse(pygame.MOUSEBUTTONUP, (0, 0))
    assert (rig.button, rig.sent) == ([True, False], [])
