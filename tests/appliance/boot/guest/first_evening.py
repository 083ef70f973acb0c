"""Leaves the data folder as a family would with the last release: in German, in a game, with a phone in a seat."""

import json
import subprocess
import time
from pathlib import Path

from phone import ask

subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
play = "runuser -u brickref -- brickref play --headless --camera none --listen 127.0.0.1:8080 --data /var/lib/brickref"
with subprocess.Popen(play.split(), stdout=subprocess.DEVNULL) as table:
    for _ in range(300):
        if ask("/api/state"):
            break
        time.sleep(0.2)
    assert ask("/api/command", {"type": "set", "language": "de"})["saved"]
    assert ask("/api/command", {"type": "new_game", "players": ["Ana", "Ben", "Cleo"], "cards": "ours"})["saved"]
    assert ask("/api/command", {"type": "adjust", "player": "Cleo", "points": 2})["saved"]
    seat = ask("/private/seat", {"player": "Ben"})
    Path("/root/phone.json").write_text(json.dumps({"token": seat["token"]}))
    table.terminate()
