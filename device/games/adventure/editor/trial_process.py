"""Runs a trial in a process of its own, which gives way to every other and takes its memory with it when it ends."""

import asyncio
import os
import subprocess
import sys
import time

import msgspec
from msgspec.structs import replace

from brickref.game.games.adventure import trial
from brickref.game.games.adventure.trial import Findings, Trial

MOST_WAIT_S = 120
CPU_S = 4.0  # for each strength that is tried. A slow computer, or a long adventure, gets fewer games
MOST_GAMES, FEWEST_GAMES = 20, 6
NICENESS = 10


class TrialFailed(Exception):
    """The process could not be started, took too long, or gave no answer."""


async def findings(wanted: Trial) -> Findings:
    """Raises `TrialFailed`. The process is ended if the caller is cancelled."""
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    priority = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0)  # which only Windows has
    try:
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=priority)
        try:
            if sys.platform != "win32":
                os.setpriority(os.PRIO_PROCESS, child.pid, max(NICENESS, os.nice(0)))
            answer, _ = await asyncio.to_thread(child.communicate, msgspec.json.encode(wanted), MOST_WAIT_S)
        finally:
            child.kill()
        return msgspec.json.decode(answer, type=Findings)
    except (OSError, subprocess.TimeoutExpired, msgspec.DecodeError) as error:
        raise TrialFailed from error


def _main() -> None:
    wanted = msgspec.json.decode(sys.stdin.buffer.read(), type=Trial)
    began = time.process_time()
    trial.play(replace(wanted, games=1), wanted.script.strength[len(wanted.party) - 1])
    in_time = round(CPU_S / max(time.process_time() - began, CPU_S / wanted.games))
    sys.stdout.buffer.write(msgspec.json.encode(trial.carry_out(replace(wanted, games=max(FEWEST_GAMES, in_time)))))


if __name__ == "__main__":
    _main()
