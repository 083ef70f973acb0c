"""Phones for tests, in real Chromium. Import the `chromium` and `new_phone` fixtures to use them."""

import json
import shutil
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.device.rig import PATIENCE_S, until

PATIENCE_MS = 1000 * PATIENCE_S
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the first needs least CPU
QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server", "--disable-gpu"]
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

expect.set_options(timeout=PATIENCE_MS)

NEVER_MS = 3_600_000
# No time limit of the page's runs out, and no tap is too quick, unless a test asks for that with `set_timing`.
UNHURRIED = {"doubleTap": 0, "aim": 0} | dict.fromkeys(
    ("hold", "glance", "notice", "staleLive", "deadline", "silence", "command", "watch", "request"), NEVER_MS
)
SET_TIMING = """async (changes) => {
  if (!location.host) return;
  const { timing } = await import("/private/page/js/timing.js");
  window.realTiming ??= { ...timing };
  Object.assign(timing, changes);
}"""
SETTLED = """async () => {
  do await new Promise(requestAnimationFrame);
  while (document.querySelector("main[aria-busy=true]"));
}"""
FLAWS = (Path(__file__).parent / "flaws.js").read_text("utf-8")


class Phone:
    """A narrow phone, with storage of its own. It answers each question with `agrees`, and lists it in `asked`."""

    def __init__(self, browser, url, scale=1, width=360, height=640):
        self.width, self.agrees, self.asked = width, True, []
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            device_scale_factor=scale,
            is_mobile=True,
            has_touch=True,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(f"({SET_TIMING})({json.dumps(UNHURRIED)})")
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", lambda line: "Content Security" in line.text and self.errors.append(line.text))
        self.page.on("dialog", self._answer)
        self.page.goto(url)

    def _answer(self, dialog):
        self.asked.append(dialog.message)
        (dialog.accept if self.agrees else dialog.dismiss)()

    def set_timing(self, **milliseconds):
        """Changes the limits in the page's timing.js, until it is reloaded."""
        self.page.evaluate(SET_TIMING, milliseconds)

    def hold_back(self, url, send):
        """Calls `send`, and returns the route of the next request to `url`, which waits until it is told to go on."""
        held = []
        self.page.route(url, lambda route: held.append(route), times=1)
        send()
        return until(lambda: held, lambda: self.page.evaluate("0"))[0]  # handlers run only during Playwright's calls

    def settle(self):
        """Waits until the page shows what came of its commands."""
        self.page.evaluate(SETTLED)

    def tap(self, control):
        self.settle()
        control.tap()

    def double_tap(self, control):
        """The second tap comes at the same spot and in no time, though the page has already changed."""
        self.settle()
        control.hover()
        box = control.bounding_box()
        for limit in (0, NEVER_MS):
            self.set_timing(doubleTap=limit)
            self.touch(box)
        self.set_timing(doubleTap=0)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def open(self, *links):
        for link in links:
            self.tap(self.page.get_by_role("link", name=link, exact=True).last)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def put_finger_on(self, name):
        self.settle()
        self.button(name).hover()
        self.page.mouse.down()

    def lift_finger(self):
        self.page.mouse.up()

    def tap_map(self, across, down, studs=32):
        self.settle()
        self.page.locator(".map").evaluate("(map) => map.scrollIntoView({block: 'center'})")
        plate = self.page.locator(".map .plate").bounding_box()
        stud = plate["width"] / studs
        self.page.touchscreen.tap(plate["x"] + across * stud, plate["y"] + down * stud)

    def touch(self, box):
        """Taps the middle of a bounding box, whatever is there by now, and without scrolling."""
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.settle()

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
    def requested(self):
        return self.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")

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
        script = f"async (width) => {{ {FLAWS} await ({SETTLED})(); await document.fonts.ready; return flaws(width); }}"
        return self.page.evaluate(script, self.width)


@cache
def _launch(config):
    """Once for each process. From then on `asyncio.run` cannot be used on its main thread."""
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    playwright = sync_playwright().start()
    config.add_cleanup(playwright.stop)
    browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, LOOPBACK_ONLY])
    config.add_cleanup(browser.close)
    return browser


@pytest.fixture
def chromium(pytestconfig):
    return _launch(pytestconfig)


@pytest.fixture
def new_phone(chromium, monkeypatch):
    """Opens a URL on another phone. An error in any page's script fails the test."""
    phones = []
    monkeypatch.setattr("brickref.device.web.api.AT_ONCE_S", 0)  # or every two phones would tap at once
    monkeypatch.setattr("brickref.device.web.api.ANSWER_S", PATIENCE_S)
    monkeypatch.setattr("brickref.device.web.updates.FRESH_S", PATIENCE_S)

    def new_phone(url, **options):
        phones.append(Phone(chromium, url, **options))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []
