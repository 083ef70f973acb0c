// A game's own view when it may not be in front, such as its regular players or its tables.

import { redraw } from "./dom.js";
import { ask } from "./server.js";
import { table } from "./table.js";

const views = {};
const revisions = {};

/** Null until it has arrived. It is fetched again whenever the table has changed. */
export function gameView(name) {
  const { revision } = table.snapshot;
  if (table.snapshot[name]) views[name] = table.snapshot[name];
  else if (revisions[name] !== revision) {
    revisions[name] = revision;
    ask(`/private/games/${name}`).then((view) => {
      views[name] = view ?? views[name];
      redraw();
    });
  }
  return views[name] ?? null;
}

export function forgetGameViews() {
  for (const name of Object.keys(revisions)) delete revisions[name];
}
