// The family's own games: the list, and the form in which each tile gets its meaning.

import { brick, hint, panel, tile, title } from "/private/page/js/bricks.js";
import { send, sendAndPlay, sendValue } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { draft } from "/private/page/js/drafts.js";
import { control, same } from "/private/page/js/fields.js";
import { changing, form } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";
import { face } from "./face.js";

// `meanings` is being filled in, in place of those that it `replaces`. All of it outlasts a reload.
const editing = draft("own game", { meanings: null, replaces: null, tile: null });

function turnTo(meanings, replaces = null) {
  Object.assign(editing, { meanings: structuredClone(meanings), replaces, tile: null });
  redraw();
  scrollTo(0, 0);
}

async function save() {
  const { meanings } = editing;
  const stillThere = table.snapshot.free.saved.some(({ name }) => name === editing.replaces);
  const replaces = stillThere ? editing.replaces : null;
  if (await sendValue({ type: "save_meanings", meanings, replaces })) turnTo(null);
}

function remove(name) {
  if (confirm(t("Delete {name}?", { name }))) send({ type: "delete_meanings", name }, { revision: null });
}

function list({ saved, using }) {
  const game = (meanings) => {
    const { name } = meanings;
    return panel(
      null,
      brick(name, {
        picture: "▶️",
        colour: "green",
        note: name === using ? t("In use") : null,
        onclick: () => sendAndPlay({ type: "use_meanings", name }),
      }),
      h(
        "div.tiles",
        tile(t("Change"), { picture: "✏️", onclick: () => turnTo(meanings, name) }),
        tile(t("Delete"), { picture: "🗑️", onclick: () => remove(name) }),
      ),
    );
  };
  return [
    hint(t("Your game, your rules: say what each tile of the die does, and play it in Free play.")),
    brick(t("Make a game"), { picture: "➕", colour: "yellow", onclick: () => turnTo({ name: "", tiles: {} }) }),
    saved.map(game),
    using &&
      brick(t("Just the dice"), { picture: "🎲", onclick: () => sendAndPlay({ type: "use_meanings", name: null }) }),
  ];
}

function editor({ faces }, { free_name: naming, free_meaning: blank }) {
  const { meanings } = editing;
  const open = faces.find((each) => each.tile === editing.tile) ?? faces[0];
  const meaningOf = (key) => ({ ...blank.values, ...meanings.tiles[key] });
  const pick = (each) =>
    h(
      "button",
      {
        type: "button",
        class: !same(meaningOf(each.tile), blank.values) && "meant",
        "aria-pressed": each === open,
        onclick: changing(() => (editing.tile = each.tile)),
      },
      face(each),
    );
  const field = (each) =>
    control(each, meaningOf(open.tile)[each.key], (value) => {
      meanings.tiles[open.tile] = { ...meaningOf(open.tile), [each.key]: value };
    });
  return form(
    save,
    panel(
      null,
      control(naming.fields[0], meanings.name, (name) => (meanings.name = name)),
      h("div.faces", { role: "group", "aria-label": t("Tiles") }, faces.map(pick)),
    ),
    h("div", { key: open.tile }, panel(open.label.text, blank.fields.map(field))),
    brick(t("Cancel"), { picture: "↩️", colour: "grey", onclick: () => turnTo(null) }),
  );
}

export function draw() {
  const { free, forms } = table.snapshot;
  return [title("📜", t("Our own games")), editing.meanings ? editor(free, forms) : list(free)];
}

export function dock() {
  return (
    editing.meanings &&
    h("div.action", brick(t("Save"), { colour: "green", onclick: () => document.forms[0].requestSubmit() }))
  );
}
