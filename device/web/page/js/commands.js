// Sends commands: in order, each at most once, and never late. If an answer is lost, it finds out what happened.

import { redraw } from "./dom.js";
import { dismiss, notify } from "./notice.js";
import { deadline, request } from "./server.js";
import { table, until } from "./table.js";
import { movedOn, revisionSeen } from "./taps.js";
import { timing } from "./timing.js";
import { t } from "./words.js";

const RETRY_MS = 500;
const NO_REVISION = -1;
const FOR_PROGRAMMERS = ["bad_field", "bad_json", "too_big", "too_deep", "unknown_command"];
const MOST_OWN_STEPS = 50;
const DROPPED = { ok: false };

const phone = randomId();
let queue = Promise.resolve();
let waiting = new Set();
let inDoubt = false;
let ownSteps = []; // the revisions that came of this phone's own repeatable commands

function randomId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function isSending() {
  return waiting.size > 0 || inDoubt;
}

/**
 * Resolves to the table's reply, once the page shows its effect. The table refuses the command if it has moved on
 * from `revision`. One that `repeats`, such as a step of a stepper, does not count as moving on for this phone.
 * The user is told of any refusal but the `expected` one.
 */
export function submit(command, { revision = revisionSeen(), repeats = false, expected } = {}) {
  if (table.link !== "online" || inDoubt) {
    notify(t("The table is out of reach, so that was not sent."));
    return Promise.resolve(DROPPED);
  }
  const job = { command: { ...command, id: `phone-${randomId()}` }, revision, repeats, expected, due: deadline() };
  waiting.add(job);
  redraw();
  queue = queue.then(async () => {
    const reply = waiting.has(job) ? await deliver(job) : DROPPED;
    waiting.delete(job);
    redraw();
    return reply;
  });
  return queue;
}

/** Resolves to whether the table took the command. */
export async function send(command, options) {
  return (await submit(command, options)).ok;
}

/** For what was typed or picked from a list. It means the same whatever has happened since, and twice as once. */
export function sendValue(command) {
  return send(command, { revision: null, repeats: true });
}

/** Goes on to the Play page if the table took the command. */
export async function sendAndPlay(command) {
  const taken = await send(command);
  if (taken) location.hash = "#/play";
  return taken;
}

async function post(json, headers) {
  return (await request("/api/command", { json, headers, patience: timing.command })).json();
}

async function deliver({ command, revision, repeats, expected, due }) {
  while (revision !== null && ownSteps.includes(revision + 1)) revision += 1;
  let reply = await post({ ...command, revision }, { ...due, "X-Phone": phone }).catch(() => null);
  if (!reply) reply = await findOut(command);
  else if (reply.ok || reply.code === expected) dismiss();
  else notify(reason(reply));
  if (reply.ok) {
    if (repeats) ownSteps = [...ownSteps, reply.revision].slice(-MOST_OWN_STEPS);
    await until(() => table.link !== "online" || table.snapshot.revision >= reply.revision);
  }
  return reply;
}

function reason({ code, reason }) {
  if (code === "stale") return movedOn();
  return FOR_PROGRAMMERS.includes(code) ? t("Check the names and the numbers, and try again.") : reason;
}

/** The table repeats its reply to an id that it knows. Any other it now refuses, and so also if it arrives later. */
async function findOut(command) {
  const more = waiting.size > 1;
  waiting = new Set();
  inDoubt = true;
  notify(t("No answer from the table yet. Wait a moment."));
  let reply;
  while (reply?.revision === undefined) {
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
    await until(() => table.link === "online");
    reply = await post({ ...command, revision: NO_REVISION }).catch(() => null);
    if (FOR_PROGRAMMERS.includes(reply?.code)) break;
  }
  inDoubt = false;
  if (!reply.ok) notify(t("That did not count, and nothing has changed. Try again."));
  else notify(more ? t("Your first tap counted. The ones after it did not.") : t("Your tap counted."), { good: true });
  return reply;
}
