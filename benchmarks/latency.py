"""From an MQTT command to the new state at a subscriber, against a bare round trip and a bare commit."""

import json
import multiprocessing
import queue
import socket
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import paho.mqtt.client as paho

from benchmarks.report import Report
from tests.device.mosquitto import Mosquitto
from tests.device.rig import Played

SAMPLES = 200
PACE_S = 0.025  # under the flood limit


def connect(port: int, topic: str, heard: Callable[[paho.Client, bytes], object]) -> paho.Client:
    client = paho.Client(paho.CallbackAPIVersion.VERSION2)
    client.on_socket_open = lambda _c, _d, opened: opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client.on_message = lambda client, _, message: heard(client, message.payload)
    client.connect("127.0.0.1", port)
    client.subscribe(topic)
    return client


def echo(port: int) -> None:
    connect(port, "bare/ask", lambda client, payload: client.publish("bare/answer", payload)).loop_forever()


class Asker:
    def __init__(self, port: int, ask: str, answer: str) -> None:
        self._topic, self._answers = ask, queue.SimpleQueue[float]()
        self._client = connect(port, answer, lambda *_: self._answers.put(time.perf_counter()))
        self._client.loop_start()

    def round_trip(self, command: dict[str, object]) -> float:
        time.sleep(PACE_S)
        while not self._answers.empty():
            self._answers.get()
        start = time.perf_counter()
        self._client.publish(self._topic, json.dumps(command))
        return self._answers.get(timeout=10) - start


def commit(db: sqlite3.Connection) -> float:
    time.sleep(PACE_S)
    start = time.perf_counter()
    with db:
        db.execute("REPLACE INTO state VALUES (1, randomblob(2000))")
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Mosquitto() as broker:
        multiprocessing.Process(target=echo, args=(broker.port,), daemon=True).start()
        db = sqlite3.connect(Path(folder) / "bare.db")
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE state (id PRIMARY KEY, body)")
        with Played(Path(folder) / "data", "--broker", broker.address) as played:
            played.send("new_game", game="creationary", mode=1, players=["Ana", "Ben", "Cleo"])
            bare = Asker(broker.port, "bare/ask", "bare/answer")
            table = Asker(broker.port, "brickref/table/command", "brickref/table/state")
            time.sleep(1)
            turn = [{"type": "roll", "face": "nature"}, {"type": "guessed", "player": "Ben"}, *[{"type": "undo"}] * 2]
            commands = [turn[n % len(turn)] | {"id": n} for n in range(SAMPLES)]
            samples = [(bare.round_trip(command), commit(db), table.round_trip(command)) for command in commands]
    trip, saving, ours = (statistics.median(column) * 1000 for column in zip(*samples, strict=True))
    report = Report()
    report.figure("bare paho round trip, median", trip, "ms")
    report.figure("bare SQLite commit, median", saving, "ms")
    report.figure("command to new state at a subscriber, median", ours, "ms", 3 * trip + saving)
    report.finish()


if __name__ == "__main__":
    main()
