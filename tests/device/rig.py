"""A whole table for tests: mock pins, a stepped camera, real SQLite, loopback only."""

import json
import queue
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

from gpiozero.pins.mock import MockFactory, MockPWMPin
from msgspec.structs import replace

from brickref.device.app.referee import Referee, RunOptions
from brickref.device.camera.stepped import SteppedCamera
from brickref.device.demo.player import FakeClock, ScriptedPlayer
from brickref.device.i18n import Words
from brickref.device.parts import Submission
from brickref.device.settings import Settings, model
from brickref.game import decode

BRICKREF = [sys.executable, "-m", "brickref.device.cli"]
PATIENCE_S = 30


def until(holds, meanwhile=lambda: None):
    """For real threads and processes. Returns what `holds` gave."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := holds()):
        assert time.monotonic() < deadline, "it never happened"
        meanwhile()
        time.sleep(0.005)
    return result


def settings_for(camera="none", **changes):
    return replace(
        Settings(camera=model.CameraSettings(str(camera)), phones=model.PhoneSettings("127.0.0.1:0")), **changes
    )


class Rig(ScriptedPlayer):
    def pin(self, name):
        return self.referee.options.pin_factory.pin(getattr(self.referee.options.settings.pins, name))

    def send(self, type, **fields):
        """Returns the reply, once the command is on disk."""
        sent, replies = decode(json.dumps({"type": type, **fields})), queue.SimpleQueue()
        self.referee.inbox.post(Submission(sent.command, sent.id, sent.revision, replies.put))
        self.until(lambda: not replies.empty())
        return replies.get()

    def until(self, holds):
        return until(holds, self.referee.loop.turn)

    @property
    def problems(self):
        return [Words().say(problem) for problem in self.snapshot.problems]

    @contextmanager
    def running(self):
        """Turns the loop on a thread while the test waits on a browser. The clock stands still."""
        stop = threading.Event()

        def turn():
            while not stop.is_set():
                self.referee.loop.turn(0.02)

        thread = threading.Thread(target=turn)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()


@contextmanager
def rig(data, camera="none", *, welcome=False, wifi_socket="", **settings):
    clock, pins = FakeClock(), MockFactory(pin_class=MockPWMPin)
    options = RunOptions(
        data, settings_for(camera, **settings), (), welcome, 1, clock, SteppedCamera, pins, wifi_socket=wifi_socket
    )
    with Referee(options) as referee:
        yield Rig(referee, clock)


class Played:
    """`brickref play` as a process of its own."""

    def __init__(self, data, *flags):
        arguments = ["play", "--headless", "--camera", "none", "--listen", "127.0.0.1:0", "--data", str(data), *flags]
        self.process = subprocess.Popen(
            [*BRICKREF, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        self.join_url = line.split()[-1]
        self.address, self.code = self.join_url.split("/#")

    def ask(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.code}", "Content-Type": "application/json"}
        request = urllib.request.Request(self.address + path, body and json.dumps(body).encode(), headers)
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request, timeout=PATIENCE_S
            ) as reply:
                return json.load(reply)
        except urllib.error.HTTPError as refusal:
            return json.load(refusal)

    def send(self, type, **fields):
        return self.ask("/api/command", {"type": type, **fields})

    @property
    def state(self):
        return self.ask("/api/state")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
