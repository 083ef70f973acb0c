import argparse
import json
import signal
from contextlib import closing

import jinja2
import pytest
from gpiozero.pins.mock import MockFactory

from brickref.device.app.mirror import Mirror
from brickref.device.cli.options import with_flags
from brickref.device.demo.player import FakeClock
from brickref.device.mqtt import connection, table_name
from brickref.device.service.set_up import own_login
from brickref.device.settings import model, read_settings
from brickref.game.model.commands import Button
from tests.device.mosquitto import Mosquitto
from tests.device.rig import Played, rig, settings_for, until

NEW_GAME = {"type": "new_game", "game": "creationary", "mode": 1, "players": ["Ana", "Ben", "Cleo"], "minutes": 1}


@pytest.fixture
def spy(broker):
    return broker.spy()


@pytest.fixture
def table(tmp_path, broker, spy):
    with rig(tmp_path, mqtt=model.Mqtt(broker.address)) as table:
        table.until(lambda: spy.status == "online" and spy.state)
        yield table


def ask(table, spy, command):
    replies = len(spy.payloads("reply"))
    spy.send(command)
    table.until(lambda: len(spy.payloads("reply")) > replies)
    return spy.all("reply")[-1]


def test_commands_get_replies_and_change_the_state(table, spy):
    assert ask(table, spy, NEW_GAME | {"id": "a"}) == {"id": "a", "ok": True, "revision": 1, "saved": True}
    ask(table, spy, {"type": "roll", "face": "nature"})
    ask(table, spy, {"type": "button"})
    table.skip(60)
    ask(table, spy, {"type": "guessed", "player": "Ben"})
    assert spy.state["scores"] == {"Ana": 1, "Ben": 1, "Cleo": 0}
    happened = [event["event"] for event in spy.all("event")]
    assert [name for name in happened if name in ("roll", "time_up", "score")] == ["roll", "time_up", "score"]


def test_a_repeated_id_counts_once_and_a_stale_revision_is_refused(table, spy):
    ask(table, spy, NEW_GAME)
    point = {"type": "adjust", "player": "Ana", "points": 1, "id": 7, "revision": 1}
    assert ask(table, spy, point) == ask(table, spy, point)
    stale = ask(table, spy, point | {"id": 8})
    assert (stale["ok"], stale["code"]) == (False, "stale")
    assert "revision 2" in stale["reason"]
    assert spy.state["scores"]["Ana"] == 1


def test_a_retained_command_is_ignored_whenever_it_was_sent(tmp_path, broker, spy):
    spy.send(NEW_GAME, retain=True)
    until(lambda: spy.payloads("command"))
    with rig(tmp_path, mqtt=model.Mqtt(broker.address)) as table:
        table.until(lambda: spy.status == "online")
        spy.send(NEW_GAME, retain=True)
        assert ask(table, spy, {"type": "undo"})["code"] == "nothing_to_undo"


def test_a_late_joiner_gets_the_time_left_and_needs_no_clock_of_its_own(table, spy, broker):
    for command in (NEW_GAME, {"type": "roll", "face": "things"}, {"type": "button"}):
        ask(table, spy, command)
    states = len(spy.payloads("state"))
    table.wait(20.2)
    until(lambda: len(spy.payloads("state")) == states + 20)
    late = broker.spy()
    until(lambda: late.state and late.status)
    assert (late.status, late.state["timer"]["running"]) == ("online", True)
    assert late.state["timer"]["remaining_s"] == pytest.approx(40, abs=1)


@pytest.mark.parametrize(
    ("here", "login", "may"), [(True, "", True), (False, "home", True), (False, "", False)], ids=str
)
def test_programs_administer_unless_anyone_on_the_network_could_be_one(
    tmp_path, broker, spy, monkeypatch, here, login, may
):
    monkeypatch.setattr(model.Mqtt, "on_this_machine", here)
    with rig(tmp_path, mqtt=model.Mqtt(broker.address, username=login)) as table:
        table.until(lambda: spy.status == "online")
        assert ask(table, spy, NEW_GAME)["ok"]
        assert ask(table, spy, {"type": "set", "keep_recordings": True}).get("code") == (
            None if may else "needs_approval"
        )


