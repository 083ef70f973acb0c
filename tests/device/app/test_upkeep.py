"""Naming the home's broker, and saving a bug report, from a phone."""

import socket
import threading

import pytest

from brickref.device.app import table_doctor
from brickref.device.app.broker_form import BrokerForm
from brickref.device.app.logins import logins
from brickref.device.doctor import check_up, report
from brickref.device.mqtt import trial
from brickref.device.service import broker as service
from brickref.device.settings import model, read_settings
from brickref.device.voice import Speaker
from tests.device.mosquitto import Mosquitto, free_port
from tests.device.rig import until
from tests.device.web.served import served

LISTING = "homeassistant/device/brickref_table/config"


@pytest.fixture
def table(table):
    table.approve()
    return table


def test_a_phone_moves_the_table_to_the_homes_broker_and_home_assistant_finds_it_until_it_leaves(
    table, broker, new_phone
):
    spy = broker.spy()
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More", "For grown-ups", "Home Assistant")
    phone.field("Address").fill(f"mqtt://{broker.address}/")
    phone.press("Connect")
    phone.sees("The table now appears in Home Assistant.")
    wanted = {"brickref/table/state", LISTING}
    until(lambda: wanted <= {message.topic for message in spy.messages})
    assert read_settings(table.data)[0].mqtt.broker == broker.address

    phone.sees(f"The table uses the broker at {broker.address}.")
    phone.press("Disconnect")
    phone.sees("The table uses no broker.")
    until(lambda: spy.payloads(LISTING)[-1] == b"")
    assert read_settings(table.data)[0].mqtt == model.Mqtt()


def test_the_keyboard_sends_the_form_and_the_refusal_leaves_the_button_in_reach(table, new_phone):
    phone = new_phone(table.url, width=320)
    table.approve(phone)
    phone.open("More", "For grown-ups", "Home Assistant")
    phone.field("Address").fill(f"127.0.0.1:{free_port()}")
    phone.field("Address").press("Enter")
    phone.sees("No broker answers")
    notice, button = phone.page.locator(".notice").bounding_box(), phone.button("Connect").bounding_box()
    assert notice["y"] + notice["height"] <= button["y"] < phone.page.viewport_size["height"]
    assert phone.flaws == []


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("http://homeassistant.local:8123/lovelace/0", ("homeassistant.local", 1883)),
        ("HTTPS://home.example:443", ("home.example", 1883)),
        (" 192.0.2.5:8123 ", ("192.0.2.5", 1883)),
        ("mqtt://[::1]:1884/", ("::1", 1884)),
        ("mqtts://home.example", ("home.example", 8883)),
    ],
)
def test_an_address_may_be_copied_from_a_browser(typed, address):
    assert BrokerForm(typed).applied_to(model.Mqtt()).address == address


def test_the_password_is_kept_for_the_same_broker_and_goes_to_no_other_nor_to_the_screen():
    now = model.Mqtt("home.example", username="home", password="s3cret", tls=True)
    assert BrokerForm("home.example", "home", tls=True).applied_to(now) == now
    assert BrokerForm("other.example", "home", tls=True).applied_to(now).password == ""
    assert BrokerForm("home.example", "home").applied_to(now).password == ""
    assert "s3cret" not in str(logins(now, "192.0.2.7"))


def test_a_broker_without_mqtt_5_is_not_taken_for_a_wrong_password(table):
    def refuse():
        with old.accept()[0] as line:
            line.recv(1000)
            line.sendall(bytes([0x20, 2, 0, 1]))  # CONNACK: unacceptable protocol version

    with socket.create_server(("127.0.0.1", 0)) as old:
        threading.Thread(target=refuse, daemon=True).start()
        form = {"broker": f"127.0.0.1:{old.getsockname()[1]}"}
        assert table.ask("POST", "/private/broker", form).json["code"] == "broker_too_old"


