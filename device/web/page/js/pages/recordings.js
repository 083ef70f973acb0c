// The seconds of film from before each correction, for a family that wants to help mend a misreading.

import { approvalBrick } from "../approval.js";
import { brick, hint, panel, title } from "../bricks.js";
import { send, sendValue } from "../commands.js";
import { FileList } from "../file-list.js";
import { tickBox } from "../forms.js";
import { table } from "../table.js";
import { t } from "../words.js";

const files = new FileList("recordings");
let listed = false;

export function enter() {
  listed = false;
}

function kept() {
  if (!table.approved) return approvalBrick();
  const { recordings_offered } = table.snapshot;
  if (recordings_offered && !listed) files.load();
  listed = recordings_offered;
  if (recordings_offered) return files.names.length ? files.list() : hint(t("There are no recordings."));
  const onclick = () => send({ type: "open", menu: "recordings" });
  return [
    hint(t("A recording may show a secret card, so the big screen tells everyone while you look.")),
    brick(t("Show the recordings"), { picture: "💾", colour: "yellow", onclick }),
  ];
}

export function draw() {
  const keep = (keep_recordings) => sendValue({ type: "set", keep_recordings });
  const note = t("The last few seconds before you correct the camera. They stay on the table until you download them.");
  return [
    title("📷", t("Recordings")),
    panel(null, tickBox(t("Keep recordings"), table.snapshot.keep_recordings, keep, { note })),
    kept(),
  ];
}
