// What is often needed during a turn, and would take the big button several presses.

import { brick, tile } from "./bricks.js";
import { send } from "./commands.js";
import { h } from "./dom.js";
import { changing } from "./forms.js";
import { notify } from "./notice.js";
import { t } from "./words.js";

let unfolded = null; // which fix, at which revision

function shortcut({ label, picture, command }) {
  return tile(label.text, { picture, onclick: () => send(command) });
}

function fix({ label, choices, folded }, id) {
  const open = unfolded === id;
  const onclick = changing(() => (unfolded = open ? null : id));
  const take = async ({ label, command }) => {
    if ((await send(command)) && folded) notify(t("Corrected to: {face}", { face: label.text }), { good: true });
  };
  const choice = (each) =>
    brick(each.label.text, { picture: each.picture, colour: each.colour, onclick: () => take(each) });
  return [
    folded && h("div.tiles.light", tile(label.text, { picture: "🎲", "aria-expanded": open, onclick })),
    (open || !folded) && h("div.grid.faces", { role: "group", "aria-label": label.text }, choices.map(choice)),
  ];
}

export function shortcuts({ shortcuts, fixes, revision }) {
  return [
    shortcuts.length > 0 && h("div.tools.light", shortcuts.map(shortcut)),
    fixes.map((each, index) => fix(each, `${revision} ${index}`)),
  ];
}