def test_a_full_disk_changes_nothing_and_promises_no_other_try(table, broker, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("brickref.device.settings.writer.write_safely", full)
    assert "Nothing was changed" in table.ask("POST", "/private/broker", {"broker": broker.address}).json["reason"]
    assert table.ask("GET", "/private/broker").json["broker"] == ""


def test_a_broker_that_does_not_work_changes_nothing_and_no_password_is_given_back(table):
    with Mosquitto(login=("home", "s3cret")) as home:
        login = {"broker": home.address, "username": "home"}
        for form, code in [
            ({"broker": f"127.0.0.1:{free_port()}"}, "broker_not_there"),
            ({"broker": "the attic"}, "broker_bad_address"),
            ({"broker": "http://"}, "broker_bad_address"),
            ({"broker": "127.0.0.1:8883"}, "broker_needs_tls"),
            ({"broker": ""}, "broker_bad_address"),
            (login | {"password": "s3cret", "tls": True}, "broker_not_tls"),
            (login | {"password": "wrong"}, "broker_wrong_login"),
        ]:
            assert table.ask("POST", "/private/broker", form).json["code"] == code
        assert read_settings(table.data)[0].mqtt == model.Mqtt()
        assert table.ask("POST", "/private/broker", login | {"password": "s3cret"}).json["ok"]
        assert table.ask("GET", "/private/broker").json == login | {"tls": False}
        assert table.ask("DELETE", "/private/broker").json == {"ok": True, "own": False}
    assert read_settings(table.data)[0].mqtt == model.Mqtt()


def test_a_broker_that_wants_tls_is_not_taken_for_one_that_is_away(table):
    with Mosquitto(tls=True) as home:
        assert table.ask("POST", "/private/broker", {"broker": home.address}).json["code"] == "broker_hung_up"


@pytest.mark.parametrize(
    ("acl", "topics"),
    [
        ("topic read #", "brickref/table/#"),
        ("topic write #", "brickref/table/#"),
        ("topic brickref/#", "homeassistant/#"),
    ],
)
def test_a_login_that_may_not_use_the_tables_topics_is_refused_and_changes_nothing(table, monkeypatch, acl, topics):
    if topics != "homeassistant/#":  # there, one message must first come back
        monkeypatch.setattr(trial, "ECHO_S", 0.1)
    with Mosquitto(login=("home", "s3cret"), acl=f"user home\n{acl}\n") as home:
        form = {"broker": home.address, "username": "home", "password": "s3cret"}
        assert f"may not publish and subscribe to {topics}" in table.ask("POST", "/private/broker", form).json["reason"]
    assert read_settings(table.data)[0].mqtt == model.Mqtt()


def test_disconnecting_brings_back_the_tables_own_broker_even_after_a_restart(tmp_path, broker):
    with Mosquitto(login=("brickref-pi", "ours")) as own:
        ours = model.Mqtt(own.address, username="brickref-pi", password="ours")
        with served(data := tmp_path / "data", mqtt=ours) as table:
            table.approve()
            assert table.ask("POST", "/private/broker", {"broker": broker.address}).json["ok"]
        assert service.configure(data, tmp_path), "the table's own broker still starts"
        assert f"listener {own.port}" in (tmp_path / "mosquitto.conf").read_text()
        with served(data, mqtt=read_settings(data)[0].mqtt) as table:
            table.approve()
            assert table.ask("DELETE", "/private/broker").json["own"]
            until(lambda: table.rig.referee.broker._link._broker.connected)
    assert read_settings(data)[0].mqtt == ours


def test_a_mistake_in_the_settings_keeps_mqtt_off_for_a_phone_too(tmp_path, broker):
    with served(tmp_path, mqtt=model.BlockedMqtt()) as table:
        table.approve()
        assert table.ask("POST", "/private/broker", {"broker": broker.address}).json["code"] == "broker_mend_first"


@pytest.mark.parametrize("route", ["/private/report", "/private/broker"])
def test_both_need_the_join_code(table, route):
    assert table.ask("GET", route, code="").status == 401


def test_one_tap_saves_a_report_with_no_password_or_join_code(tmp_path, monkeypatch, new_phone):
    monkeypatch.setattr(table_doctor, "CAMERA_PATIENCE_S", 0)
    (tmp_path / "settings.toml").write_text("[mqtt]\npasword = hunter2\n")
    with served(tmp_path, mqtt=model.Mqtt(password="s3cret")) as table:
        referee = table.rig.referee
        referee.add(table_doctor.TableDoctor(referee, check_up.unused("part_screen"), Speaker()))
        journal = rf"printf fell_off\ns3cret\n{table.phones.join_code}\nhttp://pi:8080/#EARLIER2"
        monkeypatch.setattr(report, "JOURNAL", journal)
        phone = new_phone(table.url)
        table.approve(phone)
        phone.open("More", "For grown-ups")
        with phone.page.expect_download() as saving:
            phone.press("Save a bug report")
        phone.sees("Saved as brickref-report.txt.")
        saved = saving.value.path().read_text()
        assert all(part in saved for part in ("brickref 0.", "ok  Disk", "FIX Settings", "fell_off"))
        assert [word for word in ("s3cret", "hunter2", "EARLIER2", table.phones.join_code) if word in saved] == []
