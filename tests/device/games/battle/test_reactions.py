"""What the table calls and shows in a battle."""

from tests.device.app.test_announcer import Announced
from tests.game.games.battle.field import Field, guy


class Called(Announced, Field):
    @property
    def moments(self):
        return [(moment.kind, moment.colour) for moment in self.announcement.moments]


def facing(ann):
    field = Called()
    field.plug_in_camera()
    field.muster([ann], [guy("Bob", energy=5, avoid=1)], ending="judge")
    field.place(1, (2, 2))
    field.place(2, (5, 2))
    field.throw(6)
    field.throw(1)
    return field


def test_a_blow_is_called_from_the_offer_to_the_knockout():
    field = facing(guy("Ann", "sword", fight=2))
    assert field.said == "Your go, Red Ann: Throw 2 dice to attack!"
    field.throw(6, 6)
    field.throw(1)
    assert field.said == "1 die for the damage."
    field.throw(4)
    assert field.said.startswith("A hit! Bob loses 6 points. Bob falls down!")
    assert field.moments == [("roll", "red"), ("hit", "red"), ("knockout", "red")]


def test_a_miss_is_the_defenders_moment_and_a_fix_calls_the_new_result():
    field = facing(guy("Ann", "sword", fight=2))
    field.throw(6, 1)
    assert field.said == "Bob defends with 1 die."
    field.throw(5)
    assert field.moments == [("roll", "blue"), ("miss", "blue")]
    field.choose("Fix a die", "0 successes")
    assert (field.announcement.hush, field.said) == (True, "Corrected. Defence: 3, not 5. 1 die for the damage.")


def test_a_spell_that_hurts_has_its_own_moment_before_the_hit():
    field = facing(guy("Ann", wizard=2, manna=10, spells=["zap"]))
    field.throw(6, 6)
    field.throw(*[1] * field.battle.throws[-1].missing)
    assert field.moments[1:3] == [("spell", "red"), ("hit", "red")]
