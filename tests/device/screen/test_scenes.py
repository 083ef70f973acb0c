"""What is drawn: all of it readable, at every size."""

import re

import cv2
import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from brickref.device import games
from brickref.device.i18n import Words
from brickref.device.parts import Pictures
from brickref.device.screen import Screen, bars, theme
from brickref.device.screen.canvas import SMALLEST_TEXT
from brickref.device.screen.frame import scene_and_bars
from brickref.device.screen.scenes import SCENES
from brickref.game.games.battle import BattleView
from brickref.game.model.commands import Pick, Point
from brickref.game.model.plate import Map, Marker
from brickref.game.model.rules import TABLE
from brickref.game.model.text import verbatim
from tests.device.screen import wander
from tests.device.screen.samples import NAMES, PROBLEMS, RUNNING, SAMPLES, URL, crowd, game
from tests.device.screen.shots import flaws, shot


def words_on(canvas):
    return [each.words for each in canvas.written]


def check(snapshot, size):
    canvas, prompt = shot(snapshot, size), snapshot.prompt
    assert flaws(canvas) == []
    assert min(each.size for each in canvas.written) >= SMALLEST_TEXT - 0.5
    if snapshot.phone_asks:
        return
    words = Words(snapshot.language)
    beside_a_map = scene_and_bars(canvas, snapshot, SCENES | games.scenes()) != canvas.area
    always = [] if beside_a_map else [words.gettext(bars.CAMERA[snapshot.camera][0])]
    told = [prompt.detail, *prompt.lines]
    battle = snapshot.part(BattleView)
    if prompt.scene == "battle" and battle and battle.duel and battle.duel.outcome and not prompt.can_go_back:
        # While a result is on show, it takes the place of the hint and of what happened before it.
        told = [battle.duel.outcome, *(line for line in prompt.lines if line not in battle.log)]
    always += [words.say(each) for each in (prompt.title, prompt.tap, prompt.hold, *told) if each]
    if prompt.choices:
        always.append(words.say(prompt.choices[prompt.cursor].label))
        assert Pick(prompt.cursor) in [target.action for target in canvas.targets]
    drawn = words_on(canvas)  # a duel runs its lines together
    assert [each for each in always if not any(f" {each} " in f" {words} " for words in drawn)] == []


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)])
@pytest.mark.parametrize("name", SAMPLES)
def test_every_scene_shows_all_its_words_whole(name, size):
    check(SAMPLES[name], size)


def test_a_rehearsed_scene_leaves_no_mark():
    screen = Screen(print, Pictures(), on_space=print, scenes=games.scenes(), size=(800, 480), offscreen=True)
    screen.pump(0)
    before = pygame.image.tostring(screen.canvas.surface, "RGB")
    for snapshot in SAMPLES.values():
        screen.rehearse(snapshot)
    assert pygame.image.tostring(screen.canvas.surface, "RGB") == before


@pytest.mark.parametrize(
    ("language", "size"), [("en", (1024, 768)), *((each, (800, 480)) for each in ("de", "fr", "it"))]
)
def test_the_real_prompts_fit(language, size):
    reached = wander.snapshots(seed=language, language=language)
    assert len(reached) > 25
    for snapshot in reached.values():
        if not snapshot.asleep:
            check(snapshot, size)


