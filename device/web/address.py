"""Finds the address at which phones reach this machine, by asking the kernel. Nothing is sent."""

from collections.abc import Iterable
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

ROUTES = Path("/proc/net/route")
EVERYWHERE = ("", "0.0.0.0", "::")
_NOT_FOR_PHONES = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "tun",
    "utun",
    "wg",
    "tailscale",
    "zt",
    "bridge",
    "Hyper-V",
    "VirtualBox",
    "VMware",
    "TAP-",
    "Tailscale",
    "WireGuard",
)
_DEFAULT_ROUTE = "00000000"


def reachable_host(listening_on: str) -> str | None:
    """The host part of the page's URL, or None while there is no network."""
    if listening_on in EVERYWHERE:
        return home_address(_addresses(), _default_interfaces())
    return f"[{listening_on}]" if ":" in listening_on else listening_on


def home_address(addresses: Iterable[tuple[str, str]], default_interfaces: set[str]) -> str | None:
    """The likeliest of these (interface, address) pairs to be on the family's own network."""

    def drawbacks(candidate: tuple[str, str]) -> tuple[bool, ...]:
        interface, address = candidate[0], IPv4Address(candidate[1])
        return (
            interface.startswith(_NOT_FOR_PHONES),
            address.is_link_local,
            not address.is_private,
            interface not in default_interfaces,
        )

    candidates = [pair for pair in addresses if not IPv4Address(pair[1]).is_loopback]
    return min(candidates, key=drawbacks)[1] if candidates else None


def _addresses() -> list[tuple[str, str]]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a service's sandbox can forbid the question
        return []
    return [(adapter.nice_name, ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]


def _default_interfaces() -> set[str]:
    try:
        routes = [line.split() for line in ROUTES.read_text().splitlines()]
    except OSError:  # not Linux
        return set()
    return {route[0] for route in routes if route[1:2] == [_DEFAULT_ROUTE]}
