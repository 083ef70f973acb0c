"""Every page and many questions, 320 pixels wide, in every language and with real names."""

import random

import pytest
from playwright.sync_api import expect

from brickref.device.games.creationary.files.decks import bundled

UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"
PAGES = (
    *("play", "plate", "new", "more", "grown-ups", "test", "invite", "recordings", "home-assistant"),
    *("gallery", "decks", "rules", "guys", "tables", "adventures"),
)
MENUS = ("settings", "grown_ups", "test", "phones", "teach", "checks", "aim", "options")
STEPS = 15
NAMES = ["Maximiliane", "Martin", "Marie", "Anna-Sophie"]
SHOW_WORDS = """async (words) => {
  const { table } = await import("/private/page/js/table.js");
  const { redraw } = await import("/private/page/js/dom.js");
  const [secret] = table.snapshot.secrets;
  table.snapshot.secrets = words.map((text) => ({ ...secret, picture: null, word: { text } }));
  redraw();
}"""


@pytest.mark.parametrize("language", ["en", "de", "fr", "it"])
def test_nothing_is_broken_cut_or_faint(table, new_phone, language):
    flaws, luck = set(), random.Random(1)

    def look():
        phone.catch_up(table.snapshot.revision)
        phone.page.evaluate(UNFOLD)
        flaws.update(phone.flaws)

    def visit(page, *taps):
        phone.page.evaluate("(page) => (location.hash = `#/${page}`)", page)
        phone.settle()
        look()
        for selector in taps:
            phone.page.locator(selector).first.tap()
            look()

    def wander():
        visit("play")
        for _ in range(STEPS):
            choices = [n for n, choice in enumerate(table.snapshot.prompt.choices) if choice.label.code != "more"]
            command = {"type": "pick", "index": luck.choice(choices)} if choices else {"type": "button"}
            if not table.ask("POST", "/api/command", command).json["ok"]:
                table.ask("POST", "/api/command", {"type": "roll", "face": luck.choice(["things", "challenge"])})
            look()

    table.approve()
    table.send("set", language=language)
    table.send("save_guy", sheet={"name": "Wilhelmina", "type": "hero", "items": ["sword"], "manna": 10})
    table.ask("POST", "/private/rules-form", {"name": "Sunday"})
    phone = new_phone(table.url, width=320)
    table.approve(phone)
    for page in PAGES:
        visit(page)
    visit("guys", "main .brick", ".brick.yellow")
    visit("rules", ".tiles .tile")
    visit("new", "input[type=radio] >> nth=1", "input[type=radio] >> nth=2")
    visit("play")
    for menu in MENUS:
        table.ask("POST", "/api/command", {"type": "open", "menu": menu})
        look()
    table.start(NAMES[:3])
    table.send("adjust", player=NAMES[0], points=10)
    look()
    table.send("end_game")
    look()
    table.start(NAMES, mode=3, cards="ours")
    phone.page.evaluate("(token) => (localStorage['brickref.seat'] = token)", table.sit(NAMES[0]).json["token"])
    visit("more")
    visit("players")
    visit("roster", "main .grid .brick", ".tiles .tile >> nth=1")
    visit("new")
    visit("play")
    table.send("roll", face="vehicles")
    wander()
    table.send("new_battle")
    table.send("begin", line_up=True)
    visit("plate")
    visit("battle", ".piece > button")
    wander()
    table.send("new_adventure", adventure="cake")
    wander()
    assert not flaws, "\n".join(sorted(flaws))


def test_every_word_of_the_deck_fits_the_secret_card(table, new_phone):
    words = sorted({word for card in bundled() for word in (card.word, *card.translations.values())})
    table.start(cards="ours")
    phone = new_phone(table.url, width=320)
    phone.take_seat("Ana")
    phone.catch_up(table.send("roll", face="vehicles")["revision"])
    phone.put_finger_on("Hold to see")
    phone.page.evaluate(SHOW_WORDS, words)
    expect(phone.page.locator(".word")).to_have_count(len(words))
    assert "Stretchlimousine" in words
    assert phone.flaws == []


def test_a_cut_name_a_broken_word_and_poor_contrast_are_found(table, new_phone):
    table.start(NAMES[:3])
    phone = new_phone(table.url, width=320)
    names = phone.page.locator(".scores .name")
    styles = ("flex: 0 0 20px; overflow: hidden; white-space: nowrap", "flex: 0 0 30px", "color: #161")
    for number, style in enumerate(styles):
        names.nth(number).evaluate("(name, style) => (name.style.cssText = style)", style)
    assert {"cut: Maximiliane", "broken: Martin", "poor contrast: Marie"} <= set(phone.flaws)
