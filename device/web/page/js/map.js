// The plate from above, with the camera's picture under it if there is one. The plate is drawn in studs. Markers,
// rings and labels come placed by the table, in units of their own: see map_marks.py.

import { emojiAddress } from "./bricks.js";
import { h } from "./dom.js";
import { cameraPicture } from "./pictures.js";
import { table } from "./table.js";
import { t, tn } from "./words.js";

const MARGIN = 8; // in the marks' units

export function bandName(band) {
  const names = {
    melee: t("Melee range"),
    short: t("Short range"),
    medium: t("Medium range"),
    long: t("Long range"),
    beyond: t("Out of range"),
  };
  return names[band];
}

function bandColour(band) {
  return table.marks.band_colours[band] ?? "white";
}

function line([x1, y1], [x2, y2], colour, kind) {
  const ends = { x1, y1, x2, y2 };
  return h("g", { class: [kind, colour] }, h("line.edge", ends), h("line", ends));
}

export function at([x, y], ...marks) {
  return h("g", { transform: `translate(${x} ${y})` }, marks);
}

export function icon(character, side) {
  const href = emojiAddress(character);
  return h("image", { href, x: -side / 2, y: -side / 2, width: side, height: side });
}

function figure({ id, colour, sure, selected, down, picture, carries }, picked) {
  const { markers, radius } = table.marks;
  const { centre, sign } = markers[id];
  const face = sign === picture ? [h("circle.face", { r: radius - 1 }), icon(picture, 1.45 * radius)] : h("text", sign);
  return at(
    centre,
    (selected || picked) && h("circle.halo", { r: radius + 8 }),
    h(
      "g.figure",
      { class: [colour, !sure && "unsure", down && "down"], "data-figure": id },
      h("circle.body", { r: radius + 2 }),
      down ? h("text", "×") : face,
    ),
    carries && at([-radius - 4, -radius - 4], h("circle.face.carried", { r: 18 }), icon(carries, 32)),
  );
}

function middleOf([x, y, width, height]) {
  return [x + width / 2, y + height / 2];
}

function tag({ area, words, size, colour, rim }) {
  const [x, y, width, height] = area;
  return h(
    "g.tag",
    { class: [colour, rim ? "pill" : "name"] },
    rim && h("rect", { x, y, width, height, rx: 6 }),
    at(middleOf(area), h("text", { "font-size": size }, words)),
  );
}

export function patch({ corners: [[x, y], [right, bottom]], colour, wanted }, seen) {
  const look = { class: [colour, wanted && "wanted", seen && "seen"] };
  return h("rect.patch", { ...look, x, y, width: right - x, height: bottom - y, rx: 0.4 });
}

function route(spots) {
  const head = { id: "arrow", viewBox: "0 0 2 2", refX: 2, refY: 1, markerWidth: 3.5, markerHeight: 3.5 };
  return (
    spots.length > 1 &&
    h(
      "g.route",
      h("marker", { ...head, orient: "auto" }, h("path", { d: "M0 0L2 1L0 2z" })),
      h("polyline", { points: spots.join(" "), "marker-end": "url(#arrow)" }),
    )
  );
}

/** `ends` has the two ends of each dash in turn. */
function dashes(ends) {
  return ends.map((end, index) => `${index % 2 ? "L" : "M"}${end}`).join("");
}

export function centre({ corners: [[x, y], [right, bottom]] }) {
  return [(x + right) / 2, (y + bottom) / 2];
}

/** The plate in studs, under the camera's `picture` if there is one. */
export function ground([width, height], picture) {
  const stud = [h("circle.shade", { cx: 0.55, cy: 0.58, r: 0.3 }), h("circle", { cx: 0.5, cy: 0.5, r: 0.3 })];
  return h(
    "g.ground",
    h("pattern", { id: "studs", width: 1, height: 1, patternUnits: "userSpaceOnUse" }, stud),
    h("rect.plate", { width, height, rx: 0.5 }),
    h("rect", { width, height, fill: "url(#studs)" }),
    picture && h("image", { href: picture, width, height, preserveAspectRatio: "none" }),
  );
}

export function holds([near, far], spot) {
  return spot.every((pips, axis) => near[axis] <= pips && pips <= far[axis]);
}

/** The corners of a straight wall from one tap towards another, along the plate's rows or its columns. */
export function wallBetween(start, end, studs) {
  const along = Math.abs(end[0] - start[0]) >= Math.abs(end[1] - start[1]) ? 0 : 1;
  const corner = (furthest, outwards) =>
    start.map((at, axis) => {
      const edge = Math.round(axis === along ? furthest(at, end[axis]) : at) + outwards;
      return Math.min(Math.max(edge, 0), studs[axis]);
    });
  return [corner(Math.min, -1), corner(Math.max, 1)];
}

/** `ontap` gets the spot in studs, and the figure if its marker was hit. `picked` is a figure or a spot to mark. */
export function plateMap(map, { ontap, picked }) {
  const { pitch, rings, tags } = table.marks;
  const scaled = (spot) => spot.map((studs) => studs * pitch);
  const onclick = ({ currentTarget, target, clientX, clientY }) => {
    const hit = map.figures.find(({ id }) => String(id) === target.closest(".figure")?.dataset.figure);
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    ontap(
      [x, y].map((units) => Number((units / pitch).toFixed(2))),
      hit,
    );
  };
  const viewBox = [-MARGIN, -MARGIN, ...scaled(map.studs).map((side) => side + 2 * MARGIN)].join(" ");
  return mapFrame(
    { viewBox, role: "img", onclick },
    h(
      "g",
      { transform: `scale(${pitch})` },
      ground(map.studs, cameraPicture("plate")),
      map.patches.map((each) => patch(each, cameraPicture("plate"))),
      route(map.route),
    ),
    tags.map(({ area, points_at, colour }) => points_at && line(middleOf(area), points_at, colour, "leader")),
    map.patches.map((each) => each.picture && at(scaled(centre(each)), icon(each.picture, 24))),
    map.rings.map(({ band }, index) => h("path.ring", { class: bandColour(band), d: dashes(rings[index]) })),
    map.ranges.map(
      ({ start, end, band, drawn }) => drawn && line(scaled(start), scaled(end), bandColour(band), "range"),
    ),
    map.flags.map((each) => at(scaled(each.at), h("circle.flag", { r: 8 }))),
    map.figures.map((each) => figure(each, each.id === picked?.id)),
    picked && picked.id === undefined && at(scaled(picked.at), h("circle.halo", { r: 20 })),
    tags.map(tag),
  );
}

/** The drawing that holds the parts of a map. */
export function mapFrame(attributes, ...parts) {
  return h("svg.map", { ...attributes, "aria-label": t("Map of the plate") }, ...parts);
}

/** The map's ranges in words, for those who cannot see it or its colours. */
export function rangeList(map) {
  const nameAt = (spot) => map.figures.find((each) => String(each.at) === String(spot))?.label.text;
  const item = ({ start, end, pips, band, close }) => {
    const [from, to] = [start, end].map(nameAt);
    return h(
      "li",
      h("b.chip", { class: bandColour(band) }, tn("{count} pip", "{count} pips", pips)),
      h(
        "span.label",
        close ? t("{band}: a close call!", { band: bandName(band) }) : bandName(band),
        from && to && h("small", `${from} ↔ ${to}`),
      ),
    );
  };
  return map.ranges.length > 0 && h("ul.panel.ranges", map.ranges.map(item));
}
