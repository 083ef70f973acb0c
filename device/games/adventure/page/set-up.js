// The form for a campaign, or for one adventure on its own.

import { brick, panel } from "/private/page/js/bricks.js";
import { drafted } from "/private/page/js/fields.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";

const form = () => drafted("adventure", table.snapshot.forms.adventure);

export function fields() {
  return [panel(null, form().controls()), brick(t("Build an adventure"), { picture: "🏗️", href: "#/editor" })];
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
