import json
import re
from pathlib import Path

import pytest

from brickref.device.cli import main

ROOT = Path(__file__).parents[3]
EXAMPLES = {
    f"{page.name}-{n}": block
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))]
    for n, block in enumerate(re.findall(r"```jsonl\n(.*?)```", page.read_text(), re.DOTALL), 1)
}
GAME = """{"type": "new_game", "game": "creationary", "mode": 1, "players": ["Zoë", "Ben", "Cleo"]}
{"type": "roll", "face": "double"}

{"type": "choose", "category": "nature"}
{"type": "guessed", "player": "Ben", "id": 1}
{"type": "guessed", "player": "Ben", "id": 1}
{"type": "roll", "face": "things"}
{"type": "button"}
{"type": "wait", "seconds": 30}
"""


@pytest.fixture
def replay(tmp_path, capsys):
    def run(commands, *flags, encoding="utf-8"):
        (tmp_path / "game.jsonl").write_bytes(commands.encode(encoding))
        return main(["replay", str(tmp_path / "game.jsonl"), *flags]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_it_prints_the_final_snapshot(replay, encoding):
    status, out, err = replay(GAME.replace("\n", "\r\n"), "--json", encoding=encoding)
    snapshot = json.loads(out)
    assert (status, err, snapshot["scores"], snapshot["winners"]) == (0, "", {"Zoë": 2, "Ben": 2, "Cleo": 0}, [])
    assert (snapshot["timer"]["running"], snapshot["timer"]["remaining_s"]) == (True, 150)


def test_it_prints_for_people(replay):
    assert replay(GAME)[1].splitlines()[-3:] == ["  Ben     2", "  Cleo    0", "Clock: 2:30, running"]


@pytest.mark.parametrize(
    "line", ["nonsense", '{"type": "wait", "seconds": -1}', '{"type": "wait"}', '{"type": "undo", "revision": 0}']
)
def test_a_refused_line_is_reported_and_skipped(replay, line):
    status, out, err = replay(f'{GAME}{line}\n{{"type": "wait", "seconds": 1}}\n', "--json")
    assert (status, json.loads(out)["timer"]["remaining_s"]) == (1, 149)
    assert re.fullmatch(r"brickref: line 10: .*\n", err)


@pytest.mark.parametrize(
    "arguments", [["replay", "missing"], ["replay", "."], ["replay"], ["fly"], ["play", "--table=a/b"]]
)
def test_bad_input_gets_one_line_and_status_2(arguments, capsys):
    assert main(arguments) == 2
    assert re.fullmatch(r"brickref: .*\n", capsys.readouterr().err)


def test_the_version(capsys):
    assert main(["--version"]) == 0
    assert re.fullmatch(r"brickref \d+\.\d+\.\d+\n", capsys.readouterr().out)


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_manual_s_examples_play(replay, example):
    status, _, err = replay(EXAMPLES[example])
    assert (status, err) == (0, "")
