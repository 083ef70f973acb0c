// Pictures need the join code, which an <img> cannot send, so they are fetched and shown from memory.

import { redraw } from "./dom.js";
import { request } from "./server.js";
import { timing } from "./timing.js";

const MOST_KEPT = 80;
const FRESH_MS = { live: 200, plate: 700, other: 10_000 };
const MISSING_MS = [300, 700, 1500]; // a new photo reaches the table a moment after the snapshot that names it
const kept = new Map();

/** A URL for the picture, or null until there is one. It is fetched again for as long as a page keeps drawing it. */
export function pictureAt(path, freshMs = null) {
  const picture = kept.get(path) ?? { url: null, tag: "", due: true, misses: 0 };
  kept.delete(path);
  kept.set(path, picture);
  if (kept.size > MOST_KEPT) forget(kept.keys().next().value);
  if (picture.due && !document.hidden) refresh(path, picture, freshMs);
  return picture;
}

export function cameraPicture(name) {
  const { url, fetchedAt } = pictureAt(
    `/private/pictures/${encodeURIComponent(name)}`,
    FRESH_MS[name] ?? FRESH_MS.other,
  );
  return name === "live" && performance.now() - fetchedAt > timing.staleLive ? null : url;
}

function forget(path) {
  URL.revokeObjectURL(kept.get(path).url);
  kept.delete(path);
}

async function refresh(path, picture, freshMs) {
  picture.due = false;
  try {
    const response = await request(path, { headers: { "If-None-Match": picture.tag } });
    if (response.status !== 304) {
      const url = response.status === 200 ? URL.createObjectURL(await response.blob()) : null;
      // Decoded first, so that a live picture does not blink.
      if (url) await Object.assign(new Image(), { src: url }).decode();
      URL.revokeObjectURL(picture.url);
      Object.assign(picture, { url, tag: response.headers.get("ETag") ?? "" });
    }
    picture.fetchedAt = performance.now();
    redraw();
  } catch {
    freshMs ??= FRESH_MS.other;
  }
  if (freshMs === null) return;
  setTimeout(
    () => {
      picture.due = true;
      redraw();
    },
    Math.min(freshMs, (!picture.url && MISSING_MS[picture.misses++]) || freshMs),
  );
}
