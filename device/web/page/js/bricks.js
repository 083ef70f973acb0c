// The pieces that every page is built from.

import { h, redraw } from "./dom.js";

const VARIATION_SELECTOR = 0xfe0f;
const notBundled = new Set();

/** From the table's own set, so that it looks the same as on the screen. A word always stands beside it. */
export function emojiAddress(character) {
  const name = [...character]
    .map((part) => part.codePointAt(0))
    .filter((point) => point !== VARIATION_SELECTOR)
    .map((point) => point.toString(16))
    .join("-");
  return `/private/assets/emoji/${name}.png`;
}

export function emoji(character) {
  if (!character) return null;
  if (notBundled.has(character)) return h("span.emoji", { "aria-hidden": true }, character);
  const onerror = () => {
    notBundled.add(character);
    redraw();
  };
  return h("img.emoji", { src: emojiAddress(character), alt: "", draggable: false, onerror });
}

/** A button, or a link if it has an `href`. `picture` stands in for a `photo`, which is a URL. */
export function brick(label, { picture, photo, colour = "white", note, class: extra, ...props } = {}) {
  return h(
    props.href ? "a.brick" : "button.brick",
    { type: props.href ? null : "button", class: [colour ?? "white", extra], ...props },
    photo ? h("img.emoji.portrait", { src: photo, alt: "" }) : emoji(picture),
    h("span.label", label, note && h("small", note)),
  );
}

/** A small flat button. */
export function tile(label, { picture, class: extra, ...props } = {}) {
  return h("button.tile", { type: "button", class: extra, ...props }, emoji(picture), h("span", label));
}

export function panel(heading, ...children) {
  return h("section.panel", heading && h("h2", heading), children);
}

export function title(picture, words) {
  return h("h1.title", emoji(picture), words);
}

export function hint(sentence) {
  return h("p.hint", sentence);
}

export function problem(sentence) {
  return h("p.problem", emoji("⚠️"), h("span", sentence));
}

const DOTS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export function die(value) {
  const dots = (DOTS[value] ?? []).map((cell) => h("circle", { cx: cell % 3, cy: Math.floor(cell / 3), r: 0.4 }));
  return h("svg.die", { viewBox: "-1 -1 4 4", role: "img", "aria-label": value }, dots);
}
