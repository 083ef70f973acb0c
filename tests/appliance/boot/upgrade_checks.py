"""A table on which this checkout was installed over the last release, in the middle of a game."""

import json

import pytest

from tests.appliance.boot.machine import eventually
from tests.appliance.boot.table import running


@pytest.fixture(scope="module")
def upgraded():
    yield from running("upgrade", "upgraded", camera=False, screen=(3840, 2160))


def test_an_upgrade_keeps_the_game_the_settings_and_the_seats(upgraded):
    state = upgraded.until()
    assert (state["language"], state["scores"]) == ("de", {"Ana": 0, "Ben": 0, "Cleo": 2})
    token = json.loads(upgraded.machine.run("cat /root/phone.json"))["token"]
    assert upgraded.machine.ask("/private/watch", None, token)["seat"] == "Ben"
    assert upgraded.drawn("upgraded").size == (1920, 1080), "this screen is 4K"


def test_the_game_goes_on(upgraded):
    upgraded.send("roll", face="nature")
    state = upgraded.until()
    assert (state["player"], state["category"], state["problems"]) == ("Ana", "nature", [])


def test_it_gains_its_own_wifi(upgraded):
    eventually(lambda: "brickref-own" in upgraded.machine.run("nmcli connection show --active"))


def test_the_voice_that_the_installer_fetched_speaks_under_the_units_hardening(upgraded):
    assert upgraded.machine.run("ls /var/lib/brickref/voices/en_*/*.onnx").endswith("medium.onnx\n")
    upgraded.send("set", upgraded.approved(), language="en", speech="natural")  # with 1 GB it is not the default

    def bytes_of_speech():
        piper = "grep -ls 'piper_process[.]py' /proc/[0-9]*/cmdline"
        written = upgraded.machine.run(f"sleep 1; grep -s wchar $({piper} | sed s/cmdline/io/) </dev/null")
        assert upgraded.until()["problems"] == []
        return int(written.split()[1]) if written else 0

    eventually(lambda: bytes_of_speech() > 20_000)
