"""How often the button is needed, in battles played through it and the camera's sightings alone."""

import itertools
import math
import random
import re
from collections import Counter

import pytest

from brickref.game.model.requests import Misread
from brickref.game.model.status import SeenDie, Tile
from tests.game.games.battle.field import Field

START = [(4, 8), (4, 16), (4, 24), (28, 8), (28, 16), (28, 24)]


class Players(Field):
    """They throw for whatever is offered, walk towards the nearest foe, and press only if nothing else will do."""

    def __init__(self, seed, start=START):
        super().__init__(seed)
        self.luck, self.holds, self.taps, self.holds_at_first_blow = random.Random(seed), 0, 0, None
        self.plug_in_camera()
        self.send("party", players=["Zoe", "Kim"])  # asked once an evening, and not for each battle
        self.choose("Fantasy Battle", "Castle Guards", "Pirates", "When one side is all down", "By the book")
        for figure, at in enumerate(start, 1):
            self.place(figure, at)

    def hold(self):
        self.holds += 1
        return super().hold()

    def tap(self):
        self.taps += 1
        return super().tap()

    def throw_dice(self, count):
        self.wait(2)
        self.throw(*(self.luck.randint(1, 6) for _ in range(count)))

    def step(self):
        if self.battle.duel and self.battle.duel.outcome:
            if self.holds_at_first_blow is None and self.battle.duel.using:
                self.holds_at_first_blow = self.holds
            self.wait(6)
        elif self.battle.duel:
            corner = next(corner for corner in self.battle.duel.corners if corner.up)
            self.throw_dice(corner.throws[-1].missing)
        elif offers := [line for line in (self.detail, *self.lines) if "Throw " in line]:
            self.throw_dice(int(offers[0].partition("Throw ")[2].split()[0]))
        elif "Roll a die to start the next turn." in self.lines:
            self.throw_dice(1)
        elif not self.walk():
            self.choose("End our go")

    @property
    def detail(self):
        return super().detail if self.snapshot.prompt.detail else ""

    def walk(self):
        """One action's worth, by a Guy of the side that may move."""
        side = self.battle.order[any(line.endswith("may move now.") for line in self.lines)]
        standing = [(figure, guy) for figure, guy in enumerate(self.battle.pieces, 1) if not guy.down]
        for figure, guy in standing:
            foe = min((foe for _, foe in standing if foe.side != guy.side), key=lambda foe: math.dist(foe.at, guy.at))
            gap = math.dist(guy.at, foe.at)
            if guy.side == side and guy.actions_left and gap > 6.5:
                share = min(11, gap - 2) / gap
                self.place(figure, tuple(round(a + (b - a) * share, 1) for a, b in zip(guy.at, foe.at, strict=True)))
                return True
        return False

    def play(self, until):
        for _ in range(1000):
            if until(self):
                return self
            self.step()
        raise AssertionError(f"stuck at {self.title}")


@pytest.mark.parametrize("seed", range(6))
def test_the_first_blow_takes_5_holds_and_a_whole_battle_20(seed):
    players = Players(seed).play(until=lambda players: players.snapshot.winners)
    assert players.holds_at_first_blow <= 5
    assert players.holds <= 20


def presses(players, *labels):
    before = players.taps + players.holds
    players.choose("Fix a die", *labels)
    return players.taps + players.holds - before


def at_the_first_blow():
    players = Players(0, [*START[:3], (16, 8), *START[4:]])
    players.throw(6)
    players.throw(1)
    players.place(1, (14, 8))
    return players


@pytest.mark.parametrize(
    ("throws", "right", "results"),
    [
        ([(6, 5, 2, 1)], "3 successes", [3]),
        ([(6, 5, 2, 1)], "1 success", [1]),
        ([(3, 2, 2, 1)], "1 success", [1]),
        ([(6, 5, 4, 1), (4, 1, 1, 1)], "0 successes", [3, 0]),
        ([(6, 5, 4, 1), (4, 1, 1, 1)], "4 successes", [4, 1]),
        ([(6, 1, 1, 1), (4, 5, 6, 1)], "2 successes", [1, 2]),
        ([(6, 1, 1, 1), (4, 5, 6, 1)], "0 successes", [0]),
    ],
)
def test_a_misread_die_is_fixed_in_6_presses(throws, right, results):
    players = at_the_first_blow()
    for dice in throws:
        players.throw(*dice)
    assert presses(players, right) <= 6
    assert [throw.result for throw in players.battle.throws if throw.dice] == results


def after_a_hit_with(weapon):
    players = at_the_first_blow()
    players.send("adjust_piece", guy="knight", items=[weapon])
    players.send("adjust_piece", guy="captain", energy=99)
    players.throw(6, 5, 4, 1)
    players.throw(1, 1, 1, 1)
    return players


def presses_for_the_total(players, total):
    """They take whichever choice has the right number in it, until the dice are right."""
    before = players.taps + players.holds
    players.choose("Fix a die")
    while players.snapshot.prompt.can_go_back:
        ranges = ([int(end) for end in re.findall(r"\d+", label.partition(",")[0])] for label in players.choices)
        players.choose(players.choices[next(n for n, ends in enumerate(ranges) if ends[0] <= total <= ends[-1])])
    assert [throw.result for throw in players.battle.throws if throw.dice] == [3, 0, total]
    return players.taps + players.holds - before


def presses_for_every_misreading(weapon, count):
    players, found = after_a_hit_with(weapon), Counter()
    asked = players.table
    for dice in itertools.combinations_with_replacement(range(1, 7), count):
        totals = Counter(sum(dice) - read + really for read in dice for really in range(1, 7) if really != read)
        for total, ways in totals.items():
            players.table = asked
            players.throw(*dice)
            found[presses_for_the_total(players, total)] += ways * len(set(itertools.permutations(dice)))
    return found


def test_so_is_a_damage_die_whatever_it_really_shows():
    assert max(presses_for_every_misreading("sword", 1)) == 6


def test_and_one_of_two_but_where_the_total_has_more_than_eight_other_values():
    found = presses_for_every_misreading("axe", 2)
    assert (max(found), found[7], found.total()) == (7, 8, 360)


@pytest.mark.parametrize(("total", "taught"), [(11, [Misread(1, Tile(value=6))]), (8, [])])
def test_the_camera_learns_from_a_total_only_if_just_one_die_explains_it(total, taught):
    players = after_a_hit_with("axe")
    players.throw(SeenDie(Tile(value=2), id=1), SeenDie(Tile(value=5), id=2))
    presses_for_the_total(players, total)
    assert [event for event in players.events if isinstance(event, Misread)] == taught
