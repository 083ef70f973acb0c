// The game as it is now.

import { throws } from "../battle/throws.js";
import { emoji, playerColour } from "../bricks.js";
import { shortcuts } from "../creationary/shortcuts.js";
import { AGAINST_THE_CLOCK } from "../creationary/terms.js";
import { h } from "../dom.js";
import { figureNear, plateMap, rangeList } from "../map.js";
import { checks, choices, headline, lines, liveView } from "../prompt.js";
import { seatIsUndecided, seatPicker } from "../seats.js";
import { secretCards } from "../creationary/secrets.js";
import { send, table } from "../table.js";
import { timer } from "../timer.js";
import { t } from "../words.js";

export { buttonBar as dock } from "../button.js";

const SCORES_IN_A_ROW = 3; // more than one row goes further down, to leave the top for the game

/** Those who have a score: a battle's sides, or else players or teams. */
function sides({ game, battle, creationary, players, player, scores }) {
  if (game === "battle")
    return battle.sides.map((side) => ({ ...side, label: side.label.text, up: side.name === battle.order[0] }));
  const together = creationary.mode === AGAINST_THE_CLOCK;
  // In the players' order, because JavaScript moves a name such as "7" to the front of an object.
  const names = Object.keys(scores).sort((one, other) => players.indexOf(one) - players.indexOf(other));
  return names.map((name, index) => ({
    name,
    label: together ? t("Everyone") : name,
    colour: playerColour(index),
    score: scores[name],
    up: !together && name === player,
  }));
}

function scoreboard(snapshot) {
  const score = ({ name, label, colour, score, up }) =>
    h(
      "li",
      { class: [colour, up && "cursor"], "aria-current": up && "true" },
      snapshot.winners.includes(name) && emoji("👑"),
      h("span.name", label),
      h("b", String(score)),
    );
  const scores = sides(snapshot).map(score);
  return scores.length > 0 && h("ul.scores", { "aria-label": t("Scores") }, scores);
}

function footnotes({ camera, problems }) {
  const cameraState = {
    none: t("No camera"),
    starting: t("The camera is starting"),
    waiting: t("The camera is watching"),
    moving: t("Something is moving"),
    not_sure: t("The camera is not sure"),
  };
  return h(
    "div.stack",
    problems.map((problem) => h("p.problem", emoji("⚠️"), problem.text)),
    h("p.camera-state", emoji("📷"), cameraState[camera]),
  );
}

let asked = null;

/** A new question begins at the top, however far down the last one's answer was. */
function followQuestion({ scene, title }) {
  const question = scene === "range" ? scene : `${scene} ${title.text}`;
  if (question !== asked) scrollTo(0, 0);
  asked = question;
}

export function draw() {
  const { snapshot } = table;
  const { game, prompt, map } = snapshot;
  followQuestion(prompt);
  const showsMap = map && (prompt.shows === "plate" || ["range", "battle"].includes(prompt.scene));
  const scoresFirst = sides(snapshot).length <= SCORES_IN_A_ROW;
  const inTurn = game === "creationary" && !prompt.choices.length;
  const hasKeypad = game === "battle" && snapshot.battle.phase === "rolling" && !prompt.can_go_back;
  // In a battle, a tap beside a figure is a move to there.
  const ontap = (spot) => send({ type: "point", at: game ? spot : (figureNear(map, spot)?.at ?? spot) });
  return [
    scoresFirst && scoreboard(snapshot),
    headline(prompt),
    seatIsUndecided() && prompt.scene === "roll" && seatPicker(),
    prompt.scene === "timer" && timer({ large: true }),
    inTurn && secretCards(),
    prompt.scene !== "timer" && (prompt.scene === "category" || snapshot.timer.running) && timer({ large: false }),
    liveView(prompt),
    lines(prompt),
    checks(snapshot),
    game === "battle" && !prompt.can_go_back && throws(),
    choices(prompt, ({ label }) => hasKeypad && label.code === "verbatim"),
    game === "creationary" && !prompt.can_go_back && shortcuts(),
    !scoresFirst && scoreboard(snapshot),
    showsMap && plateMap(map, { ontap }),
    showsMap && rangeList(map),
    footnotes(snapshot),
  ];
}
