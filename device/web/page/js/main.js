// The frame around every page: the top bar, the tabs, and which page is shown.

import { approvalDialog } from "./approval.js";
import { emoji } from "./bricks.js";
import { isSending } from "./commands.js";
import { h, redraw, show } from "./dom.js";
import { allGames, gameInFront } from "./games.js";
import { moments } from "./moments.js";
import { dismiss, notice } from "./notice.js";
import * as grownUps from "./pages/grown-ups.js";
import * as homeAssistant from "./pages/home-assistant.js";
import * as invite from "./pages/invite.js";
import { joinPage } from "./pages/join.js";
import * as more from "./pages/more.js";
import * as newGame from "./pages/new-game.js";
import * as plate from "./pages/plate.js";
import * as play from "./pages/play.js";
import * as recordings from "./pages/recordings.js";
import * as roster from "./pages/roster.js";
import * as test from "./pages/test.js";
import * as wifi from "./pages/wifi.js";
import { seatChip } from "./seats.js";
import { connect, followForms, join, table } from "./table.js";
import { noteControls } from "./taps.js";
import { clockFace } from "./timer.js";
import { t } from "./words.js";

const TICK_MS = 200;

// A page has draw(), and may have enter() and dock(), which stays within reach of a thumb.
const PAGES = {
  play,
  plate,
  new: newGame,
  more,
  roster,
  invite,
  recordings,
  wifi,
  test,
  "grown-ups": grownUps,
  "home-assistant": homeAssistant,
};
for (const [name, page] of allGames().flatMap((game) => Object.entries(game.pages ?? {}))) {
  if (name in PAGES) throw new Error(`Two pages are called ${name}`);
  PAGES[name] = page;
}
const WITHOUT_FORMS = ["play", "plate"];
let current = "play";

function followAddress() {
  const [, slash, name] = location.hash.match(/^#?(\/?)(.*)$/);
  if (name && !slash) return join(name);
  current = Object.hasOwn(PAGES, name) ? name : "play";
  followForms(!WITHOUT_FORMS.includes(current));
  PAGES[current].enter?.();
  dismiss();
  scrollTo(0, 0);
}

function tabs() {
  const usual = table.snapshot.map ? [{ page: "plate", picture: "📏", label: t("Plate") }] : [];
  const shown = [
    { page: "play", picture: "🎲", label: t("Play") },
    ...(gameInFront().tabs?.() ?? usual),
    { page: "new", picture: "✨", label: t("New game") },
    { page: "more", picture: "🧰", label: t("More") },
  ];
  const active = shown.some(({ page }) => page === current) ? current : "more";
  const tab = ({ page, picture, label }) =>
    h("a", { href: `#/${page}`, "aria-current": page === active && "page" }, emoji(picture), label);
  return h("nav.tabs", { "aria-label": t("Pages") }, shown.map(tab));
}

function banners() {
  const { knock } = table.snapshot;
  return h(
    "div.banners",
    { role: "status" },
    table.link === "offline" && h("p.red", t("Looking for the table… Is the Wi-Fi on?")),
    knock &&
      h("p.yellow", t("A phone wants the seat of {player}. Tap the table's own button for yes.", { player: knock })),
  );
}

function frame() {
  if (!table.snapshot) return [joinPage()];
  const page = table.hasForms || WITHOUT_FORMS.includes(current) ? PAGES[current] : null;
  const dialog = approvalDialog();
  const elsewhere = current !== "play" && table.snapshot.timer.running;
  return [
    h("header.top", h("div.bar", h("span.brand", "Brickref"), elsewhere && clockFace(), seatChip())),
    h("div.messages", banners(), notice()),
    h(
      "main",
      {
        key: current,
        class: [`page-${current}`, table.link],
        "aria-busy": (isSending() || !page) && !dialog,
        "data-revision": table.snapshot.revision,
      },
      page?.draw(),
    ),
    h("footer.dock", page?.dock?.(), tabs()),
    current === "play" && moments(),
    dialog,
  ];
}

addEventListener("hashchange", followAddress);
addEventListener("beforesnapshot", () => isSending() || noteControls());
addEventListener("online", connect);
addEventListener("offline", connect);
document.addEventListener("visibilitychange", connect);
setInterval(() => table.snapshot?.timer.running && redraw(), TICK_MS);
followAddress();
connect();
show(frame);
