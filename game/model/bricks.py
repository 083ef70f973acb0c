"""What the camera sees of the things that players build. A footprint is the middles of the studs under something."""

from brickref.game.model.values import Colour, Frozen, Spot


class SeenModel(Frozen, frozen=True):
    """Something that was newly built or put down. It keeps its `id` while it is built on where it stands."""

    id: str
    footprint: tuple[Spot, ...] = ()  # empty beside the plate


class Structure(Frozen, frozen=True):
    """Bricks that stand together on the plate, and their main colour."""

    footprint: tuple[Spot, ...]
    colour: Colour

    @property
    def corners(self) -> tuple[Spot, Spot]:
        """The least x and y that it covers, and the most."""
        xs, ys = zip(*self.footprint, strict=True)
        return (min(xs) - 0.5, min(ys) - 0.5), (max(xs) + 0.5, max(ys) + 0.5)
