"""A child who cannot read is always told who is to do what."""

import random
from contextlib import suppress

import pytest

from brickref.device import games
from brickref.game import Refused
from brickref.game.model.commands import Pick
from brickref.game.model.plate import Figure
from brickref.game.model.signals import Knock, SawFigures
from tests.device.app.test_announcer import Announced, AnnouncedEvening
from tests.game.family import Family, say
from tests.game.games.adventure.heroes import Heroes
from tests.game.games.adventure.test_everyone_plays import HOME, TWO, next_turn
from tests.game.games.battle.test_players import gather


class Listening(Announced):
    """`heard` is all that was said, and `standing` the lines about the present that have not been withdrawn."""

    def __init__(self, *arguments, **boxes):
        self.heard, self.standing = [], {}
        super().__init__(*arguments, **boxes)

    def do(self, command):
        events = super().do(command)
        if announcement := self.announcement:
            self.heard += [line.text for line in announcement.lines]
            kept = {id: words for id, words in self.standing.items() if id not in announcement.withdrawn}
            self.standing = kept | {line.id: line.text for line in announcement.lines if not line.news}
        return events


class Listeners(Listening, Family):
    pass


class ListeningHeroes(Listening, Heroes):
    pass


def _do_anything(family, luck):
    snapshot, chance = family.snapshot, luck.random()
    if snapshot.map and snapshot.camera != "none" and chance < 0.4:
        at = snapshot.map.flags[0].at if snapshot.map.flags else (luck.randint(1, 31), luck.randint(1, 31))
        known = [marker.id for marker in snapshot.map.figures if marker.selected and marker.id > 0]
        family.place(known[0] if known else len(family.table.plate.figures) + 1, at)
    elif choices := snapshot.prompt.choices:
        family.do(Pick(0 if chance < 0.85 else luck.randrange(len(choices))))
    else:
        family.tap()


@pytest.mark.parametrize("camera", [False, True])
@pytest.mark.parametrize("game", [folder.name for folder in games.FOLDERS if folder.name != "free"])  # it asks nothing
def test_every_question_that_waits_has_been_spoken_and_fixing_a_die_is_never_the_default(game, camera):
    luck, asked = random.Random(f"{game} {camera}"), set()
    family = Listeners(**{name: load(None)[0] for name, load in games.offers("files", "load_box").items()})
    gather(family, "Zoe", "Ben", "Mia")
    if camera:
        family.plug_in_camera()
    for _ in range(200):
        with suppress(Refused):
            _do_anything(family, luck) if family.snapshot.game == game else family.send("go", to=game)
        family.wait(8)
        snapshot = family.snapshot
        prompt, fight = snapshot.prompt, getattr(snapshot, snapshot.game or "", None)
        is_showing_dice = getattr(fight, "duel", None) and fight.duel.outcome
        if prompt.choices and snapshot.game and not is_showing_dice:
            asked.add(prompt.title.code)
            assert family.standing or family.title in family.heard[-8:], family.title
            assert all(say(words) in family.heard or "call_" in words.code for words in prompt.spoken)
            assert prompt.can_go_back or family.choices[0] != "Fix a die"
    assert len(asked) > 3


def watched(**options):
    heroes = ListeningHeroes(toml="turns = 4\n" + HOME)
    heroes.plug_in_camera()
    heroes.send("new_adventure", adventure="own", quick=True, **TWO, **options)
    for figure, key in enumerate(["knight", "wizard"], 1):
        heroes.place(figure, heroes[key].at)
    return heroes


def test_each_player_is_called_by_name_and_told_what_to_do_though_it_is_the_same():
    heroes = watched()
    assert heroes.said.endswith("Zoe, your Wizard Wim. Move towards Home. To stay put, hold the button.")
    heroes.place(2, (8, 20))
    assert heroes.said == "Kim, your Knight Kim. Move towards Home. To stay put, hold the button."
    next_turn(heroes)
    assert heroes.said.endswith("Move towards Home.")


def test_each_player_is_asked_for_their_own_figure():
    heroes = ListeningHeroes(toml=HOME)
    heroes.plug_in_camera()
    heroes.send("new_adventure", adventure="own", **TWO)
    heroes.hold()
    assert heroes.said == "Build this: Home"
    heroes.hold()
    assert heroes.said == "Kim: Put Knight Kim on the flag"


def test_a_phone_s_request_is_asked_aloud_and_then_the_game_s_question_again():
    heroes = watched()
    heroes.do(Knock("Zoe", "ticket"))
    assert heroes.said == "Someone wants to play as Zoe. Tap for yes, hold for no."
    heroes.wait(2)
    heroes.tap()
    assert "Zoe, your Wizard Wim." in heroes.said


def test_the_camera_s_doubt_about_a_figure_is_asked_aloud():
    heroes = watched()
    heroes.do(SawFigures((Figure(1, (7, 12), sure=False), heroes.table.plate.figure(2))))
    assert heroes.said == "Is this Knight Kim?"


def test_the_last_turns_are_called_and_a_stuck_party_hears_a_hint():
    heroes = watched()
    for _ in range(3):
        next_turn(heroes)
    warnings = [line for line in heroes.heard if "turn" in line]
    assert warnings == ["Only 3 turns left!", "Only 2 turns left!", "This is the last turn!"]
    assert sum(line.startswith("Psst") for line in heroes.heard) == 1


def test_a_build_is_not_talked_over_and_a_second_hold_leaves_more():
    family = AnnouncedEvening().start(minutes=2)
    family.roll("nature")
    family.tap()
    family.hold()
    assert family.snapshot.prompt.can_go_back
    family.hold()
    assert (family.snapshot.prompt.can_go_back, family.snapshot.timer.running, family.said) == (False, True, "")
