// The editor's last step: the table tries the adventure and says how hard it is. Then it is saved, and played.

import { brick, emoji, hint, panel, tile } from "/private/page/js/bricks.js";
import { sendValue } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { control } from "/private/page/js/fields.js";
import { oneOf, stepper, textField, tickBox } from "/private/page/js/forms.js";
import { notify } from "/private/page/js/notice.js";
import { ask, request, unreachable } from "/private/page/js/server.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";
import { forget, goTo, inGroup, kit, work } from "./editor-draft.js";
import { notFigures, stopWatchingPlate } from "./editor-map.js";
import { givesUp } from "./set-up.js";

const TRIAL_MS = 180_000;
const SAVE_MS = 30_000;

let trial = null; // the latest: what it is `about`, and its `answer` once that has come
let saving = false;

const form = () => table.snapshot.forms.adventure;
const field = (key) => form().fields.find((each) => each.key === key);

/** The first so many of the heroes: those who are picked, then the players' own, then the usual ones. */
function heroes(count, picked = []) {
  const offered = field("party").options.flatMap(({ value, barred }) => (barred ? [] : [value]));
  const all = new Set([...picked, ...form().values.party, ...kit.usual_heroes, ...offered]);
  return [...all].filter((each) => offered.includes(each)).slice(0, count);
}

/** A hero for each that stands on the plate. A single mark on a drawn map only says where all the players start. */
function party() {
  const { party: picked, onPlate } = work();
  if (picked?.length) return heroes(picked.length, picked);
  const marks = inGroup("hero").length;
  return heroes(onPlate || marks > 1 ? marks : form().values.party.length || kit.usual_size);
}

/** The trial of the draft as it is now. It is begun if it is not the latest one. A name changes nothing about it. */
function currentTrial() {
  const json = { sketch: { ...work().sketch, title: "?" }, source: work().source, party: party() };
  const about = JSON.stringify(json);
  if (trial?.about === about) return trial;
  trial?.stop.abort();
  const mine = (trial = { about, stop: new AbortController(), answer: null, suits: false });
  request("/private/editor/trial", { json, stop: mine.stop, patience: TRIAL_MS })
    .then((response) => response.json())
    .catch(() => ({ reason: unreachable() }))
    .then((answer) => {
      // The simple player makes straight for the goal. Children stop to fight, so stronger monsters are only offered.
      Object.assign(mine, { answer, suits: answer.better?.stronger === false });
      redraw();
    });
  return mine;
}

export function forgetTrial() {
  trial?.stop.abort();
  trial = null;
}

function verdicts() {
  return {
    easy: ["🐣", "teal", t("Easy"), t("The heroes nearly always win.")],
    right: ["🦊", "green", t("Just right"), t("The heroes win more often than not.")],
    hard: ["🐉", "orange", t("Hard"), t("The heroes lose more often than not.")],
    impossible: ["🚫", "red", t("Impossible"), t("The heroes never win.")],
  };
}

function verdict(answer) {
  if (!answer) return ["🎲", "blue", t("Trying it out…"), t("Brickref plays it a few times.")];
  if (answer.problems) return [...verdicts().impossible.slice(0, 3), answer.problems.join(" ")];
  return answer.ok ? verdicts()[answer.verdict] : ["🤷", "grey", t("Not tried"), answer.reason];
}

/** What to change on the map, if no strength of the monsters makes it just right. */
function advice({ verdict, better }) {
  const best = better?.verdict ?? verdict;
  if (best === "right") return null;
  return hint(
    best === "easy"
      ? t("To make it harder, add a monster or a wall.")
      : t("To make it easier, take away a monster or a wall."),
  );
}

function strengths(mine) {
  const { better, verdict } = mine.answer;
  const option = (value, label, how) => ({ value, label, picture: verdicts()[how][0], note: verdicts()[how][2] });
  return oneOf(t("How strong are the monsters?"), mine, "suits", [
    option(true, better.stronger ? t("Stronger") : t("Weaker"), better.verdict),
    option(false, t("As they are"), verdict),
  ]);
}

