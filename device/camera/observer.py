"""Feeds a source's frames to the vision code, and carries out requests."""

import queue
import time
from collections.abc import Callable, Iterable

import cv2

from brickref.device.camera import messages as m
from brickref.device.camera.pace import Pace
from brickref.device.camera.photographer import Photographer
from brickref.device.camera.previews import Previews, photo
from brickref.device.camera.recorder import Recorder
from brickref.device.camera.sources import Source
from brickref.vision.facts import Sighting, Stirred
from brickref.vision.watcher import Watcher


class Observer:
    def __init__(
        self, source: Source, report: Callable[[m.CameraReport], None], fov: float | None, orders: m.Orders
    ) -> None:
        self._source = source
        self._report = report
        self.pace = Pace(source.fps, adapts=source.live)
        self._watcher = Watcher(fps=source.fps, fov=fov or source.fov)
        self._previews = Previews()
        self._photographer = Photographer(self._watcher)
        self._started = False
        self._recorder: Recorder | None = None
        self._failures: queue.SimpleQueue[str] = queue.SimpleQueue()  # from the recorder's thread
        self._ghosts = orders.last_ghosts
        self._orders = m.Orders()
        self._watcher.field.restore(orders.last_figures, orders.last_ghosts)
        self._obey(orders)

    def step(self) -> None:
        """Reads one frame. Raises `CameraTrouble` if there is none."""
        first, self._started = not self._started, True
        full, began = self._source.read(), time.monotonic()
        size = self.pace.size_for(full.shape[1], full.shape[0])
        frame = full if size == full.shape[1::-1] else cv2.resize(full, size)
        if first:
            height, width = frame.shape[:2]
            self._report(m.CameraStatus("watching", detail=f"{self._source.name}, {width}x{height}"))
        at = began if self._source.live else None
        sightings = self._watcher.feed(frame, at)
        self._tell(self._photographer.follow(full, full.shape[1] / size[0], sightings))
        self._tell(sightings)
        self._tell(self._previews.due(frame, self._watcher.field, sightings))
        self._tell_ghosts()
        if self._recorder:
            self._recorder.add(frame, at, moving=self._previews.moving)
        while not self._failures.empty():
            self._report(m.RecordingFailed(self._failures.get()))
        self.pace.note_plate(self._watcher.plate, too_far=self._watcher.field.too_far)
        self.pace.note(began, time.monotonic(), reading=first or any(each != Stirred(True) for each in sightings))

    def handle(self, request: m.CameraRequest) -> None:
        watcher = self._watcher
        match request:
            case m.Orders():
                self._obey(request)
            case m.StudyMisread(id, die, really):
                learnt = watcher.corrections
                if correction := watcher.correct(die, really):
                    self._report(m.MisreadStudied(id, correction))
                watcher.corrections = learnt  # the table may have undone it by now, and will say
            case m.Photograph():
                self._tell(self._photographer.answer(request))
            case m.Portrait(figure, token):
                self._report(m.PhotoTaken(token, photo(watcher.field.portrait(figure))))
            case m.SaveRecording(correction):
                if self._recorder:
                    self._recorder.save(correction)
            case m.AddFigure() | m.MoveFigure() | m.RemoveFigure() | m.AllScenery() | m.PutBack() | m.ForgetGhosts():
                self._tell(self._correct(request))
                self._tell_ghosts()
            case _:
                self._source.simulate(request, watcher.plate)

    def _obey(self, orders: m.Orders) -> None:
        watcher, before, self._orders = self._watcher, self._orders, orders
        watcher.expect(orders.tiles)
        watcher.await_dice(orders.dice)
        watcher.finds_models, watcher.finds_structures = False, orders.structures
        watcher.taught, watcher.corrections = orders.taught, orders.corrections
        self._tell(watcher.field.await_figures(orders.figures))
        self._previews.want(orders)
        if orders.teach is None:
            watcher.stop_teaching()
        elif orders.teach != before.teach:
            watcher.teach(orders.teach)
        if orders.record_into != before.record_into:
            self._recorder = Recorder(orders.record_into, self._failures.put) if orders.record_into else None
        if before.aim and not orders.aim:
            self._source.settle()

    def _correct(self, correction: m.FigureCorrection) -> list[Sighting]:
        field = self._watcher.field
        match correction:
            case m.AddFigure(at):
                return field.add(at)
            case m.MoveFigure(figure, at):
                return field.move(figure, at)
            case m.RemoveFigure(figure):
                return field.remove(figure)
            case m.AllScenery():
                return field.all_scenery()
            case m.PutBack(ids):
                return [sighting for id in ids for sighting in field.take_back(id)]
            case m.ForgetGhosts():
                return field.forget_ghosts()

    def _tell_ghosts(self) -> None:
        if (ghosts := self._watcher.field.ghosts) != self._ghosts:
            self._ghosts = ghosts
            self._report(m.GhostsKnown(ghosts))

    def _tell(self, reports: Iterable[m.CameraReport]) -> None:
        for report in reports:
            self._report(report)
