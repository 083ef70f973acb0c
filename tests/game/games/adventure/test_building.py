"""Steps that wait for a build, and what the build does to the game."""

import random

import pytest

from brickref.game.games.adventure.events import TakePhotoOfScenery
from brickref.game.model.bricks import Structure
from brickref.game.model.events import TimeUp
from brickref.game.model.signals import SawStructures, Started
from tests.game.family import say
from tests.game.games.adventure.heroes import BOX, Heroes

CHEST = '[places.chest]\nat = [26, 16]\n[steps.open]\nafter = "build"\ngoal = "Open it"\nreach = "chest"\nwin = true\n'
BRIDGE = f"""{CHEST}
[scenery.river]
from = [12, 0]
to = [16, 32]
[places.bridge]
at = [14, 16]
across = "river"
[steps.build]
built = "bridge"
say = "It holds!"
"""
WALL = f"""{CHEST}
[scenery.wall]
from = [10, 10]
to = [12, 22]
[figures.bones]
like = "skeleton"
at = [20, 16]
[steps.build]
built = "wall"
"""
TIMED = BRIDGE + "seconds = 60\n"


def studs(left, top, right, bottom):
    return [(x + 0.5, y + 0.5) for x in range(left, right) for y in range(top, bottom)]


class Builders(Heroes):
    def __init__(self, toml, *, camera=True, **fields):
        super().__init__(toml=toml)
        if camera:
            self.plug_in_camera()
        self.send("new_adventure", adventure="own", party=["knight"], **fields)
        self.hold()
        for number, piece in enumerate(self.battle.pieces if camera else (), 1):
            self.place(number, piece.at)
        if not camera:
            self.hold()

    def lay(self, *boxes):
        return self.do(SawStructures((), added=tuple(stud for box in boxes for stud in studs(*box))))

    def go_on(self):
        self.choose("Go on")
        return self.heroes_first()

    @property
    def walls(self):
        return [each.corners for each in self.table.states["adventure"].battle.fight.scenery if each.blocks]


def test_a_bridge_is_crossed_where_it_was_laid_and_nowhere_else():
    heroes = Builders(BRIDGE)
    assert (heroes.title, heroes.quest.building) == ("Build this: Bridge", "bridge")
    heroes.lay((11, 25, 17, 27))
    assert (heroes.title, heroes.lines) == ("Well built!", ["It holds!", "Build on if you like."])
    heroes.go_on()
    assert heroes.walls == [((12, 0), (16, 24)), ((12, 28), (16, 32))]
    assert "pips" in heroes.why_not("move", guy="knight", to=[20, 16])
    heroes.send("move", guy="knight", to=[20, 26])
    assert heroes["knight"].at == (20, 26)


def test_half_a_bridge_is_not_enough_for_the_camera_but_the_family_may_say_that_it_is():
    heroes = Builders(BRIDGE)
    heroes.lay((10, 5, 13, 7), (25, 20, 29, 24))
    heroes.lay((17, 5, 19, 7))
    assert heroes.detail == "Keep going! It must reach both banks."
    heroes.choose("It is built")
    assert heroes.go_on().walls == [((12, 0), (16, 4)), ((12, 8), (16, 32))]


def test_a_bridge_in_the_river_s_own_colour_is_known_by_its_two_ends():
    heroes = Builders(BRIDGE)
    heroes.lay((10, 5, 12, 7), (16, 5, 18, 7))
    assert heroes.title == "Well built!"


def test_the_family_overrules_a_camera_that_is_too_quick_or_wrong():
    heroes = Builders(BRIDGE)
    heroes.lay((11, 25, 17, 27))
    heroes.choose("Not finished yet")
    heroes.lay((11, 27, 17, 28))
    assert heroes.title == "Build this: Bridge"
    heroes.choose("It is where the map shows")
    assert heroes.go_on().walls[0] == ((12, 0), (16, 14))


def test_a_stray_tap_on_the_map_loses_no_brick():
    heroes = Builders(BRIDGE)
    heroes.lay((11, 25, 14, 27))
    heroes.send("point", at=[14, 5])
    heroes.lay((14, 25, 17, 27))
    heroes.choose("It is built", "Not finished yet", "It is built")
    assert heroes.go_on().walls[0] == ((12, 0), (16, 24))


