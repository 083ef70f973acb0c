// What has been entered into a form and not yet sent. It outlasts a visit to another page, and a reload.

const PLACE = "brickref.drafts";
const drafts = stored();

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(PLACE)) ?? {};
  } catch {
    return {}; // storage is switched off
  }
}

function store() {
  try {
    sessionStorage.setItem(PLACE, JSON.stringify(drafts));
  } catch {
    // Storage is switched off, so drafts last until the page is closed.
  }
}

addEventListener("pagehide", store);
document.addEventListener("visibilitychange", store); // a phone may close a hidden page without a word

/** The draft of this name, to change in place. It begins as a copy of `blank`, and must be plain JSON. */
export function draft(name, blank = {}) {
  drafts[name] ??= structuredClone(blank);
  return drafts[name];
}

export function dropDraft(name) {
  delete drafts[name];
}
