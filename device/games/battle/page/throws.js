// The dice of a battle: each one as it was read, for a one-tap fix, and a keypad for those still missing.

import { die, hint } from "/private/page/js/bricks.js";
import { send } from "/private/page/js/commands.js";
import { h } from "/private/page/js/dom.js";
import { changing } from "/private/page/js/forms.js";
import { t, tn } from "/private/page/js/words.js";

const FACES = [1, 2, 3, 4, 5, 6];

// The die that is being corrected is one of those on show, and is dropped when they change.
let entry = { about: null };

function keypad(label, onpick) {
  const key = (value) => h("button", { type: "button", onclick: changing(() => onpick(value)) }, die(value));
  return [hint(label), h("div.keypad", { role: "group", "aria-label": label }, FACES.map(key))];
}

export function thrown(each) {
  const { index } = each;
  const fixing = index !== null && entry.fixing?.throw === index ? entry.fixing : null;
  const fix = (place, value) => send({ type: "fix_die", throw: index, die: place, value });
  const tap = (place) => {
    const other = each.fixes[place].tap;
    if (other) fix(place, other);
    else entry.fixing = fixing?.die === place ? null : { throw: index, die: place };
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
        "aria-pressed": fixing?.die === place,
        disabled: index === null,
        onclick: changing(() => tap(place)),
      },
      die(value),
    );
  const gaps = Array.from({ length: each.missing }, () => h("span.gap"));
  const bonus = each.plus ? ` ${each.plus < 0 ? "−" : "+"} ${Math.abs(each.plus)}` : "";
  const sum = (each.count > 1 || bonus) && `${each.result}${bonus}`;
  const result = each.difficulty ? tn("{count} success", "{count} successes", each.result) : sum;
  return h(
    "div.throw",
    { class: each.colour },
    h("h2", each.label.text, each.result !== null && h("small", result)),
    h("div.dice", each.dice.map(each.difficulty ? read : stepped), gaps),
    fixing && keypad(t("What does that die really show?"), (value) => fix(fixing.die, value)),
  );
}

/** Each die goes to the table at once, so that it counts whatever is pressed next, here or anywhere. */
export function diceKeypad() {
  return !entry.fixing && keypad(t("Tap in your dice:"), (value) => send({ type: "roll", dice: [value] }));
}

export function followDice(throws) {
  const about = JSON.stringify(throws);
  if (entry.about !== about) entry = { about, fixing: null };
}
