"""Adventures as families write them, and the command line."""

import json
import re
from importlib.resources import files

import msgspec
import pytest

from brickref.device.cli import main
from brickref.device.files.text import Unreadable
from brickref.device.games.adventure.files import AdventureStore, bundled, bundled_files, load_box
from brickref.device.games.adventure.files.reader import read_script
from brickref.device.i18n import Words

TABLES = load_box(None)[0].tables
EXAMPLE = (files("brickref.device.games.adventure.files") / "example.toml").read_text("utf-8")


def mistakes(toml):
    with pytest.raises(Unreadable) as caught:
        read_script(toml.encode(), TABLES)
    return [Words().say(problem) for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('reach = "bed"', 'reach = "bde"', "Did you mean “bed”?"),
        ('like = "ghost"', 'like = "gohst"', "Did you mean “ghost”?"),
        ("at = [4, 4]", "at = [4, 40]", "from 0 to 32"),
        ("at = [4, 4]", "at = [nan, 4]", "from 0 to 32"),
        ("at = [26, 16]", "at = [16, 16]", "inside “wall”"),
        ('temper = "guard"', 'speed = "unlimited"', "from 0 to 40"),
        ("turns = 8", "turns = 800", "from 1 to 30"),
        ('temper = "guard"', 'tempre = "guard"', "Did you mean “temper”?"),
        ("win = true", 'win = "perhaps"', "true or false"),
        ('after = "find"', 'after = "home"', "comes after itself"),
        ('after = "find"', "times = 2", "only together with “test”"),
        ('after = "find"', "seconds = 60", "only together with “built”"),
        ('after = "find"', 'built = "wal"', "Did you mean “wall”?"),
        ('reach = "bed"', 'reach = "bed"\nbuilt = "bed"', "before it is built"),
        ("at = [4, 4]", 'at = [4, 4]\nacross = "wall"', "must lie on what it crosses"),
        ('goal = "Get Teddy back"', "goal = 7", "must be a text"),
        ('won = "Teddy is tucked in. Good night!"', 'won.es = "Buenas noches"', "no setting “es”"),
    ],
)
def test_a_mistake_is_named_with_its_line(right, wrong, said):
    line = EXAMPLE.split("\n").index(right) + 1
    (mistake,) = mistakes(EXAMPLE.replace(right, wrong))
    assert mistake.startswith(f"Line {line}: ") and said in mistake


def test_a_story_that_cannot_be_won_is_refused():
    assert "Nobody can win" in mistakes(EXAMPLE.replace("win = true", ""))[0]
    assert "Nobody ever has “teddy”" in mistakes(EXAMPLE.replace('items = ["teddy"]', ""))[0]


WALL = "from = [15, 8]\nto = [17, 24]"
LATE_TROLL = '[figures.troll]\nlike = "ghost"\nat = [9, 9]\nheroes = 3\n'


@pytest.mark.parametrize(
    ("toml", "line", "said"),
    [
        (EXAMPLE + "turn = 20", "turn = 20", "“home” cannot happen before turn 20, but the last turn is 8"),
        (EXAMPLE.replace("[steps.find]", "[steps.find]\nturn = 9"), "turn = 9", "“find” cannot happen before turn 9"),
        (EXAMPLE.replace("[steps.find]", "[steps.find]\nturn = 5") + "wait = 4", "wait = 4", "before turn 9"),
        (EXAMPLE.replace(WALL, "from = [20, 0]\nto = [22, 32]"), 'carrying = "teddy"', "scenery blocks every way"),
        (EXAMPLE.replace('temper = "guard"', "heroes = 3"), "heroes = 3", "needs “skeleton”"),
        (EXAMPLE.replace('reach = "bed"', 'reach = "troll"') + LATE_TROLL, "heroes = 3", "needs “troll”"),
        (EXAMPLE + LATE_TROLL + '[steps.quick]\nbeaten = "troll"\nwin = true', "heroes = 3", "needs “troll”"),
    ],
    ids=["late", "late before", "waits", "walled off", "holder", "reached", "won at once"],
)
def test_a_dead_end_is_named_with_its_line(toml, line, said):
    number = toml.split("\n").index(line) + 1
    assert mistakes(toml)[0].startswith(f"Line {number}: ") and said in mistakes(toml)[0]


@pytest.mark.parametrize(
    "toml",
    [
        EXAMPLE + "turn = 8",
        EXAMPLE + 'beaten = "troll"\n' + LATE_TROLL,
        EXAMPLE + "[steps.too_late]\nturn = 20\nwin = true",
        EXAMPLE.replace(WALL, "from = [20, 0]\nto = [22, 32]") + '[steps.crumbles]\nturn = 2\nremove = "wall"',
        *(content.decode() for content in bundled_files().values()),
    ],
    ids=lambda toml: "",
)
def test_what_can_be_won_by_any_party_has_no_dead_end(toml):
    assert read_script(toml.encode(), TABLES).steps


