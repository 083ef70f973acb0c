// Picking a game and its options.

import { brick, panel, title } from "../bricks.js";
import { sendAndPlay } from "../commands.js";
import { h } from "../dom.js";
import { drafted } from "../fields.js";
import { form, oneOf } from "../forms.js";
import { gameCalled } from "../games.js";
import { notify } from "../notice.js";
import { table } from "../table.js";
import { t } from "../words.js";

const picked = { game: null };

export function enter() {
  picked.game = null;
}

/** The game's own set-up page, or else its form as the table describes it. */
function setUpOf(game) {
  const described = table.snapshot.forms[game];
  if (gameCalled(game).setUp || !described) return gameCalled(game).setUp;
  const { controls, command, drop } = drafted(game, described);
  return { fields: () => panel(null, controls()), command, started: drop };
}

async function start() {
  const setUp = setUpOf(picked.game);
  if (!setUp) return sendAndPlay({ type: "go", to: picked.game }); // its own menus set it up
  const lacking = setUp.lacking?.();
  if (lacking) return notify(lacking);
  const { under_way, label } = table.snapshot.games.find(({ name }) => name === picked.game);
  const givesUp = setUp.givesUp?.() ?? under_way;
  if (givesUp && !confirm(t("Your game of {game} is not finished. Give it up?", { game: label.text }))) return;
  if (await sendAndPlay(setUp.command())) setUp.started?.();
}

export function draw() {
  const games = table.snapshot.games.map(({ name, label, picture }) => ({ value: name, label: label.text, picture }));
  picked.game ??= table.snapshot.game ?? games[0].value;
  return [
    title("✨", t("New game")),
    form(
      start,
      panel(null, oneOf(t("What shall we play?"), picked, "game", games)),
      h("div.stack", { key: picked.game }, setUpOf(picked.game)?.fields()),
    ),
  ];
}

export function dock() {
  return h("div.action", brick(t("Start"), { colour: "green", onclick: () => document.forms[0].requestSubmit() }));
}
