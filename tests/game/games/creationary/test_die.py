"""Choose, Double and Challenge, and what the camera makes of a throw."""

import pytest
from msgspec.structs import replace

from brickref.game.games.creationary import CreationaryRules
from brickref.game.games.creationary.events import Corrected
from brickref.game.games.creationary.house import BOX_DIE, Appearance, HouseRules, Points
from brickref.game.model.camera import AwaitedDice
from brickref.game.model.requests import Misread
from brickref.game.model.status import SeenDie, Tile
from brickref.game.table.view import camera_orders
from tests.game.games.creationary.evening import BOX, Evening, game


def with_rules(mode=1, **rules):
    return Evening(replace(BOX, house_rules=(HouseRules("Ours", **rules),))).start(mode, house_rules="ours")


def test_on_choose_the_roller_picks_before_any_card_is_seen():
    family = game(cards="ours")
    family.roll("choose")
    assert (family.title, family.word("Ana")) == ("Ana, pick a category!", None)
    family.choose("Things")
    assert family.snapshot.category == "things"
    assert family.word("Ana")
    assert family.refused("choose", category="nature").code == "nothing_to_choose"


def test_on_double_the_next_player_picks_and_both_get_two():
    family = game()
    family.roll("double")
    assert family.title == "Ben, pick a category!"
    family.choose("Nature")
    family.guessed("Cleo")
    assert family.scores == {"Ana": 2, "Ben": 0, "Cleo": 2}


def test_every_level_is_worth_one_point_in_the_box():
    family = game(levels={"Ana": "hard"})
    family.turns("Ben")
    assert family.scores["Ana"] == 1


def test_cards_worth_1_2_3_pay_both_and_double_multiplies_them():
    family = with_rules(points=Points(1, 2, 3))
    assert family.lines == ["Cards are worth 1, 2 and 3"]
    family.send("level", player="Ana", level="hard")
    family.roll("double")
    family.choose("Nature")
    family.guessed("Ben")
    assert family.scores == {"Ana": 6, "Ben": 6, "Cleo": 0}


def test_on_challenge_the_roller_picks_a_handicap_and_a_category():
    family = game()
    family.roll("challenge")
    assert family.choices[:4] == ["One hand", "Eyes closed", "One colour", "Harder card"]
    family.choose("Harder card", "Buildings")
    assert family.lines[1:] == ["Ana: take a Medium card", "Challenge: Harder card"]


def test_a_challenge_has_a_default_handicap():
    family = game()
    family.roll("challenge")
    family.send("choose", category="nature")
    family.send("button")
    assert (family.game.handicap, family.timer.running) == ("one_hand", True)


def test_no_card_is_harder_than_hard():
    family = game(levels={"Ana": "hard"})
    family.roll("challenge")
    assert "Harder card" not in family.choices
    assert family.refused("handicap", handicap="harder_card").code == "nothing_harder"


@pytest.mark.parametrize(
    ("tile", "face"),
    [
        *((Tile("green", True), "nature"), (Tile("red", True), "buildings"), (Tile("blue", True), "things")),
        *((Tile("yellow"), "vehicles"), (Tile("orange", True), "double"), (Tile("double"), "double")),
        *((Tile("black", True), "choose"), (Tile("black", False), "challenge")),
    ],
)
def test_the_camera_reads_each_tile(tile, face):
    family = game()
    family.throw(tile)
    assert family.game.face == face


def test_a_roll_that_is_not_awaited_changes_nothing():
    family = game()
    family.throw("green")
    before = family.snapshot
    family.throw("red")
    assert family.refused("roll", face="things").code == "already_rolled"
    assert family.snapshot == before


def test_a_correction_is_one_silent_event_with_the_new_face():
    family = game()
    family.throw("red")
    assert family.send("correct", face="double") == (Corrected("double"),)
    assert Corrected.cue is None
    family.option("The die shows another face", "Things")
    assert family.title == "Things"


