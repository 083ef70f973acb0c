// The table's players: who is playing this evening, and each one's page.

import { album } from "../album.js";
import { brick, emoji, panel, tile, title } from "../bricks.js";
import { send, sendAndPlay, sendValue } from "../commands.js";
import { h, redraw } from "../dom.js";
import { adder, live } from "../fields.js";
import { changing, textField, tickBox } from "../forms.js";
import { cameraPicture } from "../pictures.js";
import { ask } from "../server.js";
import { table } from "../table.js";
import { t } from "../words.js";

let opened = null; // the id of the player whose page is shown
let editing = false;
let page = null;
let fetchedFor = null;

export function enter() {
  open(null);
}

function open(id) {
  [opened, editing, page, fetchedFor] = [id, false, null, null];
  scrollTo(0, 0);
}

/** The page is no part of the snapshot, so it is fetched again whenever the table has changed. */
async function fetchPage({ id, name }) {
  const wanted = `${table.snapshot.revision} ${id}`;
  if (fetchedFor === wanted || table.link !== "online") return;
  fetchedFor = wanted;
  const answer = await ask(`/private/player?${new URLSearchParams({ name })}`);
  if (fetchedFor === wanted) page = answer ?? page;
  redraw();
}

/** In the order in which they were first drawn, since the table puts the party first and nothing may move. */
const places = [];

function everyone() {
  const { roster } = table.snapshot;
  places.push(...roster.map(({ id }) => id).filter((id) => !places.includes(id)));
  return roster.toSorted((one, other) => places.indexOf(one.id) - places.indexOf(other.id));
}

function party() {
  const playing = table.snapshot.roster.filter((player) => player.playing).map(({ name }) => name);
  const setParty = (players) => sendValue({ type: "party", players });
  const tick = ({ name }) =>
    tickBox(name, playing.includes(name), (wanted) =>
      setParty(wanted ? [...playing, name] : playing.filter((other) => other !== name)),
    );
  return panel(
    t("Who is playing?"),
    adder(t("A new player"), "new player", (name) => setParty([...playing, name]), {}),
    everyone().map(tick),
  );
}

function list() {
  const link = ({ id, name, animal, portrait, colour }) =>
    brick(name, {
      picture: animal,
      photo: portrait && cameraPicture(portrait),
      colour,
      onclick: changing(() => open(id)),
    });
  return [title("👪", t("Our players")), party(), h("div.grid", everyone().map(link))];
}

function swatches(field, value, set) {
  const swatch = (option) =>
    h(
      "button",
      {
        type: "button",
        class: option.colour ?? "white",
        "aria-label": option.label.text,
        "aria-pressed": option.value === value,
        onclick: () => set(option.value),
      },
      emoji(option.picture) ?? (option.value === value && "●"),
    );
  return h("fieldset", h("legend", field.label.text), h("div.swatches", field.options.map(swatch)));
}

/** A name is sent once it has been typed in full. */
function nameField(field, name, set) {
  const onchange = ({ target }) => (target.value.trim() ? set(target.value.trim()) : (target.value = name));
  return textField(field.label.text, { name }, "name", { maxlength: field.most, oninput: null, onchange });
}

function remove({ name }) {
  const question = t(
    "Delete {player} for good? Their awards, records and photos go too, and the saved Guys that only they have played.",
    { player: name },
  );
  const guys = page.guys.map(({ label }) => label.text).join(", ");
  if (confirm([question, guys].filter(Boolean).join("\n\n"))) send({ type: "delete_player", player: name });
}

function editor(player) {
  const command = { ...page.form.command, player: player.name };
  const form = live({ ...page.form, command, values: { ...page.form.values, ...player } }, OWN_CONTROLS);
  const portrait = async () =>
    (await send({ type: "go", to: "home" })) && sendAndPlay({ type: "open", menu: "portrait", about: [player.name] });
  return [
    panel(null, form.controlsBut("guys")),
    table.snapshot.camera !== "none" && brick(t("Portrait"), { picture: "📷", onclick: portrait }),
    form.field("guys").options.length > 0 && panel(null, form.controls("guys")),
    brick(t("Delete this player"), { picture: "🗑️", colour: "red", onclick: () => remove(player) }),
  ];
}

const OWN_CONTROLS = { name: nameField, animal: swatches, colour: swatches };

export function draw() {
  const player = table.snapshot.roster.find(({ id }) => id === opened);
  if (!player) return list();
  fetchPage(player);
  const src = player.portrait && cameraPicture(player.portrait);
  const face = src ? h("img.emoji.portrait", { src, alt: "" }) : emoji(player.animal);
  return [
    h("div.face", { class: player.colour }, face, h("h1", player.name)),
    h(
      "div.tiles.light",
      tile(t("Our players"), { picture: "↩️", onclick: changing(() => open(null)) }),
      tile(editing ? t("Done") : t("Change"), { picture: "🎨", onclick: changing(() => (editing = !editing)) }),
    ),
    page && (editing ? editor(player) : album(page)),
  ];
}