export function drawTrial() {
  const [mine, draft, picked] = [currentTrial(), work(), party()];
  const [picture, colour, headline, detail] = verdict(mine.answer);
  const pick = (keys) => keys.length > 0 && (draft.party = keys);
  const count = { least: 1, most: field("party").most, onchange: (count) => pick(heroes(count, picked)) };
  const who = field("party").options.filter(({ value }) => picked.includes(value));
  return [
    panel(
      null,
      textField(t("The adventure's name"), draft.sketch, "title", { maxlength: kit.longest_title, unlabelled: true }),
      stepper(t("Heroes"), { count: picked.length }, "count", {
        ...count,
        note: h(
          "span.party",
          who.map(({ picture }) => emoji(picture)),
        ),
      }),
    ),
    h(
      "div.finding",
      h(
        "div.headline",
        { class: [colour, !mine.answer && "trying"], role: "status" },
        emoji(picture),
        h("div.label", h("h1", headline), h("p", detail)),
      ),
      mine.answer?.better && panel(null, strengths(mine)),
      mine.answer?.ok && advice(mine.answer),
    ),
    draft.replaces &&
      panel(
        null,
        tickBox(t("Keep the old one too"), draft.keepsOld, (to) => (draft.keepsOld = to)),
      ),
    h("details.panel", h("summary", field("party").label.text), control(field("party"), picked, pick)),
  ];
}

/** The table's answer, or null if the draft was not saved. */
async function save() {
  const { source, replaces, keepsOld } = work();
  const { answer, suits } = currentTrial();
  const sketch = { ...work().sketch };
  if (suits && answer?.better) sketch.strength = answer.better.strength;
  saving = true;
  redraw();
  const json = { sketch, source, replaces: keepsOld ? null : replaces };
  const saved = await ask("/private/editor/save", { json, patience: SAVE_MS });
  saving = false;
  redraw();
  return saved;
}

/** The draft goes only once the other page is there, so that no empty editor flashes up. */
function leave(page, { message }) {
  const arrived = () => {
    forget();
    if (message) notify(message, { good: true });
  };
  addEventListener("hashchange", arrived, { once: true });
  location.hash = page;
}

async function saveAndLeave() {
  const saved = await save();
  if (!saved) return;
  saving = true;
  await stopWatchingPlate(); // its reply would take away the message that the adventure is saved
  saving = false;
  leave("#/adventures", saved);
}

async function saveAndPlay() {
  const game = table.snapshot.games.find(({ name }) => name === "adventure").label.text;
  if (givesUp() && !confirm(t("Your game of {game} is not finished. Give it up?", { game }))) return;
  const saved = await save();
  if (!saved) return;
  saving = true;
  for (const figure of notFigures()) await sendValue({ type: "remove_figure", figure });
  const { source, replaces, keepsOld } = work();
  const { players } = field("story").options.find(({ value }) => value.type === "new_adventure").value;
  const start = { type: "new_adventure", adventure: saved.name, party: party(), players, quick: form().values.quick };
  // One that was opened from a file may not be on the plate any more.
  const started = await sendValue({ ...start, heroes_at: source ? [] : saved.heroes_at });
  saving = false;
  const beside = replaces && !keepsOld && saved.name !== replaces;
  leave(started ? "#/play" : "#/adventures", started && !beside ? {} : saved);
}

export function trialTools(back) {
  const { answer } = currentTrial();
  if (answer?.problems) {
    return [back, brick(t("Change the map"), { colour: "yellow", onclick: () => goTo("map") })];
  }
  const disabled = saving || !answer;
  return [
    back,
    tile(t("Save"), { picture: "💾", disabled, onclick: saveAndLeave }),
    brick(t("Play!"), { picture: "▶️", colour: "green", disabled, onclick: saveAndPlay }),
  ];
}
