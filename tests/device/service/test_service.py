import logging
import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from brickref.device.app import logins
from brickref.device.app.appliance import add_appliance_parts
from brickref.device.app.stop_signal import StopSignal
from brickref.device.doctor.check_up import unused
from brickref.device.doctor.surroundings import check_broker
from brickref.device.i18n import Words
from brickref.device.service import broker as own_broker
from brickref.device.service import set_up
from brickref.device.service.journal import REPEAT_AFTER_S, NoRepeats
from brickref.device.service.own_login import USER, is_ours
from brickref.device.service.power import SWITCH_OFF_STATUS
from brickref.device.settings import model, read_settings, write_settings
from brickref.game import view
from brickref.game.model.commands import Open
from brickref.game.model.rules import TABLE
from tests.device.mosquitto import free_port
from tests.device.rig import BRICKREF, PATIENCE_S, Played, rig, until

SYSTEMD = Path(__file__).parents[3] / "systemd"
OURS = {"broker": "127.0.0.1:1883", "username": USER, "password": "abcd-efgh"}


@pytest.fixture
def systemd(monkeypatch):
    """The socket on which systemd would listen."""
    name = f"brickref-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}")
        listener.settimeout(PATIENCE_S)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
        monkeypatch.setenv("WATCHDOG_USEC", "3000000")
        yield listener


def heard(systemd):
    systemd.setblocking(False)
    try:
        return [systemd.recv(100), *heard(systemd)]
    except BlockingIOError:
        return []


def on_duty(table):
    stop = StopSignal()
    return stop, add_appliance_parts(table.referee, stop, unused("part_screen"))


def test_the_watchdog_is_fed_only_while_the_main_loop_turns(tmp_path, systemd):
    with rig(tmp_path) as table:
        on_duty(table)
        assert heard(systemd) == []
        table.wait(3.5)
        assert heard(systemd) == [b"READY=1\n", *[b"WATCHDOG=1\n"] * 3]


@pytest.mark.parametrize("command", ["play --camera none --listen 127.0.0.1:0", "mirror"])
def test_a_service_gets_ready_with_no_screen_or_broker_logs_no_secret_and_stops(tmp_path, systemd, command):
    write_settings(tmp_path, {"mqtt": OURS | {"broker": f"127.0.0.1:{free_port()}"}})
    with (tmp_path / "journal").open("w") as journal:
        stream = os.fstat(journal.fileno())
        environment = os.environ | {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}", "SDL_VIDEODRIVER": "dummy"}
        arguments = [*BRICKREF, *command.split(), "--data", tmp_path]
        with subprocess.Popen(arguments, env=environment, stdout=journal, stderr=journal) as service:
            try:
                assert [systemd.recv(100), systemd.recv(100)] == [b"READY=1\n", b"WATCHDOG=1\n"]
                doctor = subprocess.run([*BRICKREF, "doctor", "--data", tmp_path], capture_output=True, text=True)
            finally:
                service.terminate()
    logged = (tmp_path / "journal").read_text()
    assert service.returncode == 0
    assert "No table is running" not in doctor.stderr
    assert re.search("^FIX +Screen +SDL_VIDEODRIVER is set", doctor.stdout, re.MULTILINE)
    codes = re.findall(r"/#(\w+)", doctor.stdout)
    assert bool(codes) == ("sudo brickref doctor" in logged) == (command != "mirror")
    assert "not answering" in logged
    assert [secret for secret in (*codes, OURS["password"]) if secret in logged] == []


def test_a_fault_that_comes_and_goes_is_logged_once_in_ten_minutes():
    now = 0
    hush = NoRepeats(lambda: now)
    said = []
    for now in range(2 * int(REPEAT_AFTER_S)):
        said += [now for message in ("gone", "back") if hush.filter(logging.makeLogRecord({"msg": message}))]
    assert said == [0, 0, REPEAT_AFTER_S, REPEAT_AFTER_S]


