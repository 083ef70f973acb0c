// The family's own Guys: the list, one Guy's sheet, and the form that makes one.

import { brick, hint, title } from "/private/page/js/bricks.js";
import { send, sendValue, submit } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { form, mayReplace } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t, tn } from "/private/page/js/words.js";
import { Allowance } from "./allowance.js";
import { record } from "./record.js";
import { blankSheet, editable, finished, sheetFields } from "./sheet-form.js";

const NAME_TAKEN = "battle_name_taken";

let shown = null; // the name of the Guy whose sheet is open
let draft = null; // kept while other pages are visited
let allowance = null; // of the draft

export function enter() {
  if (!draft) shown = null;
}

function turnTo(name, sheet = null) {
  [shown, draft, allowance] = [name, sheet, new Allowance()];
  redraw();
  scrollTo(0, 0);
}

async function save() {
  const sheet = finished(draft);
  const command = { type: "save_guy", sheet, replaces: shown };
  const expected = shown === null ? NAME_TAKEN : null; // the table lets no renamed Guy replace another
  const { ok, code } = await submit(command, { expected });
  const replacing = expected && code === expected && mayReplace(sheet.name);
  if (ok || (replacing && (await sendValue({ ...command, overwrite: true })))) turnTo(sheet.name);
}

async function remove() {
  if (confirm(t("Delete {name}?", { name: shown })) && (await send({ type: "delete_guy", name: shown }))) turnTo(null);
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
      onclick: () => turnTo(null, blankSheet(catalogue)),
    }),
  ];
}

export function draw() {
  const { catalogue } = table.snapshot.battle;
  if (draft) {
    const cancel = brick(t("Cancel"), { picture: "↩️", colour: "grey", onclick: () => turnTo(shown) });
    Object.assign(draft, editable(draft, catalogue)); // another phone may have brought new tables
    const allowed = allowance.of(draft);
    return [title("🛡️", t("Character sheet")), form(save, allowed && sheetFields(draft, catalogue, allowed), cancel)];
  }
  const saved = catalogue.saved.find(({ sheet }) => sheet.name === shown);
  if (!saved) return list(catalogue);
  return [
    record(saved, catalogue),
    h(
      "div.grid",
      brick(t("Change"), {
        picture: "✏️",
        colour: "yellow",
        onclick: () => turnTo(shown, editable(saved.sheet, catalogue)),
      }),
      brick(t("Print"), { picture: "🖨️", colour: "teal", onclick: () => print() }),
      brick(t("Back"), { picture: "↩️", colour: "grey", onclick: () => turnTo(null) }),
      brick(t("Delete"), { picture: "🗑️", colour: "red", onclick: remove }),
    ),
  ];
}

export function dock() {
  const allowed = draft && allowance.of(draft);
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
