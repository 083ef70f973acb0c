"""A phone and a home's router, each with a simulated radio in a network namespace that pi_hardware.sh has made."""

import ctypes
import hashlib
import os
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from phone import ask

CLONE_NEWNET = 0x40000000
_running = {"phone": [], "router": []}
_page_closed = threading.Event()


def _command(who, words):
    return ["ip", "netns", "exec", who, *words.split()]


def _run(who, words):
    return subprocess.run(_command(who, words), capture_output=True, text=True)


def _start(who, words):
    _running[who].append(subprocess.Popen(_command(who, words), stdout=subprocess.DEVNULL))


def _stop(who):
    while _running[who]:
        process = _running[who].pop()
        process.terminate()
        process.wait()


def _key(name, password):
    """WPA's key is handed over in place of the password, which may hold any character."""
    return hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32).hex()


def router_off():
    _stop("router")


def _network(name, password):
    return f"ssid2={name.encode().hex()}\nwpa=2\nrsn_pairwise=CCMP\nwpa_psk={_key(name, password)}\n"


def router_on(name, password):
    """It also offers "Attic", whose password nobody knows."""
    router_off()
    attic = f"bss=attic\n{_network('Attic', os.urandom(8).hex())}"
    Path("/run/router.conf").write_text(f"interface=wlan2\nhw_mode=g\nchannel=1\n{_network(name, password)}{attic}")
    _run("router", "ip address replace 192.168.7.1/24 dev wlan2")
    _start("router", "hostapd /run/router.conf")
    _start("router", "dnsmasq -k -p0 --no-ping --pid-file -l /run/router.leases -F 192.168.7.10,192.168.7.99")


def cable_in():
    for words in (
        "ip link add eth0 type veth peer name cable netns router",
        "ip -n router link set cable up",
        "nmcli connection add type ethernet ifname eth0 ip4 192.168.8.2/24",
    ):
        subprocess.run(words.split(), check=True, stdout=subprocess.DEVNULL)


def phone_off():
    _page_closed.set()
    _stop("phone")


def phone_joins(name, password):
    """Whether it has got an address."""
    phone_off()
    Path("/run/phone.conf").write_text(f"network={{\nssid={name.encode().hex()}\npsk={_key(name, password)}\n}}\n")
    _run("phone", "ip address flush dev wlan1")
    _start("phone", "wpa_supplicant -i wlan1 -c /run/phone.conf")
    return _run("phone", "udhcpc -i wlan1 -f -q -n -t 20 -T 2").returncode == 0


def phone_asks(host, route, body=None, approval=""):
    def from_the_phone():
        namespace = os.open("/run/netns/phone", os.O_RDONLY)
        assert ctypes.CDLL(None).setns(namespace, CLONE_NEWNET) == 0
        os.close(namespace)
        return ask(route, body, "", approval, host)

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(from_the_phone).result()


def phone_opens_page(host):
    """Follows the game as the page does, until the phone is off or joins another network."""

    def follow():
        while not _page_closed.is_set():
            phone_asks(host, "/private/watch?after=0")
            time.sleep(2)

    _page_closed.clear()
    threading.Thread(target=follow, daemon=True).start()


CALLS = router_on, router_off, cable_in, phone_joins, phone_off, phone_asks, phone_opens_page
