"""Fantasy Battle on a phone, in real Chromium."""

import re

from playwright.sync_api import expect

from brickref.device.games.battle.files import load_box
from tests.device.rig import until
from tests.game.games.battle.field import guy


def piece(table, key):
    return next(piece for piece in table.snapshot.battle.pieces if piece.key == key)


def tap_in(phone, *dice):
    for die in dice:
        phone.tap(phone.page.locator(".keypad").get_by_role("button", name=str(die)))


def unfold(phone, heading):
    phone.page.locator("summary", has_text=heading).tap()


def test_a_blow_is_struck_with_dice_tapped_in_and_one_put_right(table, new_phone):
    phone = new_phone(table.url)
    phone.open("New game")
    phone.field("Fantasy Battle").tap()
    phone.page.get_by_label("By the book").tap()
    phone.press("Start", "Use the map")
    tap_in(phone, 6)
    expect(phone.page.locator(".throw")).to_have_count(2)
    tap_in(phone, 1)
    phone.sees("Knight Kim moves")
    phone.press("Pirates: more")
    phone.press("Correct the 2")
    tap_in(phone, 5)
    until(lambda: table.snapshot.battle.throws[1].dice == (5,))
    guy, foe = table.snapshot.battle.pieces[0], table.snapshot.battle.pieces[-1]

    phone.open("Plate")
    phone.press("Measure")
    phone.tap_map(*guy.at)
    phone.tap_map(guy.at[0] + 7, guy.at[1])
    expect(phone.page.locator(".ranges")).to_have_text("7 pipsShort range")
    phone.press("Move")
    phone.tap_map(*guy.at)
    phone.tap_map(foe.at[0] - 2, foe.at[1])
    until(lambda: piece(table, guy.key).at != guy.at)
    assert phone.flaws == []

    phone.open("Play")
    table.send("attack", guy=guy.key, target=foe.key)
    phone.catch_up(table.snapshot.revision)
    dice = table.snapshot.battle.throws[0].count
    tap_in(phone, 2)
    phone.press("Undo")
    tap_in(phone, 3, *[6] * (dice - 1))
    phone.press("Correct the 3")
    phone.sees(f"Attack{dice} successes")
    assert table.snapshot.battle.throws[0].dice == (4, *[6] * (dice - 1))
    assert phone.flaws == []


OVERPRINTED = """() => {
  const labels = [...document.querySelectorAll(".map .name, .map .pill, .map .body")];
  const boxes = labels.map((each) => each.getBoundingClientRect());
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  const collides = (a, b) => a !== b && shared(a, b, "left", "right") > 2 && shared(a, b, "top", "bottom") > 4;
  return labels.filter((each, n) => !each.matches(".body") && boxes.some((box) => collides(box, boxes[n])))
    .map((each) => each.textContent);
}"""


