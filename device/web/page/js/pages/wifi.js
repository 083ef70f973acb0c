// Puts the table on the home's Wi-Fi. The table has one radio, so it leaves this phone's network to try.

import { brick, hint, panel, problem, tile, title } from "../bricks.js";
import { h, redraw } from "../dom.js";
import { form, textField, tickBox } from "../forms.js";
import { dismiss } from "../notice.js";
import { ask, request } from "../server.js";
import { t } from "../words.js";

const POLL_MS = 1000;
const CAN_JOIN = ["own", "home", "cable", "searching", "joining"];

let wifi = null; // as the table last told it
let draft = null; // the network that is being picked
let asked = null; // {name}, while the table is away for this phone's sake. A search has no name
let timer = null;

export async function enter() {
  clearInterval(timer);
  wifi = draft = asked = null;
  const now = await ask("/private/wifi");
  // A connected table can scan without disturbing anyone, and has had no reason to.
  if (["home", "cable"].includes(now?.mode) && !now.busy) await send("/private/wifi/search", {});
  wifi = now;
  if (wifi) timer = setInterval(refresh, POLL_MS);
  redraw();
}

async function refresh() {
  if (location.hash !== "#/wifi") return clearInterval(timer);
  if (draft) return; // nothing moves while someone types
  const response = await request("/private/wifi").catch(() => null); // silence is expected while the table is away
  if (response?.ok === false) return clearInterval(timer);
  const now = await response?.json().catch(() => null);
  if (!now || draft) return;
  if (!now.busy) asked = null;
  wifi = now;
  redraw();
}

async function send(path, json) {
  dismiss();
  if (!(await ask(path, { json }))) return;
  asked = { name: json.name };
  show(null);
}

function show(network) {
  draft = network && { name: "", password: "", readable: false, ...network };
  scrollTo(0, 0);
  redraw();
}

function join() {
  send("/private/wifi", { name: draft.name, password: draft.password });
}

function search() {
  if (wifi.mode !== "own" || confirm(t("Phones lose the table for a moment while it looks. Go on?"))) {
    send("/private/wifi/search", {});
  }
}

function networks() {
  const signal = (strength) => (strength >= 40 ? t("Good signal") : t("Weak signal"));
  const offer = (network) =>
    brick(network.name, {
      picture: network.security === "open" ? "🌐" : "🔑",
      note: signal(network.strength),
      onclick: () => show(network),
    });
  return [
    h("h2", t("Which Wi-Fi shall the table use?")),
    wifi.nearby.filter(({ name }) => name !== wifi.name).map(offer),
    brick(t("Another Wi-Fi"), { picture: "✏️", note: t("Type its name"), onclick: () => show({ typed: true }) }),
    tile(t("Look again"), { onclick: search }),
  ];
}

function ownLogin({ name, password }) {
  return panel(
    t("The table's own Wi-Fi"),
    h("p", t("Wherever the table finds no Wi-Fi that it knows, it offers “{name}”.", { name })),
    h("p", t("Wi-Fi password: {password}", { password })),
  );
}

function whatComesNext(name) {
  return [
    h("p", t("If it works, put this phone on “{name}” too, and scan the code on the table again.", { name })),
    h("p", t("If not, the table comes back in a minute or two, and says why.")),
  ];
}

function loginForm() {
  // A space at either end may belong to the name or the password.
  const exact = { onchange: null, autocapitalize: "none", autocorrect: "off", spellcheck: false };
  const password = { ...exact, type: draft.readable ? "text" : "password", required: !draft.typed };
  return form(
    join,
    panel(
      draft.typed ? t("Another Wi-Fi") : draft.name,
      draft.typed && textField(t("Name"), draft, "name", { ...exact, required: true }),
      draft.security !== "open" && [
        textField(t("Password"), draft, "password", password),
        tickBox(t("Show the password"), draft.readable, (readable) => (draft.readable = readable)),
      ],
    ),
    hint(t("The table leaves the Wi-Fi that it is on, and phones must join it again.")),
    tile(t("Cancel"), { onclick: () => show(null) }),
    h("input", { type: "submit", hidden: true }), // for the keyboard's Enter
  );
}

function body() {
  if (draft) return loginForm();
  if (asked?.name) return panel(t("Joining the Wi-Fi “{name}”…", asked), whatComesNext(asked.name));
  if (asked) return panel(t("Looking for a Wi-Fi…"));
  return [
    wifi.failed && problem(wifi.failed),
    panel(null, h("p", wifi.said)),
    CAN_JOIN.includes(wifi.mode) && networks(),
    wifi.own && ownLogin(wifi.own),
  ];
}

export function draw() {
  return [title("🌐", t("Wi-Fi")), wifi && body()];
}

export function dock() {
  const onclick = () => document.forms[0].requestSubmit();
  return draft && h("div.action", brick(t("Connect"), { colour: "green", onclick }));
}
