// What a phone sees until it is let in.

import { brick, emoji } from "../bricks.js";
import { h } from "../dom.js";
import { form, textField } from "../forms.js";
import { join, table } from "../table.js";
import { t } from "../words.js";

const typed = { code: "" };

function codeForm() {
  return h(
    "section.panel",
    h("p", { role: "alert" }, table.whyLocked ?? t("Scan the QR code on the table's screen, or type its join code.")),
    form(
      () => join(typed.code),
      textField(t("Join code"), typed, "code", { autocapitalize: "characters", spellcheck: false, required: true }),
      brick(t("Join"), { type: "submit", colour: "green", picture: "🔑" }),
    ),
  );
}

export function joinPage() {
  return h(
    "main.join",
    { key: "join" },
    h("section.headline.showy.red", emoji("🎲"), h("h1", "Brickref")),
    table.link === "locked" && codeForm(),
    table.link === "offline" && h("p.panel", { role: "status" }, t("Looking for the table… Is the Wi-Fi on?")),
  );
}
