import random

import msgspec
import pytest

from brickref.game import Refused
from brickref.game.model.preferences import Preferences
from brickref.game.model.requests import ForgetTile, KeepPreferences, KnockAnswered, ShutDown, TryBuzzer
from brickref.game.model.rules import TABLE, Viewer
from brickref.game.model.signals import Knock, Learned, Report, Started, Trouble
from brickref.game.model.status import SeenDie, Tile
from brickref.game.model.text import text, verbatim
from brickref.game.table.dispatch import UNDO_STEPS
from tests.game.family import Family, say


@pytest.fixture
def family():
    family = Family()
    family.plug_in_camera()
    family.send("new_game", game="creationary", mode=1, players=["Ana", "Ben", "Cleo"], minutes=1)
    return family


def test_in_a_menu_a_tap_means_next_and_a_hold_confirms():
    family = Family()
    assert (say(family.snapshot.prompt.tap), say(family.snapshot.prompt.hold)) == ("Next", "Creationary")
    for _ in family.snapshot.games[1:]:
        family.tap()
    assert say(family.snapshot.prompt.hold) == "Free play"
    family.hold()
    assert family.snapshot.prompt.scene == "free"


def test_the_button_alone_can_undo(family):
    family.throw("green")
    family.hold()
    family.choose("Undo")
    assert family.snapshot.category is None


def test_revision_grows_with_play_and_undo_but_not_with_ticks_status_or_refusals(family):
    family.throw("green")
    family.tap()
    revision = family.snapshot.revision
    family.wait(55)
    family.do(Report(camera="moving"))
    family.do(Trouble("disk", (text("disk_full"),)))
    family.place(1, (3, 3))
    family.refused("pick", index=99)
    assert family.snapshot.revision == revision
    family.wait(5)
    assert family.snapshot.revision == revision + 1
    family.send("undo")
    assert family.snapshot.revision == revision + 2


def test_a_roll_that_nobody_awaits_changes_nothing(family):
    family.throw("green")
    family.tap()
    before = family.snapshot
    assert family.throw("red") == ()
    assert family.snapshot == before


@pytest.mark.parametrize(("answer", "category"), [("Use it", "buildings"), ("Roll again", None)])
def test_a_roll_made_moments_early_is_offered(family, answer, category):
    family.throw("green")
    family.throw("red")
    family.wait(3)
    family.send("guessed", player="Ben")
    assert family.title == "Use this roll?"
    family.choose(answer)
    assert (family.snapshot.player, family.snapshot.category) == ("Ben", category)


def test_a_roll_made_long_before_is_not(family):
    family.throw("green")
    family.throw("red")
    family.wait(30)
    family.send("nobody")
    assert family.snapshot.prompt.scene == "roll"


def test_not_sure_offers_the_likely_faces_and_never_guesses(family):
    family.throw(SeenDie(None, "unclear", (Tile("yellow", True), Tile("orange", True))))
    assert (family.snapshot.camera, family.snapshot.category) == ("not_sure", None)
    assert family.choices[:2] == ["Vehicles", "Double"]
    family.hold()
    assert (family.snapshot.camera, family.snapshot.category) == ("waiting", "vehicles")


def test_leaving_a_game_stops_its_clock_and_keeps_it(family):
    family.throw("green")
    family.tap()
    family.wait(20)
    family.send("go", to="range")
    family.wait(100)
    assert family.refused("nobody").code == "no_game"
    family.send("go", to="creationary")
    assert (family.snapshot.timer.remaining_s, family.snapshot.timer.running) == (40, False)


def test_undo_history_is_bounded(family):
    for _ in range(UNDO_STEPS + 20):
        family.send("adjust", player="Ana", points=1)
    for _ in range(UNDO_STEPS):
        family.send("undo")
    assert family.snapshot.scores["Ana"] == 20
    assert family.refused("undo").code == "nothing_to_undo"


def test_the_first_start_asks_the_language_and_then_tries_the_buzzer_and_the_camera():
    family = Family()
    family.do(Started(Preferences(), first_time=True))
    assert KeepPreferences(Preferences(language="de")) in family.choose("Deutsch")
    assert TryBuzzer() in family.choose("Yes, we can")
    assert TryBuzzer() in family.choose("Try the buzzer")
    assert TryBuzzer() in family.choose("Kind of buzzer")
    family.do(Report(camera="waiting", advice=("too_dark",)))
    assert [say(line) for line in family.snapshot.prompt.lines] == ["It is too dark. Switch on a light."]
    family.choose("Skip the throw")
    assert family.snapshot.prompt.scene == "home"
    assert family.table.preferences == Preferences(language="de", buzzer="passive")


def test_an_idle_screen_blanks_and_the_press_that_wakes_it_does_nothing_else():
    family = Family()
    awake = family.snapshot
    family.wait(601)
    assert family.snapshot.asleep
    assert family.hold() == ()
    assert family.snapshot == awake


