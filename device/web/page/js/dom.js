// Preact draws the page. This module adds a short way to write an element, and redraws when a module's state changes.
// preact.mjs is the npm package's dist/preact.mjs, unchanged.

import { Component, createElement, isValidElement, render } from "../vendor/preact-11.3.0/preact.mjs";

export { Component };

/**
 * Preact's createElement, with classes after the tag: h("p.note.big", {lang: "de"}, ...children).
 * The props may be left out. `class` may be a list, and its false entries are dropped. `type` may be a component.
 */
export function h(type, ...rest) {
  const props = rest[0]?.constructor === Object && !isValidElement(rest[0]) ? rest.shift() : {};
  if (typeof type !== "string") return createElement(type, props, ...rest);
  const [tag, ...classes] = type.split(".");
  const className = [...classes, props.class].flat(Infinity).filter(Boolean).join(" ");
  return createElement(tag, { ...props, class: className || null }, ...rest);
}

let root = null;

class Root extends Component {
  render({ describe }) {
    root = this;
    return describe();
  }
}

/** Fills the body with what `describe` returns, now and after each redraw(). */
export function show(describe) {
  render(h(Root, { describe }), document.body);
}

/** Calls that come together are drawn once. */
export function redraw() {
  root?.forceUpdate();
}
