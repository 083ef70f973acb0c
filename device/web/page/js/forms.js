// The plain controls that fields.js builds on. They know no limits. Each one edits `draft[name]` in place and redraws.

import { emoji } from "./bricks.js";
import { send } from "./commands.js";
import { Component, h, redraw } from "./dom.js";
import { t } from "./words.js";

const UNPRINTABLE = /\p{Cc}/gu;

/** An event handler that changes a page's own state. */
export function changing(change) {
  return (event) => {
    change(event);
    redraw();
  };
}

export function mayReplace(name) {
  return confirm(t("You already have {name}. Replace it?", { name }));
}

export function form(onsubmit, ...children) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit();
  };
  return h("form", { onsubmit: submit }, children);
}

/** An input that keeps what is being typed through every redraw, until it is left or its `value` changes. */
export class TypedInput extends Component {
  #typed = null;

  render({ value, oninput, ...props }) {
    if (this.#typed?.over !== value) this.#typed = null;
    const note = (event) => {
      this.#typed = { text: event.target.value, over: value };
      oninput?.(event);
    };
    const onblur = changing(() => (this.#typed = null));
    return h("input", { ...props, value: this.#typed?.text ?? String(value ?? ""), oninput: note, onblur });
  }
}

export function textField(label, draft, name, { unlabelled = false, ...props } = {}) {
  const oninput = changing(({ target }) => (draft[name] = target.value.replace(UNPRINTABLE, " ")));
  const onchange = changing(() => (draft[name] = draft[name].trim())); // so that a blank name counts as none
  return h(
    "label.field",
    h("span", { class: unlabelled && "unseen" }, label),
    h(TypedInput, {
      type: "text",
      autocomplete: "off",
      value: draft[name],
      oninput,
      onchange,
      ...props,
    }),
  );
}

/** With `onchange`, the number is handed over once it has been typed in full. An empty field is null. */
export function numberField(label, draft, name, { onchange, ...props } = {}) {
  const typed = ({ target }) => (target.value === "" ? null : Number(target.value));
  const handlers = onchange
    ? { onchange: (event) => event.target.reportValidity() && onchange(typed(event)) }
    : { oninput: changing((event) => (draft[name] = typed(event))) };
  return h(
    "label.field",
    h("span", label),
    h(TypedInput, { type: "number", inputmode: "numeric", value: draft[name] ?? "", ...handlers, ...props }),
  );
}

/** `options` are {value, label}. */
export function dropDown(label, draft, name, options, { onchange, unlabelled = false } = {}) {
  const choose = changing((event) => {
    draft[name] = options[event.target.value].value;
    onchange?.(draft[name]);
  });
  const chosen = Math.max(
    0,
    options.findIndex((option) => option.value === draft[name]),
  );
  return h(
    "label.field",
    h("span", { class: unlabelled && "unseen" }, label),
    h(
      "select",
      { "aria-label": label, value: String(chosen), onchange: choose },
      options.map((option, value) => h("option", { value }, option.label)),
    ),
  );
}

/** `options` are {value, label, picture, note}. The browser's own radio buttons do the work, unseen. */
export function oneOf(legend, draft, name, options, { onchange, wide = false } = {}) {
  const option = ({ value, label, picture, note }) => {
    const choose = changing(() => (onchange ? onchange(value) : (draft[name] = value)));
    return h(
      "label.option",
      h("input", { type: "radio", name: legend, checked: draft[name] === value, onchange: choose }),
      emoji(picture),
      h("span.label", label, note && h("small", note)),
    );
  };
  return h("fieldset", h("legend", legend), h("div.options", { class: wide && "wide" }, options.map(option)));
}

export function tickBox(label, checked, onchange, { note, disabled } = {}) {
  return h(
    "label.tick",
    h("input", { type: "checkbox", checked, disabled, onchange: changing((event) => onchange(event.target.checked)) }),
    h("span.label", label, note && h("small", note)),
  );
}

/** A number between a minus and a plus. `shown` can put it in words, such as "Off" for 0. */
export function stepper(label, draft, name, options = {}) {
  const { least = 0, most = Infinity, by = 1, shown = String, picture, note, onchange, repeats = true } = options;
  const value = draft[name] ?? 0;
  const step = (sign, to, spoken, disabled) => {
    const onclick = changing(() => (onchange ? onchange(to) : (draft[name] = to)));
    return h("button.step", { type: "button", "aria-label": spoken, "data-repeats": repeats, disabled, onclick }, sign);
  };
  return h(
    "div.stepper",
    emoji(picture),
    h("span.label", label, note && h("small", note)),
    h(
      "span.steps",
      step("−", Math.max(least, value - by), t("{name}: less", { name: label }), value <= least),
      h("output", { "aria-label": label }, shown(value)),
      step("+", Math.min(most, value + by), t("{name}: more", { name: label }), value >= most),
    ),
  );
}

const onTheirWay = new Map(); // by label, the latest step that the table has not answered

/** A stepper for a number that the table holds. Steps add up, however slow the answers are. */
export function tableStepper(label, atTable, command, options) {
  const value = onTheirWay.get(label)?.to ?? atTable;
  const onchange = async (to) => {
    const step = { to };
    onTheirWay.set(label, step);
    await send(command(to, to - value), { repeats: true });
    if (onTheirWay.get(label) === step) onTheirWay.delete(label);
    redraw();
  };
  return stepper(label, { value }, "value", { ...options, onchange, repeats: false });
}

export function filePicker(label, onpick) {
  const onchange = async ({ target }) => {
    if (target.files.length) await onpick(target.files[0]);
    target.value = ""; // so that the same file can be picked again, once it is mended
  };
  return h("label.brick.green", emoji("📤"), h("span.label", label), h("input.unseen", { type: "file", onchange }));
}
