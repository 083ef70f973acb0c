"""The camera without a process or a clock, for fake-clock tests and a demo that plays itself."""

from collections.abc import Callable
from dataclasses import replace

from brickref.device.camera.choice import CameraChoice
from brickref.device.camera.messages import CameraReport, CameraRequest, CameraStatus, Orders, Switch
from brickref.device.camera.observer import Observer
from brickref.device.camera.sources import CameraTrouble, Source, open_source
from brickref.device.camera.survey import survey


class SteppedCamera:
    """Like `Camera`, but nothing happens, and nothing is reported, until `step` is called."""

    def __init__(
        self,
        source: str,
        report: Callable[[CameraReport], None],
        orders: Orders,
        *,
        fov: float | None = None,
        mains_hz: int = 50,
        seed: int | None = 0,
    ) -> None:
        self._choice = CameraChoice(source, fov, mains_hz, seed)
        self._report = report
        self._orders = orders
        self._requests: list[CameraRequest] = []
        self._started = False
        self._source: Source | None = None
        self._observer: Observer | None = None

    @property
    def busy(self) -> bool:
        """Whether requests are waiting, or the simulated table or the recording has more to show."""
        return not self._started or bool(self._requests) or (self._source is not None and self._source.busy)

    def ask(self, request: CameraRequest | Switch) -> None:
        if isinstance(request, Switch):
            self.close()
            self._choice, self._started = replace(self._choice, source=request.source, survey=request.survey), False
        else:
            self._requests.append(request)

    def step(self) -> None:
        """Handles one frame, a tenth of a second at the table, and then what has been asked."""
        try:
            if not self._started:
                self._start()
            if self._observer:
                self._observer.step()
        except CameraTrouble as trouble:
            self.close()
            self._report(trouble.status)
        while self._requests:
            request = self._requests.pop(0)
            self._orders = request if isinstance(request, Orders) else self._orders
            if self._observer:
                self._observer.handle(request)

    def close(self) -> None:
        if self._source:
            self._source.close()
        self._started, self._source, self._observer = True, None, None

    def _start(self) -> None:
        self._started = True
        if self._choice.survey:
            self._report(CameraStatus("starting"))
            for report in survey(self._choice):
                self._report(report)
            return
        if self._choice.source == "none":
            self._report(CameraStatus("off"))
            return
        self._report(CameraStatus("starting"))
        self._source = open_source(self._choice)
        self._observer = Observer(self._source, self._report, self._choice.fov, self._orders)
