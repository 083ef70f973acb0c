"""The photos that games ask for, from the simulated table."""

from brickref.device.camera import messages as m
from brickref.vision.facts import ModelSeen
from tests.device.camera.test_demo_table import Table, decoded

BRIDGE = (10.0, 14.0), (18.0, 18.0)


def photo(table, of=None, *first):
    (taken,) = table.do(*first, m.Photograph("it", of), only=m.PhotoTaken)
    return taken.jpeg and decoded(taken.jpeg)


def test_a_model_is_photographed_close_even_once_it_has_been_taken_away():
    table = Table(orders=m.Orders(models=True))
    (model,) = table.do(m.PutModel("plane"), only=ModelSeen)
    close = photo(table, model.id)
    assert photo(table).shape[1] > 3 * close.shape[1], "a photo that is asked for shows the whole table"
    table.do(m.TakeModels())
    assert photo(table, model.id).shape == close.shape
    assert photo(table, model.id + 1) is None


def test_a_broad_flat_build_is_not_taken_for_a_card():
    deck = (10.0, 14.0), (18.0, 20.0)
    assert photo(Table(), deck, m.BuildBricks(deck, "white")) is not None


def test_no_model_is_told_of_unless_the_game_wants_it():
    assert not Table().do(m.PutModel("car"), only=ModelSeen)


def test_a_part_of_the_plate_is_photographed_once_the_hand_has_gone_but_not_with_a_card_on_it():
    table = Table()
    table.camera.ask(m.BuildBricks(BRIDGE, "blue"))
    for _ in range(5):
        table.camera.step()
    bridge = photo(table, BRIDGE).astype(int)
    blue, _, red = bridge[len(bridge) // 2, bridge.shape[1] // 2]
    assert blue > 2 * red
    assert not (bridge[..., 2] > bridge[..., 1] + 30).any(), "no skin"
    table.do(m.PutCard((19.0, 23.0)))
    assert photo(table, BRIDGE) is None
