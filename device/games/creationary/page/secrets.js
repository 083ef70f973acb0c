// Secret words. One is on the page only while a finger is on its card.

import { emoji, tile } from "/private/page/js/bricks.js";
import { send } from "/private/page/js/commands.js";
import { Component, h, redraw } from "/private/page/js/dom.js";
import { changing, form, textField } from "/private/page/js/forms.js";
import { ask } from "/private/page/js/server.js";
import { table } from "/private/page/js/table.js";
import { timing } from "/private/page/js/timing.js";
import { t } from "/private/page/js/words.js";
import { declared } from "./declared.js";

const HOLD_KEYS = [" ", "Enter"];

let peek = null;
let lent = null; // to whom this phone is lent, and for which turn

async function look(player) {
  const mine = (peek = { player, secrets: [] });
  redraw();
  if (player === table.seat) return;
  mine.secrets = (await ask(`/private/secret?player=${encodeURIComponent(player)}`))?.secrets ?? [];
  redraw();
}

function hide() {
  peek = null;
  redraw();
}

function glance(player) {
  look(player);
  const mine = peek;
  setTimeout(() => peek === mine && hide(), timing.glance);
}

// On the window, since the card itself may have left the page by the time that the finger lifts.
for (const letGo of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(letGo, () => peek && hide());
document.addEventListener("visibilitychange", hide);

function card(player) {
  const onkeydown = (event) => {
    if (!HOLD_KEYS.includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) look(player);
  };
  return h(
    "button.brick.purple.secret",
    {
      type: "button",
      onpointerdown: () => look(player),
      onpointerleave: hide,
      onkeydown,
      onkeyup: (event) => event.preventDefault(), // which would be a click
      oncontextmenu: (event) => event.preventDefault(),
      onclick: (event) => event.detail === 0 && !event.pointerType && glance(player),
    },
    emoji("🤫"),
    h("span.label", t("Hold to see"), h("small", t("Only {player} may look", { player }))),
  );
}

/** Its size follows its longest word, so that none is broken. */
function word({ picture, word: { text } }) {
  const letters = Math.max(...text.split(/\s/).map((each) => each.length));
  return h("p.word", { style: { "--letters": letters } }, emoji(picture), text);
}

function swap(player) {
  return tile(t("Another word"), { onclick: () => send({ type: "swap_word", player }) });
}

/** What is typed can be read only while it is being typed, and is forgotten when the field leaves the page. */
class OwnWord extends Component {
  typed = { word: "" };
  masking = null; // the timer that will mask the word again

  unmask = () => {
    clearTimeout(this.masking);
    this.masking = setTimeout(this.mask, timing.glance);
    redraw();
  };

  mask = () => {
    this.masking = null;
    redraw();
  };

  render({ player }) {
    const field = textField(t("{player}, type a secret word", { player }), this.typed, "word", {
      class: !this.masking && "masked",
      maxlength: declared("word").most,
      required: true,
      spellcheck: false,
    });
    const keep = () => send({ type: "word", player, word: this.typed.word.trim() });
    return h(
      "section.panel",
      { oninput: this.unmask, onfocusout: this.mask },
      form(keep, h("div.row", field, tile(t("Hide it"), { type: "submit" }))),
    );
  }
}

function thisTurn() {
  const { creationary, player } = table.snapshot;
  return `${creationary.round} ${player}`;
}

/** A phone with a seat serves that player alone. One without serves all who have no phone. */
function forThisPhone(player) {
  if (lent) return player === lent.player;
  return table.seat === null ? !table.taken.includes(player) : player === table.seat;
}

/** For a builder with no phone, or a lost one. Folded away, so that nobody comes to a word by accident. */
function withoutPhone({ with_secret, needs_word }) {
  const lend = (player) =>
    tile(t("Lend this phone to {player}", { player }), {
      picture: "📱",
      onclick: changing(() => (lent = { player, turn: thisTurn() })),
    });
  const onScreen = (player) =>
    tile(t("{player} looks at the big screen", { player }), {
      picture: "📺",
      onclick: () => send({ type: "peek", player }),
    });
  const [typists, lookers] = [needs_word, with_secret].map((players) => players.filter((each) => !forThisPhone(each)));
  const ways = [
    [...typists, ...lookers.filter((each) => !table.taken.includes(each))].map(lend),
    lookers.map(onScreen),
  ];
  const offered = typists.length + lookers.length > 0;
  return (
    offered &&
    h(
      "details.panel.aside",
      { key: thisTurn() },
      h("summary", t("No phone for your word?")),
      h("div.stack.tight", ways),
    )
  );
}

/** The phone is lent for one turn, and only while that player has a word to see or to type. */
function endLoan() {
  const { with_secret, needs_word } = table.snapshot.creationary;
  if (lent && (lent.turn !== thisTurn() || ![...with_secret, ...needs_word].includes(lent.player))) lent = null;
}

export function secretCards() {
  const { with_secret, needs_word, can_swap } = table.snapshot.creationary;
  endLoan();
  const players = with_secret.filter(forThisPhone);
  const typists = needs_word.filter(forThisPhone);
  // The word appears at the top, where the finger does not cover it.
  const known = [...table.snapshot.secrets, ...(peek?.secrets ?? [])];
  const shown = known.filter((secret) => secret.player === peek?.player && players.includes(secret.player));
  return [
    h("div.revealed", { "aria-live": "assertive" }, shown.map(word)),
    players.map((player) =>
      h("div.row.card", { key: player }, card(player), can_swap.includes(player) && swap(player)),
    ),
    typists.map((player) => h(OwnWord, { key: `${thisTurn()} ${player}`, player })),
  ];
}

export function forOtherPhones() {
  endLoan();
  return lent
    ? h("div.tiles.light", tile(t("Give the phone back"), { onclick: changing(() => (lent = null)) }))
    : withoutPhone(table.snapshot.creationary);
}
