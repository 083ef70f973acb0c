"""Puts the parts together round the main loop. `play`, `demo` and the tests differ only in their `RunOptions`."""

import gc
import secrets
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from brickref.device import games
from brickref.device.app import upkeep_routes, wifi_routes
from brickref.device.app.announcer import Announcer
from brickref.device.app.broker import Broker
from brickref.device.app.loop import FRAME_S, Loop
from brickref.device.app.stop_signal import StopSignal
from brickref.device.camera.link import CameraHandle, CameraLink
from brickref.device.camera.supervisor import Camera
from brickref.device.files.data_folder import claimed
from brickref.device.gpio import Controls
from brickref.device.gpio.button import BigButton
from brickref.device.parts import Inbox, Part, Pictures
from brickref.device.settings import Settings, SettingsKeeper
from brickref.device.storage import Saver
from brickref.device.storage.database import Saved
from brickref.device.web import Phones
from brickref.device.wifi.link import WifiLink
from brickref.game import new_table
from brickref.game.model.signals import Press, Report, Started, Tick, Trouble
from brickref.game.model.status import Check
from brickref.game.model.text import Text

AnyPart = TypeVar("AnyPart", bound=Part)


@dataclass(frozen=True)
class RunOptions:
    data: Path
    settings: Settings
    settings_problems: tuple[Text, ...] = ()
    welcome: bool = False  # walk a new table through its first start
    seed: int = field(default_factory=lambda: secrets.randbits(62))
    clock: Callable[[], float] = time.monotonic
    camera: Callable[..., CameraHandle] = Camera
    pin_factory: Any = None
    laptop: bool = False  # leave out whatever is only for a Pi
    wifi_socket: str = ""  # of the Wi-Fi service; with none, the table leaves the network alone


class Referee:
    """The whole table but its screen. Use it in a `with` block."""

    def __init__(self, options: RunOptions) -> None:
        self.options, self.inbox, self.pictures = options, Inbox(), Pictures()
        self.check_up: Callable[[], tuple[Check, ...]] = tuple  # until the table has a doctor
        with ExitStack() as self._closing:
            self._closing.enter_context(claimed(options.data))
            self._assemble(options, self.inbox)
            self._closing = self._closing.pop_all()

    def _assemble(self, options: RunOptions, inbox: Inbox) -> None:
        data, settings = options.data, options.settings
        saver = Saver(data, inbox)
        self._closing.callback(saver.close)
        saved = saver.found or Saved(new_table(seed=options.seed))
        self.loop = Loop(saved, inbox, saver, options.clock)
        self.loop.announcer = Announcer(games.offers("reactions", "REACTIONS"))
        self._closing.callback(self.loop.close)
        inbox.put(Started(settings.preferences, first_time=options.welcome and saver.found is None))
        inbox.put(Report(laptop=options.laptop))
        inbox.put(Trouble("settings", options.settings_problems))

        # The buzzer comes first, so that nothing else can delay it.
        button = BigButton(lambda hold: inbox.put(Press(hold)), lambda: inbox.put(Tick()), options.clock)
        self.controls = self.add(Controls(button, settings.pins, options.clock, options.pin_factory))
        self.loop.pollers.append(self.controls.poll)
        inbox.put(Trouble("pins", self.controls.problems))

        self.add(SettingsKeeper(data, inbox, settings.preferences))
        if saved.version == 1:  # nothing is saved before the loop turns, so a power cut here only repeats this
            upgrades = games.offers("upgrade", "upgrade_files").values()
            inbox.put(Trouble("upgrade", tuple(remark for each in upgrades for remark in each(data)), mishap=True))
        for keeper in games.offers("files", "keeper").values():
            self.add(keeper(data, inbox))
        for album in games.offers("album", "Album").values():
            self.add(album(data, self.pictures))
        self.broker = self.add(Broker(settings, data, inbox))
        self.camera = self.add(
            CameraLink(options.camera, settings.camera, saved.table.plate, data, inbox, self.pictures)
        )
        self.wifi = self.add(WifiLink(options.wifi_socket, inbox)) if options.wifi_socket else None
        routes = (
            partial(upkeep_routes.routes, self.broker, lambda: self.check_up()),
            partial(wifi_routes.routes, self.wifi),
            *games.routes(),
        )
        self.phones = self.add(
            Phones(inbox, self.pictures, data, settings.phones.address, routes=routes, pages=games.pages())
        )
        if self.wifi:
            self.wifi.start(self.phones.page_is_open)

    def add(self, part: AnyPart) -> AnyPart:
        self.loop.parts.append(part)
        self._closing.callback(part.close)
        return part

    def run(self, stop: StopSignal) -> None:
        gc.freeze()  # or each full collection would stop the table for a frame or two, to go through the modules
        while not stop.asked:
            self.loop.turn(FRAME_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()
