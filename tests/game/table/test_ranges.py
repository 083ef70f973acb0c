import pytest
from hypothesis import given
from hypothesis import strategies as st

from brickref.game.model.events import Moved
from brickref.game.model.plate import range_between
from brickref.game.model.requests import CorrectCamera
from brickref.game.table.view import camera_orders
from tests.game.family import Family, say

tenths = st.integers(-1000, 1000).map(lambda n: n / 10)
spots = st.tuples(tenths, tenths)
rules = st.sampled_from(["straight", "diagonals", "no_diagonals"])


@pytest.mark.parametrize(
    ("exact", "pips", "band"),
    [
        *((0, 0, "melee"), (3, 3, "melee"), (3.49, 3, "melee"), (3.5, 4, "short")),
        *((12, 12, "short"), (12.49, 12, "short"), (12.5, 13, "medium")),
        *((30, 30, "medium"), (30.5, 31, "long"), (90, 90, "long"), (90.49, 90, "long"), (90.5, 91, "beyond")),
    ],
)
def test_the_band_comes_from_the_number_shown(exact, pips, band):
    measured = range_between((1.1, 2), (1.1 + exact, 2))
    assert (measured.pips, measured.band) == (pips, band)


@given(spots, spots, rules)
def test_distance_survives_swapping_mirroring_and_quarter_turns(start, end, rule):
    wanted = range_between(start, end, rule)
    for move in (lambda x, y: (x, y), lambda x, y: (32 - x, y), lambda x, y: (32 - y, x), lambda x, y: (y, x)):
        moved = range_between(move(*end), move(*start), rule)
        assert (moved.pips, moved.band, moved.close) == (wanted.pips, wanted.band, wanted.close)


def test_the_three_ways_of_measuring():
    assert [range_between((0, 0), (3, 4), rule).pips for rule in ("straight", "diagonals", "no_diagonals")] == [5, 4, 7]


def test_only_a_reading_near_a_limit_is_a_close_call():
    assert [range_between((0, 0), (x, 0)).close for x in (3, 3.4, 3.6, 4, 8.5)] == [False, True, True, False, False]


@pytest.fixture
def family():
    family = Family()
    family.plug_in_camera()
    family.choose("Free play")
    for figure, at in enumerate([(2, 2), (5, 2), (2, 22)], 1):
        family.place(figure, at)
    return family


def ranges(family):
    return [(each.pips, each.band) for each in family.snapshot.map.ranges]


def test_moving_a_figure_selects_it_and_shows_its_range_to_every_other(family):
    events = family.place(2, (2, 12))
    assert events == (Moved(2, (2, 12), 10),)
    assert family.title == "From figure 2"
    assert ranges(family) == [(10, "short"), (10, "short")]


def test_the_camera_changing_its_mind_a_little_selects_nothing(family):
    assert family.place(1, (2.2, 2)) == ()
    assert family.title == "From figure 3"


def next_figure(family):
    family.hold()
    family.choose("Next figure")


def test_the_button_steps_through_the_figures_and_then_shows_every_pair(family):
    next_figure(family)
    assert ranges(family) == [(3, "melee"), (20, "medium"), (20, "medium")]
    next_figure(family)
    assert family.title == "From figure 1"


def test_a_crowd_shows_each_figure_with_its_nearest(family):
    family.place(4, (30, 30))
    family.place(5, (30, 26))
    next_figure(family)
    assert sorted(ranges(family)) == [(3, "melee"), (4, "short"), (20, "medium")]


def test_figures_are_numbered_from_1_and_keep_their_numbers_whatever_the_camera_calls_them():
    family = Family()
    family.plug_in_camera()
    family.place(41, (2, 2))
    family.choose("Free play")
    for id, at in [(57, (9, 2)), (58, (9, 9)), (41, None)]:
        family.place(id, at)
    assert {each.id: say(each.label) for each in family.snapshot.map.figures} == {57: "2", 58: "3"}
    family.place(60, (20, 20))
    assert family.title == "From figure 1"
    family.hold()
    events = family.choose("1 is not a figure")
    assert [event.correction.figure for event in events if isinstance(event, CorrectCamera)] == [60]


def test_the_screen_shows_the_map_or_the_dice_whichever_moved_last_and_the_button_times_both(family):
    family.tap()
    assert (family.snapshot.prompt.scene, family.snapshot.timer.running) == ("free", True)
    family.place(1, (9, 9))
    assert (family.snapshot.prompt.scene, say(family.snapshot.prompt.tap)) == ("range", "Stop the clock")
    family.throw(4)
    assert (family.title, len(family.snapshot.map.ranges)) == ("4", 3)
    family.send("show_ranges")
    assert (family.snapshot.prompt.scene, family.snapshot.timer.running) == ("range", True)


def test_the_range_finder_by_itself_is_no_game_until_a_die_is_thrown(family):
    family.throw(4)
    family.send("go", to="range")
    assert (family.snapshot.game, family.snapshot.can_undo, family.snapshot.shortcuts) == (None, False, ())
    family.tap()
    assert (family.title, family.snapshot.timer.running) == ("From figure 1", False)
    assert family.place(2, (2, 12)) == (Moved(2, (2, 12), 10),)
    assert family.refused("roll", face="green").code == "no_game"
    family.throw(5)
    assert (family.snapshot.game, family.title) == ("free", "5")


def test_while_a_scene_is_named_the_table_shows_no_ranges_and_follows_bricks_even_with_a_card_out(family):
    family.send("new_game", game="creationary", players=["Ana", "Ben", "Cleo"])
    family.throw("green")
    family.send("go", to="range")
    family.send("open", menu="scene")
    family.place(2, (2, 12))
    family.throw(5)
    assert (family.title, ranges(family), family.snapshot.map.rings) == ("Build your scene!", [], ())
    orders = camera_orders(family.table, family.snapshot)
    assert (orders.structures, orders.plate) == (True, False)
    family.tap()
    assert family.snapshot.prompt.scene == "home"


def test_two_taps_measure_between_any_two_points(family):
    family.send("point", at=[10, 10])
    assert say(family.snapshot.prompt.detail) == "Now tap the other end."
    family.send("point", at=[22, 15])
    assert (family.title, ranges(family)) == ("13 pips", [(13, "medium")])


def test_measuring_needs_no_set_up_and_no_camera():
    family = Family()
    family.send("measure", **{"from": [0, 0], "to": [3, 4]})
    assert family.title == "5 pips"


def test_a_correction_goes_to_the_camera_so_that_it_sticks(family):
    family.hold()
    events = family.choose("3 is not a figure")
    assert [event.correction.figure for event in events if isinstance(event, CorrectCamera)] == [3]


def test_with_no_camera_figures_are_added_moved_and_removed_by_hand():
    family = Family()
    family.choose("Free play")
    family.hold()
    family.choose("Ranges")
    for tool, taps in [("Add", [(1, 1)]), ("Add", [(9, 1)]), ("Move", [(9, 2), (20, 1)])]:
        family.hold()
        family.choose(f"{tool} a figure")
        for at in taps:
            family.send("point", at=at)
    assert ranges(family) == [(19, "medium")]
    family.send("remove_figure", figure=1)
    assert family.refused("remove_figure", figure=1).code == "no_such_figure"
    family.send("all_scenery")
    assert family.snapshot.map.figures == ()
