"""A settings.toml of version 1 gets the new default voice, unless the family chose."""

import pytest

from brickref.device.settings import read_settings, upgrade_settings, write_settings

AS_WRITTEN = 'speech = "robot"  # or "natural"'


def upgraded(data, speech_line):
    (data / "settings.toml").write_text(f'# Ours\nlanguage = "fr"\n{speech_line}\nversion = 1\n')
    upgrade_settings(data)
    settings, problems = read_settings(data)
    assert (settings.language, settings.version, problems) == ("fr", 2, ())
    assert (data / "settings.toml").read_text().startswith("# Ours\n")
    return settings.speech


@pytest.mark.parametrize(
    ("line", "speech"),
    [
        (AS_WRITTEN, "auto"),
        ("", "auto"),
        ('speech = "robot"', "robot"),
        (AS_WRITTEN.replace("robot", "natural"), "natural"),
    ],
)
def test_only_the_line_that_nobody_chose_changes(tmp_path, line, speech):
    assert upgraded(tmp_path, line) == speech


def test_a_family_that_went_back_to_the_robot_keeps_it(tmp_path):
    (tmp_path / "voices").mkdir()
    assert upgraded(tmp_path, AS_WRITTEN) == "robot"


def test_the_robot_chosen_after_the_upgrade_stays(tmp_path):
    upgraded(tmp_path, AS_WRITTEN)
    write_settings(tmp_path, {"speech": "robot"})
    upgrade_settings(tmp_path)
    assert read_settings(tmp_path)[0].speech == "robot"
