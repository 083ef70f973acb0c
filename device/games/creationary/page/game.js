// What Creationary adds to the phone's page.

import { seatIsUndecided, seatPicker } from "/private/page/js/seats.js";
import { t } from "/private/page/js/words.js";
import * as decks from "./decks.js";
import * as gallery from "./gallery.js";
import * as rules from "./house-rules.js";
import * as players from "./players.js";
import { forOtherPhones, secretCards } from "./secrets.js";

export { photosOf as onPlayerPage } from "./gallery.js";
export * as setUp from "./set-up.js";

export const pages = { players, gallery, decks, rules };
export const scenes = { category: { showy: true, clock: true }, peek: { showy: true } };

export function tabs() {
  return [{ page: "players", picture: "👪", label: t("Players") }];
}

export function links() {
  return [
    { page: "gallery", picture: "🖼️", label: t("Gallery"), colour: "pink" },
    { page: "decks", picture: "🃏", label: t("Our decks"), colour: "teal" },
    { page: "rules", picture: "📜", label: t("House rules"), colour: "orange" },
  ];
}

export function belowHeadline({ prompt, creationary }) {
  return [
    prompt.scene === "roll" && creationary.has_secrets && seatIsUndecided() && seatPicker(),
    !prompt.choices.length && forOtherPhones(),
  ];
}

export function aboveChoices({ prompt }) {
  return !prompt.choices.length && secretCards();
}
