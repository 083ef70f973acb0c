"""Letters and emoji that are not bundled, from the fonts that the installer brings or a laptop has.

Pillow sets them, because Bookworm's pygame can neither join Arabic letters nor write from right to left.
Nothing is loaded until a name needs it.
"""

import itertools
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

GREEK_ARABIC_HEBREW = "DejaVuSans-Bold.ttf"
CHINESE_JAPANESE_KOREAN = "wqy-microhei.ttc"
OF_WINDOWS_AND_MACOS = ("arialbd.ttf", "msyhbd.ttc", "malgunbd.ttf", "Arial Bold.ttf", "Arial Unicode.ttf")
EMOJI, EMOJI_PIXELS = "NotoColorEmoji.ttf", 109  # it has no other size
_THICKEN_EVERY = 24  # a stroke gains a pixel for so many of size, in the one font that has no bold


@cache
def _path(name: str) -> str | None:
    from PIL import ImageFont

    try:
        return str(ImageFont.truetype(name, EMOJI_PIXELS).path)
    except OSError:
        return None


@lru_cache(maxsize=16)
def _font(name: str, size: int) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.truetype(_path(name) or name, size)


@cache
def letters_of(font_file: str) -> str:
    """Every letter that a font has."""
    from fontTools.ttLib import TTFont

    with TTFont(font_file, fontNumber=0, lazy=True) as font:
        return "".join(map(chr, font.getBestCmap()))


def font_with(letter: str) -> str | None:
    """The first of the system's fonts that has this letter."""
    names = (GREEK_ARABIC_HEBREW, CHINESE_JAPANESE_KOREAN, *OF_WINDOWS_AND_MACOS)
    return next((name for name in names if (path := _path(name)) and letter in letters_of(path)), None)


def width_of(letters: str, name: str, size: int) -> int:
    return round(_font(name, size).getlength(letters))


def picture(
    letters: str, name: str, size: int, height: int, baseline: int, colour: tuple[int, int, int]
) -> Image.Image:
    mask = Image.new("L", (max(1, width_of(letters, name, size)), height))
    thicker = size // _THICKEN_EVERY if name == CHINESE_JAPANESE_KOREAN else 0
    for right, up in itertools.product(range(thicker + 1), repeat=2):
        ImageDraw.Draw(mask).text((right, baseline - up), letters, 255, _font(name, size), anchor="ls")
    drawn = Image.new("RGBA", mask.size, colour)
    drawn.putalpha(mask)
    return drawn


def emoji(characters: str) -> Image.Image | None:
    """A square picture, or None if there is no such emoji."""
    if not _path(EMOJI):
        return None
    drawn = Image.new("RGBA", (2 * EMOJI_PIXELS,) * 2)
    middle = (EMOJI_PIXELS, EMOJI_PIXELS)
    ImageDraw.Draw(drawn).text(middle, characters, font=_font(EMOJI, EMOJI_PIXELS), anchor="mm", embedded_color=True)
    if (edges := drawn.getbbox()) is None:
        return None
    left, top, right, bottom = edges
    side = max(right - left, bottom - top)
    x, y = (left + right - side) // 2, (top + bottom - side) // 2
    return drawn.crop((x, y, x + side, y + side))
