// The table as this phone last saw it, kept up to date through sleep, lost Wi-Fi and restarts.

import { redraw } from "./dom.js";
import { forgetClock, learnClock, request } from "./server.js";
import { recall, remember } from "./storage.js";
import { timing } from "./timing.js";
import { language, learnWords } from "./words.js";

const RETRY_MS = 1000;
// Silence is counted in ticks, which stand still while a question blocks the page.
const TICK_MS = 250;
const WRONG_CODE = 401;
const MUST_WAIT = 429;

export const table = {
  link: "connecting", // or online, offline, locked
  whyLocked: null,
  snapshot: null,
  hasForms: false, // whether the snapshot has today's forms, the catalogue, and the parts of games that are not in front
  marks: null, // where the markers and labels of the snapshot's map go
  hurryS: 0, // the clock ticks aloud for this many seconds at its end
  seat: null,
  taken: [],
  approved: false,
  approvedCount: 0,
  madeAt: 0, // when the snapshot was made, by performance.now(): the phone's own clock may be wrong
};

let stamp = "";
let watching = null;
let offered = null; // a code to try. It takes the place of the one that this phone has only if it works
let silence = 0;
let waiters = [];
let wantsForms = false;

/** Forms are most of a snapshot, so the table sends them only while a page wants them. */
export function followForms(wanted) {
  const begins = wanted && !wantsForms;
  wantsForms = wanted;
  if (begins && table.snapshot) connect();
}

/** Resolves as soon as `holds` is true of the table. */
export function until(holds) {
  return new Promise((resolve) => (holds() ? resolve() : waiters.push({ holds, resolve })));
}

function setLink(link) {
  if (link !== table.link) redraw();
  table.link = link;
  const ready = waiters.filter(({ holds }) => holds());
  waiters = waiters.filter((waiter) => !ready.includes(waiter));
  for (const { resolve } of ready) resolve();
}

setInterval(() => {
  silence = document.hidden || table.link === "locked" ? 0 : silence + TICK_MS;
  if (silence >= timing.silence) setLink("offline");
}, TICK_MS);

/** Starts following the table afresh. A hidden page lets go of its connection, as a browser has only six. */
export async function connect() {
  watching?.stop?.abort();
  const mine = (watching = {});
  stamp = "";
  while (watching === mine && !document.hidden) {
    const link = await watchOnce(mine).catch((error) => (error.name === "AbortError" ? null : "offline"));
    if (watching !== mine) return;
    if (link) setLink(link);
    if (link === "locked") return;
    if (link !== "online") stamp = "";
    if (link === "offline") await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

/** Returns the state of the link, or null to try again at once. */
async function watchOnce(mine) {
  if (!language) await learnWords();
  const code = offered ?? recall("code");
  if (!code) return "locked";
  mine.stop = new AbortController();
  const path = `/private/watch?after=${stamp}${wantsForms ? "&forms" : ""}`;
  const response = await request(path, { code, stop: mine.stop, patience: timing.watch });
  const answer = await response.json();
  if (watching !== mine) return null;
  silence = 0;
  if (response.status === WRONG_CODE && offered && recall("code")) {
    offered = null;
    return null;
  }
  if ([WRONG_CODE, MUST_WAIT].includes(response.status)) {
    Object.assign(table, { snapshot: null, whyLocked: answer.reason });
    redraw();
    const waitS = response.headers.get("Retry-After");
    if (waitS) setTimeout(connect, waitS * 1000);
    return "locked";
  }
  if (!response.ok) return "offline";
  if (offered) remember("code", offered);
  offered = null;
  if (table.link !== "online") forgetClock(); // the table may have been switched off and on
  learnClock(answer.now_s);
  if (answer.snapshot) await take(answer, mine);
  return "online";
}

async function take({ snapshot, marks, seat, taken, approved, announcements, ...answer }, mine) {
  const madeAt = performance.now() - answer.age_s * 1000;
  if (snapshot.language !== language) await learnWords();
  if (watching !== mine) return;
  stamp = answer.stamp;
  dispatchEvent(new Event("beforesnapshot"));
  if (!answer.with_forms) snapshot.forms = table.snapshot.forms; // for fields that never change, such as an own word
  Object.assign(table, { snapshot, marks, seat, taken, approved, madeAt });
  Object.assign(table, { approvedCount: answer.approved_count, hurryS: answer.hurry_s, hasForms: answer.with_forms });
  for (const detail of announcements) dispatchEvent(new CustomEvent("announcement", { detail }));
  redraw();
}

export function join(code) {
  offered = code.replace(/[^0-9a-z]/gi, "").toUpperCase() || null;
  history.replaceState(null, "", "#/play"); // which also takes the code out of the address bar
  dispatchEvent(new Event("hashchange"));
  connect();
}

export function secondsLeft() {
  const { running, remaining_s } = table.snapshot.timer;
  return running ? Math.max(0, remaining_s - (performance.now() - table.madeAt) / 1000) : remaining_s;
}
