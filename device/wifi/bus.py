"""Calls NetworkManager over the system's D-Bus, where, unlike on a command line, no other user can see a password."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Message, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

NAME = "org.freedesktop.NetworkManager"
CALL_S = 25.0
_GONE = ("UnknownMethod", "UnknownObject")


class Bus:
    """An `interface` is given by what follows NetworkManager's name, such as "Device"."""

    def __init__(self) -> None:
        self._connection = open_dbus_connection("SYSTEM")

    def call(self, path: str, interface: str, method: str, signature: str | None = None, *arguments: Any) -> Any:
        address = DBusAddress(path, NAME, _full(interface))
        return self._send(new_method_call(address, method, signature, arguments))

    def properties(self, path: str, interface: str) -> dict[str, Any]:
        """Empty if the object has gone, as access points and connections do at any moment."""
        address = DBusAddress(path, NAME, "org.freedesktop.DBus.Properties")
        try:
            return plain(self._send(new_method_call(address, "GetAll", "s", (_full(interface),)))[0])
        except DBusErrorResponse as error:
            if error.name.endswith(_GONE):
                return {}
            raise

    @contextmanager
    def signals(self, path: str, interface: str, member: str) -> Iterator[deque[Message]]:
        """Collects these signals, which arrive during any other call."""
        rule = MatchRule(type="signal", path=path, interface=_full(interface), member=member)
        self._send(message_bus.AddMatch(rule))
        try:
            with self._connection.filter(rule, bufsize=100) as heard:
                yield heard
        finally:
            self._send(message_bus.RemoveMatch(rule))

    def _send(self, message: Message) -> Any:
        return unwrap_msg(self._connection.send_and_get_reply(message, timeout=CALL_S))


def plain(variants: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    """The values without their D-Bus types."""
    return {name: value for name, (_, value) in variants.items()}


def _full(interface: str) -> str:
    return f"{NAME}.{interface}".removesuffix(".")
