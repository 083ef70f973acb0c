"""The map's markers, rings and labels, placed for the page to draw."""

import msgspec
from cachetools import LRUCache, cached

from brickref.device.i18n import Words
from brickref.device.parts.area import Area, Xy
from brickref.device.parts.map_layout import BAND_COLOURS, MapLayout
from brickref.game.model.plate import Map

SIDE = 320  # the units along the plate's longer side, about a pixel each on a phone
LETTER_WIDTH, LINE_HEIGHT = 0.6, 1.15  # of the page's font, as shares of its size


def _measure(words: str, size: float) -> Xy:
    return len(words) * LETTER_WIDTH * size, LINE_HEIGHT * size


@cached(LRUCache(1), key=lambda plan, language: (msgspec.msgpack.encode(plan), language))  # all phones get the same
def marks(plan: Map, language: str) -> dict[str, object]:
    pitch, words = SIDE / max(plan.studs), Words(language)
    plate = Area(0, 0, plan.studs[0] * pitch, plan.studs[1] * pitch)
    layout = MapLayout(plan, plate, words, _measure, terse=True)
    return {
        "pitch": pitch,
        "radius": layout.radius,
        "band_colours": BAND_COLOURS,
        "rings": [[(round(x, 1), round(y, 1)) for x, y in outline] for outline in layout.rings],
        "markers": {each.figure.id: {"centre": each.centre, "sign": each.sign} for each in layout.markers},
        "tags": [tag._asdict() for tag in layout.tags],
    }
