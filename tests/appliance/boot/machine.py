"""A Debian machine under QEMU, with a screen and a sound card, and no network device that leads out of it."""

import json
import socket
import subprocess
import time
from functools import partial

from PIL import Image

PATIENCE_S = 1200  # for a machine that shares its core with others


class Machine:
    """Any call of guest/agent.py is a method here."""

    def __init__(self, folder, screen=(800, 480)):
        self.folder, self.sound = folder, folder / "sound.wav"
        self._lines = {}
        options = {
            "accel": "tcg",
            "cpu": "Nehalem",  # the oldest that Mesa and OpenCV run on, and so the quickest to emulate
            "m": "1024",
            # Its clock counts instructions, a billion a second: a slow Pi, however slow or busy this machine is.
            # Time in which it has nothing to do is skipped.
            "icount": "shift=0,sleep=off",
            "nic": "none",
            "display": "none",
            "vga": "none",
            "kernel": folder.parent / "vmlinuz",
            "initrd": folder.parent / "initrd.img",
            "append": "root=/dev/vda rw console=ttyS0 quiet mitigations=off",
            "drive": f"file={folder / 'disk.img'},format=raw,if=virtio,cache=unsafe",
            "serial": f"file:{folder / 'console.log'}",
            "audiodev": f"wav,id=speaker,path={self.sound}",
        }
        command = ["qemu-system-x86_64", *(word for name, value in options.items() for word in (f"-{name}", value))]
        ends = []
        for name in ("agent", "monitor"):
            ours, theirs = socket.socketpair()
            ours.settimeout(PATIENCE_S)
            self._lines[name] = ours.makefile("rw")
            ends.append(theirs)
            command += ["-chardev", f"socket,id={name},fd={theirs.fileno()}"]
        devices = (
            "virtio-gpu-pci,xres={},yres={}".format(*screen),
            "intel-hda",
            "hda-output,audiodev=speaker,mixer=off",  # as on HDMI; a mixer would start muted
            "virtio-serial",
            "virtserialport,chardev=agent,name=agent",
        )
        command += ["-mon", "chardev=monitor,mode=control", *(word for each in devices for word in ("-device", each))]
        self.process = subprocess.Popen(command, pass_fds=[end.fileno() for end in ends])
        for end in ends:
            end.close()
        self._monitor("qmp_capabilities")
        assert json.loads(self._lines["agent"].readline()) == "ready"

    def __getattr__(self, name):
        return partial(self._call, name)

    def _call(self, *call):
        print(json.dumps(call), file=self._lines["agent"], flush=True)
        return json.loads(self._lines["agent"].readline())

    def _monitor(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._lines["monitor"], flush=True)
        while not (answer := json.loads(self._lines["monitor"].readline())).keys() & {"return", "error"}:
            pass
        assert "error" not in answer, answer

    def screenshot(self, name):
        """Also kept in the folder, to be looked at."""
        self._monitor("screendump", filename=str(self.folder / "screen.ppm"))
        picture = Image.open(self.folder / "screen.ppm").convert("RGB")
        picture.save(self.folder / f"{name}.png")
        return picture

    def cut_power(self):
        self.process.kill()
        self.process.wait()


def eventually(check):
    end = time.monotonic() + PATIENCE_S
    while not (found := check()):
        assert time.monotonic() < end, "it never came true"
        time.sleep(1)
    return found
