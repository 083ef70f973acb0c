// The end of any game: its records, an award for everyone, and what was built.

import { brick, emoji } from "./bricks.js";
import { h } from "./dom.js";
import { saveKeepsake } from "./keepsake.js";
import { cameraPicture } from "./pictures.js";
import { t } from "./words.js";

function photoOr(photo, picture) {
  const src = photo && cameraPicture(photo);
  return src ? h("img.photo", { src, alt: "" }) : emoji(picture);
}

function award({ to, name, title, fact, picture, photo, colour }) {
  return h(
    "li",
    { class: colour ?? "grey" },
    h("b.who", name?.text ?? to),
    h("div.deed", photoOr(photo, picture), h("p.label", h("b", title.text), fact && h("small", fact.text))),
  );
}

function exhibit({ label, note, picture, photo, colour }) {
  return h(
    "li",
    { class: colour ?? "grey" },
    h("div.shown", photoOr(photo, picture)),
    h("p", h("b", label.text), note && h("small", note.text)),
  );
}

export function ending(snapshot) {
  if (!snapshot.ending) return null;
  const { records, awards, exhibits } = snapshot.ending;
  return h(
    "section.stack.ending",
    records.map((record) => h("p.new-record.purple", emoji("⭐"), record.text)),
    h("ul.awards", { "aria-label": t("Awards") }, awards.map(award)),
    exhibits.length > 0 && h("ul.exhibits", exhibits.map(exhibit)),
    brick(t("Save as a picture"), { picture: "🖼️", colour: "pink", onclick: () => saveKeepsake(snapshot) }),
  );
}
