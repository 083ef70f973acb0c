// The frame around every page: the top bar, the tabs, and which page is shown.

import { emoji } from "./bricks.js";
import { h, redraw, show } from "./dom.js";
import { dismiss, notice } from "./notice.js";
import * as battle from "./pages/battle.js";
import * as decks from "./pages/decks.js";
import * as gallery from "./pages/gallery.js";
import * as guys from "./pages/guys.js";
import * as houseRules from "./pages/house-rules.js";
import { joinPage } from "./pages/join.js";
import * as more from "./pages/more.js";
import * as newGame from "./pages/new-game.js";
import * as plate from "./pages/plate.js";
import * as play from "./pages/play.js";
import * as players from "./pages/players.js";
import * as tables from "./pages/tables.js";
import { seatChip } from "./seats.js";
import { connect, join, table } from "./table.js";
import { clockFace } from "./timer.js";
import { t } from "./words.js";

const TICK_MS = 200;

// A page has draw(), and may have enter() and dock(), which stays within reach of a thumb.
const PAGES = { play, plate, battle, players, new: newGame, more, gallery, decks, rules: houseRules, guys, tables };
let current = "play";

function followAddress() {
  const [, slash, name] = location.hash.match(/^#?(\/?)(.*)$/);
  if (name && !slash) return join(name);
  current = Object.hasOwn(PAGES, name) ? name : "play";
  PAGES[current].enter?.();
  dismiss();
  scrollTo(0, 0);
}

function tabs() {
  const { game } = table.snapshot;
  const shown = [
    ["play", "🎲", t("Play")],
    game !== "creationary" && ["plate", "📏", t("Plate")],
    game === "creationary" && ["players", "👪", t("Players")],
    game === "battle" && ["battle", "⚔️", t("Battle")],
    ["new", "✨", t("New game")],
    ["more", "🧰", t("More")],
  ].filter(Boolean);
  const active = shown.some(([name]) => name === current) ? current : "more";
  const tab = ([name, picture, label]) =>
    h("a", { href: `#/${name}`, "aria-current": name === active && "page" }, emoji(picture), label);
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
  const page = PAGES[current];
  const elsewhere = current !== "play" && table.snapshot.timer.running;
  return [
    h("header.top", h("div.bar", h("span.brand", "Brickref"), elsewhere && clockFace(), seatChip()), banners()),
    h("main", { key: current, class: table.link, "data-revision": table.snapshot.revision }, page.draw()),
    h("footer.dock", notice(), page.dock?.() ?? null, tabs()),
  ];
}

addEventListener("hashchange", followAddress);
addEventListener("online", connect);
document.addEventListener("visibilitychange", connect);
setInterval(() => table.snapshot?.timer.running && redraw(), TICK_MS);
followAddress();
connect();
show(frame);
