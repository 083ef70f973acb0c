// Every tap passes here before any control sees it. A tap belongs to the page that was there when the finger went
// down, and the second half of a double tap is no tap at all, whatever has appeared under it.

import { table } from "./table.js";

const DOUBLE_TAP_MS = 300; // from lifting to touching again, as Android counts it
const DOUBLE_TAP_PX = 40;
// What is marked data-repeats only turns a dial, which shows at once and can be turned back.
const ONCE_A_TAP = ":is(button, a.brick, .map):not([data-repeats=true])";

let touch = null; // from the finger going down until its click
let lifted = null;
let seen = null;

/** The revision that was on show when the latest tap began. */
export function revisionSeen() {
  return seen ?? table.snapshot.revision;
}

function isDouble({ clientX, clientY, timeStamp }) {
  if (!lifted || timeStamp - lifted.timeStamp >= DOUBLE_TAP_MS) return false;
  return Math.hypot(clientX - lifted.clientX, clientY - lifted.clientY) < DOUBLE_TAP_PX;
}

const listeners = {
  pointerdown(event) {
    touch = { double: isDouble(event), once: event.target.closest(ONCE_A_TAP) };
    if (touch.double) event.stopPropagation();
    else seen = table.snapshot?.revision;
  },
  pointerup(event) {
    if (touch?.once && !touch.double) lifted = event;
  },
  pointercancel() {
    touch = null;
  },
  keydown(event) {
    touch = null;
    if (event.repeat && event.key === "Enter") event.preventDefault();
  },
  click(event) {
    if (!touch) seen = table.snapshot?.revision; // by keyboard or screen reader
    if (touch?.double) {
      event.stopPropagation();
      event.preventDefault();
    }
    touch = null;
  },
};

for (const [name, listener] of Object.entries(listeners)) addEventListener(name, listener, { capture: true });
