"""Deals the words, and decides who may see one. A secret leaves the game only through `visible`."""

import random

from msgspec.structs import replace

from brickref.game.games.creationary import party
from brickref.game.games.creationary.cards import Card, draw, pile
from brickref.game.games.creationary.house import CATEGORIES
from brickref.game.games.creationary.state import Build, CreationaryBox, History, Match
from brickref.game.games.creationary.turns import need_category, take_back_pass
from brickref.game.model.rules import Viewer
from brickref.game.model.standings import Secret
from brickref.game.model.text import Refused, verbatim
from brickref.game.model.values import Language


def _with_build(game: Match, new: Build) -> Match:
    builds = tuple(new if build.builder == new.builder else build for build in game.turn.builds)
    return replace(game, turn=replace(game.turn, builds=builds))


def _build_of(game: Match, name: str) -> Build:
    need_category(game)
    player = party.player_called(name, game.setup)
    build = game.turn.build_of(player)
    if build is None:
        raise Refused("not_building", player=player)
    return build


def _queued(game: Match, player: str) -> Match:
    return replace(game, turn=replace(game.turn, peekers=tuple(dict.fromkeys((*game.turn.peekers, player)))))


def deal(game: Match, memory: History, box: CreationaryBox) -> tuple[Match, History]:
    """Draws for each builder who is waiting. One for whom there is no card, dealt or printed, thinks of a word."""
    for build in game.turn.builds:
        if build.dealt:
            continue
        held = {other.card.key for other in game.turn.builds if other.card and other is not build}
        free = [card for card in box.cards(game.setup.cards, game.setup.deck) if card.key not in held]
        card = None
        if cards := pile(free, game.turn.category or "", build.level):
            card, seen = draw(cards, memory.seen, random.Random(f"{game.seed}/{game.cards_drawn}"))
            memory, game = replace(memory, seen=seen), replace(game, cards_drawn=game.cards_drawn + 1)
            game = _queued(game, build.builder) if game.setup.peek or build.builder in game.without_phone else game
        printed = game.setup.cards == "box" and game.turn.category in CATEGORIES
        game = _with_build(game, replace(build, card=card, dealt=True, own_word=card is None and not printed))
    return game, memory


def own_word(game: Match, name: str, word: str) -> Match:
    build = _build_of(game, name)
    return _with_build(game, replace(build, card=Card(game.turn.category or "", build.level, word.strip())))


def swap_word(game: Match, name: str) -> Match:
    build = _build_of(game, name)
    if build.card is None or not game.setup.deals_words:
        raise Refused("no_word_dealt", player=build.builder)
    return _with_build(game, Build(build.builder, build.level))


def peek(game: Match, name: str) -> Match:
    build = _build_of(game, name)
    if build.card is None:
        raise Refused("no_word_dealt", player=build.builder)
    return _queued(game, build.builder)


def peek_at_passed(game: Match) -> Match:
    """Takes a pass back and shows the builder's word on the screen. Their later words come there without asking.

    Against the clock, the button has no other way to show a word.
    """
    back = take_back_pass(game, None)[0]
    return peek(replace(back, paused=game.paused, without_phone=(*game.without_phone, back.roller)), back.roller)


def show(game: Match) -> Match:
    return replace(game, turn=replace(game.turn, showing=bool(game.turn.peekers)))


def cover(game: Match) -> Match:
    """Takes the word off the screen, and stops any countdown. The builder can ask for the word again."""
    return replace(game, turn=replace(game.turn, showing=False, waited_s=None)) if game.turn.face else game


def end_peek(game: Match) -> Match:
    return replace(game, turn=replace(game.turn, peekers=game.turn.peekers[1:], showing=False))


def visible(game: Match, viewer: Viewer, language: Language) -> tuple[Secret, ...]:
    player = None
    if viewer.seat is not None:
        player = viewer.seat
    elif viewer.kind == "table" and game.turn.showing:
        player = game.turn.peekers[0]
    build = game.turn.build_of(player) if player else None
    if build is None or build.card is None:
        return ()
    return (Secret(build.builder, verbatim(build.card.word_in(language)), build.card.picture),)