@pytest.mark.parametrize(
    ("boxes", "first_stretch_ends"),
    [
        ([(12, 0, 16, 32), (10, 25, 18, 27)], 24),
        ([(13, 0, 15, 32), (8, 3, 13, 5), (12, 25, 16, 27)], 24),
        ([(11, 0, 17, 32)], 14),
        ([(12, 0, 16, 32), (8, 3, 12, 5)], 14),
    ],
    ids=["a bridge", "over a narrow river", "only a wide river", "only a hut on the bank"],
)
def test_a_bridge_that_is_left_from_the_last_try_counts_where_it_lies(boxes, first_stretch_ends):
    heroes = Builders(BRIDGE)
    heroes.do(SawStructures(tuple(Structure(tuple(studs(*box)), "blue") for box in boxes)))
    assert heroes.title == "Build this: Bridge", "the family may want to build it anew"
    heroes.choose("It is built")
    assert heroes.go_on().walls[0] == ((12, 0), (16, first_stretch_ends))


def test_so_does_a_wall_but_not_the_bricks_of_a_place():
    heroes = Builders(WALL)
    heroes.do(SawStructures(tuple(Structure(tuple(studs(*box)), "red") for box in ((14, 6, 16, 26), (25, 14, 28, 17)))))
    heroes.choose("It is built")
    assert heroes.go_on().walls == [((14, 6), (16, 26))]


def test_with_no_camera_a_tap_says_where_and_the_button_says_when():
    heroes = Builders(BRIDGE, camera=False)
    heroes.send("point", at=[13, 31])
    events = heroes.hold()
    assert not any(isinstance(event, TakePhotoOfScenery) for event in events)
    assert heroes.go_on().walls == [((12, 0), (16, 28))]


def test_a_bridge_that_leads_nowhere_counts_where_the_map_has_it():
    pen = "[scenery.north]\nfrom = [16, 8]\nto = [32, 9]\n"
    heroes = Builders(pen + BRIDGE)
    heroes.lay((11, 2, 17, 4))
    assert ((12, 0), (16, 14)) in heroes.go_on().walls
    assert "Nobody could get through there, so this counts where the map shows: Bridge." in heroes.log


def test_the_buzzer_sounds_and_running_out_of_time_is_no_dead_end():
    heroes = Builders(TIMED)
    assert (heroes.snapshot.timer.running, heroes.snapshot.timer.remaining_s) == (True, 60)
    assert TimeUp() in heroes.wait(61)
    assert heroes.title == "Time is up!"
    heroes.choose("A little more time")
    assert (heroes.snapshot.timer.running, heroes.snapshot.timer.remaining_s) == (True, 30)
    heroes.wait(31)
    heroes.hold()
    assert len(heroes.go_on().walls) == 2


def test_the_clock_waits_for_the_story_and_stops_for_a_restart():
    heroes = Builders('[steps.warn]\nsay = "Quick!"\n' + TIMED + 'after = "warn"')
    heroes.wait(100)
    heroes.choose("Go on")
    heroes.wait(20)
    heroes.do(Started(heroes.table.preferences))
    heroes.wait(100)
    assert (heroes.choices[0], round(heroes.snapshot.timer.remaining_s)) == ("Start the clock", 40)
    heroes.hold()
    heroes.lay((11, 25, 17, 27))
    assert len(heroes.go_on().walls) == 2


def test_undo_takes_a_build_back():
    heroes = Builders(BRIDGE, camera=False)
    heroes.choose("It is built", "Go on")
    heroes.send("undo")
    heroes.send("undo")
    assert (heroes.title, len(heroes.walls)) == ("Build this: Bridge", 1)


def test_dice_and_lifted_figures_mean_nothing_while_the_family_builds():
    heroes = Builders(BRIDGE)
    heroes.throw(6)
    heroes.place(1, (8, 30))
    assert (heroes.title, heroes["knight"].at) == ("Build this: Bridge", (4, 16))


def test_a_program_that_knows_nothing_of_builds_plays_on():
    heroes = Builders(BRIDGE, camera=False)
    heroes.send("begin")
    heroes.heroes_first()
    heroes.send("move", guy="knight", to=[24, 16])
    assert heroes.quest.won
    assert Builders(CHEST.replace('after = "build"', ""), camera=False).why_not("built").startswith("There is nothing")


def test_a_monster_goes_round_the_wall_where_it_really_stands():
    heroes = Builders(WALL)
    heroes.lay((14, 6, 16, 10))
    assert heroes.title == "Build this: Wall"
    heroes.lay((14, 10, 16, 16))
    heroes.lay((14, 16, 16, 26))  # the children build on after the camera is content
    assert heroes.go_on().walls == [((14, 6), (16, 26))]
    heroes.send("end_turn")
    assert heroes.snapshot.map.route[1:3] in (((17, 5), (13, 5)), ((17, 27), (13, 27)))


