"""The Wi-Fi, with the real NetworkManager, a phone and a router on simulated radios. Each check follows the last."""

import re

import cv2
import numpy as np
import pytest

from tests.appliance.boot.machine import eventually
from tests.appliance.boot.table import HOLD_S, running

HOME = 'Zoë\'s "Wi-Fi"; $(id) 🏠'
PASSWORD, WRONG = ' p"ä$$ \\w;rd# ', "not-this-one"
OWN_ADDRESS = "10.42.0.1"


@pytest.fixture(scope="module")
def table():
    for table in running("wifi", "fresh", camera=False):
        table.machine.router_on(HOME, PASSWORD)
        table.send("set", voice="off")
        table.send("go", to="home")
        table.approval = table.approved()
        yield table


def wifi(table, holds=bool):
    """What an approved phone is told, once that holds."""

    def told():
        answer = table.machine.ask("/private/wifi", None, "", table.approval)
        return answer and answer.get("busy") is False and holds(answer) and answer

    return eventually(told)


def is_on(table, mode):
    return wifi(table, lambda told: told["mode"] == mode)


def codes(table, name):
    picture = cv2.resize(np.array(table.drawn(name)), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    return sorted(filter(None, cv2.QRCodeDetectorAruco().detectAndDecodeMulti(picture)[1]))


def own_login(table):
    return tuple(wifi(table)["own"].values())


def phone_picks(table, host, name, password):
    login = {"name": name, "password": password}
    assert table.machine.phone_asks(host, "/private/wifi", login, table.approval) == {"ok": True}
    return wifi(table)


def connections(table):
    """Each time that the Pi's radio has been given a network, since the boot."""
    return table.machine.run("journalctl -b -u NetworkManager").count("(wlan0): Activation: starting")


def test_a_new_card_has_its_country_and_offers_its_own_network_which_a_phone_joins_from_the_screen(table):
    is_on(table, "own")
    assert "country DE" in table.machine.run("iw reg get")
    network, page = eventually(lambda: len(found := codes(table, "home")) == 2 and found)
    name, password = re.fullmatch(r"WIFI:T:WPA;S:(.+);P:(.+);;", network).groups()
    assert page.startswith(f"http://{OWN_ADDRESS}:8080/#")
    assert table.machine.phone_joins(name, password)
    assert table.machine.phone_asks(OWN_ADDRESS, "/api/state")["prompt"]["scene"] == "home"


def test_only_the_wifi_service_may_work_network_manager(table):
    def allowed(user):
        listing = table.machine.run(
            f"setpriv --reuid {user} --regid brickref --clear-groups nmcli -t general permissions"
        )
        return set(re.findall(r"NetworkManager\.(\S+):yes", listing))

    assert allowed("brickref") == set()
    assert allowed("brickref-wifi") == {
        "network-control",
        "settings.modify.system",
        "wifi.scan",
        "wifi.share.protected",
    }


def test_a_wrong_password_brings_the_tables_own_network_back_and_says_so(table):
    table.machine.ask("/private/wifi/search", {}, "", table.approval)  # the router may have come after the first scan
    assert {each["name"] for each in wifi(table)["nearby"]} == {HOME, "Attic"}
    assert table.machine.phone_joins(*own_login(table))
    told = phone_picks(table, OWN_ADDRESS, HOME, WRONG)
    assert told["mode"] == "own" and told["failed"].startswith(f"“{HOME}” did not accept that password")
    table.until(lambda state: [each["code"] for each in state["problems"]] == ["wifi_wrong_password"])
    table.sleep(1)
    table.drawn("wrong-password")
    assert "brickref-home" not in table.machine.run("nmcli connection")
    assert table.machine.phone_joins(*own_login(table))


def test_the_right_password_puts_the_table_on_the_home_network(table):
    told = phone_picks(table, OWN_ADDRESS, HOME, PASSWORD)
    assert (told["mode"], told["name"], told["failed"]) == ("home", HOME, None)
    (page,) = eventually(lambda: len(found := codes(table, "at-home")) == 1 and "192.168.7." in found[0] and found)
    table.host = re.search(r"//([\d.]+)", page)[1]
    assert table.machine.phone_joins(HOME, PASSWORD)
    assert table.machine.phone_asks(table.host, "/api/state")["problems"] == []


def test_a_network_that_is_not_there_leaves_the_table_at_home(table):
    before = connections(table)
    told = phone_picks(table, table.host, "Next door", WRONG)
    assert (told["mode"], told["name"], connections(table)) == ("home", HOME, before)
    assert told["failed"].startswith("The table cannot hear “Next door”")


def test_a_wrong_password_for_another_network_ends_back_at_home(table):
    told = phone_picks(table, table.host, "Attic", WRONG)
    assert (told["mode"], told["name"]) == ("home", HOME)
    assert told["failed"].startswith("“Attic” did not accept that password")
    assert table.machine.run("nmcli connection").count("brickref-home") == 1


def test_no_password_is_in_the_journal_the_data_a_backup_a_report_or_the_state(table):
    report = eventually(lambda: table.machine.ask("/private/report", None, "", table.approval))
    table.machine.run("brickref backup /root/backup.zip && python3 -m zipfile -e /root/backup.zip /root/backup")
    files = "find /var/lib/brickref /root/backup -type f -exec cat {} +"
    said = table.machine.run(f"journalctl --all -o export; {files}") + report + str(table.until())
    assert "data/phones.json" in table.machine.run("find /root/backup") and "Activation: starting" in said
    assert [each for each in (PASSWORD.strip(), WRONG, own_login(table)[1]) if each in said] == []


def test_after_a_power_cut_it_goes_home_once_the_slower_router_is_back(table):
    own = own_login(table)
    table.keep_journal()
    table.machine.cut_power()
    table.boot()
    is_on(table, "own")
    assert own_login(table) == own
    table.machine.router_on(HOME, PASSWORD)
    assert is_on(table, "home")["name"] == HOME


def test_it_stays_with_phones_in_play_until_it_is_asked_to_go_home(table):
    table.machine.router_off()
    is_on(table, "own")
    assert table.machine.phone_joins(*own_login(table))
    table.machine.phone_opens_page(OWN_ADDRESS)
    table.machine.router_on(HOME, PASSWORD)
    before = connections(table)
    table.sleep(70)
    assert (wifi(table)["mode"], connections(table)) == ("own", before)
    table.machine.ask("/api/command", {"type": "open", "menu": "network"}, "", table.approval)
    table.until(lambda state: state["prompt"]["scene"] == "network")
    table.sleep(1)
    table.drawn("network")
    table.machine.press(HOLD_S)
    is_on(table, "home")
    table.machine.phone_off()


def test_with_a_cable_it_offers_no_network(table):
    table.machine.cable_in()
    table.machine.router_off()
    is_on(table, "cable")
    table.sleep(55)
    assert wifi(table)["mode"] == "cable"
    assert "brickref-own" not in table.machine.run("nmcli connection show --active")
