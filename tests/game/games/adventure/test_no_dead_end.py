"""Whatever stands about on the plate, what the table offers can be taken, and play goes on."""

import random

import pytest

from brickref.game import apply
from brickref.game.model.commands import Pick
from tests.game.games.adventure.heroes import BOX, Heroes

MOUSE = '[figures.squeak]\nlike = "skeleton"\nat = [24, 16]\n[steps.end]\nturn = 9\nwin = true\n'


def test_a_figure_left_from_the_range_finder_is_not_taken_for_a_monster():
    heroes = Heroes()
    heroes.send("go", to="range")
    heroes.send("add_figure", at=[8, 24])
    heroes.send("new_adventure", adventure="tower")
    heroes.hold_on()
    assert [marker.at for marker in heroes.snapshot.map.figures if marker.id == 1] == [(8, 24)]
    assert all(piece.figure is None for piece in heroes.table.states["adventure"].battle.fight.pieces)


def squeak_is_up():
    heroes = Heroes(toml=MOUSE)
    heroes.plug_in_camera()
    heroes.send("new_adventure", adventure="own", party=["knight"])
    heroes.place(1, (4, 16))
    heroes.place(2, (24, 16))
    heroes.heroes_first().send("end_turn")
    assert heroes.title == "Squeak goes for Knight Kim!"
    return heroes


def test_a_monster_that_may_stay_is_moved_no_further_until_its_next_go():
    heroes = squeak_is_up()
    heroes.place(2, (20, 22))
    heroes.choose("Squeak may stay")
    assert (heroes.battle.turn, heroes["squeak"].at) == (2, (20, 22))
    heroes.heroes_first().send("end_turn")
    assert heroes.snapshot.map.route[0] == (20, 22)


def test_but_it_still_strikes_whoever_is_in_reach_there():
    heroes = squeak_is_up()
    heroes.send("adjust_piece", guy="squeak", speed=30)
    heroes.place(2, (1, 16))
    heroes.choose("Squeak may stay")
    assert heroes.wanted[0] == "attack"


def _stir(heroes, luck):
    """Puts a figure down, most often close to where the table wants one."""
    plan, figures = heroes.snapshot.map, heroes.table.plate.figures
    x, y = luck.choice([(16, 16), *(flag.at for flag in plan.flags * 4), *(marker.at for marker in plan.figures)])
    off = luck.choice([0, 3, 8])
    spot = tuple(round(min(32, max(0, at + luck.uniform(-off, off))), 1) for at in (x, y))
    selected = [marker.id for marker in plan.figures if marker.selected and marker.id > 0]
    heroes.place(luck.choice([luck.randint(1, 14), luck.choice(figures).id, *selected * 3]), spot)


@pytest.mark.parametrize("camera", [False, True], ids=["on the map", "under the camera"])
@pytest.mark.parametrize("seed", range(6))
def test_no_choice_on_offer_is_refused_with_stray_figures_on_the_plate(seed, camera):
    heroes, luck = Heroes(seed), random.Random(seed)
    if camera:
        heroes.plug_in_camera()
    for figure in range(1, 11):
        heroes.place(figure, (luck.randint(1, 31), luck.randint(1, 31)))
    heroes.send("new_adventure", adventure=list(BOX.scripts)[seed % 6])
    for _ in range(500):
        if heroes.quest.won is not None:
            return
        if camera and luck.random() < 0.25:
            _stir(heroes, luck)
        choices = len(heroes.snapshot.prompt.choices) - 1  # the last is "More"
        if choices > 1:
            apply(heroes.table, Pick(luck.randrange(1, choices)), heroes.now)
        heroes.do(Pick(0))
    raise AssertionError(f"stalled at {heroes.title!r}")
