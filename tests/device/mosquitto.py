"""A real Mosquitto on loopback, and a client that listens to everything on it."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import paho.mqtt.client as paho

PATIENCE_S = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Mosquitto:
    def __init__(self, *, login=None, tls=False, acl=None):
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self._folder = Path(tempfile.mkdtemp())
        self.certificate = self._folder / "certificate.pem"
        self._spies = []
        lines = [f"listener {self.port} 127.0.0.1", "set_tcp_nodelay true", f"allow_anonymous {str(not login).lower()}"]
        if os.geteuid() == 0:
            lines.append("user root")
        if login:
            subprocess.run(["mosquitto_passwd", "-b", "-c", self._folder / "logins", *login], check=True)
            lines.append(f"password_file {self._folder / 'logins'}")
        if acl:
            (self._folder / "acl").write_text(acl)
            lines.append(f"acl_file {self._folder / 'acl'}")
        if tls:
            key = self._folder / "key.pem"
            make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=broker -addext subjectAltName=IP:127.0.0.1"
            subprocess.run([*make.split(), "-keyout", key, "-out", self.certificate], check=True, capture_output=True)
            lines += [f"certfile {self.certificate}", f"keyfile {key}"]
        (self._folder / "broker.conf").write_text("\n".join(lines) + "\n")

    def start(self):
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "mosquitto is missing; `make test` installs it"
        self.process = subprocess.Popen([program, "-c", self._folder / "broker.conf"], stderr=subprocess.DEVNULL)
        deadline = time.monotonic() + PATIENCE_S
        while True:
            try:
                return socket.create_connection(("127.0.0.1", self.port)).close()
            except ConnectionRefusedError:
                assert self.process.poll() is None and time.monotonic() < deadline, "mosquitto did not start"
                time.sleep(0.01)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def spy(self, table="table"):
        self._spies.append(Spy(self.port, table))
        return self._spies[-1]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for spy in self._spies:
            spy.client.disconnect()
        self.kill()
        shutil.rmtree(self._folder)


class Spy:
    def __init__(self, port, table):
        self.root, self.messages, subscribed = f"brickref/{table}", [], []
        self.client = paho.Client(paho.CallbackAPIVersion.VERSION2)
        self.client.reconnect_delay_set(1, 1)
        self.client.on_connect = lambda client, *_: client.subscribe("#")
        self.client.on_subscribe = lambda *_: subscribed.append(True)
        self.client.on_message = lambda _client, _data, message: self.messages.append(message)
        self.client.connect("127.0.0.1", port)
        self.client.loop_start()
        deadline = time.monotonic() + PATIENCE_S
        while not subscribed:
            assert time.monotonic() < deadline
            time.sleep(0.002)

    def payloads(self, topic):
        topic = topic if topic.startswith("homeassistant/") else f"{self.root}/{topic.lstrip('/')}"
        return [message.payload for message in list(self.messages) if message.topic == topic]

    def all(self, topic):
        return [json.loads(payload) for payload in self.payloads(topic)]

    @property
    def state(self):
        return json.loads([b"{}", *self.payloads("state")][-1])

    @property
    def status(self):
        return [b"", *self.payloads("status")][-1].decode()

    def send(self, command, **options):
        payload = command if isinstance(command, bytes) else json.dumps(command)
        self.client.publish(f"{self.root}/command", payload, **options)
