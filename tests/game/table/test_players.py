"""The table knows its players: who is playing, the first screen, their pages, and deleting one."""

import random

import pytest
from msgspec.structs import replace

from brickref.game import Refused, apply, decode
from brickref.game.games.creationary.state import GalleryPhoto
from brickref.game.model.preferences import Preferences
from brickref.game.model.requests import DropPortrait, ForgetPlayer, TakePortrait
from brickref.game.model.rules import Viewer
from brickref.game.model.signals import Started
from brickref.game.table import player_pages
from brickref.game.table.apply import NEW_EVENING_AFTER_S
from brickref.game.table.view import secrets
from tests.game.family import say
from tests.game.games.creationary.evening import BOX, FOUR, THREE, Evening, game


def players(family):
    return {player.name: player for player in family.snapshot.roster}


def page(family, name):
    return player_pages.page(family.table, name)


def games_of(family, name):
    return [(say(each.label), say(each.note)) for each in page(family, name).games]


def played():
    family = game(cards="ours")
    family.turns("Ben")
    family.send("end_game")
    return family


def next_day(family):
    family.do(Started(Preferences()))
    return family


@pytest.mark.parametrize("switched_off", [True, False])
def test_the_next_evening_greets_the_party_and_two_holds_play_again(switched_off):
    family = played()
    if switched_off:
        next_day(family)
    else:
        family.wait(NEW_EVENING_AFTER_S)
        family.tap()  # wakes the screen
    assert (family.title, family.choices[0]) == ("Hello, Ana, Ben and Cleo!", "Play it again")
    assert family.snapshot.winners, "programs still find the result"
    family.hold()
    assert (family.title, family.choices[0]) == ("Who is playing?", "That's us!")
    family.hold()
    assert (family.title, family.game.cards) == ("Ana, roll the die!", "ours")


def test_choosing_creationary_shows_no_old_awards_and_asks_who_plays_once_an_evening():
    family = next_day(played())
    family.choose("Creationary", "That's us!")
    assert (family.snapshot.ending, family.snapshot.players, family.choices[0]) == (None, tuple(THREE), "Start")
    family.send("go", to="home")
    family.choose("Creationary")
    assert family.choices[0] == "Start"


def test_a_game_under_way_is_carried_on_without_a_question():
    family = game()
    family.send("go", to="home")
    next_day(family).hold()
    assert family.title == "Ana, roll the die!"


def test_one_stays_away_and_a_guest_joins_without_a_phone():
    family = next_day(played())
    family.choose("Creationary", "Ben", "Add a guest", "That's us!", "Start")
    assert family.snapshot.players == ("Ana", "Cleo", "Panda")
    assert [name for name, player in players(family).items() if player.playing] == ["Ana", "Cleo", "Panda"]
    assert len({side.colour for side in family.snapshot.sides}) == 3


def test_too_few_cannot_begin():
    family = next_day(played())
    family.choose("Creationary", "Ben", "Cleo", "Pick 1 more")
    assert (family.title, family.snapshot.ending is not None) == ("Who is playing?", True)


@pytest.mark.parametrize("command", ["rename", "change_player"])
@pytest.mark.parametrize("steps", [(), ("Start",)])
def test_typing_a_name_keeps_the_animal_the_colour_and_the_seat(command, steps):
    family = Evening()
    family.choose("Creationary", "3", *steps)
    family.send(command, player="Koala", name=" Zoe ")
    zoe = players(family)["Zoe"]
    assert (zoe.animal, zoe.colour, list(players(family))) == ("🐨", "blue", ["Panda", "Zoe", "Dino"])
    assert [(seat.player, seat.id) for seat in family.snapshot.seats][1] == ("Zoe", "Koala")
    family.send("undo")
    assert list(players(family)) == list(family.snapshot.players) == ["Panda", "Koala", "Dino"]


def test_a_player_has_their_seat_and_look_in_any_order_and_between_games():
    family = game()
    family.send("change_player", player="ben", animal="🐙", colour="pink")
    assert (family.snapshot.sides[1].picture, family.snapshot.sides[1].colour) == ("🐙", "pink")
    family.start(players=["Ben", "Dan", "Ana"])
    assert (family.snapshot.sides[0].picture, family.snapshot.sides[0].colour) == ("🐙", "pink")
    family.send("go", to="home")
    assert [seat.id for seat in family.snapshot.seats] == ["Ben", "Dan", "Ana"]


def test_two_with_one_colour_can_be_told_apart_in_a_game():
    family = game()
    family.send("change_player", player="Ben", colour="red")
    assert len({side.colour for side in family.snapshot.sides}) == 3


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"player": "Nobody", "level": "hard"}, "no_such_player"),
        ({"player": "Ben", "name": "ana"}, "player_exists"),
        ({"player": "Ben", "animal": "<b>"}, "bad_field"),
        ({"player": "Ben", "colour": "black"}, "bad_field"),
    ],
)
def test_a_change_that_cannot_be_is_refused(fields, code):
    assert game().refused("change_player", **fields).code == code


