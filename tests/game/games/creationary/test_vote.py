"""The exhibition at the end, and the vote for a favourite."""

import pytest

from brickref.game.games.creationary.events import FavouritesChosen
from brickref.game.table.player_pages import page
from tests.game.family import say
from tests.game.games.creationary.builders import Builders
from tests.game.games.creationary.evening import TEAMS, game


@pytest.fixture
def family(tmp_path):
    family = Builders(tmp_path).start(cards="own")
    for word, guesser in (("cat", "Ben"), ("dog", "Cleo"), ("hen", "Ben")):
        family.build(word, guesser)
    return family


def exhibits(family):
    return [say(each.label) for each in family.snapshot.ending.exhibits]


def favourites(family):
    return [award.to for award in family.snapshot.ending.awards if award.title.code == "award_favourite"]


def vote(family, player, word):
    model = next(entry.id for entry in family.game.ballot if say(entry.exhibit.label) == word)
    return family.send("vote", player=player, model=model)


def test_the_finale_shows_each_photo_large_in_turn_beginning_with_the_last(family):
    shown = []
    for _ in range(4):
        shown.append(exhibits(family)[family.snapshot.ending.spotlight])
        family.wait(6)
    assert shown == ["hen", "dog", "cat", "hen"]
    assert [bool(model.photo) for model in page(family.table, "Cleo").models] == [True]


def test_the_exhibition_has_all_of_this_evenings_models_and_no_others(family):
    family.send("rematch")
    family.build("owl", "Ben")
    family.send("end_game")
    assert exhibits(family) == ["owl", "hen", "dog", "cat"]
    family.wait(5 * 3600)
    family.send("rematch")
    family.build("bee", "Ben")
    family.send("end_game")
    assert exhibits(family) == ["bee"]


def test_everyone_votes_by_button_for_an_award_and_no_points(family):
    scores, winners = family.scores, family.snapshot.winners
    family.hold()
    assert (family.title, family.choices[:3]) == ("Ana, which do you like best?", ["hen", "dog", "No vote"])
    family.choose("hen", "hen")
    assert FavouritesChosen(("Cleo",)) in family.choose("cat")
    assert (favourites(family), family.scores, family.snapshot.winners) == (["Cleo"], scores, winners)
    assert [say(each.prize) for each in family.snapshot.ending.exhibits if each.prize] == ["Our favourite: 2 votes"]
    assert [say(award.title) for award in page(family.table, "Cleo").awards] == ["Our favourite", "Detective"]
    assert "Vote" not in family.choices
    family.send("undo")
    assert family.title == "Cleo, which do you like best?"
    assert len(page(family.table, "Cleo").awards) == 1


def test_phones_vote_in_any_order_beside_the_button_and_nobody_sees_for_what(family):
    family.choose("Vote")
    family.tap()
    before = family.table
    vote(family, "Cleo", "cat")
    one = family.snapshot
    family.table = before
    vote(family, "Cleo", "dog")
    assert (family.snapshot, one.prompt.cursor, family.game.yet_to_vote) == (one, 1, ("Ana", "Ben"))
    family.restart()
    family.send("back")
    family.send("rename", player="Cleo", name="Clea")
    family.choose("Count the votes")
    assert favourites(family) == ["Ben"]


def test_a_tie_shares_the_award(family):
    vote(family, "Ana", "dog")
    vote(family, "Ben", "cat")
    family.send("vote", player="Cleo")
    assert favourites(family) == ["Ana", "Ben"]


def test_a_vote_that_nobody_took_part_in_can_be_held_again(family):
    family.choose("Vote", "Count the votes")
    assert (favourites(family), "Vote" in family.choices) == ([], True)


def test_a_vote_that_cannot_count_is_refused_with_its_reason(family):
    own = next(entry.id for entry in family.game.ballot if entry.builder == "Ana")
    assert family.refused("vote", player="Ana", model=own).code == "own_model"
    assert family.refused("vote", player="Ana", model="teapot").code == "no_such_model"
    assert family.refused("vote", player="Zed").code == "unknown_player"
    assert family.refused("count_votes").code == "no_vote_now"
    family.send("rematch")
    assert family.refused("vote", player="Ana").code == "vote_after_game"


def test_a_game_that_a_changed_score_opens_again_has_no_vote(family):
    vote(family, "Ana", "dog")
    family.send("adjust", player="Cleo", points=1)
    assert (family.game.tied, family.game.yet_to_vote) == (("Ben", "Cleo"), ())


def test_with_no_camera_teams_vote_on_the_words():
    family = game(3, [], teams=TEAMS, cards="ours")
    family.turns("Bats")
    family.send("end_game")
    family.choose("Vote")
    family.hold()
    family.choose("Count the votes")
    assert favourites(family) == ["Cleo"]


def test_the_button_removes_any_photo_of_the_exhibition(family):
    family.option("Remove a photo", "dog")
    assert family.kept == [("Ana", "cat"), ("Cleo", "hen")]
    assert [bool(model.photo) for model in page(family.table, "Ben").models] == [False]
