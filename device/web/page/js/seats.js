// Which player this phone is.

import { brick, emoji, hint, panel } from "./bricks.js";
import { h, redraw } from "./dom.js";
import { ask } from "./server.js";
import { recall, remember } from "./storage.js";
import { connect, table } from "./table.js";
import { t } from "./words.js";

const KNOCK_MS = 45_000;
const SHARED = "shared"; // in place of a token: the phone is passed round

let asking = null;

async function take(player) {
  asking = player;
  redraw();
  const answer = await ask("/private/seat", { json: { player }, patience: KNOCK_MS });
  asking = null;
  if (answer) remember("seat", answer.token);
  connect();
}

async function share() {
  if (await ask("/private/seat", { method: "DELETE" })) remember("seat", SHARED);
  connect();
}

/** Those of the game in front, or else of the evening's party. */
function seats() {
  return table.snapshot.seats.map(({ player }) => player);
}

export function seatIsUndecided() {
  return !seats().includes(table.seat) && recall("seat") !== SHARED;
}

function colourOf(player) {
  const { sides, roster } = table.snapshot;
  return (
    sides.find((side) => side.players.includes(player))?.colour ??
    roster.find(({ name }) => name === player)?.colour ??
    "white"
  );
}

export function seatChip() {
  const players = seats();
  const index = players.indexOf(table.seat);
  if (!players.length) return null;
  const label = index < 0 ? t("No seat") : table.seat;
  const spoken = index < 0 ? null : t("Your seat: {player}", { player: table.seat });
  return h(
    "a.chip",
    { href: "#/more", class: colourOf(table.seat), "aria-label": spoken },
    emoji("📱"),
    h("span", label),
  );
}

export function seatPicker() {
  const players = seats();
  if (!players.length) return null;
  const seat = (player) => {
    const mine = player === table.seat;
    return brick(player, {
      colour: colourOf(player),
      note: mine ? t("That is you") : table.taken.includes(player) && t("On another phone"),
      "aria-pressed": mine,
      disabled: asking !== null,
      onclick: () => take(player),
    });
  };
  return panel(
    t("Whose phone is this?"),
    hint(t("Your secret words will come to this phone alone.")),
    h("div.grid", players.map(seat)),
    brick(t("We pass it round"), {
      picture: "🔄",
      colour: "grey",
      "aria-pressed": recall("seat") === SHARED,
      onclick: share,
    }),
  );
}
