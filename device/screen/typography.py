"""Shrinks and wraps words until they fit, and sets them. Sizes here are in pixels."""

import bisect
import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from brickref.device.screen import emoji, system_fonts
from brickref.device.screen.cache import cached
from brickref.device.screen.sprites import in_screen_format
from brickref.device.screen.theme import Rgb

Weight = Literal["Black", "Bold"]

LEADING = 1.14  # the height of a line, in font sizes
SIZES = sorted({round(1.06**step) for step in range(125)})  # a few, because each new size is slow the first time
ONE_LINE_SHARE = 0.72  # a headline that fits on one line at this share of its size is not wrapped
HEADLINE = 2.6  # times the smallest size

# A line may end after a space or a hyphen, but French keeps its "!" and "?" with the word before.
_PIECES = re.compile(r".+?(?:-(?=\w)| +(?![!?:;»])|$)")
_PLAIN = re.compile(r"[ -\u017f–—‘’‚“”„•…€−]*")  # the bundled font has all of these
_GREEK = re.compile(r"[\u0370-\u03ff]")  # it has only a few, as signs
_RIGHT_TO_LEFT = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_INSIDE_NAME = re.compile(rf"(?<={_RIGHT_TO_LEFT})[ \u00a0'’-](?={_RIGHT_TO_LEFT})")


class Run(NamedTuple):
    """Letters of one system `font`, or without one, of the bundled font."""

    letters: str
    font: str | None = None


class Fitted(NamedTuple):
    lines: tuple[str, ...]
    size: int
    width: int
    cut: bool = False  # even the smallest size was too large, so it ends in "…"

    @property
    def height(self) -> int:
        return round(len(self.lines) * self.size * LEADING)


def _file(weight: Weight) -> str:
    return str(emoji.ASSETS / "fonts" / f"Nunito-{weight}.ttf")


@lru_cache(maxsize=64)
def _font(size: int, weight: Weight) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(_file(weight), size)


@lru_cache(maxsize=1024)
def _font_for(letter: str) -> str | None:
    """The system font to set this letter in, or None for the bundled font."""
    if _PLAIN.fullmatch(letter) or (not _GREEK.match(letter) and letter in system_fonts.letters_of(_file("Bold"))):
        return None
    return system_fonts.font_with(letter)


def _by_font(letters: str) -> list[Run]:
    """Splits a sentence into runs, from left to right. A right-to-left name is one run, spaces and all."""
    if _PLAIN.fullmatch(letters):
        return [Run(letters)]
    runs = [Run("")]
    for place, letter in enumerate(letters):
        attached = unicodedata.category(letter) in ("Mn", "Cf") or _INSIDE_NAME.match(letters, place)
        font = (attached and runs[-1].font) or _font_for(letter)
        if font != runs[-1].font:
            runs.append(Run("", font))
        # The SDL_ttf of older pygames raises on anything beyond U+FFFF.
        runs[-1] = Run(runs[-1].letters + (letter if font or letter <= "\uffff" else "?"), font)
    return runs


def _runs(line: str, size: int) -> list[Run | pygame.Surface]:
    """Letters, and the pictures of any emoji among them. One that has no picture is left out."""
    runs: list[Run | pygame.Surface] = []
    for index, part in enumerate(emoji.PATTERN.split(line)):
        if index % 2 == 0:
            runs += _by_font(part)
        elif picture := emoji.sprite(part, size):
            runs.append(picture)
    return runs


def _run_width(run: Run, size: int, weight: Weight) -> int:
    return system_fonts.width_of(run.letters, run.font, size) if run.font else _font(size, weight).size(run.letters)[0]


@lru_cache(maxsize=4096)
def width_of(line: str, size: int, weight: Weight) -> int:
    return sum(_run_width(run, size, weight) if isinstance(run, Run) else size for run in _runs(line, size))


