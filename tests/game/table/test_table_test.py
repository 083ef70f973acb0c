"""Test my table, with a camera that says what each test tells it to."""

import random

import pytest

from brickref.device.app.update import TableUpdate
from brickref.device.games.battle.files import load_box
from brickref.game import Refused, apply
from brickref.game.model.commands import Pick
from brickref.game.model.plate import Figure
from brickref.game.model.requests import KeepTest
from brickref.game.model.signals import Report, SawInTest
from brickref.game.model.status import SeenDie, Tile
from brickref.game.table.table_test import DESERTED_S, SETTLE_FRAMES
from tests.game.family import Family, say

GREEN = SeenDie(Tile("green", printed=True))


class Testers(Family):
    __test__ = False

    def __init__(self, studs=(32, 32), **boxes):
        super().__init__(**boxes)
        self.frame, self.studs = 0, studs
        self.do(Report(camera="waiting"))

    def begin(self, die="The LEGO die"):
        self.send("open", menu="settings")
        self.choose("Test my table", die)
        self.sees()
        return self

    def sees(self, *dice, at=()):
        self.frame += 10
        self.do(SawInTest(self.frame, dice, self.studs, tuple(Figure(id, spot) for id, spot in enumerate(at))))

    def rolls(self, times, die=GREEN, answer="That's right"):
        for _ in range(times):
            self.sees(*filter(None, [die]))
            self.choose(answer)

    @property
    def lines(self):
        return list(map(say, self.snapshot.prompt.lines))

    @property
    def films(self):
        return TableUpdate(self.table).camera.test is not None


def test_twelve_rolls_and_five_distances_take_one_hold_each():
    family = Testers().begin()
    for number in range(1, 13):
        assert family.title == f"Throw the die ({number} of 12)"
        family.hold()  # too soon
        family.sees(GREEN)
        assert family.title == "I see: Green"
        family.hold()
    for pips in (3, 6, 9, 12, 16):
        assert (family.films, family.title) == (True, f"Leave {pips - 1} studs free")
        family.sees(at=[(4, 1.5), (4.1, 1.7 + pips)])
        events = family.hold()
    assert family.title == "Rolls: 12 of 12 right"
    assert family.lines == ["Distances: 5 of 5 right", "There is nothing to change."]
    assert ([type(event) for event in events], family.films) == ([KeepTest], False)
    family.tap()
    assert family.title == "What shall we play?"


def test_every_kind_of_slip_is_put_right_in_one_step_and_counted():
    family = Testers(studs=None).begin("A die with dots")
    four = SeenDie(Tile(value=4))
    family.rolls(1, four, "5")
    family.rolls(2, None, "3")
    family.rolls(1, SeenDie(None, "glare", (Tile(value=2),)), "2")
    family.rolls(1, four, "Nobody threw")
    family.rolls(8, four)
    assert family.title == "Rolls: 8 of 12 right"
    assert family.lines[:5] == [
        "Misread: 1",
        "Not sure: 1",
        "Not noticed: 2",
        "Called with no throw: 1",
        "I saw no plate, so there were no distances.",
    ]


@pytest.mark.parametrize(
    ("doubt", "answer", "advice"),
    [
        ("glare", "Green", "Move the lamp"),
        ("unclear", "Green", "more light"),
        ("cocked", "Roll again", "flat, empty tray"),
        ("cut_off", "Green", "raise the camera"),
        ("not_thrown", "Green", "roll further"),
        ("not_thrown", "Nobody threw", "nothing to change"),
    ],
)
def test_the_cameras_doubts_say_what_to_change(doubt, answer, advice):
    family = Testers(studs=None).begin()
    family.rolls(2, SeenDie(None, doubt), answer)
    family.rolls(10 if answer == "Green" else 12)
    assert any(advice in line for line in family.lines)


@pytest.mark.parametrize(
    ("aiming", "advice"),
    [
        ((), ["Give the die more light.", "Lower the camera, as long as all stays in view."]),
        (("plate_cut_off",), ["The plate is cut off. Slide it in, or raise the camera.", "Give the die more light."]),
        (("too_far", "glare"), ["The camera is too far away. Lower it.", "There is glare. Move the lamp to one side."]),
    ],
)
def test_no_advice_goes_against_another(aiming, advice):
    family = Testers(studs=None).begin()
    family.do(Report(advice=aiming))
    family.rolls(12, GREEN, "Red")
    assert family.lines[2:] == advice


def test_throws_that_were_not_read_and_were_thrown_again_are_in_the_result():
    family = Testers(studs=None).begin()
    family.rolls(1, SeenDie(None, "unclear"), "Roll again")
    family.rolls(1, SeenDie(None, "cocked"), "Roll again")
    family.rolls(1, SeenDie(None, "not_thrown"), "Nobody threw")
    family.rolls(12)
    assert (family.lines[0], "There is nothing to change." in family.lines) == ("Thrown again: 2", False)


def test_a_tile_that_is_not_from_the_box_is_another_tile():
    family = Testers().begin()
    family.rolls(1, SeenDie(Tile("white")), "Another tile")
    family.rolls(1, GREEN, "Another tile")
    family.sees(SeenDie(None, "unclear", (Tile("white"),)))
    assert family.choices[family.snapshot.prompt.cursor] == "Another tile"
    assert family.snapshot.table_test.rolls[:2] == ("right", "wrong")


