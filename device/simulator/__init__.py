"""A simulated table: describe a `Scene` in millimetres, and `render` it as the camera would see it."""

from brickref.device.simulator.dice import D6, FACES, Face, LegoDie
from brickref.device.simulator.figures import Hand, Microfigure, Minifigure
from brickref.device.simulator.film import Film, Landing
from brickref.device.simulator.hardships import Hardships
from brickref.device.simulator.lens import Lens
from brickref.device.simulator.models import MODELS, Card, Model, Mug
from brickref.device.simulator.render import render
from brickref.device.simulator.scene import Baseplate, Light, Scene, pips_between
from brickref.device.simulator.scenery import (
    SADDLE_MM,
    Barrel,
    Brick,
    Horse,
    Pawn,
    Roof,
    RoundBrick,
    Tray,
    Tree,
    heap,
    rider,
)
from brickref.device.simulator.things import Thing
from brickref.device.simulator.tops import Mat, Swatch, TableTop
from brickref.device.simulator.variety import NoRoom, dice_spots, plate_spot, random_figure, random_scene

__all__ = [
    "D6",
    "FACES",
    "MODELS",
    "SADDLE_MM",
    "Barrel",
    "Baseplate",
    "Brick",
    "Card",
    "Face",
    "Film",
    "Hand",
    "Hardships",
    "Horse",
    "Landing",
    "LegoDie",
    "Lens",
    "Light",
    "Mat",
    "Microfigure",
    "Minifigure",
    "Model",
    "Mug",
    "NoRoom",
    "Pawn",
    "Roof",
    "RoundBrick",
    "Scene",
    "Swatch",
    "TableTop",
    "Thing",
    "Tray",
    "Tree",
    "dice_spots",
    "heap",
    "pips_between",
    "plate_spot",
    "random_figure",
    "random_scene",
    "render",
    "rider",
]
