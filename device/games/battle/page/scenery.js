// A battle's walls: taken from the camera in one step, or drawn on the map.

import { brick, hint } from "/private/page/js/bricks.js";
import { send } from "/private/page/js/commands.js";
import { h, redraw } from "/private/page/js/dom.js";
import { holds, plateMap, wallBetween } from "/private/page/js/map.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";

let start = null; // of the wall that is being drawn
let open = false;

function tap(spot) {
  const { patches, studs } = table.snapshot.map;
  const walls = patches.map(({ corners }) => corners);
  const others = walls.filter((corners) => !holds(corners, spot));
  const changed = start ? [...walls, wallBetween(start, spot, studs)] : others.length < walls.length && others;
  start = changed ? null : spot;
  if (changed) send({ type: "scenery", walls: changed });
  redraw();
}

export function sceneryControls() {
  const { map, camera } = table.snapshot;
  const ontoggle = ({ target }) => {
    [open, start] = [target.open, null];
    redraw();
  };
  const asBuilt = { picture: "🧱", colour: "green", onclick: () => send({ type: "scenery" }) };
  return (
    map &&
    h(
      "details.panel",
      { ontoggle, open },
      h("summary", t("Walls")),
      open &&
        h(
          "div.stack",
          camera !== "none" && brick(t("Our buildings are walls"), asBuilt),
          hint(t("Tap both ends of a wall to draw it. Tap a wall to take it away.")),
          plateMap(map, { ontap: tap, picked: start && { at: start } }),
        ),
    )
  );
}
