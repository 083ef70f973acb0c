// Photos of the family's builds.

import { hint, panel, problem, tile, title } from "/private/page/js/bricks.js";
import { h, redraw } from "/private/page/js/dom.js";
import { changing } from "/private/page/js/forms.js";
import { pictureAt } from "/private/page/js/pictures.js";
import { ask, download } from "/private/page/js/server.js";
import { table, until } from "/private/page/js/table.js";
import { language, t } from "/private/page/js/words.js";

const AT_A_TIME = 12;

let gallery = null;
let first = 0;

export async function enter() {
  await until(() => table.link === "online");
  gallery = (await ask("/private/gallery")) ?? gallery;
  if (first >= gallery?.photos.length) first = Math.max(0, first - AT_A_TIME);
  redraw();
}

function photoCard({ id, builder, word, taken }) {
  const path = `/private/gallery/${encodeURIComponent(id)}`;
  const caption = [word, builder && t("Built by {player}", { player: builder })].filter(Boolean).join(" · ");
  const src = pictureAt(path).url;
  const remove = async () => {
    if (!confirm(t("Delete this photo for good?"))) return;
    await ask(path, { method: "DELETE" });
    enter();
  };
  return h(
    "li.panel",
    { key: id },
    h("div.frame", src && h("img", { src, alt: caption })),
    h("p.label", h("b", caption), h("small", new Date(taken).toLocaleDateString(language, { dateStyle: "long" }))),
    h(
      "div.tiles",
      tile(t("Download"), {
        picture: "💾",
        onclick: () => download(path, `${[taken.slice(0, 10), builder, word].filter(Boolean).join(" ")}.jpg`),
      }),
      tile(t("Delete"), { picture: "🗑️", onclick: remove }),
    ),
  );
}

let listedFor = null;

/** For a player's page. A photo from before players had an id goes by its builder's name. */
export function photosOf(page) {
  if (listedFor !== page) enter();
  listedFor = page;
  const isTheirs = ({ player, builder }) => (player ? player === page.player.id : page.names.includes(builder));
  const photos = gallery?.photos.filter(isTheirs).slice(0, AT_A_TIME) ?? [];
  const photo = ({ id, word }) => {
    const src = pictureAt(`/private/gallery/${encodeURIComponent(id)}`).url;
    return h("li", { key: id }, h("div.frame", src && h("img", { src, alt: "" })), h("b", word));
  };
  return photos.length > 0 && panel(t("Photos"), h("ul.photos", photos.map(photo)));
}

function turnTo(label, index) {
  const onclick = changing(() => {
    first = index;
    scrollTo(0, 0);
  });
  return index >= 0 && index < gallery.photos.length && tile(label, { onclick });
}

export function draw() {
  const heading = title("🖼️", t("Gallery"));
  if (!gallery) return [heading];
  return [
    heading,
    gallery.full && problem(t("The gallery is full. Delete some photos to make room for new ones.")),
    !gallery.photos.length && hint(t("No photos yet. After a turn of Creationary, put your model under the camera.")),
    h("ul.photos", gallery.photos.slice(first, first + AT_A_TIME).map(photoCard)),
    h("div.tiles.light", turnTo(t("Newer"), first - AT_A_TIME), turnTo(t("Older"), first + AT_A_TIME)),
  ];
}
