"""What a laptop does without. tests/windows has the rest."""

import subprocess
import sys

import pytest

from brickref.device.files import workbook
from brickref.device.files.text import Unreadable
from brickref.game import apply, new_table, view
from brickref.game.model.signals import Report
from brickref.game.table import settings_menu

# As on Windows. The standard library copes with that by itself.
WITHOUT_UNIX = """
import importlib, sys, asyncio, pathlib, subprocess, tarfile, gpiozero, psutil, filelock
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
for name in ("cli.play", "cli.demo", "cli.record", "cli.restore", "app.standalone_doctor", "camera.observer"):
    importlib.import_module(f"brickref.device.{name}")
"""


def test_the_program_loads_without_the_modules_that_only_unix_has():
    subprocess.run([sys.executable, "-c", WITHOUT_UNIX], check=True)


@pytest.mark.parametrize("laptop", [False, True])
def test_only_a_pi_offers_to_switch_off_and_asks_for_its_kind_of_buzzer(laptop):
    table, _ = apply(new_table(), Report(laptop=laptop), 0)
    assert ("shut_down" in [choice.label.code for choice in view(table).prompt.choices]) != laptop
    assert ("buzzer" in [field.key for field in settings_menu.form(table).fields]) != laptop


def test_a_workbook_that_takes_too_much_is_stopped_where_the_system_sets_no_limit(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_MEMORY", 1)
    with pytest.raises(Unreadable) as refusal:
        workbook.read_sheets(b"PK\x03\x04")
    assert refusal.value.problems[0].code == "workbook_too_big"
