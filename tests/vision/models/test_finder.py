"""What is a model and what is not, and what its photo shows."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from brickref.device.simulator import (
    MODELS,
    Baseplate,
    Brick,
    Card,
    Film,
    Hand,
    LegoDie,
    Minifigure,
    Model,
    Mug,
    heap,
    render,
)
from brickref.vision.facts import ModelSeen
from brickref.vision.models import sorter
from brickref.vision.models.photos import close_up
from brickref.vision.watcher import Watcher
from tests.vision.dice_films import BARE, LENS, sightings

REST = 7
CAR = Model(name="car", at=(20, -10), turn=20)
HEAP = heap((-130, -60), bricks=25, radius=45)
PAPER = (255, 0, 255)  # no brick or table has this colour, so any trace of the card can be counted


def film(scene=BARE):
    return Film(scene).rest(2)


def models(frames, watcher=None):
    return [model for _, model in sightings(frames.rest(REST), watcher, ModelSeen)]


def holds(model, thing):
    (left, top, right, bottom), (x, y) = model.box_px, LENS.to_px(thing.at)
    return left < x < right and top < y < bottom


def photos(frames):
    watcher = Watcher(fov=LENS.fov)
    return [
        close_up(frame, watcher.models[seen.id])
        for frame in frames.rest(REST)
        for seen in watcher.feed(frame)
        if isinstance(seen, ModelSeen) and seen.sure
    ]


def share_of_paper(photo):
    hue, saturation, _ = cv2.split(cv2.cvtColor(photo, cv2.COLOR_BGR2HSV))
    return ((abs(hue.astype(int) - 150) < 6) & (saturation > 200)).mean()


@pytest.mark.parametrize("name", MODELS)
def test_a_model_that_is_put_down_is_seen_once_in_a_box_that_fits(name):
    thing = replace(CAR, name=name)
    (model,) = models(film(BARE.adding(*HEAP)).place(thing))
    corners = np.vstack([solid.rings.reshape(-1, 3) for solid in replace(thing, turn=0).solids()])
    left, top, right, bottom = model.box_px
    pips = math.dist(LENS.to_px((0, 0)), LENS.to_px((8, 0)))
    assert holds(model, thing)
    assert 0.8 < max(right - left, bottom - top) / pips / (np.ptp(corners, axis=0).max() / 8) < 1.5


@pytest.mark.parametrize("turn", [0, 90, 135])
def test_a_model_with_the_shape_of_a_card_is_photographed(turn):
    (photo,) = photos(film().place(replace(CAR, turn=turn)))
    assert photo is not None


def test_a_model_keeps_its_id_while_it_is_built_on_and_the_next_has_another():
    roof, duck = Brick(at=CAR.at, turn=20, studs=(4, 4), colour="blue", raised=29), Model(name="duck", at=(-120, 20))
    first, grown, second = models(film().place(CAR).rest(REST).place(roof).rest(REST).place(duck))
    assert first.id == grown.id != second.id


@pytest.mark.parametrize("names", [("car", "plane"), ("plane", "flower"), ("house", "car"), ("flower", "duck")])
def test_another_model_that_takes_its_place_in_one_movement_has_another_id(names):
    one, other = (replace(CAR, name=name) for name in names)
    frames = film().place(one).rest(REST).cut(BARE.adding(one, Hand(at=CAR.at)))
    first, second = models(frames.cut(BARE.adding(other, Hand(at=(30, 10)))).cut(BARE.adding(other)))
    assert first.id != second.id


@pytest.mark.parametrize("to", [(32, 0), (-110, 20)], ids=["nudged", "moved"])
def test_a_model_that_is_moved_keeps_its_id(to):
    first, moved = models(film().place(CAR).rest(REST).move(CAR, to=to))
    assert first.id == moved.id


def test_a_model_that_is_passed_round_and_put_down_elsewhere_keeps_its_id():
    first, back = models(film().place(CAR).rest(REST).take(CAR).rest(REST).place(replace(CAR, at=(-110, 20), turn=135)))
    assert first.id == back.id


def test_a_model_is_not_seen_again_in_another_light():
    assert len(models(film().place(CAR).rest(REST).hover(CAR.at, 3).switch(direction=20, level=0.5))) == 1


def test_what_reaches_in_from_the_edge_is_no_hand_once_it_has_long_lain_still():
    plate = Baseplate((24, 24), at=(-40, 0))
    frames, watcher = Film(replace(BARE, plates=(plate,))).rest(5), Watcher(fps=2)
    models(frames.cut(frames.scene.adding(Hand(at=plate.point(12, 22)))).rest(40), watcher)
    assert watcher.plate_is_clear


def test_one_brick_at_which_hands_were_busy_may_be_a_stack_but_is_not_sure():
    brick = Brick(at=(120, 40), studs=(2, 2), turn=30, high=2)
    (model,) = models(film().hover(brick.at, 16, tremble=6).place(brick))
    assert holds(model, brick)
    assert not model.sure


def test_a_model_that_is_taken_away_stands_no_longer():
    watcher = Watcher()
    assert len(models(film().place(CAR).rest(REST).take(CAR), watcher)) == 1
    assert not watcher.models


def test_on_the_plate_a_model_has_a_footprint():
    plate = Baseplate((24, 24), at=(-40, 0))
    (model,) = models(Film(replace(BARE, plates=(plate,))).rest(5).place(Model(name="house", at=plate.point(12, 12))))
    assert 50 < len(model.footprint) < 120
    assert math.dist(np.mean(model.footprint, axis=0), (12, 12.5)) < 1.5


def test_a_figure_on_the_plate_is_no_model():
    plate = Baseplate((24, 24), at=(-40, 0))
    assert not models(Film(replace(BARE, plates=(plate,))).rest(5).place(Minifigure(at=plate.point(5, 6.5))))


def test_a_model_is_seen_while_a_hand_is_busy_elsewhere():
    frames = film(BARE.adding(*HEAP))
    with frames.rummaging((-130, -60)):
        frames.place(replace(CAR, at=(110, -10))).wait(3.2)
    assert [holds(model, replace(CAR, at=(110, -10))) for _, model in sightings(frames, kind=ModelSeen)] == [True]


@pytest.mark.parametrize(
    "happening",
    [
        lambda frames: frames.rummage((-130, -60), 1),
        lambda frames: frames.place(Brick(at=(120, 40), turn=30)),
        lambda frames: frames.throw(LegoDie("things", at=(130, 60))),
        lambda frames: frames.place(Card(at=(130, 60), turn=10)),
        lambda frames: frames.place(Mug(at=(130, 60))),
        lambda frames: frames.cut(frames.scene.adding(Hand(at=(130, 40)))),
        lambda frames: frames.hover(CAR.at, 3).switch(direction=20, level=0.5),
        lambda frames: frames.shadow(0.8),
    ],
    ids=["heap", "brick", "die", "card", "mug", "hand", "lamp", "shadow"],
)
def test_other_things_are_no_models(happening):
    assert models(happening(film(BARE.adding(*HEAP, CAR)))) == []


def test_the_network_rests_while_the_table_does_and_while_only_a_hand_moves(monkeypatch):
    monkeypatch.setattr(sorter, "load", lambda _: pytest.fail("the network was asked"))
    assert models(film(BARE.adding(CAR)).rest(5).hover((130, 60), 16, tremble=6)) == []


def test_a_photo_is_a_close_up_without_the_card_beside_the_model():
    (photo,) = photos(film(BARE.adding(Card(at=(20, 68), turn=90, colour=PAPER))).place(replace(CAR, turn=0)))
    assert 150 < photo.shape[1] < 280
    assert (np.abs(photo.astype(int) - (20, 28, 182)).max(axis=2) < 50).mean() > 0.05, "the car's red"
    assert share_of_paper(photo) == 0


@pytest.mark.parametrize("card_at", [(20, -10), (60, 25)], ids=["under", "partly under"])
@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("paper", ["white", PAPER])
def test_a_model_that_stands_on_a_card_is_not_photographed(card_at, together, paper):
    card, car = Card(at=card_at, colour=paper), replace(CAR, raised=0.5)
    frames = film().place(car, card) if together else film(BARE.adding(card)).place(car)
    assert not any(photo is not None for photo in photos(frames))


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("paper", ["yellow", PAPER])
def test_no_model_is_photographed_with_the_card_that_it_is_put_down_on(name, paper):
    frames = film().place(Model(name=name, at=(40, -10), turn=20, raised=0.5), Card(at=(45, -5), colour=paper))
    assert not any(photo is not None for photo in photos(frames))


def test_a_model_on_a_card_is_not_photographed_when_it_is_built_on_either():
    roof = Brick(at=CAR.at, turn=20, studs=(4, 4), colour="blue", raised=29)
    frames = film(BARE.adding(Card(at=CAR.at))).place(replace(CAR, raised=0.5)).rest(REST).place(roof)
    assert not any(photo is not None for photo in photos(frames))


def test_a_flat_white_model_is_no_card():
    (photo,) = photos(film().place(Model(name="house", at=CAR.at)))
    assert (photo.min(axis=2) > 200).mean() > 0.15, "its white wall"


def test_a_photo_has_the_size_of_the_full_frame():
    watcher, frames = Watcher(), film().place(CAR)
    (model,) = models(frames, watcher)
    small = close_up(render(frames.scene), watcher.models[model.id])
    large = close_up(render(frames.scene.seen(size=(1920, 1440))), watcher.models[model.id], 2)
    assert large.shape[:2] == pytest.approx(np.multiply(small.shape[:2], 2), abs=2)
    assert cv2.absdiff(cv2.resize(large, small.shape[1::-1], interpolation=cv2.INTER_AREA), small).mean() < 8
