"""GET /api/state and POST /api/command."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from brickref.game.model.signals import Press
from tests.device.rig import PATIENCE_S, until


def test_a_command_is_answered_and_shows_in_the_state(table):
    command = {"type": "new_game", "game": "creationary", "players": ["Ana", "Ben", "Cleo"], "id": "first"}
    answer = table.ask("POST", "/api/command", command)
    state = table.ask("GET", "/api/state").json
    assert (answer.status, answer.json) == (
        200,
        {"id": "first", "ok": True, "revision": state["revision"], "saved": True},
    )
    assert state["scores"] == {"Ana": 0, "Ben": 0, "Cleo": 0}
    assert "Ana" in state["prompt"]["title"]["text"]


def test_a_repeated_id_counts_once_and_a_stale_revision_is_refused(table):
    table.start()
    seen = table.snapshot.revision
    replies = [table.send("adjust", player="Ana", points=1, id=7, revision=seen) for _ in range(2)]
    assert replies[0] == replies[1]
    assert table.ask("POST", "/api/command", {"type": "undo", "revision": seen}).refusal == (409, "stale")
    assert table.snapshot.scores["Ana"] == 1


def test_the_state_holds_neither_a_secret_nor_the_join_code(table):
    table.start(cards="own")
    seat = table.sit("Ana").json["token"]
    table.send("roll", face="nature")
    table.send("word", player="Ana", word="Platypus")
    state = table.ask("GET", "/api/state", seat=seat).body.decode()
    assert "Platypus" not in state
    assert table.phones.join_code not in state + str(table.watch(seat))


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        (b"", (400, "bad_json")),
        (b'{"type": "undo"', (400, "bad_json")),
        (b"\xff\xfe\x00", (400, "bad_json")),
        (b"[1]", (400, "not_an_object")),
        (b'{"type": "button", "hold": "yes"}', (400, "bad_field")),
        (b'{"type": "dance"}', (400, "unknown_command")),
        (b'{"type": "Press"}', (400, "unknown_command")),
        (b"[" * 30_000 + b"]" * 30_000, (400, "too_deep")),
        (b'{"type": "undo"}' + b" " * 70_000, (413, "too_big")),
        (b'{"type": "undo"}', (409, "nothing_to_undo")),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_bad_input_is_refused_with_its_cause(table, body, refusal):
    before = table.snapshot.revision
    answer = table.ask("POST", "/api/command", body)
    assert answer.refusal == refusal
    assert answer.json["ok"] is False
    assert answer.json["reason"].endswith(".")
    assert table.snapshot.revision == before


def test_a_huge_message_is_refused_before_it_has_all_arrived(table):
    answer = table.ask("POST", "/api/command", b" " * 70_000, headers={"Content-Length": str(10**9)})
    assert answer.refusal == (413, "too_big")


def test_a_flood_from_one_phone_shuts_out_neither_another_nor_the_button(table, monkeypatch):
    monkeypatch.setattr("brickref.device.parts.gate.Gate.__init__.__defaults__", (lambda: 0.0,))
    with ThreadPoolExecutor(4) as pool:
        codes = list(pool.map(lambda _: table.ask("POST", "/api/command", {"type": "back"}).refusal, range(60)))
    assert sorted(codes) == [(409, "no_way_back")] * 50 + [(429, "too_fast")] * 10
    assert table.ask("POST", "/api/command", {"type": "button"}, sender="127.0.0.2").json["ok"]
    table.put(Press())
    assert until(lambda: table.snapshot.prompt.cursor == 2)


def test_what_is_not_http_leaves_no_traceback(table, caplog):
    with socket.create_connection(("127.0.0.1", table.phones.port)) as connection:
        connection.sendall(b"\x16\x03\x01\x02\x00 a phone that tries https\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    zipped = table.ask("POST", "/api/command", b"not zipped", headers={"Content-Encoding": "gzip"})
    assert zipped.status == 400
    assert table.ask("GET", "/api/state").status == 200
    assert "Traceback" not in caplog.text


def test_a_mistaken_route_names_the_right_ones(table):
    assert table.ask("GET", "/api/command").refusal == (405, "no_such_route")
    assert "/api/state" in table.ask("GET", "/api/status").json["reason"]


def test_a_phone_that_is_watching_hears_of_the_next_change(table, monkeypatch):
    monkeypatch.setattr("brickref.device.web.watch.HEARTBEAT_S", PATIENCE_S)
    stamp = table.watch()["stamp"]
    with ThreadPoolExecutor(1) as pool:
        heard = pool.submit(table.ask, "GET", f"/private/watch?after={stamp}")
        table.send("button")
        assert heard.result().json["stamp"] != stamp
    assert table.watch()["snapshot"]["prompt"]["cursor"] == 1


def test_after_its_first_snapshot_a_phone_gets_forms_only_when_it_asks_but_always_its_own_word(table):
    table.start(cards="ours")
    seat = table.sit("Ana").json["token"]
    table.send("roll", face="nature")
    for query, with_forms in (("after=", True), ("after=old", False), ("after=old&forms", True)):
        snapshot = table.ask("GET", f"/private/watch?{query}", seat=seat).json["snapshot"]
        assert (bool(snapshot["forms"]), bool(snapshot["battle"]), len(snapshot["secrets"])) == (
            with_forms,
            with_forms,
            1,
        )
    assert table.ask("GET", "/private/watch?after=old").json["snapshot"]["secrets"] == []
