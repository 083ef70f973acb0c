"""An evening at a newly installed table. `make rehearse-boot` runs it; each check goes on from the last."""

import json
import tomllib

import numpy as np
import pytest

from tests.appliance.boot.machine import PATIENCE_S, eventually
from tests.appliance.boot.table import HOLD_S, SETTINGS, TAP_S, running


@pytest.fixture(scope="module")
def table():
    yield from running("play", "fresh")


def test_the_table_comes_up_by_itself_and_shows_the_welcome(table):
    state = table.until()
    assert state["prompt"]["title"]["code"].startswith("welcome")
    assert table.drawn("welcome").size == (800, 480)
    assert table.until()["problems"] == []
    assert table.machine.run("ls /sys/class/net").split() == ["hwsim0", "lo", "wlan0"], "no way out of the machine"


def test_a_webcam_is_found_and_opened(table):
    table.until(lambda state: state["camera"] in ("waiting", "moving"))
    findings = table.machine.run("brickref doctor")
    print(findings)
    assert "USB camera 0" in findings and "KMSDRM" in findings


def test_the_button_leads_through_the_first_start_and_the_hello_is_heard(table):
    def hold():
        return table.answer(table.machine.press, HOLD_S)["prompt"]

    before = table.machine.sound.stat().st_size
    assert hold()["title"]["code"] == "can_you_hear_me"
    eventually(lambda: loud_seconds(table.machine.sound, before) > 0.8)
    assert hold()["title"]["code"].startswith("first_throw")
    table.drawn("first-throw")
    table.machine.press(HOLD_S)
    table.until(lambda state: state["prompt"]["scene"] == "home")


def test_a_bug_report_has_the_journal_and_no_secret(table):
    code = json.loads(table.machine.run("cat /var/lib/brickref/phones.json"))["code"]
    password = tomllib.loads(table.machine.run(f"cat {SETTINGS}"))["mqtt"]["password"]
    approval = table.approved()
    report = eventually(lambda: table.machine.ask("/private/report", None, "", approval))
    assert "/var/log/journal" in table.machine.run("journalctl --header"), "it outlasts a pulled plug"
    assert "Started brickref.service" in report and "The Wi-Fi is now: own" in report
    assert code not in report and password not in report


def test_keys_and_touch_arrive(table):
    assert table.answer(table.machine.key, "KEY_DOWN")["prompt"]["cursor"] > 0
    table.drawn("home")
    # A touch belongs to what was drawn, so one that comes before the redraw is dropped.
    eventually(lambda: table.machine.touch(200, 330) or table.until()["prompt"]["scene"] != "home")


def test_the_camera_reads_a_recorded_roll_and_the_voice_calls_it(table):
    table.send("set", voice="off")
    table.send("new_game", players=["Ana", "Ben", "Cleo"], minutes=0.5)
    table.machine.run("systemctl stop brickref")
    before = table.machine.sound.stat().st_size
    table.machine.run(f"""sed -i 's|^source = .*|source = "/srv/roll"|; s|^voice = .*|voice = "calls"|' {SETTINGS}""")
    table.machine.run("systemctl start brickref")
    table.until(lambda state: state["category"] == "nature")
    # The sound of a roll is over in half a second.
    eventually(lambda: loud_seconds(table.machine.sound, before) > 0.8)
    eventually(lambda: is_green(table.drawn("category")))


def is_green(picture):
    red, green, blue = np.median(picture, axis=(0, 1))
    return green > max(red, blue)


def loud_seconds(path, start):
    samples = np.fromfile(path, "<i2", offset=start - start % 4)
    twentieths = samples[: len(samples) // 4410 * 4410].reshape(-1, 4410)
    return (twentieths.std(axis=1) > 100).sum() / 20


def test_the_button_starts_the_clock_and_a_power_cut_comes_back_into_the_turn(table):
    # From the next boot: decoding frames takes most of an emulated core.
    table.machine.run(f"""sed -i 's|^source = .*|source = "none"|' {SETTINGS}; sync""")
    assert table.answer(table.machine.press, TAP_S)["timer"]["running"]
    table.until(lambda state: state["timer"]["remaining_s"] < 20)
    table.machine.cut_power()
    table.boot()
    state = table.until()
    assert (state["player"], state["category"], state["timer"]["running"]) == ("Ana", "nature", False)
    assert 5 < state["timer"]["remaining_s"] < 30
    table.drawn("resumed")


def test_the_buzzer_sounds_at_time_up_and_the_button_ends_the_turn(table):
    table.send("set", buzzer="passive")
    assert table.answer(table.machine.press, TAP_S)["timer"]["running"]
    while (timer := table.until()["timer"])["running"]:
        table.machine.run(f"sleep {max(timer['remaining_s'] - 2, 0)}")
    assert table.machine.buzzes_within(3)
    eventually(lambda: not table.machine.buzzes_within(2))
    for _ in range(4):
        if table.answer(table.machine.press, HOLD_S)["player"] == "Ben":
            break
    assert table.until()["player"] == "Ben"
    eventually(lambda: not table.machine.buzzes_within(2))


def test_a_passive_buzzer_ends_low_every_time(table):
    table.send("go", to="home")
    for _ in range(10):
        table.send("button")
        eventually(lambda: not table.machine.buzzes_within(0.3))


def test_a_press_during_a_stall_counts(table):
    def stalled_tap():
        table.machine.run(f"kill -STOP {table.unit('MainPID')}")
        table.machine.press(TAP_S)
        table.machine.run(f"sleep 1; kill -CONT {table.unit('MainPID')}")

    before = table.until()["prompt"]
    after = table.answer(stalled_tap)["prompt"]
    assert (after["scene"], after["cursor"]) == ("home", (before["cursor"] + 1) % len(before["choices"]))


def test_a_frozen_table_is_restarted_by_the_watchdog(table):
    frozen = table.unit("MainPID")
    table.machine.run(f"kill -STOP {frozen}")
    eventually(lambda: table.unit("MainPID") not in (frozen, "0") and table.unit("ActiveState") == "active")
    assert "Watchdog timeout" in table.machine.run("journalctl -u brickref")
    assert table.until()["prompt"]["scene"] == "home"


def test_switch_off_powers_the_machine_down(table):
    table.keep_journal()
    choices = [choice["label"]["code"] for choice in table.until()["prompt"]["choices"]]
    table.send("pick", index=choices.index("shut_down"))
    table.machine.press(HOLD_S)
    assert table.machine.process.wait(PATIENCE_S) == 0