@pytest.mark.parametrize(("installed", "status"), [("1", SWITCH_OFF_STATUS), ("", 0)])
def test_switching_off_ends_the_program_and_only_the_service_asks_for_more(tmp_path, monkeypatch, installed, status):
    monkeypatch.setenv("BRICKREF_SERVICE", installed)
    with rig(tmp_path) as table:
        stop, power = on_duty(table)
        table.referee.inbox.put(Open("shut_down"))
        table.wait(0.1)
        assert not stop.asked
        table.choose("shut_down_yes")
        assert (stop.asked, power.exit_status) == (True, status)


@pytest.mark.parametrize(
    ("status", "asked"), [(SWITCH_OFF_STATUS, "--no-block poweroff\n"), (0, ""), (1, ""), ("KILL", ""), ("", "")]
)
def test_the_unit_powers_off_after_that_status_alone(tmp_path, status, asked):
    unit = (SYSTEMD / "brickref.service").read_text()
    assert f"\nRestartPreventExitStatus={SWITCH_OFF_STATUS}\n" in unit and "BRICKREF_SERVICE=1" in unit
    script = re.search(r"ExecStopPost=\+/bin/sh -c '(.*)'", unit)[1].replace("$$", "$")
    # The real systemctl is out of reach: the path is an empty folder, and the name is a function.
    environment = {"PATH": str(tmp_path), "EXIT_STATUS": str(status)}
    shell = ["/bin/sh", "-c", f'systemctl() {{ echo "$@"; }}; {script}']
    assert subprocess.run(shell, env=environment, capture_output=True, text=True, check=True).stdout == asked


@pytest.mark.parametrize("name", ["brickref", "brickref-mirror"])
def test_a_unit_gives_gpio_a_writable_working_directory_and_hides_no_device(name):
    unit = dict(re.findall(r"^(\w+)=(.*)", (SYSTEMD / f"{name}.service").read_text(), re.MULTILINE))
    assert unit["WorkingDirectory"] == f"/run/{unit['RuntimeDirectory']}"
    assert not {"PrivateDevices", "DevicePolicy", "DeviceAllow", "ProtectClock", "ProtectKernelLogs"} & set(unit)
    assert "network" not in unit["After"] + unit.get("Wants", "")


def test_the_network_screen_gives_the_address_and_the_login(tmp_path, monkeypatch):
    port = free_port()
    with rig(tmp_path, mqtt=model.Mqtt(f"127.0.0.1:{port}", username="brickref-pi", password="abcd")) as table:
        on_duty(table)

        def lines(address):
            monkeypatch.setattr(logins, "reachable_host", lambda _: address)
            table.referee.inbox.put(Open("network"))
            table.wait(0.1)
            said = [Words().say(line) for line in view(table.referee.loop.update.table, TABLE).prompt.lines]
            assert "abcd" not in str(table.send("back")) + str(table.snapshot)
            return said

        assert lines(None)[0] == "The table is not on a network."
        assert lines("192.0.2.7")[1:4] == [f"MQTT broker: 192.0.2.7:{port}", "User: brickref-pi", "Password: abcd"]


@contextmanager
def started_as_the_unit_does(data, folder):
    assert own_broker.configure(data, folder)
    port, file = read_settings(data)[0].mqtt.address[1], folder / "mosquitto.conf"
    file.write_text(file.read_text().replace(f"listener {port}", f"listener {port} 127.0.0.1") + "user root\n")
    program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen([program, "-c", file]) as mosquitto:
        try:
            until(lambda: port in set_up.ports_in_use())
            yield
        finally:
            mosquitto.kill()


def test_our_broker_takes_only_its_login_and_only_our_topics(tmp_path):
    port, password = free_port(), "a: family's own pässword"
    write_settings(tmp_path, {"mqtt": OURS | {"broker": f"127.0.0.1:{port}", "password": password}})

    def refusal(topic, *login):
        publish = f"mosquitto_pub -h 127.0.0.1 -p {port} -V 5 -q 1 -m x -t {topic}".split()
        return subprocess.run([*publish, *login], capture_output=True, text=True, timeout=PATIENCE_S).stderr

    with started_as_the_unit_does(tmp_path, tmp_path):
        assert check_broker(read_settings(tmp_path)[0].mqtt)[0].ok
        login = ("-u", USER, "-P", password)
        assert refusal("brickref/table/command", *login) == refusal("homeassistant/status", *login) == ""
        assert "Not authorized" in refusal("garage/door", *login)
        assert "Not authorized" in refusal("brickref/table/command")
        assert "Not authorized" in refusal("brickref/table/command", *login[:3], "wrong")
    assert password not in (tmp_path / "passwords").read_text()


