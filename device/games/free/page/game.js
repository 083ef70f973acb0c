// What free play adds to the phone's page.

import { send } from "/private/page/js/commands.js";
import { h } from "/private/page/js/dom.js";
import { t } from "/private/page/js/words.js";
import { face } from "./face.js";
import * as ownGames from "./own-games.js";

export const pages = { "own-games": ownGames };
export const usesRangeFinder = true;
export const scenes = { free: { clock: true } };

export function tabs() {
  return [{ page: "plate", picture: "📏", label: t("Plate") }, ...links()];
}

export function links() {
  return [{ page: "own-games", picture: "📜", label: t("Our own games"), colour: "green" }];
}

export function belowHeadline({ prompt, free }) {
  if (prompt.scene !== "free") return null;
  const thrown = (shown, place) =>
    h(
      "button",
      {
        type: "button",
        "aria-label": t("Correct: {face}", { face: shown.label.text }),
        onclick: () => send({ type: "open", menu: "free_correct", about: [String(place)] }),
      },
      face(shown),
    );
  return free.dice.length > 0 && h("div.thrown", { class: free.dice.length > 3 && "many" }, free.dice.map(thrown));
}

export function belowLines({ prompt, free }) {
  const count = ({ face: shown, count }) => h("li", face(shown), h("b", `×${count}`));
  return (
    prompt.scene === "free" &&
    free.tally.length > 0 &&
    h("ul.tally", { "aria-label": t("Tally") }, free.tally.map(count))
  );
}
