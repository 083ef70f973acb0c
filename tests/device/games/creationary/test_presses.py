"""How often a family presses, counted at the button's pin, with nothing else but what the camera sees."""

from itertools import product
from statistics import mean

import pytest

from brickref.game.model.signals import Report, SawDice
from brickref.game.model.status import SeenDie, Tile
from tests.device.rig import rig

CATEGORIES = {"nature": "green", "buildings": "red", "things": "blue", "vehicles": "yellow"}
DIE = [*map(Tile, CATEGORIES.values()), Tile("black", printed=True), Tile("orange")]


@pytest.fixture
def table(tmp_path, monkeypatch):
    with rig(tmp_path, welcome=True) as table:
        table.presses = []
        for name in ("tap", "hold"):
            press = getattr(table, name)
            monkeypatch.setattr(table, name, lambda name=name, press=press: (table.presses.append(name), press()))
        table.referee.inbox.put(Report(camera="waiting"))
        yield table


def camera_sees(table, tile):
    table.referee.inbox.put(SawDice((SeenDie(tile),)))
    table.wait(0.1)


def start(table, cards):
    table.choose("English", "heard", "skip_the_throw", "game_creationary", 2, {"box": 0, "ours": 1}[cards])
    assert (table.snapshot.creationary.cards, len(table.snapshot.players)) == (cards, 4)


@pytest.mark.parametrize("cards", ["box", "ours"])
def test_six_holds_lead_from_the_first_start_to_the_first_roll(table, cards):
    start(table, cards)
    camera_sees(table, DIE[0])
    assert (table.presses.count("hold"), table.snapshot.category) == (6, "nature")


def presses_in_a_turn(table, tile, category, guesser, turns_the_die):
    if table.snapshot.winners:
        table.choose("rematch")
    table.presses.clear()
    camera_sees(table, tile)
    if table.snapshot.category is None:
        camera_sees(table, Tile(CATEGORIES[category])) if turns_the_die else table.choose(f"face_{category}")
    if table.snapshot.prompt.title.code == "look_away":
        table.tap()
    table.skip(30)
    table.skip(30)
    assert table.snapshot.timer.running
    table.tap()
    table.pause()
    name = table.snapshot.prompt.choices[guesser].label.params["words"]
    table.choose(name)
    assert table.snapshot.creationary.last_guess.guesser == name
    return len(table.presses)


@pytest.mark.parametrize(
    ("cards", "turns_the_die", "average"), [("box", True, 3), ("box", False, 3.83), ("ours", True, 4)]
)
def test_a_turn_of_four_players_takes_at_most_four_presses_on_average(table, cards, turns_the_die, average):
    """Every face is as likely as any other, and so is every guesser and every category that can be picked."""
    start(table, cards)
    by_face = []
    for tile in DIE:
        picks = [None] if tile.colour in CATEGORIES.values() else CATEGORIES
        by_face.append(mean(presses_in_a_turn(table, tile, *how, turns_the_die) for how in product(picks, range(3))))
    assert mean(by_face) == pytest.approx(average, abs=0.01)
