"""Our deck, the builders' own words, and who may see them."""

import pytest
from msgspec.structs import replace

from brickref.game.games.creationary.cards import Card, Deck
from brickref.game.games.creationary.house import Appearance, HouseRules
from brickref.game.model.rules import TABLE, Viewer
from tests.game.games.creationary.evening import BOX, TEAMS, Evening, game


def test_the_boxs_cards_need_no_secrets():
    family = game()
    family.roll()
    assert (family.word("Ana"), family.game.with_secret) == (None, ())


def test_a_word_reaches_only_its_builders_phone_until_the_turn_is_over():
    family = game(cards="ours", levels={"Ana": "hard"})
    family.roll("vehicles")
    word = family.word("Ana")
    assert word in [card.word for card in BOX.ours if (card.category, card.level) == ("vehicles", "hard")]
    assert not (family.word("Ben") or family.view(TABLE).secrets or family.view(Viewer("phone")).secrets)
    family.send("nobody")
    assert (family.lines, family.word("Ana")) == ([f"The word was: {word}"], None)


def test_words_come_in_the_tables_language():
    family = game(cards="ours")
    family.roll()
    card = next(card for card in BOX.ours if card.word == family.word("Ana"))
    family.send("set", language="de")
    assert family.word("Ana") == card.translations["de"]


def test_each_team_has_its_own_card_and_peeks_in_turn():
    family = game(3, [], teams=TEAMS, cards="ours", peek=True)
    family.roll()
    assert family.word("Ana") != family.word("Cleo")
    for builder in ("Ana", "Cleo"):
        assert (family.title, family.detail) == ("Look away!", f"Only {builder} may look")
        assert family.view(TABLE).secrets == ()
        family.tap()
        assert [secret.player for secret in family.view(TABLE).secrets] == [builder]
        assert family.snapshot.secrets == ()
        family.tap()
    assert (family.title, family.view(TABLE).secrets) == ("Nature", ())


def test_the_clock_waits_for_a_peek():
    family = game(4, cards="ours", minutes=5)
    family.roll()
    family.tap()
    family.send("peek", player="Ana")
    family.wait(20)
    family.tap()
    family.wait(9)
    family.tap()
    assert (family.timer.remaining_s, family.timer.running) == (300, True)


def test_neither_undo_nor_a_restart_puts_a_word_on_the_screen():
    family = game(cards="ours", peek=True)
    family.roll()
    family.tap()
    family.tap()
    family.send("undo")
    assert family.view(TABLE).secrets == ()
    family.tap()
    family.restart()
    assert (family.title, family.view(TABLE).secrets) == ("Look away!", ())


def test_a_child_who_does_not_know_the_word_can_swap_it():
    family = game(cards="ours", peek=True)
    family.roll()
    first = family.word("Ana")
    family.tap()
    family.hold()
    assert family.word("Ana") != first
    assert family.view(TABLE).secrets


def test_words_do_not_repeat_until_the_pile_runs_out_even_in_later_games():
    family, words = Evening(), []
    for _ in range(64):
        family.start(cards="ours", seed=7).roll()
        words.append(family.word("Ana"))
    assert len(set(words[:32])) == len(set(words[32:])) == 32
    assert words[31] != words[32]


def test_a_seed_deals_the_same_words():
    def first_word(table_seed, seed):
        family = Evening(seed=table_seed).start(cards="ours", seed=seed)
        family.roll()
        return family.word("Ana")

    assert first_word(1, 5) == first_word(2, 5)
    assert len({first_word(1, seed) for seed in range(8)}) > 1


def test_a_builder_can_think_up_a_word():
    family = game(cards="own")
    family.roll()
    assert (family.lines[1:], family.game.needs_word) == (["Ana: write down your own word"], ("Ana",))
    assert family.refused("word", player="Ben", word="Nessie").code == "not_building"
    family.send("word", player="Ana", word="Nessie")
    family.guessed("Ben")
    assert family.lines == ["The word was: Nessie"]


def test_a_small_family_deck_lends_its_nearest_level_and_then_asks_for_own_words():
    deck = Deck("Holiday", (Card("nature", "hard", "puffin"),))
    family = Evening(replace(BOX, decks=(deck,))).start(2, deck="holiday")
    family.roll()
    assert (family.word("Ben"), family.game.needs_word) == ("puffin", ("Cleo",))


@pytest.mark.parametrize("cards", ["box", "ours"])
def test_for_a_category_with_no_cards_the_builder_thinks_of_a_word(cards):
    rules = HouseRules("Zoo", new_categories={"animals": Appearance()})
    family = Evening(replace(BOX, house_rules=(rules,))).start(house_rules="Zoo", cards=cards)
    family.roll("animals")
    assert (family.lines[1:], family.game.needs_word) == (["Ana: write down your own word"], ("Ana",))
    family.guessed("Ben")
    assert family.lines == ["Show the word that you wrote down"]


def test_a_decks_category_matches_in_any_letter_case():
    rules = HouseRules("Stars", new_categories={"space": Appearance()})
    box = replace(BOX, house_rules=(rules,), decks=(Deck("Sky", (Card("Space", "easy", "comet"),)),))
    family = Evening(box).start(house_rules="Stars", deck="Sky")
    family.roll("space")
    assert family.word("Ana") == "comet"
