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

  /** The latest answer, which is null before the first. When a newer one comes, the sheet is made to fit it. */
  of(sheet) {
    const { type, skills, manna, spells, items, rides } = sheet;
    const draft = { name: "draft", type, skills, manna, spells, items, rides };
    const question = JSON.stringify([draft, table.madeAt]); // a new snapshot may have new tables
    if (question !== this.#question && table.link === "online") {
      this.#question = question;
      this.#ask(sheet, draft, ++this.#asked);
    }
    return this.#answer;
  }

  async #ask(sheet, json, number) {
    const answer = await request("/private/battle/allowance", { json, patience: timing.command })
      .then((response) => response.ok && response.json())
      .catch(() => null);
    if (answer && number > this.#answered) [this.#answer, this.#answered] = [answer, number];
    if (answer && number === this.#asked) Object.assign(sheet, answer.mended);
    if (!answer) {
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      if (number === this.#asked) this.#question = null;
    }
    redraw();
  }
}
