// The adventures that the family has built or written.

import { brick, hint, panel, tile, title } from "/private/page/js/bricks.js";
import { h } from "/private/page/js/dom.js";
import { FileList } from "/private/page/js/file-list.js";
import { download } from "/private/page/js/server.js";
import { table } from "/private/page/js/table.js";
import { t } from "/private/page/js/words.js";
import { openFile } from "./editor-draft.js";

const EXAMPLE = "example.toml";

const files = new FileList("adventures");

export function enter() {
  files.load();
}

export function draw() {
  const ours = table.snapshot.adventure.adventures.filter(({ chapter }) => chapter);
  const each = (act) => ours.map(({ name, title, picture }) => tile(title.text, { picture, onclick: () => act(name) }));
  return [
    title("📜", t("Our own adventures")),
    brick(t("Build an adventure"), { picture: "🏗️", colour: "green", href: "#/editor" }),
    files.list(openFile),
    h("details.panel", h("summary", t("Change a copy of one of these")), h("div.stack.tight", each(openFile))),
    hint(t("An adventure is one text file. Download the example, change it and upload it.")),
    brick(t("Download the example"), {
      picture: "💾",
      colour: "yellow",
      onclick: () => download(files.path(EXAMPLE), EXAMPLE),
    }),
    files.uploader(t("Upload an adventure")),
    files.complaints(),
    panel(
      t("Or start from one of these"),
      h(
        "div.stack.tight",
        each((name) => download(files.path(name), `my ${name}.toml`)),
      ),
    ),
  ];
}
