// Picking a game and its options.

import * as battle from "../battle/set-up.js";
import { brick, panel, title } from "../bricks.js";
import * as creationary from "../creationary/set-up.js";
import { h } from "../dom.js";
import { form, oneOf } from "../forms.js";
import { notify } from "../notice.js";
import { sendAndPlay, table } from "../table.js";
import { t } from "../words.js";

const GAMES = { creationary, battle };
const picked = { game: null };

export function enter() {
  picked.game = null;
}

function start() {
  const game = GAMES[picked.game];
  const lacking = game.lacking();
  if (lacking) return notify(lacking);
  const { players, winners } = table.snapshot;
  const underWay = table.snapshot.game === picked.game && players.length > 0 && !winners.length;
  if (!underWay || confirm(t("Give up the game that is being played?"))) sendAndPlay(game.command());
}

export function draw() {
  picked.game ??= table.snapshot.game ?? "creationary";
  const games = [
    { value: "creationary", label: "Creationary", picture: "🧱" },
    { value: "battle", label: "Fantasy Battle", picture: "⚔️" },
  ];
  return [
    title("✨", t("New game")),
    form(
      start,
      panel(null, oneOf(t("What shall we play?"), picked, "game", games)),
      h("div.stack", { key: picked.game }, GAMES[picked.game].fields()),
    ),
  ];
}

export function dock() {
  return h("div.action", brick(t("Start"), { colour: "green", onclick: () => document.forms[0].requestSubmit() }));
}
