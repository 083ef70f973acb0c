"""Which camera the table uses: offers those that are found, and keeps the family's choice in the settings."""

from pathlib import Path

from brickref.device.camera.messages import CamerasFound, CameraView, Switch
from brickref.device.files.camera_source import USB, is_stream
from brickref.device.parts import Inbox, Pictures
from brickref.device.settings import read_settings, write_settings
from brickref.game.model.signals import Report, Trouble
from brickref.game.model.status import CAMERA_VIEW, CameraOffer
from brickref.game.model.text import Text, text, verbatim


def _key(source: str) -> str:
    """What the game calls a camera. It is never told a stream's address."""
    return "stream" if is_stream(source) else source


def _label(source: str) -> Text:
    if source.startswith(USB):
        return verbatim(source.removeprefix(USB).partition(" @")[0])
    if is_stream(source):
        return text("camera_on_the_network")
    return text("camera_of_the_pi" if source == "pi" else "camera_pretend")


def _photo(source: str) -> str:
    return f"{CAMERA_VIEW}{_key(source)}"


class Chooser:
    def __init__(self, source: str, data: Path, inbox: Inbox, pictures: Pictures) -> None:
        self.source = self._first_source = source
        self._data, self._inbox, self._pictures = data, inbox, pictures
        self._found: tuple[str, ...] = ()
        # A stream that only --camera names is offered too, or the next start would fall back on the laptop's own.
        unsaved = is_stream(source) and source != read_settings(data)[0].camera.source
        inbox.put(Report(camera_chosen=source != "auto" and not unsaved))
        if is_stream(source) or source.startswith(USB):
            self.hear(CamerasFound((source,)))

    def switch(self, *, survey: bool) -> Switch:
        """What the camera should run. A survey keeps the stream that the table began with, so there is a way back."""
        return Switch(self._first_source, survey=True) if survey else Switch(self.source)

    def hear(self, report: CamerasFound | CameraView) -> None:
        if isinstance(report, CameraView):
            self._pictures.put(_photo(report.source), report.jpeg)
            return
        self._drop_pictures(but=report.sources)
        self._found = report.sources
        self._inbox.put(Report(cameras=self._offers()))

    def end_survey(self) -> None:
        self._drop_pictures(but=())

    def choose(self, key: str | None) -> None:
        """Takes the camera that was offered under this key, or with None no camera."""
        self.source = next((each for each in self._found if _key(each) == key), self.source) if key else "none"
        self._inbox.put(Report(camera_chosen=True, cameras=self._offers()))

    def save(self) -> None:
        unsaved = write_settings(self._data, {"camera": {"source": self.source}})
        self._inbox.put(Trouble("camera's choice", (text("camera_choice_unsaved"),) if unsaved else (), mishap=True))

    def _offers(self) -> tuple[CameraOffer, ...]:
        return tuple(CameraOffer(_key(each), _label(each), _photo(each), each == self.source) for each in self._found)

    def _drop_pictures(self, but: tuple[str, ...]) -> None:
        for gone in set(self._found).difference(but):
            if self._pictures.get(_photo(gone)):
                self._pictures.put(_photo(gone), None)
