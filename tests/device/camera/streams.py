"""A phone's camera app on loopback: a real MJPEG stream, behind a password."""

import base64
import threading
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2

from brickref.device.simulator import Film, LegoDie, Scene
from tests.device.rig import until

PASSWORD = "hunter@2"


def jpeg(frame):
    return cv2.imencode(".jpg", frame)[1].tobytes()


class CameraApp(ThreadingHTTPServer):
    """Sends what it is given to `show`, and then the last of that again and again, while it is `on`."""

    def __init__(self, frame, fps=10):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.on, self.fps, self.sent, self.calls = True, fps, 0, 0
        self.stalled = 0  # this many of the first calls stay open and get nothing more, as when the Wi-Fi drops
        self.frames = deque([jpeg(frame)])
        self.address = f"http://ana:{PASSWORD}@127.0.0.1:{self.server_port}/video?key={PASSWORD}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def show(self, frames):
        self.frames.extend([jpeg(frame) for frame in frames])

    def __exit__(self, *_):
        self.on = False
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        app = self.server
        call = app.calls = app.calls + 1
        if not app.on:
            return
        if self.headers["Authorization"] != "Basic " + base64.b64encode(f"ana:{PASSWORD}".encode()).decode():
            self.answer(401, "WWW-Authenticate", 'Basic realm="camera"')
            return
        self.answer(200, "Content-Type", "multipart/x-mixed-replace; boundary=frame")
        with suppress(OSError):
            while app.on:
                frame = app.frames.popleft() if len(app.frames) > 1 else app.frames[0]
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(frame)
                if call > app.stalled:
                    self.wfile.write(head + frame + b"\r\n")
                    app.sent += 1
                time.sleep(1 / app.fps)

    def answer(self, status, header, value):
        self.send_response(status)
        self.send_header(header, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def rolled_under_a_phone(play):
    """Throws a green tile under a camera app. `play` starts a table with some flags. Returns its last snapshot."""
    film = list(Film(Scene()).rest().throw(LegoDie("nature", at=(150, 0))).rest())
    still, throw = film[0], [jpeg(frame) for frame in film[:1] * 10 + film + film[-1:] * 10]
    with CameraApp(still) as app, play("--camera", app.address) as table:

        def state():
            time.sleep(0.1)
            return table.state

        until(lambda: state()["camera"] == "waiting")
        assert table.send("new_game", game="creationary", mode=1, players=["Ana", "Ben", "Cy"])["ok"]
        # A busy machine can miss a throw of one second, so the die is thrown until it is read.
        until(lambda: state()["category"], meanwhile=lambda: len(app.frames) > 1 or app.frames.extend(throw))
        return table.state
