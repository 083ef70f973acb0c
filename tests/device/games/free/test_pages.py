"""Free play on a phone, in real Chromium."""

from tests.device.rig import until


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