def test_the_roll_can_be_entered_with_the_button():
    family = game()
    family.tap()
    family.choose("Vehicles")
    assert family.title == "Vehicles"


def test_not_sure_offers_the_likely_faces_first():
    family = game()
    family.throw(SeenDie(None, "glare", (Tile("orange", True), Tile("red", True))))
    assert family.choices[:3] == ["Double", "Buildings", "Nature"]
    assert "lamp" in family.detail


@pytest.mark.parametrize("doubt", ["cocked", "cut_off"])
def test_a_cocked_die_is_rolled_again(doubt):
    family = game()
    family.throw(SeenDie(None, doubt, (Tile("red", True),)))
    assert family.title == "Please roll again!"
    family.throw("blue")
    assert family.title == "Things"


def test_an_ordinary_die_lying_about_is_ignored_but_two_lego_dice_are_asked_about():
    family = game()
    family.throw("green", "red")
    assert family.choices[:2] == ["Nature", "Buildings"]
    family.throw(4, "blue")
    assert family.title == "Things"


def test_house_rules_give_a_taught_tile_a_new_category():
    family = with_rules(die=BOX_DIE | {"tile 1": "Space"}, new_categories={"Space": Appearance("🚀", "teal")})
    assert family.lines == ["Tile 1 means Space"]
    family.throw("tile 1")
    assert (family.title, family.snapshot.prompt.picture) == ("Space", "🚀")
    family.send("nobody")
    family.roll("choose")
    assert "Space" in family.choices


def test_an_ordinary_die_can_stand_in_for_a_lost_one():
    family = with_rules(die=BOX_DIE | {"3": "things"})
    family.throw(3)
    assert family.title == "Things"


@pytest.mark.parametrize("stray", [4, SeenDie(None, "cocked", (Tile(value=2),))])
def test_a_stray_ordinary_die_alone_asks_nothing(stray):
    family = game()
    before = family.snapshot
    family.throw(stray)
    assert family.snapshot == before


def test_the_camera_is_told_which_die_is_awaited():
    def awaited(family):
        return CreationaryRules().awaited(family.table.states["creationary"])

    assert awaited(game()) == AwaitedDice("lego", 1)
    assert awaited(with_rules(die=BOX_DIE | {"3": "things"})) == AwaitedDice(None, 1)


def test_the_camera_is_told_when_a_roll_is_due_and_when_the_die_may_be_turned_by_hand():
    family = game()
    assert camera_orders(family.table, family.snapshot).awaited == AwaitedDice("lego", 1, due=True)
    family.throw(SeenDie(Tile("black", printed=True)))
    assert camera_orders(family.table, family.snapshot).awaited == AwaitedDice("lego", 1, may_be_placed=True)


def test_a_die_that_was_not_seen_to_roll_is_offered_with_its_face_first():
    family = game()
    family.throw(SeenDie(None, "not_thrown", (Tile("green", printed=True),)))
    assert (family.title, family.detail) == ("Use this roll?", "The camera did not see the die roll.")
    family.hold()
    assert family.snapshot.category == "nature"


def test_the_camera_hears_of_a_correction_and_of_the_answer_to_its_doubt():
    family = game()
    family.throw(SeenDie(Tile("red", True), id=7))
    assert Misread(7, Tile("orange", True)) in family.send("correct", face="double")
    assert Misread(7, Tile("black", False)) in family.send("correct", face="challenge")
    family.send("skip")
    family.throw(SeenDie(None, "unclear", (Tile("red", True),), id=8))
    assert Misread(8, Tile("black", True)) in family.choose("Choose")


def test_a_face_that_two_tiles_mean_teaches_the_camera_nothing():
    family = with_rules(die=BOX_DIE | {"orange": "nature"})
    family.throw(SeenDie(Tile("red", True), id=7))
    assert family.send("correct", face="nature") == (Corrected("nature"),)
