// What adventures add to the phone's page. While heroes and monsters act, the battle's own pages serve.

import { emoji } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { table } from "/private/page/js/table.js";
import { t, tn } from "/private/page/js/words.js";
import * as battle from "../battle/game.js";
import * as adventures from "./adventures.js";
import * as editor from "./editor.js";
import { road } from "./road.js";

export { belowChoices, hidesChoice } from "../battle/game.js";
export * as setUp from "./set-up.js";

export const pages = { adventures, editor };
export const scenes = {
  ...battle.scenes,
  adventure: { map: true },
  adventure_build: { map: true, clock: true },
  adventure_story: { showy: true, ending: true },
};

export function tabs() {
  return table.snapshot.adventure.quest ? battle.tabs() : [];
}

export function links() {
  return [
    { page: "editor", picture: "🏗️", label: t("Build an adventure"), colour: "yellow" },
    { page: "adventures", picture: "📜", label: t("Our own adventures"), colour: "orange" },
  ];
}

export function mapPlace(snapshot) {
  return ["adventure", "adventure_build"].includes(snapshot.prompt.scene) ? "first" : battle.mapPlace(snapshot);
}

/** The pages of a story all have one title. */
export function question(snapshot) {
  const { scene, lines } = snapshot.prompt;
  return scene === "adventure_story" ? lines[0]?.text : battle.question(snapshot);
}

/** An adventure keeps no score. The turns that are left take its place, except while a story is told. */
export function scoreboard({ adventure, prompt }) {
  const turns = adventure.turns_left;
  if (!turns || !adventure.under_way || prompt.scene.startsWith("adventure")) return null;
  const words = tn("{count} turn left", "{count} turns left", turns);
  return h("ul.scores", h("li", { class: adventure.last_turns ? "red" : "blue" }, emoji("⏳"), h("b", words)));
}

export function belowHeadline(snapshot) {
  const { scene } = snapshot.prompt;
  if (scene === "adventure_map") return road(snapshot.adventure);
  return !["adventure_story", "adventure_build"].includes(scene) && battle.belowHeadline(snapshot);
}
