"""The check-up of a running table, for its own screen and for `brickref doctor`."""

import threading

from msgspec.structs import replace

from brickref.device.app.referee import Referee
from brickref.device.doctor.board import check_speed
from brickref.device.doctor.check_up import Checker, CheckUp, wait_for
from brickref.device.doctor.control_socket import ControlSocket, Findings
from brickref.device.doctor.hardware import check_camera, unwell
from brickref.device.doctor.surroundings import check_broker
from brickref.device.parts import Update
from brickref.device.voice import Speaker
from brickref.game.model.requests import RunChecks
from brickref.game.model.signals import Report
from brickref.game.model.status import Check

CAMERA_PATIENCE_S, SPEED_PATIENCE_S = 30.0, 10.0
_CHECKED_AFRESH = ("camera", "pins", "screen", "broker", "settings")  # as the parts call themselves in `Trouble`


class TableDoctor:
    def __init__(self, referee: Referee, screen: Checker, speaker: Speaker) -> None:
        self._referee = referee
        self._for_screen = threading.Thread()
        self._check_up = CheckUp(
            referee.options.data,
            referee.options.settings,
            referee.controls,
            speaker,
            camera=self._check_camera,
            screen=screen,
            broker=lambda: check_broker(referee.broker.settings),
            showing=lambda: referee.loop.update.public,
            laptop=referee.options.laptop,
        )
        referee.loop.pollers.append(self._check_up.poll)
        referee.check_up = lambda: self.examine().checks
        self._socket = ControlSocket(referee.options.data, self._for_the_terminal)

    def follow(self, update: Update) -> None:
        if any(isinstance(event, RunChecks) for event in update.events) and not self._for_screen.is_alive():
            self._referee.inbox.put(Report(checks=()))
            # A daemon, so that stopping never waits for a camera or broker that does not answer.
            self._for_screen = threading.Thread(target=self._show, name="check-up", daemon=True)
            self._for_screen.start()

    def close(self) -> None:
        self._socket.close()

    def examine(self) -> Findings:
        checks = self._check_up.run()
        status, found = self._referee.loop.update.status, [check.finding for check in checks]
        for part, problems in status.problems.items():
            if part not in _CHECKED_AFRESH:
                checks += [unwell("part_other", problem) for problem in problems[:1] if problem not in found]
        return Findings(tuple(checks), status.join_url)

    def _for_the_terminal(self) -> Findings:
        return replace(self.examine(), approval_code=self._referee.phones.approval_code.issue())

    def _show(self) -> None:
        self._referee.inbox.put(Report(checks=self.examine().checks))

    def _check_camera(self) -> list[Check]:
        camera = self._referee.camera

        def has_answer() -> bool:
            return camera.advice is not None or camera.status.state not in ("starting", "watching")

        self._want_advice(True)
        wait_for(has_answer, CAMERA_PATIENCE_S)
        wait_for(lambda: camera.speed or camera.status.state != "watching", SPEED_PATIENCE_S)
        checks = check_camera(camera.status, camera.advice) + check_speed(camera.speed)
        self._want_advice(False)
        return checks

    def _want_advice(self, wanted: bool) -> None:
        self._referee.camera.wants_advice = wanted
        self._referee.inbox.put(Report())  # any update makes the camera's link look at what is wanted