def test_the_faces_keep_their_places_whatever_the_camera_reads():
    family = Testers().begin()
    others = family.choices[1:]
    for die in (GREEN, SeenDie(None, "cocked"), SeenDie(None, "not_thrown")):
        family.sees(die)
        assert family.choices[1:] == others
        family.hold()
        assert family.choices[1:] == others


@pytest.mark.parametrize(("camera", "reports"), [("waiting", 1), ("moving", SETTLE_FRAMES // 10)])
def test_a_distance_is_measured_once_the_hands_have_left_or_have_had_time_to(camera, reports):
    family = Testers().begin()
    family.rolls(12)
    family.sees(at=[(4, 1.5), (4, 20.5)])
    family.do(Report(camera="moving"))
    family.hold()
    family.hold()  # impatient
    assert (family.title, family.lines) == ("Leave 2 studs free", ["Hands away, please!"])
    family.do(Report(camera=camera))
    revision = family.snapshot.revision
    for _ in range(reports):
        family.sees(at=[(4, 1.5), (4, 4.5)])
    assert family.snapshot.table_test.distances[:2] == ("right", None)
    assert family.snapshot.revision > revision


@pytest.mark.parametrize(("rolls", "advice"), [(1, "There is nothing to change."), (6, "It is too dark.")])
def test_advice_on_aiming_counts_only_if_it_lasts(rolls, advice):
    family = Testers(studs=None).begin()
    family.do(Report(advice=("too_dark",)))
    family.rolls(rolls)
    family.do(Report(advice=()))
    family.rolls(12 - rolls)
    assert family.lines[-1].startswith(advice)


def test_a_small_plate_gets_distances_that_fit_and_the_rest_can_be_skipped():
    family = Testers(studs=(16, 16)).begin()
    family.rolls(12)
    for at in ([(1, 0.5), (1, 3.5)], [(1, 0.5), (1, 5.5)], [(1, 0.5)], [(1, 0.5), (1, 8.5)]):
        family.sees(at=at)
        family.hold()
    assert family.title == "Leave 9 studs free"
    family.choose("Skip the distances")
    assert family.lines[0] == "Distances: 2 of 4 right"
    assert [line.split(",")[0] for line in family.lines[1:]] == [
        "Clear the plate of all but the figures",
        "Put the camera straight above the plate.",
        "Lower the camera",
    ]


def test_undo_takes_back_an_answer_and_a_second_throw_replaces_an_unanswered_one():
    family = Testers().begin()
    family.rolls(2, GREEN, "Red")
    family.choose("Undo")
    family.send("undo")
    assert family.refused("undo").code == "nothing_to_undo"
    family.sees(SeenDie(Tile("blue")))
    family.rolls(1)
    assert family.snapshot.table_test.rolls[:2] == ("right", None)


def test_a_slip_of_the_finger_that_is_undone_does_not_count_against_the_camera():
    family = Testers().begin()
    family.rolls(1, GREEN, "Red")
    [slip] = family.table.test.answers.throws
    assert family.snapshot.can_undo
    family.choose("Undo", "Green")
    [throw] = family.table.test.answers.throws
    assert (throw.mark, throw.frames) == ("right", slip.frames)


def test_a_battle_keeps_its_figures_and_its_state():
    family = Testers(battle=load_box(None)[0])
    family.plug_in_camera()
    family.place(1, (4, 4))
    family.place(2, (20, 20))
    family.send("new_battle")
    family.send("begin", line_up=True)
    before = family.table
    family.begin()
    family.sees(at=[(9, 9)])
    family.rolls(12)
    assert family.title == "Rolls: 12 of 12 right"
    assert (family.table.states, family.table.plate, family.table.past) == (before.states, before.plate, before.past)


def test_no_test_begins_while_a_card_is_out_or_with_no_camera():
    family = Testers()
    family.do(Report(camera="none"))
    family.send("open", menu="test")
    assert family.choices == []
    family.do(Report(camera="waiting"))
    family.send("new_game", game="creationary", players=["Ana", "Ben", "Cleo"])
    family.send("roll", face="nature")
    family.send("go", to="home")
    family.send("open", menu="test")
    assert (family.choices, family.snapshot.prompt.detail.code) == ([], "no_picture_now")


def test_a_guest_cannot_start_the_filming():
    family = Testers()
    family.send("open", menu="test")
    with pytest.raises(Refused, match="needs_approval"):
        apply(family.table, Pick(0), family.now, guest=True)


@pytest.mark.parametrize(
    "leave",
    [
        lambda family: family.choose("Stop the test"),
        lambda family: family.send("open", menu="settings"),
        lambda family: family.send("go", to="free"),
        lambda family: family.wait(DESERTED_S),
        lambda family: family.do(Report(camera="none")),
    ],
)
def test_the_filming_ends_with_the_test_and_nothing_is_kept(leave):
    family = Testers().begin()
    family.rolls(3)
    leave(family)
    assert not family.films
    assert not any(isinstance(event, KeepTest) for event in family.events)


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_pressed_the_camera_films_only_while_the_test_asks(seed):
    chance, family = random.Random(seed), Testers().begin()
    while family.table.test and not family.table.test.ended:
        assert family.films
        family.studs = chance.choice([None, (16, 16), (32, 32)])
        family.sees(*chance.choice([(), (GREEN,), (GREEN, GREEN), (SeenDie(None),), (SeenDie(Tile("tile 1")),)]))
        family.do(Pick(chance.randrange(len(family.choices) - 1)))
    assert family.title.endswith("of 12 right")
    assert not family.films
