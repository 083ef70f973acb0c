"""Minifigures, microfigures and the hand that moves them. Figures face +y until they are turned."""

from dataclasses import dataclass
from typing import Literal

from brickref.device.simulator.colours import Colour
from brickref.device.simulator.lens import rotation
from brickref.device.simulator.solids import Solid, box, loft, rectangle, rod, spindle
from brickref.device.simulator.things import STUD_RADIUS_MM, Thing

Weapon = Literal["sword", "spear", "shield"]


@dataclass(frozen=True, kw_only=True)
class Minifigure(Thing):
    """40 mm tall, on two studs. `at` is the middle of its feet, even when it is `lying` on its back."""

    torso: Colour = "red"
    legs: Colour = "blue"
    skin: Colour = "yellow"
    hat: Colour | None = None
    cape: Colour | None = None
    weapon: Weapon | None = None
    lying: bool = False

    @property
    def clicks_on(self) -> bool:
        return not self.lying

    def solids(self) -> list[Solid]:
        parts = [*self._body(), *self._gear()]
        return [part.moved((0, 0, 4), rotation("x", 90)) for part in parts] if self.lying else parts

    def _body(self) -> list[Solid]:
        parts = [
            box(self.legs, (15.2, 7.2, 3.2), (0, 0, 12.8)),
            loft(self.torso, (16, rectangle(15.4, 7.8)), (28.8, rectangle(11.4, 7.8))),
            spindle(self.skin, [(29, 3.6), (30.6, 5.1), (36.6, 5.1), (38.2, 3.8)]),
            spindle(self.skin, [(38.2, STUD_RADIUS_MM), (40, STUD_RADIUS_MM)]),
        ]
        for side in (-1, 1):
            parts += [
                box(self.legs, (7.2, 7.8, 3.2), (side * 4, 0, 0)),
                box(self.legs, (7.0, 5.8, 9.6), (side * 4, -1, 3.2)),
                rod(self.torso, (side * 7.2, 0, 25.5), (side * 9.6, 3.5, 19), 2.4),
                rod(self.skin, (side * 9.7, 5.5, 18), (side * 9.7, 8.5, 17.5), 1.5, 2.3),
            ]
        return parts

    def _gear(self) -> list[Solid]:
        parts = []
        if self.hat:
            parts.append(spindle(self.hat, [(35, 6.3), (39, 6.2), (41.5, 4.4), (42.6, 1.8)]))
        if self.cape:
            hem, collar = rectangle(22, 0.6) - (0, 10), rectangle(11, 0.6) - (0, 4.4)
            parts.append(loft(self.cape, (5, hem), (29, collar)))
        if self.weapon == "sword":
            parts.append(rod("grey", (-9.7, 7.5, 15), (-9.7, 21, 39), 1.7, 0.8))
        elif self.weapon == "spear":
            parts.append(rod("brown", (-9.7, 4, 2), (-9.7, 19, 60), 1.5))
        elif self.weapon == "shield":
            parts.append(box("dark grey", (14, 1.6, 19), (8, 12, 8)))
        return parts


@dataclass(frozen=True, kw_only=True)
class Microfigure(Thing):
    """The one-piece figure of the LEGO board games, on a single stud."""

    colour: Colour = "red"

    def solids(self) -> list[Solid]:
        return [
            box(self.colour, (7.6, 7.4, 4.5)),
            loft(self.colour, (4.5, rectangle(7.8, 5.6, 1.5)), (10.5, rectangle(7.4, 5.2, 1.5))),
            spindle(self.colour, [(10.5, 2.8), (11.5, 3.7), (15, 3.7), (16, 3.0)]),
            spindle(self.colour, [(16, STUD_RADIUS_MM), (17.7, STUD_RADIUS_MM)]),
        ]


@dataclass(frozen=True, kw_only=True)
class Hand(Thing):
    """`at` is between its fingertips. The arm reaches in from +y until it is turned."""

    skin: Colour = "skin"
    sleeve: Colour = (60, 70, 110)
    raised: float = 40.0

    def solids(self) -> list[Solid]:
        fingers = [
            rod(self.skin, (x, tip, 8), (1.2 * x, 68, 26), 7, 8.5) for x, tip in ((-18, 2), (-3, -6), (12, 0), (26, 16))
        ]
        palm = loft(self.skin, (14, rectangle(72, 84, 20)), (30, rectangle(76, 88, 22)), (40, rectangle(56, 70, 18)))
        return [
            *fingers,
            palm.moved((4, 100, 0)),
            rod(self.skin, (-48, 48, 10), (-26, 112, 24), 8, 12),
            rod(self.skin, (4, 135, 28), (4, 210, 38), 23, 26),
            rod(self.sleeve, (4, 220, 40), (4, 560, 70), 32, 40),
        ]
