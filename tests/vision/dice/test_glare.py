"""The checks of a tile against its frame and its print, on faces drawn to the numbers."""

import numpy as np
import pytest

from brickref.vision.dice.lego.faces import FACES
from brickref.vision.dice.lego.glare import BLACK, BLUE, ORANGE, PRINTED_BLACK, RED, WHITE, weigh_glare
from brickref.vision.dice.lego.reader import SURE


def face(tile, ink=None, frame=32):
    picture = np.full((32, 32, 3), frame, np.uint8)
    picture[6:26, 6:26] = tile
    if ink is not None:
        picture[10:22, 14:18] = ink
    return picture


def weighed(picture, said):
    printed = (picture[16, 16] != picture[8, 8]).any()
    chances, _ = weigh_glare(picture, dict.fromkeys(FACES, 0.0) | said, printed=printed)
    assert sum(chances.values()) <= 1.0001
    return next((tile for tile, chance in chances.items() if chance > SURE), None)


@pytest.mark.parametrize(
    ("picture", "said", "sure"),
    [
        (face(40), {BLACK: 1}, BLACK),
        (face(40, frame=2), {BLACK: 1}, BLACK),
        (face(125), {BLACK: 1}, None),
        (face(190), {WHITE: 0.7, BLACK: 0.3}, WHITE),
        (face(255), {WHITE: 1}, None),
        (face(255, frame=55), {WHITE: 1}, None),
        (face((44, 38, 36), (170, 200, 220)), {PRINTED_BLACK: 1}, PRINTED_BLACK),
        (face((85, 100, 110), (170, 200, 220)), {PRINTED_BLACK: 0.9, BLUE: 0.1}, PRINTED_BLACK),
        (face((130, 115, 115), (160, 185, 205)), {PRINTED_BLACK: 0.5, BLUE: 0.5}, BLUE),
        (face(205, 250), {PRINTED_BLACK: 1}, None),
    ],
    ids=["black", "crushed", "grey", "white", "blinding", "overexposed", "print", "veil", "pastel blue", "faded"],
)
def test_what_is_still_sure(picture, said, sure):
    assert weighed(picture, said) == sure


@pytest.mark.parametrize(
    ("picture", "said", "sure"),
    [
        (face((110, 140, 200), (170, 200, 225)), {ORANGE: 0.96, RED: 0.04}, RED),
        (face((110, 140, 200), (170, 200, 225)), {ORANGE: 1}, None),
        (face((110, 140, 200), (100, 105, 115)), {ORANGE: 0.3, RED: 0.7}, ORANGE),
        (face((40, 120, 230)), {ORANGE: 1}, ORANGE),
        (face((170, 200, 255), 255), {RED: 1}, None),
        (face((200, 205, 215), (220, 225, 230)), {RED: 1}, None),
        (face((30, 30, 255), 255), {RED: 1}, RED),
    ],
    ids=["white print", "never orange", "black print", "plain", "burnt out", "faded out", "only bright"],
)
def test_the_print_tells_red_from_orange(picture, said, sure):
    assert weighed(picture, said) == sure
