"""What the map shows on a hero's go."""

import pytest

from brickref.game.games.battle import frontier
from brickref.game.games.battle.terrain import Body, Terrain
from tests.game.family import say
from tests.game.games.adventure.heroes import Heroes

MICE = "".join(f'[figures.m{n}]\nlike = "skeleton"\nname = "Mouse {n}"\nat = [{20 + 4 * n}, 16]\n' for n in range(3))


def test_only_the_hero_who_is_up_and_their_target_are_named():
    heroes = Heroes(toml=MICE + "[steps.end]\nturn = 9\nwin = true").set_off(party=["knight", "wizard", "archer"])
    plan = heroes.snapshot.map
    assert [say(marker.label) for marker in plan.figures if marker.named] == ["Knight Kim", "Mouse 0"]
    assert [each.drawn for each in plan.ranges] == [True, False, False]


@pytest.mark.parametrize("rule", ["straight", "diagonals", "no_diagonals"])
def test_a_move_s_ring_lies_where_a_walk_round_the_scenery_ends(rule):
    terrain, body = Terrain((32, 32), (((15, 14), (17, 32)),), rule), Body((12, 17))
    spots = [spot for arc in frontier.arcs(terrain, body, 12) for spot in arc]
    assert {terrain.walk(body, spot) for spot in spots} <= {11, 12, 13}
    assert any(x > 17 for x, _ in spots) and not any(x > 15 and y > 20 for x, y in spots)
