"""The house records, which outlast a game."""

from msgspec.structs import replace

from brickref.game.games.creationary.state import AGAINST_CLOCK, EVERYONE, History, Match, Record


def note_record(game: Match, memory: History, *, just_ended: bool) -> tuple[Match, History]:
    """Notes a new house record. The game keeps the old one, so that correcting the score can bring it back."""
    memory = replace(memory, quickest_s=game.quickest_ever_s)
    if game.mode != AGAINST_CLOCK or not game.winners:
        return game, memory
    seconds = game.clock.total_s
    if just_ended:
        game = replace(game, record_before=memory.record(seconds))
    best = Record(seconds, game.scores[EVERYONE], game.setup.players) if game.broke_record else game.record_before
    records = [record for record in memory.records if record.seconds != seconds] + ([best] if best else [])
    return game, replace(memory, records=tuple(sorted(records, key=lambda record: record.seconds)))
