from functools import partial
from pathlib import Path

import numpy as np
import pytest

from brickref import vision
from brickref.vision import networks
from brickref.vision.dice.d6.crops import spotter_input
from brickref.vision.dice.d6.find import SPOTTER
from brickref.vision.dice.lego import networks as die_networks

SPOTTERS = {
    "die": partial(die_networks.run, "spotter"),
    "dots": lambda piece: networks.load(SPOTTER)(spotter_input(piece[None]))[0],
}


@pytest.mark.parametrize("name", SPOTTERS)
@pytest.mark.parametrize("size", [(17, 33), (288, 289), (301, 655), (578, 290)])
def test_a_picture_scanned_in_pieces_gives_the_answers_of_the_whole(name, size):
    picture = np.random.default_rng(1).integers(0, 256, (*size, 3), np.uint8)
    shown = []

    def spotter(piece):
        shown.append(max(piece.shape))
        return SPOTTERS[name](piece)

    assert networks.scan(spotter, picture, 4) == pytest.approx(SPOTTERS[name](picture), abs=1e-3)
    assert max(shown) <= networks.PIECE_PX + 2 * networks.REACH_PX


def test_every_model_is_under_two_megabytes():
    sizes = [model.stat().st_size for model in Path(vision.__file__).parent.rglob("*.onnx")]
    assert len(sizes) == 9
    assert max(sizes) < 2_000_000
