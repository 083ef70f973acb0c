// The judge outranks the program: any number can be set, and anything can join the battle.

import { brick, tile } from "/private/page/js/bricks.js";
import { send, sendAndPlay } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { control, drafted, live } from "/private/page/js/fields.js";
import { dropDown, form } from "/private/page/js/forms.js";
import { t } from "/private/page/js/words.js";

let what = null; // an action is to be spent on this

/** The control for a piece's items or spells. Unlike ticks, it allows two of a kind. */
function belongings(piece, tables) {
  return ({ key: list, label, most }, keys, set) => {
    const remove = (key, index) => {
      const { name, picture } = piece[list].find((each) => each.key === key) ?? tables[list][key];
      const onclick = () => set(keys.filter((_, other) => other !== index));
      return tile(`${name.text} ×`, { picture, "aria-label": t("Remove {name}", { name: name.text }), onclick });
    };
    const known = Object.entries(tables[list]).map(([value, { name }]) => ({ value, label: name.text }));
    const options = [{ value: null, label: t("Add") }, ...(keys.length < most ? known : [])];
    return [
      dropDown(label.text, {}, "key", options, { onchange: (key) => key && set([...keys, key]) }),
      keys.length > 0 && h("div.tiles", keys.map(remove)),
    ];
  };
}

function takeOut({ key, name }) {
  if (confirm(t("Take {name} out of the battle?", { name: name.text }))) send({ type: "remove_piece", guy: key });
}

export function pieceControls(piece, { piece_fields, piece_values, deed }, tables) {
  const values = piece_values[piece.key];
  const fields = piece_fields.filter(({ key }) => key in values);
  const command = { type: "adjust_piece", guy: piece.key };
  const { controls, field } = live({ fields, values, command }, { some_of: belongings(piece, tables) });
  const those = (wanted) => controls(...fields.filter(wanted).map(({ key }) => key));
  const spend = async () => {
    if (await send({ type: "spend_action", guy: piece.key, what })) what = null;
    redraw();
  };
  return h(
    "details.judge",
    h("summary", t("The judge's controls")),
    h(
      "div.stack",
      h(
        "div.grid.fields",
        those(({ typed }) => typed),
      ),
      those(({ key, typed }) => !typed && key !== "skills"),
      form(
        spend,
        h(
          "div.row",
          control(deed, what, (typed) => (what = typed)),
          tile(t("Spend it"), { type: "submit" }),
        ),
      ),
      h("details", h("summary", field("skills").label.text), controls("skills")),
      brick(t("Take out of the battle"), { picture: "🚫", colour: "red", onclick: () => takeOut(piece) }),
    ),
  );
}

function folded(heading, ...children) {
  return h("details.panel", h("summary", heading), h("div.stack", children));
}

function newcomer(name, described) {
  const { controls, command, drop } = drafted(name, described);
  const add = async () => (await sendAndPlay(command())) && drop();
  return form(add, controls(), brick(t("Add"), { type: "submit", picture: "➕", colour: "green" }));
}

export function battleControls({ sides, judge }) {
  const end = (label, fields, colour) =>
    brick(label, {
      colour,
      onclick: () => confirm(t("End the battle now?")) && sendAndPlay({ type: "end_battle", ...fields }),
    });
  return [
    folded(t("Add a monster or an animal"), newcomer("battle_known", judge.add_known)),
    folded(t("Add one of our own"), newcomer("battle_own", judge.add_own)),
    folded(t("Scores"), live(judge.scores_and_turns).controls()),
    folded(
      t("End the battle"),
      sides.map(({ name, label, colour }) =>
        end(t("The winner: {side}", { side: label.text }), { winners: [name] }, colour),
      ),
      end(t("The best score wins"), {}, "grey"),
    ),
  ];
}
