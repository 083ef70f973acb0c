import pytest

from brickref.game.model.preferences import Preferences
from brickref.game.model.signals import Report, Started
from brickref.game.model.status import SeenDie
from tests.game.family import Family, say


def new_family(camera="waiting", **preferences):
    family = Family()
    family.do(Started(Preferences(**preferences), first_time=True))
    family.do(Report(camera=camera))
    return family


def test_three_holds_and_a_throw_lead_to_the_first_screen():
    family = new_family()
    family.hold()
    assert family.title == "Hello! Can you hear me?"
    family.hold()
    assert family.title == "Now throw a die!"
    family.throw(SeenDie(None, "cocked"))
    assert family.title == "Not sure. Throw it again!"
    family.throw("red")
    assert (family.title, family.choices[0]) == ("I see: Red", "Let's play!")
    family.hold()
    assert family.title == "What shall we play?"


def test_a_family_with_no_speaker_and_no_camera_gets_help_and_goes_on():
    family = new_family(camera="none")
    family.choose("English", "We hear nothing", "Volume", "Say it again", "We hear nothing")
    assert (family.title, family.snapshot.volume) == ("Let's find the sound", 100)
    family.choose("Go on without", "Let's play!")
    assert family.title == "What shall we play?"


def test_a_table_that_was_silenced_in_its_settings_does_not_ask_whether_it_is_heard():
    family = new_family(quiet=True)
    family.choose("English", "Skip the throw")
    assert family.title == "What shall we play?"


def test_the_language_in_the_settings_is_the_one_that_a_hold_keeps():
    family = new_family(language="fr")
    family.hold()
    assert family.snapshot.language == "fr"


def test_a_laptop_says_which_key_is_the_button_and_lets_a_wrong_camera_be_put_right():
    family = new_family()
    family.do(Report(laptop=True))
    assert "space bar" in say(family.snapshot.prompt.detail)
    family.choose("English", "Yes, we can", "Choose the camera")
    assert family.title == "Which camera looks at the table?"
    family.choose("Back")
    assert family.title == "Now throw a die!"


@pytest.mark.parametrize("menu", ["aim", "test"])
def test_a_screen_that_needs_a_camera_leads_to_the_choice_of_one(menu):
    family = Family()
    family.send("open", menu=menu)
    family.hold()
    assert family.title == "Which camera looks at the table?"


def test_children_meet_a_short_page_of_settings():
    family = Family()
    family.choose("Settings")
    for_children = ["Sound", "Voice", "Language", "Aim the camera", "Teach a tile", "Test my table"]
    assert family.choices == [*for_children, "For grown-ups", "Back"]
    family.choose("For grown-ups")
    assert {"Home Assistant", "Recordings", "Measuring", "Kind of buzzer", "Network", "Check-up"} < set(family.choices)
