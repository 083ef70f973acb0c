"""The colours of the bricks, and which ink can be read on each."""

from brickref.device.parts.map_layout import BAND_COLOURS
from brickref.game.model.plate import Band
from brickref.game.model.values import PLAYER_COLOURS, Colour

Rgb = tuple[int, int, int]

INK: Rgb = (22, 30, 52)
SOFT_INK: Rgb = (78, 88, 112)
WHITE: Rgb = (255, 255, 255)
BLACK: Rgb = (0, 0, 0)
PAPER: Rgb = (255, 250, 238)
NIGHT: Rgb = (13, 28, 62)  # the bars at the top and bottom
PANEL: Rgb = (37, 58, 105)  # things that lie on those bars
BASEPLATE: Rgb = (23, 58, 122)
MIST: Rgb = (190, 208, 240)  # quiet words on a dark ground

BRICKS: dict[Colour, Rgb] = {
    "red": (218, 41, 34),
    "blue": (14, 112, 222),
    "green": (14, 134, 60),
    "yellow": (255, 205, 26),
    "orange": (255, 143, 31),
    "purple": (137, 72, 204),
    "teal": (38, 196, 190),
    "pink": (255, 143, 193),
    "black": (38, 41, 48),
    "white": (246, 246, 242),
    "grey": (164, 172, 182),
}
RED, BLUE, GREEN, YELLOW, ORANGE = (BRICKS[name] for name in ("red", "blue", "green", "yellow", "orange"))

BANDS: dict[Band, Rgb] = {band: BRICKS[colour] for band, colour in BAND_COLOURS.items()}

_BRIGHT_ENOUGH_FOR_INK = 140  # of 255


def mix(colour: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def darker(colour: Rgb, share: float = 0.28) -> Rgb:
    return mix(colour, (8, 8, 24), share)


def lighter(colour: Rgb, share: float = 0.25) -> Rgb:
    return mix(colour, WHITE, share)


def ink_on(colour: Rgb) -> Rgb:
    red, green, blue = colour
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > _BRIGHT_ENOUGH_FOR_INK else WHITE


def player_colour(index: int) -> Rgb:
    return BRICKS[PLAYER_COLOURS[index % len(PLAYER_COLOURS)]]
