"""The connection profiles that the table gives NetworkManager, in the form in which D-Bus carries them."""

from typing import Any

from brickref.device.wifi.messages import Login, Security

Profile = dict[str, dict[str, tuple[str, Any]]]

WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"
OWN_ID = "brickref-own"  # systemd/install.sh removes it by this name
HOME_ID = "brickref-home"
_OFF = 1  # of protected management frames, with which a Pi's radio fails to start a network


def own(login: Login) -> Profile:
    """WPA2 on channel 6, which every country allows and every phone can join."""
    return {
        "connection": {"id": ("s", OWN_ID), "type": ("s", WIFI), "autoconnect": ("b", False)},
        WIFI: {"ssid": ("ay", login.name.encode()), "mode": ("s", "ap"), "band": ("s", "bg"), "channel": ("u", 6)},
        SECURITY: {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", login.password),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": ("i", _OFF),
        },
        "ipv4": {"method": ("s", "shared")},
        "ipv6": {"method": ("s", "disabled")},
    }


def home(ssid: bytes, password: str, security: Security, *, hidden: bool) -> Profile:
    profile: Profile = {
        "connection": {"id": ("s", HOME_ID), "type": ("s", WIFI)},
        WIFI: {"ssid": ("ay", ssid), "hidden": ("b", hidden)},
        "ipv4": {"method": ("s", "auto"), "may-fail": ("b", False)},  # the code that phones scan holds this address
    }
    if security != "open":
        profile[SECURITY] = {"key-mgmt": ("s", "sae" if security == "wpa3" else "wpa-psk"), "psk": ("s", password)}
    return profile
