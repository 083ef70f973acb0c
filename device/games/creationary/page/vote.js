// The vote for a favourite. A phone with a seat votes for its own player, and any other for whoever is next.

import { hint, panel, tile } from "/private/page/js/bricks.js";
import { send } from "/private/page/js/commands.js";
import { h } from "/private/page/js/dom.js";
import { exhibitList } from "/private/page/js/ending.js";
import { changing } from "/private/page/js/forms.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";

let lentTo = null; // a player who has no phone, and has borrowed this one

function voter({ players, creationary: { yet_to_vote } }) {
  if (yet_to_vote.includes(lentTo)) return lentTo;
  if (!players.includes(table.seat)) return yet_to_vote[0];
  return yet_to_vote.includes(table.seat) ? table.seat : null;
}

/** Others vote at the same time, so a vote does not depend on the table's revision. */
async function vote(player, model) {
  if (await send({ type: "vote", player, model }, { revision: null })) lentTo = null;
}

function waiting(players) {
  const lend = (player) => tile(player, { onclick: changing(() => (lentTo = player)) });
  return panel(
    t("Your vote is in!"),
    hint(t("These players have yet to vote. Tap a name to lend them this phone.")),
    h("div.tiles", players.map(lend)),
  );
}

export function ballot(snapshot) {
  const { ballot, yet_to_vote } = snapshot.creationary;
  const player = voter(snapshot);
  if (!player) return waiting(yet_to_vote);
  const others = ballot.filter(({ builder }) => builder !== player);
  return h(
    "section.stack.ballot",
    { "data-about": player },
    h("h1", t("{player}, which do you like best?", { player })),
    exhibitList(others.map(({ id, exhibit }) => ({ ...exhibit, onclick: () => vote(player, id) }))),
    h("div.tiles.light", tile(t("No vote"), { picture: "🤷", onclick: () => vote(player, null) })),
  );
}

/** The ballot stands in for these choices, which are those of the player at the table's button. */
export function isOnBallot({ label, note }) {
  return table.snapshot.prompt.scene === "vote" && (Boolean(note) || label.code === "no_vote");
}
