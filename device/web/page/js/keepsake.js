// Paints the ending of a game as one picture, for the phone to keep.

import { emoji } from "./bricks.js";
import { cameraPicture } from "./pictures.js";
import { saveAs } from "./server.js";
import { language } from "./words.js";

const WIDTH = 1080;
const MARGIN = 40;
const GAP = 20;
const SMALLEST_TEXT = 20;

/** The page's own colours: a brick's and its ink. */
function paints(colour) {
  const probe = document.body.appendChild(Object.assign(document.createElement("i"), { className: colour ?? "grey" }));
  const style = getComputedStyle(probe);
  const names = ["brick", "ink", "paper", "dark", "soft", "baseplate", "mist"];
  const found = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
  probe.remove();
  return found;
}

function panel(pen, [x, y, w, h], colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  // Older phones have no rounded corners to offer.
  (pen.roundRect ?? pen.rect).call(pen, x, y, w, h, 16);
  pen.fill();
}

/** One line in the middle of the box, smaller if need be. */
function write(pen, words, [x, y, w, h], size, colour, weight = 900) {
  const font = (pixels) => `${weight} ${pixels}px Nunito, sans-serif`;
  Object.assign(pen, { font: font(size), fillStyle: colour, textAlign: "center", textBaseline: "middle" });
  pen.font = font(Math.max(SMALLEST_TEXT, Math.min(size, (size * (w - GAP)) / pen.measureText(words).width)));
  pen.fillText(words, x + w / 2, y + h / 2, w - GAP);
}

/** The photo or else the emoji, whole, in the middle of the box. */
async function show(pen, { photo, picture }, [x, y, w, h]) {
  const photoUrl = photo && cameraPicture(photo);
  const src = photoUrl || emoji(picture)?.props.src;
  const image = src && Object.assign(new Image(), { src });
  try {
    await image.decode();
  } catch {
    return write(pen, picture ?? "", [x, y, w, h], h * 0.6, "#000");
  }
  const scale = Math.min(w / image.width, h / image.height) * (photoUrl ? 1 : 0.8);
  const [across, down] = [image.width * scale, image.height * scale];
  pen.drawImage(image, x + (w - across) / 2, y + (h - down) / 2, across, down);
}

async function banner(pen, prompt, [x, y, w, h]) {
  const { brick, ink, paper } = paints(prompt.colour ?? "yellow");
  panel(pen, [x, y, w, h], brick);
  panel(pen, [x + GAP, y + GAP, h - 2 * GAP, h - 2 * GAP], paper);
  await show(pen, { picture: prompt.picture ?? "🏆" }, [x + GAP, y + GAP, h - 2 * GAP, h - 2 * GAP]);
  write(pen, prompt.title.text, [x + h, y, w - h - GAP, h], 84, ink);
}

function caption(pen, words, box) {
  write(pen, words, box, 34, paints().mist, 700);
}

function pill(pen, { words, colour }, box) {
  const { brick, ink } = paints(colour);
  panel(pen, box, brick);
  write(pen, words, box, 38, ink);
}

async function exhibit(pen, each, [x, y, w, h]) {
  const { paper, dark, soft } = paints(each.colour);
  panel(pen, [x, y, w, h], paper);
  await show(pen, each, [x + 12, y + 12, w - 24, h - 112]);
  write(pen, each.label.text, [x, y + h - 96, w, 48], 38, dark);
  write(pen, each.note?.text ?? "", [x, y + h - 52, w, 40], 30, soft, 700);
}

async function award(pen, each, [x, y, w, h]) {
  const { brick, ink, paper, dark, soft } = paints(each.colour);
  panel(pen, [x, y, w, h], brick);
  write(pen, each.name?.text ?? each.to, [x, y, w, 64], 40, ink);
  panel(pen, [x + 8, y + 60, w - 16, h - 68], paper);
  await show(pen, each, [x + 16, y + 68, 110, h - 84]);
  write(pen, each.title.text, [x + 126, y + 70, w - 134, each.fact ? 56 : 100], 38, dark);
  write(pen, each.fact?.text ?? "", [x + 126, y + 122, w - 134, 44], 30, soft, 700);
}

/** Lays out sections of [painter, items, most in a row, height] down the picture. Returns its cells and its height. */
function layOut(sections) {
  const cells = [];
  let top = MARGIN;
  for (const [painter, items, most, height] of sections) {
    const columns = Math.ceil(items.length / Math.ceil(items.length / most));
    const width = (WIDTH - 2 * MARGIN + GAP) / columns;
    items.forEach((item, index) => {
      const [column, row] = [index % columns, Math.floor(index / columns)];
      cells.push([painter, item, [MARGIN + column * width, top + row * (height + GAP), width - GAP, height]]);
    });
    if (items.length) top += Math.ceil(items.length / columns) * (height + GAP);
  }
  return [cells, top - GAP + MARGIN];
}

export async function saveKeepsake({ prompt, sides, ending, games, game }) {
  const today = new Date();
  const played = games.find(({ name }) => name === game).label.text;
  const scored = ending.shows_scores ? sides : [];
  const [cells, height] = layOut([
    [banner, [prompt], 1, 170],
    [pill, scored.map(({ label, score, colour }) => ({ words: `${label.text}: ${score}`, colour })), 4, 70],
    [pill, ending.records.map((record) => ({ words: record.text, colour: "purple" })), 1, 70],
    [exhibit, ending.exhibits, 3, ending.exhibits.length % 3 && ending.exhibits.length < 5 ? 440 : 340],
    [award, ending.awards, 2, 186],
    [caption, [`Brickref · ${played} · ${today.toLocaleDateString(language, { dateStyle: "long" })}`], 1, 44],
  ]);
  await Promise.all([700, 900].map((weight) => document.fonts.load(`${weight} 1em Nunito`)));
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = canvas.getContext("2d");
  pen.fillStyle = paints().baseplate;
  pen.fillRect(0, 0, WIDTH, height);
  for (const [painter, item, box] of cells) await painter(pen, item, box);
  const day = today.toLocaleDateString("sv"); // year first, so that the files sort
  canvas.toBlob((jpeg) => saveAs(jpeg, `${day} ${played}.jpg`), "image/jpeg", 0.9);
}
