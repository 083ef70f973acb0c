// The big button, with undo on one side and what a hold does on the other.

import { tile } from "./bricks.js";
import { send } from "./commands.js";
import { h, redraw } from "./dom.js";
import { table } from "./table.js";
import { timing } from "./timing.js";
import { t } from "./words.js";

const SHAKE_MS = 30;
const LONG_LABEL = 16; // letters, beyond which a hold's label is set smaller

let holding = null; // the timeout, while a finger is on the button

/** In a menu a tap only moves the cursor, and quick ones all count. */
function inMenu() {
  return table.snapshot.prompt.choices.length > 0;
}

function press(hold) {
  navigator.vibrate?.(SHAKE_MS);
  send({ type: "button", hold }, { repeats: !hold && inMenu() });
}

function down() {
  release();
  holding = setTimeout(() => {
    release();
    press(true);
  }, timing.hold);
}

function release() {
  clearTimeout(holding);
  holding = null;
  redraw();
}

function up() {
  if (holding) press(false);
  release();
}

function bigButton({ tap, awaits_press }) {
  return h(
    "button.big-button",
    {
      type: "button",
      class: [holding && "holding", awaits_press && "lit"],
      "data-repeats": inMenu(),
      style: { "--hold-time": `${timing.hold}ms` },
      "aria-label": t("Big button: {action}", { action: tap?.text ?? t("Hold") }),
      onpointerdown: down,
      onpointerup: up,
      onpointercancel: release,
      onpointerleave: release,
      oncontextmenu: (event) => event.preventDefault(),
      onclick: (event) => event.detail === 0 && !event.pointerType && press(false), // by keyboard or screen reader
    },
    h("span", tap?.text ?? t("Hold")),
  );
}

export function buttonBar() {
  const { prompt, can_undo } = table.snapshot;
  const undo = () => send({ type: "undo" });
  // Holding is hard for some fingers and all screen readers, so a hold also has a button of its own.
  const hold = h(
    "button.tile",
    {
      type: "button",
      class: prompt.hold?.text.length > LONG_LABEL && "long",
      disabled: !prompt.hold,
      onclick: () => press(true),
    },
    h("small", t("Hold")),
    h("span", prompt.hold?.text),
  );
  return h(
    "div.button-bar",
    tile(t("Undo"), { picture: "⏪", disabled: !can_undo, onclick: undo }),
    bigButton(prompt),
    hold,
  );
}
