"""Adventures on a phone, in real Chromium."""

from brickref.game.model.commands import Pick
from tests.device.games.adventure.test_files import EXAMPLE
from tests.device.rig import until

MOST_CHOICES = 600
CAUGHT_UP = """async (revision) => {
  const { table } = await import("/private/page/js/table.js");
  while (table.snapshot.revision < revision) await new Promise(requestAnimationFrame);
}"""


def play_to_the_win(table, phone):
    """The phone answers each kind of question at each step. Taps are slow, so repeats go straight to the table."""
    answered = set()
    for _ in range(MOST_CHOICES):
        snapshot = table.snapshot
        if snapshot.adventure.quest.won:  # after a defeat, the first choice is to try again
            return
        if (question := (snapshot.adventure.quest.step, snapshot.prompt.title.code)) in answered:
            table.put(Pick(0))  # over HTTP they would count as a flood
            until(lambda seen=snapshot.revision: table.snapshot.revision > seen)
        else:
            answered.add(question)
            phone.page.evaluate(CAUGHT_UP, snapshot.revision)
            phone.tap(phone.page.locator(".choices button").first)
            phone.settle()


def test_the_first_adventure_is_played_from_a_phone(table, new_phone):
    phone = new_phone(table.url)
    phone.open("New game")
    phone.field("Adventures").tap()
    for wanted in ("Knight Kim", "Wizard Wim", "Easy"):
        phone.field(wanted).tap()
    assert phone.flaws == []
    phone.press("Start")
    phone.sees("Still to come")
    assert phone.flaws == []
    phone.press("The Missing Cake", "By the book")
    phone.sees("Studbury")
    phone.press("Go on", "Ready!")
    phone.sees("Go to the crumbs")
    phone.tap_map(7, 16)
    phone.sees("A skeleton jumps out")
    assert phone.flaws == []
    play_to_the_win(table, phone)
    phone.sees("You keep: Lucky spoon.")
    phone.press("To the map")
    phone.sees("The Troll's Bridge")
    assert phone.flaws == []


def test_a_family_s_adventure_is_uploaded_mended_and_started(table, new_phone):
    def upload(toml):
        file = {"name": "Teddy.toml", "mimeType": "text/plain", "buffer": toml.encode()}
        phone.page.locator("input[type=file]").set_input_files(file)

    phone = new_phone(table.url)
    phone.open("More", "Our own adventures")
    upload(EXAMPLE.replace('"bed"', '"bde"'))
    phone.sees("Did you mean “bed”?")
    upload(EXAMPLE)
    phone.sees("Teddy is saved.")
    assert phone.flaws == []
    phone.open("New game")
    phone.field("Adventures").tap()
    phone.page.get_by_label("Which story?").select_option(label="Only this one: The Lost Teddy")
    phone.field("Archer Ada").tap()
    phone.press("Start")
    phone.sees("A skeleton has taken Teddy")


def test_going_on_with_a_campaign_resumes_its_adventure_and_asks_nothing(table, new_phone):
    for number in (1, 2):
        table.send("new_campaign", name=f"Party {number}")
        table.send("new_adventure", adventure="cake", campaign=number)
        table.send("begin")
    phone = new_phone(table.url)
    phone.open("New game")
    phone.page.get_by_label("Which story?").select_option(label="Go on with Party 1")
    phone.press("Start")
    until(lambda: (quest := table.snapshot.adventure.quest) and quest.campaign == 1)
    assert (table.snapshot.adventure.turn, phone.asked) == (1, [])


def test_the_play_page_has_the_turns_left_in_place_of_a_score_and_the_awards_at_the_end(table, new_phone):
    table.send("new_adventure", adventure="cake", quick=True, players={"Zoe": [], "Ben": []})
    table.send("begin")
    phone = new_phone(table.url)
    phone.sees("Go to the crumbs")
    assert phone.page.locator(".scores li").all_inner_texts() == [f"{table.snapshot.adventure.turns_left} turns left"]
    assert phone.flaws == []
    table.send("end_battle", winners=["heroes"])
    phone.sees("Ben · Wizard Wim")
    assert phone.flaws == [] and not phone.page.locator(".scores").count()


def test_a_build_shows_its_map_and_clock_and_no_earlier_dice(table, new_phone):
    table.send("new_adventure", adventure="siege", quick=True)
    table.send("begin")
    phone = new_phone(table.url)
    phone.sees("Pile flour sacks into a wall!")
    assert table.snapshot.adventure.results, "the sides have rolled for who goes first"
    assert (phone.page.locator(".throws").count(), phone.flaws) == (0, [])
