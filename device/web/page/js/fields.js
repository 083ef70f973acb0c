// Draws the forms that the table describes, with one control for each kind of field. game/model/form.py lists the kinds.

import { hint, tile } from "./bricks.js";
import { sendValue } from "./commands.js";
import { h, redraw } from "./dom.js";
import { draft, dropDraft } from "./drafts.js";
import { changing, dropDown, numberField, oneOf, stepper, textField, tickBox } from "./forms.js";
import { t } from "./words.js";

const MOST_BUTTONS = 6; // more options than these go into a drop-down list
const LONG_LABEL = 16; // characters; such options stand one under another

export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** What the controls of forms.js take: an object, and the name under which it holds the value. */
function held(value, set) {
  return [Object.defineProperty({}, "value", { get: () => value, set: (next) => set((value = next)) }), "value"];
}

function tick(field, value, set) {
  return tickBox(field.label.text, Boolean(value), set, { note: field.note?.text });
}

function number(field, value, set, { live }) {
  const { label, least, most, step, picture, note, zero, whole, optional } = field;
  if (field.typed || optional) {
    return numberField(label.text, ...held(value, set), {
      min: least,
      max: most,
      required: !optional,
      placeholder: note?.text,
      ...(live && { onchange: set }),
      ...(!whole && { step: "any", inputmode: "decimal" }),
    });
  }
  return stepper(label.text, ...held(value, set), {
    least: Math.ceil(least ?? 0),
    most,
    by: step,
    picture,
    note: note?.text,
    shown: (count) => (zero && !count ? t("Off") : String(count)),
  });
}

function words(field, value, set) {
  const props = { maxlength: field.most, required: Boolean(field.least) && !field.optional };
  return textField(
    field.label.text,
    ...held(value ?? "", (typed) => set(typed || (field.optional ? null : ""))),
    props,
  );
}

function choice(field, value, set, { compact, unlabelled }) {
  const offered = field.options.filter(({ barred }) => !barred);
  const options = offered.map(({ label, picture, note }, index) => ({
    value: index,
    label: label.text,
    picture,
    note: note?.text,
  }));
  const picked = held(
    offered.findIndex((option) => same(option.value, value)),
    (index) => set(offered[index].value),
  );
  if (compact || options.length > MOST_BUTTONS) return dropDown(field.label.text, ...picked, options, { unlabelled });
  const wide = options.some(({ label, note }) => note || label.length > LONG_LABEL);
  return oneOf(field.label.text, ...picked, options, { wide });
}

/** A drop-down list of the field's options, for a row that has no room for its label. */
export function picker(label, field, value, set) {
  return choice({ ...field, label: { text: label } }, value, set, { compact: true, unlabelled: true });
}

/** A text field and a button that hands its words to `add`. Until then they are kept under `name`. */
export function adder(label, name, add, { disabled, ...props }) {
  const onclick = changing(() => {
    const words = takeTyped(name);
    if (words) add(words);
  });
  const onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // which would send the whole form
    onclick();
  };
  const field = textField(label, draft(name, { words: "" }), "words", { onkeydown, disabled, ...props });
  return h("div.row", field, tile(t("Add"), { onclick, disabled }));
}

/** Empties an `adder`, and returns what was in it. */
export function takeTyped(name) {
  const typed = draft(name, { words: "" });
  const words = typed.words.trim();
  typed.words = "";
  return words;
}

function ticks(field, values, set) {
  const box = ({ value, label, note, barred }) => {
    const chosen = values.includes(value);
    const disabled = chosen ? values.length <= (field.least ?? 0) : barred || values.length === field.most;
    const onchange = (wanted) => set(wanted ? [...values, value] : values.filter((other) => other !== value));
    return tickBox(label.text, chosen, onchange, { note: note?.text, disabled });
  };
  return h("fieldset", h("legend", field.label.text), field.options.map(box));
}

function list({ label, item, least, most }, values, set, how) {
  const row = (value, index) =>
    control(item, value, (next) => set(values.map((old, other) => (other === index ? next : old))), how);
  const more = values.length !== most && tile(t("Add"), { onclick: changing(() => set([...values, blank(item)])) });
  const fewer =
    values.length > (least ?? 0) && tile(t("Remove"), { onclick: changing(() => set(values.slice(0, -1))) });
  return h("fieldset", h("legend", label.text), h("div.stack.tight", values.map(row), h("div.tiles", more, fewer)));
}

