// One kind of file that a family brings, such as decks: the list, and adding to it.

import { brick, hint, panel, problem, tile } from "./bricks.js";
import { h, redraw } from "./dom.js";
import { filePicker, mayReplace } from "./forms.js";
import { dismiss, notify } from "./notice.js";
import { ask, download, request, unreachable } from "./server.js";
import { table, until } from "./table.js";
import { t } from "./words.js";

const UPLOAD_MS = 60_000;

function bringIntoView(element) {
  element?.scrollIntoView({ block: "center" });
}

export class FileList {
  names = [];
  problems = [];
  leftOut = {};
  /** While the family is asked how a file's accents are meant: the choices, and what to do with the answer. */
  question = null;

  constructor(kind) {
    this.kind = kind;
  }

  path(name) {
    return `/private/shelf/${this.kind}/file?name=${encodeURIComponent(name)}`;
  }

  async load() {
    this.problems = [];
    this.question = null;
    await until(() => table.link === "online");
    const shelf = await ask(`/private/shelf/${this.kind}`);
    this.names = shelf?.names ?? this.names;
    this.leftOut = shelf?.left_out ?? this.leftOut;
    redraw();
  }

  /** What is wrong with a file stays on the page, since it takes a while to mend. `path` has a query. */
  async add(path, options) {
    dismiss();
    this.question = null;
    const answer = await request(path, { patience: UPLOAD_MS, ...options })
      .then((response) => response.json())
      .catch(() => ({ reason: unreachable() }));
    if (answer.taken) return mayReplace(answer.taken) && this.add(`${path}&overwrite`, options);
    if (answer.ok) {
      notify(answer.message, { good: true });
      await this.load();
    } else if (answer.readings) {
      const choose = (encoding) => this.add(`${path}&encoding=${encoding}`, options);
      this.question = { readings: answer.readings, choose };
    }
    this.problems = answer.problems ?? (answer.reason ? [answer.reason] : []);
    redraw();
    return answer.ok;
  }

  uploader(label) {
    return filePicker(label, (file) => this.add(this.path(file.name), { method: "POST", body: file }));
  }

  complaints() {
    return h(
      "div.stack.tight",
      { role: "alert" },
      this.problems.map(problem),
      this.question && h("div", { ref: bringIntoView }, this.whichReading()),
    );
  }

  whichReading() {
    const { readings, choose } = this.question;
    return panel(
      t("Which words are spelt right?"),
      hint(t("This file was saved in an old way, so its accents can be read in more than one way.")),
      readings.map(({ encoding, words }) => brick(words.join(", "), { onclick: () => choose(encoding) })),
      tile(t("None of these"), {
        onclick: () => {
          this.question = null;
          this.problems = [t("Save the file again as UTF-8, and then upload it.")];
          redraw();
        },
      }),
    );
  }

  /** With `edit`, each file also gets a button that calls it. */
  list(edit) {
    const remove = async (name) => {
      if (!confirm(t("Delete {name}?", { name }))) return;
      await ask(this.path(name), { method: "DELETE" });
      this.load();
    };
    const file = (name) =>
      panel(
        name,
        Object.hasOwn(this.leftOut, name) && problem(this.leftOut[name]),
        h(
          "div.tiles",
          edit && tile(t("Change"), { onclick: () => edit(name) }),
          tile(t("Download"), { onclick: () => download(this.path(name)) }),
          tile(t("Delete"), { onclick: () => remove(name) }),
        ),
      );
    return this.names.map(file);
  }
}
