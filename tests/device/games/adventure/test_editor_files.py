"""The editor's sketches as files, and files as sketches."""

import difflib

import pytest
from msgspec.structs import replace

from brickref.device.files.text import Unreadable
from brickref.device.files.toml_document import Document
from brickref.device.games.adventure.editor import kinds
from brickref.device.games.adventure.editor.file import AdventureFile, in_file
from brickref.device.games.adventure.editor.goals import GOALS
from brickref.device.games.adventure.editor.sketch import Sketch, Thing
from brickref.device.games.adventure.files import bundled_files
from brickref.device.games.adventure.files.reader import read_script
from brickref.device.i18n import Words
from brickref.game.games.adventure import trial
from brickref.game.games.adventure.script import AdventureBox
from tests.device.games.adventure.test_files import EXAMPLE, TABLES
from tests.game.family import Family

PLATE = 32, 32
THINGS = (
    Thing("hero", (4, 16)),
    Thing("wall", (15, 8), (17, 24)),
    Thing("river", (18, 0), (21, 32)),
    Thing("treasure", (28, 16)),
    Thing("treasure", (10, 28)),
    Thing("home", (4, 4)),
    Thing("friend", (22, 28)),
    Thing("castle", (9, 16)),
    Thing("skeleton", (24, 10)),
    Thing("mouse", (28, 4)),
)
BY_HAND = """\
# Papa's adventure
Title = { en = "Boo", de = "Buh" }  # short!
story.en = “It's dark.”
story.de = "Es ist dunkel."
start = "4, 4"

[figures."Big Bat"]
like = "ghost"
AT = [20, 20]  # by the window
skills.fight_in_melee = 1

[figures.rat]
# Nobody likes it.
like = "skeleton"
at = [9, 9]

[figures.rat.skills]
avoid_melee = 1

# The end comes here.
[steps.end]
beaten = "Big Bat"
win = true
"""


def sketch(goal="fetch", things=THINGS, studs=PLATE):
    return Sketch(studs, "en", things, goal, "Ours", 'Say "boo" \\ [steps]\n# now')


def written(drawn, source=""):
    return AdventureFile(source, TABLES).written(drawn).decode()


def opened(source, language="en"):
    return AdventureFile(source, TABLES).sketch(PLATE, language)


def script(source):
    return read_script(source.encode(), TABLES)


def changes(before, after):
    return [line for line in difflib.ndiff(before.splitlines(), after.splitlines()) if line[0] in "+-" and line[2:]]


@pytest.mark.parametrize("goal", GOALS)
def test_each_goal_makes_a_file_that_can_be_won_and_that_opens_as_it_was_drawn(goal):
    source = written(sketch(goal))
    again = opened(source, "de")
    assert (again.goal, again.story) == (goal, 'Say "boo" \\ [steps] # now')
    assert [Thing(each.kind, each.at, each.to, needed=each.needed) for each in again.things] == list(THINGS)
    assert written(again, source) == source
    assert trial.play(trial.Trial(TABLES, script(source), ("knight", "wizard"), PLATE, games=2), 30).won


def test_every_kind_on_offer_can_be_in_a_file():
    monsters = [key for key, kind in kinds.on_offer(TABLES).items() if kind.group == kinds.MONSTER]
    things = [Thing(key, (4 + 4 * number, 20)) for number, key in enumerate(monsters)]
    assert list(script(written(sketch("beat", (THINGS[0], *things)))).roles) == monsters


@pytest.mark.parametrize("goal", GOALS)
def test_another_goal_and_fewer_things_leave_nothing_of_the_old_steps(goal):
    source = written(sketch("guard"))
    fewer = [each for each in opened(source).things if each.key not in ("treasure2", "mouse")]
    edited = written(replace(opened(source), goal=goal, things=tuple(fewer)), source)
    assert script(edited) == script(written(sketch(goal, (*THINGS[:4], *THINGS[5:-1]))))


