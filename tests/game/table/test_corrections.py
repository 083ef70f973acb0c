from hypothesis import given
from hypothesis import strategies as st

from brickref.game import Refused
from brickref.game.model.commands import MoveFigure, RemoveFigure
from brickref.game.model.plate import Figure
from brickref.game.model.requests import CorrectCamera, PutBack
from tests.game.family import Family

_spots = st.tuples(st.integers(0, 31), st.integers(0, 31))
_corrections = st.one_of(
    st.fixed_dictionaries({"type": st.just("add_figure"), "at": _spots}),
    st.fixed_dictionaries({"type": st.just("move_figure"), "figure": st.integers(1, 3), "at": _spots}),
    st.fixed_dictionaries({"type": st.just("remove_figure"), "figure": st.integers(1, 3)}),
    st.just({"type": "all_scenery"}),
)


@given(st.lists(_corrections, max_size=12))
def test_undo_takes_back_every_correction_in_the_range_finder(corrections):
    family, plates = Family(), []
    family.send("go", to="range")
    for correction in corrections:
        before = family.table.plate
        try:
            family.send(correction["type"], **correction)
        except Refused:
            continue
        plates.append(before)
    while plates:
        assert family.snapshot.can_undo
        family.send("undo")
        assert family.table.plate == plates.pop()
    assert family.refused("undo").code == "nothing_to_undo"


def test_with_a_camera_undo_tells_it_of_that_figure_alone():
    family = Family()
    family.plug_in_camera()
    family.send("go", to="range")
    family.place(1, (4, 4))
    family.place(2, (9, 9))
    family.send("move_figure", figure=2, at=(10, 9))
    family.place(2, (10, 9))
    family.send("remove_figure", figure=1)
    family.place(1, None)
    family.send("add_figure", at=(20, 20))
    family.place(3, (20, 20))
    family.place(4, (2, 30))
    told = [event for _ in range(3) for event in family.send("undo") if isinstance(event, CorrectCamera)]
    assert [each.correction for each in told] == [RemoveFigure(3), PutBack((Figure(1, (4, 4)),)), MoveFigure(2, (9, 9))]


def test_the_button_alone_undoes_a_removal():
    family = Family()
    family.send("go", to="range")
    family.send("add_figure", at=(4, 4))
    family.hold()
    family.choose("1 is not a figure")
    family.hold()
    family.choose("Undo")
    assert [figure.at for figure in family.snapshot.map.figures] == [(4, 4)]


def test_recordings_are_offered_only_on_purpose_and_never_while_a_card_is_out():
    family = Family()
    assert (family.snapshot.keep_recordings, family.snapshot.recordings_offered) == (False, False)
    family.choose("Settings", "For grown-ups", "Recordings", "Keep recordings")
    assert (family.snapshot.keep_recordings, family.snapshot.recordings_offered) == (True, True)
    family.send("new_game", players=["Ana", "Ben", "Cleo"])
    family.send("roll", face="nature")
    for place in ("creationary", "home"):
        family.send("go", to=place)
        family.send("open", menu="recordings")
        assert not family.snapshot.recordings_offered
