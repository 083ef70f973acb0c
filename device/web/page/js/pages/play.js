// The game as it is now: the question at the top, and its answers at the bottom, by the big button.
// Each of the two scrolls by itself, so whatever comes and goes above never moves the answers.

import { album } from "../album.js";
import { brick, emoji, problem } from "../bricks.js";
import { send } from "../commands.js";
import { Component, h } from "../dom.js";
import { ending, framed } from "../ending.js";
import { gameInFront } from "../games.js";
import { plateMap, rangeList } from "../map.js";
import { checks, choices, headline, lines, liveView } from "../prompt.js";
import { shortcuts } from "../shortcuts.js";
import { table } from "../table.js";
import { timer } from "../timer.js";
import { t } from "../words.js";

export { buttonBar as dock } from "../button.js";

const SCORES_IN_A_ROW = 3; // more than one row goes further down, to leave the top for the game
const FEW_CHOICES = 3; // which leave room for a larger map

function scoreboard({ sides, up, winners }) {
  const score = ({ name, label, colour, score }) =>
    h(
      "li",
      {
        class: [colour, name === up?.side && "cursor"],
        "aria-current": name === up?.side && "true",
        "data-side": name,
      },
      winners.includes(name) && emoji("👑"),
      h("span.name", label.text),
      h("b", String(score)),
    );
  return sides.length > 0 && h("ul.scores", { "aria-label": t("Scores") }, sides.map(score));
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
    problems.map(({ text }) => problem(text)),
    h("p.camera-state", emoji("📷"), cameraState[camera]),
  );
}

/** A part of the page that scrolls. It goes back to its top for a new `question`, and at no other time. */
class Scrolls extends Component {
  #element = { current: null };

  componentDidUpdate({ question }) {
    if (question !== this.props.question) this.#element.current.scrollTo(0, 0);
  }

  render({ part, children }) {
    return h("div.scrolls", { class: part, ref: this.#element }, children);
  }
}

/** The map comes before its notes, whose length would otherwise move it. */
function mapWithNotes({ map, prompt }, notes) {
  const ontap = (spot, figure) =>
    send({ type: "point", at: figure?.at ?? spot }, { repeats: prompt.scene === "range" });
  return h(
    "div.with-notes",
    {
      class: prompt.choices.length <= FEW_CHOICES && "roomy",
      "data-about": prompt.scene !== "range" && prompt.title.text,
    },
    plateMap(map, { ontap }),
    h("div.notes", notes),
  );
}

export function draw() {
  const { snapshot } = table;
  const { prompt, map } = snapshot;
  const game = gameInFront();
  const scene = game.scenes?.[prompt.scene] ?? {};
  const question = `${prompt.scene} ${prompt.scene === "range" || (game.question?.(snapshot) ?? prompt.title.text)}`;
  const wantsMap = prompt.shows === "plate" || prompt.scene === "range" || scene.map;
  const mapPlace = map && wantsMap && (game.mapPlace?.(snapshot) ?? "first");
  const scoresFirst = snapshot.sides.length <= SCORES_IN_A_ROW;
  return h(
    "div.play",
    {
      class: [snapshot.game && `playing-${snapshot.game}`, mapPlace === "first" && "on-the-map"],
      "data-scene": prompt.scene,
    },
    h(
      Scrolls,
      { part: "question", question },
      scoresFirst && (game.scoreboard ?? scoreboard)(snapshot),
      headline(prompt, scene),
      prompt.scene === "timer" && timer({ large: true }),
      mapPlace === "first" && mapWithNotes(snapshot, lines(prompt)),
      prompt.scene !== "timer" && (scene.clock || snapshot.timer.running) && timer({ large: false }),
      game.belowHeadline?.(snapshot),
      liveView(prompt),
      framed(prompt.exhibit),
      mapPlace !== "first" && lines(prompt),
      game.belowLines?.(snapshot),
      checks(snapshot),
      (prompt.scene === "winner" || scene.ending) && ending(snapshot),
      game.belowPictures?.(snapshot),
      snapshot.player_page && album(snapshot.player_page),
      !scoresFirst && scoreboard(snapshot),
      mapPlace === "last" && mapWithNotes(snapshot),
      ["first", "last"].includes(mapPlace) && rangeList(map),
      footnotes(snapshot),
    ),
    h(
      Scrolls,
      { part: "answers", question },
      game.aboveChoices?.(snapshot),
      choices(prompt, (choice) => game.hidesChoice?.(choice)),
      !prompt.can_go_back && shortcuts(snapshot),
      game.belowChoices?.(snapshot),
      snapshot.table_test &&
        !prompt.choices.length &&
        brick(t("Watch the recordings"), { picture: "▶️", href: "#/test" }),
    ),
  );
}
