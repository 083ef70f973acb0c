// The dice of a battle: each one as it was read, for a one-tap fix, and a keypad for those still missing.

import { die, hint } from "/private/page/js/bricks.js";
import { send } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { changing } from "/private/page/js/forms.js";
import { notify } from "/private/page/js/notice.js";
import { t, tn } from "/private/page/js/words.js";
import { fight } from "./fight.js";

const FACES = [1, 2, 3, 4, 5, 6];

let opened = null; // the die whose number is being asked for, and its throw as it was then
let unanswered = 0; // dice that are on their way to the table

function keypad(label, onpick, props) {
  const key = (value) => h("button", { type: "button", onclick: changing(() => onpick(value)), ...props }, die(value));
  return h("div.keypad", { role: "group", "aria-label": label }, FACES.map(key));
}

/** The place of the die in this throw that is being corrected, or null. */
function correcting(each) {
  return opened?.of === JSON.stringify(each) ? opened.place : null;
}

async function fixDie(index, place, value) {
  opened = null;
  if (!(await send({ type: "fix_die", throw: index, die: place, value }))) return;
  const { fixed } = fight() ?? {};
  if (fixed) notify(fixed.text, { good: true });
}

export function thrown(each) {
  const { index } = each;
  const fixing = correcting(each);
  const fix = (place, value) => fixDie(index, place, value);
  const tap = (place) => {
    const other = each.fixes[place].tap;
    if (other) fix(place, other);
    else opened = fixing === place ? null : { of: JSON.stringify(each), place };
  };
  const step = (sign, spoken, place, value) =>
    h(
      "button.step",
      { type: "button", "aria-label": spoken, disabled: value === null, onclick: () => fix(place, value) },
      sign,
    );
  const stepped = (value, place) => [
    step("−", t("{name}: less", { name: each.label.text }), place, each.fixes[place].less),
    read(value, place),
    step("+", t("{name}: more", { name: each.label.text }), place, each.fixes[place].more),
  ];
  const read = (value, place) =>
    h(
      "button",
      {
        type: "button",
        class: (each.successes[place] || !each.difficulty) && "success",
        "aria-label": t("Correct the {number}", { number: value }),
        "aria-pressed": fixing === place,
        onclick: changing(() => tap(place)),
      },
      die(value),
    );
  const gaps = Array.from({ length: each.missing }, () => h("span.gap"));
  const bonus = each.plus ? ` ${each.plus < 0 ? "−" : "+"} ${Math.abs(each.plus)}` : "";
  const sum = (each.count > 1 || bonus) && `${each.result}${bonus}`;
  const result = each.difficulty ? tn("{count} success", "{count} successes", each.result) : sum;
  const question = t("What does that die really show?");
  return h(
    "div.throw",
    { class: each.colour, "data-about": `${index} ${each.label.text}` },
    h("h2", each.label.text, each.result !== null && h("small", result)),
    h("div.dice", each.dice.map(each.difficulty ? read : stepped), gaps),
    fixing !== null && [hint(question), keypad(question, (value) => fix(fixing, value))],
  );
}

/** Each die goes to the table at once, so that it counts whatever is pressed next, here or anywhere. */
async function enter(value, repeats) {
  unanswered += 1;
  await send({ type: "roll", dice: [value] }, { repeats });
  unanswered -= 1;
  redraw();
}

/** The throw that is asked for, over its keypad. Quick taps all count, but none spills over into the next throw. */
export function askedThrow({ asked, keypad: open }) {
  const repeats = asked.missing - unanswered > 1;
  const fixingIt = correcting(asked) !== null;
  return h(
    "section.panel.throws.asked",
    { class: asked.colour, "data-about": `${asked.index} ${asked.label.text}` },
    thrown(asked),
    !fixingIt &&
      keypad(t("Tap in your dice:"), (value) => enter(value, repeats), { disabled: !open, "data-repeats": repeats }),
  );
}
