"""With the button, with the camera, and with neither."""

import msgspec

from brickref.game.games.battle import Battle
from brickref.game.model.camera import AwaitedFigures
from brickref.game.model.plate import Figure
from brickref.game.model.requests import TakePortrait
from brickref.game.model.signals import Report, SawFigures
from brickref.game.table.view import camera_orders
from tests.game.games.battle.field import AL, ANN, BOB, Field, beat_up, flags, guy, watched


def test_from_nothing_to_the_first_blow_with_five_holds_of_the_button():
    field = Field()
    field.plug_in_camera()
    field.send("party", players=["Zoe", "Kim"])
    field.choose("Fantasy Battle")
    for _ in range(4):
        field.hold()
    asked = []
    for figure, at in enumerate([(4, 4), (4, 12), (4, 20), (16, 4), (28, 12), (28, 20)], 1):
        asked.append(field.title)
        assert TakePortrait(figure, str(figure)) in field.place(figure, at)
    assert (asked[0], asked[-1]) == ("Put Knight Kim on the plate", "Put Sailor Sam on the plate")
    assert field["knight"].portrait == "portrait-1"
    if field.battle.order[0] != "castle":
        field.send("end_turn")
    field.place(1, (13, 4))
    assert (field.detail, field.lines) == ("Moved 9 of 12 pips", ["Throw 4 dice to attack!"])
    assert [(ring.centre, ring.pips) for ring in field.snapshot.map.rings] == [((4, 4), 12), ((13, 4), 3)]
    field.throw(6, 5, 4, 1)
    assert [corner.piece for corner in field.battle.duel.corners] == ["knight", "captain"]
    assert field.battle.duel.outcome
    assert field["knight"].actions == 0


def test_a_move_is_provisional_and_measured_from_where_it_began():
    field = watched()
    field.place(ANN, (2, 20))
    assert (field.detail, field.title) == ("Moved 18 of 24 pips", "Al: 2 actions")
    field.place(ANN, (8, 2))
    assert (field.detail, field["Ann"].actions) == ("Moved 6 of 12 pips", 2)
    field.choose("Confirm the move")
    assert (field["Ann"].actions, field.log[-1]) == (1, "Ann moves 6 pips.")


def test_another_guys_action_confirms_a_move():
    field = watched()
    field.place(ANN, (8, 2))
    field.send("attack", guy="Al", target="Bob")
    assert field["Ann"].actions == 1


def test_moving_a_figure_picks_that_guy_and_says_who_can_be_shot():
    field = watched()
    field.place(AL, (2, 14))
    assert (field.battle.selected, field.lines, field.choices[0]) == ("Al", ["Throw 2 dice to attack!"], "Shoot Bob")


def test_a_move_that_is_too_long_shows_where_to_put_the_figure_back():
    field = watched()
    field.place(ANN, (29, 2))
    assert (field.title, flags(field)) == ("Too far! Put Ann back", {"Back here": (2, 2)})
    assert field.refused("end_turn").code == "battle_too_far"
    field.place(ANN, (2.4, 2))
    assert field.title == "Al throws, or Ann moves"


def test_or_the_judge_allows_it():
    field = watched()
    field.place(ANN, (29, 2))
    field.choose("The judge allows it")
    assert (field["Ann"].at, field["Ann"].actions) == ((29, 2), 0)


def test_lifting_and_replacing_and_shifts_out_of_turn_cost_nothing():
    field = watched()
    field.place(ANN, None)
    field.place(21, (2, 3))
    field.place(BOB, (25, 25))
    field.send("spend_action", guy="Al")
    assert (field["Ann"].actions, field["Bob"].actions, field["Bob"].at) == (2, 2, (25, 25))
    field.send("end_turn")
    assert field.title == "Bob: 2 actions"


def test_lying_down_and_standing_up_cost_nothing():
    field = watched()
    beat_up(field, "Ann")
    field.place(ANN, (2, 5))
    for _ in range(3):
        field.next_turn()
    field.place(ANN, (2, 2))
    field.send("spend_action", guy="Al")
    assert (field["Ann"].down, field["Ann"].actions) == (False, 2)


def test_after_an_undo_the_move_is_provisional_again():
    field = watched()
    field.place(ANN, (8, 2))
    field.choose("Confirm the move")
    field.send("undo")
    assert (field.detail, flags(field)) == ("Moved 6 of 12 pips", {"From here": (2, 2)})


def test_where_the_camera_loses_track_it_asks():
    field = watched()
    field.do(SawFigures((Figure(BOB, (15, 2)), Figure(21, (9, 2)), Figure(22, (9, 12)))))
    assert (field.title, field.choices[0]) == ("Where is Ann?", "It is number 21")
    field.hold()
    assert field.title == "Where is Al?"
    field.send("point", at=[9, 12.5])
    assert (field["Ann"].at, field["Al"].at, field.detail) == ((9, 2), (9, 12), "Moved 7 of 12 pips")


def test_a_figure_that_the_camera_cannot_see_can_stay_where_it_was():
    field = watched()
    field.place(BOB, None)
    field.choose("Still in the same place")
    assert (field.title, field["Bob"].at) == ("Al throws, or Ann moves", (15, 2))


def test_the_camera_is_told_which_figures_are_in_play_and_how_many_are_missing():
    field = watched()
    assert camera_orders(field.table, field.snapshot).figures == AwaitedFigures(frozenset({ANN, AL, BOB}))
    field.place(BOB, None)
    orders = camera_orders(field.table, field.snapshot)
    assert (orders.figures, orders.figures_seen) == (AwaitedFigures(frozenset({ANN, AL, BOB}), missing=1), 2)


