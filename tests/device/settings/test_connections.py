"""A mistake about access or encryption keeps that connection off."""

import random
import socket

import pytest

from brickref.device.i18n import Words
from brickref.device.settings import read_settings
from tests.device.rig import Played, until

LOGIN = '[mqtt]\nbroker = "127.0.0.1:1884"\nusername = "us"\npassword = "hush"\n'
PRIVATE = '[phones]\nlisten = "127.0.0.1:8080"\n'


@pytest.fixture
def read(tmp_path):
    def read(typed):
        (tmp_path / "settings.toml").write_bytes(typed.encode() if isinstance(typed, str) else typed)
        settings, problems = read_settings(tmp_path)
        said = [Words().say(problem) for problem in problems]
        assert "hush" not in "".join(said)
        return settings, said

    return read


@pytest.mark.parametrize(
    "line",
    [
        *("tls = Ture", "tls = yes", 'tls = "yes"', "tls = on", "tls =", "tls", "tls: true", "tls true", "tls == true"),
        *("ssl = true", "use_tls = true", "tsl = true", "verschlüsselt = true", "tls = [true]", "tls.on = true"),
        *("tls = {}", "; tls = true", 'ca_file = "our.crt"', 'ca_file = "C:\\Users\\our.crt"', 'password = "hush'),
        *('Password = "hush"', "[mqtt]\ntls = true"),
    ],
)
def test_a_line_of_mqtt_that_is_not_understood_keeps_only_mqtt_off(read, line):
    settings, said = read(f"{LOGIN}{line}\n{PRIVATE}")
    assert (settings.mqtt.blocked, settings.mqtt.broker, settings.mqtt.password) == (True, "", "")
    assert said[0].startswith("MQTT stays off. Line 5 of settings.toml")
    assert settings.phones.address == ("127.0.0.1", 8080)


@pytest.mark.parametrize(
    "typed",
    [
        f"tls = true\n{LOGIN}",
        f"{LOGIN}[pins]\nssl = true",
        f"{LOGIN}[tls]\nenabled = true",
        f"{LOGIN}[mqtt.tls]\nenabled = true",
        f"{LOGIN}tls = false\ntls = true",
        f"{LOGIN}tls = false\nTLS = true",
        f'version = 99\n{LOGIN}tls = "required"',
        LOGIN.replace("1884", "8883"),
        LOGIN.replace("127.0.0.1", "mqtts://127.0.0.1"),
        LOGIN.replace("[mqtt]", "[mqtt"),
        LOGIN.replace("[mqtt]", "[[mqtt]]"),
        'mqtt = {broker = "pi", tls = Ture}',
    ],
)
def test_so_does_one_that_is_misplaced_repeated_or_half_done(read, typed):
    settings, said = read(typed)
    assert settings.mqtt.blocked
    assert said[0].startswith(("MQTT stays off. Line ", "Phones and MQTT stay off. Line "))


@pytest.mark.parametrize(
    "typed",
    [
        *(PRIVATE.replace("listen", key) for key in ("lisen", "host", "bind", "lauschen")),
        *(PRIVATE.replace("[phones]", head) for head in ("", "[phone]", "[phones", "phones]", "[web]", "[pins]")),
        *(f"[phones]\nlisten = {value}" for value in ("127.0.0.1:8080", '"127.0.0.1;80"', '""', "8080", "false")),
        '[network]\nonly = "localhost"',
        'address = "192.168.1.9"',
        PRIVATE.replace("\n", " ", 1),
        '[phones]\nlisten = "0.0.0.0:8080"\nlisten = "127.0.0.1:8080"',
        f'{LOGIN}listen = "127.0.0.1:8080"',
    ],
)
def test_a_mistyped_listen_opens_no_port(read, typed):
    settings, said = read(typed)
    assert settings.phones.address is None
    assert said[0].startswith(("Phones cannot join. Line ", "Phones and MQTT stay off. Line "))


@pytest.mark.parametrize(
    "other",
    [
        "quiet = Ture",
        "langauge = 'de'",
        "[pins]\nlamp = six",
        '[camera]\nsource = "/home/user/web.mp4"',
    ],
)
def test_any_other_mistake_costs_no_connection(read, other):
    settings, (_,) = read(f"{other}\n{LOGIN}{PRIVATE}")
    assert (settings.mqtt.password, settings.phones.address) == ("hush", ("127.0.0.1", 8080))


@pytest.mark.parametrize(
    "stray", ["brightness = 3", 'theme = "dark"', "fullscreen = true", "sound = false", "Our table", "[screen]\nx = 1"]
)
@pytest.mark.parametrize("rest", ["", LOGIN])
def test_a_harmless_stray_line_is_named_and_leaves_the_usual_connections_on(read, stray, rest):
    settings, (said,) = read(f"{stray}\n{rest}")
    assert (settings.mqtt.blocked, settings.phones.address) == (False, ("0.0.0.0", 8080))
    assert said.startswith("Line ")


@pytest.mark.parametrize(
    ("typed", "stays_off"),
    [
        ("web = false", "Phones cannot join."),
        ("[http]\nenabled = false", "Phones cannot join."),
        (f"use_ssl = true\n{LOGIN}", "MQTT stays off."),
        ('[mqtt]\nhost = "192.168.1.9"', "MQTT stays off."),
        ("sicher = true\n" + LOGIN.replace("127.0.0.1", "home.invalid"), "MQTT stays off."),
    ],
)
def test_an_unknown_key_keeps_off_only_the_connection_that_it_may_be_about(read, typed, stays_off):
    assert read(typed)[1][0].startswith(f"{stays_off} Line ")


@pytest.mark.parametrize("content", [b"%PDF-1.4", LOGIN + "#" * 200_000, "?\n" * 30 + LOGIN, "a." * 99 + "a = 1"])
def test_a_file_that_cannot_be_read_at_all_keeps_both_off(read, content):
    settings, (said,) = read(content)
    assert (settings.mqtt.blocked, settings.phones.address) == (True, None)
    assert said.startswith("Phones and MQTT stay off. settings.toml is left out.")


def test_phones_may_be_switched_off_and_an_empty_file_is_no_mistake(read):
    settings, said = read('[phones]\nlisten = "off"')
    assert (settings.phones.address, said) == (None, [])
    assert read("\n")[1] == []


def test_no_slip_of_one_key_sends_the_password_in_the_clear_or_opens_every_network(read):
    clean, luck = f"quiet = true\n{PRIVATE}[pins]\nlamp = 5\n{LOGIN}tls = true\n", random.Random(1)
    for at in range(len(clean)):
        for slip in ("", luck.choice("aT1_"), clean[at] + luck.choice(" \n\"'[]=.:,"), clean[at] * 2):
            typed = clean[:at] + slip + clean[at + 1 :]
            settings, _ = read(typed.replace("hush", "p"))
            assert settings.mqtt.tls or not settings.mqtt.broker, typed
            assert settings.phones.address is None or settings.phones.address[0] != "0.0.0.0", typed


def test_the_real_table_plays_on_names_the_line_and_never_calls_the_broker(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as broker:
        address = "{}:{}".format(*broker.getsockname())
        (tmp_path / "settings.toml").write_text(LOGIN.replace("127.0.0.1:1884", address) + "tls = Ture\n")
        with Played(tmp_path, "--broker", address) as table:
            assert until(lambda: table.state["problems"])[0]["text"].startswith("MQTT stays off. Line 5")
            assert table.send("new_game", players=["Ana", "Ben", "Cleo"])["ok"]
        broker.setblocking(False)
        with pytest.raises(BlockingIOError):
            broker.accept()
