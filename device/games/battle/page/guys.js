// The family's own Guys: the list, one Guy's sheet, and the form that makes one.

import { brick, hint, title } from "/private/page/js/bricks.js";
import { send, sendValue, submit } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { draft } from "/private/page/js/drafts.js";
import { form, mayReplace } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t, tn } from "/private/page/js/words.js";
import { Allowance } from "./allowance.js";
import { record } from "./record.js";
import { sheetFields } from "./sheet-form.js";

const NAME_TAKEN = "battle_name_taken";

// `name` is the Guy whose sheet is open, and `sheet` the one being filled in. Both outlast a reload.
const open = draft("guys", { name: null, sheet: null });
let allowance = new Allowance();

export function enter() {
  if (!open.sheet) open.name = null;
}

function turnTo(name, sheet = null) {
  Object.assign(open, { name, sheet: structuredClone(sheet) });
  allowance = new Allowance();
  redraw();
  scrollTo(0, 0);
}

async function save() {
  const { sheet } = open;
  const command = { type: "save_guy", sheet, replaces: open.name };
  const expected = open.name === null ? NAME_TAKEN : null; // the table lets no renamed Guy replace another
  const { ok, code } = await submit(command, { expected });
  const replacing = expected && code === expected && mayReplace(sheet.name);
  if (ok || (replacing && (await sendValue({ ...command, overwrite: true })))) turnTo(sheet.name);
}

async function remove() {
  if (confirm(t("Delete {name}?", { name: open.name })) && (await send({ type: "delete_guy", name: open.name })))
    turnTo(null);
}

function list(catalogue) {
  const guy = ({ sheet, problem }) => {
    const type = catalogue.tables.types[sheet.type];
    const note = problem?.text ?? [type?.name.text, sheet.warband].filter(Boolean).join(" · ");
    return brick(sheet.name, { picture: problem ? "⚠️" : type?.picture, note, onclick: () => turnTo(sheet.name) });
  };
  return [
    title("🛡️", t("Our Guys")),
    hint(t("Make your own Guys and Gals for Fantasy Battle. They keep between adventures.")),
    catalogue.saved.map(guy),
    brick(t("Make a Guy or Gal"), {
      picture: "➕",
      colour: "green",
      onclick: () => turnTo(null, table.snapshot.forms.battle_sheet.values),
    }),
  ];
}

export function draw() {
  const { catalogue } = table.snapshot.battle;
  if (open.sheet) {
    const cancel = brick(t("Cancel"), { picture: "↩️", colour: "grey", onclick: () => turnTo(open.name) });
    const allowed = allowance.of(open.sheet);
    const ready = allowed && open.sheet.type in catalogue.tables.types;
    return [title("🛡️", t("Character sheet")), form(save, ready && sheetFields(open.sheet, catalogue, allowed), cancel)];
  }
  const saved = catalogue.saved.find(({ sheet }) => sheet.name === open.name);
  if (!saved) return list(catalogue);
  return [
    record(saved, catalogue),
    h(
      "div.grid",
      brick(t("Change"), {
        picture: "✏️",
        colour: "yellow",
        onclick: () => turnTo(open.name, saved.sheet),
      }),
      brick(t("Print"), { picture: "🖨️", colour: "teal", onclick: () => print() }),
      brick(t("Back"), { picture: "↩️", colour: "grey", onclick: () => turnTo(null) }),
      brick(t("Delete"), { picture: "🗑️", colour: "red", onclick: remove }),
    ),
  ];
}

export function dock() {
  const allowed = open.sheet && allowance.of(open.sheet);
  if (!allowed) return null;
  const left = allowed.points_left;
  const budget =
    left < 0
      ? tn("{count} point too many", "{count} points too many", -left)
      : tn("{count} point left", "{count} points left", left);
  return h(
    "div.action",
    h("b.chip", { role: "status", class: left < 0 ? "red" : "yellow" }, budget),
    brick(t("Save"), { colour: "green", disabled: left < 0, onclick: () => document.forms[0].requestSubmit() }),
  );
}
