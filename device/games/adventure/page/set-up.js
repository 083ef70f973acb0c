// The form for a campaign, or for one adventure on its own.

import { panel } from "/private/page/js/bricks.js";
import { drafted } from "/private/page/js/fields.js";
import { table } from "/private/page/js/table.js";

const form = () => drafted("adventure", table.snapshot.forms.adventure);

export function fields() {
  return panel(null, form().controls());
}

/** A sentence, if the form cannot be sent as it is. */
export function lacking() {
  return command().party?.length === 0 && form().field("party").note.text;
}

export function command() {
  const { story, ...others } = form().command();
  return { ...story, ...others };
}

export function started() {
  form().drop();
}

/** Each campaign keeps its own adventure, so only one that is played on its own can be lost. */
export function givesUp() {
  const { quest } = table.snapshot.adventure;
  return quest?.won === null && quest.campaign === null;
}
