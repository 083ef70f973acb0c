// The page's own phrases, in the table's language. Babel finds each call of t and tn.

import { timing } from "./timing.js";

let phrases = {};
export let language = null;

export async function learnWords() {
  const response = await fetch("/private/words", { signal: AbortSignal.timeout(timing.watch) });
  ({ language, phrases } = await response.json());
  document.documentElement.lang = language;
}

function fill(pattern, params) {
  return pattern.replace(/\{(\w+)\}/g, (_, name) => params[name]);
}

export function t(english, params = {}) {
  return fill(phrases[english] ?? english, params);
}

export function tn(one, many, count, params = {}) {
  const [forNone, forOne, forMany] = phrases[one] ?? [many, one, many];
  return fill({ 0: forNone, 1: forOne }[count] ?? forMany, { count, ...params });
}
