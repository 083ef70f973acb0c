"""From a picture to the LEGO dice in it: spot, pose, read, and decide how sure that is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from brickref.vision.dice.lego import lesson
from brickref.vision.dice.lego.faces import TileReading, cut_face, face_of, read_face
from brickref.vision.dice.lego.glare import WHITE
from brickref.vision.dice.lego.pose import Pose, find_pose, sideways
from brickref.vision.dice.lego.spot import Candidate, spot_dice
from brickref.vision.dice.lego.viewpoint import Viewpoint
from brickref.vision.facts import Box, Die, Doubt, Picture, TaughtFace, Tile

IS_DIE, SURELY_DIE = 0.95, 0.99
PLAINLY_SPOTTED, MAY_BE_DIE = 0.8, 0.6  # the spotter's chance and the poser's, where something of its size has arrived
SUSPECT_DEGREES = 7.0  # few flat dice seem to lean by more
CLOSER = 0.8  # a second view takes in this share of the usual one
SURELY_NO_BRICK = 0.997  # with neither a print nor the right size, a black top is much like a black brick
SURE, SURE_OF_PALE_ORANGE = 0.85, 0.95  # a warm lamp's reflection turns a plain red tile orange
RULED_OUT = 0.8  # how much less likely a tile is for not being on this game's die
WORTH_OFFERING = 0.02
MOST_OFFERED = 3
LARGEST = 0.8  # of the picture's shorter side; beyond that it is a bright plate on a dark table
REACH = 1.2  # die sizes, from a side tile to just beyond the far edge
IN_VIEW_MM = 19.0  # the tile and some of its frame


@dataclass(frozen=True, eq=False)
class FoundDie:
    """A reading, with what it was made from."""

    die: Die
    pose: Pose
    face: Picture

    @property
    def certain(self) -> bool:
        """Whether it is certainly the LEGO die, whatever it shows."""
        return self.pose.chance > SURELY_DIE


class DieReader:
    def __init__(self, *, fov: float | None = None, taught: Iterable[TaughtFace] = ()) -> None:
        self.viewpoint = Viewpoint(fov)
        self.taught = tuple(taught)
        self.expected: frozenset[Tile] | None = None

    def read(self, picture: Picture, box: Box | None = None) -> list[FoundDie]:
        """Every LEGO die in the box, or in the whole picture."""
        kept: list[Pose] = []
        cocked = cache(partial(self.viewpoint.cocked, picture))
        poses = self._poses(picture, box and self._with_room(picture, box), cocked)
        if box and (closer := self._look_closer(picture, poses)):
            return [self._judge(picture, closer, cocked=cocked(closer))]
        for pose in sorted(poses.values(), key=lambda pose: -pose.chance):
            apart = all(np.hypot(*pose.middle - other.middle) > 0.75 * other.size for other in kept)
            if pose.chance > IS_DIE and apart and pose.size < LARGEST * min(picture.shape[:2]):
                kept.append(pose)
        # Beside a certain die, a doubtful one is its shadow or its side.
        kept = [pose for pose in kept if pose.chance > SURELY_DIE] or kept
        found = [self._judge(picture, pose, cocked=cocked(pose)) for pose in kept]
        return [one for one in found if self._is_worth_reporting(one, arrived=box is not None)]

    def may_be_a_brick(self, found: FoundDie) -> bool:
        """Whether it has neither a print nor the right size to show that it is the die."""
        return not (found.die.printed or self.viewpoint.fits(found.pose))

    def _is_worth_reporting(self, found: FoundDie, *, arrived: bool) -> bool:
        """What may be a brick is at least worth a question if it has just arrived, unless its size rules it out."""
        if found.pose.chance > SURELY_NO_BRICK or not self.may_be_a_brick(found):
            return True
        return arrived and (self.viewpoint.may_fit(found.pose) or not self.viewpoint.knows_the_size)

    def _with_room(self, picture: Picture, box: Box) -> Box:
        """The box, widened to hold the whole of a die that it touches. On a dark cloth only a side tile may show."""
        x0, y0, x1, y1 = box
        x, y = (x0 + x1) // 2, (y0 + y1) // 2
        reach = round(REACH * (self.viewpoint.size_at(np.array([x, y])) or 0))
        height, width = picture.shape[:2]
        left, top = max(0, min(x0, x - reach)), max(0, min(y0, y - reach))
        return left, top, min(width, max(x1, x + reach)), min(height, max(y1, y + reach))

    def _poses(self, picture: Picture, box: Box | None, cocked: Callable[[Pose], bool]) -> dict[Candidate, Pose]:
        """Once a die lies flat and has the right size, no smaller ones are sought."""
        viewpoint = self.viewpoint
        poses: dict[Candidate, Pose] = {}
        for spots in spot_dice(picture, box):
            poses = {spot: poses.get(spot) or self._pose(picture, spot, cocked) for spot in spots}
            certain = (pose for pose in poses.values() if pose.chance > SURELY_DIE)
            if any(viewpoint.fits(pose) and not cocked(pose) for pose in certain):
                break
        return poses

    def _pose(self, picture: Picture, spot: Candidate, cocked: Callable[[Pose], bool]) -> Pose:
        """How the die at a spot lies. One that seems to lean is also viewed sideways.

        The poser expects the sides at the bottom of its view. So under the camera it may take a shadow there for a
        side, and further out it may take the side of a cocked die for its top.
        """
        viewpoint, nadir = self.viewpoint, self.viewpoint.nadir(picture)
        pose = viewpoint.weigh(find_pose(picture, spot, nadir))
        if pose.chance < IS_DIE or pose.on_edge:
            return pose
        if cocked(pose):
            others = sideways(picture, pose, nadir) if viewpoint.is_overhead(picture, pose) else []
            return next((other for other in others if not cocked(other)), pose)
        if viewpoint.knows_the_tilt and viewpoint.leaning(picture, pose) > SUSPECT_DEGREES:
            leaning = sum(viewpoint.leaning(picture, other) for other in sideways(picture, pose, nadir)) / 2
            return replace(pose, on_edge=leaning > viewpoint.most_lean)
        return pose

    def _look_closer(self, picture: Picture, poses: dict[Candidate, Pose]) -> Pose | None:
        """Where only the spotter is convinced, takes a closer view. Gives the die if it is at least worth a question.

        Seen from straight above, a die with a black top is little more than a black square, and the poser hesitates.
        """
        viewpoint, spot = self.viewpoint, max(poses, key=lambda spot: spot.chance, default=None)
        if not spot or spot.chance < PLAINLY_SPOTTED or any(pose.chance > SURELY_DIE for pose in poses.values()):
            return None
        if not (size := viewpoint.size_at(spot.centre)) or not viewpoint.may_fit(poses[spot]):
            return None
        closer = viewpoint.weigh(find_pose(picture, replace(spot, size=CLOSER * size), viewpoint.nadir(picture)))
        best = max((*poses.values(), closer), key=lambda pose: pose.chance)
        return best if best.chance > MAY_BE_DIE and viewpoint.may_fit(best) else None

    def _judge(self, picture: Picture, pose: Pose, *, cocked: bool) -> FoundDie:
        face = cut_face(picture, pose)
        reading = read_face(face)
        chances = self._with_taught(reading, face)
        best = max(chances, key=chances.__getitem__)
        on_the_die = {face_of(tile) for tile in self.expected or chances}
        ruled_out = RULED_OUT * sum(chance for tile, chance in chances.items() if tile not in on_the_die)
        needed = SURE_OF_PALE_ORANGE if reading.glare and best.colour == "orange" else SURE
        clear = best in on_the_die and chances[best] / (1 - ruled_out) > needed
        doubt: Doubt | None = "cut_off" if _cut_off(picture, pose) else "cocked" if cocked else None
        legible = best.value or not _colourless(picture)
        printed = best.printed if best.colour == "black" else best.printed or reading.printed
        surely_die = pose.chance > (SURELY_DIE if printed or self.viewpoint.fits(pose) else SURELY_NO_BRICK)
        if not doubt and not (clear and legible and surely_die):
            whitened = best == WHITE and best not in on_the_die
            doubt = "glare" if reading.glare or whitened else "unclear"
        centre = float(pose.top[0]), float(pose.top[1])
        likely = self._likely(chances) if doubt else ()
        return FoundDie(
            Die("lego", centre, pose.size, not doubt, best.colour, printed, best.value, doubt, likely), pose, face
        )

    def _with_taught(self, reading: TileReading, face: Picture) -> dict[Tile, float]:
        """Weighs in the taught tiles.

        A close match outweighs the standard tiles, and a loose one only raises a doubt.
        """
        matches = lesson.nearest(lesson.look_of(face), self.taught) if self.taught else []
        if not matches:
            return reading.chances
        closest = matches[0][0]
        share = 1.0 if closest < lesson.SAME else 0.4
        # A rival that differs half as much again has a twentieth of the weight.
        weights = np.array([((closest + 0.01) / (difference + 0.01)) ** 7.5 for difference, _ in matches])
        chances = {tile: chance * (1 - share) for tile, chance in reading.chances.items()}
        for (_, name), weight in zip(matches, weights / weights.sum(), strict=True):
            chances[Tile(name)] = chances.get(Tile(name), 0) + share * float(weight)
        return chances

    def _likely(self, chances: dict[Tile, float]) -> tuple[Tile, ...]:
        """The tiles to offer, which in a game are those of its die. There are always two, if the die has two."""
        tiles = sorted(self.expected or chances, key=lambda tile: (-chances.get(face_of(tile), 0), repr(tile)))
        worthy = sum(chances.get(face_of(tile), 0) > WORTH_OFFERING for tile in tiles)
        return tuple(tiles[: min(max(worthy, 2), MOST_OFFERED)])


def _cut_off(picture: Picture, pose: Pose) -> bool:
    corners = pose.corners(IN_VIEW_MM)
    return bool((corners < 0).any() or (corners >= picture.shape[1::-1]).any())


def _colourless(picture: Picture) -> bool:
    """Whether the picture is greyscale, in which every tile would pass for black or white.

    A colour camera's noise is never quite grey.
    """
    samples = picture[::128, ::128], picture[::16, ::16]  # the first mostly settles it
    return all((sample == sample[..., :1]).all() for sample in samples)
