// The editor's map, on which a child taps each thing and says what it is.

import { brick, emoji, tile } from "/private/page/js/bricks.js";
import { sendValue } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { at, centre, ground, holds, icon, patch, wallBetween } from "/private/page/js/map.js";
import { notify } from "/private/page/js/notice.js";
import { cameraPicture } from "/private/page/js/pictures.js";
import { request } from "/private/page/js/server.js";
import { table } from "/private/page/js/table.js";
import { t, tn } from "/private/page/js/words.js";
import { goTo, inGroup, kit, looks, setThings, work } from "./editor-draft.js";

const LOOK_MS = 700;
const MARKERS_ACROSS = 8; // so many fit side by side, which makes each as wide as a finger
const SAME_THING_PIPS = 2;

let scene; // what the camera sees: undefined until the table has said, and null if that is no plate
let looking = false;

/** The camera follows the plate while the table shows its ranges. A game that is under way is kept. */
export function watchPlate() {
  scene = undefined;
  return sendValue({ type: "go", to: "range" });
}

/** Asks what is on the plate, again and again for as long as the map is drawn. */
async function look() {
  if (looking || document.hidden) return;
  looking = true;
  const answer = await request("/private/editor/plate")
    .then((response) => response.json())
    .catch(() => ({ scene }));
  scene = answer.scene ?? null;
  const { sketch, onPlate } = work();
  if (scene && onPlate && !sketch.things.length) sketch.studs = scene.studs;
  redraw();
  setTimeout(() => {
    looking = false;
    redraw();
  }, LOOK_MS);
}

const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const cornersOf = ({ at, to }) => [at, to];
const middleOf = (thing) => (thing.to ? centre({ corners: cornersOf(thing) }) : thing.at);
const radius = () => Math.max(...work().sketch.studs) / MARKERS_ACROSS / 2;

/** What the camera sees, and nobody has named yet. */
function unnamed() {
  const { sketch, onPlate } = work();
  const isNamed = ({ at }) =>
    sketch.things.some(
      (thing) => apart(thing.seen?.at ?? thing.at, at) < SAME_THING_PIPS || (thing.to && holds(cornersOf(thing), at)),
    );
  return onPlate && String(scene?.studs) === String(sketch.studs) ? scene.things.filter((each) => !isNamed(each)) : [];
}

/** What a tap is about: the thing at an `index`, something `seen` by the camera, or only a spot. */
function aimedAt(spot) {
  const named = work().sketch.things.map((thing, index) => ({ index, at: middleOf(thing), thing }));
  const seen = unnamed().map((each) => ({ seen: each, at: each.at }));
  const [marker] = [...named.filter(({ thing }) => !thing.to), ...seen]
    .filter(({ at }) => apart(at, spot) <= radius() * 1.15)
    .sort((one, other) => apart(one.at, spot) - apart(other.at, spot));
  const wall = named.findLast(({ thing }) => thing.to && holds(cornersOf(thing), spot));
  const built = seen.find((each) => each.seen.walls.some((corners) => holds(corners, spot)));
  const { thing, ...found } = marker ?? wall ?? built ?? { at: spot };
  return found;
}

function withoutTapped({ index }) {
  return work().sketch.things.filter((_, other) => other !== index);
}

/** Puts these things in the place of what was tapped. Of a kind that there is only one of, the earlier one goes. */
function put(tapped, added) {
  const { group, most } = kit.kinds[added[0].kind];
  const others = withoutTapped(tapped);
  const stay = others.filter((each) => most > 1 || each.needed || each.kind !== added[0].kind);
  if (inGroup(group, stay).length + added.length > most) {
    return notify(t("There is no room for more of those. Take one away first."));
  }
  setThings([...stay, ...added]);
  goTo("map");
  return true;
}

function name(tapped, kind) {
  const old = work().sketch.things[tapped.index];
  if (old?.kind === kind) return goTo("map");
  const seen = tapped.seen ?? old?.seen;
  if (kind !== "wall") return put(tapped, [{ kind, at: tapped.at, seen }]);
  if (!seen) return goTo("map", { next: { wallFrom: tapped } });
  const walls = seen.walls.map(([at, to]) => ({ kind, at, to, seen }));
  return put(tapped, walls);
}

function moved(thing, spot) {
  if (!thing.to) return { ...thing, at: spot };
  const { studs } = work().sketch;
  const size = thing.to.map((far, axis) => far - thing.at[axis]);
  const at = spot.map((pips, axis) => Math.max(0, Math.min(pips - size[axis] / 2, studs[axis] - size[axis])));
  return { ...thing, at, to: at.map((near, axis) => near + size[axis]) };
}

function tap(spot, onPlaced) {
  const { next, sketch } = work();
  const aimed = aimedAt(spot);
  if (next?.wallFrom) {
    const [at, to] = wallBetween(next.wallFrom.at, spot, sketch.studs);
    put(next.wallFrom, [{ kind: "wall", at, to }]);
  } else if (next?.move !== undefined) {
    setThings(sketch.things.map((thing, index) => (index === next.move ? moved(thing, spot) : thing)));
    goTo("map");
  } else if (next?.group && aimed.index === undefined) {
    const [only, ...others] = kindsOf(next.group);
    if (others.length) goTo("what", { tapped: aimed, next });
    else if (name(aimed, only[0])) onPlaced(next);
  } else goTo("what", { tapped: aimed });
}

function kindsOf(group) {
  return Object.entries(kit.kinds).filter(([, kind]) => !group || kind.group === group);
}

