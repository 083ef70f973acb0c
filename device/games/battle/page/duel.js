// What is rolled for: who against whom, the odds, the dice so far, and what came of them.

import { emoji, hint } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { t } from "/private/page/js/words.js";
import { pieceSummary } from "./roster.js";
import { thrown } from "./throws.js";

let kept = { dice: null, duel: null };

/** The table's screen shows a result for a few seconds. Here it stays until the dice change, so that nothing moves. */
function duelOf({ throws, duel }) {
  const dice = JSON.stringify(throws);
  if (dice !== kept.dice || (duel && !kept.duel)) kept = { dice, duel };
  return kept.duel;
}

function fighter({ colour, piece, up }, { pieces }) {
  const guy = pieces.find(({ key }) => key === piece);
  return (
    guy &&
    h(
      "div.piece",
      { class: [colour, up && "up"], "aria-current": up && "true", "data-piece": piece },
      h("div.who", pieceSummary(guy, pieces)),
    )
  );
}

function odds({ using, chance }) {
  const percent = chance !== null && h("b", t("{chance}% chance", { chance }));
  return using && h("p.odds", emoji(using.picture), using.name.text, percent);
}

/** All but the throw that is asked for, which is by the keypad. */
export function diceSoFar(battle) {
  const duel = duelOf(battle);
  const done = battle.throws.filter(({ missing }) => !missing);
  const fighters = duel?.corners.map((corner) => fighter(corner, battle)).filter(Boolean) ?? [];
  if (!done.length && !fighters.length) return null;
  return h(
    "section.panel.throws",
    duel?.outcome && h("p.outcome", { class: duel.winner }, duel.outcome.text),
    done.map(thrown),
    duel && !duel.outcome && odds(duel),
    h("div.fighters", fighters),
    done.some((each) => each.by_brickref) && hint(t("Brickref did the rolling.")),
  );
}
