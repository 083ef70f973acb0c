"""taught.json: the tiles that the family has taught the camera."""

from pathlib import Path

from brickref.device.camera.kept_file import KeptFile, Versioned
from brickref.vision.facts import TaughtFace

FILE = "taught.json"
VERSION = 1


class _Stored(Versioned):
    faces: tuple[TaughtFace, ...]


class TaughtTiles(KeptFile[_Stored]):
    def __init__(self, data: Path) -> None:
        super().__init__(data / FILE, _Stored(VERSION, ()))

    @property
    def faces(self) -> tuple[TaughtFace, ...]:
        return self.content.faces

    def learn(self, face: TaughtFace) -> None:
        self.forget(face.name)
        self.content = _Stored(VERSION, (*self.faces, face))

    def forget(self, name: str) -> None:
        self.content = _Stored(VERSION, tuple(face for face in self.faces if face.name != name))
