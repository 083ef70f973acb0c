"""The camera process, from inside. It ends when its parent closes its standard input, or dies."""

import contextlib
import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import IO

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.messages import CameraReport, CameraRequest, CamerasFound, Orders
from brickref.device.camera.process import Heartbeat

_HEARTBEAT_S = 0.5
_LAST_CHANCE_S = 0.4
_BETWEEN_SURVEYS_S = 1.0
_NICENESS = 5  # the button, buzzer and screen come first


def _listen(pipe: IO[bytes], requests: "queue.SimpleQueue[CameraRequest | None]") -> None:
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            requests.put(pickle.load(pipe))
    requests.put(None)
    time.sleep(_LAST_CHANCE_S)
    os._exit(0)  # the main thread is stuck in a capture


def _survey(choice: CameraChoice, send: Callable[[CameraReport | Heartbeat], None]) -> None:
    from brickref.device.camera.survey import survey

    while True:
        for report in survey(choice):
            send(report)
            send(Heartbeat())
        time.sleep(_BETWEEN_SURVEYS_S)


def _watch(
    choice: CameraChoice,
    orders: Orders,
    requests: "queue.SimpleQueue[CameraRequest | None]",
    send: Callable[[CameraReport | Heartbeat], None],
) -> None:
    from brickref.device.camera.observer import Observer
    from brickref.device.camera.sources import CameraTrouble, attached, open_source
    from brickref.vision.process import tune_process

    tune_process()
    if choice.source == "auto":
        send(CamerasFound(tuple(attached())))
    try:
        source = open_source(choice)
    except CameraTrouble as trouble:
        send(trouble.status)
        return
    with contextlib.closing(source):
        observer = Observer(source, send, choice.fov, orders)
        next_frame = next_heartbeat = time.monotonic()
        while True:
            try:
                observer.step()
            except CameraTrouble as trouble:
                send(trouble.status)  # before closing, which can hang too
                return
            now = time.monotonic()
            if now >= next_heartbeat:
                send(Heartbeat())
                if speed := observer.pace.speed:
                    send(speed)
                next_heartbeat = now + _HEARTBEAT_S
            next_frame = max(next_frame + 1 / observer.pace.fps, now)
            with contextlib.suppress(queue.Empty):
                while request := requests.get(timeout=max(next_frame - time.monotonic(), 0)):
                    observer.handle(request)
                return


def main() -> None:
    # Libraries print. Keep the pipe to ourselves, and let them have the log.
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    # On Windows a library that looks at standard input while it loads would wait for the thread that reads it.
    from_parent = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops its child in good order

    def send(message: CameraReport | Heartbeat) -> None:
        pickle.dump(message, pipe)
        pipe.flush()

    try:
        choice, orders = pickle.load(from_parent)
        requests: queue.SimpleQueue[CameraRequest | None] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(from_parent, requests), daemon=True).start()
        if sys.platform != "win32":
            os.nice(_NICENESS)
        if choice.survey:
            _survey(choice, send)
        else:
            _watch(choice, orders, requests, send)
    except (BrokenPipeError, EOFError):
        pass
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)  # picamera2 closes itself at an ordinary exit, and that can hang


if __name__ == "__main__":
    main()
