// One message at a time, at the top, where it covers no answer: why something was refused, or that it worked.

import { h, redraw } from "./dom.js";
import { timing } from "./timing.js";

let shown = null;
let timeout;

export function notify(sentence, { good = false } = {}) {
  shown = { sentence, good };
  clearTimeout(timeout);
  timeout = setTimeout(dismiss, timing.notice);
  redraw();
}

export function dismiss() {
  shown = null;
  redraw();
}

export function notice() {
  return h(
    "div.notices",
    { role: "alert" },
    shown && h("p.notice", { class: shown.good ? "green" : "yellow", onclick: dismiss }, shown.sentence),
  );
}
