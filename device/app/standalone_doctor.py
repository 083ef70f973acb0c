"""The check-up while no table is running: it opens the camera, pins and screen itself."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, closing, contextmanager
from pathlib import Path

from brickref.device.app.loop import FRAME_S
from brickref.device.app.table_doctor import CAMERA_PATIENCE_S, SPEED_PATIENCE_S
from brickref.device.camera import messages
from brickref.device.camera.supervisor import Camera
from brickref.device.doctor.board import check_speed
from brickref.device.doctor.check_up import CheckUp, wait_for
from brickref.device.doctor.control_socket import Findings
from brickref.device.doctor.hardware import check_camera, check_screen
from brickref.device.gpio import Controls
from brickref.device.gpio.button import BigButton
from brickref.device.gpio.pins import on_a_laptop
from brickref.device.parts import Pictures
from brickref.device.screen import Screen
from brickref.device.settings import model, read_settings
from brickref.device.voice import Speaker
from brickref.game.model.status import Check


@contextmanager
def as_the_service(data: Path) -> Iterator[None]:
    """Switches from root to the folder's owner, for good. Root could open parts that the table cannot."""
    if sys.platform != "linux" or os.geteuid() != 0 or not data.is_dir():
        yield
        return
    import pwd

    owner = next((user for user in pwd.getpwall() if user.pw_uid == data.stat().st_uid), None)
    if owner is None or owner.pw_uid == 0:
        yield
        return
    os.initgroups(owner.pw_name, owner.pw_gid)
    os.setgid(owner.pw_gid)
    os.setuid(owner.pw_uid)
    os.chdir("/")
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ["HOME"] = home
        yield


def examine(data: Path) -> Findings:
    settings = read_settings(data)[0]
    with closing(Screen(lambda _: None, Pictures(), on_space=lambda _: None)) as screen:
        screen_checks = check_screen(screen.problem)
    button = BigButton(lambda _: None, lambda: None, time.monotonic)
    with (
        closing(Controls(button, settings.pins, time.monotonic)) as controls,
        closing(Speaker(settings.speaker)) as speaker,
        ThreadPoolExecutor(1) as thread,
    ):
        if controls.pins:
            controls.pins.use_buzzer(settings.buzzer)
        check_up = CheckUp(
            data,
            settings,
            controls,
            speaker,
            camera=lambda: _look(settings.camera),
            screen=lambda: screen_checks,
            laptop=on_a_laptop(),
        )
        checks = thread.submit(check_up.run)
        while not checks.done() or check_up.trying_pins:
            check_up.poll(time.monotonic())
            controls.poll(time.monotonic())
            time.sleep(FRAME_S)
    return Findings(tuple(checks.result()))


def _look(settings: model.CameraSettings) -> list[Check]:
    status = messages.CameraStatus("starting")
    advice: tuple[str, ...] | None = None
    speed: messages.CameraSpeed | None = None

    def hear(report: messages.CameraReport) -> None:
        nonlocal status, advice, speed
        if isinstance(report, messages.CameraStatus):
            status = report
        elif isinstance(report, messages.AimAdvice):
            advice = report.advice
        elif isinstance(report, messages.CameraSpeed):
            speed = report

    orders = messages.Orders(check=True)
    with closing(Camera(settings.source, hear, orders, fov=settings.fov or None, mains_hz=settings.mains_hz)):
        wait_for(lambda: advice is not None or status.state not in ("starting", "watching"), CAMERA_PATIENCE_S)
        wait_for(lambda: speed or status.state != "watching", SPEED_PATIENCE_S)
        return check_camera(status, advice) + check_speed(speed)
