// What Fantasy Battle adds to the phone's page.

import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";
import * as battle from "./battle.js";
import { diceSoFar } from "./duel.js";
import { fight } from "./fight.js";
import * as guys from "./guys.js";
import * as tables from "./tables.js";
import { askedThrow } from "./throws.js";

export * as setUp from "./set-up.js";

export const pages = { battle, guys, tables };
export const scenes = { battle: { map: true } };

export function tabs() {
  const plate = measuredByHand() ? [] : [{ page: "plate", picture: "📏", label: t("Plate") }];
  return [...plate, { page: "battle", picture: "⚔️", label: t("Battle") }];
}

export function links() {
  return [
    { page: "guys", picture: "🛡️", label: t("Our Guys"), colour: "purple" },
    { page: "tables", picture: "⚔️", label: t("Battle tables"), colour: "blue" },
  ];
}

/** With "Measure by hand", nobody is on the map. */
function measuredByHand() {
  const battle = fight();
  return battle && battle.phase !== "placing" && !table.snapshot.map?.figures.length;
}

/** The battle, unless a menu is open over it. */
function inView({ prompt }) {
  return prompt.can_go_back ? null : fight();
}

export function mapPlace(snapshot) {
  const { map, prompt } = snapshot;
  const blank = prompt.shows !== "plate" && !map.figures.length && !map.flags.length;
  if (blank || measuredByHand()) return "nowhere";
  return inView(snapshot)?.asked ? "last" : "first";
}

/** A throw is one question, however many of its dice are still missing. */
export function question(snapshot) {
  const asked = inView(snapshot)?.asked;
  return asked && `${asked.index} ${asked.label.text}`;
}

export function belowHeadline(snapshot) {
  return inView(snapshot) && diceSoFar(fight());
}

export function belowChoices(snapshot) {
  return inView(snapshot)?.asked && askedThrow(fight());
}

/** The keypad stands in for the numbers that the button steps through. */
export function hidesChoice({ label }) {
  return inView(table.snapshot)?.asked && label.code === "verbatim";
}
