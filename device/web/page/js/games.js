// What each game adds to the page: the exports of its page/game.js, which docs/maintainers/page.md lists. All are optional.

import * as modules from "/private/games.js";
import { table } from "./table.js";

const games = { ...modules };

export function gameCalled(name) {
  return games[name] ?? {};
}

export function gameInFront() {
  return gameCalled(table.snapshot.game);
}

export function allGames() {
  return Object.values(games);
}
