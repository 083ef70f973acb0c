"""The report that a family attaches to a bug: versions, the check-up and the journal, in English."""

import platform
import re
import shutil
import subprocess
from collections.abc import Collection, Iterable
from contextlib import suppress
from importlib import metadata

from brickref.device.gpio.pins import MODEL
from brickref.device.i18n import Words
from brickref.game.model.status import Check

JOURNAL = "journalctl --no-pager --no-hostname --quiet --lines 500 -u brickref -u brickref-broker -u brickref-wifi"
LIBRARIES = ("brickref", "numpy", "opencv-python-headless", "pygame", "picamera2", "gpiozero", "lgpio", "paho-mqtt")
_LABEL = re.compile(r"\A(?:(?:ok |FIX) [\w ]+|\w+ [\d :]+ [\w().-]+\[\d+\]): ")  # which check, or when and from whom
_PRIVATE = re.compile(
    r"""(?<=/\#)\w+                        # an earlier join code
    | (?<=“).*(?=”)                        # what a message quotes from a file, which may be a mistyped password's line
    | (?:Bearer\ |X-Seat-Token|\\xff\\xd8).*  # a phone's request or a JPEG, which the text of an error may hold
    """,
    re.VERBOSE | re.IGNORECASE,
)


def report(checks: Iterable[Check], secrets: Collection[str]) -> str:
    say = Words().say
    findings = [f"{'ok ' if check.ok else 'FIX'} {say(check.part)}: {say(check.finding)}" for check in checks]
    sections = {
        "Versions": _versions(),
        "Check-up": [_blanked(line, secrets) for line in findings],
    }
    if shutil.which("journalctl"):
        sections["Journal"] = [_blanked(line, secrets) for line in _journal()]
    return "\n\n".join("\n".join((f"## {title}", *lines)) for title, lines in sections.items()) + "\n"


def _blanked(line: str, secrets: Collection[str]) -> str:
    """All that a line says goes with a secret: a gap in known words would spell out a password such as "mqtt"."""
    said = _LABEL.sub("", line)
    if any(secret and secret in said for secret in secrets):
        return line.removesuffix(said) + "…"
    return _PRIVATE.sub("…", line)


def _versions() -> list[str]:
    lines = []
    for name in LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            lines.append(f"{name} {metadata.version(name)}")
    lines += [f"Python {platform.python_version()}", platform.platform()]
    with suppress(OSError):
        lines.append(platform.freedesktop_os_release()["PRETTY_NAME"])
        lines.append(MODEL.read_text().rstrip("\0\n"))
    return lines


def _journal() -> list[str]:
    try:
        done = subprocess.run(JOURNAL.split(), capture_output=True, text=True, errors="replace", timeout=20)
    except (OSError, subprocess.TimeoutExpired) as error:
        return [f"It cannot be read: {error}"]
    return (done.stdout or done.stderr or "It is empty, or this user may not read it.").splitlines()
