"""The keeper's `Radio`, on NetworkManager. The numbers are those of its D-Bus interface."""

import os
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from jeepney import DBusErrorResponse

from brickref.device.wifi import profiles
from brickref.device.wifi.bus import Bus, plain
from brickref.device.wifi.keeper import Links
from brickref.device.wifi.logins import new_login
from brickref.device.wifi.messages import Failure, Login, Network, Security

ROOT = "/org/freedesktop/NetworkManager"
SETTINGS = f"{ROOT}/Settings"
ANY = "/"
SCAN_S, CONNECT_S, STOP_S, POLL_S = 15.0, 90.0, 10.0, 0.5

_WIFI_DEVICE = 2
_FAILED = 120  # a state of a device
_ACTIVATED, _DEACTIVATED = 2, 4  # states of a connection
_TO_DISK = 1
_PRIVACY, _PSK, _SAE, _OWE_OPTIONAL = 0x1, 0x100, 0x400, 0x1000  # what an access point offers
_NO_ADDRESS, _NO_SECRETS, _THROWN_OUT, _NOT_FOUND = 5, 7, 8, 53  # why a device has failed


@dataclass(frozen=True)
class _Saved:
    """A Wi-Fi profile that NetworkManager has."""

    path: str
    id: str
    ssid: bytes
    hidden: bool
    automatic: bool
    used_at: int