/** The picture and the name of what a goal needs. */
export function groupLooks(group) {
  const [[, first], ...others] = kindsOf(group);
  return others.length ? { picture: "👹", name: t("Monster") } : { picture: first.picture, name: first.label.text };
}

function instruction() {
  const { next, onPlate, sketch } = work();
  if (next?.wallFrom) return ["🧱", t("Tap where the wall ends.")];
  if (next?.move !== undefined) return [looks(sketch.things[next.move]).picture, t("Tap where it goes.")];
  if (next?.group) return [groupLooks(next.group).picture, t("Tap a place for: {name}", groupLooks(next.group))];
  if (onPlate && scene === null) {
    return ["📷", t("I cannot see the plate."), tile(t("Look again"), { onclick: watchPlate })];
  }
  const count = unnamed().length;
  if (count) return ["❓", tn("Tap it and say what it is.", "Tap each one and say what it is.", count)];
  if (onPlate && !sketch.things.length) return ["🧱", t("Build on the plate, and stand figures on it.")];
  return ["👉", t("Tap the map to put something there.")];
}

/** A marker is also a button, for a keyboard or a screen reader. */
function marker(spot, label, look, onpress, ...marks) {
  const onkeydown = ({ key }) => ["Enter", " "].includes(key) && onpress(spot);
  return at(spot, h("g.marker", { class: look, role: "button", tabindex: 0, "aria-label": label, onkeydown }, marks));
}

function drawnMap(onPlaced) {
  const { sketch, onPlate, next } = work();
  const [size, picture] = [radius(), onPlate && cameraPicture("plate")];
  const press = (spot) => tap(spot, onPlaced);
  const onclick = ({ currentTarget, clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    press([x, y].map((pips, axis) => Math.min(Math.max(Math.round(pips), 1), sketch.studs[axis] - 1)));
  };
  const named = (thing) => {
    const { name, picture, colour } = looks(thing);
    const disc = !thing.to && h("circle", { r: size * 0.9 });
    return marker(middleOf(thing), name, colour, press, disc, icon(picture, size * (thing.to ? 0.9 : 1.25)));
  };
  const unknown = ({ at }) =>
    marker(at, t("What is this?"), "yellow", press, h("circle.open", { r: size * 0.9 }), question(size));
  const walls = sketch.things.filter(({ to }) => to);
  const built = unnamed().flatMap(({ walls, built }) => (built ? walls : []));
  const picked = next?.wallFrom?.at ?? (next?.move !== undefined && middleOf(sketch.things[next.move]));
  return h(
    "svg.map",
    { viewBox: [0, 0, ...sketch.studs].join(" "), role: "group", "aria-label": t("Map of the plate"), onclick },
    ground(sketch.studs, picture),
    built.map((corners) => patch({ corners, colour: "yellow", wanted: true }, true)),
    walls.map((wall) => patch({ corners: cornersOf(wall), colour: looks(wall).colour }, false)),
    [...walls, ...sketch.things.filter(({ to }) => !to)].map(named),
    unnamed().map(unknown),
    picked && at(picked, h("circle.picked", { r: size * 1.1 })),
  );
}

function question(size) {
  return at([size * 0.7, -size * 0.7], h("circle", { r: size * 0.5 }), h("text", { "font-size": size * 0.8 }, "?"));
}

/** `onPlaced` is called once a thing that was asked for is on the map. */
export function drawMap(onPlaced) {
  if (work().onPlate) look();
  const [picture, words, remedy] = instruction();
  return [h("h1.ask", { "aria-live": "polite" }, emoji(picture), h("span.label", words), remedy), drawnMap(onPlaced)];
}

export function drawWhat(onPlaced) {
  const { tapped, sketch, next } = work();
  const thing = sketch.things[tapped.index];
  const choice = ([kind, { label, picture, colour }]) =>
    brick(label.text, {
      picture,
      colour,
      "aria-pressed": kind === thing?.kind,
      onclick: () => name(tapped, kind) && next && onPlaced(next),
    });
  const asked = tapped.seen ? t("What is this?") : t("What goes here?");
  return [
    h("h1.ask", emoji(thing ? looks(thing).picture : "❓"), thing ? looks(thing).name : asked),
    thing?.needed
      ? h("p", t("The story needs this, so it can only be moved."))
      : h("div.kinds", kindsOf(next?.group).map(choice)),
  ];
}

export function whatTools() {
  const { tapped, sketch } = work();
  const thing = sketch.things[tapped.index];
  const remove = () => {
    setThings(withoutTapped(tapped));
    goTo("map");
  };
  return [
    tile(t("Back"), { picture: "↩️", onclick: () => goTo("map") }),
    thing && tile(t("Move"), { picture: "👣", onclick: () => goTo("map", { next: { move: tapped.index } }) }),
    thing && !thing.needed && tile(t("Take away"), { picture: "🗑️", onclick: remove }),
  ];
}

/** The ids of the camera's figures that have been named as something that is no figure, such as a treasure. */
export function notFigures() {
  const isScenery = ({ kind }) => ["scenery", "places"].includes(kit.kinds[kind]?.heading);
  const there = table.snapshot.prompt.scene === "range" ? table.snapshot.map.figures : [];
  const named = work().sketch.things.filter((thing) => thing.seen && isScenery(thing));
  return there.filter(({ at }) => named.some(({ seen }) => apart(seen.at, at) < SAME_THING_PIPS)).map(({ id }) => id);
}
