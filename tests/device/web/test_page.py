"""The page in real Chromium: joining, seats, the button, the clock and the map."""

import re

from playwright.sync_api import expect

from brickref.device.settings import model
from brickref.game.model.signals import Report
from brickref.game.model.status import Check
from brickref.game.model.text import verbatim
from tests.device.rig import until
from tests.device.web.served import served

SLEEP = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_two_phones_play_a_turn_of_creationary(table, new_phone):
    ana, ben = new_phone(table.url), new_phone(table.url)
    ana.open("New game")
    for name in ("Ana", "Ben", "<script>x</script>"):
        ana.field("Name").fill(name)
        ana.field("Name").press("Enter")
    assert ana.flaws == []
    ana.field("Our words").tap()
    ana.press("Start")
    ana.take_seat("Ana")
    ben.take_seat("Ben")

    ben.press("Things", "Correct the roll", "Nature")
    ana.sees("Hold to see")
    word = table.ask("GET", "/private/watch", seat=ana.page.evaluate("localStorage['brickref.seat']"))
    word = word.json["snapshot"]["secrets"][0]["word"]["text"]
    ben.catch_up(table.snapshot.revision)
    assert table.snapshot.category == "nature"
    ben.does_not_see("Hold to see")
    ana.put_finger_on("Hold to see")
    expect(ana.page.locator(".word")).to_have_text(word)
    ana.lift_finger()
    expect(ana.page.locator(".word")).to_have_count(0)

    ana.press("Big button: Start the clock")
    ben.press("Big button: Guessed")
    ana.press("<script>x</script>")
    ben.sees(word)
    assert ben.scores == {"Ana": 1, "Ben": 0, "<script>x</script>": 1}
    ben.press("Undo")
    ana.sees("Who guessed")
    assert (set(ana.scores.values()), ana.revision) == ({0}, table.snapshot.revision)
    assert ana.flaws == ben.flaws == []
    home = table.url.partition("#")[0]
    assert [url for url in ana.requested if not url.startswith(home)] == []


def test_the_clock_runs_by_itself_and_a_reload_changes_nothing(table, new_phone):
    table.start(minutes=2)
    table.send("roll", face="nature")
    table.send("button")
    phone = new_phone(table.url)
    # The table's own clock stands still in this test, so it sends nothing new.
    expect(phone.page.get_by_role("timer")).to_have_text(re.compile(r"1:\d\d"))
    phone.press("Pause")
    expect(phone.page.get_by_role("timer")).to_have_text("2:00")
    revision = table.snapshot.revision
    phone.page.reload()
    phone.catch_up(revision)
    assert (table.snapshot.revision, table.snapshot.timer.running) == (revision, False)


def test_the_big_button_taps_and_holds_by_finger_and_by_keyboard(table, new_phone):
    phone = new_phone(table.url)
    phone.press("Big button")
    phone.sees("HoldFantasy Battle")
    phone.button("Big button").press("Enter")
    phone.sees("HoldAdventures")
    phone.press("Big button")
    phone.sees("HoldFree play")
    revision = table.snapshot.revision
    phone.set_timing(hold=50)
    phone.put_finger_on("Big button")
    phone.sees("Throw the dice!")
    phone.lift_finger()
    phone.press("Hold More")
    phone.sees("Main menu")
    assert table.snapshot.revision == revision + 2


def test_a_finger_that_lifts_after_someone_else_started_the_clock_does_not_stop_it(table, new_phone):
    table.start()
    table.send("roll", face="nature")
    phone = new_phone(table.url)
    phone.put_finger_on("Big button")
    phone.catch_up(table.send("button")["revision"])
    phone.lift_finger()
    phone.sees("The table has just moved on")
    assert table.snapshot.timer.running


def test_a_seat_outlasts_a_reload_sleep_lost_wifi_and_a_restart(tmp_path, new_phone):
    with served(tmp_path) as table:
        table.start()
        phone = new_phone(table.url)
        phone.take_seat("Ben")
        phone.page.reload()
        phone.sits_as("Ben")
        for asleep in (True, False):
            phone.page.evaluate(SLEEP, asleep)
        phone.context.set_offline(True)
        table.send("adjust", player="Ben", points=2)
        phone.sees("Looking for the table")
        phone.context.set_offline(False)
        phone.catch_up(table.snapshot.revision)
    phone.sees("Looking for the table")
    with served(tmp_path, phones=model.PhoneSettings(f"127.0.0.1:{table.phones.port}")) as table:
        table.send("adjust", player="Ben", points=1)
        phone.catch_up(table.snapshot.revision)
        phone.sits_as("Ben")
        assert phone.scores["Ben"] == 3


def test_a_second_phone_takes_a_seat_at_a_press_of_the_tables_button(table, new_phone):
    table.start()
    first, second = new_phone(table.url), new_phone(table.url)
    first.take_seat("Ana")
    second.open("More")
    second.press("Ana On another phone")
    first.sees("A phone wants the seat of Ana")
    table.answer_knock()
    second.sits_as("Ana")
    first.sees("No seat")


