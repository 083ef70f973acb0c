// The fields of the commands that change a game under way, as the table describes them.

import { table } from "/private/page/js/table.js";

export function declared(key) {
  return table.snapshot.forms.creationary_in_play.fields.find((field) => field.key === key);
}