def test_a_crowded_map_is_readable_and_the_keypad_takes_a_whole_attack(table, new_phone):
    sides = [[guy("Kim", "sword", fight=2), guy("Kip"), guy("Kay")], [guy("Bob", avoid=1), guy("Wilhelmina")]]
    table.send("new_battle", sides=[{"name": name, "guys": guys} for name, guys in zip("AB", sides, strict=True)])
    for number, name in enumerate(("Kim", "Bob", "Kip", "Kay", "Wilhelmina")):
        table.send("place", guy=name, at=[10 + 3 * (number % 3), 10 + 3 * (number // 3)])
    for die in (6, 1):
        table.send("roll", dice=[die])
    phone = new_phone(table.url, width=320)
    expect(phone.page.locator(".map .figure text")).to_have_text(["K1", "K2", "Ka", "B", "W"])
    assert phone.page.evaluate(OVERPRINTED) == []
    phone.press("Hit Bob")
    tap_in(phone, 6, 6)
    tap_in(phone, 1)
    tap_in(phone, 3)
    until(lambda: piece(table, "Bob").energy == 5)
    assert phone.flaws == []


def test_the_judge_sets_a_number_adds_a_monster_and_ends_the_battle(table, new_phone):
    table.send("new_battle")
    table.send("begin")
    for die in (6, 1):
        table.send("roll", dice=[die])
    guy = table.snapshot.battle.pieces[0]
    phone = new_phone(table.url)
    phone.open("Battle")
    phone.page.locator(".piece > button").first.tap()
    unfold(phone, "The judge's controls")
    phone.page.get_by_label("Energy Points", exact=True).first.fill("3")
    phone.page.get_by_label("Energy Points", exact=True).first.press("Enter")
    phone.sees(f"3/{guy.full_energy}")
    phone.field("Equipment").select_option(label="Sword")
    until(lambda: [item.key for item in piece(table, guy.key).items].count("sword") == 2)
    phone.field("Spend an action on…").fill("a dance")
    phone.press("Spend it")
    expect(phone.page.locator(".log")).to_contain_text("a dance")
    unfold(phone, "Skills")
    phone.press("Avoid melee: more")
    until(lambda: piece(table, guy.key).skills["avoid_melee"] == guy.skills["avoid_melee"] + 1)
    unfold(phone, "Add one of our own")
    assert phone.flaws == []
    phone.field("Name").fill("<i>Blob</i>")
    phone.field("Speed").last.fill("5")
    phone.page.get_by_role("button", name="Add", exact=True).tap()
    phone.sees("Hold")
    assert table.snapshot.battle.pieces[-1].speed == 5
    phone.open("Battle")
    expect(phone.page.locator(".piece").last).to_contain_text("<i>Blob</i>")
    unfold(phone, "End the battle")
    phone.press("The winner: Pirates")
    assert until(lambda: table.snapshot.winners) == ("pirates",)


def test_the_judge_sets_the_turn_an_animals_speed_and_the_other_rare_numbers(table, new_phone):
    table.send("new_battle")
    table.send("begin")
    table.send("add_piece", name="horse")
    table.send("adjust_piece", guy="knight", energy=0)
    phone = new_phone(table.url)
    phone.open("Battle")

    def set_numbers(card, numbers):
        card.tap()
        unfold(phone, "The judge's controls")
        for label, value in numbers.items():
            revision = table.snapshot.revision
            phone.field(label).fill(value)
            phone.field(label).press("Enter")
            phone.catch_up(revision + 1)
        assert phone.flaws == []

    cards = phone.page.locator(".piece > button")
    set_numbers(cards.first, {"Stands up on turn": "2", "Size": "1.5"})
    phone.press("Added to the damage: more")
    until(lambda: piece(table, "knight").damage.plus == -1)
    knight = piece(table, "knight")
    assert (knight.up_on, knight.damage.count, knight.damage.plus, knight.size) == (2, 1, -1, 1.5)
    set_numbers(cards.last, {"Speed: fast": "40"})
    phone.field("hostile").tap()
    until(lambda: piece(table, "horse").temper == "hostile")
    assert piece(table, "horse").speeds == (8, 16, 40)
    unfold(phone, "Scores")
    phone.press("This turn: more")
    phone.sees("Turn 2")
    phone.press("Turns: more", "Turns: more")
    phone.sees("Turn 2 of 2")


def test_a_character_sheet_keeps_to_its_budget_prints_on_one_page_and_fights(table, new_phone):
    dope = load_box(None)[0].tables.types["dope"]
    phone = new_phone(table.url)
    phone.open("More", "Our Guys")
    phone.press("Make a Guy")
    phone.field("Name").fill("Bob")
    phone.press("Fight in melee: more", "Fight in melee: more")
    unfold(phone, "Manna and spells")
    phone.press(*["Manna: more"] * dope.skill_points)
    phone.page.get_by_label("Dope").tap()
    phone.sees("1 point too many")
    expect(phone.button("Save")).to_be_disabled()
    phone.press("Manna: less")
    phone.sees("0 points left")
    unfold(phone, "In the hands")
    phone.press("Sword: more", "Sword: more")
    for beyond_the_rules in ("Fight in melee: more", "Swim: more", "Manna: more", "Dagger: more"):
        expect(phone.button(beyond_the_rules)).to_be_disabled()
    assert phone.flaws == []
    phone.field("Warband").fill("Bobs")
    phone.page.reload()
    phone.sees("0 points left")
    phone.press("Save")
    expect(phone.page.locator(".record")).to_contain_text("Dope · Bobs")
    assert len(re.findall(rb"/Type /Page\b", phone.page.pdf(format="A4"))) == 1

    phone.open("New game")
    phone.field("Fantasy Battle").tap()
    phone.field("Side 1").select_option(label="Bobs")
    phone.page.get_by_label("Against Brickref").tap()
    phone.press("Start")
    bob = until(lambda: table.snapshot.battle).pieces[0]
    assert (bob.manna, bob.base_skills) == (10 * (dope.skill_points - 1), {"fight_in_melee": 1})
    assert [item.key for item in bob.items] == ["sword", "sword"]
    assert table.snapshot.battle.log[-1].code == "battle_handed_over"


def test_the_table_does_the_sums_of_a_sheet_that_is_being_filled_in(table):
    def ask(**draft):
        return table.ask("POST", "/private/battle/allowance", {"name": "draft", "type": "dope"} | draft)

    points = load_box(None)[0].tables.types["dope"].skill_points
    blank = ask().json
    assert (blank["points_left"], blank["manna"], blank["items"]["sword"]) == (points, 10 * points, 2)
    assert "horse" in blank["mounts"] and "zap" in blank["spells"]
    full = ask(skills={"swim": 1}, manna=10 * points, items=["sword"]).json
    assert (full["points_left"], full["manna"], full["spells"]) == (-1, 10 * points, [])
    assert (full["skills"]["swim"], full["skills"]["climb"]) == (1, 0)
    assert (full["items"]["sword"], full["items"]["dagger"]) == (2, 1)
    assert ask(items=["spoon"], skills={"swim": 3}).json["mended"] == {"skills": {"swim": 1}, "items": []}
    assert ask(manna="lots").refusal == (400, "bad_request")


def test_a_sheet_asks_again_when_an_answer_is_lost(table, new_phone):
    phone = new_phone(table.url)
    phone.open("More", "Our Guys")
    phone.page.route("**/allowance", lambda route: route.abort(), times=1)
    phone.press("Make a Guy")
    phone.sees(f"{load_box(None)[0].tables.types['hero'].skill_points} points left")


def test_the_example_tables_are_downloaded_and_come_back_as_the_familys_own(table, new_phone):
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More", "Battle tables")
    with phone.page.expect_download() as download:
        phone.press("Download the example")
    phone.field("Upload our tables").set_input_files(download.value.path())
    phone.sees("Delete")
    assert (table.data / "battle-tables.toml").read_bytes() == download.value.path().read_bytes()
    assert phone.flaws == []


def test_a_double_tap_on_the_keypad_does_not_enter_the_opponents_die(table, new_phone):
    table.send("new_battle")
    table.send("begin")
    phone = new_phone(table.url)
    phone.double_tap(phone.page.locator(".keypad").get_by_role("button", name="6"))
    assert [throw.dice for throw in table.snapshot.battle.throws] == [(6,), ()]
    tap_in(phone, 1)
    phone.open("Battle")
    unfold(phone, "Add one of our own")
    phone.field("Name").fill("Horse")
    before = len(table.snapshot.battle.pieces)
    phone.double_tap(phone.page.get_by_role("button", name="Add", exact=True))
    (ours,) = table.snapshot.battle.pieces[before:]
    assert ours.kind == "monster", "the judge's own, though the tables have a horse"


def test_roll_for_me_keeps_the_dice_tapped_in_and_a_correction_costs_no_action(table, new_phone):
    table.send("new_battle")
    table.send("begin", line_up=True)
    for die in (6, 1):
        table.send("roll", dice=[die])
    guy, foe = table.snapshot.battle.pieces[0], table.snapshot.battle.pieces[-1]
    phone = new_phone(table.url)
    phone.open("Plate")
    phone.press("Move")
    phone.tap_map(*guy.at)
    phone.tap_map(foe.at[0] - 2, foe.at[1])
    until(lambda: piece(table, guy.key).at != guy.at)
    assert piece(table, guy.key).actions == guy.actions
    phone.open("Play")
    phone.catch_up(table.send("attack", guy=guy.key, target=foe.key)["revision"])
    tap_in(phone, 6)
    phone.press("Roll for me")
    phone.settle()
    attack = table.snapshot.battle.throws[0]
    assert (attack.dice[0], attack.missing, attack.count > 1) == (6, 0, True)


def test_a_guy_and_a_battle_that_is_set_aside_are_replaced_only_after_asking(table, new_phone):
    def saved():
        return [guy["sheet"]["type"] for guy in table.watch()["snapshot"]["battle"]["catalogue"]["saved"]]

    table.send("save_guy", sheet={"name": "Bob", "type": "dope"})
    table.send("new_battle")
    table.send("begin")
    table.start()
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More", "Our Guys")
    phone.press("Make a Guy")
    phone.field("Name").fill("bob")
    for agrees, kept in ((False, ["dope"]), (True, ["hero"])):
        phone.agrees = agrees
        phone.press("Save")
        phone.settle()
        assert saved() == kept
    phone.open("New game")
    phone.field("Fantasy Battle").tap()
    for agrees, in_front in ((False, "creationary"), (True, "battle")):
        phone.agrees = agrees
        phone.press("Start")
        phone.settle()
        assert table.snapshot.game == in_front
    assert phone.asked[1:3] == [
        "You already have bob. Replace it?",
        "Your game of Fantasy Battle is not finished. Give it up?",
    ]


def test_a_guy_who_is_renamed_as_another_is_refused_without_a_question(table, new_phone):
    for name in ("Bob", "Tim"):
        table.send("save_guy", sheet={"name": name, "type": "dope"})
    phone = new_phone(table.url)
    phone.open("More", "Our Guys")
    phone.press("Bob", "Change")
    phone.field("Name").fill("Tim")
    phone.press("Save")
    expect(phone.page.locator(".notice")).to_contain_text("Tim")
    assert not phone.asked


def test_both_of_the_table_s_blows_are_on_the_play_page_and_their_dice_can_be_fixed(table, new_phone):
    ann, bob = guy("Ann", "sword", type="great_hero", energy=19, fight=1, avoid=1), guy("Bob", "dagger", fight=2)
    sides = [{"name": "Red", "guys": [ann]}, {"name": "Blue", "guys": [bob]}]
    table.send("new_battle", sides=sides, against_brickref=True, quick=True)
    table.send("place", guy="Ann", at=[2, 2])
    table.send("place", guy="Bob", at=[5, 2])
    table.send("adjust_piece", guy="Ann", base_energy=60, energy=60)
    struck_back = False
    while not struck_back:
        table.send("attack", guy="Ann", target="Bob")
        table.send("roll", dice=[1])
        struck_back = len(table.snapshot.battle.results) > 2
    phone = new_phone(table.url)
    blows = phone.page.locator(".later", has_text=re.compile("Bob (hits|misses) Ann"))
    expect(blows.nth(1)).to_be_visible()
    blows.first.locator("summary").tap()
    phone.tap(blows.first.locator(".dice button").first)
    phone.sees("Corrected")
    assert phone.flaws == []