function group(field, values, set, how) {
  const change = (key, value) => set(Object.assign(structuredClone(values ?? blank(field)), { [key]: value }));
  const compact = field.fields.length > MOST_BUTTONS;
  const inner = controls(field.fields, values ?? {}, change, { ...how, compact });
  const grid = compact && field.fields.every(({ kind }) => kind === "one_of");
  return h(
    "fieldset",
    h("legend", field.label.text),
    field.note && hint(field.note.text),
    h(grid ? "div.grid.fields" : "div.stack.tight", inner),
  );
}

const CONTROLS = { switch: tick, number, words, one_of: choice, some_of: ticks, list, group };

/** The value that a new entry begins with. */
export function blank(field) {
  if (field.default !== null || field.optional) return field.default;
  if (field.kind === "group") return Object.fromEntries(field.fields.map((each) => [each.key, blank(each)]));
  return { one_of: field.options[0]?.value, words: "", switch: false, named: {} }[field.kind] ?? [];
}

/** `set` gets each new value. `own` has a game's own controls, by the key or the kind of their fields. */
export function control(field, value, set, how = {}) {
  return (how.own?.[field.key] ?? how.own?.[field.kind] ?? CONTROLS[field.kind])(field, value, set, how);
}

function counts(field, values) {
  return Object.entries(field.when).every(([key, wanted]) => wanted.some((each) => same(each, values[key])));
}

function controls(fields, values, change, how) {
  const draw = (field) => control(field, values[field.key] ?? field.default, (value) => change(field.key, value), how);
  const noChoice = ({ kind, options }) => kind === "one_of" && options.length < 2;
  return fields.map((field) => counts(field, values) && !noChoice(field) && draw(field));
}

function editor({ fields }, values, change, how) {
  const field = (key) => fields.find((each) => each.key === key);
  return {
    values,
    field,
    change,
    counts: (key) => counts(field(key), values),
    /** For the fields with these keys, or else for all. */
    controls: (...keys) => controls(keys.length ? keys.map(field).filter(Boolean) : fields, values, change, how),
    controlsBut: (...keys) =>
      controls(
        fields.filter(({ key }) => !keys.includes(key)),
        values,
        change,
        how,
      ),
  };
}

/** What was picked may have gone since, as a deck does when it is deleted. */
function isOffered({ options }, picked) {
  return options.some(({ value, barred }) => !barred && same(value, picked));
}

function withoutLostTicks(field, value) {
  if (field.kind === "some_of") return value?.filter((picked) => isOffered(field, picked));
  if (field.item && field.kind === "list") return value.map((each) => withoutLostTicks(field.item, each));
  for (const part of field.fields) if (value?.[part.key]) value[part.key] = withoutLostTicks(part, value[part.key]);
  return value;
}

/** A form that is sent when it is finished. What was changed is kept under `name`; the rest follows the table. */
export function drafted(name, form, own = {}) {
  const changes = draft(name);
  for (const field of form.fields.filter(({ key }) => key in changes)) {
    if (field.kind === "one_of" && !isOffered(field, changes[field.key])) delete changes[field.key];
    else changes[field.key] = withoutLostTicks(field, changes[field.key]);
  }
  const values = { ...form.values, ...changes };
  const change = (key, value) => {
    changes[key] = values[key] = value;
    redraw();
  };
  const entered = () =>
    Object.fromEntries(
      form.fields.filter((each) => each.sent && counts(each, values)).map(({ key }) => [key, values[key]]),
    );
  return {
    ...editor(form, values, change, { own }),
    command: () => ({ ...form.command, ...entered() }),
    drop: () => dropDraft(name),
  };
}

const unanswered = new Map(); // for each live form, the values that are on their way to the table

/** A form whose every change goes to the table at once. Steps add up, however slow the answers are. */
export function live(form, own = {}) {
  const id = JSON.stringify(form.command);
  if (!unanswered.has(id)) unanswered.set(id, {});
  const sent = unanswered.get(id);
  const change = async (key, value) => {
    sent[key] = value;
    await sendValue({ ...form.command, [key]: value });
    if (sent[key] === value) delete sent[key];
    redraw();
  };
  return editor(form, { ...form.values, ...sent }, change, { own, live: true });
}
