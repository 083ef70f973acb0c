// The players of a game of Creationary: names, card levels and scores, and who comes and goes.

import { brick, hint, panel, tile, title } from "/private/page/js/bricks.js";
import { send, sendValue } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { draft } from "/private/page/js/drafts.js";
import { picker } from "/private/page/js/fields.js";
import { form, tableStepper, textField } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";
import { declared } from "./declared.js";

const newcomer = draft("creationary newcomer", { name: "" });

function playerRow(player) {
  const { creationary } = table.snapshot;
  const rename = ({ target }) => {
    const name = target.value.trim();
    if (name) sendValue({ type: "rename", player, name });
    else target.value = player;
  };
  const setLevel = (level) => sendValue({ type: "level", player, level });
  const leave = () => confirm(t("Is {player} leaving the game?", { player })) && send({ type: "leave", player });
  return h(
    "li.side",
    { class: creationary.colours[player] },
    h(
      "div.row.person",
      textField(t("Name of {player}", { player }), { player }, "player", {
        unlabelled: true,
        maxlength: declared("name").most,
        oninput: null,
        onchange: rename,
      }),
      h("button.step", { type: "button", "aria-label": t("Remove {name}", { name: player }), onclick: leave }, "×"),
    ),
    picker(t("Cards for {player}", { player }), declared("level"), creationary.levels[player], setLevel),
  );
}

async function join() {
  if (await send({ type: "join", player: newcomer.name.trim() })) newcomer.name = "";
  redraw();
}

function scores({ sides }) {
  const score = (side) =>
    tableStepper(side.label.text, side.score, (_, points) => ({ type: "adjust", player: side.name, points }), {
      most: declared("points").most,
    });
  return sides.length > 0 && panel(t("Scores"), sides.map(score));
}

export function draw() {
  const { snapshot } = table;
  const heading = title("👪", t("Players"));
  if (snapshot.game !== "creationary" || !snapshot.players.length) {
    return [
      heading,
      hint(t("Nobody is playing yet.")),
      brick(t("New game"), { href: "#/new", picture: "✨", colour: "green" }),
    ];
  }
  const joining = h(
    "div.row",
    textField(t("Someone joins"), newcomer, "name", { required: true, maxlength: declared("name").most }),
    tile(t("Add"), { type: "submit" }),
  );
  return [
    heading,
    snapshot.creationary.phase !== "over" &&
      panel(null, h("ol.stack.tight", snapshot.players.map(playerRow)), form(join, joining)),
    scores(snapshot),
  ];
}
