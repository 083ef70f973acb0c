"""Works the machine's button, keys, touch screen and radios for the checks. A JSON line on a serial port is a call."""

import json
import subprocess
import time
from pathlib import Path

import air
from evdev import AbsInfo, UInput, ecodes
from phone import ask

BUTTON, BUZZER = 17, 18
LINES = next(Path("/sys/devices/platform").glob("gpio-sim.*/gpiochip*"))
TOUCH_RANGE = AbsInfo(0, 0, 1000, 0, 0, 0)

keyboard = UInput({ecodes.EV_KEY: range(ecodes.KEY_ESC, ecodes.KEY_DELETE + 1)}, name="keyboard")
touch_screen = UInput(
    {
        ecodes.EV_KEY: [ecodes.BTN_TOUCH],
        ecodes.EV_ABS: [
            *((axis, TOUCH_RANGE) for axis in (ecodes.ABS_X, ecodes.ABS_Y)),
            *((axis, TOUCH_RANGE) for axis in (ecodes.ABS_MT_POSITION_X, ecodes.ABS_MT_POSITION_Y)),
            (ecodes.ABS_MT_SLOT, AbsInfo(0, 0, 4, 0, 0, 0)),
            (ecodes.ABS_MT_TRACKING_ID, AbsInfo(0, 0, 65535, 0, 0, 0)),
        ],
    },
    name="touch screen",
    input_props=[ecodes.INPUT_PROP_DIRECT],
)


def run(command):
    done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.stdout.decode(errors="replace")


def press(seconds):
    pull = LINES / f"sim_gpio{BUTTON}" / "pull"
    pull.write_text("pull-down")
    time.sleep(seconds)
    pull.write_text("pull-up")
    time.sleep(0.3)  # a press that follows at once would be a bounce


def buzzer():
    """Whether its line is high now."""
    return (LINES / f"sim_gpio{BUZZER}" / "value").read_text().strip() == "1"


def buzzes_within(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end and not buzzer():
        time.sleep(0.003)
    return time.monotonic() < end


def key(name):
    for down in (1, 0):
        keyboard.write(ecodes.EV_KEY, ecodes.ecodes[name], down)
        keyboard.syn()


def touch(across, down):
    """In thousandths of the screen."""
    axes = {ecodes.ABS_X: across, ecodes.ABS_Y: down, ecodes.ABS_MT_POSITION_X: across, ecodes.ABS_MT_POSITION_Y: down}
    for finger, values in ((1, axes), (-1, {})):
        for axis, value in ({ecodes.ABS_MT_TRACKING_ID: finger} | values).items():
            touch_screen.write(ecodes.EV_ABS, axis, value)
        touch_screen.write(ecodes.EV_KEY, ecodes.BTN_TOUCH, finger > 0)
        touch_screen.syn()
        time.sleep(0.1)


CALLS = {call.__name__: call for call in (ask, run, press, buzzer, buzzes_within, key, touch, *air.CALLS)}

with Path("/dev/virtio-ports/agent").open("r+b", buffering=0) as port:
    port.write(b'"ready"\n')
    for line in port:
        name, *arguments = json.loads(line)
        answer = json.dumps(CALLS[name](*arguments)).encode() + b"\n"
        while answer:
            answer = answer[port.write(answer) :]
