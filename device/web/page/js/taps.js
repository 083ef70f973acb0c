// Every tap passes here before any control sees it. A tap counts only for the control that it was aimed at:
// - It is sent with the revision that was on show when the finger went down.
// - It is dropped if the table has only just put another control in that place.
// - The second half of a double tap is dropped, whatever has appeared under it.

import { notify } from "./notice.js";
import { table } from "./table.js";
import { timing } from "./timing.js";
import { t } from "./words.js";

const DOUBLE_TAP_PX = 40;
const CONTROLS = "button, a, label, summary, .map";
// Quick taps all count on what is marked data-repeats. Each shows at once and can be taken back.
const ONCE_A_TAP = ":is(button, a.brick, .map):not([data-repeats=true])";

let touch = null; // from the finger going down until its click
let lifted = null;
let seen = null;
let earlier = []; // the controls as they were before each recent change

/** The revision that was on show when the latest tap began. */
export function revisionSeen() {
  return seen ?? table.snapshot.revision;
}

export function movedOn() {
  return t("The table has just moved on. Look again.");
}

/** Tells one control from another. Those that look the same under two questions differ by their data-about. */
function meaning(control) {
  const name = control?.getAttribute("aria-label") ?? control?.textContent;
  return `${control?.closest("[data-about]")?.dataset.about} ${name}`;
}

/** Call this before the page draws a change that this phone did not ask for. */
export function noteControls() {
  const until = performance.now();
  const controls = [...document.querySelectorAll(CONTROLS)].map((control) => ({
    box: visibleBox(control),
    meaning: meaning(control),
  }));
  const oldest = (touch?.at ?? until) - timing.aim;
  earlier = [...earlier.filter((each) => each.until > oldest), { until, controls }];
}

/** Without what has been scrolled out of sight. */
function visibleBox(control) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const frame = (control.closest(".scrolls") ?? control).getBoundingClientRect();
  return { left, right, top: Math.max(top, frame.top), bottom: Math.min(bottom, frame.bottom) };
}

function wasAimedAtAnother({ x, y, at }, target) {
  const control = target.closest(CONTROLS);
  const underFinger = ({ box }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  const recent = earlier.filter(({ until }) => until > at - timing.aim);
  // Of several controls in one place, the last is the one on top.
  const aimedAt = recent.map(({ controls }) => controls.findLast(underFinger));
  return Boolean(control) && aimedAt.some((each) => each && each.meaning !== meaning(control));
}

function isDouble({ x, y, at }) {
  return Boolean(lifted) && at - lifted.at < timing.doubleTap && Math.hypot(x - lifted.x, y - lifted.y) < DOUBLE_TAP_PX;
}

function place(event) {
  return { x: event.clientX, y: event.clientY, at: event.timeStamp };
}

/** Stops the event if its touch does not count. */
function judge(event) {
  if (!touch.dropped && wasAimedAtAnother(touch, event.target)) {
    touch.dropped = true;
    notify(movedOn());
  }
  if (touch.dropped) event.stopPropagation();
}

const listeners = {
  pointerdown(event) {
    touch = { ...place(event), dropped: isDouble(place(event)), once: event.target.closest(ONCE_A_TAP) };
    judge(event);
    if (!touch.dropped) seen = table.snapshot?.revision;
  },
  pointerup(event) {
    if (touch?.once && !touch.dropped) lifted = place(event);
  },
  pointercancel() {
    touch = null;
  },
  keydown(event) {
    touch = null;
    if (event.repeat && event.key === "Enter") event.preventDefault();
  },
  click(event) {
    if (touch) judge(event);
    else seen = table.snapshot?.revision; // by keyboard or screen reader
    if (touch?.dropped) event.preventDefault();
    touch = null;
  },
};

for (const [name, listener] of Object.entries(listeners)) addEventListener(name, listener, { capture: true });
