"""A port in use, a full disk, a damaged file or a new address never stops the table."""

import errno
import json
import socket

import pytest

from brickref.device.settings import model
from brickref.device.web.address import home_address
from brickref.device.web.credentials import MOST_SEATS, Credentials
from brickref.game import view
from brickref.game.model.rules import TABLE
from brickref.game.model.signals import Press
from tests.device.rig import until
from tests.device.web.served import served


@pytest.fixture(autouse=True)
def quick_to_notice(monkeypatch):
    monkeypatch.setattr("brickref.device.web.phones.REFRESH_S", 0.02)


def problems(table):
    return [problem.code for problem in table.snapshot.problems if problem.code.startswith("phones")]


def full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_with_the_port_in_use_play_goes_on_and_phones_join_once_it_is_free(tmp_path):
    other = socket.create_server(("127.0.0.1", 0))
    with other, served(tmp_path, phones=model.PhoneSettings(f"127.0.0.1:{other.getsockname()[1]}")) as table:
        table.put(Press())
        until(lambda: table.snapshot.prompt.cursor == 1)
        assert (problems(table), table.url) == (["phones_port_in_use"], "")
        other.close()
        until(lambda: not problems(table))
        assert table.ask("GET", "/api/state").status == 200


def test_with_a_full_disk_phones_still_join_and_are_saved_later(tmp_path, monkeypatch):
    with monkeypatch.context() as disk:
        disk.setattr("brickref.device.web.credentials.write_safely", full_disk)
        with served(tmp_path) as table:
            table.start()
            seat = table.sit("Ana").json["token"]
            assert (table.watch(seat)["seat"], problems(table)) == ("Ana", ["phones_not_saved"])
            disk.undo()
            until(lambda: not problems(table))
    assert Credentials(tmp_path / "phones.json").seat_of(seat) == "Ana"


def test_a_renewed_code_does_not_come_back_because_the_disk_was_full(tmp_path, monkeypatch):
    credentials = Credentials(tmp_path / "phones.json")
    old = credentials.code
    monkeypatch.setattr("brickref.device.web.credentials.write_safely", full_disk)
    credentials.renew()
    assert not Credentials(tmp_path / "phones.json").admits(old)


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b'{"version": 1, "code": ""}', b'{"version": 1}', b"[" * 9000])
def test_a_damaged_file_is_kept_aside_and_a_new_code_is_made(tmp_path, content):
    (tmp_path / "phones.json").write_bytes(content)
    credentials = Credentials(tmp_path / "phones.json")
    assert [problem.code for problem in credentials.problems] == ["phones_file_damaged"]
    assert (tmp_path / "phones.damaged").read_bytes() == content
    assert not credentials.admits("")
    assert credentials.admits(credentials.code)
    assert credentials.problems == ()


def test_the_stored_file_has_a_version_and_only_its_owner_can_read_it(tmp_path):
    path = tmp_path / "phones.json"
    code = Credentials(path).code
    assert json.loads(path.read_text()) == {"version": 2, "code": code, "seats": {}, "approved": []}
    assert path.stat().st_mode & 0o077 == 0
    assert Credentials(tmp_path / "another.json").code != code


def test_the_oldest_seats_make_way(tmp_path, monkeypatch):
    monkeypatch.setattr("brickref.device.web.credentials.write_safely", lambda *_: None)
    credentials = Credentials(tmp_path / "phones.json")
    for number in range(MOST_SEATS + 1):
        credentials.take(str(number), leaving=None)
    assert (credentials.is_taken("0"), credentials.is_taken("1")) == (False, True)


def test_the_qr_code_follows_the_tables_address(table, monkeypatch):
    def shown():
        return view(table.rig.referee.loop.update.table, TABLE).join_url

    monkeypatch.setattr("brickref.device.web.phones.reachable_host", lambda _: None)
    until(lambda: shown() is None)
    monkeypatch.setattr("brickref.device.web.phones.reachable_host", lambda _: "192.168.1.23")
    assert until(shown) == f"http://192.168.1.23:{table.phones.port}/#{table.phones.join_code}"


@pytest.mark.parametrize(
    ("addresses", "default", "home"),
    [
        ([("lo", "127.0.0.1")], set(), None),
        ([("docker0", "172.17.0.1"), ("wlan0", "192.168.1.23")], set(), "192.168.1.23"),
        ([("eth0", "10.0.0.5"), ("wlan0", "192.168.1.23")], {"wlan0"}, "192.168.1.23"),
        ([("wg0", "10.8.0.2"), ("wlan0", "192.168.1.23")], {"wg0"}, "192.168.1.23"),
        ([("eth0", "169.254.3.4"), ("wlan0", "10.42.0.1")], set(), "10.42.0.1"),
    ],
)
def test_the_home_network_is_told_from_the_others(addresses, default, home):
    assert home_address(addresses, default) == home
