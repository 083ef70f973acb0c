"""Keeps the table connected to its broker, which a phone may change while it runs."""

import threading
from pathlib import Path

from msgspec.structs import asdict

from brickref.device.mqtt.link import MqttLink
from brickref.device.mqtt.trial import try_broker
from brickref.device.parts import Inbox, Update
from brickref.device.service import own_login
from brickref.device.settings import Settings, model, write_settings
from brickref.game.model.signals import Report, Trouble
from brickref.game.model.text import Text, text

# The usual sentences send their reader to settings.toml, or promise another try.
_FOR_THE_FORM = {
    "broker_away": "broker_not_there",
    "broker_refused": "broker_wrong_login",
    "settings_unsaved": "broker_unsaved",
}


def _for_the_form(problem: Text) -> Text:
    if problem.params.get("cause") == "Unsupported protocol version":
        return text("broker_too_old")
    return Text(_FOR_THE_FORM.get(problem.code, problem.code), problem.params)


class Broker:
    """The `Part` that holds the link to the broker, and replaces it when the broker changes."""

    def __init__(self, settings: Settings, data: Path, inbox: Inbox) -> None:
        self.settings, self._preferences = settings.mqtt, settings.preferences
        self._data, self._inbox = data, inbox
        self._changing = threading.Lock()
        self._link = self._new_link()

    def follow(self, update: Update) -> None:
        self._preferences = update.preferences
        if link := self._link:
            link.follow(update)

    def close(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()

    def connect(self, wanted: model.Mqtt) -> Text | None:
        """Moves to the home's broker, once a trial has proved the login. If there is a problem, nothing has changed."""
        with self._changing:
            problem = self._blocked() or try_broker(wanted, home_assistant=True) or self._move_to(wanted)
        return problem and _for_the_form(problem)

    def disconnect(self) -> Text | None:
        """Leaves the home's broker for the `fallback`."""
        with self._changing:
            problem = self._blocked() or self._move_to(self.fallback())
        return problem and _for_the_form(problem)

    def fallback(self) -> model.Mqtt:
        """The table's own broker, or no broker where the installer has set none up."""
        return own_login.own_broker(self._data, self.settings) or model.Mqtt(table=self.settings.table)

    def _blocked(self) -> Text | None:
        return text("broker_mend_first") if self.settings.blocked else None

    def _move_to(self, wanted: model.Mqtt) -> Text | None:
        try:
            if own_login.is_ours(self.settings):
                own_login.keep(self._data, self.settings)
        except OSError as error:
            return text("broker_unsaved", cause=error.strerror or str(error))
        if problem := write_settings(self._data, {"mqtt": asdict(wanted)}):
            return problem
        if self._link and (not wanted.broker or wanted.address != self.settings.address):
            self._link.withdraw()
        self.close()
        self._inbox.put(Trouble("broker"))
        self.settings = wanted
        self._link = self._new_link()
        self._inbox.put(Report())  # any update gives the new link the state to publish
        return None

    def _new_link(self) -> MqttLink | None:
        return MqttLink(self.settings, self._preferences, self._data, self._inbox) if self.settings.broker else None
