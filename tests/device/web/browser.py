"""Phones for tests, in real Chromium. Import the `chromium` and `new_phone` fixtures to use them."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 20_000
QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server", "--disable-gpu"]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

expect.set_options(timeout=PATIENCE_MS)

# What a reader would trip over: sideways scrolling, controls that a screen reader cannot name, and missing pictures.
FLAWS = """() => {
  const seen = (element) => element.checkVisibility();
  const named = (element) => element.ariaLabel || element.textContent.trim() || element.labels?.length
    || element.querySelector("[aria-label]");
  const small = (element) => Math.min(element.offsetWidth, element.offsetHeight) < 40;
  const all = (selector) => [...document.querySelectorAll(selector)].filter(seen);
  return [
    ...(document.documentElement.scrollWidth > 360 ? ["it scrolls sideways"] : []),
    ...all("button, a, input, select").filter((each) => !named(each)).map((each) => `no label: ${each.outerHTML}`),
    ...all("button, select").filter(small).map((each) => `too small: ${each.outerHTML}`),
    ...all("img:not([alt])").map((each) => `no alt: ${each.src}`),
    ...all("span.emoji").map((each) => `not bundled: ${each.textContent}`),
    ...(document.body.innerText.match(/undefined|\\[object|NaN|\\bnull\\b|\\{\\w+\\}/g) ?? []),
  ];
}"""


class Phone:
    """A phone 360 pixels wide, with storage of its own."""

    def __init__(self, browser, url, scale=1):
        self.context = browser.new_context(
            viewport={"width": 360, "height": 640},
            device_scale_factor=scale,
            is_mobile=True,
            has_touch=True,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.page, self.errors, self.requested = self.context.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        self.page.on("request", lambda request: self.requested.append(request.url))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(url)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def press(self, *names):
        for name in names:
            self.button(name).tap()

    def open(self, *links):
        for link in links:
            self.page.get_by_role("link", name=link, exact=True).last.tap()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def put_finger_on(self, name):
        self.button(name).hover()
        self.page.mouse.down()

    def lift_finger(self):
        self.page.mouse.up()

    def tap_map(self, across, down, studs=32):
        self.page.locator(".map").evaluate("(map) => map.scrollIntoView({block: 'center'})")
        plate = self.page.locator(".map .plate").bounding_box()
        stud = plate["width"] / studs
        self.page.touchscreen.tap(plate["x"] + across * stud, plate["y"] + down * stud)

    def sees(self, words):
        expect(self.page.locator("body")).to_contain_text(words)

    def does_not_see(self, words):
        expect(self.page.locator("body")).not_to_contain_text(words)

    def take_seat(self, player):
        self.open("More")
        self.press(player)
        self.sits_as(player)
        self.open("Play")

    def sits_as(self, player):
        expect(self.page.get_by_label(f"Your seat: {player}")).to_be_visible()

    def catch_up(self, revision):
        expect(self.page.locator("main")).to_have_attribute("data-revision", str(revision))

    @property
    def revision(self):
        return int(self.page.locator("main[data-revision]").get_attribute("data-revision"))

    @property
    def scores(self):
        """As the Play page shows them."""
        rows = self.page.locator(".scores li").all()
        return {row.locator(".name").inner_text(): int(row.locator("b").inner_text()) for row in rows}

    @property
    def flaws(self):
        return self.page.evaluate(FLAWS)


def launch(playwright):
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if path is None:
        pytest.skip("Chromium is not installed")
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, LOOPBACK_ONLY])


# For a module and not the session, because only one Playwright can be running at a time.
@pytest.fixture(scope="module")
def chromium():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


@pytest.fixture
def new_phone(chromium):
    """Opens a URL on another phone. An error in any page's script fails the test."""
    phones = []

    def new_phone(url):
        phones.append(Phone(chromium, url))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []
