"""Kills a table again and again. Run as a program: it forks, so that each life starts in a few milliseconds."""

import itertools
import os
import random
import signal
import sys
import time
from pathlib import Path

from brickref.device.app.referee import Referee, RunOptions
from brickref.device.camera.stepped import SteppedCamera
from brickref.device.parts import Submission
from brickref.device.storage import database
from brickref.game import view
from brickref.game.games.creationary.commands import Adjust
from tests.device.rig import rig, settings_for


def live(data, life, pipe):
    """Gives Ana a point as fast as it can, and reports each command that the table says is saved."""
    with Referee(RunOptions(data, settings_for(), camera=SteppedCamera)) as referee:
        os.write(pipe, b"\n")
        for n in itertools.count():
            answers = []
            referee.inbox.post(Submission(Adjust("Ana", 1), f"{life}-{n}", answer=answers.append))
            while not answers:
                referee.loop.turn(0.0005)
            assert answers[0].saved
            os.write(pipe, f"{life}-{n}\n".encode())


def main(data, cuts):
    with rig(data) as table:
        table.send("new_game", game="creationary", mode=1, players=["Ana", "Ben", "Cleo"])
    luck, points, acknowledged = random.Random(1), 0, 0
    for life in range(cuts):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            live(data, life, writing)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            # A life is cut while it starts, once it has started, or after one or two replies.
            heard = "".join(pipe.readline() for _ in range(life % 4))
            time.sleep(luck.uniform(0, 0.04))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            said = (heard + pipe.read()).split()
        saved = database.read(data / "table.db")
        kept = [reply.id for reply in saved.replies if reply.id.startswith(f"{life}-")]
        assert kept[: len(said)] == said, f"life {life} lost a command"
        points, acknowledged = points + len(kept), acknowledged + len(said)
        assert view(saved.table).scores["Ana"] == points
    print(acknowledged)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