def _wrap(pieces: list[str], width: int, size: int, weight: Weight) -> tuple[str, ...]:
    lines = [""]
    for piece in pieces:
        if lines[-1] and width_of((lines[-1] + piece).rstrip(), size, weight) > width:
            lines.append("")
        lines[-1] += piece
    return tuple(line.strip() for line in lines)


def _measured(lines: tuple[str, ...], size: int, weight: Weight, *, cut: bool = False) -> Fitted:
    return Fitted(lines, size, max(width_of(line, size, weight) for line in lines), cut)


def _balanced(pieces: list[str], fitted: Fitted, weight: Weight) -> Fitted:
    """The same number of lines, but with no lone word on the last."""
    for share in (0.6, 0.7, 0.8, 0.9):
        lines = _wrap(pieces, round(fitted.width * share), fitted.size, weight)
        if len(lines) == len(fitted.lines):
            return _measured(lines, fitted.size, weight)
    return fitted


def _at_most(size: float) -> int:
    return SIZES[max(0, bisect.bisect_right(SIZES, size) - 1)]


@lru_cache(maxsize=1024)
def fit(words: str, width: int, height: int, largest: int, smallest: int, weight: Weight) -> Fitted:
    words = re.sub(r"[ \x00-\x1f]+", " ", unicodedata.normalize("NFC", words)).strip()
    # Split over two lines, a name that is read from the right would not be read as one.
    words = _INSIDE_NAME.sub(lambda gap: gap[0].replace(" ", "\u00a0"), words)
    pieces = _PIECES.findall(words)
    size = largest = max(smallest, _at_most(min(largest, (height + 0.5) / LEADING)))
    # Widths grow almost in step with the size, which saves trying sizes that cannot work.
    one_line = largest * width / max(1, width_of(words, largest, weight))
    longest = max((width_of(piece.strip(), largest, weight) for piece in pieces), default=0)
    if largest >= HEADLINE * smallest and largest * ONE_LINE_SHARE <= one_line < largest:
        size = _at_most(one_line * 1.02)
        if width_of(words, size, weight) > width:
            size = _at_most(size - 1)
    elif longest > width:
        size = max(smallest, _at_most(1.02 * largest * width / longest))
    while True:
        fitted = _measured(_wrap(pieces, width, size, weight), size, weight)
        if fitted.width <= width and (fitted.height <= height or len(fitted.lines) == 1):
            return _balanced(pieces, fitted, weight) if len(fitted.lines) > 1 else fitted
        if size == smallest:
            return _squeezed(pieces, width, height, size, weight)
        size = max(smallest, _at_most(size - 1))


def _squeezed(pieces: list[str], width: int, height: int, size: int, weight: Weight) -> Fitted:
    """The last resort: break inside words that are too long, and then leave off the end."""
    broken = [part for piece in pieces for part in (piece if width_of(piece, size, weight) > width else [piece])]
    lines = _wrap(broken, width, size, weight)
    room = max(1, int(height / (size * LEADING)))
    if len(lines) <= room:
        return _measured(lines, size, weight)
    last = lines[room - 1]
    while last and width_of(last + "…", size, weight) > width:
        last = last[:-1]
    return _measured((*lines[: room - 1], last.rstrip() + "…"), size, weight, cut=True)


@cached
def _letters(run: Run, size: int, weight: Weight, colour: Rgb) -> pygame.Surface | None:
    if not _run_width(run, size, weight):
        return None  # SDL_ttf refuses to set letters that have no width
    font = _font(size, weight)
    if run.font is None:
        return font.render(run.letters, True, colour)
    return in_screen_format(
        system_fonts.picture(run.letters, run.font, size, font.get_height(), font.get_ascent(), colour)
    )


def write(surface: pygame.Surface, line: str, left: int, middle: int, size: int, weight: Weight, colour: Rgb) -> None:
    for run in _runs(line, size):
        if picture := _letters(run, size, weight, colour) if isinstance(run, Run) else run:
            surface.blit(picture, (left, middle - picture.get_height() // 2))
            left += picture.get_width()
