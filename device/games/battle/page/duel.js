// What is rolled for: who against whom, the odds, the dice so far, and what came of them.

import { emoji, hint } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { t } from "/private/page/js/words.js";
import { pieceSummary } from "./roster.js";
import { thrown } from "./throws.js";

let kept = { dice: null, duel: null };

/** The table's screen shows each result for a few seconds. Here the first stays until the dice change. */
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

function odds({ using, chance, shows_chance }) {
  const percent = shows_chance && chance !== null && h("b", t("{chance}% chance", { chance }));
  return using && h("p.odds", emoji(using.picture), using.name.text, percent);
}

/** What followed the first result, such as a monster's blow. A tap shows its dice, for a fix. */
function later({ winner, lines, throws: places }, { throws }) {
  const dice = places.map((place) => throws[place]);
  return h(
    "details.later",
    { key: `${places[0]} ${dice[0].purpose}`, class: winner },
    h("summary", lines.map(({ text }) => text).join(" ")),
    dice.map(thrown),
  );
}

/** All but the throw that is asked for, which is by the keypad. */
export function diceSoFar(battle) {
  const duel = duelOf(battle);
  const [first, ...rest] = battle.results;
  const done = battle.throws.filter(({ missing }) => !missing);
  const firstDice = first ? first.throws.map((place) => battle.throws[place]) : [];
  const begun = done.filter(({ index }) => !battle.results.some(({ throws }) => throws.includes(index)));
  const fighters = duel?.corners.map((corner) => fighter(corner, battle)).filter(Boolean) ?? [];
  if (!done.length && !fighters.length) return null;
  return h(
    "section.panel.throws",
    first && h("p.outcome", { class: first.winner }, first.outcome.text),
    firstDice.map(thrown),
    rest.map((result) => later(result, battle)),
    begun.map(thrown),
    duel && !duel.outcome && odds(duel),
    h("div.fighters", fighters),
    !battle.quick && done.some((each) => each.by_brickref) && hint(t("Brickref did the rolling.")),
  );
}
