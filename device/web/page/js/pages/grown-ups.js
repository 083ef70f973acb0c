// The settings that children need not meet: the camera, the network and the table's upkeep.

import { brick, panel, title } from "../bricks.js";
import { sendAndPlay } from "../commands.js";
import { redraw } from "../dom.js";
import { live } from "../fields.js";
import { notify } from "../notice.js";
import { download } from "../server.js";
import { table } from "../table.js";
import { t } from "../words.js";
import { FOR_CHILDREN, VOICE } from "./more.js";

const ON_OTHER_PAGES = ["home_assistant", "keep_recordings"];
const REPORT = "brickref-report.txt";
let reporting = false; // a camera that is starting can make it take half a minute

async function saveReport() {
  reporting = true;
  notify(t("Checking the table. The report comes in a moment."), { good: true });
  if (await download("/private/report", REPORT)) {
    notify(t("Saved as {file}. It has no password and no picture in it.", { file: REPORT }), { good: true });
  }
  reporting = false;
  redraw();
}

export function draw() {
  const opener = (menu) => () => sendAndPlay({ type: "open", menu });
  return [
    title("🔧", t("For grown-ups")),
    panel(null, live(table.snapshot.forms.settings).controlsBut(...FOR_CHILDREN, ...VOICE, ...ON_OTHER_PAGES)),
    brick(t("Choose the camera"), { picture: "📷", onclick: opener("cameras") }),
    brick(t("Recordings"), { picture: "💾", href: "#/recordings" }),
    !table.snapshot.laptop && brick(t("Wi-Fi"), { picture: "🌐", href: "#/wifi" }),
    brick(t("Home Assistant"), { picture: "💡", href: "#/home-assistant" }),
    brick(t("Check-up"), { picture: "🩺", onclick: opener("checks") }),
    brick(reporting ? t("Checking…") : t("Save a bug report"), {
      picture: "📝",
      onclick: saveReport,
      disabled: reporting,
    }),
  ];
}