def test_two_figures_that_the_camera_mixed_up_are_swapped():
    field = watched()
    field.do(SawFigures((Figure(ANN, (2, 10), sure=False), Figure(AL, (8, 2), sure=False), Figure(BOB, (15, 2)))))
    assert field.title == "Is this Ann?"
    field.choose("Al")
    field.send("end_turn")
    assert (field["Ann"].at, field["Al"].at, field.log[-1]) == ((8, 2), (2, 10), "Ann moves 6 pips.")


def test_figures_that_are_already_on_the_plate_can_be_named():
    field = Field()
    field.plug_in_camera()
    field.do(SawFigures((Figure(1, (3, 3)), Figure(2, (9, 9)))))
    field.muster([guy("Ann")], [guy("Bob")])
    field.choose("It is number 2", "It is number 1")
    assert (field["Ann"].at, field.battle.turn) == ((9, 9), 1)


def test_a_rider_and_an_animal_are_one_figure():
    field = watched()
    field.send("adjust_piece", guy="Ann", skills={"ride_horse": 1})
    field.send("add_piece", name="horse")
    assert field.title == "Put Horse on the plate"
    field.place(20, (5, 2))
    field.choose("Ride: Horse")
    field.place(ANN, None)
    field.place(20, (5, 9))
    assert field.detail == "Rode 7 of 8 pips (slow)"
    field.send("dismount", guy="Ann")
    field.place(21, (7, 9))
    assert (field["Ann"].at, field["horse"].at, field.title) == ((7, 9), (5, 9), "Al: 2 actions")


def test_a_battle_keeps_and_resuming_shows_where_everyone_stood():
    field = watched()
    field.send("go", to="home")
    field.do(SawFigures(()))
    field.choose("Fantasy Battle")
    assert (field.title, flags(field)) == ("Put everyone back", {"Ann": (2, 2), "Al": (2, 10), "Bob": (15, 2)})
    field.place(BOB, (2, 3))  # the camera numbers them anew
    field.place(31, (15, 2))
    assert list(flags(field)) == ["Al"]
    field.place(32, (2, 10))
    assert field.title == "Al throws, or Ann moves"
    field.place(BOB, (9, 2))
    assert field.detail == "Moved 7 of 12 pips"


def test_figures_that_were_left_standing_are_not_asked_for():
    field = watched()
    field.send("go", to="home")
    field.send("go", to="battle")
    assert field.title == "Al throws, or Ann moves"
    field.place(ANN, (9, 2))
    assert field.detail == "Moved 7 of 12 pips"


def test_undo_after_resuming_does_not_mix_the_figures_up():
    field = watched()
    field.send("spend_action", guy="Al")
    field.send("go", to="home")
    field.do(SawFigures((Figure(BOB, (2, 2)), Figure(ANN, (2, 10)), Figure(AL, (15, 2)))))
    field.send("go", to="battle")
    field.send("undo")
    assert [piece.at for piece in field.battle.pieces] == [(2, 2), (2, 10), (15, 2)]


def test_when_the_camera_fails_moves_and_distances_are_entered_by_hand():
    field = watched()
    field.do(Report(camera="starting"))
    field.choose("Move", "Up to 12 pips", "Attack Bob", "Up to 3 pips", "Sword")
    assert field.wanted == ("attack", 3, 4)


def test_a_figure_that_the_camera_misses_is_put_on_the_map_or_measured_by_hand():
    field = Field()
    field.plug_in_camera()
    field.muster([guy("Ann")], [guy("Bob")])
    field.send("point", at=[3, 3])
    field.hold()
    field.choose("Measure by hand")
    assert (field["Ann"].at, field["Bob"].at, field.battle.turn) == ((3, 3), None, 1)


def test_with_no_camera_everything_is_entered_with_the_button():
    field = Field()
    field.choose(
        "Fantasy Battle", "2", "Castle Guards", "Pirates", "After 3 turns", "By the book", "Measure by hand", "6", "1"
    )
    assert field.refused("attack", guy="knight", target="captain").code == "battle_measure_first"
    field.choose("Move", "Up to 12 pips", "Attack Captain Coco", "Up to 3 pips")
    assert (field.choices[0], field.notes[0]) == ("Sword", "36% to hit")
    field.choose("Sword", "3 successes", "1 success", "4")
    assert field.log[-1] == "Knight Kim hits Captain Coco for 6 Energy Points (Sword)."
    assert field.title == "Panda: Archer Ada"


def test_with_no_camera_the_map_can_stand_in_for_the_plate():
    field = Field().muster([guy("Ann", "sword", fight=1)], [guy("Bob")])
    field.choose("Use the map", "6", "1")
    field.send("point", at=[15, 16])
    assert field.detail == "Moved 11 of 12 pips"
    field.send("point", at=[28, 16])
    field.hold()
    assert (field.title, field.detail) == ("Bob", "13 pips")


def test_the_state_round_trips_and_stays_small():
    field = Field()
    field.send("new_battle", sides=["castle", "riders"], ending="judge")
    field.send("begin", line_up=True)
    for _ in range(400):
        field.pick("End our go" if field.choices[0] == "Move" else field.choices[0])
    state = field.table.states["battle"]
    stored = msgspec.json.encode(state)
    assert msgspec.json.decode(stored, type=Battle) == state
    assert len(stored) < 30_000
