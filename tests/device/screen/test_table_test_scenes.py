import pytest
from msgspec.structs import replace

from brickref.game.model.signals import Report
from brickref.game.model.status import CameraOffer, SeenDie
from brickref.game.model.text import verbatim
from tests.device.screen.shots import flaws, shot
from tests.game.table.test_first_start import new_family
from tests.game.table.test_table_test import GREEN, Testers


def crowded_screens():
    family = new_family()
    family.do(Report(laptop=True))
    yield family.snapshot
    family.do(Report(laptop=False, cameras=(CameraOffer("pi", verbatim("Pi"), "pi"),) * 2))
    family.choose("English", "We hear nothing")
    yield family.snapshot
    family.choose("Go on without")
    family.do(Report(advice=("glare", "plate_cut_off")))
    yield family.snapshot

    family = Testers().begin()
    family.do(Report(advice=("out_of_focus", "plate_cut_off")))
    family.rolls(1, GREEN, "Nobody threw")
    family.rolls(1, SeenDie(None, "cocked"), "Roll again")
    for die in (None, GREEN, SeenDie(None, "not_thrown")):
        family.rolls(3, die, "Red")
        family.sees(*filter(None, [die]))
        yield family.snapshot
        family.choose("Red")
    for _ in range(4):
        family.hold()
    yield family.snapshot
    family.hold()
    yield family.snapshot


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_the_fullest_screens_of_the_first_start_and_of_a_test_are_whole(language):
    for snapshot in crowded_screens():
        assert flaws(shot(replace(snapshot, language=language))) == []
