"""Which camera to use."""

from dataclasses import dataclass, field

FPS = 10.0


@dataclass(frozen=True)
class CameraChoice:
    source: str = field(repr=False)  # whatever `check_source` takes. A stream's address may hold a password
    fov: float | None = None  # horizontal degrees, if the camera's own figure is not known or not right
    mains_hz: int = 50  # lamps flicker at twice this
    seed: int | None = None  # for the simulator
    survey: bool = False  # take pictures with every camera, in place of watching the table