class NetworkManager:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._heard: dict[bytes, Network] = {}
        self._hidden: set[bytes] = set()  # NetworkManager lists one like any other, once it has answered

    def links(self) -> Links:
        manager = self._bus.properties(ROOT, "")
        active = [self._active(path) for path in manager.get("ActiveConnections", ())]
        working = [each for each in active if each.get("State") == _ACTIVATED]
        cable = any(each["Type"] == "802-3-ethernet" for each in working)
        # Any radio's connection counts, and so does a network that someone else has set the Pi to offer.
        for each in working:
            if each["Type"] == profiles.WIFI:
                heard = self._bus.properties(each["SpecificObject"], "AccessPoint")
                return Links("own" if each["Id"] == profiles.OWN_ID else "home", _name(heard.get("Ssid", b"")), cable)
        if not self._device():
            return Links("no_radio", cable=cable)
        if not (manager["WirelessEnabled"] and manager["WirelessHardwareEnabled"]):
            return Links("off", cable=cable)
        return Links("joining" if any(each.get("Type") == profiles.WIFI for each in active) else "searching", "", cable)

    def own_login(self) -> Login:
        own = self._own()
        (secrets,) = self._bus.call(own.path, "Settings.Connection", "GetSecrets", "s", profiles.SECURITY)
        return Login(_name(own.ssid), plain(secrets[profiles.SECURITY])["psk"])

    def knows_a_network(self) -> bool:
        return any(each.automatic for each in self._saved())

    def scan(self, hidden: str = "") -> tuple[Network, ...]:
        device = self._device()

        def wireless() -> dict[str, Any]:
            return self._bus.properties(device, "Device.Wireless")

        options = {}
        if hidden:
            self._hidden.add(hidden.encode())
            options["ssids"] = "aay", [hidden.encode()]
        before = wireless().get("LastScan")
        with suppress(DBusErrorResponse):  # it refuses while it connects, and then what it has heard must do
            self._bus.call(device, "Device.Wireless", "RequestScan", "a{sv}", options)
            _wait(lambda: wireless().get("LastScan") != before, SCAN_S)
        points = filter(None, (self._bus.properties(path, "AccessPoint") for path in wireless()["AccessPoints"]))
        own = self._own().ssid
        self._heard = {}
        for point in sorted(points, key=lambda each: -each["Strength"]):
            if (ssid := point["Ssid"]).strip(b"\0") and ssid != own:
                self._heard.setdefault(ssid, Network(_name(ssid), _security(point), point["Strength"]))
        return tuple(self._heard.values())

    def phones(self) -> int:
        """NetworkManager does not know, so `iw` asks the kernel."""
        interface = self._bus.properties(self._device(), "Device")["Interface"]
        listing = subprocess.run(["iw", "dev", interface, "station", "dump"], capture_output=True, timeout=STOP_S)
        return sum(line.startswith(b"Station ") for line in listing.stdout.splitlines())

    def start_own(self) -> None:
        self._activate(self._own())

    def stop_own(self) -> None:
        device = self._device()
        active = self._bus.properties(device, "Device")["ActiveConnection"]
        if self._active(active).get("Id") == profiles.OWN_ID:
            self._bus.call(ROOT, "", "DeactivateConnection", "o", active)
            _wait(lambda: self._bus.properties(device, "Device")["ActiveConnection"] != active, STOP_S)

    def join_known(self) -> None:
        """After a few failures NetworkManager leaves a profile alone until it is asked."""
        for each in sorted(self._saved(), key=lambda each: -each.used_at):
            if self.links().radio == "home":
                return
            if each.automatic and (each.hidden or each.ssid in self._heard):
                with suppress(DBusErrorResponse):  # such as a profile that is tied to another radio
                    self._activate(each)

    def join(self, login: Login) -> Failure | None:
        device = self._device()
        ssid, network = next(each for each in self._heard.items() if each[1].name == login.name)
        profile = profiles.home(ssid, login.password, network.security, hidden=ssid in self._hidden)
        with self._bus.signals(device, "Device", "StateChanged") as changes:
            # A volatile profile is gone as soon as it fails, or the power does.
            arguments = profile, device, ANY, {"persist": ("s", "volatile")}
            try:
                path, active, _ = self._bus.call(ROOT, "", "AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", *arguments)
            except DBusErrorResponse:
                return "failed"
            if not self._comes_up(active):
                reasons = [reason for state, _, reason in (change.body for change in changes) if state == _FAILED]
                return _failure(reasons[-1], network.security) if reasons else "failed"
        self._bus.call(path, "Settings.Connection", "Update2", "a{sa{sv}}ua{sv}", {}, _TO_DISK, {})
        for older in self._saved():
            if (older.id, older.ssid) == (profiles.HOME_ID, ssid) and older.path != path:
                self._bus.call(older.path, "Settings.Connection", "Delete")
        os.sync()  # families pull the plug
        return None

    def _device(self) -> str:
        """The first radio that NetworkManager manages, or "" if there is none."""
        for path in self._bus.call(ROOT, "", "GetDevices")[0]:
            device = self._bus.properties(path, "Device")
            if device.get("DeviceType") == _WIFI_DEVICE and device["Managed"]:
                return str(path)
        return ""

    def _active(self, path: str) -> dict[str, Any]:
        return {} if path == ANY else self._bus.properties(path, "Connection.Active")

    def _saved(self) -> list[_Saved]:
        saved = []
        for path in self._bus.call(SETTINGS, "Settings", "ListConnections")[0]:
            with suppress(DBusErrorResponse, KeyError):  # it has just gone, is another user's, or is not for Wi-Fi
                (profile,) = self._bus.call(path, "Settings.Connection", "GetSettings")
                about, wifi = plain(profile["connection"]), plain(profile[profiles.WIFI])
                hidden, automatic = wifi.get("hidden", False), about.get("autoconnect", True)
                saved.append(_Saved(path, about["id"], wifi["ssid"], hidden, automatic, about.get("timestamp", 0)))
        return saved

    def _own(self) -> _Saved:
        """The profile of the table's own network. It is made once, so phones that have joined it can do so again."""
        for each in self._saved():
            if each.id == profiles.OWN_ID:
                return each
        self._bus.call(SETTINGS, "Settings", "AddConnection", "a{sa{sv}}", profiles.own(new_login()))
        os.sync()
        return next(each for each in self._saved() if each.id == profiles.OWN_ID)

    def _activate(self, saved: _Saved) -> None:
        self._comes_up(self._bus.call(ROOT, "", "ActivateConnection", "ooo", saved.path, self._device(), ANY)[0])

    def _comes_up(self, active: str) -> bool:
        """Waits for a connection to work or fail. One that does neither is stopped."""
        if not _wait(lambda: self._active(active).get("State", _DEACTIVATED) >= _ACTIVATED, CONNECT_S):
            self._bus.call(ROOT, "", "DeactivateConnection", "o", active)
        return self._active(active).get("State") == _ACTIVATED


def _wait(done: Callable[[], bool], seconds: float) -> bool:
    end = time.monotonic() + seconds
    while not done():
        if time.monotonic() >= end:
            return False
        time.sleep(POLL_S)
    return True


def _failure(reason: int, security: Security) -> Failure:
    # WPA3 checks the password before it lets a radio in at all, so a wrong one looks like silence.
    if reason in (_NO_SECRETS, _THROWN_OUT) or (reason, security) == (_NOT_FOUND, "wpa3"):
        return "wrong_password"
    return "no_address" if reason == _NO_ADDRESS else "failed"


def _name(ssid: bytes) -> str:
    """A network's name may be any bytes at all."""
    return "".join(
        each if each.isprintable() else "\N{REPLACEMENT CHARACTER}" for each in ssid.decode(errors="replace")
    )


def _security(point: dict[str, Any]) -> Security:
    offers = point["WpaFlags"] | point["RsnFlags"]
    if offers & _PSK:
        return "wpa2"
    if offers & _SAE:
        return "wpa3"
    return "unsupported" if point["Flags"] & _PRIVACY or offers & ~_OWE_OPTIONAL else "open"