def test_the_screen_never_blanks_in_a_game(family):
    family.wait(7200)
    assert not family.snapshot.asleep


def test_a_game_that_the_clock_ends_shows_its_result_before_the_screen_blanks(family):
    family.send("new_game", game="creationary", mode=4, players=["Ana", "Ben"], minutes=10)
    family.throw("green")
    family.tap()
    family.tap()
    family.wait(600)
    assert (family.snapshot.prompt.scene, family.snapshot.asleep) == ("winner", False)
    family.wait(600)
    assert family.snapshot.asleep


def test_only_the_real_button_lets_a_phone_into_a_taken_seat(family):
    family.do(Knock("Ana", "first"))
    family.send("button")
    assert family.snapshot.knock == "Ana"
    assert KnockAnswered("first", granted=True) in family.tap()
    family.do(Knock("Ana", "second"))
    assert KnockAnswered("second", granted=False) in family.hold()
    family.do(Knock("Ana", "third"))
    assert KnockAnswered("third", granted=False) in family.wait(31)


def test_teaching_counts_the_rolls_and_warns_of_a_look_alike(family):
    family.hold()
    family.choose("Settings", "Teach a tile", "Something new")
    assert family.table.teaching == "tile 1"
    assert family.snapshot.prompt.title.params["tile"] == text("taught_tile", number="1")
    family.throw("green")
    family.do(Learned(2, 4))
    assert say(family.snapshot.prompt.lines[0]) == "Seen 2 of 4"
    family.do(Learned(4, 4, alike="nature"))
    assert (family.title, family.table.teaching) == ("That looks too like Nature", None)
    assert ForgetTile("tile 1") in family.tap()
    assert family.snapshot.category is None


def test_no_live_picture_shows_while_someone_may_hold_a_card(family):
    family.send("open", menu="aim")
    assert family.snapshot.prompt.shows == "live"
    family.send("roll", face="nature")
    family.send("open", menu="aim")
    assert family.snapshot.prompt.shows is None


def test_switching_off_asks_first():
    family = Family()
    assert ShutDown() not in family.choose("Switch off")
    assert ShutDown() in family.hold()


def test_the_join_code_and_the_logins_reach_the_table_s_own_screen_alone():
    family = Family()
    family.do(Report(join_url="http://pi:8080/#SESAME", logins=(verbatim("hunter2"),)))
    family.choose("Settings", "For grown-ups", "Network")
    for viewer, sees in [(Viewer(), False), (Viewer("phone", "Ana"), False), (TABLE, True)]:
        shown = msgspec.json.encode(family.view(viewer))
        assert (b"SESAME" in shown, b"hunter2" in shown) == (sees, sees)


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_pressed_the_screen_says_what_the_button_does_and_it_does_something(seed):
    luck, family = random.Random(seed), Family(seed)
    family.plug_in_camera()
    moves = [family.tap] * 4 + [family.hold] * 3
    moves.append(lambda: family.wait(luck.choice([1, 40, 700])))
    moves.append(lambda: family.throw(luck.choice(["green", "orange", "black", 4, SeenDie(None, "cocked")])))
    moves.append(lambda: family.place(luck.randint(1, 6), (luck.uniform(0, 32), luck.uniform(0, 32))))
    for _ in range(400):
        prompt, revision = family.snapshot.prompt, family.snapshot.revision
        assert prompt.hold is not None
        for words in (prompt.title, prompt.hold, *(choice.label for choice in prompt.choices)):
            assert "_" not in say(words), "a code without a sentence"
        try:
            luck.choice(moves)()
        except Refused as refused:
            assert "_" not in say(refused.reason)
        assert family.snapshot.revision >= revision


def test_a_slap_that_is_meant_for_the_clock_never_gives_away_a_seat(family):
    family.throw("green")
    family.do(Knock("Ana", "before"))
    assert KnockAnswered("before", granted=False) in family.send("button")
    assert KnockAnswered("during", granted=False) in family.do(Knock("Ana", "during"))
    family.tap()
    assert not family.snapshot.timer.running


def test_a_mishap_goes_once_somebody_has_had_time_to_read_it_and_a_fault_stays():
    family = Family()
    family.do(Trouble("photo", (text("photo_failed"),), mishap=True))
    family.do(Trouble("saving", (text("disk_full"),)))
    family.tap()
    family.wait(300)
    assert len(family.snapshot.problems) == 2
    family.tap()
    assert family.snapshot.problems == (text("disk_full"),)


def test_a_menu_that_is_asked_for_twice_closes_at_one_go():
    family = Family()
    for _ in range(2):
        family.send("open", menu="settings")
    family.send("back")
    assert family.snapshot.prompt.scene == "home"
