// What Creationary adds to the phone's page.

import { panel } from "/private/page/js/bricks.js";
import { sendValue } from "/private/page/js/commands.js";
import { adder } from "/private/page/js/fields.js";
import { seatIsUndecided, seatPicker } from "/private/page/js/seats.js";
import { t } from "/private/page/js/words.js";
import * as decks from "./decks.js";
import * as gallery from "./gallery.js";
import * as rules from "./house-rules.js";
import * as players from "./players.js";
import { forOtherPhones, secretCards } from "./secrets.js";
import { ballot } from "./vote.js";

export { photosOf as onPlayerPage } from "./gallery.js";
export * as setUp from "./set-up.js";
export { isOnBallot as hidesChoice } from "./vote.js";

export const pages = { players, gallery, decks, rules };
export const scenes = { category: { showy: true, clock: true }, peek: { showy: true }, winner: { showy: false } };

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

/** The ballot stays where it was scrolled to while others vote. */
export function question({ prompt }) {
  return prompt.scene === "vote" ? "ballot" : null;
}

export function belowHeadline(snapshot) {
  const { prompt, creationary } = snapshot;
  return [
    prompt.scene === "vote" && ballot(snapshot),
    prompt.scene === "roll" && creationary.has_secrets && seatIsUndecided() && seatPicker(),
    !prompt.choices.length && forOtherPhones(),
  ];
}

/** The table does not know the word on a printed card, so a phone may add it to the photo. */
export function belowPictures({ creationary: { uncaptioned: photo }, prompt }) {
  const caption = (word) => sendValue({ type: "caption_photo", photo, word });
  return (
    photo &&
    !prompt.can_go_back &&
    prompt.scene !== "vote" &&
    panel(null, adder(t("What is it?"), "caption", caption, { maxLength: 40 }))
  );
}

export function aboveChoices({ prompt }) {
  return !prompt.choices.length && secretCards();
}
