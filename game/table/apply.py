"""`apply`: the one way in which the table changes."""

from msgspec.structs import asdict, replace

from brickref.game.games import FREE_PLAY, GAMES
from brickref.game.model import commands as do
from brickref.game.model import signals as told
from brickref.game.model.commands import Command
from brickref.game.model.events import Event, Request
from brickref.game.model.prompt import Choice
from brickref.game.model.requests import Blip, KeepPreferences, KnockAnswered, RunChecks, TryBuzzer
from brickref.game.model.rules import Outcome
from brickref.game.model.text import Refused
from brickref.game.table import (
    casts,
    corrections,
    dispatch,
    guests,
    home,
    idle,
    photos,
    players,
    prompts,
    range_finder,
    sightings,
    table_test,
)
from brickref.game.table.first_start import Welcome
from brickref.game.table.range_finder import NextFigure, RangeFinder, TakeTool
from brickref.game.table.set_up import Ask
from brickref.game.table.state import Table
from brickref.game.table.undo import undo

NEW_EVENING_AFTER_S = 4 * 3600  # with nothing played
MISHAP_S = 30
DEEPEST_MENU = 12
DOUBLE_PRESS_S = 1.0
READ_KNOCK_S = 1.0  # a press that comes sooner after a knock was meant for the game
LATE_PRESS_S = 2.0  # after a secret has gone by itself, a press that was meant to hide it must not show the next


def apply(table: Table, command: Command, now: float, *, guest: bool = False) -> Outcome[Table]:
    """The next table and what happened, or `Refused`. `now` is in seconds, on any clock that never goes back.

    A `guest` is a sender whom the family has not approved.
    """
    later, earlier = _pass_time(table, now)
    later = casts.followed(table, later) if earlier else later
    table = before = _guarded(table, _revised(later, dispatch.time_counted(table, later, earlier)), now + LATE_PRESS_S)
    if isinstance(command, told.Press) and not table.knock:
        pressed = do.Wake() if idle.slides(table) else do.Button(command.hold)
        command = told.Tick() if now < table.deaf_until else pressed
    if isinstance(command, do.Wake) or (isinstance(command, do.Button) and idle.asleep(table)):
        table, events = replace(table, idle_s=0.0), tuple[Event, ...]()
    elif isinstance(command, told.Signal):
        after, events = _signal(table, command)
        after = after if isinstance(command, told.Started) else casts.followed(table, after)
        table = _revised(after, _play_changed(table, after, events))
    else:
        after, events = _do(table, command)
        if guest and guests.needs_approval(table, after, events):
            raise Refused("needs_approval")
        table = _revised(_without_old_mishaps(casts.followed(table, after)), True)
    table, turned_away = _knock_waits(_guarded(before, table, now + DOUBLE_PRESS_S), now)
    table, photos_wanted = photos.after_secret(photos.after_removal(table, events), events)
    if broken_off := table_test.interrupted(table):
        table = _revised(broken_off, True)
    return _without_dead_menus(table), (*earlier, *events, *turned_away, *photos_wanted)


def _pass_time(table: Table, now: float) -> Outcome[Table]:
    seconds = 0.0 if table.now is None else max(0.0, now - table.now)
    table = replace(table, now=now, idle_s=table.idle_s + seconds)
    if table.party_known and table.idle_s >= NEW_EVENING_AFTER_S:
        table = _new_evening(table)
    return dispatch.elapse(table, seconds)


def _new_evening(table: Table) -> Table:
    """Starts a new evening. The first screen covers a finished game, which stays in front for programs to read."""
    game = table.game
    covered = game is not None and bool(table.roster.party) and not game.rules.under_way(table.state(game))
    return replace(table, party_known=False, evening=table.revision, menus=(home.HOME,) if covered else (), cursor=None)


def _guarded(before: Table, after: Table, until: float) -> Table:
    """Ignores the button for a moment after a secret comes or goes.

    Otherwise a double press would hide a word before it is read, or show the next builder's.
    """
    return after if before.shows_secret == after.shows_secret else replace(after, deaf_until=until)


def _knock_waits(table: Table, now: float) -> Outcome[Table]:
    """Refuses a phone's request once it has waited too long, or the clock runs.

    A press that is meant to stop the clock must not answer a phone.
    """
    if table.knock and (now - table.knocked_at > told.KNOCK_S or table.clock.running):
        return replace(table, knock=None), (KnockAnswered(table.knock.ticket, granted=False),)
    return table, ()


