"""What the parts get in place of the table itself."""

from functools import cached_property

import msgspec
from msgspec.structs import replace

from brickref.device.i18n import Words
from brickref.device.parts.announcements import Announcement
from brickref.game.model.camera import CameraOrders
from brickref.game.model.events import Event
from brickref.game.model.rules import PUBLIC, Viewer
from brickref.game.model.snapshot import PlayerPage, Snapshot
from brickref.game.model.standings import Secret
from brickref.game.table import player_pages
from brickref.game.table.state import Table
from brickref.game.table.view import camera_orders, secrets, view


class TableUpdate:
    """An `Update` that builds each value when it is first asked for. It does no harm if two threads both build one."""

    def __init__(self, table: Table, events: tuple[Event, ...] = ()) -> None:
        self.table, self.events = table, events
        self.preferences, self.status, self.plate = table.preferences, table.status, table.plate
        self.menu = table.menu
        self.announcement: Announcement | None = None  # the loop fills it in before any part sees it
        self._snapshots: dict[Viewer, Snapshot] = {}
        self._secrets: dict[Viewer, tuple[Secret, ...]] = {}
        self._json: dict[Viewer, bytes] = {}

    @property
    def public(self) -> Snapshot:
        return self.snapshot(PUBLIC)

    @cached_property
    def camera(self) -> CameraOrders:
        return camera_orders(self.table, self.public)

    def secrets(self, viewer: Viewer) -> tuple[Secret, ...]:
        if viewer not in self._secrets:
            self._secrets[viewer] = secrets(self.table, viewer)
        return self._secrets[viewer]

    def player_page(self, name: str) -> PlayerPage | None:
        return player_pages.page(self.table, name)

    def snapshot(self, viewer: Viewer) -> Snapshot:
        viewer = self._sees_as(viewer)
        if viewer not in self._snapshots:
            self._snapshots[viewer] = (
                view(self.table, viewer)
                if viewer.seat is None
                else replace(self.snapshot(Viewer(viewer.kind)), secrets=self.secrets(viewer))
            )
        return self._snapshots[viewer]

    def json(self, viewer: Viewer) -> bytes:
        viewer = self._sees_as(viewer)
        if viewer not in self._json:
            self._json[viewer] = msgspec.json.encode(Words(self.preferences.language).spell(self.snapshot(viewer)))
        return self._json[viewer]

    def _sees_as(self, viewer: Viewer) -> Viewer:
        """The viewer whose snapshot this one can share: a seat with no secret sees the same as no seat."""
        seatless = Viewer(viewer.kind)
        return seatless if viewer == seatless or self.secrets(viewer) == self.snapshot(seatless).secrets else viewer
