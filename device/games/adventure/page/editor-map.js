// The editor's map, on which a child taps each thing and says what it is.

import { brick, emoji, tile } from "/private/page/js/bricks.js";
import { sendValue } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { at, centre, ground, holds, icon, mapFrame, patch, wallBetween } from "/private/page/js/map.js";
import { notify } from "/private/page/js/notice.js";
import { cameraPicture } from "/private/page/js/pictures.js";
import { request } from "/private/page/js/server.js";
import { table } from "/private/page/js/table.js";
import { t, tn } from "/private/page/js/words.js";
import { goTo, inGroup, kit, looks, setThings, work } from "./editor-draft.js";

const LOOK_MS = 700;
const MARKERS_ACROSS = 8; // so many fit side by side, which makes each as wide as a finger
const SAME_THING_PIPS = 2;
const SMALL_PIPS = 7; // bricks that reach further than this may be several things that touch
const RIVER_PIPS = 4;

let scene; // what the camera sees: undefined until the table has said, and null if that is no plate
let looking = false;

/** Has the table show the plate, and follow what is built on it. A game that is under way is kept. */
export async function watchPlate() {
  scene = undefined;
  return (await sendValue({ type: "go", to: "range" })) && sendValue({ type: "open", menu: "scene" });
}

export async function stopWatchingPlate() {
  if (table.snapshot.prompt.title.code === "scene") await sendValue({ type: "go", to: "home" });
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

const isSmall = ([near, far]) => apart(near, far) <= SMALL_PIPS;

/** The rectangle around these. */
function around(rectangles) {
  const corner = (outermost) => [0, 1].map((axis) => outermost(...rectangles.flat().map((spot) => spot[axis])));
  return [corner(Math.min), corner(Math.max)];
}

function nearest(things, spot, within) {
  const near = things.filter(({ at }) => apart(at, spot) <= within);
  return near.sort((one, other) => apart(one.at, spot) - apart(other.at, spot))[0];
}

/** What the camera sees, and nobody has named yet. One name stands for one thing, however close the next is. */
function unnamed() {
  const { sketch, onPlate } = work();
  if (!onPlate || String(scene?.studs) !== String(sketch.studs)) return [];
  const named = sketch.things.map(({ seen, at, to }) => {
    const alike = scene.things.filter(({ built }) => (seen ? built === seen.built : !to));
    return nearest(alike, seen?.at ?? at, SAME_THING_PIPS);
  });
  const isWall = ({ built, at }) => built && sketch.things.some((thing) => thing.to && holds(cornersOf(thing), at));
  return scene.things.filter((each) => !named.includes(each) && !isWall(each));
}

/**
 * What a tap is about: the thing at an `index`, something `seen` by the camera, or only a spot.
 * On a long stretch of bricks it may also be about a `part` of them, such as a treasure that touches a wall.
 */
function aimedAt(spot) {
  const named = work().sketch.things.map((thing, index) => ({ index, at: middleOf(thing), thing }));
  const seen = unnamed().map((each) => ({ seen: each, at: each.at }));
  const marker = nearest([...named.filter(({ thing }) => !thing.to), ...seen], spot, radius() * 1.15);
  const wall = named.findLast(({ thing }) => thing.to && holds(cornersOf(thing), spot));
  const built = seen.find((each) => each.seen.walls.some((corners) => holds(corners, spot)));
  const { thing, ...found } = marker ?? wall ?? built ?? { at: spot };
  const bricks = thing ? thing.seen && thing.to && cornersOf(thing) : found.seen && around(found.seen.walls);
  return !marker && bricks && !isSmall(bricks) ? { ...found, part: spot } : found;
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
  if (kind === "river") return put(tapped, [{ kind, ...riverThrough(tapped.at, seen), seen }]);
  if (kind !== "wall")
    return tapped.part ? put({}, [{ kind, at: tapped.part }]) : put(tapped, [{ kind, at: tapped.at, seen }]);
  if (!seen) return goTo("map", { next: { wallFrom: tapped } });
  const taken = (corners) => isSmall(corners) && withoutTapped(tapped).some((each) => isOn(corners, each));
  const free = seen.walls.filter((corners) => !taken(corners));
  const walls = (free.length ? free : seen.walls).map(([at, to]) => ({ kind, at, to, seen }));
  return put(tapped, walls);
}

/** Whether a part of some bricks has been given this name of its own. */
function isOn(corners, { at, to, seen }) {
  return !to && seen?.built !== false && holds(corners, at);
}

/** A river runs from edge to edge: along the bricks that were tapped, or else across the first hero's way to the spot. */
function riverThrough(spot, seen) {
  const { studs } = work().sketch;
  const [near, far] = seen?.built ? around(seen.walls) : [spot, inGroup("hero")[0]?.at ?? spot];
  const isWide = Math.abs(far[0] - near[0]) >= Math.abs(far[1] - near[1]);
  const across = isWide === Boolean(seen?.built) ? 1 : 0;
  const bank = Math.max(0, Math.min(Math.round(spot[across] - RIVER_PIPS / 2), studs[across] - RIVER_PIPS));
  const corner = (edge, pips) => edge.map((each, axis) => (axis === across ? pips : each));
  return { at: corner([0, 0], bank), to: corner(studs, bank + RIVER_PIPS) };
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
  } else if (next?.group && (aimed.index === undefined || aimed.part)) {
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
  return mapFrame(
    { viewBox: [0, 0, ...sketch.studs].join(" "), role: "group", onclick },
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
  const named = work().sketch.things.filter((thing) => thing.seen?.built === false && isScenery(thing));
  return [...new Set(named.flatMap(({ seen }) => nearest(there, seen.at, SAME_THING_PIPS)?.id ?? []))];
}
