// Approving this phone. A guest plays; deleting, the camera's film and the table's connections need approval.

import { brick, hint, panel, problem, tile } from "./bricks.js";
import { h, redraw } from "./dom.js";
import { form, textField } from "./forms.js";
import { ask, request, unreachable } from "./server.js";
import { remember } from "./storage.js";
import { connect, table } from "./table.js";
import { t } from "./words.js";

const KNOCK_MS = 45_000;

let asking = null; // while the dialog is open

/** Opens the dialog, unless it is open. Resolves to whether the phone was approved. */
export function askForApproval() {
  if (!asking) {
    const opened = (asking = { code: "", waiting: null, refusal: null });
    opened.answer = new Promise((resolve) => (opened.resolve = resolve));
    redraw();
  }
  return asking.answer;
}

function close(approved) {
  asking?.waiting?.abort(); // which takes the question off the table's screen
  asking?.resolve(approved);
  asking = null;
  redraw();
}

async function apply(json) {
  const opened = asking;
  opened.waiting?.abort();
  const stop = new AbortController();
  Object.assign(opened, { waiting: stop, refusal: null });
  redraw();
  const answer = await request("/api/approval", { json, stop, patience: KNOCK_MS })
    .then((response) => response.json())
    .catch(() => ({ reason: unreachable() }));
  if (answer.ok) {
    remember("approval", answer.token);
    connect();
    close(true);
  } else if (opened.waiting === stop) Object.assign(opened, { waiting: null, refusal: answer.reason });
  redraw();
}

function openAsModal(dialog) {
  if (dialog?.isConnected && !dialog.open) dialog.showModal();
}

export function approvalDialog() {
  if (!asking) return null;
  const { waiting, refusal, code } = asking;
  const withoutButton = form(
    () => apply({ code }),
    hint(t("Run sudo brickref doctor on the table. It prints a code.")),
    textField(t("Code from the doctor"), asking, "code", { required: true, autocapitalize: "characters" }),
    brick(t("Approve"), { type: "submit" }),
  );
  return h(
    "dialog.approval",
    { ref: openAsModal, onclose: () => close(false), "aria-label": t("Approve this phone") },
    panel(
      t("Approve this phone"),
      h("p", t("Guests can play. Only the family's phones can delete things, see the camera or connect the table.")),
      brick(waiting ? t("Now tap the table's own button") : t("Ask the table"), {
        picture: "🔑",
        colour: waiting ? "yellow" : "green",
        onclick: () => waiting || apply({}),
      }),
      brick(t("Cancel"), { colour: "grey", onclick: () => close(false) }),
      h("details", h("summary", t("The table has no button")), withoutButton),
      h("div", { role: "alert" }, refusal && problem(refusal)),
    ),
  );
}

export function approvalBrick(label = t("Approve this phone")) {
  return brick(label, { picture: "🔑", onclick: askForApproval });
}

/** For the More page. */
export function approvalPanel() {
  if (!table.approved) return approvalBrick();
  const withdraw = (path) => () => ask(path, { method: "DELETE" });
  return panel(
    t("This phone is approved"),
    hint(t("Approved phones: {count}", { count: table.approvedCount })),
    tile(t("Withdraw this phone's approval"), { onclick: withdraw("/api/approval") }),
    tile(t("Withdraw all the others"), {
      onclick: withdraw("/api/approval/others"),
      disabled: table.approvedCount < 2,
    }),
  );
}