def test_bad_messages_and_floods_are_refused_and_the_real_button_still_answers(table, spy):
    table.referee.broker._link._gate._clock = lambda: 0.0  # so that the flood comes within one second on any machine
    for message, code in [(b"{", "bad_json"), (b"[" * 5000, "too_deep"), (b" " * 70_000, "too_big")]:
        assert ask(table, spy, message)["code"] == code
    for _ in range(1000):
        spy.send({"type": "undo"})
    table.tap()
    table.until(lambda: len(spy.payloads("reply")) == 1003)
    assert "too_fast" in {reply["code"] for reply in spy.all("reply")}
    assert (table.snapshot.revision, table.snapshot.prompt.cursor) == (1, 1)


def test_tables_on_one_broker_do_not_mix(table, spy, broker, tmp_path):
    attic = broker.spy("attic")
    with rig(tmp_path / "attic", mqtt=model.Mqtt(broker.address, "attic")) as other:
        other.until(lambda: attic.status == "online")
        assert ask(other, attic, NEW_GAME)["ok"]
    assert ask(table, spy, {"type": "undo"})["code"] == "nothing_to_undo"
    until(lambda: attic.status == "offline")
    assert spy.status == "online"


def test_play_goes_on_without_the_broker_and_everything_catches_up(tmp_path, broker):
    broker.kill()
    with rig(tmp_path, mqtt=model.Mqtt(broker.address)) as table:
        table.send(**NEW_GAME)
        for points in (1, 2):
            assert "is not answering" in table.until(lambda: table.problems)[0]
            assert table.send("adjust", player="Ana", points=1).ok
            broker.start()
            spy = broker.spy()
            table.until(lambda spy=spy: spy.status == "online" and spy.state and not table.problems)
            assert spy.state["scores"]["Ana"] == points
            assert ask(table, spy, {"type": "adjust", "player": "Ben", "points": 1})["ok"]
            broker.kill()


def test_nothing_queues_without_bound_for_a_frozen_broker_and_it_catches_up_when_it_thaws(broker):
    link = connection.Connection(model.Mqtt(broker.address), "frozen", lambda problem: None)
    caught_up = []
    link.on_connect = lambda: caught_up.append(link._client.socket())
    link.start()
    until(lambda: caught_up)
    broker.process.send_signal(signal.SIGSTOP)
    for _ in range(5 * connection.MOST_UNSENT):
        link.publish("brickref/table/state", b"x" * 8000)
    assert 0 < len(link._client._out_packet) <= connection.MOST_UNSENT + 1
    broker.process.send_signal(signal.SIGCONT)
    until(lambda: len(caught_up) > 1)
    assert caught_up[1] is caught_up[0], "it had to connect again"
    link.close()


def test_the_last_will_says_offline(tmp_path, broker, spy):
    with Played(tmp_path, "--broker", broker.address) as played:
        until(lambda: spy.status == "online")
    until(lambda: spy.status == "offline")
    assert not any(played.code.encode() in message.payload for message in spy.messages)


def test_login_and_tls_come_from_the_settings(tmp_path):
    with Mosquitto(login=("brickref", "sesame"), tls=True) as broker:
        for password, ca_file, problem in [
            ("wrong", broker.certificate, "check the login"),
            ("sesame", tmp_path / "none.pem", "check ca_file"),
            ("sesame", "", "self-signed certificate"),
        ]:
            login = model.Mqtt(broker.address, "table", "brickref", password, tls=True, ca_file=str(ca_file))
            with rig(tmp_path, mqtt=login) as table:
                assert problem in table.until(lambda table=table: table.problems)[0]
        login = model.Mqtt(broker.address, "table", "brickref", "sesame", tls=True, ca_file=str(broker.certificate))
        with rig(tmp_path, mqtt=login), closing(Mirror(settings_for(mqtt=login), offscreen=True)) as mirror:
            assert until(lambda: mirror.online, mirror.turn)


