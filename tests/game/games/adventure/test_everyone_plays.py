"""Nobody sits out, nobody is left behind, and a defeat is not the end."""

import pytest

from tests.game.family import say
from tests.game.games.adventure.heroes import Heroes
from tests.game.games.battle.field import PHONE, beat_up
from tests.game.games.battle.test_players import gather, hands

TWO = {"party": ["knight", "wizard"], "players": {"Zoe": ["wizard"], "Kim": ["knight"]}}
HOME = """[places.home]\nat = [14, 16]
[steps.home]\ngoal = "Home"\ntip = "Walk."\nreach = "home"\neveryone = true\nwin = true\n"""
BONES = '[figures.bones]\nlike = "skeleton"\nat = [4, 13]\n[steps.end]\nbeaten = ["bones"]\nwin = true\n'
DOOR = """turns = 6
[places.door]\nat = [14, 16]\n[figures.bones]\nlike = "skeleton"\nat = [30, 30]\nenergy = 20\nspeed = 0
[steps.door]\nreach = "door"\nsay = "Creak."\nshow = ["bones"]
[steps.end]\nafter = "door"\nbeaten = ["bones"]\nwin = true\n"""


def next_turn(heroes):
    turn = heroes.battle.turn
    while heroes.battle.turn == turn and heroes.quest.won is None:
        heroes.send("end_turn")
    heroes.heroes_first()


def test_a_friend_helps_a_fallen_hero_up_for_one_action():
    heroes = Heroes(toml=HOME).set_off(**TWO)
    heroes.send("place", guy="knight", at=[4, 19])
    beat_up(heroes, "wizard")
    assert heroes.choices[0] == "Help Wizard Wim up"
    heroes.hold()
    wizard = heroes["wizard"]
    assert not wizard.down and wizard.energy == (wizard.full_energy + 1) // 2
    assert (wizard.actions, heroes["knight"].actions) == (1, 1)
    assert "needs no helping up" in heroes.why_not("help_up", guy="knight", target="wizard")


def test_nobody_is_across_while_a_hero_lies_behind():
    heroes = Heroes(toml=HOME).set_off(**TWO)
    beat_up(heroes, "wizard")
    heroes.send("move", guy="knight", to=[14, 16])
    assert (heroes.quest.won, heroes.choices[0]) == (None, "Go to: Wizard Wim")
    assert "pips away" in heroes.why_not("help_up", guy="knight", target="wizard")


@pytest.mark.parametrize("quick", [False, True])
def test_a_player_who_is_down_throws_for_the_monsters(quick):
    heroes = Heroes(toml=BONES)
    heroes.send("new_adventure", adventure="own", quick=quick, **TWO)
    beat_up(heroes, "wizard")
    heroes.send("begin")
    while not (heroes.battle.asked and heroes.battle.selected == "bones"):
        heroes.send("roll_for_me" if heroes.battle.asked else "end_turn")
    assert (heroes.wanted[0], say(heroes.snapshot.up.label)) == ("attack", "Your throw, Zoe")


def lost_behind_the_door():
    heroes = Heroes(toml=DOOR).set_off(**TWO)
    for _ in range(4):
        next_turn(heroes)
    heroes.send("move", guy="knight", to=[14, 16])
    heroes.send("begin")
    heroes.send("move", guy="knight", to=[20, 16])
    beat_up(heroes, "wizard")
    beat_up(heroes, "knight")
    assert heroes.quest.won is False
    return heroes


def test_a_lost_adventure_goes_on_from_its_last_piece_of_story_with_half_the_turns():
    heroes = lost_behind_the_door()
    heroes.hold()
    assert (say(heroes.quest.story), heroes.quest.won, heroes["knight"].at) == ("Creak.", None, (14, 16))
    assert not any(piece.down for piece in heroes.battle.pieces) and heroes.battle.turns_left == 4
    assert hands(heroes)["Zoe"] == ["wizard"]


def test_under_the_camera_only_the_figures_that_have_moved_since_are_asked_for():
    heroes = Heroes(toml=DOOR)
    heroes.plug_in_camera()
    heroes.send("new_adventure", adventure="own", **TWO)
    for figure, key in enumerate(["knight", "wizard"], 1):
        heroes.place(figure, heroes[key].at)
    heroes.heroes_first().place(1, (14, 16))
    heroes.place(3, (30, 30))
    heroes.place(1, (20, 16))
    heroes.place(3, (14, 17))
    heroes.send("end_battle", winners=[])
    heroes.hold()
    assert heroes.title == "Put Knight Kim on the flag"
    heroes.place(3, (30, 30))
    heroes.place(1, (14, 16))
    pieces = heroes.table.states["adventure"].battle.fight.pieces
    assert ([piece.figure for piece in pieces], heroes.battle.phase) == ([1, 2, 3], "acting")


