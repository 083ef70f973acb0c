// The adventure that is being built, and what the table offers to build it from. editor/sketch.py describes a sketch.

import { redraw } from "/private/page/js/dom.js";
import { draft, dropDraft } from "/private/page/js/drafts.js";
import { dismiss } from "/private/page/js/notice.js";
import { ask } from "/private/page/js/server.js";
import { table, until } from "/private/page/js/table.js";
import { language, t } from "/private/page/js/words.js";

const MOST_UNDO = 30;
const BLANK = {
  step: "begin", // or map, what, goal, story, trial
  sketch: null,
  source: "", // the text of the file that was opened
  replaces: null, // its name, if it is the family's own
  keepsOld: false,
  onPlate: false, // whether the map is the camera's
  earlier: [], // the things as they were before each change
  tapped: null, // what the question "What is this?" is about
  next: null, // what the next tap on the map does
  party: null, // until one is picked
};

/** The kinds of thing, the goals and the limits. Null until they have come. */
export let kit = null;

let askedIn = null; // the table's language when they were last asked for

/** Fetches them again if the table's language has changed, or `anew`, since the family's tables may have. */
export async function loadKit({ anew = false } = {}) {
  if (!anew && askedIn === language) return;
  askedIn = language;
  await until(() => table.link === "online");
  kit = (await ask("/private/editor/kit")) ?? kit;
  redraw();
}

export function work() {
  return draft("editor", BLANK);
}

export function goTo(step, changes = {}) {
  Object.assign(work(), { step, tapped: null, next: null, ...changes });
  dismiss();
  scrollTo(0, 0);
}

export function forget() {
  dropDraft("editor");
  redraw();
}

/** Asks before a draft that somebody has worked on is thrown away. */
export function mayForget() {
  return !work().earlier.length || confirm(t("Throw away the adventure that you are building?"));
}

export async function openFile(name) {
  const opened = await ask(`/private/editor/open?name=${encodeURIComponent(name)}`);
  if (!opened || !mayForget()) return;
  forget();
  const { sketch, source, replaces } = opened;
  goTo("map", { sketch, source, replaces, keepsOld: !table.approved });
  location.hash = "#/editor";
}

export function setThings(things) {
  const { sketch, earlier } = work();
  work().earlier = [...earlier, sketch.things].slice(-MOST_UNDO);
  sketch.things = things;
}

export function undo() {
  const { sketch, earlier, next } = work();
  if (!next) sketch.things = earlier.pop();
  goTo("map");
}

export function inGroup(group, things = work().sketch.things) {
  return things.filter(({ kind }) => kit.kinds[kind]?.group === group);
}

export function looks({ kind, name, picture, colour }) {
  const usual = kit.kinds[kind];
  return {
    name: name ?? usual?.label.text,
    picture: picture ?? usual?.picture,
    colour: colour ?? usual?.colour ?? "white",
  };
}