@pytest.mark.parametrize(
    "boxes",
    [
        [(14, 0, 16, 32)],
        [(0, 10, 9, 12), (7, 10, 9, 22), (0, 20, 9, 22)],
        [(23, 12, 30, 20)],
        [(0, 0, 32, 32)],
    ],
    ids=["across the plate", "round the hero", "on the goal", "everywhere"],
)
def test_a_wall_that_seals_something_in_gets_a_gate(boxes):
    heroes = Builders(WALL, camera=False)
    heroes.lay(*boxes)
    heroes.choose("Go on")
    assert "A wall needs a way through, so yours has a gate. The map shows where." in heroes.log
    assert "🚪" in [patch.picture for patch in heroes.snapshot.map.patches]
    heroes.send("adjust_piece", guy="bones", energy=0)
    heroes.hold_on()
    assert heroes.quest.won


@pytest.mark.parametrize("seed", range(12))
def test_whatever_wall_is_built_the_mice_find_a_way_to_the_oven(seed):
    luck, heroes = random.Random(seed), Heroes(seed)
    heroes.send("new_adventure", adventure="siege", party=["knight", "wizard"], quick=True)
    heroes.send("begin")
    corners = [(luck.randrange(30), luck.randrange(30), luck.randrange(4, 30)) for _ in range(luck.randrange(2, 9))]
    boxes = [(x, y, min(32, x + n), y + 2) if n % 2 else (x, y, x + 2, min(32, y + n)) for x, y, n in corners]
    heroes.do(SawStructures((), added=tuple(stud for box in boxes for stud in studs(*box))))
    heroes.send("built")
    heroes.send("read_on")
    game = heroes.table.game
    play = game.rules.play(heroes.table.state(game), heroes.table.context(game))
    oven = play.body(play.piece("oven"))
    assert all(play.terrain.can_get_to(play.body(piece), oven) for piece in play.fight.pieces if piece.fights)
    if seed < 2:
        assert heroes.hold_on(), "it is played to its end"


def test_a_place_is_where_it_was_built():
    heroes = Builders(CHEST + '[steps.build]\nbuilt = "chest"')
    heroes.lay((2, 2, 6, 6), (22, 20, 24, 22))
    heroes.go_on()
    assert [patch.corners for patch in heroes.snapshot.map.patches] == [((21, 19), (25, 23))]


def test_a_place_that_the_story_shows_is_first_made_of_bricks():
    heroes = Builders(CHEST + '[steps.build]\nshow = "chest"')
    assert (heroes.title, heroes.detail) == ("Build this: Chest", "A brick or two will do, where the map shows.")
    heroes.lay((25, 15, 27, 17))
    assert (heroes.quest.building, say(heroes.quest.goal)) == (None, "Open it")


def test_the_photo_is_in_the_story_and_then_on_the_map_unless_the_family_keeps_no_models():
    heroes = Heroes(toml=BRIDGE)
    heroes.send("new_campaign")
    heroes.plug_in_camera()
    heroes.send("new_adventure", adventure="own", campaign=1)
    heroes.send("begin")
    (asked,) = (event for event in heroes.send("built") if isinstance(event, TakePhotoOfScenery))
    assert (heroes.snapshot.photos, asked.region) == ({asked.name}, ((11, 14), (17, 18)))
    heroes.choose("Not finished yet")
    heroes.send("set", keep_models=False)
    assert not any(isinstance(event, TakePhotoOfScenery) for event in heroes.send("built"))
    heroes.send("read_on")
    heroes.heroes_first().send("move", guy="knight", to=[24, 16])
    assert [each.photo for each in heroes.snapshot.ending.exhibits] == [asked.name]
    heroes.choose("To the map")
    assert asked.name in heroes.snapshot.photos


def test_a_photo_s_name_does_not_give_away_the_seed_of_cards_and_dice():
    heroes = Builders(BRIDGE)
    luck = heroes.table.context(heroes.table.game).luck
    heroes.lay((11, 25, 17, 27))
    (name,) = heroes.snapshot.photos
    assert f"{luck:x}" not in name and str(luck) not in name


def test_most_of_our_adventures_turn_on_a_build_the_first_among_them():
    built = [name for name, script in BOX.scripts.items() if any(step.built for step in script.steps.values())]
    assert built == ["cake", "bridge", "goblin", "tower", "siege"]