def _without_dead_menus(table: Table) -> Table:
    while table.menus and prompts.menu(table, table.menus[-1]) is None:
        table = replace(table, menus=table.menus[:-1], cursor=None)
    return table


def _revised(table: Table, changed: bool) -> Table:
    """The one place where the revision is raised."""
    return replace(table, revision=table.revision + 1, idle_s=0.0) if changed else table


def _play_changed(before: Table, after: Table, events: tuple[Event, ...]) -> bool:
    """Whether a signal was part of play, and not just news of the device."""
    return (
        any(not isinstance(event, Request) for event in events)
        or before.states != after.states
        or before.question is not after.question
        or before.lesson is not after.lesson
        or (before.test and before.test.read) is not (after.test and after.test.read)
        or (before.test and before.test.answers) is not (after.test and after.test.answers)
        or (after.has_range_finder and before.plate.figures != after.plate.figures)
    )


def _without_old_mishaps(table: Table) -> Table:
    """Drops one-off problems that are old enough. It waits for a command, since the room may have been empty so far."""
    old = [part for part, at in table.status.mishaps.items() if (table.now or 0.0) - at >= MISHAP_S]
    for part in old:
        table = _troubled(table, told.Trouble(part))
    return table


def _do(table: Table, command: Command) -> Outcome[Table]:
    match command:
        case do.Button(hold):
            return _button(table, hold)
        case do.Pick(index):
            return _pick(table, index)
        case do.Highlight(index):
            return replace(table, cursor=index), (Blip(),)
        case do.Open():
            return _open(table, command)
        case do.Back():
            return _back(table), ()
        case do.Go(to):
            return dispatch.go(table, to), ()
        case do.Undo() if table.running_test:
            return table_test.carry_out(table, table_test.TakeBack())
        case do.Undo():
            earlier, events = undo(table)
            return casts.with_looks_kept(earlier, table), events
        case home.Play():
            return _play(table, command)
        case players.SetParty() | players.ChangePlayer() | players.DeletePlayer() | players.Mark() | players.Portray():
            return players.carry_out(table, command)
    return _set_up(table, command)


def _set_up(table: Table, command: Command) -> Outcome[Table]:
    match command:
        case table_test.Step():
            return table_test.carry_out(table, command)
        case do.Set():
            changes = {name: value for name, value in asdict(command).items() if value is not None}
            preferences = replace(table.preferences, **changes)
            keep = KeepPreferences(preferences)
            return replace(table, preferences=preferences), (keep, TryBuzzer()) if command.buzzer else (keep,)
        case Ask(request):
            return table, (request,)
        case Welcome(step, language):
            table, events = _do(table, do.Set(language=language or table.preferences.language))
            return replace(table, welcome=step), (*events, TryBuzzer()) if step == "aim" else events
    return _on_the_plate(table, command)


def _play(table: Table, command: home.Play) -> Outcome[Table]:
    game, table = GAMES[command.game], dispatch.go(table, command.game)
    table = players.set_party(table, command.party) if command.party else dispatch.choose(table, game)
    sequel = game.rules.sequel(table.state(game), table.context(game)) if command.again else None
    return _do(table, sequel.command) if sequel else (table, ())


def _on_the_plate(table: Table, command: Command) -> Outcome[Table]:
    if isinstance(command, do.Point | do.Measure):
        table = dispatch.go(table, "range") if table.front == "home" else replace(table, plate_in_view=True)
    match command:
        case do.AddFigure() | do.MoveFigure() | do.RemoveFigure() | do.AllScenery():
            return corrections.correct(table, command)
        case do.ShowRanges():
            return replace(dispatch.go(table, FREE_PLAY.name), plate_in_view=True), ()
        case do.Measure(start, end):
            return replace(table, finder=RangeFinder(ruler=(start, end))), ()
        case do.Point(at) if table.game is None or do.Point not in table.game.rules.commands:
            meant = range_finder.point(table.finder, table.plate, at)
            return (replace(table, finder=meant), ()) if isinstance(meant, RangeFinder) else _do(table, meant)
        case NextFigure():
            return replace(table, finder=range_finder.next_figure(table.finder, table.figure_numbers)), ()
        case TakeTool(tool):
            return replace(table, finder=RangeFinder(tool=tool)), ()
    return dispatch.play(table, command)


