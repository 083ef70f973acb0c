import re
import subprocess
from pathlib import Path

from msgspec.structs import asdict

from brickref.device.settings import Settings

ROOT = Path(__file__).parents[1]
# The GPIO numbers along the Pi's header, from pin 1. A dot is power or ground.
HEADER = ". . 2 . 3 . 4 14 . 15 17 18 27 . 22 23 . 24 10 . 9 25 11 8 . 7 0 1 5 . 6 12 13 . 19 16 26 20 . 21"
WIRED = {part: (gpio, HEADER.split().index(str(gpio)) + 1) for part, gpio in asdict(Settings().pins).items()}


def test_the_pin_table_holds_the_default_settings():
    page = (ROOT / "hardware.md").read_text("utf-8")
    rows = re.findall(r"^\| (\w+) \| (\d+) \| (\d+) \|", page, re.MULTILINE)
    rows += [("button", gpio, pin) for pin, gpio in re.findall(r"\| NO \| (\d+), GPIO (\d+) \|", page)]
    assert {part.lower(): (int(gpio), int(pin)) for part, gpio, pin in rows} == WIRED


def test_so_does_the_wiring_diagram():
    drawing = (ROOT / "docs/images/wiring.svg").read_text("utf-8")
    labels = re.findall(r"<!-- The (button|lamp|buzzer) -->.*?GPIO(\d+), pin (\d+)", drawing, re.DOTALL)
    assert {part: (int(gpio), int(pin)) for part, gpio, pin in labels} == WIRED


def test_the_installer_runs_even_from_a_checkout_that_git_made_on_windows(tmp_path):
    checkout = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/", "systemd/install.sh"]
    subprocess.run(checkout, cwd=ROOT, check=True)
    assert b"Usage:" in subprocess.check_output(["bash", tmp_path / "systemd/install.sh", "--help"])
