// The plate as a map: measure, and put right what the camera got wrong.

import { brick, hint, panel, tile, title } from "../bricks.js";
import { h, redraw } from "../dom.js";
import { changing } from "../forms.js";
import { figureNear, plateMap, rangeList } from "../map.js";
import { notify } from "../notice.js";
import { send, table } from "../table.js";
import { t } from "../words.js";

let tool = "measure";
let picked = null; // the figure that is being moved

export function enter() {
  take("measure");
}

function take(next) {
  tool = next;
  picked = null;
}

/** Figures are only kept up to date while the range finder or a battle is in front. */
async function sendToPlate(command) {
  if (table.snapshot.prompt.scene === "home") await send({ type: "go", to: "range" });
  return send(command);
}

function use(spot, figure) {
  if (tool === "measure") return sendToPlate({ type: "point", at: figure?.at ?? spot });
  if (tool === "add") return sendToPlate({ type: "add_figure", at: spot });
  if (tool === "move" && picked !== null) {
    sendToPlate({ type: "move_figure", figure: picked, at: spot });
    picked = null;
  } else if (!figure) notify(t("There is no figure there. Tap nearer to one."));
  else if (tool === "move") picked = figure.id;
  else sendToPlate({ type: "remove_figure", figure: figure.id });
  return redraw();
}

function instruction() {
  return {
    measure: t("Tap two points or figures to measure."),
    add: t("Tap the map where the figure stands."),
    move: picked === null ? t("Tap the figure to move.") : t("Tap the map where it really stands."),
    remove: t("Tap the figure to remove."),
  }[tool];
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
    const onclick = () => send({ type: "go", to: "range" });
    return [
      title("📏", t("Plate")),
      hint(t("The plate is not in use just now. Your game will keep while you measure.")),
      brick(t("Range finder"), { picture: "📏", colour: "green", onclick }),
    ];
  }
  return [
    h("h1.instruction", { "aria-live": "polite" }, instruction()),
    plateMap(map, { picked, ontap: (spot) => use(spot, figureNear(map, spot)) }),
    rangeList(map),
    figureList(map),
  ];
}

export function dock() {
  const tools = [
    ["measure", "📏", t("Measure")],
    ["add", "➕", t("Add")],
    ["move", "👣", t("Move")],
    ["remove", "➖", t("Remove")],
  ];
  const button = ([name, picture, label]) =>
    tile(label, { picture, "aria-pressed": name === tool, onclick: changing(() => take(name)) });
  return table.snapshot.map && h("div.tools.light", { role: "group", "aria-label": t("Tools") }, tools.map(button));
}