def test_words_half_as_long_again_still_fit_beside_a_problem(monkeypatch):
    def longer(words, english):
        return re.sub(r"(?<![{\w])[A-Za-z]{3,}", lambda word: word[0] + "e" * (len(word[0]) // 2), english)

    monkeypatch.setattr(Words, "gettext", longer)
    for snapshot in wander.snapshots(seed=1).values():
        if snapshot.prompt.scene != "battle":
            assert flaws(shot(replace(snapshot, problems=PROBLEMS[1:2]))) == []


@pytest.mark.parametrize("size", [(320, 240), (480, 800), (3840, 1080), (40, 30)])
def test_an_odd_window_still_draws(size):
    for name in ("who-guessed", "range", "join", "winner"):
        assert "Tap" in words_on(shot(SAMPLES[name], size))


def test_a_menu_during_a_turn_keeps_the_clock_the_scores_and_the_turn():
    expected = {"1:23", f"Your turn, {NAMES[0]}", *NAMES, *(str(3 * place) for place in range(8))}
    assert expected <= set(words_on(shot(SAMPLES["who-guessed"])))


def test_eight_players_can_be_picked_without_turning_a_page():
    picks = [target for target in shot(SAMPLES["who-guessed"]).targets if isinstance(target.action, Pick)]
    assert len(picks) == len(SAMPLES["who-guessed"].prompt.choices)


def test_the_longest_names_allowed_are_shortened_and_cover_nothing():
    names = tuple(f"{letter}{'W' * 59}" for letter in "ABCDEFGH")
    snapshot = game(SAMPLES["timer"].prompt, names, timer=RUNNING, scores=dict.fromkeys(names, 100))
    assert all(flaw.startswith("cut short") for flaw in flaws(shot(snapshot)))


def test_a_category_is_its_colour_and_a_word_a_fifth_of_the_screen_high():
    canvas = shot(SAMPLES["category"])
    assert pygame.transform.average_color(canvas.surface, (0, 60, 150, 150))[:3] == pytest.approx(theme.GREEN, abs=8)
    assert next(each.size for each in canvas.written if each.words == "Nature") >= 480 / 5


def test_a_secret_shows_in_the_peek_alone():
    peek = SAMPLES["peek"]
    assert "Feuerwehrauto" in words_on(shot(peek))
    assert "Feuerwehrauto" not in words_on(shot(replace(peek, prompt=SAMPLES["category"].prompt)))


@pytest.mark.parametrize("seed", range(12))
def test_every_range_on_a_busy_map_has_a_label_and_none_collide(seed):
    plan = crowd(4 + seed % 7, seed)
    canvas = shot(replace(SAMPLES["range"], map=plan))
    assert flaws(canvas) == []
    (plate,) = (target.area for target in canvas.targets if callable(target.action))
    labels = [each.words for each in canvas.written if plate.holds(each.area.centre) and each.words[0] in "⚔🎯🏹🔭"]
    assert sorted(int("".join(filter(str.isdecimal, label))) for label in labels) == sorted(
        reach.pips for reach in plan.ranges
    )


def test_figures_on_the_same_studs_are_all_seen_and_each_can_be_touched():
    figures = tuple(Marker(n, (0.5 + n % 2, 0.5), verbatim(n), "red") for n in range(1, 6))
    canvas = shot(replace(SAMPLES["range"], map=Map((48, 48), figures)))
    assert flaws(canvas) == []
    for figure in figures:
        number = next(each for each in canvas.written if each.words == str(figure.id))
        assert [each.action for each in canvas.targets if each.area.holds(number.area.centre)][-1] == Point(figure.at)


def test_a_close_call_is_marked():
    family = wander.family()
    family.send("measure", **{"from": (2, 2), "to": (14.4, 2)})
    assert {"≈12", "Short", "Close call!"} <= set(words_on(shot(family.snapshot)))


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)])
def test_the_join_code_scans_from_home_and_from_its_own_scene(size):
    for snapshot in (wander.family().view(TABLE), SAMPLES["join"]):
        pixels = pygame.image.tostring(shot(snapshot, size).surface, "RGB")
        picture = np.frombuffer(pixels, np.uint8).reshape(size[1], size[0], 3)
        assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == URL


def test_ink_can_be_read_on_every_brick():
    def light(colour):
        red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    for colour in theme.BRICKS.values():
        dark, bright = sorted((light(colour), light(theme.ink_on(colour))))
        assert bright / dark >= 4.5, colour  # WCAG AA


def test_a_side_in_a_battle_is_spoken_to_as_a_group():
    table = wander.family("de")
    table.send("new_battle", sides=["pirates", "castle"])
    table.send("begin", line_up=True)
    for die in (6, 1):
        table.send("roll", dice=[die])
    assert "Ihr seid dran, Piraten" in words_on(shot(table.view(TABLE)))
