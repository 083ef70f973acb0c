"""Keeps the camera doing what the table needs now, and tells the table what it sees."""

import itertools
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

from brickref.device.camera import messages, translation
from brickref.device.camera.chooser import Chooser
from brickref.device.camera.corrections import Corrections
from brickref.device.camera.portraits import Portraits
from brickref.device.camera.taught import TaughtTiles
from brickref.device.files import table_test
from brickref.device.parts import Inbox, Pictures, Update
from brickref.device.settings import model
from brickref.game.model import requests, signals
from brickref.game.model.bricks import SeenModel
from brickref.game.model.camera import CameraOrders
from brickref.game.model.events import Event, Undone
from brickref.game.model.plate import Plate
from brickref.game.model.status import CameraState
from brickref.game.model.text import Text, text
from brickref.vision import facts

_STATES: dict[messages.State, CameraState] = {"starting": "starting", "watching": "waiting"}


class CameraHandle(Protocol):
    def ask(self, request: messages.CameraRequest | messages.Switch) -> None: ...

    def close(self) -> None: ...


class CameraLink:
    """Passes the table's orders to the camera, and the camera's reports to the inbox.

    `camera` is `Camera`, or `SteppedCamera` on a fake clock. The main loop and the camera's thread both call.
    """

    def __init__(
        self,
        camera: Callable[..., CameraHandle],
        settings: model.CameraSettings,
        plate: Plate,
        data: Path,
        inbox: Inbox,
        pictures: Pictures,
    ) -> None:
        self.always_live = False  # the demo shows its pretend table all the time
        self.wants_advice = False  # the check-up judges the view without showing it
        self.advice: tuple[str, ...] | None = None  # None unless it is up to date
        self.status = messages.CameraStatus("starting")
        self.speed: messages.CameraSpeed | None = None
        self._inbox, self._pictures = inbox, pictures
        self._taught, self._corrections, self._portraits = (
            TaughtTiles(data),
            Corrections(data),
            Portraits(data, pictures),
        )
        self._recordings = data.absolute() / "recordings"
        self._tests = table_test.folder_in(data.absolute())
        table_test.delete_drafts(self._tests)
        self._disk = ThreadPoolExecutor(1, "camera files")
        self._lock = threading.Lock()
        self._wanted = CameraOrders()
        self._figures = tuple(map(translation.remembered_figure, plate.figures))
        self._photos: dict[str, requests.TakePhoto | requests.TakePortrait] = {}
        self._tokens = itertools.count()
        self._run = ""  # begins each model's id, since every process of the camera counts its models from 1
        self._chooser = Chooser(settings.source, data, inbox, pictures)
        self._running = messages.Switch(settings.source)
        self._ever_seen = False
        self._saved = self._corrections.content
        self._report_taught()
        self._report_corrections()
        self._sent = self._orders()
        with self._lock:  # the camera may report before it has been handed over
            fov = settings.fov or None
            self.handle = camera(settings.source, self._hear, self._sent, fov=fov, mains_hz=settings.mains_hz)

    def follow(self, update: Update) -> None:
        with self._lock:
            if update.camera.test != self._wanted.test:
                self._run = secrets.token_hex(4)  # after a test, the camera counts its models from 1 again
            self._wanted = orders = update.camera
            for misread in self._corrections.follow(orders.misreads):
                self.handle.ask(misread)
            fixes = [event for event in update.events if isinstance(event, requests.Misread | requests.CorrectCamera)]
            if orders.record and fixes and Undone() not in update.events:
                self.handle.ask(messages.SaveRecording(", ".join(map(repr, fixes))))
            for event in update.events:
                self._carry_out(event)
            self._catch_up()

    def close(self) -> None:
        self.handle.close()
        self._disk.shutdown()
        table_test.delete_drafts(self._tests)

    def _orders(self) -> messages.Orders:
        wanted = self._wanted
        return messages.Orders(
            live=wanted.live or self.always_live,
            plate=wanted.plate,
            models=wanted.models,
            structures=wanted.structures,
            aim=wanted.aim,
            check=self.wants_advice or wanted.test is not None,
            test=messages.TableTestOrders(wanted.test, self._tests) if wanted.test else None,
            record_into=self._recordings if wanted.record else None,
            tiles=translation.expected_tiles(wanted.tiles),
            dice=translation.awaited_dice(wanted),
            teach=wanted.teach,
            taught=self._taught.faces,
            corrections=self._corrections.dice,
            figures=translation.awaited_figures(wanted),
            last_figures=self._figures,
            last_ghosts=self._corrections.content.ghosts,
        )

    def _catch_up(self) -> None:
        """Sends the orders and saves the corrections, if they have changed, and drops what is wanted no longer."""
        if (orders := self._orders()) != self._sent:
            self._sent = orders
            self.handle.ask(orders)
        if (switch := self._chooser.switch(survey=self._wanted.survey)) != self._running:
            self._running = switch
            self.handle.ask(switch)
        if not switch.survey:
            self._chooser.end_survey()
        if self._corrections.content != self._saved:
            self._saved = self._corrections.content
            self._disk.submit(self._save_corrections)
        if not (orders.aim or orders.check):
            self.advice = None
        # A picture can still be on its way from the camera when the table stops showing it.
        for name, wanted in (("live", orders.live), ("plate", orders.plate)):
            if not wanted and self._pictures.get(name):
                self._pictures.put(name, None)
        while self._photos and self.status.state not in ("starting", "watching"):
            self._disk.submit(self._keep_photo, self._photos.popitem()[1], None)

    def _carry_out(self, event: Event) -> None:
        match event:
            case requests.CorrectCamera(correction):
                self.handle.ask(translation.correction(correction))
            case requests.UseCamera(key):
                self._chooser.choose(key)
                self._disk.submit(self._chooser.save)
            case requests.ForgetCorrections():
                self._corrections.forget()
                self.handle.ask(messages.ForgetGhosts())
            case requests.KeepTest(answers):
                self.handle.ask(messages.SaveTest(answers))
            case requests.ForgetTile(name):
                self._taught.forget(name)
                self._disk.submit(self._save_taught)
            case requests.DropPortrait(key):
                self._disk.submit(self._portraits.keep, key, None)
            case requests.TakePhoto():
                self._photograph(event)
            case requests.TakePortrait(figure):
                self.handle.ask(messages.Portrait(figure, self._token(event)))

    def _photograph(self, request: requests.TakePhoto) -> None:
        run, _, number = (request.model or "").partition("-")
        if request.model and run != self._run:
            self._disk.submit(self._keep_photo, request, None)
        else:
            self.handle.ask(messages.Photograph(self._token(request), int(number) if number else request.region))

    def _token(self, request: requests.TakePhoto | requests.TakePortrait) -> str:
        token = str(next(self._tokens))
        self._photos[token] = request
        return token

    def _hear(self, report: messages.CameraReport) -> None:
        """Handles one report. It runs on the camera's thread."""
        with self._lock:
            self._take_in(report)
            self._catch_up()

    def _take_in(self, report: messages.CameraReport) -> None:
        match report:
            case messages.CameraStatus():
                self._status_changed(report)
            case messages.CamerasFound() | messages.CameraView():
                self._chooser.hear(report)
            case messages.CameraSpeed():
                self.speed = report
            case messages.AimAdvice(advice):
                self.advice = advice
                self._inbox.put(signals.Report(advice=advice))
            case messages.LivePicture(jpeg):
                self._pictures.put("live", jpeg)
            case messages.PlatePicture(jpeg):
                self._pictures.put("plate", jpeg)
            case messages.PhotoTaken(token, jpeg):
                if request := self._photos.pop(token, None):
                    self._disk.submit(self._keep_photo, request, jpeg)
            case messages.MisreadStudied():
                self._corrections.studied(report)
            case messages.GhostsKnown(ghosts):
                self._corrections.keep_ghosts(ghosts)
            case messages.SeenInTest():
                self._inbox.put(translation.seen_in_test(report))
            case messages.RecordingFailed(cause):
                self._trouble("recording", text("recording_failed", cause=cause), mishap=True)
            case _:
                self._sighted(report)

    def _sighted(self, sighting: facts.Sighting) -> None:
        put = self._inbox.put
        match sighting:
            case facts.Stirred(moving):
                put(signals.Report(camera="moving" if moving else "waiting"))
            case facts.Rolled(dice):
                put(signals.SawDice(tuple(translation.seen_die(die, self._corrections.number(die)) for die in dice)))
            case facts.PlateSeen((across, down)):
                put(signals.SawPlate((int(across), int(down))))
            case facts.PlateGone():
                self._lose_plate()
            case facts.FiguresSeen(figures):
                self._figures = figures
                put(signals.SawFigures(tuple(map(translation.seen_figure, figures))))
            case facts.ModelSeen(id, _, footprint, sure) if sure:  # nobody wants the photo of a stray brick
                put(signals.SawModel(SeenModel(f"{self._run}-{id}", footprint)))
            case facts.StructuresSeen(structures, added, cleared):
                put(signals.SawStructures(tuple(map(translation.seen_structure, structures)), added, cleared))
            case facts.Taught():
                put(signals.Learned(sighting.rolls, sighting.needed, sighting.alike))
                if sighting.face:
                    self._taught.learn(sighting.face)
                    self._disk.submit(self._save_taught)

    def _status_changed(self, status: messages.CameraStatus) -> None:
        self.status, self.speed, self._run = status, None, secrets.token_hex(4)
        self._ever_seen |= status.state == "watching"
        self._inbox.put(signals.Report(camera=_STATES.get(status.state, "none")))
        # A table that never had a camera already says "no camera", and need not nag.
        by_choice = self._chooser.source == "auto" and not self._ever_seen and status.cause == "not_found"
        self._trouble("camera", text(f"camera_{status.cause}") if status.cause and not by_choice else None)
        if status.state != "watching":
            self._lose_plate()
            self._pictures.put("live", None)
            table_test.delete_drafts(self._tests)

    def _lose_plate(self) -> None:
        self._pictures.put("plate", None)
        self._inbox.put(signals.SawPlate(None))

    def _keep_photo(self, request: requests.TakePhoto | requests.TakePortrait, jpeg: bytes | None) -> None:
        if isinstance(request, requests.TakePortrait):
            self._portraits.keep(request.key, jpeg)
            return
        self._inbox.put(signals.Photographed(requests.KeepPhoto(request, jpeg)))

    def _save_taught(self) -> None:
        self._taught.save()
        self._report_taught()

    def _report_taught(self) -> None:
        self._inbox.put(signals.Report(taught=tuple(face.name for face in self._taught.faces)))
        self._trouble("taught tiles", self._taught.problem, mishap=self._taught.was_damaged)

    def _save_corrections(self) -> None:
        self._corrections.save()
        self._report_corrections()

    def _report_corrections(self) -> None:
        self._inbox.put(signals.Report(corrections=self._corrections.count))
        self._trouble("corrections", self._corrections.problem, mishap=self._corrections.was_damaged)

    def _trouble(self, part: str, problem: Text | None, *, mishap: bool = False) -> None:
        self._inbox.put(signals.Trouble(part, (problem,) if problem else (), mishap))
