// The campaign's map: its chapters along a road.

import { emoji } from "/private/page/js/bricks.js";
import { send } from "/private/page/js/commands.js";
import { h } from "/private/page/js/dom.js";
import { cameraPicture } from "/private/page/js/pictures.js";
import { t } from "/private/page/js/words.js";

/** A paused adventure goes on, and the table asks before another takes its place. */
function toPlay(adventure, { number, paused }) {
  if (!paused) return { type: "open", menu: "quest_pace", about: [adventure] };
  if (paused === adventure) return { type: "open_campaign", campaign: number };
  return { type: "open", menu: "instead", about: [adventure] };
}

export function road({ adventures, campaigns: [campaign] }) {
  const stop = ({ name, title, picture, state, photo }) => {
    const src = photo && cameraPicture(photo);
    const locked = state === "locked";
    const onclick = () => send(toPlay(name, campaign));
    return h(
      "li",
      { class: state },
      h(
        "button",
        { type: "button", disabled: locked, onclick },
        h("span.disc", src ? h("img.built", { src, alt: "" }) : emoji(locked ? "❓" : picture)),
        h("span.label", locked ? t("Still to come") : title.text, state === "won" && h("small", t("Won"))),
        state === "won" && emoji("⭐"),
        state === "open" && campaign.heroes.map((hero) => emoji(hero.picture)),
      ),
    );
  };
  const chapters = adventures.filter(({ chapter }) => chapter);
  const next = chapters.findIndex(({ state }) => state === "locked");
  return h("ol.road", (next < 0 ? chapters : chapters.slice(0, next + 1)).map(stop));
}
