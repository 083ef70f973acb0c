"""Free play on a phone, in real Chromium."""

from tests.device.rig import until
from tests.game.games.free.test_free_play import PLAYERS, TREASURE


def test_a_family_makes_a_game_and_plays_it(table, new_phone):
    phone = new_phone(table.url, width=390, height=664)
    phone.press("Free play")
    phone.open("Our own games")
    phone.press("Make a game")
    phone.field("Name of the game").fill("<b>Gold</b> rush")
    phone.press("Buildings")
    phone.field("What the table says").fill("A house of gold!")
    phone.field("Picture").select_option(label="💎")
    phone.press("Points: more", "Points: more", "6")
    phone.tap(phone.field("Throw again"))
    assert phone.flaws == []
    phone.page.reload()
    phone.press("Save")
    phone.sees("Delete")
    phone.press("<b>Gold</b> rush", "Turns and scores", "2", "Enter a roll", "Buildings")
    phone.sees("A house of gold!")
    assert phone.scores == {"Panda": 2, "Koala": 0}
    assert phone.flaws == []
    phone.press("Correct: Buildings", "6")
    phone.sees("Throw again!")
    assert (phone.scores, table.snapshot.player) == ({"Panda": 0, "Koala": 0}, "Panda")
    table.send("roll", dice=[1, 4, 4, 5])
    phone.sees("14 in all")
    phone.press("Big button")
    until(lambda: table.snapshot.timer.running)
    assert phone.flaws == []
    phone.press("Ranges")
    phone.tap_map(4, 4)
    phone.tap_map(7, 8)
    phone.sees("5 pips")
    phone.press("Back to the dice")
    phone.sees("14 in all")


def test_the_pages_fit_a_narrow_phone_in_every_language(table, new_phone):
    table.send("save_meanings", meanings=TREASURE)
    table.send("use_meanings", name=TREASURE["name"])
    table.send("keep_score", players=PLAYERS)
    table.send("roll", face="red")
    phone = new_phone(table.url, width=320)
    for language in ("de", "fr", "it"):
        phone.catch_up(table.send("set", language=language)["revision"])
        for page, control in (("play", "[aria-expanded]"), ("own-games", ".tiles .tile")):
            phone.page.evaluate("(page) => (location.hash = `#/${page}`)", page)
            assert phone.flaws == []
            phone.tap(phone.page.locator(control).first)
            assert phone.flaws == []
        phone.tap(phone.page.locator("form > .brick"))