@pytest.mark.parametrize("content", [EXAMPLE.encode(), BY_HAND.encode(), *bundled_files().values()], ids=len)
def test_a_hand_written_file_changes_only_in_what_was_changed(content):
    source = Document(content).source
    as_it_is = opened(source)
    assert as_it_is.goal is None
    assert written(as_it_is, source) == source
    hero, *others = as_it_is.things
    things = (replace(hero, at=(hero.at[0], hero.at[1] + 1)), *others, Thing("treasure", (2, 2)))
    edited = written(replace(as_it_is, things=things), source)
    assert [line.split()[1] for line in changes(source, edited) if line[0] == "-"] == ["start"]
    assert len(script(edited).steps) == len(script(source).steps) + 1


def test_translations_comments_and_spellings_survive_a_move_a_removal_and_new_words():
    source = Document(BY_HAND.encode()).source
    hero, bat, rat = (before := opened(source, "de")).things
    assert (before.title, bat.needed, rat.needed) == ("Buh", True, False)
    edited = written(replace(before, title="Huhu", story="Finster.", things=(hero, replace(bat, at=(25, 5)))), source)
    assert [line for line in changes(source, edited) if line[0] == "+"] == [
        '+ Title = { en = "Boo", de = "Huhu" }  # short!',
        '+ story.de = "Finster."',
        "+ AT = [25, 5]  # by the window",
    ]
    assert "# The end comes here." in edited
    assert list(script(edited).roles) == ["big_bat"]


LAYOUTS = {
    "inline": 'figures = {a = {like = "ghost", at = [9, 9]}, b = {like = "ghost", at = [20, 9]}}\n[steps.end]\n',
    "dotted": 'figures.a.like = "ghost"\nfigures.b.like = "ghost"\nfigures.a.at = [9, 9]\nfigures.b.at = [20, 9]\n'
    "[steps.end]\n",
    "one heading": '[figures]\na = {like = "ghost", at = [9, 9]}\nb.like = "ghost"\nb.at = [20, 9]\n[steps.end]\n',
    "out of order": '[figures.a]\nlike = "ghost"\nat = [9, 9]\n[places.x]\nat = [3, 3]\n'
    '[figures.b]\nlike = "ghost"\nat = [20, 9]\n[steps.end]\n',
    "capitals": '[Figures.A]\nlike = "ghost"\nat = [9, 9]\n[Figures.B]\nlike = "ghost"\nat = [20, 9]\n[Steps.end]\n',
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("gone", ["a", "b"])
def test_figures_come_and_go_however_the_file_is_laid_out(layout, gone):
    source = f'title = "T"\nstory = "S"\nstart = [4, 4]\n{LAYOUTS[layout]}turn = 2\nwin = true\n'
    before = opened(source)
    kept = [replace(each, at=(each.at[0], 12)) for each in before.things if each.key != gone]
    things = (*kept, Thing("troll", (28, 28)), Thing("treasure", (20, 20)))
    edited = script(written(replace(before, things=things, strength=(10, 20, 30, 40)), source))
    stays = {"a": {"b": (20, 12)}, "b": {"a": (9, 12)}}[gone]
    assert {key: role.at for key, role in edited.roles.items()} == stays | {"troll": (28, 28)}
    assert (edited.strength, set(edited.steps)) == ((10, 20, 30, 40), {"end", "find_treasure"})


def test_what_a_parent_adds_to_the_editor_s_file_stays_and_the_goal_is_still_known():
    source = written(sketch("beat")).replace("Beat all the monsters", "Bonk them!")
    source += '\n[steps.squeak]  # mine\nhurt = "mouse"\nsay = "Squeak!"\n'
    before = opened(source)
    assert (before.goal, [each.key for each in before.things if each.needed]) == ("beat", ["mouse"])
    steps = script(written(replace(before, things=(*before.things, Thing("mouse", (2, 30)))), source)).steps
    assert (steps["goal_beat"].beaten, steps["goal_beat"].goal) == (
        ("skeleton", "mouse", "mouse2"),
        {"en": "Bonk them!"},
    )
    assert "squeak" in steps


def test_a_figure_that_leans_on_a_wall_is_put_beside_it():
    x, y = script(written(sketch(things=(*THINGS, Thing("troll", (15.4, 12)))))).roles["troll"].at
    assert (14 <= x < 15, y) == (True, 12)


def test_a_river_s_bridge_moves_and_goes_with_it():
    source = written(sketch("escape"))
    river, others = opened(source).things[2], tuple(each for each in opened(source).things if each.kind != "river")
    moved = replace(opened(source), things=(*others, replace(river, at=(0, 0), to=(32, 2))))
    assert script(written(moved, source)).sites["bridge_river"].middle == (16, 2)
    assert "river" not in written(replace(moved, things=others), source)


def test_a_hand_written_file_keeps_a_step_with_one_of_our_names_and_a_river_without_a_bridge():
    source = Document(BY_HAND.encode()).source
    source += '[steps.find_treasure]\nturn = 2\nsay = "Mine"\n[scenery.river]\nfrom = [24, 0]\nto = [26, 22]\n'
    before = opened(source)
    edited = script(written(replace(before, things=(*before.things, Thing("treasure", (2, 9)))), source))
    assert edited.steps["find_treasure"] == script(source).steps["find_treasure"]
    assert list(edited.sites) == ["river", "treasure2"]


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"things": THINGS[1:]}, "no hero"),
        ({"things": THINGS[:3]}, "Pick a goal"),
        ({"goal": "nonsense"}, "Pick a goal"),
        ({"title": "  "}, "needs a name"),
        ({"things": (*THINGS, Thing("troll", (16, 16)))}, "Troll is stuck in a wall"),
        ({"things": (*THINGS, Thing("troll", (19, 3)))}, "Troll is standing in the river"),
    ],
)
def test_what_is_no_adventure_yet_is_said_in_a_child_s_words(changed, said):
    with pytest.raises(Unreadable) as caught:
        written(replace(sketch(), **changed))
    assert said in Words().say(caught.value.problems[0])


