// The family's house rules for Creationary: make them here, or share them as a file.

import { brick, hint, title } from "/private/page/js/bricks.js";
import { h, redraw } from "/private/page/js/dom.js";
import { draft } from "/private/page/js/drafts.js";
import { FileList } from "/private/page/js/file-list.js";
import { form } from "/private/page/js/forms.js";
import { ask } from "/private/page/js/server.js";
import { t } from "/private/page/js/words.js";
import { discard, finished, rulesFields } from "./rules-form.js";

const files = new FileList("rules");
const editing = draft("house rules being edited", { form: null, was: "" });

export function enter() {
  files.load();
}

function turnTo(form, was) {
  if (editing.form) discard(editing.form);
  Object.assign(editing, { form, was });
  files.problems = [];
  redraw();
  scrollTo(0, 0);
}

async function edit(name) {
  const form = await ask(`/private/rules-form?name=${encodeURIComponent(name)}`);
  if (form) turnTo(form, name);
}

async function save() {
  const path = `/private/rules-form?${new URLSearchParams(editing.was && { was: editing.was })}`;
  if (await files.add(path, { json: finished(editing.form) })) turnTo(null);
  else scrollTo(0, 0);
}

export function draw() {
  const heading = title("📜", t("House rules"));
  if (editing.form) {
    const cancel = brick(t("Cancel"), { picture: "↩️", colour: "grey", onclick: () => turnTo(null) });
    return [heading, files.complaints(), form(save, rulesFields(editing.form), cancel)];
  }
  return [
    heading,
    hint(t("Your game, your rules. Pick them when you start a game of Creationary.")),
    brick(t("Make house rules"), { picture: "➕", colour: "yellow", onclick: () => edit("") }),
    files.uploader(t("Upload house rules")),
    files.complaints(),
    files.list(edit),
  ];
}

export function dock() {
  return (
    editing.form &&
    h("div.action", brick(t("Save"), { colour: "green", onclick: () => document.forms[0].requestSubmit() }))
  );
}