def test_a_page_has_games_awards_and_models_and_an_undo_takes_the_game_back():
    family = played()
    assert games_of(family, "Ana") == [("Creationary", "1 game")]
    assert (len(page(family, "Ana").models), len(page(family, "Ben").models)) == (1, 0)
    assert [say(award.title) for award in page(family, "Ben").awards] == [say(family.snapshot.ending.awards[1].title)]
    family.send("undo")
    assert games_of(family, "Ana") == []
    family.send("end_game")
    family.send("rematch")
    family.send("undo")
    assert games_of(family, "Ana") == [("Creationary", "1 game")]


def test_many_games_add_up_and_the_best_record_stands():
    family = Evening()
    for seconds in (30, 12, 50, 40, 41, 42, 43, 44):
        family.start(players=THREE, seed=1)
        family.roll()
        family.tap()
        family.wait(seconds)
        family.send("guessed", player="Ben")
        family.send("end_game")
    assert games_of(family, "Cleo") == [("Creationary", "8 games")]
    assert [say(record.label) for record in page(family, "Ben").records] == ["Guessed in 12 seconds"]


def test_the_button_changes_a_player_and_takes_their_portrait():
    family = played()
    family.plug_in_camera()
    family.send("go", to="home")
    family.place(4, (8, 8))
    family.choose("Our players", "Ben", "Animal", "Owl", "Colour", "Pink")
    (taken,) = (event for event in family.choose("Portrait", "Figure 1") if isinstance(event, TakePortrait))
    ben = family.snapshot.player_page.player
    assert (ben.animal, ben.colour, ben.portrait, taken.figure) == ("🦉", "pink", f"portrait-{taken.key}", 4)
    assert "Delete" not in family.choices, "the button deletes no player who has played"
    assert DropPortrait(taken.key) in family.choose("Portrait", "Use my animal")


def test_the_button_deletes_a_guest_who_has_nothing():
    family = Evening()
    family.choose("Our players", "2", "Our players", "Koala", "Delete", "Delete")
    assert list(players(family)) == ["Panda"]


def with_old_photo(*names):
    """As after an upgrade: the first player has nothing but a photo, which knows them by name."""
    family = Evening(replace(BOX, photos=(GalleryPhoto("0000abcd", names[0], "castle"),)))
    family.send("party", players=list(names))
    return family


def test_an_old_photo_is_on_the_screens_page_and_the_button_cannot_delete_it():
    family = with_old_photo("Ana", "Ben")
    family.choose("Our players", "Ana")
    assert [say(model.label) for model in family.snapshot.player_page.models] == ["castle"]
    assert family.snapshot.photos == {"photo-0000abcd"}
    assert not any(choice.startswith("Delete") for choice in family.choices)
    assert family.refused("open", menu="delete_player", about=["Ana"]).code == "no_such_menu"
    assert page(family, "Ben").models == ()


def test_old_photos_do_not_go_with_a_later_namesake():
    family = with_old_photo("Ana")
    family.send("change_player", player="Ana", name="Anna")
    family.send("party", players=["Anna", "Ana"])
    (forget,) = (event for event in family.send("delete_player", player="Ana") if isinstance(event, ForgetPlayer))
    assert "Ana" not in (forget.id, *forget.names, *forget.seats)
    assert len(page(family, "Anna").models) == 1


def test_a_deleted_player_is_nowhere_and_no_undo_brings_them_back():
    family = game(4, ["Ana", "Zebedee"])
    family.turns("Zebedee")
    assert family.refused("delete_player", player="Zebedee").code == "player_in_game"
    family.send("end_game")
    with pytest.raises(Refused, match="needs_approval"):
        apply(family.table, decode('{"type": "delete_player", "player": "Zebedee"}').command, family.now, guest=True)
    assert ForgetPlayer("Zebedee", ("Zebedee",), ("Zebedee",)) in family.send("delete_player", player="zebedee")
    assert "Zebedee" not in repr(family.table)
    assert games_of(family, "Ana") == [("Creationary", "1 game")]


@pytest.mark.parametrize("seed", range(10))
def test_whatever_is_done_no_two_players_share_a_name_or_a_seat(seed):
    luck, family = random.Random(seed), game(players=FOUR)
    names = [*FOUR, "ana", "Eve", "Panda"]
    for _ in range(80):
        one, other, some = luck.choice(names), luck.choice(names), luck.sample(names, 3)
        kind, fields = luck.choice(
            [
                *((kind, {"player": one, "name": other}) for kind in ("rename", "change_player")),
                *((kind, {"player": one}) for kind in ("join", "leave", "delete_player")),
                *((kind, {"players": some}) for kind in ("party", "new_game")),
                *((kind, {}) for kind in ("undo", "end_game", "rematch")),
            ]
        )
        try:
            family.send(kind, **fields)
        except Refused:
            continue
        roster, seats = family.snapshot.roster, family.snapshot.seats
        assert len({each.name.casefold() for each in roster}) == len({each.id for each in roster}) == len(roster)
        assert len({seat.id for seat in seats}) == len(seats)


def test_the_secret_word_follows_a_renamed_builder_and_not_their_old_name():
    family = game(cards="ours")
    family.send("roll", face="nature")
    (before,) = secrets(family.table, Viewer("phone", "Ana"))
    family.send("change_player", player="Ana", name="Zoe")
    family.send("change_player", player="Ben", name="Ana")
    holders = {seat.id: Viewer("phone", seat.player) for seat in family.snapshot.seats}
    (after,) = secrets(family.table, holders["Ana"])
    assert (after.word, secrets(family.table, holders["Ben"])) == (before.word, ())
