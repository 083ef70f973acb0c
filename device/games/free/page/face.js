// One face of a die, as the table's screen draws it.

import { die, emoji } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";

export function face({ label, colour, picture, dots }) {
  return dots
    ? die(dots)
    : h("span.free-face", { class: colour, role: "img", "aria-label": label.text }, emoji(picture));
}
