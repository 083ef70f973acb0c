// Asks the table what a sheet still has room for, while it is being filled in.

import { redraw } from "/private/page/js/dom.js";
import { request } from "/private/page/js/server.js";
import { table } from "/private/page/js/table.js";
import { timing } from "/private/page/js/timing.js";

const RETRY_MS = 1000;

export class Allowance {
  #question = null;
  #asked = 0;
  #answered = 0;
  #answer = null;

  /** The latest answer, which is null before the first. The page is drawn again when a newer one comes. */
  of({ type, skills, manna, spells, items }) {
    const draft = { name: "draft", type, skills, manna, spells, items };
    const question = JSON.stringify([draft, table.madeAt]); // a new snapshot may have new tables
    if (question !== this.#question && table.link === "online") {
      this.#question = question;
      this.#ask(draft, ++this.#asked);
    }
    return this.#answer;
  }

  async #ask(json, number) {
    const answer = await request("/private/battle/allowance", { json, patience: timing.command })
      .then((response) => response.ok && response.json())
      .catch(() => null);
    if (answer && number > this.#answered) [this.#answer, this.#answered] = [answer, number];
    if (!answer) {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      if (number === this.#asked) this.#question = null;
    }
    redraw();
  }
}
