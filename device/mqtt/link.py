"""The table's side of MQTT: it publishes the public snapshot and events, and takes commands."""

import threading
from pathlib import Path

import msgspec
from paho.mqtt.client import MQTTMessage

from brickref.device.i18n import Words
from brickref.device.mqtt.connection import Connection
from brickref.device.mqtt.home_assistant import HomeAssistant
from brickref.device.mqtt.table_name import TableName
from brickref.device.parts import Inbox, Reply, Update
from brickref.device.parts.announcements import Announcement
from brickref.device.parts.gate import Gate
from brickref.device.settings import model
from brickref.game.model.events import Event, Request
from brickref.game.model.preferences import Preferences
from brickref.game.model.rules import PUBLIC
from brickref.game.model.signals import Trouble
from brickref.game.model.snapshot import Snapshot


class MqttLink:
    def __init__(self, settings: model.Mqtt, preferences: Preferences, data: Path, inbox: Inbox) -> None:
        self._gate = Gate(inbox, echoes=True)
        # Anyone on the Wi-Fi can publish to a broker elsewhere that asks for no login.
        self._open_to_guests = not settings.username and not settings.on_this_machine
        self._update: Update | None = None
        self._in_order = threading.Lock()  # a reconnection must not publish an older state after a newer one
        # A fixed id makes the broker drop a dead connection, and its will, before the new one says "online".
        self._broker = broker = Connection(
            settings, f"brickref-{settings.table}", lambda why: inbox.put(Trouble("broker", (why,) if why else ()))
        )
        self._assistant = HomeAssistant(broker, settings.table, preferences)
        broker.last_will(f"{broker.root}/status", "offline")
        broker.subscribe(f"{broker.root}/command", self._command)
        broker.obstacle = TableName(settings, data).claim
        broker.on_connect = self._catch_up
        broker.start()

    def follow(self, update: Update) -> None:
        with self._in_order:
            before, self._update = self._update, update
            if before is None or before.public != update.public:
                self._publish_state()
        published = [event for event in update.events if not isinstance(event, Request)]
        for event in published:
            self._broker.publish(f"{self._broker.root}/event", _event_json(event, update.public))
        if update.announcement:
            self._announce(update.announcement, update.public)
        self._assistant.follow(update.preferences, published)

    def withdraw(self) -> None:
        """Removes the device from Home Assistant. Call it before leaving this broker for good."""
        self._assistant.withdraw()

    def close(self) -> None:
        # A clean goodbye cancels the will.
        self._broker.publish(f"{self._broker.root}/status", "offline", retain=True)
        self._broker.close()

    def _announce(self, announcement: Announcement, snapshot: Snapshot) -> None:
        root, whole = self._broker.root, Words(snapshot.language).spell(announcement)
        self._broker.publish(f"{root}/announcement", msgspec.json.encode(whole))
        for line in announcement.lines:
            call = {"event": "call", "text": line.text, "level": line.level}
            self._broker.publish(
                f"{root}/event", msgspec.json.encode(call | {"revision": snapshot.revision, "sound": None})
            )

    def _catch_up(self) -> None:
        with self._in_order:
            self._publish_state()
        self._broker.publish(f"{self._broker.root}/status", "online", retain=True)
        self._assistant.announce()

    def _publish_state(self) -> None:
        if self._update and self._broker.connected:
            self._broker.publish(f"{self._broker.root}/state", self._update.json(PUBLIC), retain=True)

    def _command(self, message: MQTTMessage) -> None:
        # A retained command would be played again at every reconnection.
        if not message.retain:
            language = self._update.preferences.language if self._update else "en"
            self._gate.submit(bytes(message.payload), self._reply, language, guest=self._open_to_guests)

    def _reply(self, reply: Reply) -> None:
        self._broker.publish(f"{self._broker.root}/reply", msgspec.json.encode(reply.as_json()))


def _event_json(event: Event, snapshot: Snapshot) -> bytes:
    fields = Words(snapshot.language).spell(event)
    assert isinstance(fields, dict)
    return msgspec.json.encode(
        {"event": event.__struct_config__.tag, **fields, "revision": snapshot.revision, "sound": event.cue}
    )
