"""Whatever a family does, in whatever order."""

import json
import random

import msgspec
import pytest
from msgspec.structs import replace

from brickref.device.games.creationary.files import gallery
from brickref.device.i18n import PHRASES
from brickref.game import Refused
from brickref.game.games.creationary import Creationary, CreationaryBox
from brickref.game.games.creationary.cards import Card, Deck
from brickref.game.games.creationary.house import BOX_FACES, CATEGORIES, HANDICAPS, Appearance, HouseRules, Points
from brickref.game.games.creationary.state import AGAINST_CLOCK
from brickref.game.model.commands import Pick
from brickref.game.model.events import Request
from brickref.game.model.players import LEVELS
from brickref.game.model.requests import TakePhoto
from brickref.game.model.rules import PUBLIC, TABLE, Viewer
from brickref.game.model.signals import Report
from brickref.game.model.status import SeenDie, Tile
from brickref.game.model.text import Text
from tests.game.family import say
from tests.game.games.creationary.builders import Builders
from tests.game.games.creationary.evening import Evening

NAMES = ["Ana", "Ben", "Cleo", "Dan", "Eve", "all", "Team 1"]
MENUS = ["options", "party", "scores", "score", "level", "photo", "peek", "guessed", "swap", "rules", "cards", "name"]
# Small piles, so that they run out. No word is part of another, or of any sentence.
WORDS = tuple(Card(c, level, f"<{c}{level}{n}>") for c in CATEGORIES for level in LEVELS for n in range(3))
ODD_RULES = HouseRules(
    *("Odd", 0, 1, 2, 4, 1, Points(0, 2, 3, 3)),
    die={"red": "Space", "blue": "challenge"},
    handicaps=("harder_card",),
    new_categories={"Space": Appearance()},
)
BOX = CreationaryBox(WORDS, (Deck("Tiny", WORDS[:2]),), (ODD_RULES,))


def new_game(luck):
    return {
        "mode": luck.randint(1, 4),
        "players": NAMES[: luck.randint(3, 6)],
        "cards": luck.choice(["box", "ours", "ours", "family", "own"]),
        "peek": luck.random() < 0.5,
        **luck.choice([{}, {"target": 3}, {"rounds": 2}, {"minutes": 1}, {"house_rules": "Odd"}]),
    }


def command(luck):
    player, face = {"player": luck.choice(NAMES)}, {"face": luck.choice([*BOX_FACES, "Space"])}
    return luck.choice(
        [
            *[("roll", face), ("guessed", player), ("button", {}), ("button", {"hold": True})] * 5,
            *((name, {}) for name in ("nobody", "pause", "resume", "add_time", "skip", "undo", "back", "guessed")),
            *((name, player) for name in ("join", "leave", "peek", "swap_word")),
            ("correct", face),
            ("choose", {"category": luck.choice(list(CATEGORIES))}),
            ("handicap", {"handicap": luck.choice(list(HANDICAPS))}),
            ("level", player | {"level": luck.choice(LEVELS)}),
            ("word", player | {"word": f"<own{luck.random()}>"}),
            ("rename", player | {"name": luck.choice(NAMES)}),
            ("adjust", player | {"points": luck.randint(-2, 2)}),
            ("open", {"menu": luck.choice(MENUS), "about": luck.sample([*NAMES, "1", "4"], luck.randint(0, 2))}),
            luck.choice([("new_game", new_game(luck)), ("end_game", {}), ("rematch", {})]),
        ]
    )


def act(family, luck):
    """Returns all that was said aloud: the events, or the refusal."""
    chance, prompt = luck.random(), family.snapshot.prompt
    try:
        if family.snapshot.game != "creationary":
            return family.send("go", to="creationary")
        if chance < 0.08:
            return family.wait(luck.choice([1, 40, 400]))
        if chance < 0.09:
            return family.restart() or ()
        if chance < 0.13:
            unsure = SeenDie(None, luck.choice(["cocked", "glare"]), (Tile("red"),))
            return family.throw(*luck.sample(["green", "black", "pink", 3, unsure], luck.randint(1, 2)))
        if prompt.choices and chance < (0.9 if family.game.phase == "setup" else 0.55):
            return family.do(Pick(luck.randrange(len(prompt.choices))))
        name, fields = command(luck)
        return family.send(name, **fields)
    except Refused as refusal:
        assert_sayable(refusal.reason)
        return (refusal.reason,)


def assert_sayable(value):
    if isinstance(value, Text):
        assert value.code in PHRASES
        assert say(value)
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ():
        assert_sayable(part)


