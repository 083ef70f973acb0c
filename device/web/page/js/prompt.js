// Draws whatever the table is asking, without knowing the game.

import { approvalBrick } from "./approval.js";
import { brick, emoji } from "./bricks.js";
import { send } from "./commands.js";
import { h } from "./dom.js";
import { cameraPicture } from "./pictures.js";
import { table } from "./table.js";
import { t } from "./words.js";

const SHORT_LABEL = 11; // letters: three such choices fit side by side

export function headline({ scene, title, detail, picture, colour }, { showy = scene === "winner" }) {
  const plain = ["menu", "home", "who", "player"].includes(scene);
  return h(
    "section.headline",
    {
      class: [colour ?? (plain ? "bare" : "white"), showy && "showy"],
      "aria-live": "polite",
      "aria-atomic": true,
    },
    emoji(picture),
    h("div.label", h("h1", title.text), detail && h("p", detail.text)),
  );
}

export function lines(prompt) {
  return (
    prompt.lines.length > 0 &&
    h(
      "ul.panel.lines",
      prompt.lines.map((line) => h("li", line.text)),
    )
  );
}

/** `hidden` picks out the choices that the page has a better control for. */
export function choices({ choices, cursor }, hidden) {
  const choice = ({ label, picture, photo, colour, note }, index) =>
    brick(label.text, {
      picture,
      photo: photo && cameraPicture(photo),
      colour,
      note: note?.text,
      class: [index === cursor && "cursor", (note || label.text.length > SHORT_LABEL) && "half"],
      onclick: () => send({ type: "pick", index }),
    });
  const bricks = choices.map((each, index) => !hidden(each) && choice(each, index));
  return bricks.some(Boolean) && h("div.choices.grid", bricks);
}

export function liveView({ shows }) {
  if (shows !== "live") return null;
  if (!table.approved) return approvalBrick(t("Show the picture on this phone"));
  const src = cameraPicture("live");
  return src && h("img.live", { src, alt: t("What the camera sees") });
}

export function checks(snapshot) {
  const check = ({ part, ok, finding }) =>
    h(
      "li",
      emoji(ok ? "✅" : "⚠️"),
      h("span.label", part.text, h("span.unseen", ok ? t("Fine") : t("Needs a look")), h("small", finding.text)),
    );
  return snapshot.checks.length > 0 && h("ul.panel.checks", snapshot.checks.map(check));
}