@pytest.mark.parametrize("change", [{"broker": ""}, {"broker": "hub.example"}, {"username": "ana"}, {"password": ""}])
def test_our_broker_stays_off_if_the_settings_do_not_name_it(tmp_path, change):
    write_settings(tmp_path, {"mqtt": OURS | change})
    assert not own_broker.configure(tmp_path, tmp_path)
    assert not (tmp_path / "mosquitto.conf").exists()


def test_the_installer_makes_a_login_once_and_moves_only_the_port(tmp_path, monkeypatch):
    def install(taken, *facts):
        monkeypatch.setattr(set_up, "ports_in_use", lambda: taken)
        assert set_up.main([str(tmp_path), *facts]) == 0
        return read_settings(tmp_path)[0].mqtt

    first = install(set(), "--first-time")
    assert first.broker == "127.0.0.1:1883" and re.fullmatch(r"(\w{4}-){3}\w{4}", first.password)
    assert install({1883}, "--ours-runs") == first
    moved = install({1884}, "--another-broker")
    assert (moved.broker, moved.password) == ("127.0.0.1:1885", first.password)
    for choice in ({"broker": ""}, {"broker": "hub.example"}, {"broker": "127.0.0.1:1883", "username": "ana"}):
        write_settings(tmp_path, {"mqtt": choice})
        assert install({1883}).broker == choice["broker"]


def test_a_mirror_s_login_is_checked_and_gives_way_when_the_pi_becomes_a_table(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin.readline", lambda: "abcd\n")
    assert set_up.main([str(tmp_path), "--mirror", "http://table"]) == 2
    assert "Settings > For grown-ups > Network" in capsys.readouterr().err
    assert set_up.main([str(tmp_path), "--mirror", "table.example:1884"]) == 0
    assert read_settings(tmp_path)[0].mqtt == model.Mqtt("table.example:1884", "table", USER, "abcd")
    assert set_up.main([str(tmp_path), "--first-time"]) == 0
    assert is_ours(read_settings(tmp_path)[0].mqtt)


@pytest.mark.parametrize("flags", ["--mirror", "--mirror --uninstall", "--table den", "--uninstal"])
def test_the_installer_refuses_mistyped_options_before_it_does_anything(flags):
    # Only its first step is run, so that a slip here cannot install anything.
    functions = (SYSTEMD / "install.sh").read_text().split("\ntrap tidy_up EXIT\n")
    assert functions[1].startswith('read_options "$@"')
    run = subprocess.run(["bash", "-c", f"{functions[0]}\nread_options {flags}"], capture_output=True, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1) and "--help" in run.stderr


def test_with_no_video_driver_the_fix_is_given_and_phones_still_play(tmp_path):
    arguments = [*BRICKREF, "play", "--camera", "none", "--listen", "127.0.0.1:0", "--data", tmp_path]
    environment = os.environ | {"SDL_VIDEODRIVER": "not-built-in"}
    with subprocess.Popen(
        arguments, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as play:
        try:
            address, code = play.stdout.readline().split()[-1].split("/#")
            phone = partial(Played.ask, SimpleNamespace(address=address, code=code))
            game = {"type": "new_game", "game": "creationary", "mode": 1, "players": ["Ana", "Ben", "Cleo"]}
            assert phone("/api/command", game)["ok"]
            assert phone("/api/command", {"type": "roll", "face": "nature"})["ok"]
            state = phone("/api/state")
        finally:
            play.terminate()
        assert (state["prompt"]["scene"], state["problems"][0]["code"]) == ("category", "screen_no_window")
        assert state["problems"][0]["text"] in play.stderr.read()
