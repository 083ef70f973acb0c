// Everyone in the battle, and how they are doing.

import { emoji } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { cameraPicture } from "/private/page/js/pictures.js";
import { t, tn } from "/private/page/js/words.js";

function portrait({ portrait, picture }) {
  const src = portrait && cameraPicture(portrait);
  return h("span.portrait", src ? h("img", { src, alt: "" }) : emoji(picture));
}

function facts(piece, pieces) {
  const mount = pieces.find((other) => other.key === piece.mount);
  return [
    piece.down && (piece.up_on ? t("Down until turn {turn}", { turn: piece.up_on }) : t("Down")),
    piece.actions_left > 0 && tn("{count} action", "{count} actions", piece.actions_left),
    piece.manna > 0 && t("{count} manna", { count: piece.manna }),
    mount && t("Riding: {animal}", { animal: mount.name.text }),
  ].filter(Boolean);
}

export function thing({ name, picture }) {
  return h("li", emoji(picture), name.text);
}

function icon(kind) {
  return ({ name, picture }) => h("span", { class: kind, role: "img", "aria-label": name.text }, emoji(picture));
}

export function pieceSummary(piece, pieces) {
  const { energy, full_energy } = piece;
  const share = Math.min(1, energy / Math.max(1, full_energy));
  return [
    portrait(piece),
    h(
      "span.label",
      h(
        "span.row",
        h("b", piece.name.text),
        h(
          "span.energy",
          { role: "img", "aria-label": t("{energy} of {full} Energy Points", { energy, full: full_energy }) },
          `${energy}/${full_energy}`,
        ),
      ),
      h("span.meter", h("span", { style: { "--share": share.toFixed(2) } })),
      h("span.gear", piece.charms.map(icon("charm")), piece.items.map(icon("item"))),
      h("small", facts(piece, pieces).join(" · ")),
    ),
  ];
}

export function belongings(piece, tables) {
  const skill = ([key, level]) =>
    h("li", emoji(tables.skills[key]?.picture), tables.skills[key]?.name.text ?? key, h("b", String(level)));
  const skills = Object.entries(piece.skills).filter(([, level]) => level > 0);
  return [
    h("ul.things", [...piece.items, ...piece.spells, ...piece.charms].map(thing)),
    h("ul.things.skills", skills.map(skill)),
  ];
}