def test_a_mirror_follows_the_table_uses_its_own_pins_and_says_when_it_is_offline(table, spy, broker):
    clock, pins = FakeClock(), MockFactory()
    settings = settings_for(mqtt=model.Mqtt(broker.address))
    with closing(Mirror(settings, offscreen=True, pin_factory=pins, clock=clock)) as mirror:
        table.send(**NEW_GAME)
        table.send("roll", face="nature")
        spy.client.publish("brickref/table/event", b"rubbish")
        until(lambda: mirror.online and mirror.snapshot == table.snapshot, mirror.turn)
        assert pins.pin(27).state

        half_a_sentence = {"revision": 99, "prompt": {"title": {"code": "range_from"}}}
        spy.client.publish("brickref/table/state", json.dumps(half_a_sentence))
        spy.client.publish("brickref/table/status", "offline")
        until(lambda: not mirror.online, mirror.turn)
        assert mirror.snapshot == table.snapshot
        assert "install the same Brickref" in mirror.screen._toast
        spy.client.publish("brickref/table/status", "online")
        until(lambda: mirror.online, mirror.turn)

        clock.now += 5
        pins.pin(17).drive_low()
        clock.now += 0.1
        pins.pin(17).drive_high()
        mirror.turn()
        pins.pin(18).clear_states()
        table.until(lambda: table.snapshot.timer.running)
        until(lambda: mirror.snapshot.timer.running and pins.pin(18).state, mirror.turn)

        broker.kill()
        until(lambda: not mirror.online, mirror.turn)
        assert not pins.pin(27).state


def test_home_assistant_finds_the_table_only_while_that_is_switched_on(table, spy):
    listing = "homeassistant/device/brickref_table/config"
    assert not spy.payloads(listing)
    table.send("set", home_assistant=True)
    parts = json.loads(until(lambda: spy.payloads(listing))[-1])["components"]
    assert {name: part["platform"] for name, part in parts.items()} == {
        **dict.fromkeys(["category", "player", "scores", "timer"], "sensor"),
        "roll": "event",
        "time_up": "event",
        "button": "button",
    }

    table.send(**NEW_GAME)
    table.send("roll", face="nature")
    assert ask(table, spy, parts["button"]["payload_press"].encode())["ok"]
    shown = {
        name: jinja2.Template(part["value_template"]).render(value_json=spy.state)
        for name, part in parts.items()
        if part["platform"] == "sensor"
    }
    assert shown == {"category": "nature", "player": "Ana", "scores": "Ana 0, Ben 0, Cleo 0", "timer": "60"}
    table.skip(60)
    assert until(lambda: spy.all("/homeassistant/time_up")) == [{"event_type": "time_up"}]
    assert spy.all("/homeassistant/roll")[0]["face"] == "nature"

    spy.client.publish("homeassistant/status", "online")
    until(lambda: len(spy.payloads(listing)) == 2)
    table.send("set", home_assistant=False)
    until(lambda: spy.payloads(listing)[-1] == b"")


def retained(broker):
    late = broker.spy()
    late.client.publish("marker", "")
    until(lambda: any(message.topic == "marker" for message in list(late.messages)))
    return {message.topic for message in late.messages if message.retain}


def test_an_echo_of_a_wireless_button_neither_stops_the_clock_nor_scores_again(table, spy):
    def twice(**fields):
        assert [ask(table, spy, {"type": "button", **fields})["ok"] for _ in range(2)] == [True, True]
        table.wait(0.6)

    twice()
    assert table.snapshot.prompt.cursor == 2, "taps in a menu all count"
    table.send(**NEW_GAME)
    table.send("roll", face="nature")
    twice()
    assert table.snapshot.timer.running
    for id, running in ((1, False), (2, False)):
        ask(table, spy, {"type": "button", "id": id})
        assert table.snapshot.timer.running == running
    table.pause()
    table.point_at("Ben")
    revision = table.snapshot.revision
    twice(hold=True)
    assert (table.snapshot.scores["Ben"], table.snapshot.revision) == (1, revision + 1)

    table.send("roll", face="nature")
    table.pause()
    table.tap()
    ask(table, spy, {"type": "button"})
    assert table.snapshot.timer.running, "the table's button and a wireless one at once are one press"


