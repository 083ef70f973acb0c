// The clock, which runs by itself between snapshots.

import { emoji } from "./bricks.js";
import { h } from "./dom.js";
import { secondsLeft, table } from "./table.js";
import { t } from "./words.js";

export function clockFace() {
  const seconds = Math.ceil(secondsLeft());
  const digits = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return h("span.clock", { role: "timer", "aria-label": t("Time left: {time}", { time: digits }) }, digits);
}

export function timer({ large }) {
  const { running, total_s } = table.snapshot.timer;
  if (!total_s) return null;
  const left = secondsLeft();
  const paused = !running && left > 0 && left < total_s;
  return h(
    "section.timer",
    { class: [large && "large", left <= table.hurryS && "hurry"] },
    h("div.digits", paused ? emoji("⏸️") : null, clockFace()),
    h("div.track", h("div.left", { style: { "--share": Math.min(1, left / total_s).toFixed(3) } })),
  );
}