def test_one_phone_is_passed_round_for_words_of_our_own(table, new_phone):
    table.start(cards="own")
    phone = new_phone(table.url)
    phone.press("We pass it round", "Nature")
    phone.field("Ana, type a secret word").fill("Platypus")
    phone.press("Hide it")
    phone.sees("Hold to see")
    assert "Platypus" not in phone.page.content()
    phone.put_finger_on("Hold to see")
    phone.sees("Platypus")
    phone.lift_finger()
    phone.does_not_see("Platypus")


def test_the_code_can_be_typed_and_a_new_one_locks_the_page(table, new_phone):
    phone = new_phone(table.url.partition("#")[0])
    phone.field("Join code").fill("WRONG")
    phone.press("Join")
    phone.sees("wrong or old")
    code = table.phones.join_code.lower()
    phone.field("Join code").fill(f" {code[:4]}-{code[4:]}")
    phone.press("Join")
    phone.sees("What shall we play?")
    table.renew_code()
    phone.sees("wrong or old")
    for _ in range(6):  # the same old code is one guess, however often it is sent
        assert table.ask("GET", "/api/state", code=code).status == 401
    phone.page.goto(table.url)
    phone.sees("What shall we play?")
    assert table.phones.join_code not in phone.page.url


def test_the_map_measures_and_corrects_figures(table, new_phone):
    def figures():
        return [tuple(round(studs) for studs in figure.at) for figure in table.snapshot.map.figures]

    phone = new_phone(table.url)
    phone.open("Plate")
    phone.press("Add")
    for count, spot in enumerate([(4, 4), (16, 4), (8, 20)], 1):
        phone.tap_map(*spot)
        expect(phone.page.locator(".map .figure")).to_have_count(count)
    phone.press("Remove")
    phone.tap_map(9, 21)
    phone.press("Move")
    phone.tap_map(16, 4)
    phone.tap_map(17, 4)
    until(lambda: figures() == [(4, 4), (17, 4)])
    phone.press("Measure")
    phone.tap_map(4, 5)
    phone.tap_map(4, 16)
    expect(phone.page.locator(".ranges")).to_have_text("12 pipsShort range")
    assert phone.flaws == []
    phone.press("This is all scenery")
    assert until(lambda: not figures())


def test_the_check_up_and_the_settings_are_within_reach(table, new_phone):
    phone = new_phone(table.url)
    phone.open("More")
    assert phone.flaws == []
    phone.open("For grown-ups")
    phone.field("No diagonals").tap()
    phone.press("Check-up")
    phone.sees("Check again")
    table.put(Report(checks=(Check(verbatim("Buzzer"), False, verbatim("Check its wires.")),)))
    phone.sees("Needs a look")
    phone.open("More")
    for option in ("Quiet mode", "Deutsch"):
        phone.field(option).tap()
    expect(phone.page.locator("html")).to_have_attribute("lang", "de")
    assert (table.snapshot.quiet, table.snapshot.distance) == (True, "no_diagonals")


def test_an_old_link_does_not_lock_out_a_phone_that_has_joined(table, new_phone):
    old = table.url
    table.renew_code()
    table.start()
    phone = new_phone(table.url)
    phone.take_seat("Ben")
    phone.page.goto("about:blank")
    phone.page.goto(old)
    phone.sits_as("Ben")
    phone.page.reload()
    phone.sits_as("Ben")


def test_the_team_that_is_up_is_marked(table, new_phone):
    table.start(["Ana", "Ben", "Cleo", "Dan"], mode=3)
    expect(new_phone(table.url).page.locator(".scores [aria-current=true] .name")).to_have_text("Team 1")


def test_recordings_are_switched_on_downloaded_and_deleted(table, new_phone):
    recording = table.data / "recordings" / "die 1.zip"
    recording.parent.mkdir(exist_ok=True)
    recording.write_bytes(b"frames")
    table.approve()
    assert table.ask("GET", "/private/shelf/recordings/file?name=die%201.zip").refusal == (409, "recordings_closed")
    phone = new_phone(table.url)
    table.approve(phone)
    phone.open("More", "For grown-ups", "Recordings")
    phone.page.get_by_label("Keep recordings").tap()
    until(lambda: table.snapshot.keep_recordings)
    phone.press("Show the recordings")
    with phone.page.expect_download() as download:
        phone.press("Download")
    assert (download.value.suggested_filename, download.value.path().read_bytes()) == ("die 1.zip", b"frames")
    assert table.ask("GET", "/private/shelf/recordings/file?name=../phones.json").refusal == (404, "no_such_file")
    phone.press("Delete")
    phone.sees("There are no recordings")
    assert not recording.exists()
