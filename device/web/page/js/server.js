// Requests to the table. The join code travels in a header and never in a cookie, so no other website can use it.

import { askForApproval } from "./approval.js";
import { notify } from "./notice.js";
import { recall } from "./storage.js";
import { timing } from "./timing.js";
import { t } from "./words.js";

const FORBIDDEN = 403;
const DOWNLOAD_MS = 900_000; // the film of a table's test, over a weak Wi-Fi
const KEEP_DOWNLOAD_MS = 60_000;

let aheadMs = null; // the table's clock less this phone's. Delays only ever make it seem less than it is

export function learnClock(tableS) {
  aheadMs = Math.max(aheadMs ?? -Infinity, tableS * 1000 - performance.now());
}

export function forgetClock() {
  aheadMs = null;
}

/** The header that says by when, on the table's own clock, a change made now must arrive. */
export function deadline() {
  return { "X-Deadline": String((performance.now() + aheadMs + timing.deadline) / 1000) };
}

/**
 * Like fetch, with `json` for a body. It throws if the table has not answered after `patience` milliseconds.
 * If the phone must be approved first, the user is asked to see to that, and the request is then made again.
 */
export async function request(path, options = {}) {
  const response = await requestOnce(path, options);
  if (response.status !== FORBIDDEN) return response;
  const refusal = await response.json();
  if (refusal.code === "needs_approval" && (await askForApproval())) {
    return requestOnce(path, { ...options, stop: undefined, headers: { ...options.headers, ...deadline() } });
  }
  return new Response(JSON.stringify(refusal), { status: FORBIDDEN });
}

function requestOnce(path, options) {
  const { json, code = recall("code"), patience = timing.request, stop = new AbortController(), ...rest } = options;
  setTimeout(() => stop.abort(), patience);
  const own = { Authorization: `Bearer ${code}`, "X-Seat-Token": recall("seat"), "X-Approval": recall("approval") };
  return fetch(path, {
    ...(json && { method: "POST", body: JSON.stringify(json) }),
    ...rest,
    headers: { ...own, ...((json || rest.method) && deadline()), ...rest.headers },
    signal: stop.signal,
  });
}

export function unreachable() {
  return t("The table did not answer. Check the Wi-Fi, and look whether it worked.");
}

/** The table's answer. If it says no or cannot be reached, the user is told why and the answer is null. */
export async function ask(path, options) {
  try {
    const response = await request(path, options);
    const answer = await response.json();
    if (response.ok) return answer;
    notify(answer.reason);
  } catch {
    notify(unreachable());
  }
  return null;
}

export function saveAs(blob, filename) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** Without a `filename`, the table gives one. Says whether it worked. */
export async function download(path, filename) {
  try {
    const response = await request(path, { patience: DOWNLOAD_MS });
    if (response.ok) {
      filename ??= decodeURIComponent(response.headers.get("X-File-Name"));
      saveAs(await response.blob(), filename);
      return true;
    }
    notify((await response.json()).reason);
  } catch {
    notify(unreachable());
  }
  return false;
}
