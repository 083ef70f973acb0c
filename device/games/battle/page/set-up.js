// The form for a new battle: who fights, and how it ends.

import { panel, problem, tile } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { blank, control, drafted } from "/private/page/js/fields.js";
import { changing, dropDown } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";

const form = () => drafted("battle", table.snapshot.forms.battle, { sides });

/** Each side is the key of a warband, or a group with a name and Guys. */
function sides({ options, item, item_colours, least, most }, chosen, set) {
  const warbands = options.map(({ value, label }) => ({ value, label: label.text }));
  const row = (side, index) => {
    const change = (next) => set(chosen.map((old, other) => (other === index ? next : old)));
    const part = (field) => control(field, side[field.key], (value) => change({ ...side, [field.key]: value }));
    const own = typeof side === "object";
    const group = { value: own ? side : blank(item), label: t("Pick the Guys one by one") };
    const note = options.find(({ value }) => value === side)?.note;
    return h(
      "div.side",
      { class: item_colours[index] },
      dropDown(t("Side {number}", { number: index + 1 }), { side }, "side", [...warbands, group], { onchange: change }),
      note && problem(note.text),
      own && item.fields.map(part),
    );
  };
  const another = options.find(({ value }) => !chosen.includes(value))?.value ?? blank(item);
  return [
    chosen.map(row),
    h(
      "div.tiles",
      chosen.length < most && tile(t("Add a side"), { onclick: changing(() => set([...chosen, another])) }),
      chosen.length > least && tile(t("Remove a side"), { onclick: changing(() => set(chosen.slice(0, -1))) }),
    ),
  ];
}

export function fields() {
  const { controls, field } = form();
  return [
    panel(field("sides").label.text, controls("sides")),
    panel(null, controls("quick", "against_brickref", "ending", "turns")),
  ];
}

/** A sentence, if the form cannot be sent as it is. */
export function lacking() {
  return command().sides.some(({ guys }) => guys?.length === 0) && t("Pick at least one Guy for each side.");
}

export function command() {
  return form().command();
}

export function started() {
  form().drop();
}
