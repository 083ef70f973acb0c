"""Draws the pictures of docs/maintainers/vision.md from the simulator: `python -m benchmarks.vision_pictures`."""

from pathlib import Path

import cv2
import numpy as np

from brickref.device.cli._annotate import with_look
from brickref.device.cli._findings import face_words
from brickref.device.simulator import D6, FACES, Film, Hand, LegoDie, Lens, Minifigure, Scene, Tree, heap, render
from brickref.vision import Watcher, look
from brickref.vision.dice.lego.reader import DieReader
from brickref.vision.facts import Picture
from brickref.vision.motion.tracker import MotionTracker

IMAGES = Path(__file__).parents[1] / "docs" / "images"
LENS = Lens(size=(1640, 1232), tilt=6)
MARK, LINE, PAPER, INK = (255, 60, 255), (255, 255, 0), (255, 255, 255), (30, 30, 30)
PANEL = 200


def save(name: str, picture: Picture) -> None:
    cv2.imwrite(str(IMAGES / f"vision-{name}.jpg"), picture, [cv2.IMWRITE_JPEG_QUALITY, 85])


def captioned(picture: Picture, text: str) -> Picture:
    picture = cv2.copyMakeBorder(picture, 0, 32, 3, 3, cv2.BORDER_CONSTANT, value=PAPER)
    cv2.putText(picture, text, (6, len(picture) - 11), cv2.FONT_HERSHEY_SIMPLEX, 0.55, INK, 1, cv2.LINE_AA)
    return picture


def table() -> Picture:
    """What `look --save` draws, and the feet of the figures as the Watcher finds them."""
    scene = Scene(LENS)
    film = Film(scene.adding(Tree(at=scene.plate.point(24, 7)))).rest()
    for at, torso in (((3, 4.5), "red"), ((14, 16.5), "blue"), ((17, 17.5), "white"), ((6, 28.5), "black")):
        film.place(Minifigure(at=scene.plate.point(*at), torso=torso, weapon="sword")).rest()
    film.throw(LegoDie("things", at=(150, -70), turn=25), D6(5, "red", at=(120, 50)), D6(2, at=(170, 90), turn=30))
    watcher = Watcher(fov=LENS.fov)
    for frame in film.rest():
        watcher.feed(frame)
    drawn = with_look(frame, look(frame))
    for figure in watcher.field.figures:
        cv2.drawMarker(drawn, np.int32(figure.foot_px), MARK, cv2.MARKER_CROSS, 36, 4)
    return cv2.resize(drawn, None, fx=0.55, fy=0.55, interpolation=cv2.INTER_AREA)


def motion() -> Picture:
    """A throw beside a busy hand, at the size at which motion is watched."""
    film = Film(Scene(LENS, plates=(), things=heap((-140, 40)))).rest(1).throw(LegoDie("nature", at=(110, -60))).rest(2)
    tracker, panels = MotionTracker(render(film.scenes[0]), 0.0), []
    captions = {2: "a hand, and something loose", 5: "landing", 7: "the die is at rest, the hand is not"}
    for number, scene in enumerate(film.scenes[1:], 1):
        tracker.update(render(scene.adding(Hand(at=(-150 + 12 * (number % 2), 80)))), number / 10)
        rest = tracker.settle(eager=number != max(captions))
        if rest and number in captions:
            panel = cv2.resize(rest.small.picture, None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
            for cells, colour in (
                (rest.hands, MARK),
                (rest.foreground & rest.unsettled & ~rest.hands, PAPER),
                (rest.arrived, LINE),
            ):
                outlines = cv2.findContours(
                    cv2.resize(cells, None, fx=2, fy=2), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE
                )
                cv2.drawContours(panel, outlines[0], -1, colour, 2)
            panels.append(captioned(panel, captions[number]))
    return np.hstack(panels)


def readings() -> Picture:
    """The top tile and the drop that the poser finds, over the straightened face that the reader is given."""
    bare, columns = Scene(LENS, plates=()), []
    for scene in (
        bare.adding(LegoDie("choose", ("vehicles",) * 4, at=(200, -130), turn=20)),
        bare.lit(warmth=1, level=0.4).adding(LegoDie("double", at=(-120, 60), turn=60)),
        bare.adding(LegoDie("5", at=(90, 120), turn=35)),
        bare.lit(glare=0.3).adding(LegoDie("buildings", at=(-60, -90), turn=10)),
        bare.lit(glare=0.97).adding(LegoDie("things", at=(40, 20), turn=50)),
        bare.adding(LegoDie("nature", at=(20, 20), turn=30, tilt=42)),
    ):
        picture = render(scene)
        reader = DieReader(fov=LENS.fov)
        reader.expected = frozenset(face.tile for face in FACES.values())
        (found,) = reader.read(picture)
        pose, zoom = found.pose, PANEL / 2.3 / found.pose.size
        shift = PANEL / 2 - zoom * pose.middle
        view = cv2.warpAffine(picture, np.column_stack([zoom * np.eye(2), shift]), (PANEL, PANEL))
        top, under = np.int32(zoom * np.array([pose.top, pose.top + pose.drop]) + shift)
        cv2.polylines(view, [np.int32(zoom * pose.corners(17) + shift)], True, MARK, 2, cv2.LINE_AA)
        cv2.line(view, top, under, LINE, 2, cv2.LINE_AA)
        words = face_words(found.die) + (f": {found.die.doubt}" if found.die.doubt else "")
        columns.append(captioned(np.vstack([view, cv2.resize(found.face, (PANEL, PANEL))]), words))
    return np.hstack(columns)


if __name__ == "__main__":
    for draw in (table, motion, readings):
        save(draw.__name__, draw())
