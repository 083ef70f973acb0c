// The seat, the family's own things, and the settings.

import { approvalPanel } from "../approval.js";
import { brick, panel, title } from "../bricks.js";
import { sendAndPlay } from "../commands.js";
import { h, redraw } from "../dom.js";
import { live } from "../fields.js";
import { gameCalled } from "../games.js";
import { notify } from "../notice.js";
import { seatPicker } from "../seats.js";
import { download } from "../server.js";
import { table } from "../table.js";
import { t } from "../words.js";

const VOICE = ["voice", "volume", "speech"];
const ON_OTHER_PAGES = ["home_assistant", "keep_recordings"];
const REPORT = "brickref-report.txt";
let reporting = false; // a camera that is starting can make it take half a minute

function settings() {
  const form = live(table.snapshot.forms.settings);
  return [panel(t("Settings"), form.controlsBut(...VOICE, ...ON_OTHER_PAGES)), voice(form)];
}

function voice(form) {
  const { speech, voice_percent: percent } = table.snapshot;
  return panel(
    t("Voice"),
    form.controls(...VOICE),
    speech !== "natural" && h("p", t("Choosing Natural downloads about 65 MB, if it is not here yet.")),
    percent < 100 &&
      h(
        "label",
        t("Fetching the natural voice: {percent} %", { percent }),
        h("progress", { max: 100, value: percent }),
      ),
  );
}

function link({ page, label, picture, colour }) {
  return brick(label, { href: `#/${page}`, picture, colour });
}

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
    title("🧰", t("More")),
    seatPicker(),
    brick(t("Our players"), { picture: "👪", href: "#/roster", colour: "yellow" }),
    h("div.grid.upright", table.snapshot.games.flatMap(({ name }) => gameCalled(name).links?.() ?? []).map(link)),
    settings(),
    brick(t("Aim the camera"), { picture: "📷", onclick: opener("aim") }),
    brick(t("Teach a tile"), { picture: "🎲", onclick: opener("teach") }),
    brick(t("Check-up"), { picture: "🩺", onclick: opener("checks") }),
    approvalPanel(),
    brick(t("Invite another phone"), { picture: "📱", href: "#/invite" }),
    brick(t("Recordings"), { picture: "💾", href: "#/recordings" }),
    !table.snapshot.laptop && brick(t("Wi-Fi"), { picture: "🌐", href: "#/wifi" }),
    brick(t("Home Assistant"), { picture: "💡", href: "#/home-assistant" }),
    brick(reporting ? t("Checking…") : t("Save a bug report"), {
      picture: "📝",
      onclick: saveReport,
      disabled: reporting,
    }),
    brick(t("Main menu"), { picture: "🏁", onclick: () => sendAndPlay({ type: "go", to: "home" }) }),
  ];
}
