// The form for a new game of Creationary. The table describes it; this adds the list of players.

import { hint, panel, tile } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { draft, dropDraft } from "/private/page/js/drafts.js";
import { adder, drafted, picker, takeTyped } from "/private/page/js/fields.js";
import { changing } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";

const NAME = "creationary name";
const PICKS = "creationary picks";

function newGame() {
  return drafted("creationary", table.snapshot.forms.creationary);
}

function sameName(one, other) {
  return one.toLowerCase() === other.toLowerCase();
}

/** A player's level or team. What was picked here holds until the table's own changes, which is then the newer. */
function detail(player, what, atTable) {
  const picks = draft(PICKS);
  const key = `${what} of ${player}`;
  const value = picks[key]?.atTable === atTable ? picks[key].value : atTable;
  return [value, (picked) => (picks[key] = { value: picked, atTable })];
}

function level({ values, field }, player) {
  const known = Object.entries(values.levels).findLast(([name]) => sameName(name, player));
  return detail(player, "level", known?.[1] ?? field("levels").item.default);
}

function team({ values }, player) {
  return detail(player, "team", Object.keys(values.teams).find((name) => values.teams[name].includes(player)) ?? null);
}

function add({ values, change }, name) {
  if (name && !values.players.some((player) => sameName(player, name))) change("players", [...values.players, name]);
}

function playerRow(form, player, index) {
  const { values, field, change, counts } = form;
  const others = values.players.filter((other) => other !== player);
  const moveUp = () => change("players", [...others.slice(0, index - 1), player, ...others.slice(index - 1)]);
  const step = (label, sign, onclick, disabled) =>
    h("button.step", { type: "button", "aria-label": label, onclick, disabled }, sign);
  const itsTeam = field("teams").options.find(({ value }) => value === team(form, player)[0]);
  const regular = field("players").options.find(({ value }) => sameName(value, player));
  return h(
    "li.side",
    { key: player, class: (counts("teams") ? itsTeam : regular)?.colour ?? "grey" },
    h(
      "div.row.person",
      h("b", player),
      step(t("Move {player} up", { player }), "↑", moveUp, !index),
      step(t("Remove {name}", { name: player }), "×", () => change("players", others)),
    ),
    h(
      "div.grid.fields",
      picker(t("Cards for {player}", { player }), field("levels").item, ...level(form, player)),
      counts("teams") && picker(t("Team of {player}", { player }), field("teams"), ...team(form, player)),
    ),
  );
}

function players(form) {
  const { label, note, item, options } = form.field("players");
  const listed = form.values.players;
  const regulars = options.filter(({ value }) => !listed.some((player) => sameName(player, value)));
  const offer = ({ value }) => tile(`+ ${value}`, { onclick: changing(() => add(form, value)) });
  return panel(
    label.text,
    hint(note.text),
    h(
      "ol.stack.tight",
      listed.map((player, index) => playerRow(form, player, index)),
    ),
    adder(t("Name"), NAME, (name) => add(form, name), { maxlength: item.most, autocapitalize: "words" }),
    regulars.length > 0 && h("div.tiles", regulars.map(offer)),
  );
}

export function fields() {
  const form = newGame();
  const cards = ["cards", "deck", "peek"];
  return [
    players(form),
    panel(null, form.controls("mode")),
    panel(null, form.controls(...cards)),
    panel(null, form.controlsBut("players", "mode", "levels", "teams", ...cards)),
  ];
}

/** A sentence, if the form cannot be sent as it is. */
export function lacking() {
  const form = newGame();
  add(form, takeTyped(NAME));
  return !form.values.players.length && t("Type the players' names first.");
}

export function command() {
  const form = newGame();
  const { players } = form.values;
  const members = ({ value }) => [value, players.filter((player) => team(form, player)[0] === value)];
  const teams = form
    .field("teams")
    .options.map(members)
    .filter(([name, its]) => name && its.length);
  return {
    ...form.command(),
    levels: Object.fromEntries(players.map((player) => [player, level(form, player)[0]])),
    teams: form.counts("teams") ? Object.fromEntries(teams) : null,
  };
}

export function started() {
  newGame().drop();
  dropDraft(PICKS);
}
