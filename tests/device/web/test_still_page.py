"""On a small phone the next step is in view, and nothing moves under a finger."""

import pytest
from playwright.sync_api import expect

from tests.device.rig import until
from tests.device.web.browser import NEVER_MS
from tests.game.games.battle.field import guy

CONTROLS = """() => [...document.querySelectorAll("main button, main .map")].map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [each.ariaLabel ?? each.textContent, x, y, width, height];
})"""
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
  const { x, width, top, bottom } = each.getBoundingClientRect();
  return [top + 2, bottom - 2].some((y) => !each.contains(document.elementFromPoint(x + width / 2, y)));
}).map((each) => each.ariaLabel ?? each.textContent)"""

RESULT_ENDED = """async () => {
  const { table } = await import("/private/page/js/table.js");
  while (table.snapshot[table.snapshot.game].duel?.outcome) await new Promise(requestAnimationFrame);
}"""


@pytest.fixture
def phone(table, new_phone):
    return new_phone(table.url, width=390, height=664)


def begin_battle(table, *, on_the_map):
    sides = [[guy("Kim", "sword", fight=4, avoid=2), guy("Kip")], [guy("Bob", fight=1, avoid=2)]]
    table.send("new_battle", sides=[{"name": name, "guys": guys} for name, guys in zip("AB", sides, strict=True)])
    if on_the_map:
        for name, at in {"Kim": [10, 10], "Bob": [12, 10], "Kip": [4, 20]}.items():
            table.send("place", guy=name, at=at)
    else:
        table.send("begin")
    for die in (6, 1):
        table.send("roll", dice=[die])


def out_of_sight(table, phone, selector=".answers button"):
    phone.catch_up(table.snapshot.revision)
    assert phone.page.locator(selector).count()
    return phone.page.evaluate(OUT_OF_SIGHT, selector)


def key(phone, number):
    phone.settle()
    return phone.page.locator(".asked .keypad").get_by_role("button", name=str(number))


def let_the_result_end(table, phone):
    """Returns whether every control stayed where it was."""
    phone.catch_up(table.snapshot.revision)
    before = phone.page.evaluate(CONTROLS)
    table.rig.referee.options.clock.now += 6
    phone.page.evaluate(RESULT_ENDED)
    phone.settle()
    return phone.page.evaluate(CONTROLS) == before


def test_one_keypad_in_one_place_takes_the_attack_and_then_the_defence(table, phone):
    begin_battle(table, on_the_map=True)
    assert out_of_sight(table, phone, ".answers button, .map") == []
    phone.press("Hit Bob")
    keys = {number: key(phone, number).bounding_box() for number in (1, 4, 5)}
    for number in (4, 4, 5, 1, 4, 4):
        assert out_of_sight(table, phone, ".answers button, .asked .gap") == []
        phone.touch(keys[number])
    assert [throw.dice for throw in table.snapshot.battle.throws[:2]] == [(4, 4, 5, 1), (4, 4)]


def test_quick_taps_on_the_keypad_all_count_but_none_spills_into_the_next_throw(table, phone):
    begin_battle(table, on_the_map=True)
    phone.press("Hit Bob")
    phone.double_tap(key(phone, 4))
    assert table.snapshot.battle.asked.dice == (4, 4)
    five_taps = "async (key) => { for (const _ of 'abcde') await key.click(); }"
    phone.hold_back("**/api/command", lambda: key(phone, 5).evaluate(five_taps)).continue_()
    phone.settle()
    assert [throw.dice for throw in table.snapshot.battle.throws] == [(4, 4, 5, 5), ()]


@pytest.mark.parametrize("on_the_map", [True, False])
def test_nothing_moves_when_a_result_ends(table, phone, on_the_map):
    begin_battle(table, on_the_map=on_the_map)
    assert let_the_result_end(table, phone)
    table.send("attack", guy="Kim", target="Bob", **({} if on_the_map else {"pips": 2}))
    for dice in ([6, 6, 6, 6], [1, 1], [2]):
        table.send("roll", dice=dice)
    assert table.snapshot.battle.duel.outcome
    assert let_the_result_end(table, phone)
    assert out_of_sight(table, phone) == []
    assert phone.page.locator(".map").count() == phone.page.get_by_role("link", name="Plate").count() == on_the_map


def test_the_keypad_names_its_throw_and_takes_no_defence_after_a_clean_miss(table, phone):
    begin_battle(table, on_the_map=True)
    table.send("end_turn")
    for _ in range(2):
        table.send("attack", guy="Bob", target="Kim")
        table.send("roll", dice=[1])
    expect(phone.page.locator(".asked h2")).to_have_text("A")
    phone.does_not_see("Defence")
    expect(key(phone, 4)).to_be_disabled()
    assert let_the_result_end(table, phone)
    expect(key(phone, 4)).to_be_enabled()


def test_a_fix_of_a_die_says_what_it_changed(table, phone):
    begin_battle(table, on_the_map=True)
    table.send("attack", guy="Kim", target="Bob")
    phone.catch_up(table.send("roll", dice=[4, 5, 5, 1])["revision"])
    phone.press("Correct the 4")
    expect(phone.page.locator(".notice")).to_have_text("Corrected. Attack: 3, not 4.")
    table.start()
    phone.catch_up(table.send("roll", face="things")["revision"])
    phone.press("Correct the roll", "Nature")
    expect(phone.page.locator(".notice")).to_have_text("Corrected to: Nature")


def test_a_tap_is_dropped_if_the_table_has_just_put_another_control_in_its_place(table, phone):
    begin_battle(table, on_the_map=True)
    phone.catch_up(table.snapshot.revision)
    aimed_at = phone.button("End our go").bounding_box()
    phone.set_timing(aim=NEVER_MS)
    revision = table.send("open", menu="options")["revision"]
    phone.catch_up(revision)
    phone.touch(aimed_at)
    phone.sees("The table has just moved on")
    assert table.snapshot.revision == revision
    phone.tap(phone.page.locator(".button-bar").get_by_role("button", name="Undo", exact=True))
    assert until(lambda: table.snapshot.revision > revision), "a control that has stayed in its place still works"


def test_an_adventure_s_next_step_is_in_view_and_stray_taps_move_nobody(table, phone):
    def places():
        return [figure.at for figure in table.snapshot.map.figures]

    table.send("new_adventure", adventure="cake")
    phone.press("Go on")
    phone.sees("Ready!")
    assert out_of_sight(table, phone, ".answers button, .map") == []
    before = places()
    phone.tap_map(24, 6)
    phone.press("Ready!")
    phone.sees("Go to the crumbs")
    assert let_the_result_end(table, phone)
    assert out_of_sight(table, phone, ".answers button, .map") == []
    brook = next(patch for patch in table.snapshot.map.patches if patch.picture == "🌊")
    phone.tap_map(*(sum(ends) / 2 for ends in zip(*brook.corners, strict=True)))
    phone.settle()
    assert places() == before


def test_four_rows_of_choices_are_all_in_view(table, phone):
    table.send("new_battle", sides=["castle", "pirates"])
    for number, piece in enumerate(table.snapshot.battle.pieces):
        table.send("place", guy=piece.key, at=[8 + 3 * (number % 3), 10 + 3 * (number // 3)])
    for die in (6, 1):
        table.send("roll", dice=[die])
    table.send("point", at=[11, 10])  # the archer, who can shoot three
    assert len(table.snapshot.prompt.choices) >= 8
    assert out_of_sight(table, phone) == []


def test_the_map_shows_who_carries_the_cake(table, phone):
    table.send("new_adventure", adventure="cake")
    table.send("begin")
    table.send("adjust_piece", guy="knight", items=["cake"])
    assert out_of_sight(table, phone, ".map") == []
    assert phone.page.locator(".map .carried + image[href$='1f382.png']").bounding_box()["width"] >= 16
