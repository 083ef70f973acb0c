import itertools
import sys
import types

import pytest

from brickref.device import gpio as controls
from brickref.device.demo.player import FakeClock
from brickref.device.gpio import Controls, pins
from brickref.device.gpio.button import BigButton
from brickref.device.i18n import Words
from brickref.device.settings import model
from brickref.game.model.signals import SawDice
from brickref.game.model.status import SeenDie
from tests.device.gpio.header import Header
from tests.device.rig import rig

BOUNCE = [1, 1, 2, 1]  # milliseconds between edges


def presses(*milliseconds):
    """Closes the switch, and flips it after each of these times."""
    clock, heard = FakeClock(), []
    factory = Header(clock)
    made = Controls(BigButton(heard.append, lambda: None, clock), model.PinSettings(), clock, factory)
    for n, lasts in enumerate(milliseconds):
        (factory.pin(17).drive_high if n % 2 else factory.pin(17).drive_low)()
        for _ in range(lasts):
            clock.now += 0.001
            made.poll(clock.now)
    return ["hold" if hold else "tap" for hold in heard]


@pytest.mark.parametrize(
    ("edges", "actions"),
    [
        ([80, 100], ["tap"]),
        ([*BOUNCE, 80, *BOUNCE, 100], ["tap"]),
        ([80, 3, 8, 4, 9, 100], ["tap"]),
        ([*BOUNCE, 2000, 3, 8, 100], ["hold"]),
        ([900], ["hold"]),
        ([1, 2000], []),
        ([60, 90, 60, 90, 800, 90, 60, 90], ["tap", "tap", "hold", "tap"]),
    ],
)
def test_bouncy_taps_and_holds_give_one_action_each_and_a_spike_none(edges, actions):
    assert presses(*edges) == actions


@pytest.mark.parametrize(("lasts_s", "hold"), [(0.08, False), (0.9, True)])
def test_a_press_that_is_reported_late_counts_as_what_it_was(lasts_s, hold):
    clock, heard = FakeClock(), []
    header = Header(clock)
    made = Controls(BigButton(heard.append, lambda: None, clock), model.PinSettings(), clock, header)
    with header.stalled(between=lambda: made.poll(clock.now)):
        header.pin(17).drive_low()
        clock.now += lasts_s
        header.pin(17).drive_high()
        clock.now += 2
    assert heard == [hold]


def test_a_stall_in_the_middle_of_a_tap_does_not_make_it_a_hold():
    clock, heard = FakeClock(), []
    header = Header(clock)
    made = Controls(BigButton(heard.append, lambda: None, clock), model.PinSettings(), clock, header)
    header.pin(17).drive_low()
    made.poll(clock.now)
    with header.stalled():
        clock.now += 0.1
        header.pin(17).drive_high()
        clock.now += 2
        made.poll(clock.now)
    made.poll(clock.now)
    assert heard == [False]


def test_a_passive_buzzer_is_left_with_no_current():
    header = Header(FakeClock())
    made = pins.Pins(header, model.PinSettings(), print)
    made.use_buzzer("passive")
    made.play(440)
    assert header.pin(18).state
    made.stop()
    assert not header.pin(18).state


@pytest.fixture
def table(tmp_path):
    with rig(tmp_path) as table:
        table.send("new_game", game="creationary", mode=1, players=["Ana", "Ben", "Cleo"], minutes=1)
        table.send("roll", face="nature")
        table.wait(1)
        yield table


def beeps(pin):
    states = [bool(state.state) for state in pin.states]
    pin.clear_states()
    return sum(now and not before for before, now in itertools.pairwise(states))


def test_of_several_children_slapping_the_button_only_the_first_counts(table):
    table.tap()
    table.tap()
    assert table.snapshot.timer.running
    table.pause()
    for _ in range(3):
        table.tap()
    assert not table.snapshot.timer.running
    assert table.snapshot.prompt.cursor == 0


def test_a_slap_just_after_time_is_up_chooses_nothing(table):
    table.tap()
    table.skip(60)
    revision = table.snapshot.revision
    table.hold()
    assert table.snapshot.revision == revision


def test_the_buzzer_ticks_through_the_last_seconds_and_sounds_at_time_up(table):
    table.tap()
    table.wait(2)
    beeps(table.pin("buzzer"))
    table.wait(47)
    assert beeps(table.pin("buzzer")) == 0
    table.wait(10.5)
    assert beeps(table.pin("buzzer")) == 10
    table.wait(4)
    assert beeps(table.pin("buzzer")) == 3
    assert not table.pin("buzzer").state


def test_the_buzzer_sounds_when_the_camera_is_not_sure_of_a_roll(table):
    table.send("new_game", players=["Ana", "Ben", "Cleo"])
    table.wait(1)
    beeps(table.pin("buzzer"))
    table.referee.inbox.put(SawDice((SeenDie(None, "unclear"),)))
    table.wait(1)
    assert beeps(table.pin("buzzer")) == 3


def test_a_passive_buzzer_plays_notes_and_quiet_mode_none(table):
    table.send("set", buzzer="passive")
    assert table.pin("buzzer").frequency == 1047
    table.wait(3)
    table.send("set", quiet=True)
    beeps(table.pin("buzzer"))
    table.tap()
    table.skip(70)
    assert beeps(table.pin("buzzer")) == 0


def test_the_lamp_shows_when_a_press_is_awaited(table):
    assert table.pin("lamp").state
    table.send("go", to="range")
    assert not table.pin("lamp").state


def test_the_pins_come_from_the_settings_and_a_clash_costs_only_one_part(tmp_path):
    with rig(tmp_path, pins=model.PinSettings(button=5, lamp=6, buzzer=6)) as table:
        table.tap()
        assert table.snapshot.prompt.cursor == 1
        assert [problem[:21] for problem in table.problems] == ["GPIO 6 cannot be used"]


def test_the_button_s_pin_is_never_made_an_output(tmp_path):
    with rig(tmp_path, pins=model.PinSettings(button=27)) as table:
        assert table.pin("button").function == "input"
        assert table.problems[0].startswith("GPIO 27 cannot be used")


def test_a_pi_never_falls_back_to_mock_pins_in_silence(monkeypatch):
    monkeypatch.setattr(controls, "on_a_pi", lambda: True)
    monkeypatch.setitem(sys.modules, "lgpio", None)
    made = Controls(BigButton(print, print, FakeClock()), model.PinSettings(), FakeClock())
    assert made.pins is None
    assert "lgpio" in Words().say(made.problems[0])


def test_the_header_is_found_by_its_label_whatever_its_chip_number(monkeypatch, tmp_path):
    labels = {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}
    for chip in labels:
        (tmp_path / f"gpiochip{chip}").touch()
    lgpio = types.SimpleNamespace(
        error=RuntimeError, gpiochip_open=int, gpiochip_close=int, gpio_get_chip_info=lambda n: (0, 54, "", labels[n])
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", types.SimpleNamespace(LGPIOFactory=dict))
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    assert pins.header_factory() == {"chip": 15}
