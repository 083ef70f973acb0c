// What adventures add to the phone's page. While heroes and monsters act, the battle's own pages serve.

import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";
import * as battle from "../battle/game.js";
import * as adventures from "./adventures.js";
import { road } from "./road.js";

export { belowChoices, hidesChoice } from "../battle/game.js";
export * as setUp from "./set-up.js";

export const pages = { adventures };
export const scenes = { ...battle.scenes, adventure: { map: true }, adventure_story: { showy: true } };

export function tabs() {
  return table.snapshot.adventure.quest ? battle.tabs() : [];
}

export function links() {
  return [{ page: "adventures", picture: "📜", label: t("Our own adventures"), colour: "orange" }];
}

export function mapPlace(snapshot) {
  return snapshot.prompt.scene === "adventure" ? "first" : battle.mapPlace(snapshot);
}

/** The pages of a story all have one title. */
export function question(snapshot) {
  const { scene, lines } = snapshot.prompt;
  return scene === "adventure_story" ? lines[0]?.text : battle.question(snapshot);
}

export function belowHeadline(snapshot) {
  const { scene } = snapshot.prompt;
  if (scene === "adventure_map") return road(snapshot.adventure);
  return scene !== "adventure_story" && battle.belowHeadline(snapshot);
}
