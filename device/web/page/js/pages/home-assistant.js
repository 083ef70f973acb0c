// Points the table at the broker that a home already has, since Home Assistant can use only one.

import { brick, hint, panel, tile, title } from "../bricks.js";
import { sendValue } from "../commands.js";
import { h, redraw } from "../dom.js";
import { form, textField, tickBox } from "../forms.js";
import { dismiss, notify } from "../notice.js";
import { ask } from "../server.js";
import { t } from "../words.js";

const EMPTY = { broker: "", username: "", password: "", tls: false };
const draft = { ...EMPTY };
let inUse = EMPTY; // while the table uses its own broker, or none
let trying = false;

export async function enter() {
  Object.assign(draft, EMPTY);
  inUse = (await ask("/private/broker")) ?? inUse;
  if (!draft.broker) Object.assign(draft, inUse); // a slow answer must not wipe what has been typed
  redraw();
}

/** `done` gives the sentence for the table's answer. */
async function change(options, connected, done) {
  if (trying) return;
  trying = true;
  dismiss();
  const answer = await ask("/private/broker", options);
  if (answer) {
    await sendValue({ type: "set", home_assistant: connected });
    await enter();
    notify(done(answer), { good: true });
    scrollTo(0, 0);
  }
  trying = false;
  redraw();
}

function connect() {
  change({ json: draft }, true, () => t("Connected. The table now appears in Home Assistant."));
}

function disconnect() {
  const done = ({ own }) => (own ? t("The table uses its own broker again.") : t("The table uses no broker."));
  if (confirm(t("Remove the table from Home Assistant?"))) change({ method: "DELETE" }, false, done);
}

export function draw() {
  const plain = { maxlength: null, autocapitalize: "none", spellcheck: false };
  const setTls = (tls) => (draft.tls = tls);
  const keepsPassword = inUse.username && ["broker", "username", "tls"].every((name) => draft[name] === inUse[name]);
  const password = { ...plain, type: "password", onchange: null, placeholder: keepsPassword ? "••••••••" : null };
  return [
    title("💡", t("Home Assistant")),
    inUse.broker
      ? panel(
          null,
          h("p", t("The table uses the broker at {broker}.", { broker: inUse.broker })),
          tile(t("Disconnect"), { onclick: disconnect }),
        )
      : hint(t("Enter the MQTT broker that Home Assistant already uses, and a login that it accepts.")),
    !inUse.broker &&
      hint(t("With the Mosquitto add-on, give Home Assistant's own address and the login of one of its users.")),
    form(
      connect,
      panel(
        null,
        textField(t("Address"), draft, "broker", { ...plain, required: true, placeholder: "homeassistant.local" }),
        textField(t("User name"), draft, "username", plain),
        textField(t("Password"), draft, "password", password),
        tickBox(t("Encrypted (TLS)"), draft.tls, setTls),
      ),
      hint(t("A second screen must then use this broker too.")),
      h("input", { type: "submit", hidden: true }), // for the keyboard's Enter
    ),
  ];
}

export function dock() {
  const onclick = () => document.forms[0].requestSubmit();
  return h(
    "div.action",
    brick(trying ? t("Connecting…") : t("Connect"), { colour: "green", onclick, disabled: trying }),
  );
}
