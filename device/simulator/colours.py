"""Colours as a camera sees them in white light: a name from this table, or (red, green, blue)."""

Colour = str | tuple[int, int, int]

COLOURS: dict[str, tuple[int, int, int]] = {
    "black": (30, 30, 33),
    "blue": (20, 75, 170),
    "brown": (92, 52, 30),
    "dark grey": (88, 91, 92),
    "green": (32, 122, 56),
    "grey": (148, 151, 153),
    "ivory": (222, 214, 190),
    "lime": (150, 185, 40),
    "orange": (228, 115, 22),
    "pink": (222, 135, 175),
    "purple": (105, 45, 145),
    "red": (182, 28, 20),
    "skin": (205, 155, 125),
    "tan": (196, 174, 128),
    "turquoise": (30, 160, 170),
    "white": (226, 226, 222),
    "wood": (168, 126, 84),
    "yellow": (232, 190, 30),
}


def bgr(colour: Colour) -> tuple[int, int, int]:
    red, green, blue = COLOURS[colour] if isinstance(colour, str) else colour
    return blue, green, red
