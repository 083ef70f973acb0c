"""What the Network screen shows: the Wi-Fi, the address, and the login that a mirror or Home Assistant needs."""

from brickref.device.app.broker import Broker
from brickref.device.parts import Inbox, Update
from brickref.device.service.own_login import is_ours
from brickref.device.settings import model
from brickref.device.web.address import reachable_host
from brickref.game.model.signals import Report
from brickref.game.model.text import Text, text


def logins(mqtt: model.Mqtt, address: str | None) -> tuple[Text, ...]:
    lines = [text("login_address", address=address) if address else text("login_no_network")]
    if not mqtt.broker:
        return (*lines, text("login_no_broker"))
    host, port = mqtt.address
    lines.append(text("login_broker", host=address if address and mqtt.on_this_machine else host, port=port))
    if mqtt.username:
        lines.append(text("login_user", user=mqtt.username))
    if is_ours(mqtt):  # the password of a home's own broker often opens Home Assistant too, and any child can look here
        lines.append(text("login_password", password=mqtt.password))
    return (*lines, text("login_table", table=mqtt.table))


class Logins:
    """Looks the address up while that screen is open, so it is never out of date."""

    def __init__(self, broker: Broker, inbox: Inbox) -> None:
        self._broker, self._inbox = broker, inbox

    def follow(self, update: Update) -> None:
        if update.menu == "network":
            wifi = update.status.wifi.state
            lines = (*([wifi] if wifi else []), *logins(self._broker.settings, reachable_host("")))
            if update.status.laptop:
                lines = tuple(line for line in lines if line.code != "login_no_broker")
            if lines != update.status.logins:
                self._inbox.put(Report(logins=lines))

    def close(self) -> None:
        pass