def test_a_second_table_of_the_same_name_leaves_the_first_online_and_says_so(table, spy, broker, tmp_path):
    table.send(**NEW_GAME)
    with rig(tmp_path / "twin", mqtt=model.Mqtt(broker.address)) as twin:
        assert "is taken" in twin.until(lambda: twin.problems)[0]
        assert twin.send("go", to="range").ok
    with rig(tmp_path / "twin", mqtt=model.Mqtt(broker.address, "attic")) as twin:
        twin.until(lambda: "brickref/attic/status" in retained(broker))
    assert ask(table, spy, {"type": "roll", "face": "nature"})["ok"]
    assert (spy.payloads("status"), table.problems) == ([b"online"], [])
    assert all(state["game"] == "creationary" for state in spy.all("state") if state["revision"])


def test_a_table_that_was_thrown_off_by_a_twin_does_not_fight_back(table, spy, broker):
    twin = connection.Connection(model.Mqtt(broker.address), "brickref-table", lambda problem: None)
    twin.on_connect = lambda: twin.publish("brickref/table/status", "online", retain=True)
    twin.subscribe("brickref/table/command", lambda _: twin.publish("brickref/table/reply", "{}"))
    with closing(twin):
        twin.start()
        table.until(lambda: any("is taken" in problem for problem in table.problems))
        assert twin.connected


def test_its_own_stale_status_does_not_lock_a_table_out(tmp_path, broker, spy, monkeypatch):
    monkeypatch.setattr(table_name, "ANSWER_S", 0.1)
    spy.client.publish("brickref/table/status", "online", retain=True)
    until(lambda: spy.status)
    with rig(tmp_path, mqtt=model.Mqtt(broker.address)) as table:
        table.until(lambda: spy.state)
        assert table.problems == []


def test_a_renamed_table_leaves_nothing_under_its_old_name(tmp_path, broker):
    for name in ("table", "attic"):
        topics = {f"brickref/{name}/state", f"brickref/{name}/status", f"homeassistant/device/brickref_{name}/config"}
        with rig(tmp_path, mqtt=model.Mqtt(broker.address, name), home_assistant=True) as table:
            table.until(lambda topics=topics: topics <= retained(broker))
        assert retained(broker) == topics
    with rig(tmp_path, mqtt=model.Mqtt(broker.address, "attic")) as table:
        table.until(lambda: retained(broker) == {"brickref/attic/state", "brickref/attic/status"})


def test_the_same_press_at_the_table_and_at_a_mirror_counts_once(table, spy, broker):
    with closing(Mirror(settings_for(mqtt=model.Mqtt(broker.address)), offscreen=True)) as mirror:
        table.send(**NEW_GAME)
        table.send("roll", face="nature")
        until(lambda: mirror.online and mirror.snapshot == table.snapshot, mirror.turn)
        table.tap()
        mirror.send(Button())
        assert table.until(lambda: spy.all("reply"))[0]["code"] == "stale"
        assert table.snapshot.timer.running


def test_after_a_mistake_about_mqtt_no_flag_mirror_or_installer_names_a_broker(tmp_path, broker):
    (tmp_path / "settings.toml").write_text(f'[mqtt]\nbroker = "{broker.address}"\ntls = "perhaps"\n')
    settings, problems = read_settings(tmp_path)
    settings = with_flags(settings, argparse.Namespace(broker=broker.address))
    assert (settings.mqtt.broker, own_login(settings.mqtt, set(), first_time=True)) == ("", {})
    with closing(Mirror(settings, problems, offscreen=True)) as mirror:
        mirror.turn()
        assert not mirror._broker._thread.is_alive()
        assert mirror.screen._snapshot.prompt.lines == problems
