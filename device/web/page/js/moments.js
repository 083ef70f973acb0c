// A second or two of motion over the page when something happens. No tap ever lands on it, and any tap ends it.

import { emoji } from "./bricks.js";
import { h, redraw } from "./dom.js";
import { t } from "./words.js";

// How long each kind lasts, and when the next moment of the same change begins.
const MILLISECONDS = new Map([
  ["roll", [1100, 500]],
  ["point", [1100, 850]],
  ["time_up", [1500, 1400]],
  ["hit", [1300, 1200]],
  ["miss", [1200, 1100]],
  ["spell", [1400, 1300]],
  ["knockout", [1800, 1700]],
  ["record", [1800, 1700]],
  ["win", [3000, 1400]],
]);
const CONFETTI = 40;
const BURST = 12;
const MIXED = ["red", "blue", "green", "yellow", "purple", "orange"]; // the colours of flying bricks
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let playing = [];
let played = 0;
let timeout = null;

function stop() {
  clearTimeout(timeout);
  if (playing.length) redraw();
  playing = [];
}

/** They take the place of any others, so the page never lags the game. */
function play(announced) {
  const known = announced.filter(({ kind }) => MILLISECONDS.has(kind));
  if (!known.length) return;
  stop();
  let next = 0;
  playing = known.map((moment) => {
    const [lasts, nextAfter] = MILLISECONDS.get(moment.kind);
    const starts = Math.max(next, 1000 * moment.not_before_s);
    next = starts + nextAfter;
    return { ...moment, key: played++, starts, lasts };
  });
  timeout = setTimeout(stop, Math.max(...playing.map(({ starts, lasts }) => starts + lasts)));
  requestAnimationFrame(aim);
}

/** Finds each moment's score or bar, once the page has been drawn with it. */
function aim() {
  for (const moment of playing) {
    const [side, target] = [moment.side, moment.target].map((key) => CSS.escape(key ?? ""));
    const mark = moment.kind === "point" ? `[data-side="${side}"] b` : `[data-piece="${target}"] .meter`;
    const box = document.querySelector(mark)?.getBoundingClientRect();
    if (box?.width) moment.to = { "--x": `${box.x + box.width / 2}px`, "--y": `${box.y + box.height / 2}px` };
  }
  redraw();
}

function face({ kind, amount, picture }) {
  if (kind === "point") return h("b", `${amount < 0 ? "−" : "+"}${Math.abs(amount)}`);
  if (kind === "hit") return h("b", amount ? `−${amount}` : "0");
  return emoji(kind === "miss" ? "🛡️" : picture);
}

function bricks({ kind, label }) {
  if (["point", "miss"].includes(kind) || (kind === "roll" && !label)) return null;
  const count = kind === "win" ? CONFETTI : BURST;
  // Every other one keeps the moment's own colour. The golden ratio scatters them evenly.
  const brick = (_, n) =>
    h("i", {
      class: n % 2 && MIXED[(n >> 1) % MIXED.length],
      style: { "--share": n / count, "--scatter": (n * 0.618) % 1 },
    });
  return Array.from({ length: count }, brick);
}

function draw(moment) {
  const { key, kind, colour, label, starts, lasts, to } = moment;
  const words = kind === "time_up" ? t("Time is up!") : !["hit", "miss"].includes(kind) && label?.text;
  const style = { "--starts": `${starts}ms`, "--lasts": `${lasts}ms`, ...to };
  return h(
    "div.moment",
    { key, class: colour ?? "yellow", "data-kind": kind, style },
    bricks(moment),
    h("div.emblem", h("div.rays"), h("div.front", face(moment)), words && h("p", words)),
  );
}

export function moments() {
  return playing.length > 0 && h("div.moments", { "aria-hidden": true }, playing.map(draw));
}

addEventListener("announcement", ({ detail }) => {
  if (detail.hush) stop();
  if (!stillness.matches) play(detail.moments ?? []);
});
for (const name of ["pointerdown", "keydown"]) addEventListener(name, stop, { capture: true });