def test_a_stored_adventure_with_a_dead_end_still_plays_and_a_new_one_is_refused(tmp_path):
    store, for_three = AdventureStore(tmp_path), EXAMPLE.replace('temper = "guard"', "heroes = 3").encode()
    with pytest.raises(Unreadable):
        store.add("new.toml", for_three)
    store.folder.mkdir()
    (store.folder / "old.toml").write_bytes(for_three)
    assert list(store.load()[0]) == ["old"]
    assert "needs “skeleton”" in Words().say(next(store.new_remarks()))


def test_the_ending_that_notepad_adds_is_no_part_of_the_name(tmp_path):
    store = AdventureStore(tmp_path)
    store.folder.mkdir()
    (store.folder / "teddy.toml.txt").write_text(EXAMPLE)
    assert list(store.load()[0]) == ["teddy"]
    for turns in (9, 10):
        store.add("teddy.toml.txt", EXAMPLE.replace("turns = 8", f"turns = {turns}").encode(), overwrite=True)
    assert {name: script.turns for name, script in store.load()[0].items()} == {"teddy": 10}


def test_speech_and_accents_are_read_as_they_were_typed():
    typed = EXAMPLE.replace("places.bed", "places.höhle").replace('"bed"', '"Höhle"')
    script = read_script((typed + "say = “Teddy says “Night!” and yawns.”").encode(), TABLES)
    step = script.steps["home"]
    assert (script.sites[step.reach].name, step.say) == ({"en": "Höhle"}, {"en": "Teddy says “Night!” and yawns."})


def test_past_a_limit_it_is_refused():
    assert "up to 40" in mistakes(EXAMPLE + "".join(f"[steps.s{n}]\n" for n in range(40)))[0]


@pytest.mark.parametrize(
    "typed",
    [
        re.sub(r'"([^"]*)"', r"“\1”", EXAMPLE),
        EXAMPLE.replace("\n", "\r\n").replace("win = true", "win = True"),
        EXAMPLE.replace("[4, 4]", '"4, 4"').replace("win = true", 'Win = "yes"').replace('"guard"', '"Guard"'),
    ],
    ids=["curly", "windows", "loosely"],
)
def test_it_reads_the_same_however_it_was_typed(typed):
    assert read_script(typed.encode(), TABLES) == read_script(EXAMPLE.encode(), TABLES)


def _wordings(value):
    if isinstance(value, dict):
        yield from [value] if "en" in value else (found for each in value.values() for found in _wordings(each))


@pytest.mark.parametrize("name", bundled())
def test_our_stories_are_in_every_language_and_kind(name):
    names_alone = ({"en": "Bella"}, {"en": "Doris"})
    wordings = list(_wordings(msgspec.to_builtins(bundled()[name])))
    assert [each for each in wordings if len(each) != 4 and each not in names_alone] == []
    assert not re.search(r"\b(kill|dead|die[sd])", " ".join(each["en"] for each in wordings))


def test_a_copy_of_ours_is_the_family_s_own_and_locks_nothing(tmp_path):
    store = AdventureStore(tmp_path)
    with pytest.raises(Unreadable):
        store.add("Cake.toml", bundled_files()["cake"])
    store.add("my cake.toml", bundled_files()["cake"])
    (tmp_path / "adventures/broken.toml").write_text("title =")
    box, problems = load_box(tmp_path)
    assert (list(box.scripts)[-1], box.scripts["my cake"].chapter, len(problems)) == ("my cake", None, 1)


def test_list_check_and_simulate(tmp_path, capsys):
    def run(*arguments):
        return main(["adventure", *arguments]), *capsys.readouterr()

    assert [each["name"] for each in json.loads(run("list", "--json")[1])["adventures"]] == list(bundled())
    file = tmp_path / "teddy.toml"
    file.write_text(EXAMPLE)
    assert "when: after find, someone is at bed, carrying teddy" in run("check", str(file))[1]
    first, again = (
        json.loads(run("simulate", str(file), "--games", "5", "--seed", "3", "--json")[1]) for _ in range(2)
    )
    assert first == again
    assert first["won"] > 0 and 1 < first["median_turns"] <= 8
    file.write_text(EXAMPLE.replace("turns = 8", "turns = 0"))
    assert run("check", str(file))[::2] == (
        2,
        f"brickref: {file}: Line 8: “turns” must be a whole number from 1 to 30.\n",
    )
    assert "There is no adventure or file called pie" in run("simulate", "pie")[2]


def test_replay_starts_one(tmp_path, capsys):
    (tmp_path / "commands").write_text('{"type": "new_adventure", "adventure": "dragon"}')
    assert main(["replay", str(tmp_path / "commands"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["adventure"]["quest"]["name"] == "dragon"
