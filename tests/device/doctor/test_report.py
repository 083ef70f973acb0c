from pathlib import Path

import pytest

from brickref.device.doctor import report
from brickref.device.doctor.hardware import well
from brickref.game.model.text import verbatim

STAMP = "Dec 29 21:40:04 brickref[612]: "


@pytest.fixture
def journal(tmp_path, monkeypatch):
    monkeypatch.setattr(report, "JOURNAL", f"cat {tmp_path / 'journal'}")
    return lambda *lines: (tmp_path / "journal").write_text("".join(f"{STAMP}{line}\n" for line in lines))


@pytest.mark.parametrize("password", ["mqtt", "brickref"])
def test_no_gap_in_known_words_gives_a_simple_password_away(journal, password):
    journal('File "brickref/device/mqtt/link.py", line 3', "The camera fell off.")
    lines = report.report([well("part_broker", verbatim(f"{password}.local:1883"))], [password]).splitlines()
    assert [line for line in lines if "…" in line] == ["ok  Broker: …", f"{STAMP}…"]
    assert lines[-1] == f"{STAMP}The camera fell off."


@pytest.mark.parametrize(
    "line",
    [
        "Phones can join at http://pi:8080/#SECRET",
        "“pasword = SECRET” cannot be read.",
        "KeyError: {'Authorization': 'Bearer SECRET'}",
        "KeyError: {'x-seat-token': 'SECRET'}",
        r"AssertionError: LivePicture(jpeg=b'\xff\xd8\xff\xe0SECRET')",
    ],
)
def test_earlier_codes_tokens_and_pictures_are_blanked_out(journal, line):
    journal(line)
    last = report.report([], [""]).splitlines()[-1]
    assert last.startswith(STAMP) and "…" in last and "SECRET" not in last


def test_an_empty_journal_is_explained(journal):
    journal()
    assert "may not read it" in report.report([], [])


def test_the_journal_is_that_of_every_unit_that_a_table_runs():
    units = {path.stem for path in (Path(__file__).parents[3] / "systemd").glob("*.service")}
    assert units - set(report.JOURNAL.split()) == {"brickref-mirror"}
