// Building an adventure, one question at a time: the map, the goal, the story, and the table's trial.

import { brick, emoji, panel, tile } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { changing } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";
import { forget, goTo, inGroup, kit, loadKit, mayForget, undo, work } from "./editor-draft.js";
import { drawMap, drawWhat, groupLooks, stopWatchingPlate, watchPlate, whatTools } from "./editor-map.js";
import { drawTrial, forgetTrial, trialTools } from "./editor-trial.js";

export function enter() {
  forgetTrial();
  loadKit({ anew: true });
}

function ask(picture, words) {
  return h("h1.ask", emoji(picture), words);
}

function begin(onPlate) {
  goTo("map", { sketch: structuredClone(kit.blank), onPlate });
}

function drawBegin() {
  const fromPlate = async () => (await watchPlate()) && begin(true);
  return [
    ask("🏗️", t("Build an adventure")),
    h(
      "div.grid.upright.starts",
      brick(t("With bricks on the plate"), { picture: "📷", colour: "green", onclick: fromPlate }),
      brick(t("On an empty map"), { picture: "🗺️", colour: "yellow", onclick: () => begin(false) }),
    ),
  ];
}

/** Goes on to a step. If the map lacks something for that, it is asked for first. */
function advance(then) {
  const { goal } = work().sketch;
  const needs = ["hero", ...(then === "goal" ? [] : (kit.goals[goal]?.needs ?? []))];
  const group = needs.find((each) => !inGroup(each).length);
  forgetTrial();
  if (group) goTo("map", { next: { group, step: then } });
  else goTo(then);
}

function onPlaced({ step }) {
  advance(step);
}

/** A file whose steps the editor did not write keeps them. */
function hasOwnSteps() {
  return Boolean(work().source) && !work().sketch.goal;
}

/** A title or a story that came with the earlier goal goes with it. */
function pickGoal(key) {
  const { sketch } = work();
  const [earlier, goal] = [kit.goals[sketch.goal], kit.goals[key]];
  if (!sketch.title || sketch.title === earlier?.title.text) sketch.title = goal.title.text;
  if (earlier !== goal && sketch.story === earlier?.stories[0].text) sketch.story = "";
  sketch.goal = key;
  advance("story");
}

function drawGoal() {
  const choices = Object.entries(kit.goals).map(([key, { label, picture, needs }]) => {
    const lacking = needs.filter((group) => !inGroup(group).length).map((group) => groupLooks(group).name);
    const note = lacking.length > 0 && t("Needs: {names}", { names: lacking.join(", ") });
    const look = { picture, note, colour: note ? "white" : "yellow", "aria-pressed": key === work().sketch.goal };
    return brick(label.text, { ...look, onclick: () => pickGoal(key) });
  });
  return [ask("⭐", t("What must the heroes do?")), h("div.stack.tight.goals", choices)];
}

function drawStory() {
  const { sketch } = work();
  const line = ({ text }) => {
    const onclick = () => {
      sketch.story = text;
      advance("trial");
    };
    return brick(text, { class: "line", colour: "yellow", "aria-pressed": text === sketch.story, onclick });
  };
  const oninput = changing(({ target }) => (sketch.story = target.value));
  const own = h("textarea", {
    rows: hasOwnSteps() ? 8 : 3,
    maxlength: kit.longest_story,
    value: sketch.story,
    oninput,
  });
  const lines = kit.goals[sketch.goal]?.stories ?? [];
  return [
    ask("📖", t("How does the story begin?")),
    h("div.stack.tight", lines.map(line)),
    panel(null, h("label.field", h("span", lines.length ? t("Or write your own") : t("The story")), own)),
    hasOwnSteps() && h("p.hint", t("The goals and the rest of the story stay as they were written.")),
  ];
}

const back = (step) => tile(t("Back"), { picture: "↩️", onclick: () => goTo(step) });
const onwards = (step, disabled) =>
  brick(t("Next"), { picture: "▶️", colour: "green", disabled, onclick: () => advance(step) });

function startAgain() {
  if (!mayForget()) return;
  stopWatchingPlate();
  forget();
}

function mapTools() {
  const { earlier, next } = work();
  return [
    tile(t("Start again"), { picture: "🧹", onclick: startAgain }),
    tile(t("Undo"), { picture: "↩️", disabled: !earlier.length && !next, onclick: undo }),
    onwards(hasOwnSteps() ? "story" : "goal"),
  ];
}

const STEPS = {
  begin: [drawBegin, () => null],
  map: [() => drawMap(onPlaced), mapTools],
  what: [() => drawWhat(onPlaced), whatTools],
  goal: [drawGoal, () => [back("map"), work().sketch.goal && onwards("story")]],
  story: [drawStory, () => [back(hasOwnSteps() ? "map" : "goal"), onwards("trial", !work().sketch.story.trim())]],
  trial: [drawTrial, () => trialTools(back("story"))],
};

export function draw() {
  loadKit();
  if (!kit) return null;
  if (work().step === "begin" && table.snapshot.camera === "none") begin(false);
  const { step } = work();
  return h("div.question", { key: step, lang: kit.blank.language, "data-about": step }, STEPS[step][0]());
}

export function dock() {
  const tools = kit && STEPS[work().step][1]();
  return tools && h("div.action.page-editor.light", tools);
}