def evenings(seed, steps=400):
    luck = random.Random(seed)
    camera, family = luck.choice(["none", "waiting"]), Evening(replace(BOX, gallery_full=luck.random() < 0.2))
    family.do(Report(camera=camera, taught=("tile 1",)))
    for _ in range(steps):
        before = family.table
        yield family, before, act(family, luck)


def state_of(table):
    return table.states.get("creationary", Creationary())


@pytest.mark.parametrize("seed", range(12))
def test_nothing_crashes_and_every_state_can_be_shown_and_saved(seed):
    for family, _, _ in evenings(seed):
        state, snapshot = state_of(family.table), family.snapshot
        assert_sayable(snapshot)
        assert msgspec.json.decode(msgspec.json.encode(state), type=Creationary) == state
        assert min(snapshot.scores.values(), default=0) >= 0
        assert set(snapshot.winners) <= set(snapshot.scores)
        assert not (snapshot.winners and snapshot.timer.running)


def test_no_secret_reaches_anyone_but_its_builder():
    checked = 0
    for family, _, aloud in (step for seed in range(12, 22) for step in evenings(seed)):
        game = state_of(family.table).game
        for build in (game.passed or game.turn).open_builds if game else ():
            if build.card is None:
                continue
            peeking = game.turn.showing and game.turn.peekers[0] == build.builder
            others = [Viewer("phone", name) for name in (None, *game.setup.players) if name != build.builder]
            seen = [family.view(viewer) for viewer in (PUBLIC, *others, *(() if peeking else (TABLE,)))]
            published = [each for each in aloud if not isinstance(each, Request)]
            assert build.card.word not in json.dumps(msgspec.to_builtins([seen, published]))
            assert game.passed or family.snapshot.prompt.shows != "live"
            checked += 1
    assert checked > 300


@pytest.mark.parametrize("seed", range(2))
def test_no_photo_gives_a_secret_away_or_is_taken_while_there_is_one(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(gallery, "write_safely", lambda path, content: path.write_bytes(content))  # quicker
    (tmp_path / "gallery").mkdir()
    luck, family, shown = random.Random(seed), Builders(tmp_path, box=BOX), 0
    for _ in range(500):
        events = family.show() if luck.random() < 0.25 else act(family, luck)
        state, snapshot = state_of(family.table), family.snapshot
        assert_sayable(snapshot)
        assert msgspec.json.decode(msgspec.json.encode(state), type=Creationary) == state
        shown += bool(snapshot.photos)
        if family.table.secret_in_play:
            assert not any(isinstance(event, TakePhoto) for event in events)
            words = [build.card.word for build in state.game.turn.open_builds if build.card]
            assert not any(word in json.dumps(msgspec.to_builtins(snapshot)) for word in words)
    assert shown > 10


def without_peek(state):
    game = state.game
    turn = game and replace(game.turn, showing=False, waited_s=None)
    return replace(state, game=replace(game, turn=turn)) if game and game.turn.face else state


@pytest.mark.parametrize("seed", range(22, 30))
def test_undo_restores_the_state_before_any_step(seed):
    undone = 0
    for family, before, _ in evenings(seed):
        after = family.table
        if after.past and after.past[-1].revision > before.revision:
            family.send("undo")
            assert state_of(family.table) == without_peek(state_of(before))
            family.table, undone = after, undone + 1
    assert undone > 20


def play_to_the_end(family):
    """With the button alone, taking the first thing on offer."""
    for _ in range(600):
        game, prompt = state_of(family.table).game, family.snapshot.prompt
        if game and game.winners:
            return True
        if game and game.round > 9 and game.turn.phase == "roll":  # these rules give the first team no points
            family.option("Players and scores", "End the game now")
        elif game and game.mode == AGAINST_CLOCK and game.live:
            family.wait(game.clock.remaining_s)
        elif game and game.turn.phase == "roll" and not game.paused:
            family.option("Share the win") if game.tied else family.option("Enter the roll", "")
        elif game and game.out_of_time and prompt.choices:
            family.tap()
            family.hold()
        else:
            family.hold() if prompt.choices else family.tap()
    return False


@pytest.mark.parametrize("seed", range(30, 40))
def test_from_anywhere_the_button_can_finish_the_game(seed):
    for step, (family, _, _) in enumerate(evenings(seed)):
        if step % 40 == 39:
            table, now = family.table, family.now
            family.send("go", to="creationary")
            assert play_to_the_end(family), family.title
            family.table, family.now = table, now
