// A battle's roster and story, and the judge's controls.

import { brick, hint, panel, title } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { changing } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";
import { fight } from "./fight.js";
import { battleControls, pieceControls } from "./judge.js";
import { belongings, pieceSummary, thing } from "./roster.js";
import { sceneryControls } from "./scenery.js";

let opened = null;

function pieceCard(piece, { pieces, selected, catalogue, judge }) {
  const open = piece.key === opened;
  const onclick = changing(() => (opened = open ? null : piece.key));
  return h(
    "li.piece",
    {
      key: piece.key,
      "data-piece": piece.key,
      class: [piece.colour, piece.down && "down", piece.key === selected && "selected"],
    },
    h("button", { type: "button", "aria-expanded": open, onclick }, pieceSummary(piece, pieces)),
    open && h("div.stack", belongings(piece, catalogue.tables), judge && pieceControls(piece, judge, catalogue.tables)),
  );
}

function roster(battle) {
  const group = (heading, side) => {
    const pieces = battle.pieces.filter((piece) => piece.side === side);
    return (
      pieces.length > 0 &&
      panel(
        heading,
        h(
          "ul.stack",
          pieces.map((piece) => pieceCard(piece, battle)),
        ),
      )
    );
  };
  return [battle.sides.map((side) => group(side.label.text, side.name)), group(t("On nobody's side"), null)];
}

export function draw() {
  const battle = fight();
  if (!battle?.pieces.length) {
    return [
      title("⚔️", t("Battle")),
      hint(t("No battle is being fought.")),
      brick(t("New game"), { href: "#/new", picture: "✨", colour: "green" }),
      brick(t("Our Guys"), { href: "#/guys", picture: "🛡️", colour: "purple" }),
    ];
  }
  const { turn, turn_limit, ground } = battle;
  const log = [...battle.earlier, ...battle.log];
  const heading = turn_limit ? t("Turn {turn} of {turns}", { turn, turns: turn_limit }) : t("Turn {turn}", { turn });
  const story = h(
    "ol.log",
    { tabindex: 0, "aria-label": t("The story so far") },
    log.map((line) => h("li", line.text)).reverse(),
  );
  return [
    title("⚔️", turn ? heading : t("Battle")),
    roster(battle),
    ground.length > 0 && panel(t("On the ground"), h("ul.things", ground.map(thing))),
    log.length > 0 && panel(t("The story so far"), story),
    battle.judge && table.snapshot.game === "battle" && sceneryControls(),
    battle.judge && battleControls(battle),
  ];
}
