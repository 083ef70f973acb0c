"""Stands in for picamera2. The JSON file named by FAKE_CAMERA says what the hardware and the room are doing now."""

import contextlib
import json
import os
import signal
import threading
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np

MODES = {
    "ov5647": [
        ((640, 480), (16, 0, 2560, 1920)),
        ((1296, 972), (0, 0, 2592, 1944)),
        ((1920, 1080), (348, 434, 1928, 1080)),
        ((2592, 1944), (0, 0, 2592, 1944)),
    ],
    "imx219": [
        ((640, 480), (1000, 752, 1280, 960)),
        ((1640, 1232), (0, 0, 3280, 2464)),
        ((1920, 1080), (680, 692, 1920, 1080)),
        ((3280, 2464), (0, 0, 3280, 2464)),
    ],
    "imx708": [
        ((1536, 864), (768, 432, 3072, 1728)),
        ((2304, 1296), (0, 0, 4608, 2592)),
        ((4608, 2592), (0, 0, 4608, 2592)),
    ],
    "imx477": [
        ((1332, 990), (696, 528, 2664, 1980)),
        ((2028, 1080), (0, 440, 4056, 2160)),
        ((2028, 1520), (0, 0, 4056, 3040)),
        ((4056, 3040), (0, 0, 4056, 3040)),
    ],
}
COMMON = ["ExposureTime", "AnalogueGain", "ColourGains", "AwbEnable", "AeFlickerMode", "AeFlickerPeriod"]
TABLE = np.kron(np.random.default_rng(0).uniform(0.1, 0.4, (60, 80, 1)), np.ones((4, 4, 3)))


def world():
    return {"model": "imx708", "light": 1.0, "warmth": 1.0, "distance": 0.5} | json.loads(
        Path(os.environ["FAKE_CAMERA"]).read_text()
    )


if world().get("fault") == "wrong numpy":
    raise ValueError("numpy.dtype size changed")


class Picamera2:
    last = None

    @staticmethod
    def global_camera_info():
        now = world()
        return [] if now.get("fault") == "absent" else [{"Model": now["model"], "Id": now.get("id", "/base/i2c@88000")}]

    def __init__(self):
        if world().get("fault") == "busy":
            raise RuntimeError("Camera __init__ sequence did not complete.")
        print("libcamera likes to print")
        Path(os.environ["FAKE_CAMERA"]).with_name("pid").write_text(str(os.getpid()))
        Picamera2.last = self
        self.sensor = world()["model"][:6]
        self.camera_controls = dict.fromkeys(COMMON + (["AfMode", "LensPosition"] if self.sensor == "imx708" else []))
        self.controls, self.calls = {}, []
        self.exposure, self.red_gain, self.lens = 1000.0, 1.5, 1.0

    @property
    def sensor_modes(self):
        assert "configure" not in self.calls, "asking for the modes reconfigures the camera"
        depth = 12 if self.sensor == "imx477" else 10
        return [{"size": size, "bit_depth": depth, "crop_limits": crop} for size, crop in MODES[self.sensor]]

    def create_preview_configuration(self, **configuration):
        return configuration

    def configure(self, configuration):
        self.configuration = configuration
        self.calls.append("configure")

    def start(self):
        self.calls.append("start")

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.controls |= controls
        self.lens = controls.get("LensPosition", self.lens)

    def autofocus_cycle(self, wait):
        assert wait is not True
        self.calls.append("focus")
        focused = world().get("fault") != "bare table"
        self.lens = 1 / world()["distance"] if focused else 15.0
        return focused

    @contextlib.contextmanager
    def captured_request(self, wait, flush):
        assert wait is not True
        now = world()
        self._break_down(now.get("fault"))
        # The automatic controls go a third of the way each frame.
        self.exposure = self.controls.get("ExposureTime") or self.exposure + (10000 / now["light"] - self.exposure) / 3
        self.red_gain = (
            self.controls.get("ColourGains", [0])[0] or self.red_gain + (1 / now["warmth"] - self.red_gain) / 3
        )
        light = TABLE * now["light"] * self.exposure / 10000 * (1, 1, now["warmth"] * self.red_gain)
        frame = cv2.convertScaleAbs(light ** (1 / 2.2), alpha=255)
        if self.sensor == "imx708" and abs(self.lens - 1 / now["distance"]) > 0.3:
            frame = cv2.blur(frame, (15, 15))
        metadata = {
            "ExposureTime": round(self.exposure),
            "AnalogueGain": 1.0,
            "ColourGains": (self.red_gain, 1.0),
            "LensPosition": self.lens,
        }
        yield SimpleNamespace(make_array=lambda stream: frame, get_metadata=lambda: metadata)

    def _break_down(self, fault):
        if fault == "loose ribbon":
            raise TimeoutError
        if fault in ("hangs", "freezes", "dies"):
            Path(os.environ["FAKE_CAMERA"]).with_name("stuck").touch()
        if fault == "hangs":
            threading.Event().wait()
        if fault == "freezes":  # not even another thread runs
            signal.raise_signal(signal.SIGSTOP)
        if fault == "dies":
            os._exit(1)

    def cancel_all_and_flush(self):
        self.calls.append("cancel")

    def close(self):
        self.calls.append("close")
        if world().get("close") == "hangs":
            threading.Event().wait()
