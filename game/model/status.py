"""What the device has told the game about the world. None of it is saved, and none of it changes the revision."""

import re
from typing import Literal

from brickref.game.model.bricks import Structure
from brickref.game.model.text import Text, text, verbatim
from brickref.game.model.values import Frozen, Spot

CameraState = Literal["none", "starting", "waiting", "moving", "not_sure"]
Doubt = Literal["unclear", "glare", "cocked", "cut_off", "not_thrown"]

CAMERA_VIEW = "camera-"  # begins the name of a `CameraOffer`'s photo


class Tile(Frozen, frozen=True):
    """A face as the camera sees it. `colour` can be a taught name, and is None on an ordinary die."""

    colour: str | None = None
    printed: bool = False
    value: int | None = None


class SeenDie(Frozen, frozen=True):
    """A die that the camera saw.

    If it is not sure, `tile` is None, `doubt` says why, and `likely` has the best first.
    """

    tile: Tile | None
    doubt: Doubt | None = None
    likely: tuple[Tile, ...] = ()
    id: int | None = None  # by which the camera knows it again, if it was misread


class Check(Frozen, frozen=True):
    """One line of the check-up. `finding` gives the fix if it is not `ok`."""

    part: Text
    ok: bool
    finding: Text


class OwnWifi(Frozen, frozen=True):
    """The network that the table offers where it knows no other."""

    name: str
    password: str


class Wifi(Frozen, frozen=True):
    state: Text | None = None  # None on a computer that looks after its own network
    own: OwnWifi | None = None  # only while it is on offer
    can_search: bool = False  # it knows a network, for which it could leave its own


class CameraOffer(Frozen, frozen=True):
    """A camera that the family can choose. `photo` names the picture of what it sees."""

    key: str
    label: Text
    photo: str
    in_use: bool = False


class Status(Frozen, frozen=True):
    laptop: bool = False  # the table is a program in a window, with no pins, and nothing to switch off
    camera: CameraState = "none"
    cameras: tuple[CameraOffer, ...] = ()
    camera_chosen: bool = True  # else the first that is found is used
    advice: tuple[str, ...] | None = None  # on aiming; None until the camera has looked
    taught: tuple[str, ...] = ()
    corrections: int = 0  # that the camera has learnt from
    checks: tuple[Check, ...] = ()
    structures: tuple[Structure, ...] = ()  # all that stands on the plate, other than figures and dice
    voice_percent: int = 100  # less only while the natural voice is being fetched
    problems: dict[str, tuple[Text, ...]] = {}  # by the part that has them
    mishaps: dict[str, float] = {}  # the parts whose problem will go away by itself, and when it came
    join_url: str = ""  # holds the join code, so only the table's own screen sees it
    logins: tuple[Text, ...] = ()  # likewise
    wifi: Wifi = Wifi()  # likewise

    @property
    def built(self) -> tuple[Spot, ...]:
        """The middles of all the studs on which bricks stand."""
        return tuple(spot for structure in self.structures for spot in structure.footprint)


def taught_tile_name(name: str) -> Text:
    """A new tile is stored as "tile 1" in every language, since house rules refer to it by that name."""
    numbered = re.fullmatch(r"tile (\d+)", name)
    return text("taught_tile", number=numbered[1]) if numbered else verbatim(name)
