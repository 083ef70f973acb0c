"""The battle's scene: readable in every state, and a die can be fixed by touch."""

import random

import pytest
from msgspec.structs import replace

from brickref.device.i18n import Words
from brickref.device.parts.map_layout import initials
from brickref.game.games.battle.commands import FixDie
from brickref.game.model.commands import Pick
from brickref.game.model.rules import TABLE
from brickref.game.model.status import SeenDie, Tile
from tests.device.screen.samples import PROBLEMS
from tests.device.screen.shots import flaws, shot
from tests.game.games.battle.field import Field, duel, guy
from tests.game.games.battle.test_quick_play import struck_back

SPOTS = [(4, 4), (4, 14), (4, 24), (16, 6), (28, 14), (26, 24)]


def moments():
    field = Field()
    field.plug_in_camera()
    field.send("new_battle", sides=["castle", "pirates"], turns=5)
    yield field
    for figure, at in enumerate(SPOTS, 1):
        field.place(figure, at)
    field.throw(6)
    yield field
    field.throw(1)
    field.place(1, (13, 6))
    yield field
    field.throw(6, 5, 2, 1)
    yield field
    field.throw(1, 1, SeenDie(None, "unclear", (Tile(value=4),)), 1)
    yield field
    field.hold()
    yield field
    field.throw(4)
    yield field
    field.choose("Fix a die")
    yield field
    field.send("back")
    field.wait(6)
    yield field
    field.throw(6, 5, 4)
    yield field
    field.send("undo")
    field.place(2, (30, 30))
    yield field
    field.place(2, (4, 14))
    field.send("adjust_piece", guy="wizard", spells=["zap", "quick_feet"])
    field.send("cast", guy="wizard", spell="quick_feet", judge=True)
    yield field
    field.throw(6, 1, 1)
    field.wait(6)
    yield field
    field.send("open", menu="story")
    yield field
    field.send("end_battle", winners=["castle"])
    yield field
    field.send("new_battle", sides=["castle", "pirates", "forest", "riders"])
    field.send("begin", line_up=True)
    yield field
    field.roll(6, 5, 4, 3)
    field.wait(3)
    yield field
    field.send("new_battle", sides=["castle", "pirates", "forest", "riders"])
    field.send("begin")
    field.roll(6, 5, 4, 3)
    field.wait(3)
    yield field


@pytest.mark.parametrize(("size", "language"), [((800, 480), "en"), ((800, 480), "de"), ((1920, 1080), "fr")])
def test_no_words_are_cut_or_collide(size, language):
    for field in moments():
        snapshot = replace(field.view(TABLE), language=language)
        assert flaws(shot(snapshot, size)) == [], field.title


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)])
@pytest.mark.parametrize(("problems", "share"), [((), 0.54), (PROBLEMS[:1], 0.45)])
def test_the_map_has_most_of_the_screen_while_people_move(size, problems, share):
    field = next(field for field in moments() if field.title == "Knight Kim: 1 action")
    canvas = shot(replace(field.view(TABLE), language="de", problems=problems), size)
    (plate,) = (target.area for target in canvas.targets if callable(target.action))
    assert plate.w * plate.h >= share * canvas.area.w * canvas.area.h
    assert {"Zug bestätigen", "15/15", "✨20", "Drücken", "Halten"} <= {each.words for each in canvas.written}
    assert flaws(canvas) == []


def fixes(field):
    return [target.action for target in shot(field.view(TABLE)).targets if isinstance(target.action, FixDie)]


def test_it_shows_energy_points_and_one_tap_turns_a_failure_into_a_success_or_back():
    field = next(field for field in moments() if field.title == "4 dice, 4 or more")
    assert {"Captain Coco", "14/14", "Attack", "31%", "=6"} <= {each.words for each in shot(field.view(TABLE)).written}
    field.do(fixes(field)[2])
    field.do(fixes(field)[0])
    assert field.battle.throws[0].dice == (3, 5, 4, 1)


def test_a_die_that_is_added_up_has_a_minus_and_a_plus():
    field = duel(guy("Ann", "sword", fight=1), guy("Bob"))
    field.send("attack", guy="Ann", target="Bob")
    field.roll(6, 3)
    assert [fix.value for fix in fixes(field)] == [3, 2, 4]
    field.do(fixes(field)[-1])
    assert field["Bob"].energy == 4


@pytest.mark.parametrize(("language", "least"), [("en", 4), ("de", 3), ("fr", 4), ("it", 4)])
def test_dice_and_news_leave_room_for_the_choices(language, least):
    for field in moments():
        snapshot = replace(field.view(TABLE), language=language)
        offered = [target for target in shot(snapshot).targets if isinstance(target.action, Pick)]
        beside_a_result = snapshot.battle.duel and snapshot.battle.duel.outcome
        assert len(offered) >= min(2 if beside_a_result else least, len(field.choices)), field.title


def test_two_guys_never_share_a_sign():
    names = ["Kim", "Kip", "Kay", "Bo", "Bob", "Ada", "12", "K1"]
    assert initials(names) == ["K2", "K3", "Ka", "Bo", "B", "A", "12", "K1"]


@pytest.mark.parametrize("seed", range(4))
def test_the_labels_of_a_crowded_map_never_overprint(seed):
    luck, field = random.Random(seed), Field()
    field.send("new_battle", sides=["castle", "pirates", "forest", "riders"])
    for key in field.battle.roster:
        field.send("place", guy=key, at=[luck.uniform(4, 20), luck.uniform(4, 20)])
    field.roll(6, 5, 4, 3)
    field.send("point", at=[24, 12])
    assert flaws(shot(replace(field.view(TABLE), language="de"))) == []


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_result_of_quick_play_is_captioned_with_its_own_story_alone(language):
    field = struck_back()
    field.send("set", language=language)
    results, say = field.battle.results, Words(language).say
    for result in results:
        canvas = shot(field.view(TABLE))
        written = " ".join(each.words for each in canvas.written)
        others = [line for each in results for line in each.lines if line not in result.lines]
        assert flaws(canvas) == []
        assert all(say(line) in written for line in result.lines)
        assert not any(say(line) in written for line in others)
        field.wait(result.seconds)
