"""Creationary and the table's players: who is in the game, what each keeps from it, and a set-up for the party."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from brickref.game.games.creationary import awards, changes, exhibition, house, party, photos
from brickref.game.games.creationary.state import (
    AGAINST_CLOCK,
    EVERYONE,
    ONE_BUILDER,
    TEAMS,
    Creationary,
    CreationaryContext,
    History,
    Match,
    Setup,
)
from brickref.game.model.album import Album, Best
from brickref.game.model.ending import Exhibit
from brickref.game.model.players import Badge, Cast, Member, Player
from brickref.game.model.text import Refused, text


def cast(state: Creationary) -> Cast:
    if (setup := state.setup) is None:
        return Cast()
    members = tuple(Member(setup.badges[name], setup.level_of(name)) for name in setup.players)
    return Cast(members, state.game.key if state.game else None)


def results(game: Match, context: CreationaryContext) -> dict[str, Album]:
    latest = {photo.origin: photo for photo in reversed(list(photos.visible(game, context)))}
    won = (*awards.for_favourites(game, context), *awards.for_play(game))
    return {
        name: Album(
            records=tuple(_records(game, name)),
            awards=tuple(award for award in won if award.to == name),
            models=tuple(
                replace(exhibition.of_model(game, model, latest.get(model.origin), context), note=None)
                for model in reversed(game.log)
                if model.builder == name
            ),
        )
        for name in game.setup.players
    }


def photos_of(game: Match | None, player: Player, context: CreationaryContext) -> tuple[Exhibit, ...]:
    names = context.roster.names_of(player)
    return tuple(
        replace(exhibition.of_photo(photo, None, context), note=None)
        for photo in photos.visible(game, context)
        if (photo.player == player.id if photo.player else photo.builder in names)
    )


def _records(game: Match, player: str) -> Iterator[Best]:
    timed = [(model, model.seconds) for model in game.log if model.seconds]
    if guess := min((seconds for model, seconds in timed if model.guesser == player), default=None):
        yield Best(text("best_guess", count=guess), -guess, "⚡")
    if build := min((seconds for model, seconds in timed if model.builder == player), default=None):
        yield Best(text("best_build", count=build), -build, "🚀")
    if game.mode == AGAINST_CLOCK and game.scores[EVERYONE]:
        yield best_against_clock(game.scores[EVERYONE], game.clock.total_s)


def best_against_clock(cards: int, seconds: float) -> Best:
    return Best(text("best_cards", count=cards, time=house.time_words(seconds / 60)), cards, "⏳")


def with_player(state: Creationary, name: str, badge: Badge) -> Creationary:
    def anew(setup: Setup) -> Setup:
        if (old := party.lookup(name, setup.players)) is None:
            return setup
        setup = party.renamed(setup, old, badge.name)
        return replace(setup, badges=setup.badges | {badge.name: badge}) if setup.badges else setup

    game, memory = state.game, state.memory
    if game and name in game.setup.players:
        setup = anew(game.setup)
        game = replace(changes.rename(game, name, badge.name) if name != badge.name else game, setup=setup)
    records = tuple(
        replace(record, players=tuple(badge.name if each == name else each for each in record.players))
        for record in memory.records
    )
    last = memory.last_setup and anew(memory.last_setup)
    return Creationary(game, state.plan and anew(state.plan), replace(memory, records=records, last_setup=last))


def without_player(state: Creationary, player: Player) -> Creationary:
    """The state without a deleted player. Their set-up or finished game is dropped; shared records lose their name."""

    def has_them(names: tuple[str, ...]) -> bool:
        return party.lookup(player.name, names) is not None

    game, memory = state.game, state.memory
    if game and has_them(game.setup.players) and not game.winners:
        raise Refused("player_in_game", player=player.name)
    shared = (replace(each, players=tuple(n for n in each.players if not has_them((n,)))) for each in memory.records)
    memory = replace(memory, records=tuple(record for record in shared if record.players))
    if memory.last_setup and has_them(memory.last_setup.players):
        memory = replace(memory, last_setup=None)
    return (
        Creationary(memory=memory) if state.setup and has_them(state.setup.players) else replace(state, memory=memory)
    )


def plan_for_party(like: Setup | None, memory: History, context: CreationaryContext) -> Setup | None:
    """A set-up for the party, with the cards and rules of the one it is `like`.

    If the players are the same, it keeps the mode and the teams too.
    """
    names = tuple(player.name for player in context.party)
    like = like or Setup(ONE_BUILDER, ())
    if names and set(names) == set(like.players):
        return party.as_they_are_now(like, context.roster)
    for mode in (*([TEAMS] if like.teams else []), ONE_BUILDER, TEAMS, AGAINST_CLOCK):
        plan = replace(like, mode=mode, players=names, teams=party.same_teams(names, memory) if mode == TEAMS else {})
        with suppress(Refused):
            return party.as_they_are_now(party.checked(replace(plan, levels={})), context.roster)
    return None
