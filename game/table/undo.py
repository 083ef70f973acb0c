"""Takes back the last step in the place in front: a game's state, a correction of the plate, what the camera learnt."""

from msgspec.structs import replace

from brickref.game.model.events import Event, Request, Undone
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused
from brickref.game.table import corrections
from brickref.game.table.state import Table


def undo(table: Table) -> Outcome[Table]:
    played = {step.revision: step for step in table.past if step.game == table.front}
    corrected = {step.revision: step for step in table.plate_steps if step.place == table.front}
    if not played and not corrected:
        raise Refused("nothing_to_undo")
    last, game, current = max([*played, *corrected]), table.game, table
    events: tuple[Event, ...] = ()
    if last in corrected:
        table, events = corrections.take_back(table, corrected[last])
    if game and last in played:
        events += game.rules.undo_requests(played[last].state, current.state(game))
        table = table.with_state(game, game.rules.undone(played[last].state, current.state(game)))
    table = replace(
        table.cleared(),
        past=tuple(step for step in table.past if step.revision != last),
        plate_steps=tuple(step for step in table.plate_steps if step.revision != last),
        misreads=tuple(step for step in table.misreads if step.revision != last),
        early_throw=None,
        plate_in_view=last in corrected,
    )
    return table, (Undone(), *(event for event in events if isinstance(event, Request)))
