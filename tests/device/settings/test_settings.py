import errno
import stat

import pytest

from brickref.device.i18n import Words
from brickref.device.settings import Settings, read_settings, reader, write_settings, writer
from brickref.device.settings.model import split_address
from brickref.device.settings.template import TEMPLATE
from tests.device.rig import Played, rig, until

MINE = '# Für uns\nlanguage = "de"\n\n[pins]\nbutton = 5\n\n[mqtt]\npassword = "käse"\n'


def parse_settings(source):
    return reader.parse_settings(source.encode())


def harmless(settings):
    assert not settings.mqtt.broker
    return settings.preferences, settings.camera, settings.pins


def test_the_template_holds_the_defaults():
    assert parse_settings(TEMPLATE) == (Settings(), ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_saved_on_windows_works(tmp_path, encoding):
    (tmp_path / "settings.toml").write_bytes(MINE.replace("\n", "\r\n").encode(encoding))
    settings, problems = read_settings(tmp_path)
    assert (settings.language, settings.pins.button, settings.mqtt.password, problems) == ("de", 5, "käse", ())


@pytest.mark.parametrize(
    ("mistake", "says"),
    [
        ("lamp = 99", "has a wrong value for lamp; write it like this: lamp = 27"),
        ('lamp = "red"', "has a wrong value for lamp"),
        ("lamb = 6", "did you mean pins.lamp?"),
        ("quiet = true", "did you mean quiet?"),
        ("lamp: 6", "cannot be read"),
        ('lamp = "6', "write it like this: lamp = 27"),
        ("lamp = [6", "write it like this: lamp = 27"),
        ("buzzer = GPIO6", "write it like this: buzzer = 18"),
        ("button = 6", "repeats an earlier line"),
    ],
)
def test_a_mistake_names_its_line_and_the_fix_and_costs_nothing_else(mistake, says):
    settings, (problem,) = parse_settings(MINE.replace("button = 5\n", f"button = 5\n{mistake}\n"))
    assert Words().say(problem).startswith("Line 6 ")
    assert says in Words().say(problem)
    assert settings == parse_settings(MINE)[0]


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("quiet = maybe", "Line 1 of settings.toml has a wrong value for quiet; write it like this: quiet = false"),
        ("language = de", 'write it like this: language = "en"'),
        ("[camera]\nfov = 62,2", "write it like this: fov = 0"),
        ('[camera]\nsource = "USB"', "Line 2 of settings.toml has a wrong value for source"),
        ('[phones]\nlisten = "9000"', "Line 2 of settings.toml has a wrong value for listen"),
        ("[mqtt]\nport = 1884", "did you mean mqtt.broker?"),
        ('[mqtt]\n[pins]\n[mqtt]\nbroker = "pi"', "Line 4 of settings.toml has the unknown setting"),
    ],
)
def test_what_people_type_gets_the_right_line_and_a_fix_that_works(source, says):
    settings, problems = parse_settings(source)
    assert harmless(settings) == harmless(Settings())
    assert says in " ".join(map(Words().say, problems))


@pytest.mark.parametrize(
    "content", [b"\x89PNG\0\1\2" * 99, b"a=" + b"[" * 9000, b"a=" + b"9" * 9000, b"pins = 4", b"[[pins]]\nlamp=1"]
)
def test_rubbish_gives_the_defaults_and_a_problem(tmp_path, content):
    (tmp_path / "settings.toml").write_bytes(content)
    settings, problems = read_settings(tmp_path)
    assert harmless(settings) == harmless(Settings())
    assert problems


def test_a_line_pasted_from_a_web_page_works(tmp_path):
    (tmp_path / "settings.toml").write_text('[mqtt]\n\xa0password\xa0=\xa0"a\xa0b"\n', "utf-8")
    assert write_settings(tmp_path, {"quiet": True}) is None
    settings, problems = read_settings(tmp_path)
    assert (settings.quiet, settings.mqtt.password, problems) == (True, "a\xa0b", ())


def test_the_table_starts_with_a_mistake_and_shows_it(tmp_path):
    (tmp_path / "settings.toml").write_text("[pins]\nlamp = six\n")
    with Played(tmp_path) as table:
        assert until(lambda: table.state["problems"])[0]["text"].startswith("Line 2 of settings.toml")


def test_a_change_on_the_screen_is_kept_with_the_family_s_comments_for_the_owner_alone(tmp_path):
    (tmp_path / "settings.toml").write_text(MINE)
    with rig(tmp_path) as table:
        table.choose("settings", "sound")
    settings, problems = read_settings(tmp_path)
    assert (settings.quiet, settings.pins.button, problems) == (True, 5, ())
    assert "# Für uns" in (tmp_path / "settings.toml").read_text()
    assert stat.S_IMODE((tmp_path / "settings.toml").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("content", "code"),
    [("version = 99\nhologram = true\n", "settings_newer"), ("lamp: 6\n", "settings_broken_unsaved")],
)
def test_a_newer_or_broken_file_is_left_untouched(tmp_path, content, code):
    (tmp_path / "settings.toml").write_text(content)
    assert write_settings(tmp_path, {"quiet": True}).code == code
    assert (tmp_path / "settings.toml").read_text() == content


def test_keys_and_quotation_marks_are_forgiven_as_in_the_other_files_and_written_back_in_place(tmp_path):
    (tmp_path / "settings.toml").write_text('Language = “DE”\n[MQTT]\npassword = "it’s §ü€°"\n', "utf-8")
    assert read_settings(tmp_path)[0].language == "de"
    assert write_settings(tmp_path, {"language": "fr", "mqtt": {"table": "attic"}}) is None
    settings, problems = read_settings(tmp_path)
    assert (settings.language, settings.mqtt.table, problems) == ("fr", "attic", ())
    assert settings.mqtt.password == "it’s §ü€°"


def test_a_change_on_a_full_disk_is_saved_once_there_is_room(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(writer, "RETRY_S", 0.01)
    with rig(tmp_path) as table:
        with monkeypatch.context() as disk:
            disk.setattr(writer, "write_safely", full)
            table.send("set", quiet=True)
            assert "No space left" in table.until(lambda: table.problems)[0]
        table.until(lambda: not table.problems)
        assert read_settings(tmp_path)[0].quiet


def test_addresses():
    typed = ["pi.local", "pi:1884", ":9", "[::1]:9"]
    assert [split_address(each, 1) for each in typed] == [("pi.local", 1), ("pi", 1884), ("", 9), ("::1", 9)]
    for wrong in ["pi:port", "pi:99999", "mqtt://pi", "a..b", "1883", "x" * 70]:
        with pytest.raises(ValueError, match="HOST:PORT"):
            split_address(wrong, 1)
