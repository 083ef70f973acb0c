"""Nobody gets in who was not invited."""

import re
from concurrent.futures import ThreadPoolExecutor

from brickref.device.games import FOLDERS
from brickref.device.web.access import GUESS_MEMORY_S, GUESSES_EACH, GUESSES_IN_ALL, Guesses
from tests.device.web.served import request

WITHOUT_A_CODE = {"/", "/private/page", "/private/assets", "/private/words", "/private/games.js", "/private/styles.css"}
WITHOUT_A_CODE |= {f"/private/games/{game.name}" for game in FOLDERS}


def test_every_route_but_the_empty_page_needs_the_code(table):
    routes = [(route.method, route.resource.canonical) for route in table.phones._runner.app.router.routes()]
    guarded = [(method, path) for method, path in routes if path not in WITHOUT_A_CODE and method != "HEAD"]
    assert {("GET", "/api/state"), ("POST", "/api/command"), ("GET", "/private/gallery")} < set(guarded)
    for method, pattern in guarded:
        path = re.sub(r"\{\w+\}", "decks", pattern)
        assert request(table.phones.port, method, path).refusal == (401, "no_join_code"), path
        assert table.ask(method, path, code="WRONG").refusal == (401, "wrong_join_code"), path


def test_the_page_gives_out_nothing_from_beyond_its_folder(table):
    for path in ("/private/page/../credentials.py", "/private/page/%2e%2e/credentials.py", "/private/assets/"):
        assert request(table.phones.port, "GET", path).status in (401, 403, 404)


def test_the_qr_code_carries_the_join_code_in_any_letter_case(table):
    assert table.url == f"http://127.0.0.1:{table.phones.port}/#{table.phones.join_code}"
    assert table.ask("GET", "/api/state", code=table.phones.join_code.lower()).status == 200
    assert table.ask("GET", "/api/state", code="ÄÖÜ").status == 401


def test_after_five_wrong_codes_even_the_right_one_must_wait(table):
    for guess in range(GUESSES_EACH):
        assert table.ask("GET", "/api/state", code=f"GUESS{guess}").status == 401
    answer = table.ask("GET", "/api/state")
    assert answer.refusal == (429, "too_many_guesses")
    assert 0 < int(answer.headers["Retry-After"]) <= GUESS_MEMORY_S
    assert table.ask("GET", "/api/state", sender="127.0.0.2").status == 200


def test_wrong_guesses_are_forgotten_after_a_minute():
    now = [0.0]
    guesses = Guesses(lambda: now[0])
    for guess in range(GUESSES_EACH):
        guesses.wrong("phone", str(guess))
    now[0] = GUESS_MEMORY_S - 1
    assert guesses.wait_s("phone") == 1
    now[0] = GUESS_MEMORY_S
    assert guesses.wait_s("phone") == 0


def test_guessing_from_many_addresses_is_limited_but_shuts_out_no_player():
    guesses = Guesses(lambda: 0.0)
    guesses.right("player")
    for sender in range(GUESSES_IN_ALL):
        guesses.wrong(str(sender), "GUESS")
    assert (guesses.wait_s("stranger"), guesses.wait_s("player")) == (GUESS_MEMORY_S, 0)


def test_other_websites_cannot_post_or_frame_the_page(table):
    for origin in ("http://elsewhere.invalid", "null", "http://127.0.0.1:1"):
        answer = table.ask("POST", "/api/command", {"type": "button"}, headers={"Origin": origin})
        assert answer.refusal == (403, "other_website")
    preflight = request(table.phones.port, "OPTIONS", "/api/command", headers={"Origin": "http://elsewhere.invalid"})
    assert "Access-Control-Allow-Origin" not in preflight.headers
    assert "frame-ancestors 'none'" in request(table.phones.port, "GET", "/").headers["Content-Security-Policy"]
    assert table.snapshot.prompt.cursor == 0


def test_a_new_code_ends_the_old_one_at_once(table):
    table.approve()
    old = table.phones.join_code
    table.send("open", menu="renew_code")
    stamp = table.watch()["stamp"]
    with ThreadPoolExecutor(1) as pool:
        watching = pool.submit(table.ask, "GET", f"/private/watch?after={stamp}", code=old)
        table.send("pick", index=0)
        assert watching.result().refusal == (401, "wrong_join_code")
    assert table.phones.join_code != old
    assert table.ask("GET", "/api/state").status == 200


def test_the_live_picture_is_given_out_only_while_the_table_shows_it(table):
    table.approve()
    table.send("open", menu="aim")
    table.rig.referee.pictures.put("live", b"a jpeg")
    picture = table.ask("GET", "/private/pictures/live")
    assert (picture.body, picture.headers["Cache-Control"]) == (b"a jpeg", "no-store")
    assert table.ask("GET", "/private/pictures/live", headers={"If-None-Match": picture.headers["ETag"]}).status == 304
    table.start()
    for name in ("live", "plate"):
        table.rig.referee.pictures.put(name, b"someone's secret card")
        assert table.ask("GET", f"/private/pictures/{name}").status == 204
