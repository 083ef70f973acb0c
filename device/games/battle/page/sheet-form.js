// Making a Guy. Each field goes only as far as the table has `allowed`.

import { hint, panel } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { control } from "/private/page/js/fields.js";
import { dropDown, numberField, oneOf, stepper, tickBox } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t, tn } from "/private/page/js/words.js";
import { diceName, itemNote, spellNote } from "./notes.js";

/** The control of a field that the table describes. */
function declared(sheet, key) {
  const field = table.snapshot.forms.battle_sheet.fields.find((each) => each.key === key);
  return control(field, sheet[key], (value) => (sheet[key] = value));
}

function who(sheet, { tables }, allowed) {
  const option = ([value, { name, picture, skill_points }]) => ({
    value,
    picture,
    label: name.text,
    note: tn("{count} point", "{count} points", skill_points),
  });
  const onchange = (type) => Object.assign(sheet, { type, energy: null }); // each type has its own dice
  const dice = tables.types[sheet.type].energy;
  const [min, max] = allowed.energy;
  return panel(
    null,
    declared(sheet, "name"),
    oneOf(t("Type of Guy"), sheet, "type", Object.entries(tables.types).map(option), { onchange }),
    numberField(t("Roll {dice} for Energy Points", { dice: diceName(dice) }), sheet, "energy", {
      min,
      max,
      required: false,
      placeholder: t("Empty: Brickref rolls"),
    }),
  );
}

function skills(sheet, catalogue, allowed) {
  const cap = catalogue.tables.types[sheet.type].skill_max;
  const skill = ([key, { name, picture }]) =>
    stepper(name.text, sheet.skills, key, { picture, most: allowed.skills[key] });
  return panel(
    t("Skills"),
    hint(t("Each level costs a point. The highest level is {level}.", { level: cap })),
    h("div.stack.tight", Object.entries(catalogue.tables.skills).map(skill)),
  );
}

function magic(sheet, { tables, manna_a_point }, allowed) {
  const spell = ([key, each]) => {
    const known = sheet.spells.includes(key);
    const onchange = (learn) =>
      (sheet.spells = learn ? [...sheet.spells, key] : sheet.spells.filter((other) => other !== key));
    return tickBox(each.name.text, known, onchange, {
      note: spellNote(each, tables),
      disabled: !known && !allowed.spells.includes(key),
    });
  };
  const note = t("{count} for a point", { count: manna_a_point });
  return h(
    "details.panel",
    h("summary", t("Manna and spells")),
    h(
      "div.stack.tight",
      stepper(t("Manna"), sheet, "manna", { by: manna_a_point, most: allowed.manna, note }),
      Object.entries(tables.spells).map(spell),
    ),
  );
}

function equipment(sheet, { tables, room }, allowed) {
  const places = { hand: t("In the hands"), body: t("On the body"), head: t("On the head"), neck: t("Round the neck") };
  const item = ([key, each]) => {
    const count = sheet.items.filter((other) => other === key).length;
    const onchange = (wanted) =>
      (sheet.items = [...sheet.items.filter((other) => other !== key), ...Array(wanted).fill(key)]);
    const most = allowed.items[key];
    return stepper(each.name.text, { count }, "count", { most, note: itemNote(each, tables), onchange });
  };
  const place = (slot) => {
    const here = Object.entries(tables.items).filter(([, each]) => each.slot === slot);
    const carried = sheet.items.map((key) => tables.items[key]).filter((each) => each?.slot === slot);
    const summary = h("summary", places[slot], h("small", carried.map((each) => each.name.text).join(", ")));
    return h("details", summary, h("div.stack.tight", here.map(item)));
  };
  const animals = Object.entries(tables.creatures)
    .filter(([key]) => allowed.mounts.includes(key))
    .map(([value, each]) => ({ value, label: each.name.text }));
  return panel(
    t("Equipment"),
    Object.keys(room).map(place),
    dropDown(t("Animal to ride"), sheet, "rides", [{ value: null, label: t("None") }, ...animals]),
  );
}

export function sheetFields(sheet, catalogue, allowed) {
  return [
    [who, skills, magic, equipment].map((part) => part(sheet, catalogue, allowed)),
    panel(null, declared(sheet, "warband"), hint(t("Guys with the same warband are offered together at the table."))),
  ];
}
