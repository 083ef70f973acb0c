"""The scorer of `make accuracy`, on made-up reports."""

from dataclasses import replace

import pytest

from benchmarks.accuracy.films import Play, battle, close_up, evening
from benchmarks.accuracy.score import Score
from brickref.device.simulator import D6, Film, Minifigure, Scene
from brickref.vision.facts import Die, Figure, FiguresSeen, PlateSeen, Rolled

THROW = Play("throw", Film(Scene(plates=())).rest().throw(D6(2), D6(5, at=(40, 0))).rest(30))
RESTS = THROW.film.landings[0].frame
TWO, FIVE = (Die("d6", (0, 0), 30, sure=True, value=value) for value in (2, 5))


def scored(play, *seen):
    score = Score()
    score.add(play, seen)
    return score


@pytest.mark.parametrize(
    ("rolls", "faults"),
    [
        ([(3, (FIVE, TWO))], {}),
        ([], {"unanswered": 1}),
        ([(3, (TWO,))], {"wrong": 1}),
        ([(3, (TWO, replace(FIVE, sure=False)))], {"not sure": 1}),
        ([(3, (TWO, FIVE)), (6, (TWO, FIVE))], {"false rolls": 1}),
        ([(-1, (TWO, FIVE))], {"unanswered": 1, "false rolls": 1}),
        ([(13, (TWO, FIVE))], {"unanswered": 1, "false rolls": 1}),
    ],
)
def test_only_one_sure_whole_and_timely_roll_is_right(rolls, faults):
    score = scored(THROW, *((RESTS + late, Rolled(dice)) for late, dice in rolls))
    assert score.counts == {"throws": 1, **faults}
    assert score.waits == ([] if faults.keys() & {"unanswered", "not sure", "wrong"} else [0.3])


def test_a_figure_far_from_the_truth_is_both_a_ghost_and_a_miss():
    scene, places = Scene(), [(4, 4), (14, 4), (4, 20)]
    film = Film(scene.adding(*(Minifigure(at=scene.plate.point(*at)) for at in places))).rest(1)
    reported = [(4, 4.5), (14, 4), (4, 23)]
    figures = tuple(Figure(n, at, scene.lens.to_px(scene.plate.point(*at))) for n, at in enumerate(reported))
    score = scored(Play("figures", film, (0,)), (0, PlateSeen((32, 32), ())), (0, FiguresSeen(figures)))
    assert score.counts == {"looks": 1, "ghosts": 1, "distances": 3, "distances out": 2}


def test_a_plate_on_a_bare_table_is_wrong():
    assert scored(THROW, (3, PlateSeen((21, 14), ()))).counts["wrong plates"] == 1


@pytest.mark.parametrize("play", [evening, battle, close_up])
def test_a_seed_fixes_a_film(play):
    assert play(1).film.scenes == play(1).film.scenes != play(2).film.scenes
