"""Tries a broker and its login, under an id of its own, so that no running table is disturbed."""

import queue
import secrets
import threading
from contextlib import closing

from brickref.device.mqtt.connection import Connection
from brickref.device.settings import model
from brickref.game.model.text import Text, text

CONNECT_S = 6.0
ECHO_S = 3.0


def try_broker(mqtt: model.Mqtt, *, home_assistant: bool = False) -> Text | None:
    """What is wrong, if anything.

    A broker lets in a login that may not publish, and then drops its messages in silence. So a message is sent under
    each branch of topics that the table uses, and must come back.
    """
    outcomes: queue.SimpleQueue[Text | None] = queue.SimpleQueue()
    name = f"check-{secrets.token_hex(4)}"
    with closing(Connection(mqtt, f"brickref-{name}", outcomes.put)) as connection:
        branches = (connection.root, "homeassistant") if home_assistant else (connection.root,)
        echoes = {branch: threading.Event() for branch in branches}
        for branch in branches:
            connection.subscribe(f"{branch}/{name}", lambda message: echoes[message.payload.decode()].set())
        connection.on_connect = lambda: outcomes.put(None)
        connection.start()
        try:
            if problem := outcomes.get(timeout=CONNECT_S):
                return problem
        except queue.Empty:
            return text("broker_away", broker="{}:{}".format(*mqtt.address))
        for branch in branches:
            connection.publish(f"{branch}/{name}", branch)
            if not echoes[branch].wait(ECHO_S):
                return text("broker_forbids", topics=f"{branch}/#")
    return None
