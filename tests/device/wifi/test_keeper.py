"""Which network the table is on, on a fake clock."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brickref.device.wifi.keeper import PHONES_S
from brickref.device.wifi.logins import new_login, password_fault
from brickref.device.wifi.messages import Failed, Join, Login, Search, Use
from tests.device.wifi.air import HOME, OWN, Air

HOUR = 3600


def away_from_home():
    air = Air(known=[HOME], routers=[])
    assert air.wait(50) == "own"
    return air


def test_with_no_known_network_it_offers_its_own_at_once_and_for_good():
    air = Air()
    assert air.wait(12) == "own"
    assert [each.name for each in air.keeper.state.nearby] == [HOME.name]
    air.wait(HOUR)
    assert air.changes == [OWN]


@pytest.mark.parametrize(("on", "cable", "mode"), [(HOME, False, "home"), (None, True, "cable"), (HOME, True, "home")])
def test_a_connection_that_works_is_left_alone_even_by_a_search(on, cable, mode):
    air = Air(known=[HOME] if on else [], on=on)
    air.cable = cable
    air.wait(HOUR)
    air.keeper.answer(Search())
    assert (air.wait(10), air.changes) == (mode, [])
    assert air.keeper.state.nearby


def test_a_short_break_in_the_home_network_is_waited_out():
    air = Air(known=[HOME], on=HOME)
    air.wait(HOUR)
    air.routers.clear()
    assert (air.wait(40), air.changes) == ("searching", [])
    assert air.wait(10) == "own"


def test_a_radio_that_is_switched_off_stays_off():
    air = Air()
    air.switched_on = False
    assert (air.wait(HOUR), air.changes) == ("off", [])
    assert air.keeper.answer(Join(HOME)).refusal == "unavailable"


@pytest.mark.parametrize(("router_takes_s", "home_within_s"), [(10, 60), (150, 120), (HOUR, 300)])
def test_it_finds_its_way_home_when_the_router_is_slower(router_takes_s, home_within_s):
    air = away_from_home()
    air.wait(router_takes_s)
    air.routers.append(HOME)
    assert air.wait(home_within_s) == "home"


@pytest.mark.parametrize("use", [Use(phones=True), Use(playing=True)], ids=["page open", "asleep in a game"])
@pytest.mark.parametrize("comes", ["router", "cable"])
def test_phones_in_play_are_not_cut_off(use, comes):
    air = away_from_home()
    air.wait(2, Use(phones=True))
    air.routers, air.cable = [HOME] if comes == "router" else [], comes == "cable"
    assert (air.wait(HOUR, use), air.changes) == ("own", [OWN])
    assert air.wait(int(PHONES_S) + 4) == ("home" if comes == "router" else "cable")


def test_a_game_whose_phones_are_waiting_on_the_home_network_does_not_keep_the_table_away():
    air = Air(known=[HOME], on=HOME)
    air.wait(60, Use(phones=True, playing=True))
    air.routers.clear()
    assert air.wait(50, Use(playing=True)) == "own"
    air.routers.append(HOME)
    assert air.wait(62, Use(playing=True)) == "home"


def test_a_phone_that_has_only_joined_gets_time_but_cannot_keep_the_table_away_for_ever():
    air = away_from_home()
    air.stations, air.routers = 1, [HOME]
    assert air.wait(int(PHONES_S) - 10) == "own"
    assert air.wait(20) == "home"


def test_the_network_stays_up_while_its_code_fills_the_screen():
    air = away_from_home()
    air.wait(600, Use(inviting=True))
    assert air.changes == [OWN]


def test_asked_to_search_it_goes_home_at_once():
    air = away_from_home()
    air.wait(2, Use(phones=True))
    air.routers.append(HOME)
    air.keeper.answer(Search())
    assert air.wait(2) == "home"


def test_a_wrong_password_brings_its_own_back_and_the_right_one_is_kept():
    air = Air()
    air.wait(12)
    assert air.keeper.answer(Join(Login(HOME.name, "not this one"))).refusal is None
    assert air.keeper.answer(Join(HOME)).refusal == "busy"
    assert (air.wait(2), air.keeper.state.failed, air.known) == ("own", Failed(HOME.name, "wrong_password"), [])
    air.keeper.answer(Join(HOME))
    assert (air.wait(2), air.keeper.state.failed, air.known) == ("home", None, [HOME])


@pytest.mark.parametrize(
    ("login", "why", "changes"),
    [
        (Login("Misspelt", "12345678"), "not_found", []),
        (Login("Attic"), "wrong_password", []),
        (Login("Attic", "12345678"), "wrong_password", [None, HOME]),
    ],
)
def test_a_failed_move_from_the_home_network_ends_there(login, why, changes):
    air = Air(known=[HOME], routers=[HOME, Login("Attic", "87654321")], on=HOME)
    air.wait(2)
    air.keeper.answer(Join(login))
    assert (air.wait(2), air.keeper.state.failed.why, air.changes) == ("home", why, changes)


def test_a_hidden_network_is_joined_by_its_name():
    air = Air()
    air.hidden.add(HOME.name)
    assert (air.wait(12), air.keeper.state.nearby) == ("own", ())
    air.keeper.answer(Join(HOME))
    assert air.wait(2) == "home"


@pytest.mark.parametrize(
    ("login", "refusal"),
    [
        (Login(HOME.name, "any at all"), "already_on"),
        (Login("", "12345678"), "bad_name"),
        (Login("é" * 17, "12345678"), "bad_name"),
        (Login("a\0b", "12345678"), "bad_name"),
        (Login("Other", "1234567"), "bad_password"),
        (Login("Other", "x" * 64), "bad_password"),
        (Login("Other", "1234\0005678"), "bad_password"),
    ],
)
def test_what_cannot_work_is_refused_before_the_network_is_touched(login, refusal):
    air = Air(known=[HOME], on=HOME)
    air.wait(2)
    assert air.keeper.answer(Join(login)).refusal == refusal
    assert (air.wait(10), air.changes) == ("home", [])


def test_each_table_makes_up_another_login_and_never_prints_it():
    logins = [new_login() for _ in range(20)]
    assert len({each.password for each in logins}) == 20
    assert all(password_fault(each.password, "wpa2") is None for each in logins)
    assert logins[0].password not in f"{Join(logins[0])!r} {logins[0]}"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["router", "cable", "phone", "right", "wrong", "search", "wait"]), max_size=12))
def test_whatever_happens_the_table_ends_up_within_reach(steps):
    air = Air()
    requests = {"right": Join(HOME), "wrong": Join(Login(HOME.name, "12345678")), "search": Search()}
    for step in steps:
        air.routers = [HOME] if bool(air.routers) != (step == "router") else []
        air.cable ^= step == "cable"
        air.keeper.answer(requests.get(step, Use(phones=step == "phone")))
        air.wait(60 if step == "wait" else 2)
    assert air.wait(50) in ("own", "home", "cable")
    air.wait(int(PHONES_S))
    assert air.keeper.state.mode != "own" or not (air.cable or (air.known and air.routers))
