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

function exhibit({ label, note, picture, photo, colour, prize, onclick }) {
  const card = [
    h("div.shown", photoOr(photo, picture), prize && h("b.prize.purple", emoji("🌟"), prize.text)),
    h("p", h("b", label.text), note && h("small", note.text)),
  ];
  return h(
    "li",
    { class: [colour ?? "grey", prize && "prized"] },
    onclick ? h("button", { type: "button", onclick }, card) : card,
  );
}

/** An exhibit that is given an `onclick` is a button. */
export function exhibitList(exhibits, look) {
  return exhibits.length > 0 && h("ul.exhibits", { class: look }, exhibits.map(exhibit));
}

/** One photo, large. Its frame has its size before the photo comes, so nothing moves then. */
export function framed(shown) {
  return shown && exhibitList([shown], "large");
}

export function ending(snapshot) {
  if (!snapshot.ending) return null;
  const { records, awards, exhibits, exhibition } = snapshot.ending;
  const models = exhibitList(exhibits, exhibition && "first-large");
  return h(
    "section.stack.ending",
    records.map((record) => h("p.new-record.purple", emoji("⭐"), record.text)),
    exhibition && models,
    h("ul.awards", { "aria-label": t("Awards") }, awards.map(award)),
    !exhibition && models,
    brick(t("Save as a picture"), { picture: "🖼️", colour: "pink", onclick: () => saveKeepsake(snapshot) }),
  );
}
