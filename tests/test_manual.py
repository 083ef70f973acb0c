import doctest
import json
import re
import subprocess
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import asdict

from brickref.device import games
from brickref.device.cli import COMMANDS as PROGRAMS
from brickref.device.games.adventure.files import reader
from brickref.device.games.battle.files.entries import Shot, TablesFile
from brickref.device.settings import model
from brickref.game.games import snapshot_type
from brickref.game.games.adventure import script
from brickref.game.games.creationary.commands import NewGame
from brickref.game.games.creationary.house import HouseRules
from brickref.game.model.events import Event, Request
from brickref.game.model.form import fields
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


def documented(page, heading):
    """The rows of the table under a heading, as the default and the whole row, by each key in the first column."""
    table = re.search(rf"## {heading}\n.*?\n\|---[^\n]*\n(.*?)\n\n", (ROOT / page).read_text(), re.DOTALL)[1]
    rows = {}
    for row in table.splitlines():
        keys, defaults = row.split(" | ")[:2]
        sections, names = re.findall(r"`\[(\w+)", keys), re.findall(r"`([\w.]+)`", keys)
        defaults = defaults.split(", ") if defaults.count(", ") == len(names) - 1 else [defaults] * (len(names) or 1)
        for name, default in zip(names or [None], defaults, strict=True):
            rows[".".join(filter(None, (*sections, name)))] = default.strip("`"), row
    return rows


def declared(form, above=""):
    for field in form:
        if field.kind == "named":
            yield from declared(field.item.fields, f"{field.key}.")
        elif field.fields:
            yield from declared(field.fields, f"{field.key}.")
        else:
            yield f"{above}{field.key}", field


@pytest.mark.parametrize(
    ("page", "heading", "kind"),
    [
        ("docs/builders/settings.md", "settings.toml", model.Settings),
        ("docs/families/house-rules.md", "The file", HouseRules),
    ],
)
def test_the_tables_of_settings_give_what_is_declared(page, heading, kind):
    rows, settings = documented(page, heading), dict(declared(fields(kind)))
    assert rows.keys() - {"version"} == settings.keys() - {"version"}
    for key, field in settings.items():
        if key == "version" or key.startswith("categories."):
            continue
        default, row = rows[key]
        if field.kind in ("switch", "number", "one_of", "words") and field.default is not None:
            assert default.split(",")[0] == json.dumps(field.default), key
        limits = [field.least, field.most] if field.kind in ("number", "some_of") else []
        options = (
            [option.value for option in field.options if isinstance(option.value, str)]
            if field.kind == "one_of"
            else []
        )
        for value in (*filter(None, limits), *options):
            assert re.search(rf"\b{value}\b", row), (key, value)


def rows_of(page, first_heading):
    """The cells of each row of the table whose first column has this heading."""
    table = re.search(rf"^\| {first_heading} \|.*?\n\|---[^\n]*\n(.*?)\n\n", page, re.DOTALL | re.MULTILINE)[1]
    return [row.strip("|").split("|") for row in table.splitlines()]


def keys_in(*cells):
    return set(re.findall(r"`(\w+)`", " ".join(cells)))


def test_the_table_of_new_game_gives_what_is_declared():
    rows = documented("docs/programmers/creationary-interface.md", "Starting")
    assert rows.keys() == set(NewGame.__struct_encode_fields__)
    for field in fields(NewGame):
        usual = field.default if field.key not in ("minutes", "guesses") else getattr(HouseRules(), field.key)
        default, row = rows[field.key]
        if isinstance(usual, str | int | float):
            assert default.split(";")[0] == json.dumps(usual).strip('"'), field.key
        assert all(re.search(rf"\b{option.value}\b", row) for option in field.options if field.kind == "one_of")


def test_the_table_of_the_battles_file_gives_what_is_declared():
    rows = rows_of((ROOT / "docs/families/battle-tables.md").read_text(), "Section")
    said = {section.strip(" `"): (keys_in(needs), keys_in(may_have)) for section, needs, may_have in rows}
    sections = {each.key: each.item.fields for each in fields(TablesFile) if each.kind == "named"}
    sections["A use"] = fields(Shot)
    assert said.keys() == sections.keys()
    for section, form in sections.items():
        needs = {each.key for each in form if each.required or each.when}
        assert said[section] == (needs, {each.key for each in form} - needs - {"name", "picture"}), section


def test_the_tables_of_an_adventures_file_give_what_is_declared():
    page = (ROOT / "docs/families/adventures-writing.md").read_text()
    top, _, _, figures, things = rows_of(page, "Heading")
    steps = [row[0] for heading in ("Condition", "Then") for row in rows_of(page, heading)]
    steps += re.findall(r"`(?:who|everyone|difficulty|times|goal|tip)`", page)  # these go with another key

    def keys(*names):
        return {reader.CALLED.get(name, name) for name in names} - {"name", "picture"}

    assert keys(*keys_in(*top)) == keys(*reader.SETTINGS) - {"chapter"}  # only our own adventures are chapters
    assert keys_in(*figures) == keys(*script.Role.__struct_fields__)
    assert keys_in(*things) - {script.Prop({}, "").slot} == keys(*script.Prop.__struct_fields__)
    assert keys(*keys_in(*steps)) == keys(*script.Step.__struct_fields__)
    usual = asdict(script.Step()) | asdict(script.Prop({}, "")) | asdict(reader.USUAL)
    defaults = dict(re.findall(r"`(\w+)` \(`?(\w+)`?\)", page))
    assert defaults == {key: str(usual[key]) for key in ("turns", "slot", "difficulty", "times")}
    assert f"`{list(usual['strength'])}`" in page
    most, words = reader.MOST, " ".join(page.split())
    assert f"{script.MOST_TURNS} turns, {most['steps']} steps, {most['figures']} figures" in words
    assert all(
        f"{most[heading]} each of scenery, places and things" in words for heading in ("scenery", "places", "things")
    )
    assert f"{script.LONGEST_NAME} characters, a goal or tip {script.LONGEST_GOAL}," in words
    assert f"a piece of story {script.LONGEST_STORY}." in words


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
