"""What outlasts a game: the regular players, their seats, the last set-up and the house records."""

from msgspec.structs import replace

from brickref.game.games.creationary import party
from brickref.game.games.creationary.state import AGAINST_CLOCK, EVERYONE, History, Match, Record, Setup

MOST_REGULARS = 24


def note_players(memory: History, setup: Setup) -> History:
    present = {name: setup.level_of(name) for name in setup.players if not party.lookup(name, party.MASCOTS)}
    absent = {name: level for name, level in memory.regulars.items() if not party.lookup(name, present)}
    return replace(memory, regulars=dict(list((present | absent).items())[:MOST_REGULARS]), last_setup=setup)


def forget(memory: History, player: str) -> History:
    regulars = {name: level for name, level in memory.regulars.items() if name != player}
    played_last = memory.last_setup and player in memory.last_setup.players
    return replace(memory, regulars=regulars, last_setup=None if played_last else memory.last_setup)


def pass_seat(memory: History, old: str, new: str) -> History:
    """Whoever takes up the old name gets a seat that nobody has had: no name begins with a space."""
    if old == new:
        return memory
    seats = memory.seats | {new: memory.seat_of(old), old: f" {memory.renames}"}
    return replace(memory, seats=seats, renames=memory.renames + 1)


def rename_in_game(memory: History, old: str, new: str) -> History:
    """The seat stays with the player, whose secret it may be showing.

    If the new name is a regular's, this is either that regular with another phone, or someone who has borrowed the
    name. So the regular's seat is put aside, in case `give_seats_back` finds that there are two people.
    """
    memory = forget(memory, old)
    if old.casefold() == new.casefold():
        return pass_seat(memory, old, new)
    absent_seats, former_names = dict(memory.absent_seats), dict(memory.former_names)
    vacated, former = absent_seats.pop(old, None), former_names.pop(old, old)
    if party.lookup(new, memory.regulars):
        absent_seats[new], former_names[new] = memory.seat_of(new), former
    memory = pass_seat(memory, old, new)
    seats = memory.seats | ({old: vacated} if vacated else {})
    return replace(memory, seats=seats, absent_seats=absent_seats, former_names=former_names)


def give_seats_back(memory: History, players: tuple[str, ...]) -> History:
    """For a new set-up. Whoever comes back under their former name had only borrowed the other."""
    before = memory.last_setup.players if memory.last_setup else ()
    for name, former in memory.former_names.items():
        if (returned := party.lookup(former, players)) and not party.lookup(former, before):
            seats = memory.seats | {returned: memory.seat_of(name), name: memory.absent_seats[name]}
            others = {other: was for other, was in memory.former_names.items() if other != name}
            memory = replace(memory, seats=seats, former_names=others)
    return memory


def keep_seats(memory: History) -> History:
    """A new game has begun, so every name that was not given back stays with the phone that last played under it."""
    return replace(memory, absent_seats={}, former_names={})


def is_someone_else(memory: History, old: str, new: str) -> bool:
    """In a set-up, one name that the table knows in place of another is a change of players, and no correction."""
    known = party.spare_names(memory)
    return old.casefold() != new.casefold() and all(party.lookup(name, known) for name in (old, new))


def note_record(game: Match, memory: History, *, just_ended: bool) -> tuple[Match, History]:
    """Keeps the old record with the game, so that a score put right afterwards can bring it back."""
    memory = replace(memory, quickest_s=game.quickest_ever_s)
    if game.mode != AGAINST_CLOCK or not game.winners:
        return game, memory
    seconds = game.clock.total_s
    if just_ended:
        game = replace(game, record_before=memory.record(seconds))
    best = Record(seconds, game.scores[EVERYONE], game.setup.players) if game.broke_record else game.record_before
    records = [record for record in memory.records if record.seconds != seconds] + ([best] if best else [])
    return game, replace(memory, records=tuple(sorted(records, key=lambda record: record.seconds)))
