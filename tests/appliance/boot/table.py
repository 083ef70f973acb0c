"""The installed table, on a copy of one of the disks that build.sh left in $MACHINE."""

import os
import re
import subprocess
import uuid
from pathlib import Path

from tests.appliance.boot.machine import Machine, eventually

TAP_S, HOLD_S = 0.2, 1.2
SETTINGS = "/var/lib/brickref/settings.toml"


class Table:
    """The installed table, as it can be seen from inside its machine."""

    def __init__(self, name, disk, *, camera=True, **options):
        """All that it leaves is in the folder called `name`."""
        built = Path(os.environ["MACHINE"])
        self.folder, self.options = built / name, options
        self.folder.mkdir(exist_ok=True)
        subprocess.run(["cp", "--sparse=always", built / f"{disk}.img", self.folder / "disk.img"], check=True)
        self.machine = Machine(self.folder, **options)
        if not camera:  # it takes most of an emulated core
            self.use_camera("none")
        self.until()

    def use_camera(self, source):
        edit = f"""sed -i 's|^source = .*|source = "{source}"|' {SETTINGS}"""
        self.machine.run(f"systemctl stop brickref; {edit}; systemctl start --no-block brickref")

    def boot(self):
        self.machine = Machine(self.folder, **self.options)
        self.until()

    def until(self, holds=bool):
        return eventually(lambda: "prompt" in (state := self._ask("/api/state")) and holds(state) and state)

    def _ask(self, *request):
        """Empty while the table is not answering, which under emulation is now and then."""
        answer = self.machine.ask(*request) or {}
        return {} if answer.get("code") == "table_not_answering" else answer

    def send(self, type, approval="", **fields):
        command = {"type": type, "id": uuid.uuid4().hex, **fields}
        reply = eventually(lambda: self._ask("/api/command", command, "", approval))
        assert reply["ok"] and reply["saved"], reply

    def answer(self, action, *arguments):
        """The state once the table has answered the action."""
        before = self.until()
        action(*arguments)
        return self.until(lambda state: state["prompt"] != before["prompt"])

    def approved(self):
        """The token of a phone that has typed the doctor's code, which it gives once the table has a network."""
        eventually(lambda: self.machine.run("ip -4 -oneline address show scope global"))
        self.sleep(4)
        code = re.search(r"type (\w+) into", self.machine.run("brickref doctor"))[1]
        return self.machine.ask("/api/approval", {"code": code})["token"]

    def sleep(self, seconds):
        """By the machine's own clock."""
        for _ in range(seconds):
            self.machine.run("sleep 1")

    def unit(self, field):
        return self.machine.run(f"systemctl show --value -p {field} brickref").strip()

    def drawn(self, name):
        """The console is grey on black, and a scene has hundreds of colours."""
        return eventually(lambda: (picture := self.machine.screenshot(name)).getcolors(100) is None and picture)

    def keep_journal(self):
        (self.folder / "journal.log").write_text(self.machine.run("journalctl"))


def running(name, disk, **options):
    table = Table(name, disk, **options)
    yield table
    if table.machine.process.poll() is None:
        table.machine.screenshot("last")
        table.keep_journal()
    table.machine.cut_power()
