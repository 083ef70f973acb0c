"""`brickref adventure`: list, check and simulate."""

import argparse
import json
import statistics
from pathlib import Path
from typing import get_args

import msgspec
from msgspec.structs import replace
from tqdm import tqdm

from brickref.device.errors import BadInput, complain
from brickref.device.files.readings import guessed
from brickref.device.files.store import name_from
from brickref.device.files.text import Unreadable, read_bytes
from brickref.device.games.adventure.cli._description import described, english
from brickref.device.games.adventure.files import load_box
from brickref.device.games.adventure.files.dead_ends import dead_ends
from brickref.device.games.adventure.files.reader import read_script
from brickref.device.games.battle.cli.odds import whole
from brickref.device.i18n import Words
from brickref.game.games.adventure import party
from brickref.game.games.adventure.commands import NewAdventure
from brickref.game.games.adventure.script import MOST_HEROES, AdventureBox, Script
from brickref.game.games.adventure.simple_player import play_through
from brickref.game.games.adventure.state import Difficulty
from brickref.game.games.battle.sheets import key_in

MOST_GAMES = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="list the adventures")
    check = actions.add_parser("check", help="list an adventure's file as it was understood, or what is wrong with it")
    check.add_argument("name", metavar="FILE", help="a TOML file, or the name of an adventure")
    simulate = actions.add_parser("simulate", help="let a simple player play it, and say how often it won")
    simulate.add_argument("name", metavar="NAME", help="the name of an adventure, or a TOML file")
    simulate.add_argument("--games", type=whole(1, MOST_GAMES), default=60, metavar="N", help="(default 60)")
    simulate.add_argument("--seed", type=int, default=1, metavar="S", help="the same seed gives the same games")
    simulate.add_argument(
        "--heroes", type=whole(1, MOST_HEROES), default=party.USUAL_SIZE, metavar="N", help="(default %(default)s)"
    )
    simulate.add_argument("--difficulty", choices=get_args(Difficulty), default="normal")
    for action, job in ((listing, _list), (check, _check), (simulate, _simulate)):
        action.add_argument("--json", action="store_true", help="print a JSON object")
        action.add_argument("--data", type=Path, metavar="DIR", help="also use this folder's adventures and tables")
        action.set_defaults(job=job)


def _list(options: argparse.Namespace, box: AdventureBox) -> str:
    rows = [
        {"name": name, "title": english(script.title), "chapter": script.chapter, "turns": script.turns}
        for name, script in box.scripts.items()
    ]
    width = max(map(len, box.scripts))
    lines = (f"{row['name']:{width}}  {row['title']}" for row in rows)
    return json.dumps({"adventures": rows}) if options.json else "\n".join(lines)


def _find(typed: str, box: AdventureBox) -> tuple[str, Script]:
    if key := key_in(box.scripts, typed):
        return key, box.scripts[key]
    if not (Path(typed).suffix or Path(typed).exists()):
        raise BadInput(f"There is no adventure or file called {typed}; use one of {', '.join(box.scripts)}.")
    content = read_bytes(Path(typed))
    for remark in guessed(content):
        complain(f"{typed}: {Words().say(remark)}")
    return name_from(typed), read_script(content, box.tables)


def _check(options: argparse.Namespace, box: AdventureBox) -> str:
    name, script = _find(options.name, box)
    if found := dead_ends(script):  # of a stored one, which is asked for by name
        raise Unreadable(*(each.problem for each in found))
    return json.dumps({"name": name} | msgspec.to_builtins(script)) if options.json else "\n".join(described(script))


def _simulate(options: argparse.Namespace, box: AdventureBox) -> str:
    name, script = _find(options.name, box)
    box = replace(box, scripts={"it": script})
    start = NewAdventure("it", party.usual(box.tables, options.heroes), options.difficulty)
    games = tqdm(range(options.games), unit="game", leave=False, disable=None)
    tallies = [play_through(box, start, f"{options.seed} {game}") for game in games]
    won, turns = statistics.fmean(each.won for each in tallies), statistics.median(each.turns for each in tallies)
    possible = [key for key, step in script.steps.items() if step.turn <= script.turns]  # any other is only a goal
    never = [key for key in possible if not any(key in each.steps for each in tallies)]
    if options.json:
        return json.dumps({"name": name, "games": options.games, "won": won, "median_turns": turns, "never": never})
    lines = [f"{name}: won {won:.0%} of {options.games} games, in a median of {turns:g} turns"]
    return "\n".join([*lines, *([f"Steps that never happened: {', '.join(never)}"] if never else [])])


def run(options: argparse.Namespace) -> int:
    if options.data and not options.data.is_dir():
        raise BadInput(f"{options.data} is no folder; name the table's data folder.")
    box, problems = load_box(options.data)
    for problem in problems:
        complain(Words().say(problem))
    try:
        print(options.job(options, box))
    except Unreadable as error:
        for problem in error.problems:
            complain(f"{options.name}: {Words().say(problem)}")
        return 2
    return 0