def _button(table: Table, hold: bool) -> Outcome[Table]:
    prompt = prompts.prompt(table)
    if not prompt.choices:
        choice = prompt.hold if hold else prompt.tap
        if choice is None:
            raise Refused("hold_instead")
        return _take(table, choice)
    cursor = prompts.cursor(table, prompt)
    if hold:
        return _pick(table, cursor)
    return replace(table, cursor=(cursor + 1) % len(prompt.choices)), (Blip(),)


def _pick(table: Table, index: int) -> Outcome[Table]:
    choices = prompts.prompt(table).choices
    if index >= len(choices):
        raise Refused("no_such_choice")
    return _take(replace(table, cursor=index), choices[index])


def _back(table: Table) -> Table:
    if not table.menus and not table.question:
        raise Refused("no_way_back")
    return replace(table, menus=table.menus[:-1], cursor=None) if table.menus else table.cleared()


def _take(table: Table, choice: Choice) -> Outcome[Table]:
    after, events = _do(table, choice.command)
    if choice.stay:
        after = replace(after, menus=table.menus, cursor=table.cursor)
    elif isinstance(choice.command, players.ChangePlayer | players.Portray):
        after = replace(after, menus=table.menus[:-1], cursor=None)  # back to the player's page
    elif not isinstance(choice.command, do.Open | do.Back | table_test.Step):
        after = replace(after, menus=(), cursor=None)
    # Every press is heard, even one that makes no sound of its own.
    return after, events if any(event.cue for event in events) else (*events, Blip())


def _open(table: Table, opened: do.Open) -> Outcome[Table]:
    if prompts.menu(table, opened) is None:
        raise Refused("no_such_menu")
    below = table.menus[:-1] if table.menus[-1:] == (opened,) else table.menus  # two phones may ask for it at once
    table = replace(
        dispatch.interrupt(table), menus=(*below, opened)[-DEEPEST_MENU:], cursor=None, lesson=None, marked=None
    )
    return table, (RunChecks(),) if opened.menu == "checks" else ()


def _signal(table: Table, signal: told.Signal) -> Outcome[Table]:
    match signal:
        case told.Press(hold) if table.knock:
            if (table.now or 0.0) - table.knocked_at < READ_KNOCK_S:
                return table, ()
            return replace(table, knock=None), (KnockAnswered(table.knock.ticket, granted=not hold), Blip())
        case told.KnockOver(ticket) if table.knock and table.knock.ticket == ticket:
            return replace(table, knock=None), ()
        case told.Knock():
            turned_away = (KnockAnswered(table.knock.ticket, granted=False),) if table.knock else ()
            return replace(
                dispatch.interrupt(table), knock=signal, knocked_at=table.now or 0.0, idle_s=0.0
            ), turned_away
        case told.SawDice(dice):
            return sightings.saw_dice(table, dice)
        case told.SawInTest():
            return table_test.saw(table, signal)
        case told.SawFigures(figures):
            return sightings.saw_figures(table, figures)
        case told.SawModel(model):
            return photos.saw_model(table, model.id)
        case told.SawStructures():
            return sightings.saw_structures(table, signal)
        case told.Photographed(photo):
            return photos.taken(table, photo)
        case told.Started():
            return _new_evening(_started(table, signal)), ()
    return _noted(table, signal), ()


def _started(table: Table, signal: told.Started) -> Table:
    states = {game.name: game.rules.restarted(table.state(game)) for game in GAMES.values()}
    return replace(
        table,
        states=table.states | states,
        preferences=signal.preferences,
        plate_in_view=len(table.plate.figures) > 1,
        welcome="language" if signal.first_time else table.welcome,
    )


def _noted(table: Table, signal: told.Signal) -> Table:
    match signal:
        case told.Stock(game, box):
            return replace(table, boxes=table.boxes | {game: box})
        case told.Report():
            changes = {name: value for name, value in asdict(signal).items() if value is not None}
            return replace(table, status=replace(table.status, **changes))
        case told.Trouble():
            return _troubled(table, signal)
        case told.SawPlate(studs):
            return replace(table, plate=replace(table.plate, studs=studs or table.plate.studs, seen=studs is not None))
        case told.Learned() if table.teaching:
            return replace(table, lesson=signal)
    return table


def _troubled(table: Table, trouble: told.Trouble) -> Table:
    mishaps = {part: at for part, at in table.status.mishaps.items() if part != trouble.part}
    if trouble.mishap:
        mishaps[trouble.part] = table.now or 0.0
    problems = table.status.problems | {trouble.part: trouble.problems}
    return replace(table, status=replace(table.status, problems=problems, mishaps=mishaps))
