// What one player keeps from their games.

import { emoji, hint, panel } from "./bricks.js";
import { h } from "./dom.js";
import { allGames } from "./games.js";
import { t } from "./words.js";

function list(heading, entries) {
  const entry = ({ picture, label, note }) =>
    h("li", emoji(picture), h("p.label", h("b", label.text), note && h("small", note.text)));
  return entries.length > 0 && panel(heading, h("ul.stack.tight", entries.map(entry)));
}

export function album(page) {
  const awards = page.awards.map(({ picture, title, fact }) => ({ picture, label: title, note: fact }));
  return h(
    "div.stack.album",
    !page.games.length && panel(null, hint(t("Play a game, and your awards will be here."))),
    list(t("Awards"), awards),
    list(t("Records"), page.records),
    allGames().map((game) => game.onPlayerPage?.(page)),
    list(
      t("Models"),
      page.models.filter(({ photo }) => !photo),
    ),
    list(t("Guys"), page.guys),
    list(t("Games"), page.games),
  );
}
