// The seat, the family's own things, and the settings that children use.

import { approvalPanel } from "../approval.js";
import { brick, panel, title } from "../bricks.js";
import { sendAndPlay } from "../commands.js";
import { h } from "../dom.js";
import { live } from "../fields.js";
import { gameCalled } from "../games.js";
import { seatPicker } from "../seats.js";
import { table } from "../table.js";
import { t } from "../words.js";

export const VOICE = ["voice", "volume", "speech"];
export const FOR_CHILDREN = ["quiet", "language"];

function settings() {
  const form = live(table.snapshot.forms.settings);
  return [panel(t("Settings"), form.controls(...FOR_CHILDREN)), voice(form)];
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
    brick(t("Test my table"), { picture: "🎯", href: "#/test" }),
    approvalPanel(),
    brick(t("Invite another phone"), { picture: "📱", href: "#/invite" }),
    brick(t("For grown-ups"), { picture: "🔧", href: "#/grown-ups" }),
    brick(t("Main menu"), { picture: "🏁", onclick: () => sendAndPlay({ type: "go", to: "home" }) }),
  ];
}
