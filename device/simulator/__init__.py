"""A simulated table: describe a `Scene` in millimetres, and `render` it as the camera would see it."""

from brickref.device.simulator.dice import D6, FACES, Face, LegoDie
from brickref.device.simulator.figures import Hand, Microfigure, Minifigure
from brickref.device.simulator.film import Film
from brickref.device.simulator.lens import Lens
from brickref.device.simulator.render import render
from brickref.device.simulator.scene import Baseplate, Light, Scene, TableTop, pips_between
from brickref.device.simulator.scenery import SADDLE_MM, Brick, Horse, Roof, Tray, Tree, heap
from brickref.device.simulator.things import Thing
from brickref.device.simulator.variety import NoRoom, dice_spots, plate_spot, random_figure, random_scene

__all__ = [
    "D6",
    "FACES",
    "SADDLE_MM",
    "Baseplate",
    "Brick",
    "Face",
    "Film",
    "Hand",
    "Horse",
    "LegoDie",
    "Lens",
    "Light",
    "Microfigure",
    "Minifigure",
    "NoRoom",
    "Roof",
    "Scene",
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
]
