import doctest
import re
import subprocess
import tomllib
from pathlib import Path

import msgspec
import pytest

from brickref.device import games
from brickref.device.cli import COMMANDS as PROGRAMS
from brickref.device.settings import model
from brickref.device.settings.template import TEMPLATE
from brickref.game.games import snapshot_type
from brickref.game.model.events import Event, Request
from brickref.game.model.snapshot import Snapshot
from brickref.game.table.decode import public_commands
from tests.device.rig import rig

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")]
REFERENCE = "".join(path.read_text() for path in ROOT.glob("docs/programmers/*.md"))
WORDS = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", REFERENCE))))
PAGES_OWN = ("Form", "Field", "Option")  # the shape of `forms` is no promise


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def test_every_command_event_and_field_is_documented():
    events = [kind for kind in descendants(Event) if not issubclass(kind, Request)]
    names = {kind.__struct_config__.tag for kind in (*public_commands(), *events)} | {*PROGRAMS, *games.commands()}
    _, schemas = msgspec.json.schema_components([snapshot_type(), *public_commands(), *events])
    schemas = {name: schema for name, schema in schemas.items() if name not in PAGES_OWN}
    names |= {field for schema in schemas.values() for field in schema.get("properties", ())}
    assert sorted(names - WORDS) == []


def test_every_setting_is_documented():
    page = (ROOT / "docs/builders/settings.md").read_text()
    for name, value in tomllib.loads(TEMPLATE).items():
        for key in [f"{name}.{inner}" for inner in value] if isinstance(value, dict) else [name]:
            assert f"`{key}`" in page


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {"", *(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere_and_python_examples_run(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in ROOT.glob("docs/*/*.md") if f"({page.relative_to(ROOT)})" not in readme] == []


def test_the_mosquitto_examples_run(tmp_path, broker):
    lines = re.findall(r"^mosquitto_.*", (ROOT / "docs/programmers/mqtt.md").read_text(), re.MULTILINE)
    press, read = (line.replace("-h localhost", f"-h 127.0.0.1 -p {broker.port}") for line in lines)
    spy = broker.spy()
    with rig(tmp_path, mqtt=model.Mqtt(broker.address)) as table:
        table.until(lambda: spy.status == "online")
        subprocess.run(press, shell=True, check=True, timeout=30)
        table.until(lambda: spy.state.get("revision") == 1)
        state = subprocess.run(read, shell=True, capture_output=True, timeout=30).stdout
    assert msgspec.json.decode(state, type=Snapshot).prompt.cursor == 1