def test_it_can_be_made_easier_there_or_begun_again():
    heroes = lost_behind_the_door()
    heroes.choose("Try again, but easier")
    assert (say(heroes.quest.story), heroes["bones"].full_energy) == ("Creak.", 13)
    heroes.send("undo")
    heroes.choose("From the start")
    assert (say(heroes.quest.story), heroes.battle.turn, hands(heroes)["Kim"]) == ("Once.", 0, ["knight"])


def test_a_party_that_gets_no_further_has_a_hint_every_other_turn():
    heroes, hints = Heroes(toml=HOME).set_off(**TWO), {}
    heroes.send("move", guy="knight", to=[14, 16])
    for _ in range(5):
        next_turn(heroes)
        hints |= {heroes.battle.turn: say(heroes.quest.hint)} if heroes.quest.hint else {}
    assert hints == dict.fromkeys([4, 6], "Psst, a hint! Move Wizard Wim right up to the goal: Home.")


def test_a_hero_with_no_action_left_gets_no_tip():
    heroes = Heroes(toml=HOME).set_off()
    assert "Walk." in heroes.lines
    heroes.send("point", at=[4, 1])
    assert "Walk." not in heroes.lines and heroes.quest.tip is None


def test_a_win_gives_every_hero_an_award_and_no_percentage_is_shown_on_the_way():
    heroes = Heroes()
    heroes.send("new_adventure", adventure="cake", difficulty="easy", quick=True, **TWO)
    for _ in range(600):
        assert not any("%" in note for note in heroes.notes if note)
        assert heroes.battle.duel is None or heroes.battle.duel.outcome or not heroes.battle.duel.shows_chance
        if heroes.quest.won:
            break
        heroes.hold()
    assert [say(award.name) for award in heroes.snapshot.ending.awards] == ["Kim · Knight Kim", "Zoe · Wizard Wim"]
    assert [side.name for side in heroes.snapshot.sides] == ["heroes", "monsters"]
    assert not heroes.snapshot.ending.shows_scores


@pytest.mark.parametrize("placed", [0, 1])
def test_no_press_starts_an_adventure_while_a_hero_is_missing(placed):
    heroes = Heroes(toml=HOME)
    heroes.plug_in_camera()
    heroes.send("new_adventure", adventure="own", party=["knight", "wizard"])
    if placed:
        heroes.place(1, heroes["knight"].at)
    for _ in range(7):
        heroes.hold()
    assert heroes.battle.turn == 0
    heroes.choose("Use the map")
    assert heroes.battle.turn == 1


def test_one_hold_deals_heroes_to_the_party_and_one_more_brings_a_hero_for_a_newcomer():
    heroes = gather(Heroes(), "Zoe", "Kim", Zoe=("archer",))
    heroes.send("go", to="adventure")
    assert heroes.title == "Zoe: Archer Ada and Kim: Knight Kim"
    heroes.hold()
    gather(heroes, "Max", "Kim", "Zoe")
    assert heroes.choices[0] == "A hero for Max"
    for _ in range(3):
        heroes.hold()
    assert hands(heroes) == {"Zoe": ["archer"], "Kim": ["knight"], "Max": ["wizard"]}


def test_players_who_pick_their_own_heroes_get_those():
    heroes = gather(Heroes(), "Zoe", "Kim", Zoe=("archer",), Kim=("cleric",))
    heroes.send("go", to="adventure")
    heroes.choose("Cleric")
    assert heroes.title == "Kim, who is your hero?"
    heroes.choose("Archer", "The Missing Cake", "Quick play")
    assert hands(heroes) == {"Zoe": ["cleric"], "Kim": ["archer"]}


def test_the_phone_s_forms_name_the_party():
    forms = gather(Heroes(), "Zoe", "Kim", "Max").view(PHONE).forms
    assert forms["battle"].command["players"] == {"Zoe": [], "Kim": [], "Max": []}
    assert len(forms["adventure"].values["party"]) == 3


def test_a_hero_with_no_equipment_has_a_page_that_says_so():
    heroes = Heroes()
    heroes.send("new_campaign", party=[{"name": "Bare", "type": "hero"}])
    heroes.choose("Our heroes", "Bare")
    assert heroes.detail.startswith("No equipment yet.") and heroes.choices[0] == "Go on"
