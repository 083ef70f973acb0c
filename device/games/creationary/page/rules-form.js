// One set of house rules. The table describes the form; this adds the family's own challenges and categories.

import { panel, tile } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { adder, control, drafted, takeTyped } from "/private/page/js/fields.js";
import { t } from "/private/page/js/words.js";

const DRAFT = "house rules";
const ADDERS = {
  handicaps: ({ values, change }, words) => change("handicaps", [...new Set([...values.handicaps, words])]),
  categories: ({ values, field, change }, name) => {
    const looks = field("categories").options;
    const look = looks[Object.keys(values.categories).length % looks.length].value;
    change("categories", { [name]: look, ...values.categories });
  },
};

/** The field, with an option for each of these `values` that it lacks. */
function offering(field, values) {
  const own = values.filter((value) => !field.options.some((option) => option.value === value));
  return { ...field, options: [...field.options, ...own.map((value) => ({ value, label: { text: value } }))] };
}

function adding(rules, key, label, count) {
  const { most } = rules.field(key);
  const add = (words) => ADDERS[key](rules, words);
  return adder(label, `${DRAFT} ${key}`, add, { maxlength: rules.field("name").most, disabled: count >= most });
}

function handicaps(rules) {
  const chosen = rules.values.handicaps;
  const ticks = { ...offering(rules.field("handicaps"), chosen), kind: "some_of" };
  return panel(
    null,
    control(ticks, chosen, (value) => rules.change("handicaps", value)),
    adding(rules, "handicaps", t("A challenge of our own"), chosen.length),
  );
}

function die(rules, { values: saved }) {
  const { values, field, change } = rules;
  const own = Object.keys(values.categories);
  const stillThere = ({ value }) => !Object.hasOwn(saved.categories, value) || own.includes(value);
  const tiles = field("die").fields.map((each) => offering({ ...each, options: each.options.filter(stillThere) }, own));
  const forget = (name) => {
    const { [name]: _, ...others } = values.categories;
    const face = (each) => (values.die[each.key] === name ? each.default : (values.die[each.key] ?? each.default));
    change("die", Object.fromEntries(tiles.map((each) => [each.key, face(each)])));
    change("categories", others);
  };
  const category = (name) => {
    const { text } = tiles[0].options.find(({ value }) => value === name).label;
    return tile(`${text} ×`, {
      picture: values.categories[name].picture,
      "aria-label": t("Remove {name}", { name: text }),
      onclick: () => forget(name),
    });
  };
  return panel(
    null,
    adding(rules, "categories", field("categories").label.text, own.length),
    own.length > 0 && h("div.tiles", own.map(category)),
    control({ ...field("die"), fields: tiles }, values.die, (value) => change("die", value)),
  );
}

export function rulesFields(form) {
  const rules = drafted(DRAFT, form);
  return [
    panel(null, rules.controls("name")),
    panel(null, rules.controlsBut("name", "points", "handicaps", "die", "categories")),
    panel(null, rules.controls("points")),
    handicaps(rules),
    die(rules, form),
  ];
}

/** What is typed into a field belongs to the rules, also if Add was never tapped. */
export function finished(form) {
  const rules = drafted(DRAFT, form);
  for (const [key, add] of Object.entries(ADDERS)) {
    const words = takeTyped(`${DRAFT} ${key}`);
    if (words) add(rules, words);
  }
  return rules.command();
}

export function discard(form) {
  finished(form);
  drafted(DRAFT, form).drop();
}
