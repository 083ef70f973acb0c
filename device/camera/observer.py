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
from brickref.device.camera.table_test import Filming
from brickref.vision.facts import Picture, PlateGone, Sighting, Stirred
from brickref.vision.watcher import Watcher


class Observer:
    def __init__(
        self, source: Source, report: Callable[[m.CameraReport], None], fov: float | None, orders: m.Orders
    ) -> None:
        self._source = source
        self._report = report
        self.pace = Pace(source.fps, adapts=source.live)
        self._fov = fov or source.fov
        self._previews = Previews()
        self._test: Filming | None = None
        self._started = False
        self._recorder: Recorder | None = None
        self._failures: queue.SimpleQueue[str] = queue.SimpleQueue()  # from the threads that write recordings
        self._orders = m.Orders()
        self._start_afresh(orders)
        self._obey(orders)

    def _start_afresh(self, orders: m.Orders) -> None:
        self._watcher = Watcher(fps=self._source.fps, fov=self._fov)
        self._photographer = Photographer(self._watcher)
        self._ghosts = orders.last_ghosts
        self._watcher.field.restore(orders.last_figures, orders.last_ghosts)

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
        sightings = self._film(self._test, frame, at) if self._test else self._watch(full, frame, at)
        field = self._watching.field
        self._tell(self._previews.due(frame, field, sightings))
        if self._recorder and not self._test:
            self._recorder.add(frame, at, moving=self._previews.moving)
        while not self._failures.empty():
            self._report(m.RecordingFailed(self._failures.get()))
        self.pace.note_plate(field.plate, too_far=field.too_far)
        self.pace.note(began, time.monotonic(), reading=first or any(each != Stirred(True) for each in sightings))

    @property
    def _watching(self) -> Watcher:
        """The watcher that gets the frames."""
        return self._test.tester.watcher if self._test else self._watcher

    def _watch(self, full: Picture, frame: Picture, at: float | None) -> list[Sighting]:
        sightings = self._watcher.feed(frame, at)
        self._tell(self._photographer.follow(full, full.shape[1] / frame.shape[1], sightings))
        self._tell(sightings)
        self._tell_ghosts()
        return sightings

    def _film(self, test: Filming, frame: Picture, at: float | None) -> list[Sighting]:
        sightings, seen = test.feed(frame, at)
        self._tell(each for each in (*sightings, seen) if isinstance(each, Stirred | m.SeenInTest))
        return sightings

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
            case m.SaveTest(answers):
                if self._test:
                    self._test.keep(answers)
            case m.AddFigure() | m.MoveFigure() | m.RemoveFigure() | m.AllScenery() | m.PutBack() | m.ForgetGhosts():
                self._tell(self._correct(request))
                self._tell_ghosts()
            case _:
                self._source.simulate(request, self._watching.plate)

    def _obey(self, orders: m.Orders) -> None:
        if orders.test != self._orders.test:
            self._change_test(orders)
        watcher, before, self._orders = self._watcher, self._orders, orders
        watcher.expect(orders.tiles)
        watcher.await_dice(orders.dice)
        watcher.finds_models, watcher.finds_structures = orders.models, orders.structures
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

    def _change_test(self, orders: m.Orders) -> None:
        """The games' watcher sees nothing of a test. Afterwards it begins as after a restart, from the last figures."""
        if self._test:
            self._test.close()
        self._test = None
        if orders.test:
            self._start_afresh(orders)
            self._report(PlateGone())
            self._test = Filming(orders.test, self._source.fps, self._fov, self._failures.put)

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
