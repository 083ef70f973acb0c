"""Whatever the camera gets wrong, the button alone puts it right."""

import math

from brickref.game.model.plate import Figure
from brickref.game.model.signals import SawFigures, SawPlate
from tests.game.games.battle.field import AL, ANN, BOB, Field, flags, guy, watched


def placing():
    field = Field()
    field.plug_in_camera()
    return field.muster([guy("Ann"), guy("Al")], [guy("Bob")])


def spots(field):
    return [piece.at for piece in field.battle.pieces]


def test_one_missed_figure_is_measured_by_hand_and_the_others_by_the_camera():
    field = placing()
    field.tap()
    field.hold()
    assert field.title == "Put Ann on the plate"
    field.tap()
    field.choose("Measure by hand")
    field.place(AL, (2, 10))
    field.place(BOB, (15, 2))
    assert (spots(field), field.battle.turn) == ([None, (2, 10), (15, 2)], 1)


def test_the_question_goes_away_when_the_figure_is_seen_at_the_second_try():
    field = placing()
    field.tap()
    assert field.detail == "Lift it, and put it down on a clear spot."
    field.place(ANN, (2, 2))
    assert field.title == "Put Al on the plate"


def test_one_who_is_measured_by_hand_is_named_when_the_camera_finds_it_after_all():
    field = watched()
    field.place(ANN, None)
    field.choose("Measure by hand")
    assert spots(field) == [None, (2, 10), (15, 2)]
    field.place(21, (9, 9))
    field.choose("More", "Figures", "Ann", "It is number 21")
    assert (field["Ann"].at, field.title) == ((9, 9), "Al throws, or Ann moves")


def test_a_figure_that_is_made_out_late_is_not_taken_for_the_next_guy():
    field = placing()
    field.send("point", at=[2, 2])
    field.place(ANN, (2.3, 2))
    assert field.title == "Put Al on the plate"
    field.place(AL, (4, 2))
    field.place(AL, None)
    field.place(21, (4, 2))
    assert (field.title, spots(field)) == ("Put Bob on the plate", [(2.3, 2), (4, 2), None])


def test_two_that_were_mixed_up_unnoticed_are_swapped_at_no_cost():
    field = watched()
    field.choose("More", "Figures", "Ann", "Swap with Bob")
    assert (spots(field), field.title) == ([(15, 2), (2, 10), (2, 2)], "Al throws, or Ann moves")
    field.place(BOB, (15, 9))
    assert field.detail == "Moved 7 of 12 pips"


def test_a_reading_that_wobbles_asks_nothing_twice():
    field = watched()
    field.do(SawFigures((Figure(ANN, (29, 2), sure=False), Figure(AL, (2, 10)), Figure(BOB, (15, 2)))))
    field.choose("Yes", "It is back")
    field.do(SawFigures((Figure(ANN, (29.2, 2), sure=False), Figure(AL, (2, 10)), Figure(BOB, (15, 2)))))
    assert (field.title, field["Ann"].at) == ("Al throws, or Ann moves", (2, 2))


def test_a_move_is_entered_by_hand_while_the_plate_is_out_of_sight():
    field = watched()
    field.do(SawPlate(None))
    field.choose("Move", "Up to 12 pips")
    assert field["Ann"].actions == 1


def test_going_on_after_a_break_still_asks_for_those_not_yet_placed():
    field = placing()
    field.place(ANN, (2, 2))
    field.send("go", to="home")
    field.place(ANN, None)
    field.choose("Fantasy Battle", "Go on")
    assert field.title == "Put Al on the plate"


def test_a_die_thrown_while_the_figures_are_put_back_does_not_go_on_without_them():
    field = watched()
    field.send("attack", guy="Al", target="Bob")
    field.send("go", to="home")
    field.place(BOB, None)
    field.choose("Fantasy Battle")
    field.throw(6, 6)
    assert (field.title, field.wanted, list(flags(field))) == ("Put everyone back", ("attack", 2, 4), ["Bob"])
    assert len(field.snapshot.map.figures) == 2, "Bob's flag stands in for his marker"


def undone_into_reds_go():
    field = watched()
    field.choose("End our go")
    field.place(BOB, (15, 12))
    field.choose("Confirm the move", "More", "Undo", "More", "Undo")
    return field


def test_an_undo_into_the_other_sides_go_shows_where_a_figure_stood():
    field = undone_into_reds_go()
    assert (flags(field), field.lines) == ({"Bob": (15, 2)}, ["Each flag shows who stood there."])
    field.place(BOB, (15, 2))
    assert flags(field) == {}
    field.choose("End our go")
    assert field.title == "Bob: 2 actions"


def test_and_a_figure_that_is_left_there_pays_for_its_move_again():
    field = undone_into_reds_go()
    field.choose("End our go")
    assert field.detail == "Moved 10 of 12 pips"


def test_dropped_things_hide_nobody_and_not_each_other():
    field = watched()
    field.send("drop", guy="Al", item="bow")
    field.send("drop", guy="Al", item="quiver")
    field.place(AL, (2.2, 10))
    bow, quiver = flags(field).values()
    assert min(math.dist(bow, quiver), math.dist(bow, (2.2, 10)), math.dist(quiver, (2.2, 10))) > 1.9


def test_a_newcomer_that_the_camera_is_not_sure_of_is_left_for_the_players_to_name():
    field = Field()
    field.plug_in_camera()
    field.muster([guy("Ann")], [guy("Bob")])
    field.do(SawFigures((Figure(1, (3, 3), sure=False),)))
    assert (field.title, field.choices[0]) == ("Put Ann on the plate", "It is number 1")
    field.do(SawFigures((Figure(1, (3, 3)),)))
    assert (field.title, field["Ann"].at) == ("Put Bob on the plate", (3, 3))
