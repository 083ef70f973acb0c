"""Ordinary six-sided dice, read by the dots on their top faces."""

from brickref.vision.facts import Die, Picture


def find_d6(
    picture: Picture,
    *,
    box: tuple[int, int, int, int] | None = None,
    before: Picture | None = None,
    plate: object = None,
) -> list[Die]:
    """The ordinary dice within `box` (x0, y0, x1, y1), or in the whole picture."""
    return []
