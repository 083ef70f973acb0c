"""Distance, reach and routes among scenery."""

import random

import pytest
from msgspec.structs import replace

from brickref.device.games.adventure.files.reader import read_script
from brickref.game.games.adventure.reachability import walled_off
from brickref.game.games.battle import paths
from brickref.game.games.battle.terrain import NO_WAY, Body, Terrain
from tests.game.games.adventure.heroes import BOX, START, Heroes

LATE = "[steps.end]\nturn = 9\nwin = true\n"
THIN_WALL = "[scenery.wall]\nfrom = [5, 8]\nto = [6, 24]\n"  # the knight starts at [4, 16]
BONES = '[figures.bones]\nlike = "skeleton"\nat = [7, 16]\nitems = ["spear"]\n'
GO_ROUND = "is on the other side. Go round first."


def test_a_wall_stops_blows_both_ways_but_not_arrows():
    heroes = Heroes(toml=THIN_WALL + BONES + LATE).set_off(party=["archer"])
    assert heroes.why_not("attack", guy="archer", target="bones", how="melee") == f"Bones {GO_ROUND}"
    assert [(each.pips, each.band) for each in heroes.snapshot.map.ranges] == [(3, "short")]
    heroes.send("attack", guy="archer", target="bones")
    heroes.send("result", value=0)
    heroes.send("adjust_piece", guy="bones", items=[])
    heroes.send("end_turn")
    assert heroes.title == "Bones goes for Archer Ada!"
    assert not paths.crosses([((5, 8), (6, 24))], *heroes.snapshot.map.route[:2])


def test_a_wall_stops_looting_picking_up_and_mounting():
    horse = '[figures.horse]\nlike = "horse"\nat = [7.5, 13]\n'
    heroes = Heroes(toml=THIN_WALL + BONES + horse + LATE).set_off()
    heroes.send("place", guy="horse", at=[7.5, 15])
    heroes.send("drop", guy="bones", item="spear", judge=True)
    heroes.send("adjust_piece", guy="bones", energy=0, items=["dagger"])
    heroes.send("adjust_piece", guy="knight", items=[])
    for command, fields in (
        ("loot", {"target": "bones", "item": "dagger"}),
        ("pick_up", {"item": "spear"}),
        ("mount", {"target": "horse"}),
    ):
        assert heroes.why_not(command, guy="knight", **fields).endswith(GO_ROUND)


def test_a_chest_behind_a_wall_is_reached_only_by_going_round():
    heroes = Heroes(
        toml=THIN_WALL + '[places.chest]\nat = [7, 16]\n[steps.open]\ngoal = "Go"\nreach = "chest"\nwin = true'
    )
    assert heroes.set_off().quest.won is None
    heroes.choose("Go to: Chest")
    assert heroes.quest.won and heroes["knight"].at[0] > 6


def test_whatever_is_on_top_of_a_wall_is_reached_from_both_sides():
    terrain = Terrain((32, 32), (((15, 0), (17, 32)),))
    assert {terrain.range(Body((x, 9)), Body((16.5, 9), floats=True)).band for x in (14, 18)} == {"melee"}


def with_a_gap(width):
    return Terrain((32, 32), (((15, 0), (17, 10)), ((15, 10 + width), (17, 32))))


@pytest.mark.parametrize(("size", "needs"), [(0, 1), (1, 2), (3, 6), (6, 12)])
@pytest.mark.parametrize("y", [3, 10.5, 29])
def test_a_route_is_as_wide_as_whoever_takes_it(size, needs, y):
    walker = Body((5, y), size)
    assert with_a_gap(needs).walk(walker, (27, y)) < NO_WAY
    assert with_a_gap(needs - 0.5).walk(walker, (27, y)) == NO_WAY
    assert Terrain((32, 32), (((15, needs - 0.5), (17, 32)),)).walk(walker, (27, y)) == NO_WAY, "at the plate's edge"


def test_a_giant_is_not_sent_through_a_crack():
    walls = "[scenery.a]\nfrom = [15, 0]\nto = [17, 15.5]\n[scenery.b]\nfrom = [15, 16.5]\nto = [17, 32]\n"
    heroes = Heroes(toml=walls + '[figures.giant]\nlike = "skeleton"\nat = [25, 16]\nsize = 6\n' + LATE).set_off()
    heroes.send("end_turn")
    assert "Giant waits." in heroes.log


def test_range_reach_and_walk_are_the_same_both_ways_and_no_route_touches_a_wall():
    luck = random.Random(1)
    for _ in range(150):
        corners = [(luck.randint(0, 28), luck.randint(0, 28)) for _ in range(3)]
        terrain = Terrain(
            (32, 32), tuple(((x, y), (x + luck.randint(1, 4), y + luck.randint(1, 14))) for x, y in corners)
        )
        size = luck.choice([0, 1, 3])
        one, other = (Body((luck.uniform(8, 24), luck.uniform(8, 24)), size) for _ in range(2))
        assert terrain.range(one, other).band == terrain.range(other, one).band
        if terrain.has_room(one) and terrain.has_room(other) and (route := terrain.route(one, other.at)):
            assert terrain.length(route) == terrain.walk(other, one.at)
            near = [paths.grown(wall, size - 0.2) for wall in terrain.walls]
            assert all(paths.is_free(part[-1], near, (32, 32)) for part in paths.steps(route))


def test_measure_says_what_the_game_goes_by():
    heroes = Heroes(toml='[figures.doris]\nlike = "dragon"\nat = [10, 16]\n' + LATE).set_off()
    (in_the_game,) = heroes.snapshot.map.ranges
    heroes.send("measure", **{"from": [4.5, 16], "to": [12, 17]})
    assert heroes.snapshot.map.ranges == (in_the_game,)
    assert (in_the_game.pips, in_the_game.band) == (3, "melee")


def test_a_stray_tap_moves_nobody():
    heroes = Heroes()
    heroes.send("new_adventure", adventure="cake")
    heroes.send("read_on")
    stood = [piece.at for piece in heroes.battle.pieces]
    assert heroes.refused("point", at=[20, 5]).code == "battle_has_a_place"
    heroes.send("begin")
    assert heroes.heroes_first().why_not("point", at=[16, 26]) == "Knight Kim cannot stand there. Tap a free spot."
    assert [piece.at for piece in heroes.battle.pieces] == stood


RIVER = "[scenery.river]\nfrom = [15, 0]\nto = [17, 32]\n[things.egg]\n"
FAR_BANK = RIVER + '[places.far]\nat = [25, 16]\n[figures.hen]\nlike = "skeleton"\nat = [25, 5]\nitems = ["egg"]\n'


@pytest.mark.parametrize(
    ("steps", "shut"),
    [
        ('reach = "far"', ["goal"]),
        ('carrying = "egg"', ["goal"]),
        ('reach = "far"\nwho = "hen"', []),
        ('beaten = "hen"', []),
        ('reach = "far"\n[steps.dry]\nturn = 2\nremove = "river"', []),
    ],
)
def test_a_goal_is_walled_off_only_if_no_way_can_ever_lead_there(steps, shut):
    script = read_script(f"{START}{FAR_BANK}{LATE}".encode(), BOX.tables)
    fordable = FAR_BANK.replace("[17, 32]", "[17, 20]")  # since the reader would refuse the file
    goal = read_script(f"{START}{fordable}{LATE}[steps.goal]\n{steps}".encode(), BOX.tables)
    assert walled_off(replace(script, steps=goal.steps)) == shut


def test_none_of_our_goals_is_walled_off():
    assert not any(map(walled_off, BOX.scripts.values()))
