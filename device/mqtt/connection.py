"""A connection to the broker that never blocks its caller, and reconnects by itself."""

import socket
import ssl
import threading
import time
from collections.abc import Callable
from typing import Any

import paho.mqtt.client as paho
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from brickref.device.settings import model
from brickref.game.model.text import Text, text

KEEPALIVE_S = 10
FIRST_RETRY_S, LONGEST_RETRY_S = 1.0, 4.0
MOST_UNSENT = 1000  # a broker that has frozen is noticed only when the keepalive runs out


class Connection:
    """One MQTT client.

    The callbacks run on its own threads. `troubled` is told what is wrong, and None once all is well.
    """

    def __init__(self, settings: model.Mqtt, client_id: str, troubled: Callable[[Text | None], None]) -> None:
        self.root = f"brickref/{settings.table}"
        self.on_connect: Callable[[], None] = lambda: None  # also called once a frozen broker has thawed
        self.obstacle: Callable[[], Text | None] = lambda: None  # asked before each attempt to connect; it may wait
        self.connected = False
        self._closing, self._lost, self._acknowledged = threading.Event(), threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, name="broker", daemon=True)
        self._settings, self._troubled = settings, troubled
        self._broker = "{}:{}".format(*settings.address)
        self._topics: list[str] = []
        self._problem: Text | None = None
        self._unsent, self._dropped = 0, False
        # Only MQTT 5 says whether a message that arrives live was published as retained.
        self._client = client = paho.Client(
            CallbackAPIVersion.VERSION2, client_id=client_id, protocol=paho.MQTTv5, reconnect_on_failure=False
        )
        client.suppress_exceptions = True
        client.on_connect = self._connected
        client.on_unsubscribe = lambda *_: self._acknowledged.set()
        client.on_disconnect = self._disconnected
        client.on_publish = self._sent
        client.on_socket_open = _no_delay
        if settings.username:
            client.username_pw_set(settings.username, settings.password)

    def subscribe(self, topic: str, take: Callable[[paho.MQTTMessage], None]) -> None:
        self._topics.append(topic)
        self._client.message_callback_add(topic, lambda _client, _data, message: take(message))

    def last_will(self, topic: str, payload: str) -> None:
        self._client.will_set(topic, payload, qos=1, retain=True)

    def start(self) -> None:
        if self._settings.tls:
            try:
                self._client.tls_set(ca_certs=self._settings.ca_file or None)
            except (OSError, ValueError) as error:
                self._report(text("broker_tls", cause=getattr(error, "strerror", None) or str(error)))
                return
        self._thread.start()

    def publish(self, topic: str, payload: bytes | str, *, retain: bool = False) -> None:
        """Publishes a message, or drops it while the broker is away.

        The state is sent afresh when the broker is back, and old events would only mislead.
        """
        if self._unsent >= MOST_UNSENT:
            self._dropped = True
        elif self.connected:
            self._unsent += 1
            self._client.publish(topic, payload, retain=retain)

    def round_trip(self, patience_s: float) -> bool:
        """Waits until the broker has dealt with all that was sent before. Not for the callbacks' thread."""
        self._acknowledged.clear()
        self._client.unsubscribe(f"{self.root}/nothing")
        return self._acknowledged.wait(patience_s)

    def close(self) -> None:
        self._troubled = lambda problem: None
        self._closing.set()
        self._client.disconnect()
        if self.connected:  # otherwise the thread may be stuck looking up a host, and stopping must not wait for that
            self._thread.join(0.4)

    def _keep_connected(self) -> None:
        """Reconnects until it is closed. paho could do that itself, but would not ask for an `obstacle` first."""
        retry_s = FIRST_RETRY_S
        while not self._closing.is_set():
            began = time.monotonic()
            if problem := self.obstacle() or self._stay_connected():
                self._report(problem)
            if time.monotonic() - began > KEEPALIVE_S:
                retry_s = FIRST_RETRY_S
            self._closing.wait(retry_s)
            retry_s = min(2 * retry_s, LONGEST_RETRY_S)

    def _stay_connected(self) -> Text | None:
        """Connects, and returns once the connection has ended. If it could not begin, returns why."""
        if self._closing.is_set():
            return None
        self._lost.clear()
        try:
            self._client.connect(*self._settings.address, keepalive=KEEPALIVE_S, clean_start=True)
        except ssl.SSLCertVerificationError as error:
            return text("broker_tls", cause=error.verify_message)
        except (ssl.SSLError, ConnectionResetError):  # something listens there, but makes nothing of the handshake
            return text("broker_not_tls" if self._settings.tls else "broker_away", broker=self._broker)
        except (OSError, ValueError):
            return text("broker_away", broker=self._broker)
        self._client.loop_start()
        if self._closing.is_set():
            self._client.disconnect()
        self._lost.wait()
        self._client.loop_stop()
        return None

    def _connected(self, client: paho.Client, _data: object, _flags: object, reason: ReasonCode, _more: object) -> None:
        if reason.is_failure:
            self._report(text("broker_refused", broker=self._broker, cause=str(reason)))
            return
        self.connected, self._unsent, self._dropped = True, 0, False
        for topic in self._topics:
            client.subscribe(topic, options=SubscribeOptions(qos=1, retainAsPublished=True))
        self._report(None)
        self.on_connect()

    def _disconnected(self, _client: object, _data: object, _flags: object, reason: ReasonCode, _more: object) -> None:
        hung_up = not (self.connected or self._settings.tls or reason == "Keep alive timeout")
        self.connected = False
        self._report(self._problem or text("broker_hung_up" if hung_up else "broker_away", broker=self._broker))
        self._lost.set()

    def _sent(self, *_: object) -> None:
        self._unsent = max(0, self._unsent - 1)
        if self._dropped and self._unsent < MOST_UNSENT // 2:  # it has thawed before the keepalive ran out
            self._dropped = False
            self.on_connect()

    def _report(self, problem: Text | None) -> None:
        if problem != self._problem:
            self._problem = problem
            self._troubled(problem)


def _no_delay(_client: paho.Client, _data: object, opened: Any) -> None:
    """Switches off Nagle's algorithm, which paho leaves on and which holds a small message back for 40 ms."""
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