def test_the_trial_finds_a_strength_for_too_many_dragons_and_for_one_mouse():
    def findings(*monsters):
        things = (THINGS[0], *(Thing(kind, (26, 8 + 12 * number)) for number, kind in enumerate(monsters)))
        tried = trial.Trial(TABLES, script(written(sketch("beat", things))), ("knight", "wizard"), PLATE, games=4)
        return trial.carry_out(tried)

    dragons, mouse = findings("dragon", "dragon"), findings("mouse")
    assert (dragons.as_written.verdict, mouse.as_written.verdict) == ("impossible", "easy")
    assert dragons.better.strength < 100 < mouse.better.strength
    assert dragons.better.won > 0 and mouse.better.won < 1


@pytest.mark.parametrize("studs", [(16, 32), (32, 32), (48, 48)])
def test_on_any_plate_the_pieces_get_the_figures_that_were_named_and_no_wall_can_be_declared(studs):
    across, down = studs
    heroes, ghost = [(3, down - 3), (across - 3, 3)], (across - 3, down - 3)
    drawn = sketch("beat", (*(Thing("hero", at) for at in heroes), Thing("ghost", ghost)), studs)
    family = Family(adventure=AdventureBox(TABLES, {"ours": script(written(drawn))}))
    family.plug_in_camera(studs)
    family.send("go", to="range")
    for figure, at in enumerate((ghost, *heroes), 1):
        family.place(figure, at)
    family.send("new_adventure", adventure="ours", heroes_at=[in_file(at, drawn) for at in heroes])
    family.pick("Go on")
    assert family.snapshot.adventure.turn == 1
    assert [marker.id for marker in family.snapshot.map.figures] == [2, 3, 1]
    assert family.refused("scenery", walls=[[[8, 8], [10, 10]]])
