// The plate as a map: measure, and put right what the camera got wrong.

import { brick, hint, panel, tile, title } from "../bricks.js";
import { send } from "../commands.js";
import { h, redraw } from "../dom.js";
import { changing } from "../forms.js";
import { gameInFront } from "../games.js";
import { plateMap, rangeList } from "../map.js";
import { notify } from "../notice.js";
import { table } from "../table.js";
import { t } from "../words.js";

let tool = null; // until one is taken
let first = null; // the first of two taps: a figure to move, or one end of a distance

function inGame() {
  return table.snapshot.game !== null && !gameInFront().usesRangeFinder;
}

export function enter() {
  take(null);
}

function take(next) {
  tool = next;
  first = null;
}

function toolInHand() {
  const usual = inGame() ? "play" : "measure";
  return tool === null || tool === "play" ? usual : tool;
}

/** Figures are only kept up to date while the range finder or a game with a map is in front. */
function sendToPlate(command) {
  if (table.snapshot.prompt.scene === "home") send({ type: "show_ranges" }, { repeats: true });
  return send(command, { repeats: true });
}

function measure(at) {
  if (!inGame()) return sendToPlate({ type: "point", at });
  if (first) sendToPlate({ type: "measure", from: first.at, to: at });
  first = first ? null : { at };
}

function move(at) {
  sendToPlate({ type: "move_figure", figure: first.id, at });
  first = null;
}

/** A figure that the camera does not follow is on the map alone, so to remove it takes it out of the game. */
function remove({ id, label }) {
  if (id >= 0 || confirm(t("Take {name} out of the game?", { name: label.text })))
    sendToPlate({ type: "remove_figure", figure: id });
}

function use(spot, figure) {
  const using = toolInHand();
  if (using === "play") send({ type: "point", at: figure?.at ?? spot });
  else if (using === "measure") measure(figure?.at ?? spot);
  else if (using === "add") sendToPlate({ type: "add_figure", at: spot });
  else if (first) move(spot);
  else if (!figure) notify(t("There is no figure there. Tap nearer to one."));
  else if (using === "move") first = figure;
  else remove(figure);
  redraw();
}

function instruction() {
  return {
    play: table.snapshot.prompt.title.text,
    measure: t("Tap two points or figures to measure."),
    add: t("Tap the map where the figure stands."),
    move: first ? t("Tap the map where it really stands.") : t("Tap the figure to move."),
    remove: t("Tap the figure to remove."),
  }[toolInHand()];
}

function allScenery() {
  if (confirm(t("Treat everything on the plate as scenery?"))) sendToPlate({ type: "all_scenery" });
}

function figureList(map) {
  const button = (figure) => brick(figure.label.text, { colour: figure.colour, onclick: () => use(figure.at, figure) });
  return (
    map.figures.length > 0 &&
    panel(
      t("Figures"),
      h("div.grid.figures", map.figures.map(button)),
      brick(t("This is all scenery"), { picture: "🌲", colour: "grey", onclick: allScenery }),
    )
  );
}

export function draw() {
  const { map } = table.snapshot;
  if (!map) {
    const onclick = () => send({ type: "show_ranges" });
    return [
      title("📏", t("Plate")),
      hint(t("The plate is not in use just now. Your game will keep while you measure.")),
      brick(t("Ranges"), { picture: "📏", colour: "green", onclick }),
    ];
  }
  return [
    h("h1.instruction", { "aria-live": "polite" }, instruction()),
    plateMap(map, { picked: first, ontap: use }),
    rangeList(map),
    figureList(map),
  ];
}

export function dock() {
  const tools = [
    ...(inGame() ? [["play", "🎲", t("Play")]] : []),
    ["measure", "📏", t("Measure")],
    ["add", "➕", t("Add")],
    ["move", "👣", t("Move")],
    ["remove", "➖", t("Remove")],
  ];
  const button = ([name, picture, label]) =>
    tile(label, { picture, "aria-pressed": name === toolInHand(), onclick: changing(() => take(name)) });
  return table.snapshot.map && h("div.tools.light", { role: "group", "aria-label": t("Tools") }, tools.map(button));
}
