"""Adventures on the screen, and in the table's voice."""

import pytest

from brickref.game.model.commands import Open
from brickref.game.model.rules import TABLE
from tests.device.rig import rig
from tests.device.screen.shots import flaws, shot
from tests.game.family import say
from tests.game.games.adventure.heroes import BOX, Heroes
from tests.game.games.adventure.test_building import TIMED, Builders
from tests.game.games.battle.field import PHONE


@pytest.mark.parametrize(
    ("name", "language"), list(zip(BOX.scripts, ["de", "fr", "it", "de", "en", "fr"], strict=True))
)
def test_every_page_of_a_story_can_be_read_on_the_smallest_screen(name, language):
    heroes, seen = Heroes(), set()
    heroes.send("set", language=language)
    heroes.send("new_adventure", adventure=name, difficulty="easy")
    while True:
        heroes.wait(6)
        page = heroes.snapshot.prompt.scene, heroes.quest.step, repr(heroes.quest.story), bool(heroes.battle.duel)
        if page not in seen:
            seen.add(page)
            assert flaws(shot(heroes.view(TABLE))) == []
        if heroes.quest.won is not None:
            break
        heroes.hold()


def test_a_touch_on_the_campaign_s_map_starts_only_what_is_open():
    heroes = Heroes()
    heroes.send("new_campaign")
    canvas = shot(heroes.view(TABLE))
    assert flaws(canvas) == []
    assert [each.action.about for each in canvas.targets if isinstance(each.action, Open)] == [("cake",)]


def test_the_story_and_each_new_goal_are_said_once(tmp_path):
    said = []
    with rig(tmp_path) as table:

        def send(type, **fields):
            table.send(type, **fields)
            said.extend(line.text for line in table.referee.loop.update.announcement.lines)

        send("new_adventure", adventure="cake")
        assert said[0] == "The Missing Cake" and "Studbury" in said[1]
        send("begin")
        send("move", guy="wizard", to=[4, 22])
        send("end_turn")
    assert said.count("Go to the crumbs") == 1


def filler(letters, first):
    return f"{first} {'Großmutters Wunderschöner Kuchen wurde gestohlen. ' * 9}"[:letters].strip()


def test_the_longest_words_that_a_family_may_write_are_shown_whole():
    things = "".join(f'[things.t{n}]\nname = "{filler(40, n)}"\nenergy = 1\n' for n in range(4))
    heroes = Heroes(
        toml=f"""won = "{filler(400, "End")}"\nskill_point = true\n{things}
        [figures.bones]\nlike = "skeleton"\nat = [28, 28]
        [places.door]\nat = [14, 16]\n[places.home]\nat = [14, 26]
        [steps.door]\nreach = "door"\ngoal = "{filler(120, "Goal")}"\ntip = "{filler(120, "Tip")}"
        say = "{filler(400, "Door")}"\nshow = ["bones"]
        [steps.home]\nafter = ["door"]\nreach = "home"\nsay = "{filler(400, "Home")}"\ngive = ["t0", "t1", "t2", "t3"]
        [steps.last]\nafter = ["home"]\nsay = "{filler(400, "Last")}"\nwin = true"""
    )
    heroes.send("set", language="de")
    heroes.send("new_campaign", party=["knight", "wizard", "archer", "cleric"])
    heroes.set_off(party=(), campaign=1).wait(6)
    told = []
    for act in (
        lambda: None,
        lambda: heroes.send("move", guy="knight", to=[14, 16]),
        lambda: (heroes.send("begin"), heroes.send("move", guy="knight", to=[14, 26])),
        heroes.hold,
        heroes.hold,
    ):
        act()
        assert flaws(shot(heroes.view(TABLE))) == []
        told += [say(heroes.quest.story).split()[0]] if heroes.quest.story else []
    assert told == ["Door", "Home", "Last", "End"]
    assert [hero.points for hero in heroes.view(PHONE).adventure.campaigns[0].heroes] == [1] * 4


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_a_build_against_the_clock_can_be_read_at_every_stage(language):
    heroes = Builders(TIMED)
    heroes.send("set", language=language)
    for act in (
        lambda: None,
        lambda: heroes.lay((10, 5, 13, 7)),
        lambda: (heroes.send("go", to="home"), heroes.send("go", to="adventure")),
        lambda: (heroes.hold(), heroes.wait(61)),
        heroes.hold,
    ):
        act()
        assert flaws(shot(heroes.view(TABLE))) == []
    assert heroes.snapshot.prompt.title.code == "adventure_well_built"


def test_the_voice_asks_for_the_build_and_calls_the_time_with_the_buzzer(tmp_path):
    def said():
        return [line.text for line in table.referee.loop.update.announcement.lines]

    with rig(tmp_path) as table:
        table.send("new_adventure", adventure="siege")
        table.send("begin")
        assert said()[0] == "Pile flour sacks into a wall!"
        heard, events = [], []
        table.after_step = lambda: (heard.extend(said()), events.extend(table.referee.loop.update.events))
        table.skip(121)
        assert "Time is up!" in heard and "time_up" in [event.cue for event in events]
