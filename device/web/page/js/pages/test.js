// Test my table: the last result, its recordings to look through, and only then the file to save.

import { approvalBrick } from "../approval.js";
import { brick, hint, panel, tile, title } from "../bricks.js";
import { sendAndPlay } from "../commands.js";
import { h, redraw } from "../dom.js";
import { notify } from "../notice.js";
import { ask, download, request, unreachable } from "../server.js";
import { table } from "../table.js";
import { t } from "../words.js";

const LOOK_AGAIN_MS = 1500; // the file is ready some seconds after the test
const PLAY_STEP = 4; // frames, so that a test passes in about a quarter of a minute
const FRAME_MS = 80;
const STRETCH = 40; // frames. The file can be saved once a frame of each stretch has been on show

let last = null; // as the table describes it. Its id is null if there is no test
let film = null;
let due = true;
let saving = false; // it can take minutes

async function look() {
  due = false;
  const answer = await request("/private/test").catch(() => null);
  const found = answer?.ok ? await answer.json().catch(() => last) : answer ? { id: null } : last;
  if (found?.id !== last?.id) {
    URL.revokeObjectURL(film?.url);
    film = found.id && { url: null, wanted: 0, shown: null, playing: false, loading: false, seen: new Set() };
    last = found;
    if (film) show(0);
  }
  redraw();
  setTimeout(() => {
    due = true;
    redraw();
  }, LOOK_AGAIN_MS);
}

/** Fetches one frame at a time until the wanted one is on show, and goes on from there while the film plays. */
async function show(number) {
  const [own, { id, frames }] = [film, last];
  own.wanted = number;
  if (own.loading) return;
  own.loading = true;
  try {
    while (own === film && own.shown !== own.wanted) {
      const { wanted } = own;
      const pause = new Promise((done) => setTimeout(done, FRAME_MS));
      const response = await request(`/private/test/frame?number=${wanted}&id=${id}`);
      const url = URL.createObjectURL(await response.blob());
      await Object.assign(new Image(), { src: url }).decode();
      URL.revokeObjectURL(own.url);
      Object.assign(own, { url, shown: wanted });
      own.seen.add(Math.floor(wanted / STRETCH));
      own.playing &&= wanted < frames - 1 && location.hash === "#/test";
      if (own.playing && own.wanted === wanted) own.wanted = Math.min(wanted + PLAY_STEP, frames - 1);
      redraw();
      await pause;
    }
  } catch {
    own.playing = false;
    notify(unreachable());
  }
  own.loading = false;
}

function playOrPause() {
  film.playing = !film.playing;
  if (film.playing) show(film.wanted === last.frames - 1 ? 0 : film.wanted + 1);
  redraw();
}

function seek({ target }) {
  film.playing = false;
  show(target.valueAsNumber);
}

async function save() {
  saving = true;
  redraw();
  if (await download(`/private/test/file?id=${last.id}`)) notify(t("Saved. Thank you!"), { good: true });
  saving = false;
  redraw();
}

async function remove() {
  if (confirm(t("Delete the test and its recordings?"))) {
    await ask(`/private/test/file?id=${last.id}`, { method: "DELETE" });
  }
}

function result() {
  const [rolls, ...others] = last.score;
  const lines = [...others, ...last.advice].map((line) => h("p", line));
  return [
    panel(rolls, lines),
    panel(
      t("Recordings"),
      h("div.film", film.url && h("img", { src: film.url, alt: t("What the camera saw") })),
      h("input", {
        type: "range",
        max: last.frames - 1,
        value: film.wanted,
        oninput: seek,
        "aria-label": t("Recordings"),
      }),
      brick(film.playing ? t("Pause") : t("Watch the recordings"), {
        picture: film.playing ? "⏸️" : "▶️",
        colour: "yellow",
        onclick: playOrPause,
      }),
      hint(t("Watch it all before you save: whoever gets the file sees all this. It has no sound, name or password.")),
      brick(saving ? t("Saving…") : t("Save the file ({size} MB)", { size: last.megabytes }), {
        picture: "💾",
        colour: "green",
        onclick: save,
        disabled: saving || film.seen.size < last.frames / STRETCH,
      }),
      tile(t("Delete"), { onclick: remove }),
    ),
  ];
}

function kept() {
  if (!table.approved) return approvalBrick();
  if (due) look();
  if (last) return last.id ? result() : hint(t("The result and the recordings of a test will be here."));
}

export function draw() {
  const onclick = () => sendAndPlay({ type: "open", menu: "test" });
  return [title("🎯", t("Test my table")), brick(t("Start a test"), { picture: "🎲", onclick }), kept()];
}
