// The seat, the family's own things, and the settings.

import { approvalPanel } from "../approval.js";
import { brick, panel, title } from "../bricks.js";
import { sendAndPlay, sendValue } from "../commands.js";
import { h, redraw } from "../dom.js";
import { oneOf, tableStepper } from "../forms.js";
import { gameCalled } from "../games.js";
import { notify } from "../notice.js";
import { seatPicker } from "../seats.js";
import { download } from "../server.js";
import { table } from "../table.js";
import { t } from "../words.js";

const LANGUAGES = { en: "English", de: "Deutsch", fr: "Français", it: "Italiano" };
const REPORT = "brickref-report.txt";
let reporting = false; // a camera that is starting can make it take half a minute

function setting(legend, name, options, wide = false) {
  const onchange = (value) => sendValue({ type: "set", [name]: value });
  return oneOf(legend, table.snapshot, name, options, { onchange, wide });
}

function settings() {
  const languages = Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }));
  const sounds = [
    { value: false, label: t("On"), picture: "🔔" },
    { value: true, label: t("Quiet mode"), picture: "🔇" },
  ];
  const rules = [
    { value: "straight", label: t("In a straight line") },
    { value: "diagonals", label: t("A diagonal step counts 1") },
    { value: "no_diagonals", label: t("No diagonals") },
  ];
  return panel(
    t("Settings"),
    setting(t("Language"), "language", languages),
    setting(t("Sound"), "quiet", sounds),
    setting(t("Measuring"), "distance", rules, true),
  );
}

function voice() {
  const { volume, speech, voice_percent: percent } = table.snapshot;
  const levels = [
    { value: "instructions", label: t("Calls and instructions") },
    { value: "calls", label: t("Calls only") },
    { value: "off", label: t("Off") },
  ];
  const voices = [
    { value: "robot", label: t("Like a robot") },
    { value: "natural", label: t("Natural") },
  ];
  return panel(
    t("Voice"),
    setting(t("It speaks"), "voice", levels, true),
    tableStepper(t("Volume"), volume, (to) => ({ type: "set", volume: to }), {
      most: 100,
      by: 10,
      shown: (value) => `${value} %`,
    }),
    setting(t("It sounds"), "speech", voices),
    speech === "robot" && h("p", t("The natural voice is a download of about 65 MB.")),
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
    h("div.grid.upright", table.snapshot.games.flatMap(({ name }) => gameCalled(name).links?.() ?? []).map(link)),
    settings(),
    voice(),
    brick(t("Aim the camera"), { picture: "📷", onclick: opener("aim") }),
    brick(t("Teach a tile"), { picture: "🎲", onclick: opener("teach") }),
    brick(t("Check-up"), { picture: "🩺", onclick: opener("checks") }),
    approvalPanel(),
    brick(t("Invite another phone"), { picture: "📱", href: "#/invite" }),
    brick(t("Recordings"), { picture: "💾", href: "#/recordings" }),
    brick(t("Home Assistant"), { picture: "💡", href: "#/home-assistant" }),
    brick(reporting ? t("Checking…") : t("Save a bug report"), {
      picture: "📝",
      onclick: saveReport,
      disabled: reporting,
    }),
    brick(t("Main menu"), { picture: "🏁", onclick: () => sendAndPlay({ type: "go", to: "home" }) }),
  ];
}
