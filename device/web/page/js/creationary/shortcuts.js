// What is often needed during a turn, and would take the big button several presses.

import { tile } from "../bricks.js";
import { h } from "../dom.js";
import { sendAsSeen, table } from "../table.js";
import { t } from "../words.js";

export function shortcuts() {
  const { creationary, prompt, timer } = table.snapshot;
  const { phase, paused } = creationary;
  if (prompt.can_go_back) return null;
  const offers = [
    [phase === "roll" && !paused, "🎲", t("Enter the roll"), { type: "open", menu: "roll" }],
    [phase === "choose" || phase === "ready", "🎲", t("Correct the roll"), { type: "open", menu: "correct" }],
    [timer.running, "⏸️", t("Pause"), { type: "pause" }],
    [phase === "building" && timer.total_s > 0, "⏳", t("Add a minute"), { type: "add_time" }],
    [phase === "building", "🤷", t("Give up"), { type: "nobody" }],
  ];
  const offer = ([, picture, label, command]) => tile(label, { picture, onclick: () => sendAsSeen(command) });
  const shown = offers.filter(([offered]) => offered);
  return shown.length > 0 && h("div.tiles.light", shown.map(offer));
}
